"""The order files as tables, one for each file or sheet, in an order that ignores their names."""

import contextlib
from collections.abc import Sequence
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from proofbox.plumbing.errors import InputError
from proofbox.plumbing.files import digest
from proofbox.plumbing.paths import shown
from proofbox.retail.orders.settings import USUAL_COLUMNS, Settings
from proofbox.tables import Column, Spelling, read_columns

MOST_LINES = 20_000_000
MOST_BYTES = 4_000_000_000
CLOCK_NAMES = ("Time", "Order time", "Invoice time", "Time of day")


def read_sheets(paths: Sequence[Path], settings: Settings) -> list[pa.Table]:
    _hold_to_limit(sum(path.stat().st_size for path in paths), MOST_BYTES, "bytes")
    _hold_to_limit(sum(map(_lines_at_a_glance, paths)), MOST_LINES, "lines")
    spelling = Spelling(settings.date_order, settings.decimal)
    sheets: list[pa.Table] = []
    zoned: dict[bool, Path] = {}
    for path in paths:
        for sheet in filter(len, read_columns(path, _columns(settings), spelling)):
            _require_complete(sheet, path)
            zoned[sheet["time"].type.tz is not None] = path
            if "clock" in sheet.column_names:
                _require_joined_times(sheet, path)
                sheet = sheet.drop_columns("clock")
            time = sheet["time"].cast(pa.timestamp("us"))
            sheets.append(sheet.drop_columns("time").append_column("time", time))
        _hold_to_limit(sum(map(len, sheets)), MOST_LINES, "lines")
    if len(zoned) > 1:
        raise InputError(
            f"The times in {shown(zoned[True])} have a time zone, and those in "
            f"{shown(zoned[False])} do not. Export both in the same way."
        )
    if all(sheet["customer"].null_count == len(sheet) for sheet in sheets):
        raise InputError(
            f"No line in {', '.join(map(shown, paths))} has a customer id. Export the orders "
            f"with their customers, or name the right column under [columns] in proofbox.toml."
        )
    return sorted(sheets, key=_place)


def _columns(settings: Settings) -> dict[str, Column]:
    names = USUAL_COLUMNS | {key: (name,) for key, name in settings.columns.items()}
    has_country = "country" in settings.columns
    clock = Column(CLOCK_NAMES, "text", blanks=True, optional=True)
    return {
        **({} if "time" in settings.columns else {"clock": clock}),
        "invoice": Column(names["invoice"], "key", blanks=True),
        "time": Column(names["time"], "time", blanks=True),
        "customer": Column(names["customer"], "key", blanks=True),
        "stock_code": Column(names["stock_code"], "key", blanks=True),
        "quantity": Column(names["quantity"], "number", blanks=True),
        "price": Column(names["price"], "number", blanks=True),
        "country": Column(names["country"], "text", blanks=True, optional=not has_country),
    }


def _lines_at_a_glance(path: Path) -> int:
    """So that too much is refused before it is parsed. 0 where only the reader can tell."""
    with contextlib.suppress(OSError, pa.ArrowInvalid):  # the reader names the cause
        if path.suffix.lower() == ".parquet":
            return int(pq.read_metadata(path).num_rows)
        if path.suffix.lower() in (".csv", ".tsv"):
            with path.open("rb") as file:
                return sum(block.count(b"\n") for block in iter(lambda: file.read(2**22), b"")) - 1
    return 0


def _hold_to_limit(size: int, limit: int, unit: str) -> None:
    if size > limit:
        raise InputError(
            f"The orders come to {size:,} {unit} or more, and the limit is {limit:,}. "
            f"Export a shorter period, or the orders of a random share of the customers."
        )


def _require_complete(sheet: pa.Table, path: Path) -> None:
    """Only a line that will be dropped, such as a row of totals, may have gaps."""
    for key in ("invoice", "time", "quantity", "price"):
        gaps = sheet.filter(pc.and_(sheet[key].is_null(), sheet["customer"].is_valid()))
        if len(gaps):
            line = gaps.slice(0, 1).to_pylist()[0]
            of_invoice = f", invoice {line['invoice']}" if line["invoice"] else ""
            raise InputError(
                f"{shown(path)}: the {key} is empty on {len(gaps):,} of the lines, first for "
                f"customer {line['customer']}{of_invoice}. Fill it in, or remove those lines."
            )


def _require_joined_times(sheet: pa.Table, path: Path) -> None:
    """Dates alone would quietly move every order to midnight."""
    dates_only = pc.all(pc.equal(sheet["time"], pc.floor_temporal(sheet["time"], unit="day")))
    past_midnight = pc.match_substring_regex(sheet["clock"], r"(^|[ T])(0?[1-9]|[12]\d):\d\d")
    if dates_only.as_py() and pc.any(past_midnight).as_py():
        raise InputError(
            f"{shown(path)} has the date and the time of day in separate columns. Join them into "
            f"one, or to use the dates alone, name their column as time under [columns] in "
            f"proofbox.toml."
        )


def _place(sheet: pa.Table) -> tuple[int, int, str]:
    """By first and last time, then by content."""
    span = pc.min_max(sheet["time"].cast(pa.int64()))
    amounts = pc.multiply(sheet["quantity"], sheet["price"]).fill_null(0).to_numpy()
    return span["min"].as_py() or 0, span["max"].as_py() or 0, digest(amounts.tobytes())
