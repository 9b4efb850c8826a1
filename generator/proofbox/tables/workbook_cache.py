"""Parses a workbook once, through fastexcel, into Parquet files in the cache."""

import json
from pathlib import Path
from typing import Any

import fastexcel
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from proofbox.plumbing.cache import cached_folder
from proofbox.plumbing.errors import InputError
from proofbox.plumbing.files import digest
from proofbox.plumbing.paths import shown
from proofbox.tables.extent import require_compact_sheets

LARGEST_MEGABYTES = 500
CACHE_KEY = (Path(__file__), fastexcel.__version__)  # a change to either reads workbooks afresh


def sheet_texts(path: Path) -> dict[str, Path]:
    """For each sheet that holds anything, its cells as text, beside their `row`.

    Columns are named c0, c1, ... by their position. Empty ones are left out.
    """
    if path.stat().st_size > LARGEST_MEGABYTES * 10**6:
        raise InputError(
            f"{shown(path)} is over {LARGEST_MEGABYTES} MB, the limit for a workbook. "
            "Save it as CSV or Parquet."
        )
    folder = cached_folder("workbooks", digest(path, *CACHE_KEY), lambda d: _save_texts(path, d))
    files = json.loads((folder / "sheets.json").read_text())
    if not files:
        raise InputError(f"{shown(path)} is empty. Check that it is the right file.")
    return {name: folder / file for name, file in files.items()}


def sheet_numbers(path: Path, sheet: str, above: int, positions: list[int]) -> Path:
    """The number cells of some columns, exactly, below `above` rows. All other cells are null."""

    def save(folder: Path) -> None:
        pq.write_table(_numbers(path, sheet, above, positions), folder / "numbers.parquet")

    key = digest(path, *CACHE_KEY, sheet, str(above), str(positions))
    return cached_folder("workbooks", key, save) / "numbers.parquet"


def _open(path: Path) -> fastexcel.ExcelReader:
    return fastexcel.read_excel(path.read_bytes())  # given a path, it would go by the ending


def _save_texts(path: Path, folder: Path) -> None:
    require_compact_sheets(path)
    book = _open(path)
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
    # A stray cell far to the right would otherwise bring thousands of empty columns with it.
    filled = {name: cells for name, cells in texts.items() if cells.null_count < len(cells)}
    return pa.table({"row": pa.arange(1, len(batch) + 1), **(filled or texts)})


def _numbers(path: Path, sheet: str, above: int, positions: list[int]) -> pa.Table:
    book = _open(path)

    def load(dtype: Any) -> list[pa.Array]:
        return list(
            book.load_sheet(
                sheet,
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
    return pa.table(padded, names=[f"n{at}" for at in positions])
