"""Workbooks, through fastexcel. Each is parsed once, into Parquet files in the cache."""

import json
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import fastexcel
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from proofbox.plumbing.cache import cached_folder
from proofbox.plumbing.errors import InputError, did_you_mean
from proofbox.plumbing.files import digest
from proofbox.plumbing.paths import shown
from proofbox.tables.columns import (
    HEADER_SEARCH_ROWS,
    Columns,
    Header,
    Source,
    best_header,
    headers,
)
from proofbox.tables.database import Database, holds_anything, one_row, read_parquet, select_list

LARGEST_MEGABYTES = 500
CACHE_KEY = (Path(__file__), fastexcel.__version__)  # a change to either reads workbooks afresh


@dataclass(frozen=True)
class Sheet:
    name: str
    place: str
    texts: Path  # every cell as text, in columns c0, c1, ..., beside its `row`
    header: Header


def workbook_sources(
    db: Database, path: Path, columns: Columns, names: Sequence[str] | None
) -> list[Source]:
    """The named sheets; for no names, all that hold anything; for None, all that hold the table."""
    if path.stat().st_size > LARGEST_MEGABYTES * 10**6:
        raise InputError(
            f"{shown(path)} is over {LARGEST_MEGABYTES} MB, the limit for a workbook. "
            "Save it as CSV or Parquet."
        )
    key = digest(path, *CACHE_KEY)
    folder = cached_folder("workbooks", key, lambda draft: _save_texts(path, draft))
    sheets = [
        _sheet(path, name, folder / file, columns)
        for name, file in json.loads((folder / "sheets.json").read_text()).items()
    ]
    if not sheets:
        raise InputError(f"{shown(path)} is empty. Check that it is the right file.")
    chosen = _with_table(sheets, columns) if names is None else _named(path, sheets, names, columns)
    return [_source(db, path, key, sheet, columns) for sheet in chosen]


def _sheet(path: Path, name: str, texts: Path, columns: Columns) -> Sheet:
    top = next(pq.ParquetFile(texts).iter_batches(HEADER_SEARCH_ROWS)).drop_columns("row")
    header = best_header(headers(list(row.values()) for row in top.to_pylist()), columns)
    return Sheet(name, f"{shown(path)}, sheet {name!r}", texts, header)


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
            print(f"Skipping {sheet.place}: it has other columns.", file=sys.stderr)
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


def _source(db: Database, path: Path, key: str, sheet: Sheet, columns: Columns) -> Source:
    positions = sheet.header.positions(columns, sheet.place)
    cells = {name: f"c{at}" for name, at in positions.items()}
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
        files += f" POSITIONAL JOIN {read_parquet(_numbers(path, key, sheet, wanted))}"
    below = f"row > {sheet.header.index + 1}"
    for name in numbers:
        at = positions[name]
        has_text = _any(db, files, f"{below} AND c{at} IS NOT NULL AND NOT {_is_number(at)}")
        cells[name] = _with_exponents(at, least=0) if has_text else f"n{at}"
    for name in long_keys:
        cells[name] = _with_exponents(positions[name], least=10**15)
    rows = f"{files} WHERE {below} AND {holds_anything(len(sheet.header.titles))}"

    def row_number(position: int) -> int:
        return int(one_row(db, f"SELECT row FROM {rows} ORDER BY row LIMIT 1 OFFSET {position}")[0])

    query = f"SELECT {select_list(cells)} FROM {rows}"
    return Source(sheet.place, sheet.header.named(positions), query, row_number, is_sheet=True)


def _is_number(at: int) -> str:
    return f"(n{at} IS NOT NULL AND c{at} NOT IN ('true', 'false'))"


def _with_exponents(at: int, least: int) -> str:
    """A column's text, with its number cells written so as to be exact and plainly numbers."""
    return f"if({_is_number(at)} AND abs(n{at}) >= {least}, printf('%.16e', n{at}), c{at})"


def _any(db: Database, files: str, condition: str) -> bool:
    return bool(db.execute(f"FROM {files} WHERE {condition} LIMIT 1").fetchall())


def _numbers(path: Path, key: str, sheet: Sheet, positions: list[int]) -> Path:
    name = "numbers.parquet"
    key = digest(key, sheet.name, str(sheet.header.index), str(positions))
    return (
        cached_folder("workbooks", key, lambda d: _save_numbers(path, sheet, positions, d / name))
        / name
    )


def _save_texts(path: Path, folder: Path) -> None:
    book = fastexcel.read_excel(path)
    files = {}
    for index, name in enumerate(book.sheet_names):
        sheet = book.load_sheet(index, header_row=None, skip_rows=0, dtypes="string")
        if sheet.height and sheet.width:
            files[name] = f"{index}.parquet"
            pq.write_table(_texts(sheet), folder / files[name])
    (folder / "sheets.json").write_text(json.dumps(files))


def _texts(sheet: fastexcel.ExcelSheet) -> pa.Table:
    batch, errors = sheet.to_arrow_with_errors()
    texts = {f"c{at}": column for at, column in enumerate(batch.columns)}
    # fastexcel empties a cell such as #REF!, which would then pass for one that was left blank.
    broken: dict[int, dict[int, str]] = {}
    for error in errors.errors if errors else ():
        row, at = error.offset_position
        broken.setdefault(at, {})[row] = "#N/A" if "(NA)" in error.detail else "#VALUE!"
    for at, cells in broken.items():
        marks = pa.array([cells.get(row) for row in range(len(batch))], pa.string())
        texts[f"c{at}"] = pc.coalesce(marks, texts[f"c{at}"])
    return pa.table({"row": pa.arange(1, len(batch) + 1), **texts})


def _save_numbers(path: Path, sheet: Sheet, positions: list[int], file: Path) -> None:
    """The number cells of some columns, exactly. All other cells are null."""
    book = fastexcel.read_excel(path)
    above = sheet.header.index + 1

    def load(dtype: Any) -> list[pa.Array]:
        return list(
            book.load_sheet(
                sheet.name,
                header_row=None,
                skip_rows=above,
                use_columns=lambda column: column.index in positions,  # a list would count from A
                schema_sample_rows=None,
                dtypes=dtype,
            ).to_arrow()
        )

    numbers = load(None)
    if any(column.type != pa.float64() for column in numbers):
        # Text is cast to a float too if it looks like one, but never to a boolean.
        pairs = zip(load("boolean"), load("float"), strict=True)
        numbers = [pc.if_else(pc.is_valid(flag), number, None) for flag, number in pairs]
    padded = [pa.concat_arrays([pa.nulls(above, pa.float64()), column]) for column in numbers]
    pq.write_table(pa.table(padded, names=[f"n{at}" for at in positions]), file)
