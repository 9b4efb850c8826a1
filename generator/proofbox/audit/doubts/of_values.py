"""Lines that were taken for no change, and may be one."""

from proofbox.audit.load import Loaded
from proofbox.audit.versions import audited_columns
from proofbox.tables import MISSING, literal


def count_blank_lines(loaded: Loaded) -> str | None:
    words = ", ".join(map(literal, MISSING))
    blank = f"old_value IS NOT DISTINCT FROM new_value AND coalesce(old_value IN ({words}), true)"
    tables = [
        h.lines for h in loaded.logs() if h.has_values and loaded.has(f"{h.lines} WHERE {blank}")
    ]
    for table in tables:
        loaded.rewrite(table, {"new_value": f"if({blank}, '?', new_value)"})
    if not tables:
        return None
    return (
        "a line with neither an old nor a new value is a change. Export the values, or delete "
        "those lines if they are no changes"
    )


def reorder_tied_versions(loaded: Loaded) -> str | None:
    """Any of a key's versions at one time may be its last, so the next may differ from it."""
    tables = []
    for history in loaded.histories.values():
        columns = list(audited_columns(history).values())
        if columns and _find_mixed_ties(loaded, history.lines, columns):
            values = {c: f"if(mixed_{c}, line::UBIGINT, {c})" for c in columns}
            loaded.rewrite(history.lines, values, "LEFT JOIN ties ON line = t.rowid")
            tables.append(history.lines)
    if not tables:
        return None
    return "versions with the same time came in another order. Export them with finer times"


def _find_mixed_ties(loaded: Loaded, versions: str, columns: list[str]) -> bool:
    """The last line of each tie whose versions differ, and in which columns they do."""
    # The versions are sorted, so a tie is with the line above.
    tied = "QUALIFY changed_at = lag(changed_at) OVER () AND key = lag(key) OVER ()"
    if not loaded.has(f"{versions} {tied}"):
        return False
    differs = ", ".join(f"{c} IS DISTINCT FROM lag({c}) OVER () AS {c}" for c in columns)
    mixed = ", ".join(f"bool_or({c}) AS mixed_{c}" for c in columns)
    loaded.db.execute(f"""
        CREATE OR REPLACE TEMP TABLE ties AS SELECT max(line) AS line, {mixed}
        FROM (SELECT key, changed_at, rowid AS line, {differs} FROM {versions} {tied})
        GROUP BY key, changed_at HAVING {" OR ".join(f"mixed_{c}" for c in columns)}""")
    return loaded.has("ties")
