"""Parquet files, whose columns keep the types they were saved in."""

from pathlib import Path

import pyarrow.parquet as pq

from proofbox.plumbing.paths import shown
from proofbox.tables.columns import Columns, Header, Source
from proofbox.tables.database import Database, identifier, literal, read_parquet


def parquet_header(db: Database, path: Path) -> Header:
    return Header(shown(path), 0, tuple(_types(db, path)))


def parquet_source(db: Database, path: Path, columns: Columns) -> Source:
    header = parquet_header(db, path)
    titles = header.taken(columns)
    cells = {
        name: _on_its_own_clock(path, title) if columns[name].wall_clock else identifier(title)
        for name, title in titles.items()
    }
    # Most writers mark a time of day as UTC, whatever it is.
    all_cells = tuple(
        identifier(title) + ("::TIME" if kind == "TIME WITH TIME ZONE" else "")
        for title, kind in _types(db, path).items()
    )
    return Source(header, titles, cells, all_cells, read_parquet(path), lambda at: at + 1)


def _types(db: Database, path: Path) -> dict[str, str]:
    described = db.execute(f"DESCRIBE FROM {read_parquet(path)}").fetchall()
    return {title: kind for title, kind, *_ in described}


def _on_its_own_clock(path: Path, title: str) -> str:
    """DuckDB reads a zoned column as UTC, and forgets the zone that it was saved with."""
    zones = {field.name: getattr(field.type, "tz", None) for field in pq.read_schema(path)}
    cell, zone = identifier(title), zones.get(title)
    if zone is None:
        return cell
    if zone[0] in "+-":
        return f"(in_utc({cell}) + as_offset({literal(zone)}))"
    return f"timezone({literal(zone)}, {cell})"
