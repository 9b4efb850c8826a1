"""Puts a plan's tables into DuckDB."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any, cast

from proofbox.audit.names import bare
from proofbox.audit.plan import History, Input, Plan
from proofbox.audit.times import Clock, in_calendar
from proofbox.plumbing.errors import InputError
from proofbox.plumbing.paths import shown
from proofbox.tables import (
    Column,
    Database,
    Spelling,
    Table,
    has_loose_clock,
    one_row,
    open_tables,
    read_headers,
)

ROWS = "training_rows"
IDENTITY = "identity_map"
KEYS = ("key", "id", "parent", "child")
TIMES = ("date", "changed_at", "last_modified")
VALUE = "value_"  # starts the name of a field's column in a table of versions
NEVER_BLANK = ("date", "changed_at", "field")


@dataclass(frozen=True)
class LoadedHistory:
    lines: str  # the table as it was read: a line is a change, or a version
    changes: str  # the table of changes: the same, or one that is derived from the versions
    bridge: str | None
    has_values: bool
    tracked_since: datetime | None
    loose_clock: bool  # a column that was not read may hold the times of day
    versions: Mapping[str, str | None] | None  # each field's column, or None if it is not audited


class Loaded:
    """The names under which a plan's tables stand in the database."""

    def __init__(self, db: Database, plan: Plan) -> None:
        self.db = db
        self.plan = plan
        self.keys: dict[tuple[str, str], str] = {}  # each table and column of keys, and its place
        self.origins: list[str] = []  # what each table holds, and from where
        self._clock = Clock(db)
        rows = self._load(ROWS, plan.rows)
        if not one_row(db, f"SELECT count(*) FROM {ROWS}")[0]:
            place = rows[0].source.header.place
            raise InputError(f"{place} has no rows below its header. Export it again.")
        self.row_titles = _other_titles(rows)
        self.row_zone = None if all(part.zoned for part in rows) else plan.rows.time_zone
        if plan.identity:
            self._load(IDENTITY, plan.identity)
        self.histories = {
            name: self._history(name, suffix, plan.histories[name])
            for name, suffix in _suffixes(plan.histories).items()
        }
        self.snapshots = {
            name: f"snapshot_{end}" for name, end in _suffixes(plan.snapshots).items()
        }
        for name, table in self.snapshots.items():
            self._load(table, plan.snapshots[name])

    def logs(self) -> list[LoadedHistory]:
        """The histories whose lines are changes."""
        return [history for history in self.histories.values() if history.versions is None]

    def has(self, rows: str) -> bool:
        return bool(self.db.execute(f"SELECT 1 FROM {rows} LIMIT 1").fetchall())

    def rewrite(self, table: str, values: Mapping[str, str], joined: str = "") -> None:
        """Give some columns new values. The table is `t` to them, and keeps its order."""
        new = ", ".join(f"{sql} AS {column}" for column, sql in values.items())
        rows = f"{table} AS t {joined} ORDER BY t.rowid" if joined else f"{table} AS t"
        self.db.execute(
            f"CREATE OR REPLACE TABLE {table} AS SELECT t.* REPLACE ({new}) FROM {rows}"
        )

    def _history(self, name: str, suffix: str, history: History) -> LoadedHistory:
        table, since = history.changes, history.tracked_since
        lines = f"versions_{suffix}" if history.of_versions else f"history_{suffix}"
        audited = self._audited_columns(name, table) if history.of_versions else {}
        roles = {role: title for title, role in audited.items()}
        parts = self._load(lines, replace(table, columns={**table.columns, **roles}))
        bridge = f"bridge_{suffix}"
        if history.bridge:
            self._load(bridge, history.bridge)
        place = f"tracked_since of [history.{name}]"
        return LoadedHistory(
            lines,
            changes=f"history_{suffix}",
            bridge=bridge if history.bridge else None,
            has_values=history.of_versions or "old_value" in table.columns,
            tracked_since=since and self._clock.setting(since, table.time_zone, place),
            loose_clock=any(has_loose_clock(self.db, part.source) for part in parts),
            versions=dict.fromkeys(_other_titles(parts)) | audited if history.of_versions else None,
        )

    def _audited_columns(self, history: str, table: Input) -> dict[str, str]:
        """For each title that a field names in a table of versions, its column in the database."""
        fields = [field for field in self.plan.fields if field.history in (history, None)]
        wanted = {bare(name) for field in fields for name in field.source_names}
        wanted -= set(map(bare, table.columns.values()))
        titles = {
            title: None
            for file in table.files
            for header in read_headers(file, _columns(table), table.sheets)
            for title in header.titles
            if bare(title) in wanted
        }
        return {title: f"{VALUE}{number}" for number, title in enumerate(titles, 1)}

    def _load(self, name: str, table: Input) -> list[Table]:
        columns, spelling = _columns(table), Spelling(date_order=cast(Any, table.date_order))
        parts = [
            part
            for file in table.files
            for part in open_tables(self.db, file, columns, spelling, table.sheets)
        ]
        # One part at a time, so that rowid follows the order of the files.
        for number, part in enumerate(parts):
            start = f"INSERT INTO {name}" if number else f"CREATE TABLE {name} AS"
            self.db.execute(f"{start} {self._select(part, table.time_zone)}")
        source = parts[0].source
        self.keys |= {(name, role): source.place(role) for role in columns if role in KEYS}
        roles = ", ".join(f"{role} = {title!r}" for role, title in source.titles.items())
        files = ", ".join(repr(shown(file)) for file in table.files)
        self.origins.append(f"{name} ({roles}) from {files}")
        return parts

    def _select(self, part: Table, zone: str | None) -> str:
        query = part.query
        if "changed_at" in part.values:
            query = part.query_with(bare_date=part.at_midnight["changed_at"])
        for role in part.values.keys() & TIMES:
            for time in (self._clock.column(part, role, zone), in_calendar(role)):
                query = f"SELECT * REPLACE ({time} AS {role}) FROM ({query})"
        # The values of versions are only compared, and wide tables of text sort slowly.
        hashes = [
            f"if({c} IS NULL, NULL, hash({c})) AS {c}" for c in part.values if c.startswith(VALUE)
        ]
        return f"SELECT * REPLACE ({', '.join(hashes)}) FROM ({query})" if hashes else query


def _columns(table: Input) -> dict[str, Column]:
    """A line of history needs its key too. Whether NA is a key is settled once all are read."""
    filled = (*NEVER_BLANK, "key") if "changed_at" in table.columns else NEVER_BLANK
    return {
        role: Column(
            (title,),
            "key" if role in KEYS else "time" if role in TIMES else "text",
            blanks=role not in filled,
            keeps_na=role in KEYS,
        )
        for role, title in table.columns.items()
    }


def _other_titles(parts: list[Table]) -> list[str]:
    """Those of the columns that were not read."""
    titles = dict.fromkeys(title for part in parts for title in part.source.header.titles)
    read = {title for part in parts for title in part.source.titles.values()}
    return [title for title in titles if title and title not in read]


def _suffixes(tables: Mapping[str, object]) -> dict[str, str]:
    """For each table's name, an ending that is safe in SQL: itself if plain, else a number."""
    return {
        name: name if re.fullmatch("[a-z][a-z0-9_]*", name) else str(number)
        for number, name in enumerate(tables, 1)
    }
