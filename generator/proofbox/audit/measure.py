"""Runs the audit's queries, and gathers what they say about each field."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from proofbox.audit import queries, versions
from proofbox.audit.load import Loaded, LoadedHistory
from proofbox.audit.names import bare, folded
from proofbox.audit.plan import Field
from proofbox.plumbing.errors import InputError

MOST_FIELD_NAMES = 100_000
type Spellings = Mapping[str, tuple[str, ...]]  # for each field, its names in a history


@dataclass(frozen=True)
class RowCounts:
    total: int
    keyed: int
    placeholders: int  # keyed rows whose key, such as 0, may stand for none
    future: int  # keyed rows dated after today
    earliest: datetime
    latest: datetime
    several_keys: int | None = None  # None without an identity map


@dataclass(frozen=True)
class Span:
    """Of one field in a history."""

    first_line: datetime | None = None
    last_change: datetime | None = None


@dataclass(frozen=True)
class Measure:
    history: str
    spellings: tuple[str, ...]  # the field's names there
    last_change: datetime | None
    prescreened: bool
    keys_match: bool
    matched_rows: int | None  # those with any change of the field; None if prescreened
    leaked_rows: int
    differing_rows: int | None  # None without old and new values
    unknown_rows: int | None  # those that precede their first version and do not leak


class Measurer:
    def __init__(self, loaded: Loaded) -> None:
        self.loaded = loaded
        self.sql: list[str] = []
        plan = loaded.plan
        self.run(queries.resolved_rows(plan.pick) if plan.identity else queries.KEYED_ROWS)
        several = self.run(queries.SEVERAL_KEYS)[0] if plan.identity else ()
        self.rows = RowCounts(*self.run(queries.ROW_COUNTS)[0], *several)
        self.tracked = {name: self._tracked(name) for name in loaded.histories}

    def measures(self, fields: Collection[Field], differences: bool = True) -> dict[str, Measure]:
        """By the field's name, for the fields that a history table tracks."""
        homes = {field: self._home(field) for field in fields}
        measures: dict[str, Measure] = {}
        for name in self.tracked:
            if spellings := {f.name: self._spellings(f, name) for f in fields if homes[f] == name}:
                measures |= self._measure(name, spellings, differences)
        return measures

    def loose_bound(self, snapshot: str) -> int:
        return int(self.run(queries.loose_bound(self.loaded.snapshots[snapshot]))[0][0])

    def run(self, query: str) -> list[Any]:
        self.sql.append(query)
        return self.loaded.db.execute(query).fetchmany(MOST_FIELD_NAMES + 1)

    def _tracked(self, name: str) -> dict[str, Span]:
        history = self.loaded.histories[name]
        tracked = dict.fromkeys(history.versions or (), Span())
        if history.versions is not None:
            if not versions.audited_columns(history):
                return tracked
            self.run(versions.sort_versions(history))
            self.run(versions.derive_changes(history))
        found = self.run(queries.tracked_fields(history))
        if len(found) > MOST_FIELD_NAMES:
            raise InputError(
                f"[history.{name}] names over {MOST_FIELD_NAMES:,} fields, which is the limit. "
                "Check that its `field` is the column with the name of what changed."
            )
        return tracked | {field: Span(*span) for field, *span in found}

    def _spellings(self, field: Field, history: str) -> tuple[str, ...]:
        """How the history writes the field's names; nothing unless it has every one of them."""
        form = folded if self.loaded.histories[history].versions is None else bare
        wanted = set(map(form, field.source_names))
        found = tuple(name for name in self.tracked[history] if form(name) in wanted)
        return found if set(map(form, found)) == wanted else ()

    def _home(self, field: Field) -> str | None:
        candidates = [field.history] if field.history else list(self.tracked)
        homes = [history for history in candidates if self._spellings(field, history)]
        if len(homes) > 1:
            raise InputError(
                f"The field {field.name!r} is in several history tables: {', '.join(homes)}. "
                f'Say which one is meant: under its [[field]], set history = "{homes[0]}".'
            )
        return homes[0] if homes else None

    def _measure(self, name: str, fields: Spellings, differences: bool) -> dict[str, Measure]:
        history, tracked = self.loaded.histories[name], self.tracked[name]
        last = {
            field: max(filter(None, (tracked[each].last_change for each in names)), default=None)
            for field, names in fields.items()
        }
        live = {f: fields[f] for f, time in last.items() if time and time > self.rows.earliest}
        leaks = self._by_field(queries.leaks(history, list(live.values())), live)
        differences = differences and history.has_values
        differing = {}
        if differences:
            differing = self._by_field(queries.differences(history, list(live.values())), live)
        # A field's own changes must match, unless it is prescreened or every version has it.
        own_keys = live if history.versions is None else {}
        table_matches = bool(leaks) or (
            len(own_keys) < len(fields) and self.run(queries.any_match(history))[0][0]
        )
        unknown = {} if history.versions is None else self._unknown(history, fields)
        return {
            field: Measure(
                history=name,
                spellings=spellings,
                last_change=last[field],
                prescreened=field not in live,
                keys_match=field in leaks if field in own_keys else table_matches,
                matched_rows=leaks.get(field, (0, 0))[0] if field in live else None,
                leaked_rows=leaks.get(field, (0, 0))[1],
                differing_rows=differing.get(field, (0,))[0] if differences else None,
                unknown_rows=unknown.get(field),
            )
            for field, spellings in fields.items()
        }

    def _unknown(self, history: LoadedHistory, fields: Spellings) -> dict[str, int]:
        [(early,)] = self.run(versions.early_rows(history))
        query = queries.leaks(history, list(fields.values()), versions.EARLY_ROWS)
        leaks = self._by_field(query, fields) if early else {}
        return {field: early - leaks.get(field, (0, 0))[1] for field in fields}

    def _by_field(self, query: str, fields: Collection[str]) -> dict[str, tuple[int, ...]]:
        names = list(fields)
        found = self.run(query) if names else []
        return {names[number - 1]: tuple(counts) for number, *counts in found}
