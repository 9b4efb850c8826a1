"""The one reader of users' tables: CSV, Parquet and workbooks."""

from proofbox.tables.columns import Column, Spelling
from proofbox.tables.convert import Table
from proofbox.tables.database import Database, connect, literal, one_row
from proofbox.tables.reader import open_tables, read_columns, table_files

__all__ = [
    "Column",
    "Database",
    "Spelling",
    "Table",
    "connect",
    "literal",
    "one_row",
    "open_tables",
    "read_columns",
    "table_files",
]
