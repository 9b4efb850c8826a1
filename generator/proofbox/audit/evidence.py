"""What each history shows of its keys and times. A low leak rate proves nothing without it."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime

from proofbox.audit.load import LoadedHistory
from proofbox.audit.measure import Measurer
from proofbox.audit.overlap import Overlap, overlap_query
from proofbox.audit.versions import audited_columns
from proofbox.tables import one_row

ROW_KEYS = "SELECT key FROM keyed_rows"


@dataclass(frozen=True)
class Evidence:
    lines: int
    bare_dates: int  # lines with no time of day
    tracked_since: datetime | None  # its setting, or else its first line
    last: datetime | None
    blank_fields: list[str]  # the audited columns of versions that hold no value
    overlaps: list[Overlap]  # one for each step from the rows to the history
    key_fault: str | None
    rows_at_stake: Mapping[str | None, int]  # given a fault, by field; None stands for all fields


def gather(measurer: Measurer, name: str) -> Evidence:
    history = measurer.loaded.histories[name]
    late = f"changed_at > TIMESTAMP '{measurer.rows.earliest}'"
    lines = f"SELECT key, {late} AS late FROM {history.lines}"
    steps = [("the rows", ROW_KEYS, "the history", lines)]
    if bridge := history.bridge:
        steps = [
            (
                "the rows",
                ROW_KEYS,
                "the bridge",
                f"SELECT parent AS key, true AS late FROM {bridge}",
            ),
            ("the bridge", f"SELECT child AS key FROM {bridge}", "the history", lines),
        ]
    overlaps = [
        Overlap(we, they, *measurer.run(overlap_query(ours, theirs))[0])
        for we, ours, they, theirs in steps
    ]
    fault = next(filter(None, map(Overlap.fault, overlaps)), None)
    spans = "SELECT count(*), count(*) FILTER (bare_date), min(changed_at), max(changed_at)"
    count, bare_dates, first, last = one_row(measurer.loaded.db, f"{spans} FROM {history.lines}")
    blank = [
        field
        for field, column in audited_columns(history).items()
        if not measurer.loaded.has(f"{history.lines} WHERE {column} IS NOT NULL")
    ]
    at_stake = _rows_at_stake(measurer, history, late) if fault else {}
    return Evidence(
        count, bare_dates, history.tracked_since or first, last, blank, overlaps, fault, at_stake
    )


def _rows_at_stake(measurer: Measurer, history: LoadedHistory, late: str) -> dict[str | None, int]:
    """The most rows that could leak through late lines that now reach no row."""
    db, reached = measurer.loaded.db, ROW_KEYS
    reach = _most_repeats(measurer, ROW_KEYS)
    if history.bridge:
        reached = f"SELECT child FROM {history.bridge} WHERE parent IN ({ROW_KEYS})"
        reach *= _most_repeats(measurer, f"SELECT child FROM {history.bridge}")
    strangers = db.execute(
        f"SELECT {'field' if history.versions is None else 'NULL'}, count(DISTINCT key) "
        f"FROM {history.lines} ANTI JOIN ({reached}) AS reached (key) USING (key) "
        f"WHERE {late} GROUP BY 1"
    )
    return {field: keys * reach for field, keys in strangers.fetchall()}


def _most_repeats(measurer: Measurer, keys: str) -> int:
    counts = f"SELECT count(*) AS n FROM ({keys}) AS keys (key) GROUP BY key"
    return int(one_row(measurer.loaded.db, f"SELECT coalesce(max(n), 1) FROM ({counts})")[0])
