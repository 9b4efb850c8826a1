"""Every line of a shop's files, uncleaned, with its text replaced by numbers that sort alike."""

import functools
import sys
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from proofbox.plumbing.errors import InputError
from proofbox.request import Request
from proofbox.retail.orders import public
from proofbox.retail.orders.settings import Settings, read_settings
from proofbox.retail.orders.sheets import read_sheets
from proofbox.tables import table_files

MOST_CUSTOMERS = 200_000


@dataclass(frozen=True)
class Coded:
    """A text column: line `i` holds `names[codes[i]]`, or nothing where its code is -1."""

    codes: NDArray[np.int32]
    names: pa.Array


@dataclass(frozen=True, eq=False)
class RawLines:
    """Sheet after sheet, the earliest first, each in its own order. A file is one sheet or more."""

    settings: Settings
    sheet: NDArray[np.int32]
    time: NDArray[np.datetime64]
    invoice: Coded
    customer: Coded
    stock_code: Coded
    country: Coded | None
    quantity: NDArray[np.float64]
    price: NDArray[np.float64]
    is_return: NDArray[np.bool_]
    return_rule: str


def read_raw(request: Request) -> RawLines:
    """With no files given, the public shop's. Every lesson and its rebuild share one reading."""
    settings = read_settings(request.settings)
    paths = table_files(request.data) if request.data else [public.download()]
    return _read(tuple((path, path.stat().st_mtime_ns) for path in paths), settings)


@functools.lru_cache(maxsize=1)
def _read(stamped: tuple[tuple[Path, int], ...], settings: Settings) -> RawLines:
    sheets = read_sheets([path for path, _ in stamped], settings)
    table = pa.concat_tables(sheets, promote_options="default")
    invoice = _coded(table["invoice"])
    customer = _coded(table["customer"], numbers_by_size=True)
    if len(customer.names) > MOST_CUSTOMERS:
        raise InputError(
            f"The orders have {len(customer.names):,} customers, and the limit is "
            f"{MOST_CUSTOMERS:,}. Export the orders of a random share of them."
        )
    quantity, price = table["quantity"].to_numpy(), table["price"].to_numpy()
    rule, is_return, sign = _returns(settings, invoice, quantity * price, customer.codes >= 0)
    return RawLines(
        settings,
        np.repeat(np.arange(len(sheets), dtype=np.int32), [len(sheet) for sheet in sheets]),
        table["time"].to_numpy(),
        invoice,
        customer,
        _coded(table["stock_code"].fill_null("")),
        _coded(table["country"]) if "country" in table.column_names else None,
        np.where(is_return, sign * quantity, quantity),
        price,
        is_return,
        rule,
    )


def _coded(column: pa.ChunkedArray, numbers_by_size: bool = False) -> Coded:
    names = pc.unique(column).drop_null().sort()
    if numbers_by_size and pc.all(pc.ascii_is_decimal(names)).as_py():
        names = names.take(pc.sort_indices(pc.utf8_length(names)))  # stable, so 9 precedes 10
    return Coded(pc.index_in(column, names).fill_null(-1).to_numpy(), names)


def _returns(
    settings: Settings, invoice: Coded, amount: NDArray[np.float64], known: NDArray[np.bool_]
) -> tuple[str, NDArray[np.bool_], int]:
    """The return rule in words, the lines that it marks, and the sign that makes them subtract."""
    prefix = settings.return_prefix
    by_name = pc.starts_with(invoice.names, prefix, ignore_case=True).to_numpy(zero_copy_only=False)
    prefixed = known & by_name[invoice.codes]
    negative = known & (amount < 0)
    if settings.returns == "negative":
        return "a negative amount", negative, 1
    if settings.returns is None and negative.any() and not prefixed.any():
        _say(f"No invoice number starts with {prefix}, so negative amounts count as returns.")
        return "a negative amount", negative, 1
    mostly_positive = np.sign(amount[prefixed]).sum() > 0
    if mostly_positive and settings.returns is None:
        raise InputError(
            f"Invoices that start with {prefix} would count as returns, but most of their amounts "
            f'are positive. In proofbox.toml, write returns = "prefix" if they are returns, or '
            f'returns = "negative" if they are purchases.'
        )
    if settings.returns == "prefix" and not prefixed.any():
        raise InputError(
            f"No invoice number starts with {prefix!r}. In proofbox.toml, mend return_prefix, or "
            f'write returns = "negative" instead.'
        )
    return f"an invoice number that starts with {prefix}", prefixed, -1 if mostly_positive else 1


def _say(message: str) -> None:
    print(message, file=sys.stderr)
