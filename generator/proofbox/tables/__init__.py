"""The one reader of users' tables: CSV, Parquet and workbooks."""

from proofbox.tables.clocks import has_loose_clock
from proofbox.tables.columns import Column, Header, MissingColumnsError, Spelling
from proofbox.tables.content import count_lines, encoding_of, open_text
from proofbox.tables.convert import Table
from proofbox.tables.database import Database, connect, identifier, literal, one_row
from proofbox.tables.letter_case import CASE_SETTING, case_twins, undecided_case
from proofbox.tables.reader import open_tables, read_columns, read_headers, table_files

__all__ = [
    "CASE_SETTING",
    "Column",
    "Database",
    "Header",
    "MissingColumnsError",
    "Spelling",
    "Table",
    "case_twins",
    "connect",
    "count_lines",
    "encoding_of",
    "has_loose_clock",
    "identifier",
    "literal",
    "one_row",
    "open_tables",
    "open_text",
    "read_columns",
    "read_headers",
    "table_files",
    "undecided_case",
]
