"""The order files as tables, one for each file or sheet, in an order that ignores their names."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from proofbox.plumbing.errors import InputError
from proofbox.plumbing.files import digest
from proofbox.plumbing.paths import shown
from proofbox.retail.orders.columns import columns_of, layout_of
from proofbox.retail.orders.layouts import Layout
from proofbox.retail.orders.settings import Settings
from proofbox.retail.orders.whole_orders import spread_over_lines
from proofbox.tables import Spelling, count_lines, read_columns

MOST_LINES = 20_000_000
MOST_BYTES = 4_000_000_000
TELLING_ORDERS = 3  # fewer may have equal amounts on all their lines by chance
MAY_BE_ABSENT = {"invoice": pa.string(), "stock_code": pa.string(), "country": pa.string(),
                 "price": pa.float64()}  # fmt: skip


class Sheet(NamedTuple):
    path: Path
    lines: pa.Table  # with a customer, time and amount, and all that may be absent
    columns_taken: str


def read_sheets(paths: Sequence[Path], settings: Settings) -> list[Sheet]:
    _hold_to_limit(sum(path.stat().st_size for path in paths), MOST_BYTES, "bytes")
    _hold_to_limit(sum(count_lines(path, MOST_LINES) for path in paths), MOST_LINES, "lines")
    spelling = Spelling(settings.date_order, settings.decimal)
    sheets: list[Sheet] = []
    for path in paths:
        layout = layout_of(path, settings)
        tables = read_columns(path, columns_of(layout, settings), spelling)
        sheets += [_sheet(path, table, layout, settings) for table in tables if len(table)]
        _hold_to_limit(sum(len(sheet.lines) for sheet in sheets), MOST_LINES, "lines")
    if not any(_has(sheet.lines, "customer") for sheet in sheets):
        raise InputError(
            f"No line in {', '.join(map(shown, paths))} has a customer id. Export the orders "
            f"with their customers, or name the right column under [columns] in proofbox.toml."
        )
    if any(_has(sheet.lines, "invoice") for sheet in sheets):
        for sheet in sheets:
            _require_filled(sheet.path, sheet.lines, "invoice")
    return sorted(sheets, key=_place)


def _sheet(path: Path, lines: pa.Table, layout: Layout, settings: Settings) -> Sheet:
    titles = {field.name: field.metadata[b"title"].decode() for field in lines.schema}
    for key, kind in MAY_BE_ABSENT.items():
        if key not in titles:
            lines = lines.append_column(key, pa.nulls(len(lines), kind))
    if "amount" not in titles:
        lines = lines.append_column("amount", pc.multiply(lines["quantity"], lines["price"]))
    elif "amount" not in settings.columns:
        _refuse_order_totals(path, lines, titles["amount"])
    if layout.once_per_order:
        lines = spread_over_lines(lines, layout)
    for key in ("time", "quantity", "price", "amount"):
        if key in layout.needed:
            _require_filled(path, lines, key)
    taken = ", ".join(f"{key} from {title!r}" for key, title in titles.items())
    return Sheet(path, lines, f"Read as {layout.name}: {taken}.")


def _has(lines: pa.Table, key: str) -> bool:
    return bool(pc.any(pc.and_(lines[key].is_valid(), lines["customer"].is_valid())).as_py())


def _hold_to_limit(size: int, limit: int, unit: str) -> None:
    if size > limit:
        raise InputError(
            f"The orders come to {size:,} {unit} or more, and the limit is {limit:,}. "
            f"Export a shorter period, or the orders of a random share of the customers."
        )


def _require_filled(path: Path, lines: pa.Table, key: str) -> None:
    """Only a line that will be dropped, such as a row of totals, may have gaps."""
    gaps = lines.filter(pc.and_(lines[key].is_null(), lines["customer"].is_valid()))
    if len(gaps):
        line = gaps.slice(0, 1).to_pylist()[0]
        of_invoice = f", invoice {line['invoice']}" if line["invoice"] else ""
        raise InputError(
            f"{shown(path)}: the {key} is empty on {len(gaps):,} of the lines, first for "
            f"customer {line['customer']}{of_invoice}. Fill it in, or remove those lines."
        )


def _refuse_order_totals(path: Path, lines: pa.Table, title: str) -> None:
    """An order's total, repeated on each of its lines, would count once for each."""
    figures = [("amount", "count"), ("amount", "count_distinct")]
    orders = lines.filter(lines["invoice"].is_valid()).group_by("invoice").aggregate(figures)
    amounts = orders.filter(pc.greater(orders["amount_count"], 1))["amount_count_distinct"]
    if len(amounts) >= TELLING_ORDERS and pc.max(amounts).as_py() == 1:
        raise InputError(
            f"{shown(path)}: {title!r} is the same on all lines of an order, so it may be the "
            f"order's total. Under [columns] in proofbox.toml, name each line's own total as "
            f"amount, even if it is this column, or else name quantity and price."
        )


def _place(sheet: Sheet) -> tuple[int, int, str]:
    """By first and last time, then by content."""
    span = pc.min_max(sheet.lines["time"].cast(pa.int64()))
    amounts = sheet.lines["amount"].fill_null(0).to_numpy()
    return span["min"].as_py() or 0, span["max"].as_py() or 0, digest(amounts.tobytes())
