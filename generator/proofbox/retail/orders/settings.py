"""The settings file, which says how to read an author's orders and what to replay on them."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Literal

from proofbox.plumbing.paths import shown
from proofbox.plumbing.toml import Section, read_toml
from proofbox.retail.orders.layouts import USUAL_COLUMNS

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
    case_sensitive_ids: bool | None = None
    real_records: bool = False
    columns: Mapping[str, str] = field(default_factory=dict, hash=False)


KEYS = tuple(setting.name for setting in fields(Settings))


def lag_hours(lag: str) -> int:
    return 0 if lag == "0" else int(lag[:-1]) * (24 if lag.endswith("d") else 1)


def read_settings(path: Path | None) -> Settings:
    if path is None:
        return Settings()
    given = Section(shown(path), read_toml(path), (*KEYS, "course"))
    case = "case_sensitive_ids"
    returns = given.choice("returns", ("prefix", "negative"))
    if "return_prefix" in given.values and returns == "negative":
        given.refuse('has both return_prefix and returns = "negative". Remove one.')
    return Settings(
        name=given.line("name", Settings.name),
        currency=given.line("currency", Settings.currency),
        horizon_days=given.whole_number(
            "horizon_days", Settings.horizon_days, range(1, LONGEST_DAYS + 1)
        ),
        lags=_lags(given),
        returns="prefix" if "return_prefix" in given.values else returns,
        return_prefix=given.line("return_prefix", Settings.return_prefix),
        date_order=given.choice("date_order", ("dmy", "mdy", "ymd")),
        decimal=given.choice("decimal", (".", ",")),
        case_sensitive_ids=given.flag(case) if case in given.values else None,
        real_records=given.flag("real_records"),
        columns=_columns(given),
    )


def _columns(given: Section) -> dict[str, str]:
    values = given.values.get("columns", {})
    if isinstance(values, dict):
        for key in values.keys() & KEYS:
            given.refuse(f"has {key} under [columns]. Move it above that line.")
    columns = Section(f"{given.place}: [columns]", values, USUAL_COLUMNS)
    taken: dict[str, str] = {}
    for key in columns.values:
        name = columns.text(key)
        if (other := taken.setdefault(name.casefold(), key)) != key:
            columns.refuse(f"gives both {other} and {key} the column {name!r}. Mend one.")
    return columns.values


def _lags(given: Section) -> tuple[str, ...]:
    """Shortest first, and with "0", against which the others are measured."""
    lags = given.values.get("lags", list(Settings.lags))
    if not isinstance(lags, list):
        given.refuse_value("lags", 'a list, such as ["12h", "7d", "30d"]')
    by_hours = {0: "0"}
    for lag in map(str, lags):
        if not _LAG.fullmatch(lag) or lag_hours(lag) > 24 * LONGEST_DAYS:
            given.refuse(
                f'has {lag!r}, which is not a lag. Write hours or days, such as "12h" or "7d", '
                f'up to "{LONGEST_DAYS}d".'
            )
        if (other := by_hours.setdefault(lag_hours(lag), lag)) != lag:
            given.refuse(f"has the lags {other!r} and {lag!r}, which are the same. Remove one.")
    if not 1 < len(by_hours) <= MOST_LAGS:
        given.refuse(f'needs 1 to {MOST_LAGS - 1} lags besides "0". Mend the list.')
    return tuple(by_hours[hours] for hours in sorted(by_hours))
