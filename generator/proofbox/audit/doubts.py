"""Ways in which the tables may hide a leak from the measure.

Each function rewrites the loaded tables for the worse case, and says what it supposed; or says
nothing, if the tables leave no such doubt. A field that leaks in the worse case gets no GO.
"""

from proofbox.audit.load import Loaded

# Apostrophes, as spreadsheets put before a number to keep it text, go with the rest.
LOOSE = "ltrim(regexp_replace({0}, '[-_.,''\\s\\pZ]', '', 'g'), '0')"
HAS_LOOSE_PART = "regexp_matches({0}, '^0.|[-_.,''\\s\\pZ]')"


def match_keys_loosely(loaded: Loaded) -> str | None:
    keys = " UNION ALL ".join(f"SELECT {column} AS key FROM {t}" for t, column in loaded.keys)
    if not loaded.db.execute(
        f"FROM ({keys}) WHERE {HAS_LOOSE_PART.format('key')} LIMIT 1"
    ).fetchall():
        return None
    pairs = loaded.db.execute(
        f"SELECT min(key) AS one, max(key) AS other FROM (SELECT DISTINCT key FROM ({keys})) "
        f"GROUP BY {LOOSE.format('key')} HAVING one <> other ORDER BY one LIMIT 1"
    ).fetchall()
    if not pairs:
        return None
    for table, column in loaded.keys:
        _rewrite(loaded, table, column, LOOSE.format(column))
    one, other = pairs[0]
    return f"keys such as {one!r} and {other!r} are the same. Write each key one way in all tables"


def date_changes_at_night(loaded: Loaded) -> str | None:
    tables = [history.table for history in loaded.histories.values() if history.dates_only]
    for table in tables:
        _rewrite(
            loaded, table, "changed_at", "changed_at + INTERVAL 1 DAY - INTERVAL 1 MICROSECOND"
        )
    if not tables:
        return None
    return "a change on a row's own day came after it. Export the history with its times of day"


def _rewrite(loaded: Loaded, table: str, column: str, value: str) -> None:
    loaded.db.execute(
        f"CREATE OR REPLACE TABLE {table} AS SELECT * REPLACE ({value} AS {column}) FROM {table}"
    )


DOUBTS = (match_keys_loosely, date_changes_at_night)
