"""The SQL for a history that holds one whole row for each version of a record."""

from proofbox.audit.load import LoadedHistory
from proofbox.tables import literal

EARLY_ROWS = "early_rows"


def audited_columns(history: LoadedHistory) -> dict[str, str]:
    return {field: column for field, column in (history.versions or {}).items() if column}


def sort_versions(history: LoadedHistory) -> str:
    return f"""\
-- Each key's versions in order, so that the one before is on the line above.
CREATE OR REPLACE TABLE {history.lines} AS FROM {history.lines} ORDER BY key, changed_at, rowid"""


def derive_changes(history: LoadedHistory) -> str:
    each_column = (
        f"""\
SELECT key, changed_at, rowid AS line, {literal(field)} AS field,
       lag({column}) OVER () AS old_value, {column} AS new_value
FROM {history.lines}
QUALIFY old_value IS DISTINCT FROM new_value AND key = lag(key) OVER ()"""
        for field, column in audited_columns(history).items()
    )
    all_columns = "\nUNION ALL\n".join(each_column)
    return f"""\
-- A field changes where its column in {history.lines} differs from the key's previous version.
SET preserve_insertion_order = false;  -- so that the columns are read side by side
CREATE OR REPLACE TABLE {history.changes} AS
{all_columns};
RESET preserve_insertion_order"""


def early_rows(history: LoadedHistory) -> str:
    rows = "keyed_rows AS r LEFT JOIN firsts USING (key)"
    if history.bridge:
        rows = f"""keyed_rows AS r JOIN (
    SELECT parent AS key, max(coalesce(first_version, 'infinity')) AS first_version
    FROM {history.bridge} LEFT JOIN firsts ON child = firsts.key
    WHERE child IS NOT NULL GROUP BY parent
) USING (key)"""
    return f"""\
-- The rows that come before the first version of a record of theirs, or that have none.
CREATE OR REPLACE TABLE {EARLY_ROWS} AS
WITH firsts AS (SELECT key, min(changed_at) AS first_version FROM {history.lines} GROUP BY key)
SELECT r.key, r.date FROM {rows}
WHERE first_version IS NULL OR first_version > r.date"""
