"""The settings file, which says how to read an author's orders and what to replay on them."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any, Literal

from proofbox.errors import InputError, did_you_mean
from proofbox.files import read_toml
from proofbox.paths import shown

USUAL_COLUMNS = {
    "invoice": ("Invoice", "InvoiceNo", "Invoice number", "Invoice ID", "Order ID", "Order number",
                "Order no", "Order", "Transaction ID"),
    "time": ("InvoiceDate", "Order date", "Timestamp", "Datetime", "Created at", "Date", "Time"),
    "customer": ("Customer ID", "Customer number", "Customer no", "Customer", "Client ID", "Client",
                 "User ID"),
    "stock_code": ("StockCode", "SKU", "Product ID", "Product code", "Item ID", "Item code",
                   "Product", "Item"),
    "quantity": ("Quantity", "Qty", "Units"),
    "price": ("UnitPrice", "Price", "Item price"),
    "country": ("Country",),
}  # fmt: skip
LONGEST_DAYS = 365
MOST_LAGS = 20
_LAG = re.compile(r"0|([1-9][0-9]{0,3})([hd])")


@dataclass(frozen=True)
class Settings:
    name: str = "the shop"
    currency: str = ""
    horizon_days: int = 30
    lags: tuple[str, ...] = ("0", "1h", "1d", "3d", "7d", "14d", "30d", "60d", "90d", "180d")
    returns: Literal["prefix", "negative"] | None = None
    return_prefix: str = "C"
    date_order: Literal["dmy", "mdy", "ymd"] | None = None
    decimal: Literal[".", ","] | None = None
    columns: Mapping[str, str] = field(default_factory=dict, hash=False)


def lag_hours(lag: str) -> int:
    return 0 if lag == "0" else int(lag[:-1]) * (24 if lag.endswith("d") else 1)


def read_settings(path: Path | None) -> Settings:
    if path is None:
        return Settings()
    given = read_toml(path)
    try:
        return _checked(given)
    except ValueError as error:
        raise InputError(f"{shown(path)}: {error}") from None


def _checked(given: dict[str, Any]) -> Settings:
    _known(given, [setting.name for setting in fields(Settings)], "setting")
    for key in ("name", "return_prefix"):
        _text(key, given.get(key, getattr(Settings, key)))
    if given.get("currency", "") != "":
        _text("currency", given["currency"])
    _one_of(given, "returns", "prefix", "negative")
    _one_of(given, "date_order", "dmy", "mdy", "ymd")
    _one_of(given, "decimal", ".", ",")
    _horizon(given.get("horizon_days", Settings.horizon_days))
    _columns(given.get("columns", {}))
    if "return_prefix" in given and given.setdefault("returns", "prefix") != "prefix":
        raise ValueError('return_prefix has no effect with returns = "negative". Remove one.')
    if "lags" in given:
        given["lags"] = _lags(given["lags"])
    return Settings(**given)


def _known(keys: Collection[str], names: Collection[str], what: str) -> None:
    for key in keys:
        if key not in names:
            hint = did_you_mean(key, names) or f" The {what}s are {', '.join(names)}."
            raise ValueError(f"there is no {what} {key!r}.{hint}")


def _text(key: str, value: object) -> None:
    if not (isinstance(value, str) and value.strip() and value.splitlines() == [value]):
        raise ValueError(f"{key} is {value!r}. Write one line of text, in quotes.")


def _one_of(given: dict[str, Any], key: str, *choices: str) -> None:
    if key in given and given[key] not in choices:
        raise ValueError(f"{key} is {given[key]!r}. Write {' or '.join(map(repr, choices))}.")


def _horizon(days: object) -> None:
    if type(days) is not int or not 1 <= days <= LONGEST_DAYS:
        raise ValueError(
            f"horizon_days is {days!r}. Write a number from 1 to {LONGEST_DAYS}, without quotes."
        )


def _columns(columns: object) -> None:
    if not isinstance(columns, dict):
        raise ValueError('columns is not a table. Write [columns], then customer = "Buyer".')
    for key in columns.keys() & {setting.name for setting in fields(Settings)}:
        raise ValueError(f"{key} stands under [columns]. Move it above that line.")
    _known(columns, USUAL_COLUMNS, "column")
    taken: dict[str, str] = {}
    for key, name in columns.items():
        _text(f"columns.{key}", name)
        if (other := taken.setdefault(name.casefold(), key)) != key:
            raise ValueError(f"{other} and {key} both name the column {name!r}. Mend one.")


def _lags(lags: object) -> tuple[str, ...]:
    """Shortest first, and with "0", against which the others are measured."""
    if not isinstance(lags, list):
        raise ValueError(f'lags is {lags!r}. Write a list, such as ["12h", "7d", "30d"].')
    by_hours = {0: "0"}
    for lag in map(str, lags):
        if not _LAG.fullmatch(lag) or lag_hours(lag) > 24 * LONGEST_DAYS:
            raise ValueError(
                f'{lag!r} is not a lag. Write hours or days, such as "12h" or "7d", '
                f'up to "{LONGEST_DAYS}d".'
            )
        if (other := by_hours.setdefault(lag_hours(lag), lag)) != lag:
            raise ValueError(f"the lags {other!r} and {lag!r} are the same. Remove one.")
    if not 1 < len(by_hours) <= MOST_LAGS:
        raise ValueError(f'lags needs 1 to {MOST_LAGS - 1} lags besides "0". Mend the list.')
    return tuple(by_hours[hours] for hours in sorted(by_hours))
