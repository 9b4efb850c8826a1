"""Puts a plan's tables into DuckDB, with keys in lower case and all times on one clock."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any, cast
from zoneinfo import ZoneInfo

from proofbox.audit.plan import History, Input, Plan
from proofbox.plumbing.errors import InputError
from proofbox.plumbing.paths import shown
from proofbox.tables import Column, Database, Spelling, Table, literal, one_row, open_tables

ROWS = "training_rows"
IDENTITY = "identity_map"
KEYS = ("key", "id", "parent", "child")
TIMES = ("date", "changed_at", "last_modified")


@dataclass(frozen=True)
class LoadedHistory:
    table: str
    bridge: str | None
    has_values: bool
    tracked_since: datetime | None
    dates_only: bool  # its changes have no time of day, though the rows do


class Loaded:
    """The names under which a plan's tables stand in the database."""

    def __init__(self, db: Database, plan: Plan) -> None:
        self.db = db
        self.keys: list[tuple[str, str]] = []  # every table and column that holds keys
        self.origins: list[str] = []  # what each table holds, and from where
        self._clocks: dict[bool, str] = {}  # a time column with a known zone, and one without
        self._rows = self._load(ROWS, plan.rows, blanks=("key",))
        if not one_row(db, f"SELECT count(*) FROM {ROWS}")[0]:
            raise InputError(
                f"{self._rows[0].source.header.place} has no rows below its header. Export it again."
            )
        if plan.identity:
            self._load(IDENTITY, plan.identity, blanks=("id", "key"))
        self.histories = {
            name: self._history(name, suffix, plan.histories[name])
            for name, suffix in _suffixes(plan.histories).items()
        }
        self.snapshots = {
            name: f"snapshot_{end}" for name, end in _suffixes(plan.snapshots).items()
        }
        for name, table in self.snapshots.items():
            self._load(table, plan.snapshots[name], blanks=("key", "last_modified"))

    def _history(self, name: str, suffix: str, history: History) -> LoadedHistory:
        table = f"history_{suffix}"
        parts = self._load(table, history.changes, blanks=("old_value", "new_value"))
        bridge = None
        if history.bridge:
            bridge = f"bridge_{suffix}"
            self._load(bridge, history.bridge, blanks=("parent", "child"))
        return LoadedHistory(
            table,
            bridge,
            has_values="old_value" in history.changes.columns,
            tracked_since=self._tracked_since(name, history),
            dates_only=not self._has_hours(parts, "changed_at")
            and self._has_hours(self._rows, "date"),
        )

    def _load(self, name: str, table: Input, blanks: tuple[str, ...]) -> list[Table]:
        columns = {role: _column(role, title, blanks) for role, title in table.columns.items()}
        spelling = Spelling(date_order=cast(Any, table.date_order))
        parts = [
            part
            for file in table.files
            for part in open_tables(self.db, file, columns, spelling, table.sheets)
        ]
        # One part at a time, so that rowid follows the order of the files.
        for number, part in enumerate(parts):
            values = ", ".join(f"{self._value(role, part, table)} AS {role}" for role in columns)
            start = f"INSERT INTO {name}" if number else f"CREATE TABLE {name} AS"
            self.db.execute(f"{start} SELECT {values} FROM ({part.query})")
        self.keys += [(name, role) for role in columns if role in KEYS]
        roles = ", ".join(f"{role} = {title!r}" for role, title in table.columns.items())
        self.origins.append(
            f"{name} ({roles}) from {', '.join(repr(shown(f)) for f in table.files)}"
        )
        return parts

    def _value(self, role: str, part: Table, table: Input) -> str:
        if role in KEYS:
            return f"lower({role})"
        if role not in TIMES:
            return role
        if self.db.execute(f"FROM ({part.query}) WHERE {role} IS NOT NULL LIMIT 1").fetchall():
            zoned = role in part.zoned or table.time_zone is not None
            self._note_clock(f"{part.source.place(role)},", zoned)
        if role in part.zoned or table.time_zone is None:
            return role
        return f"in_utc(timezone({literal(table.time_zone)}, {role}))"

    def _note_clock(self, place: str, zoned: bool) -> None:
        self._clocks.setdefault(zoned, place)
        if len(self._clocks) > 1:
            raise InputError(
                f"{self._clocks[True]} has a time zone, but {self._clocks[False]} has none, so "
                "their times cannot be compared. Say which zone the second is in: at the top of "
                'the audit file or under its table, set time_zone = "UTC" or another zone.'
            )

    def _tracked_since(self, name: str, history: History) -> datetime | None:
        since = history.tracked_since
        if since is None:
            return None
        if since.tzinfo:
            self._note_clock(f"tracked_since of [history.{name}]", zoned=True)
        else:
            since = since.replace(tzinfo=ZoneInfo(history.changes.time_zone or "UTC"))
        return since.astimezone(UTC).replace(tzinfo=None)

    def _has_hours(self, parts: list[Table], role: str) -> bool:
        queries = (f"FROM ({part.query}) WHERE {role} <> {role}::DATE LIMIT 1" for part in parts)
        return any(self.db.execute(query).fetchall() for query in queries)


def _column(role: str, title: str, blanks: tuple[str, ...]) -> Column:
    if role in KEYS:
        return Column((title,), "key", blanks=role in blanks)
    return Column((title,), "time" if role in TIMES else "text", blanks=role in blanks)


def _suffixes(tables: Mapping[str, object]) -> dict[str, str]:
    """For each table's name, an ending that is safe in SQL: itself if plain, else a number."""
    return {
        name: name if re.fullmatch("[a-z][a-z0-9_]*", name) else str(number)
        for number, name in enumerate(tables, 1)
    }
