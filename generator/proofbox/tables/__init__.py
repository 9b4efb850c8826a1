"""The one reader of users' tables: CSV, Parquet and workbooks."""

from proofbox.tables.cells import MISSING
from proofbox.tables.clocks import has_loose_clock
from proofbox.tables.columns import Column, Header, MissingColumnsError, Spelling
from proofbox.tables.content import count_lines
from proofbox.tables.convert import Table
from proofbox.tables.database import Database, connect, literal, one_row
from proofbox.tables.letter_case import CASE_SETTING, case_twins, undecided_case
from proofbox.tables.reader import (
    open_tables,
    read_columns,
    read_headers,
    read_saved_text,
    table_files,
)

__all__ = [
    "CASE_SETTING",
    "MISSING",
    "Column",
    "Database",
    "Header",
    "MissingColumnsError",
    "Spelling",
    "Table",
    "case_twins",
    "connect",
    "count_lines",
    "has_loose_clock",
    "literal",
    "one_row",
    "open_tables",
    "read_columns",
    "read_headers",
    "read_saved_text",
    "table_files",
    "undecided_case",
]
