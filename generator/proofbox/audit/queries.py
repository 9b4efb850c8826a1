"""The audit's SQL. People carry it to their own warehouse, so it is laid out to be read."""

from collections.abc import Sequence

from proofbox.audit.load import IDENTITY, ROWS, LoadedHistory
from proofbox.tables import literal

type Spellings = Sequence[Sequence[str]]  # for each audited field, its names in the history table
IS_CHANGE = "old_value IS DISTINCT FROM new_value"
PLACEHOLDERS = ("0", "-1", "-", "?", "none", "unknown", "guest", "anonymous")
PICK_ORDER = {
    "first": "rowid",
    "last": "rowid DESC",
    "smallest": "try_cast(key AS HUGEINT) NULLS LAST, key",
    "largest": "try_cast(key AS HUGEINT) DESC NULLS FIRST, key DESC",
}

KEYED_ROWS = f"""\
-- The training rows that have a key.
CREATE OR REPLACE VIEW keyed_rows AS
SELECT key, date FROM {ROWS} WHERE key IS NOT NULL"""

ROW_COUNTS = f"""\
-- How many rows there are, how many have a key, and the dates they span.
SELECT * FROM (SELECT count(*) AS total FROM {ROWS}), (
    SELECT count(*) AS keyed,
           count(CASE WHEN lower(key) IN {PLACEHOLDERS} THEN 1 END) AS placeholders,
           count(CASE WHEN date > current_date + 2 THEN 1 END) AS future
    FROM keyed_rows
), (SELECT min(date) AS earliest, max(date) AS latest FROM {ROWS})"""

SEVERAL_KEYS = f"""\
-- The training rows whose id has several keys.
SELECT count(*) AS several_keys FROM {ROWS}
WHERE key IN (SELECT id FROM {IDENTITY} GROUP BY id HAVING count(DISTINCT key) > 1)"""

# A parent's children, or a field's columns, may differ at once, and a row counts once.
MERGED_STEPS = """(
        SELECT key, number, changed_at,
               (sum(step) OVER back > 0)::INT - (sum(step) OVER back > step)::INT AS step
        FROM steps
        WINDOW back AS (PARTITION BY key, number ORDER BY changed_at DESC ROWS UNBOUNDED PRECEDING)
    )"""


def resolved_rows(pick: str) -> str:
    return f"""\
-- The training rows whose id resolves to a key, each with the {pick} of its keys.
CREATE OR REPLACE TABLE keyed_rows AS
WITH picked AS (
    SELECT id, key FROM {IDENTITY} WHERE key IS NOT NULL
    QUALIFY row_number() OVER (PARTITION BY id ORDER BY {PICK_ORDER[pick]}) = 1
)
SELECT picked.key, r.date FROM {ROWS} AS r JOIN picked ON picked.id = r.key"""


def tracked_fields(history: LoadedHistory) -> str:
    return f"""\
-- What {history.changes} tracks. A field whose last change precedes every row cannot leak.
SELECT field, min(changed_at) AS first_line, {_last_change(history)} AS last_change
FROM {history.changes} GROUP BY field ORDER BY field"""


def any_match(history: LoadedHistory) -> str:
    return f"""\
-- Whether the keys of {history.lines} match any training row.
SELECT EXISTS (
    SELECT 1 FROM keyed_rows
    WHERE key IN (SELECT {_row_key(history)} FROM {_bridged(history, history.lines)})
) AS matches"""


def leaks(history: LoadedHistory, spellings: Spellings, rows: str = "keyed_rows") -> str:
    return f"""\
-- For each field, the rows with a change in {history.changes}, and those that leak.
WITH {_audited(spellings)},
latest AS (
    SELECT {_row_key(history)} AS key, number, {_last_change(history)} AS changed_at
    FROM {_bridged(history, history.changes)}
    JOIN audited USING (field)
    GROUP BY 1, 2
)
SELECT number, count(*) AS matched_rows,
       count(CASE WHEN latest.changed_at > r.date THEN 1 END) AS leaked_rows
FROM {rows} AS r JOIN latest USING (key)
GROUP BY number"""


def differences(history: LoadedHistory, spellings: Spellings) -> str:
    # A row rests on several values through a bridge, or when a field is several columns.
    columns = history.versions is not None and any(len(names) > 1 for names in spellings)
    entity = "key" + (", entity" if history.bridge else "") + (", field" if columns else "")
    line = "h.rowid" if history.versions is None else "h.line"
    return f"""\
-- For each field, the rows whose value at their date is not today's.
-- Going back in time, a change is a step away from today's value (+1), back to it (-1), or neither.
-- Each step counts for all the rows of its key that precede it.
WITH {_audited(spellings)},
changes AS (
    SELECT hash({_row_key(history)}) AS key, h.key AS entity, {line} AS line,
           number, field, changed_at, hash(old_value) AS old, hash(new_value) AS new
    FROM {_bridged(history, history.changes)}
    JOIN audited USING (field)
    WHERE {IS_CHANGE} AND changed_at > (SELECT min(date) FROM keyed_rows)
),
steps AS (
    SELECT key, number, changed_at,
           (old <> last_value(new) OVER in_order)::INT
               - coalesce(lead(old) OVER in_order <> last_value(new) OVER in_order, 0) AS step
    FROM changes
    WINDOW in_order AS (
        PARTITION BY {entity}, number ORDER BY changed_at, line
        ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING)
    QUALIFY step <> 0
),
timeline AS (
    FROM {MERGED_STEPS if history.bridge or columns else "steps"}
    UNION ALL BY NAME SELECT hash(key) AS key, date AS changed_at, 1 AS is_row FROM keyed_rows
)
SELECT number, sum(step * rows_before) AS differing_rows FROM (
    SELECT number, step, count(is_row) OVER (
        PARTITION BY key ORDER BY changed_at, is_row NULLS FIRST ROWS UNBOUNDED PRECEDING
    ) AS rows_before
    FROM timeline QUALIFY is_row IS NULL
) GROUP BY number"""


def loose_bound(snapshot: str) -> str:
    return f"""\
-- The rows whose record in {snapshot} was modified later, or may have been.
WITH latest AS (
    SELECT key, max(last_modified) AS last_modified FROM {snapshot}
    GROUP BY key HAVING count(last_modified) = count(*)
)
SELECT count(*) AS at_most FROM keyed_rows AS r LEFT JOIN latest USING (key)
WHERE last_modified IS NULL OR last_modified > r.date"""


def _audited(spellings: Spellings) -> str:
    rows = [f"({n}, {literal(name)})" for n, names in enumerate(spellings, 1) for name in names]
    return "audited (number, field) AS (VALUES\n    " + ",\n    ".join(rows) + "\n)"


def _last_change(history: LoadedHistory) -> str:
    if history.has_values and history.versions is None:
        return f"max(CASE WHEN {IS_CHANGE} THEN changed_at END)"
    return "max(changed_at)"


def _bridged(history: LoadedHistory, table: str) -> str:
    if history.bridge is None:
        return f"{table} AS h"
    links = f"(SELECT DISTINCT parent, child FROM {history.bridge})"
    return f"{table} AS h\n    JOIN {links} AS b ON b.child = h.key"


def _row_key(history: LoadedHistory) -> str:
    return "b.parent" if history.bridge else "h.key"
