"""Every line of a shop's files, uncleaned, with its text replaced by numbers that sort alike."""

import functools
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from proofbox.plumbing.errors import InputError
from proofbox.request import Request
from proofbox.retail.orders import public
from proofbox.retail.orders.ids import Coded, coded, numbered, refuse_case_twins, whatever_the_case
from proofbox.retail.orders.returns import find_returns
from proofbox.retail.orders.settings import Settings, read_settings
from proofbox.retail.orders.sheets import Sheet, read_sheets
from proofbox.retail.orders.whole_orders import settle
from proofbox.tables import table_files

MOST_CUSTOMERS = 200_000


@dataclass(frozen=True, eq=False)
class RawLines:
    """Sheet after sheet, the earliest first, each in its own order. A file is one sheet or more."""

    settings: Settings
    sheet: NDArray[np.int32]
    time: NDArray[np.datetime64]
    invoice: Coded  # where they are missing, one for each customer and time
    customer: Coded
    stock_code: Coded
    country: Coded | None
    price: NDArray[np.float64]  # NaN where it is unknown
    amount: NDArray[np.float64]
    is_return: NDArray[np.bool_]
    return_rule: str
    missing: tuple[str, ...]  # those of invoice, stock_code and price that no line has
    dates_only: bool
    columns_taken: tuple[str, ...]  # in words
    voided_lines: int  # which are not among these


def read_raw(request: Request) -> RawLines:
    """With no files given, the public shop's. Every lesson and its rebuild share one reading."""
    settings = read_settings(request.settings)
    paths = table_files(request.data) if request.data else [public.download()]
    return _read(tuple((path, path.stat().st_mtime_ns) for path in paths), settings)


@functools.lru_cache(maxsize=1)
def _read(stamped: tuple[tuple[Path, int], ...], settings: Settings) -> RawLines:
    sheets = read_sheets([path for path, _ in stamped], settings)
    table, voided_lines = _joined(sheets)
    sheet, time, amount = (table[key].to_numpy() for key in ("sheet", "time", "amount"))
    known = np.array(table["customer"].is_valid())

    def theirs(key: str) -> pa.ChunkedArray:
        """The text on lines with no customer must decide nothing."""
        return pc.if_else(known, table[key], None)

    def ids(key: str) -> Coded:
        column = coded(theirs(key), numbers_by_size=key == "customer")
        if settings.case_sensitive_ids is None:
            refuse_case_twins(column, sheet, [each.path for each in sheets])
        return column if settings.case_sensitive_ids else whatever_the_case(column)

    customer, invoice, stock_code = map(ids, ("customer", "invoice", "stock_code"))
    _require_customers(len(customer.names))
    country = whatever_the_case(coded(theirs("country")))
    is_refund = np.zeros_like(known)
    if "is_refund" in table.column_names:
        is_refund = known & np.array(table["is_refund"].is_valid())
    rule, is_return, sign = find_returns(settings, invoice, amount, known & ~is_refund)
    if "is_refund" in table.column_names:
        rule = f"{rule} or a refund" if is_return.any() else "a refund"
    counts = {
        "invoice": len(invoice.names),
        "stock_code": len(stock_code.names),
        "price": pc.count(theirs("price")).as_py(),
    }
    return RawLines(
        settings,
        sheet,
        time,
        invoice if counts["invoice"] else _moments_of_purchase(time, customer),
        customer,
        stock_code,
        country if len(country.names) else None,
        table["price"].to_numpy(),
        np.where(is_return, sign * amount, amount),
        is_return | is_refund,
        rule,
        tuple(key for key, count in counts.items() if not count),
        bool((time == time.astype("datetime64[D]"))[known].all()),
        tuple(dict.fromkeys(each.columns_taken for each in sheets)),
        voided_lines,
    )


def _joined(sheets: list[Sheet]) -> tuple[pa.Table, int]:
    tables = [
        sheet.lines.append_column("sheet", pa.array(np.full(len(sheet.lines), place, np.int32)))
        for place, sheet in enumerate(sheets)
    ]
    table = pa.concat_tables(tables, promote_options="default")
    return settle(table) if "refund" in table.column_names else (table, 0)


def _require_customers(count: int) -> None:
    if not count:
        raise InputError("Every customer's order is voided or cancelled. Export all orders.")
    if count > MOST_CUSTOMERS:
        raise InputError(
            f"The orders have {count:,} customers, and the limit is {MOST_CUSTOMERS:,}. "
            f"Export the orders of a random share of them."
        )


def _moments_of_purchase(time: NDArray[np.datetime64], customer: Coded) -> Coded:
    moments = np.unique(time, return_inverse=True)[1].astype(np.int64)
    return numbered(np.unique(moments << 32 | customer.codes + 1, return_inverse=True)[1])
