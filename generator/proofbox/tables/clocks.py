"""Joins a column of dates to the column beside it that holds their times of day."""

import re
from dataclasses import replace

from proofbox.tables.columns import Column, Columns, Source
from proofbox.tables.database import Database, one_row

USUAL_NAMES = ("Time", "Time of day")
SAMPLE_ROWS = 100


def with_clocks(db: Database, source: Source, columns: Columns) -> Source:
    cells, titles = dict(source.cells), dict(source.titles)
    for name, title in source.titles.items():
        if columns[name].kind != "time":
            continue
        for at in source.header.matches(_clock_of(title, columns[name]))[:1]:
            clock, clock_title = source.all_cells[at], source.header.titles[at]
            if clock_title not in titles.values() and _holds_times(db, source, clock):
                cells[name] = f"with_clock({cells[name]}::VARCHAR, {clock}::VARCHAR)"
                titles[name] = f"{title} + {clock_title}"
    return replace(source, cells=cells, titles=titles)


def has_loose_clock(db: Database, source: Source) -> bool:
    """Whether any column holds times of day alone, or is named as if it did."""
    tests = ", ".join(f"bool_or(is_clock({cell}::VARCHAR))" for cell in source.all_cells)
    sample = f"SELECT * FROM {source.rows} LIMIT {SAMPLE_ROWS}"
    clocks = (_clock_of(title, Column((), "time")) for title in source.titles.values())
    named = {source.header.titles[at] for clock in clocks for at in source.header.matches(clock)}
    return bool(named - {*source.titles.values()}) or any(
        one_row(db, f"SELECT {tests} FROM ({sample})")
    )


def _clock_of(title: str, column: Column) -> Column:
    """`ChangeDate` goes with `ChangeTime`, and `changed_on` with `changed_time`."""
    own = re.sub(r"(?i)date|day|[ _](on|at)$", "time", title)
    names = (own, f"{title} time", *column.clocks, *USUAL_NAMES)
    return Column(tuple(name for name in names if name != title), "text")


def _holds_times(db: Database, source: Source, cell: str) -> bool:
    filled = f"SELECT {cell}::VARCHAR AS cell FROM {source.rows}"
    sample = f"FROM ({filled}) WHERE trimmed(cell) IS NOT NULL LIMIT {SAMPLE_ROWS}"
    return bool(one_row(db, f"SELECT bool_or(clock_in(cell) <> '') FROM ({sample})")[0])
