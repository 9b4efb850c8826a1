"""Reads one of a plan's inputs into a table, with each column named after its role."""

from collections.abc import Collection
from typing import Any, cast

from proofbox.audit.names import bare
from proofbox.audit.plan import Input
from proofbox.audit.times import Clock, in_calendar
from proofbox.tables import Column, Database, Spelling, Table, open_tables, read_headers

KEYS = ("key", "id", "parent", "child")
TIMES = ("date", "changed_at", "last_modified")
VALUE = "value_"  # starts the name of a field's column in a table of versions
NEVER_BLANK = ("date", "changed_at", "field")


def read_input(db: Database, name: str, table: Input, clock: Clock) -> list[Table]:
    spelling = Spelling(date_order=cast(Any, table.date_order))
    parts = [
        *open_tables(db, file, _columns(table), spelling, table.sheets) for file in table.files
    ]
    # One part at a time, so that rowid follows the order of the files.
    for number, part in enumerate(parts):
        start = f"INSERT INTO {name}" if number else f"CREATE TABLE {name} AS"
        db.execute(f"{start} {_select(part, clock, table.time_zone)}")
    return parts


def value_roles(versions: Input, names: Collection[str]) -> dict[str, str]:
    """A role for each title in a table of versions that is one of these fields' names."""
    wanted = set(map(bare, names)) - set(map(bare, versions.columns.values()))
    titles = {
        title: None
        for file in versions.files
        for header in read_headers(file, _columns(versions), versions.sheets)
        for title in header.titles
        if bare(title) in wanted
    }
    return {title: f"{VALUE}{number}" for number, title in enumerate(titles, 1)}


def _select(part: Table, clock: Clock, zone: str | None) -> str:
    query = part.query
    if "changed_at" in part.values:
        query = part.query_with(bare_date=part.at_midnight["changed_at"])
    for role in part.values.keys() & TIMES:
        for time in (clock.column(part, role, zone), in_calendar(role)):
            query = f"SELECT * REPLACE ({time} AS {role}) FROM ({query})"
    # The values of versions are only compared, and wide tables of text sort slowly.
    hashes = [
        f"if({c} IS NULL, NULL, hash({c})) AS {c}" for c in part.values if c.startswith(VALUE)
    ]
    return f"SELECT * REPLACE ({', '.join(hashes)}) FROM ({query})" if hashes else query


def _columns(table: Input) -> dict[str, Column]:
    """A line of history needs its key too. Whether NA is a key is settled once all are read."""
    filled = (*NEVER_BLANK, "key") if "changed_at" in table.columns else NEVER_BLANK
    return {
        role: Column(
            (title,),
            "key" if role in KEYS else "time" if role in TIMES else "text",
            blanks=role not in filled,
            keeps_na=role in KEYS,
        )
        for role, title in table.columns.items()
    }
