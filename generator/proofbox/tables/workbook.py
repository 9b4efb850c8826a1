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

from proofbox.errors import InputError, did_you_mean
from proofbox.files import cached_folder, digest
from proofbox.paths import shown
from proofbox.tables.columns import (
    HEADER_SEARCH_ROWS,
    Columns,
    Header,
    Source,
    best_header,
    headers,
)
from proofbox.tables.database import Database, file_literal, one_row, select_list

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
    cells = {name: f"c{position}" for name, position in positions.items()}
    rows = _read(sheet.texts)
    # As text, a number cell is rounded to nine decimals and looks like any typed text. Where that
    # matters it is read again, and written with an exponent: exact, and plainly a number.
    exact = {
        name: positions[name]
        for name, cell in cells.items()
        if columns[name].kind == "number" or (columns[name].kind == "key" and _long(db, rows, cell))
    }
    if exact:
        wanted = sorted(set(exact.values()))
        folder = cached_folder(
            "workbooks",
            digest(key, sheet.name, str(sheet.header.index), str(wanted)),
            lambda draft: _save_numbers(path, sheet, wanted, draft / "numbers.parquet"),
        )
        rows += f" POSITIONAL JOIN {_read(folder / 'numbers.parquet')}"
    for name, at in exact.items():
        least = 0 if columns[name].kind == "number" else 1e15
        cells[name] = f"if(abs(n{at}) >= {least}, printf('%.16e', n{at}), c{at})"
    any_cell = ", ".join(f"trimmed(c{at})" for at in range(len(sheet.header.titles)))
    rows += f" WHERE row > {sheet.header.index + 1} AND coalesce({any_cell}) IS NOT NULL"

    def row_number(position: int) -> int:
        return int(one_row(db, f"SELECT row FROM {rows} ORDER BY row LIMIT 1 OFFSET {position}")[0])

    query = f"SELECT {select_list(cells)} FROM {rows}"
    return Source(sheet.place, sheet.header.named(positions), query, row_number, is_sheet=True)


def _read(file: Path) -> str:
    return f"read_parquet({file_literal(file)}, hive_partitioning = false)"


def _long(db: Database, rows: str, cell: str) -> bool:
    """Whether a column has ids of more than the 15 digits that a number cell keeps."""
    query = rf"SELECT bool_or(regexp_full_match({cell}, '-?\d{{16,}}')) FROM {rows}"
    return bool(one_row(db, query)[0])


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
                use_columns=positions,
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
