"""Puts a plan's tables into DuckDB."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from datetime import datetime

from proofbox.audit.inputs import KEYS, read_input, value_roles
from proofbox.audit.plan import History, Input, Plan
from proofbox.audit.times import Clock
from proofbox.plumbing.errors import InputError
from proofbox.plumbing.paths import shown
from proofbox.tables import Database, Table, has_loose_clock, one_row

ROWS = "training_rows"
IDENTITY = "identity_map"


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

    def keep_only(self, name: str, fields: Collection[str]) -> None:
        """Drop the other audited columns from a history of versions: wide tables sort slowly."""
        history = self.histories[name]
        dropped = {f: c for f, c in (history.versions or {}).items() if c and f not in fields}
        for column in dropped.values():
            self.db.execute(f"ALTER TABLE {history.lines} DROP COLUMN {column}")
        if history.versions is not None:
            versions = {**history.versions, **dict.fromkeys(dropped)}
            self.histories[name] = replace(history, versions=versions)

    def _history(self, name: str, suffix: str, history: History) -> LoadedHistory:
        table, since = history.changes, history.tracked_since
        lines = f"versions_{suffix}" if history.of_versions else f"history_{suffix}"
        fields = [field for field in self.plan.fields if field.history in (name, None)]
        names = [*field.source_names for field in fields]
        audited = value_roles(table, names) if history.of_versions else {}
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

    def _load(self, name: str, table: Input) -> list[Table]:
        parts = read_input(self.db, name, table, self._clock)
        source = parts[0].source
        self.keys |= {(name, role): source.place(role) for role in table.columns if role in KEYS}
        roles = ", ".join(f"{role} = {title!r}" for role, title in source.titles.items())
        files = ", ".join(repr(shown(file)) for file in table.files)
        self.origins.append(f"{name} ({roles}) from {files}")
        return parts


def _other_titles(parts: list[Table]) -> list[str]:
    """Those of the columns that were not read."""
    titles = dict.fromkeys([*part.source.header.titles for part in parts])
    read = {*part.source.titles.values() for part in parts}
    return [title for title in titles if title and title not in read]


def _suffixes(tables: Mapping[str, object]) -> dict[str, str]:
    """For each table's name, an ending that is safe in SQL: itself if plain, else a number."""
    return {
        name: name if re.fullmatch("[a-z][a-z0-9_]*", name) else str(number)
        for number, name in enumerate(tables, 1)
    }
