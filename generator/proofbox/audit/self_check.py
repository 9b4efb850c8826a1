"""Derives every leak count a second way, on purpose sharing no SQL with `queries`.

It takes no latest change and joins no row to one. It sorts rows and changes together, walks each
key back from today, and notes at every row which fields it has seen change.
"""

from collections import Counter
from collections.abc import Mapping
from itertools import batched

from proofbox.audit.load import IDENTITY, ROWS, Loaded, LoadedHistory
from proofbox.audit.measure import Measure, RowCounts
from proofbox.audit.plan import Plan
from proofbox.plumbing.errors import CheckError
from proofbox.tables import Database, literal, one_row

FIELDS_PER_WALK = 62  # one bit each
REPLACED = "replaced_versions"
RANK = "(try_cast(key AS HUGEINT), key)"
PICKED = {
    "first": "arg_min(key, rowid)",
    "last": "arg_max(key, rowid)",
    "smallest": f"arg_min(key, {RANK})",
    "largest": f"arg_max(key, {RANK})",
}


def self_check(
    loaded: Loaded, plan: Plan, rows: RowCounts, measures: Mapping[str, Measure]
) -> None:
    own_rows = f"SELECT key, date FROM {ROWS}"
    if plan.identity:
        picked = f"SELECT {PICKED[plan.pick]} FROM {IDENTITY} WHERE id = r.key AND key IS NOT NULL"
        own_rows = f"SELECT ({picked}) AS key, date FROM (SELECT key, date FROM {ROWS}) AS r"
    keyed = one_row(loaded.db, f"SELECT count(key) FROM ({own_rows})")[0]
    _agree("rows with a key", rows.keyed, keyed)
    for name, history in loaded.histories.items():
        fields = [field for field, measure in measures.items() if measure.history == name]
        for some in batched(fields, FIELDS_PER_WALK, strict=False):
            batch = {field: measures[field] for field in some}
            _check_fields(loaded.db, own_rows, history, batch)


def _check_fields(
    db: Database, rows: str, history: LoadedHistory, measures: Mapping[str, Measure]
) -> None:
    bits: Counter[str] = Counter()
    for place, measure in enumerate(measures.values()):
        bits.update(dict.fromkeys(measure.spellings, 1 << place))
    counts = ", ".join(
        f"count_if(later & {1 << place} > 0), count_if(ever & {1 << place} > 0)"
        for place in range(len(measures))
    )
    changes = _logged(history, bits) if history.versions is None else _between(db, history, bits)
    found = iter(one_row(db, f"SELECT {counts} FROM ({_walk(rows, changes, history)})"))
    db.execute(f"DROP TABLE IF EXISTS {REPLACED}")
    for field, measure in measures.items():
        leaked, matched = next(found) or 0, next(found) or 0
        _agree(f"rows that leak {field!r}", measure.leaked_rows, leaked)
        if measure.matched_rows is not None:
            _agree(f"rows joined to a change of {field!r}", measure.matched_rows, matched)


def _walk(rows: str, changes: str, history: LoadedHistory) -> str:
    if history.bridge:
        changes = f"SELECT parent, time, bit FROM ({changes}), {history.bridge} WHERE key = child"
    # At the same instant a row sorts first, as a change that is not later does not count. Hashes
    # sort faster than text, and two keys with one hash could only make the check fail.
    return f"""
        SELECT bit_or(bit) OVER (PARTITION BY who ORDER BY date DESC, bit ROWS UNBOUNDED PRECEDING)
                   AS later,
               bit_or(bit) OVER (PARTITION BY who) AS ever
        FROM (SELECT hash(key) AS who, date, bit
              FROM (SELECT key, date, 0 AS bit FROM ({rows}) UNION ALL {changes})
              WHERE key IS NOT NULL AND bit IS NOT NULL)
        QUALIFY bit = 0"""


def _logged(history: LoadedHistory, bits: Mapping[str, int]) -> str:
    """A line that changes nothing still joins its rows, so it is put before all of them."""
    cases = " ".join(f"WHEN {literal(name)} THEN {bit}" for name, bit in bits.items())
    time = "changed_at"
    if history.has_values:
        time = "if(coalesce(old_value, '') = coalesce(new_value, ''), '-infinity', changed_at)"
    return f"SELECT key, {time} AS time, CASE field {cases} END::BIGINT AS bit FROM {history.lines}"


def _between(db: Database, history: LoadedHistory, bits: Mapping[str, int]) -> str:
    """From the sorted versions themselves: each against the one that replaced it."""
    columns = history.versions or {}
    differ = " | ".join(
        f"if({columns[name]} IS DISTINCT FROM lead({columns[name]}) OVER (), {bit}, 0)::BIGINT"
        for name, bit in bits.items()
    )
    # A table, since this runs on one thread, and would hold the walk's sort to that one too.
    db.execute(f"""
        CREATE TEMP TABLE {REPLACED} AS
        SELECT key, lead(changed_at) OVER () AS time,
               if(key = lead(key) OVER (), {differ}, 0) AS bit
        FROM {history.lines} QUALIFY bit <> 0""")
    return f"FROM {REPLACED}"


def _agree(what: str, measured: int, again: int) -> None:
    if measured != again:
        raise CheckError(
            f"The audit's self-check failed: it counted {measured:,} {what}, and {again:,} a "
            "second way. No verdict can be trusted. This is a fault in Proofbox; please report it."
        )
