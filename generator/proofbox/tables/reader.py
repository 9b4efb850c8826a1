"""Opening a table of any format."""

import csv
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

import duckdb
import fastexcel
import pyarrow as pa

from proofbox.plumbing.errors import InputError, did_you_mean
from proofbox.plumbing.paths import shown
from proofbox.tables.columns import Columns, Spelling
from proofbox.tables.convert import Table, convert
from proofbox.tables.database import Database, connect, scratch_file
from proofbox.tables.delimited import CsvFile
from proofbox.tables.parquet import parquet_source
from proofbox.tables.workbook import workbook_sources

PARQUET = (".parquet", ".pq")
WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
IN_FOLDERS = (".csv", ".tsv", ".csv.gz", ".tsv.gz", *PARQUET, *WORKBOOKS)
UNSETTLED = Spelling()


def table_files(paths: Iterable[Path]) -> list[Path]:
    """The files, each once. A folder stands for all the tables below it, sorted by name."""
    files: dict[Path, Path] = {}
    for path in paths:
        for file in _in_folder(path) if path.is_dir() else [_existing(path)]:
            files.setdefault(file.resolve(), file)
    return list(files.values())


def read_columns(path: Path, columns: Columns, spelling: Spelling = UNSETTLED) -> list[pa.Table]:
    """The file's values in memory: one table for each sheet that holds the columns."""
    with connect() as db, _faults_of(path):
        return [_fetch(db, table) for table in open_tables(db, path, columns, spelling, None)]


def open_tables(
    db: Database, path: Path, columns: Columns, spelling: Spelling, sheets: Sequence[str] | None
) -> list[Table]:
    """Check every cell of the columns, and leave the values in the file, behind a query."""
    suffix = _existing(path).suffix.lower()
    if not path.stat().st_size:
        raise InputError(f"{shown(path)} is empty. Export it again.")
    with _faults_of(path):
        if suffix in WORKBOOKS:
            sources = workbook_sources(db, path, columns, sheets)
            return [convert(db, source, columns, spelling) for source in sources]
        if suffix in PARQUET:
            return [convert(db, parquet_source(db, path, columns), columns, spelling)]
        file = CsvFile(path, columns)
        if file.starts_plainly():
            with suppress(duckdb.InvalidInputException):
                return [convert(db, file.in_place(), columns, spelling)]
        return [convert(db, file.evened(scratch_file(db, ".csv")), columns, spelling)]


def _fetch(db: Database, table: Table) -> pa.Table:
    values = db.sql(table.query).to_arrow_table()
    zoned = pa.timestamp("us", "UTC")
    fields = [f.with_type(zoned) if f.name in table.zoned else f for f in values.schema]
    return values.cast(pa.schema(fields))


def _in_folder(folder: Path) -> list[Path]:
    files = [
        file
        for file in sorted(folder.rglob("*"))
        if file.name.lower().endswith(IN_FOLDERS)
        and file.is_file()
        # Hidden files, and the lock that Excel keeps beside an open workbook.
        and not any(part.startswith((".", "~$")) for part in file.relative_to(folder).parts)
    ]
    if not files:
        raise InputError(f"{shown(folder)} holds no CSV, Parquet or xlsx file. Check the path.")
    return files


def _existing(path: Path) -> Path:
    if not path.is_file():
        beside = [file.name for file in path.parent.glob("*")]
        raise InputError(
            f"{shown(path)}: no such file.{did_you_mean(path.name, beside)} Check the path."
        )
    return path


@contextmanager
def _faults_of(path: Path) -> Iterator[None]:
    try:
        yield
    except (duckdb.Error, fastexcel.FastExcelError, csv.Error, OSError, EOFError) as error:
        cause = str(error).splitlines()[0]
        raise InputError(
            f"{shown(path)} cannot be read ({cause}). "
            "Check that it is whole and of the type its name says, or export it again."
        ) from None
