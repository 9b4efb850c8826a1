"""Opening a table of any format."""

import csv
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

import duckdb
import fastexcel
import pyarrow as pa

from proofbox.plumbing.errors import InputError, did_you_mean
from proofbox.plumbing.paths import shown
from proofbox.tables.columns import Columns, Header, Spelling
from proofbox.tables.content import DAMAGED, encoding_of, form_of, open_text
from proofbox.tables.convert import Table, convert
from proofbox.tables.database import Database, connect, is_out_of_room, scratch_file
from proofbox.tables.delimited import CsvFile
from proofbox.tables.parquet import parquet_header, parquet_source
from proofbox.tables.workbook import workbook_headers, workbook_sources

WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
IN_FOLDERS = (".csv", ".tsv", ".csv.gz", ".tsv.gz", ".parquet", ".pq", *WORKBOOKS)
FAULTS = (*DAMAGED, duckdb.Error, fastexcel.FastExcelError, csv.Error, zipfile.BadZipFile)
UNSETTLED = Spelling()


def table_files(paths: Iterable[Path]) -> list[Path]:
    """The files, each once. A folder stands for all the tables below it, sorted by name."""
    files: dict[Path, Path] = {}
    for path in paths:
        for file in _in_folder(path) if path.is_dir() else [_existing(path)]:
            files.setdefault(file.resolve(), file)
    return list(files.values())


def read_headers(path: Path, columns: Columns, sheets: Sequence[str] = ()) -> list[Header]:
    """For the file or each of its sheets, the row with most of the columns. None need be there."""
    with _faults_of(_existing(path)):
        if form_of(path) == "workbook":
            return workbook_headers(path, columns, sheets)
        if form_of(path) == "parquet":
            with connect() as db:
                return [parquet_header(db, path)]
        return [CsvFile(path, columns).header]


def read_saved_text(path: Path) -> str:
    """A small file that is no table, but that a spreadsheet may have saved."""
    with _faults_of(_existing(path)), open_text(path, encoding_of(path)) as file:
        return file.read()


def read_columns(path: Path, columns: Columns, spelling: Spelling = UNSETTLED) -> list[pa.Table]:
    """The file's values in memory: one table for each sheet that holds the columns.

    Each field's metadata has its `title` in the file.
    """
    with connect() as db, _faults_of(path):
        return [_fetch(db, table) for table in open_tables(db, path, columns, spelling, None)]


def open_tables(
    db: Database, path: Path, columns: Columns, spelling: Spelling, sheets: Sequence[str] | None
) -> list[Table]:
    """Check every cell of the columns, and leave the values in the file, behind a query."""
    with _faults_of(_existing(path)):
        if form_of(path) == "workbook":
            sources = workbook_sources(db, path, columns, sheets)
            return [convert(db, source, columns, spelling) for source in sources]
        if form_of(path) == "parquet":
            return [convert(db, parquet_source(db, path, columns), columns, spelling)]
        file = CsvFile(path, columns)
        if file.is_plain():
            with suppress(duckdb.InvalidInputException):
                return [convert(db, file.in_place(), columns, spelling)]
        return [convert(db, file.evened(scratch_file(db, ".csv")), columns, spelling)]


def _fetch(db: Database, table: Table) -> pa.Table:
    values = db.sql(table.query).to_arrow_table()
    zoned = pa.timestamp("us", "UTC")
    fields = [f.with_type(zoned) if f.name in table.zoned else f for f in values.schema]
    titled = [f.with_metadata({"title": table.source.titles[f.name]}) for f in fields]
    return values.cast(pa.schema(titled))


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
    except FAULTS as error:
        if is_out_of_room(error):
            raise
        cause = str(error).partition("\n")[0][:200]
        raise InputError(
            f"{shown(path)} cannot be read ({cause}). "
            "Check that it is a whole CSV, Parquet or xlsx file, or export it again."
        ) from None
