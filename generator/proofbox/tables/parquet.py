"""Parquet files, whose columns keep the types they were saved in."""

from pathlib import Path

from proofbox.plumbing.paths import shown
from proofbox.tables.columns import Columns, Header, Source
from proofbox.tables.database import Database, identifier, read_parquet, select_list


def parquet_source(db: Database, path: Path, columns: Columns) -> Source:
    file = read_parquet(path)
    header = Header(0, tuple(name for name, *_ in db.execute(f"DESCRIBE FROM {file}").fetchall()))
    titles = header.named(header.positions(columns, shown(path)))
    cells = select_list({name: identifier(title) for name, title in titles.items()})
    return Source(shown(path), titles, f"SELECT {cells} FROM {file}", lambda position: position + 1)
