"""Changes that seem to precede a row, and may not."""

from proofbox.audit.load import ROWS, Loaded, LoadedHistory
from proofbox.audit.times import in_calendar
from proofbox.tables import literal

SHOW_A_GRAIN = 10  # so many times, all on the hour or the minute, are not so by chance
PLACEHOLDERS_BEFORE = "TIMESTAMP '1971-01-01'"  # where a zero lands, in any program's calendar


def read_the_repeated_hour_early(loaded: Loaded) -> str | None:
    if loaded.row_zone is None:
        return None
    local = f"timezone({literal(loaded.row_zone)}, ({{}})::TIMESTAMPTZ)".format
    put_back = f"{local('date - INTERVAL 3 HOUR')} + INTERVAL 3 HOUR - {local('date')}"
    loaded.db.execute(
        f"CREATE TEMP TABLE repeated AS SELECT date, date - ({put_back}) AS early "
        f"FROM (SELECT DISTINCT date FROM {ROWS}) "
        f"WHERE early < date AND {local('early')} = {local('date')}"
    )
    if not loaded.has("repeated"):
        return None
    loaded.rewrite(ROWS, {"date": "coalesce(early, date)"}, "LEFT JOIN repeated USING (date)")
    return (
        "a row in the hour that comes twice, when the clocks go back, is from the first of them. "
        "Export the rows' times with their offsets"
    )


def date_changes_late(loaded: Loaded) -> str | None:
    """A time that was cut to its day, hour or minute may be as late as the end of that."""
    tables = [history.lines for history in loaded.histories.values() if _delay(loaded, history)]
    if not tables:
        return None
    return (
        "a change in a row's own day, hour or minute came after it. Export the history with "
        "exact times, each in one column with its date"
    )


def date_placeholders_last(loaded: Loaded) -> str | None:
    if loaded.has(f"{ROWS} WHERE date < {PLACEHOLDERS_BEFORE} + INTERVAL 10 YEAR"):
        return None
    early = f"changed_at < {PLACEHOLDERS_BEFORE}"
    tables = [h.lines for h in loaded.logs() if loaded.has(f"{h.lines} WHERE {early}")]
    for table in tables:
        loaded.rewrite(table, {"changed_at": f"if({early}, TIMESTAMP '9999-01-01', changed_at)"})
    if not tables:
        return None
    return (
        "the changes dated 1970 or earlier have lost their real times, and came later. Export "
        "the real times"
    )


def _delay(loaded: Loaded, history: LoadedHistory) -> bool:
    field = "field" if history.versions is None else "NULL"
    grains = f"""
        SELECT {field} AS name, CASE
            WHEN approx_count_distinct(changed_at) < {SHOW_A_GRAIN} THEN NULL
            WHEN bool_and(minute(changed_at) = 0) THEN INTERVAL 1 HOUR ELSE INTERVAL 1 MINUTE
        END AS grain
        FROM {history.lines} GROUP BY 1 HAVING bool_and(microsecond(changed_at) = 0)"""
    # A change at the very time of a row is no leak, unless its real time stands in another column.
    start = f"changed_at - to_microseconds((bare_date AND {history.loose_clock})::INT)"
    loaded.db.execute(f"""
        CREATE OR REPLACE TEMP TABLE delayed AS
        SELECT line, until FROM (
            SELECT rowid AS line, {start} AS start, changed_at - INTERVAL 1 MICROSECOND
                + if(bare_date, INTERVAL 1 DAY, grain) AS until
            FROM {history.lines} LEFT JOIN ({grains}) ON name IS NOT DISTINCT FROM {field}
            WHERE until IS NOT NULL
        ) ASOF JOIN (SELECT DISTINCT date FROM {ROWS}) ON date > start
        WHERE date < until""")
    if not loaded.has("delayed"):
        return False
    later = in_calendar("coalesce(until, changed_at)")
    loaded.rewrite(history.lines, {"changed_at": later}, "LEFT JOIN delayed ON line = t.rowid")
    return True
