"""Workbooks: which sheets hold the table, and how their cells are selected."""

import json
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import pyarrow.parquet as pq

from proofbox.plumbing.errors import InputError, did_you_mean
from proofbox.plumbing.paths import shown
from proofbox.tables.columns import (
    HEADER_SEARCH_ROWS,
    Columns,
    Header,
    Source,
    best_header,
    headers,
)
from proofbox.tables.database import Database, holds_anything, one_row, read_parquet
from proofbox.tables.workbook_cache import sheet_numbers, sheet_texts


@dataclass(frozen=True)
class Sheet:
    name: str
    texts: Path
    header: Header
    cells: tuple[str, ...]  # the column of `texts` under each title


def workbook_headers(path: Path, columns: Columns, names: Sequence[str]) -> list[Header]:
    return [sheet.header for sheet in _sheets(path, columns) if sheet.name in names or not names]


def workbook_sources(
    db: Database, path: Path, columns: Columns, names: Sequence[str] | None
) -> list[Source]:
    """The named sheets; for no names, all that hold anything; for None, all that hold the table."""
    sheets = _sheets(path, columns)
    chosen = _with_table(sheets, columns) if names is None else _named(path, sheets, names, columns)
    return [_source(db, path, sheet, columns) for sheet in chosen]


def _sheets(path: Path, columns: Columns) -> list[Sheet]:
    sheets = []
    for name, texts in sheet_texts(path).items():
        top = next(pq.ParquetFile(texts).iter_batches(HEADER_SEARCH_ROWS)).drop_columns("row")
        rows = (list(row.values()) for row in top.to_pylist())
        header = best_header(headers(f"{shown(path)}, sheet {name!r}", rows), columns)
        sheets.append(Sheet(name, texts, header, tuple(top.column_names)))
    return sheets


def _with_table(sheets: list[Sheet], columns: Columns) -> list[Sheet]:
    """Leaves out notes and lookup tables, but no sheet that may be more of the table."""
    widths = {len(sheet.header.titles) for sheet in sheets if not sheet.header.missing(columns)}
    if not widths:
        return [max(sheets, key=lambda sheet: sheet.header.count(columns))]
    kept = []
    for sheet in sheets:
        if len(sheet.header.titles) in widths or 2 * sheet.header.count(columns) > len(columns):
            kept.append(sheet)
        else:
            print(f"Skipping {sheet.header.place}: it has other columns.", file=sys.stderr)
    return kept


def _named(path: Path, sheets: list[Sheet], names: Sequence[str], columns: Columns) -> list[Sheet]:
    by_name = {sheet.name: sheet for sheet in sheets}
    for name in names:
        if name not in by_name:
            raise InputError(
                f"{shown(path)} has no sheet {name!r} with anything in it."
                f"{did_you_mean(name, by_name)} Choose from {', '.join(map(repr, by_name))}."
            )
    fitting = [sheet.name for sheet in sheets if not sheet.header.missing(columns)]
    if not names and 0 < len(fitting) < len(sheets):
        raise InputError(
            f"{shown(path)}: only some of its sheets have the columns. "
            f"If the others hold no part of the table, set sheet = {json.dumps(fitting)}."
        )
    return [sheet for sheet in sheets if sheet.name in names or not names]


def _source(db: Database, path: Path, sheet: Sheet, columns: Columns) -> Source:
    cells = {name: sheet.cells[at] for name, at in sheet.header.positions(columns).items()}
    positions = {name: int(cell[1:]) for name, cell in cells.items()}
    above = sheet.header.index + 1
    files = read_parquet(sheet.texts)
    # As text, a number cell is rounded to nine decimals and looks like any typed text. Where that
    # matters, it is read again.
    numbers = [name for name in cells if columns[name].kind == "number"]
    long_keys = [
        name
        for name in cells
        if columns[name].kind == "key" and _any(db, files, rf"{cells[name]} ~ '-?\d{{16,}}'")
    ]
    if wanted := sorted({positions[name] for name in numbers + long_keys}):
        files += f" POSITIONAL JOIN {read_parquet(sheet_numbers(path, sheet.name, above, wanted))}"
    below = f"row > {above}"
    for name in numbers:
        at = positions[name]
        has_text = _any(db, files, f"{below} AND c{at} IS NOT NULL AND NOT {_is_number(at)}")
        cells[name] = _with_exponents(at, least=0) if has_text else f"n{at}"
    for name in long_keys:
        cells[name] = _with_exponents(positions[name], least=10**15)
    rows = f"{files} WHERE {below} AND {holds_anything(sheet.cells)}"

    def row_number(position: int) -> int:
        return int(one_row(db, f"SELECT row FROM {rows} ORDER BY row LIMIT 1 OFFSET {position}")[0])

    titles = sheet.header.taken(columns)
    return Source(sheet.header, titles, cells, sheet.cells, rows, row_number, is_sheet=True)


def _is_number(at: int) -> str:
    return f"(n{at} IS NOT NULL AND c{at} NOT IN ('true', 'false'))"


def _with_exponents(at: int, least: int) -> str:
    """A column's text, with its number cells written so as to be exact and plainly numbers."""
    return f"if({_is_number(at)} AND abs(n{at}) >= {least}, printf('%.16e', n{at}), c{at})"


def _any(db: Database, files: str, condition: str) -> bool:
    return bool(db.execute(f"FROM {files} WHERE {condition} LIMIT 1").fetchall())
