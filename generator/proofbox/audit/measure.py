"""Runs the audit's queries, and gathers what they say about each field."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from proofbox.audit import queries
from proofbox.audit.load import Loaded
from proofbox.audit.plan import Field, Plan
from proofbox.plumbing.errors import InputError

MOST_FIELD_NAMES = 100_000


@dataclass(frozen=True)
class RowCounts:
    total: int
    keyed: int
    earliest: datetime
    latest: datetime
    several_keys: int | None  # None without an identity map


@dataclass(frozen=True)
class Measure:
    history: str
    spellings: tuple[str, ...]  # the field's names there
    tracked_since: datetime
    last_change: datetime
    prescreened: bool
    keys_match: bool
    matched_rows: int | None  # those with any change of the field; None if prescreened
    leaked_rows: int
    differing_rows: int | None  # None without old and new values


class Measurer:
    def __init__(self, loaded: Loaded, plan: Plan) -> None:
        self.loaded = loaded
        self.plan = plan
        self.sql: list[str] = []
        self._run(queries.resolved_rows(plan.pick) if plan.identity else queries.KEYED_ROWS)
        total, keyed, earliest, latest = self._run(queries.ROW_COUNTS)[0]
        several = self._run(queries.SEVERAL_KEYS)[0][0] if plan.identity else None
        self.rows = RowCounts(total, keyed, earliest, latest, several)
        self.tracked = {name: self._tracked(name) for name in loaded.histories}

    def measures(self, fields: Collection[Field]) -> dict[str, Measure]:
        """By the field's name, for the fields that a history table tracks."""
        homes = {field: self._home(field) for field in fields}
        measures: dict[str, Measure] = {}
        for history in self.tracked:
            measures |= self._measure(history, [f for f in fields if homes[f] == history])
        return measures

    def loose_bound(self, snapshot: str) -> int:
        return int(self._run(queries.loose_bound(self.loaded.snapshots[snapshot]))[0][0])

    def _run(self, query: str) -> list[Any]:
        self.sql.append(query)
        return self.loaded.db.execute(query).fetchmany(MOST_FIELD_NAMES + 1)

    def _tracked(self, history: str) -> dict[str, tuple[datetime, datetime]]:
        """Each field's first and last change."""
        found = self._run(queries.tracked_fields(self.loaded.histories[history]))
        if len(found) > MOST_FIELD_NAMES:
            raise InputError(
                f"[history.{history}] names over {MOST_FIELD_NAMES:,} fields, which is the limit. "
                "Check that its `field` is the column with the name of what changed."
            )
        return {name: (first, last) for name, first, last in found}

    def _spellings(self, field: Field, history: str) -> tuple[str, ...]:
        """How the history writes the field's names; nothing unless it has every one of them."""
        wanted = set(map(folded, field.source_names))
        found = tuple(name for name in self.tracked[history] if folded(name) in wanted)
        return found if set(map(folded, found)) == wanted else ()

    def _home(self, field: Field) -> str | None:
        candidates = [field.history] if field.history else list(self.tracked)
        homes = [history for history in candidates if self._spellings(field, history)]
        if len(homes) > 1:
            raise InputError(
                f"The field {field.name!r} is in several history tables: {', '.join(homes)}. "
                f'Say which one is meant: under its [[field]], set history = "{homes[0]}".'
            )
        return homes[0] if homes else None

    def _measure(self, name: str, fields: list[Field]) -> dict[str, Measure]:
        history, tracked = self.loaded.histories[name], self.tracked[name]
        spellings = {field.name: self._spellings(field, name) for field in fields}
        last = {field: max(tracked[s][1] for s in names) for field, names in spellings.items()}
        live = {field: spellings[field] for field in last if last[field] > self.rows.earliest}
        leaks, differences = {}, {}
        if live:
            leaks = self._by_field(queries.leaks(history, list(live.values())), live)
        if live and history.has_values:
            differences = self._by_field(queries.differences(history, list(live.values())), live)
        # Only a prescreened field may lean on the keys of the table's other fields.
        table_matches = bool(leaks) or (
            len(live) < len(fields) and self._run(queries.any_match(history))[0][0]
        )
        return {
            field: Measure(
                history=name,
                spellings=spellings[field],
                tracked_since=history.tracked_since or min(first for first, _ in tracked.values()),
                last_change=last[field],
                prescreened=field not in live,
                keys_match=field in leaks if field in live else table_matches,
                matched_rows=leaks.get(field, (0, 0))[0] if field in live else None,
                leaked_rows=leaks.get(field, (0, 0))[1],
                differing_rows=differences.get(field, (0,))[0] if history.has_values else None,
            )
            for field in spellings
        }

    def _by_field(self, query: str, fields: Collection[str]) -> dict[str, tuple[int, ...]]:
        names = list(fields)
        return {names[number - 1]: tuple(counts) for number, *counts in self._run(query)}


def folded(name: str) -> str:
    return name.strip().casefold()
