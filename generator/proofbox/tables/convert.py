"""From cells as they were saved to checked values.

One pass surveys the distinct cells. All checks run on that survey, and only a failed one goes
back to the file, for the row to name.
"""

from dataclasses import dataclass

from proofbox.plumbing.errors import InputError
from proofbox.tables.cells import Cells
from proofbox.tables.clocks import with_clocks
from proofbox.tables.columns import Columns, Kind, Source, Spelling
from proofbox.tables.database import Database, one_row, select_list

READINGS: dict[Kind, dict[str, str]] = {
    "time": {"dmy": "day first", "mdy": "month first", "ymd": "year first"},
    "number": {".": "with a decimal point", ",": "with a decimal comma"},
}
SETTINGS: dict[Kind, str] = {"time": "date_order", "number": "decimal"}
FAULTS: dict[Kind, str] = {
    "key": "is no whole id: it has lost digits as a rounded number, or is a spreadsheet's error. "
    "Export the column again, as text.",
    "number": "cannot be read as a number{how}. Write it like the others, with digits only.",
    "time": "cannot be read as a date{how}. Write it like 2011-03-31 or 2011-03-31 14:05:00, "
    "or in a spreadsheet, format the column as dates.",
}


@dataclass(frozen=True)
class Table:
    """One file or sheet, every cell of which has been checked."""

    source: Source
    tidied: str  # selects its cells, in file order
    values: dict[str, str]  # for each column, the SQL from its cell to its value
    at_midnight: dict[str, str]  # for each time column, the SQL that tells a bare date
    zoned: frozenset[str]  # the time columns that gave offsets; their values are in UTC

    @property
    def query(self) -> str:
        return self.query_with()

    def query_with(self, **more: str) -> str:
        return f"SELECT {select_list(self.values | more)} FROM ({self.tidied})"


def convert(db: Database, source: Source, columns: Columns, spelling: Spelling) -> Table:
    source = with_clocks(db, source, columns)
    survey = Survey(db, source, columns)
    survey.refuse_blanks()
    if source.is_sheet:
        survey.refuse_half_converted_dates()
    readings: dict[Kind, str] = {
        "text": "",
        "key": survey.settle("key", [""]),
        "time": survey.settle("time", _allowed("time", spelling.date_order)),
        "number": survey.settle("number", _allowed("number", spelling.decimal)),
    }
    values = {cells.name: cells.value(readings[cells.column.kind]) for cells in survey.columns}
    zoned = frozenset(cells.name for cells in survey.of_kind("time") if survey.is_zoned(cells))
    midnight = {
        cells.name: cells.at_midnight(readings["time"], cells.name in zoned)
        for cells in survey.of_kind("time")
    }
    return Table(source, survey.tidied, values, midnight, zoned)


def _allowed(kind: Kind, setting: str | None) -> list[str]:
    return [setting] if setting else list(READINGS[kind])


class Survey:
    def __init__(self, db: Database, source: Source, columns: Columns) -> None:
        self.db = db
        self.source = source
        saved = db.execute(f"DESCRIBE {source.query}").fetchall()
        self.columns = [Cells(name, columns[name], saved_type) for name, saved_type, *_ in saved]
        tidied = select_list({cells.name: cells.tidied() for cells in self.columns})
        self.tidied = f"SELECT {tidied} FROM ({source.query})"
        stand_ins = select_list({cells.name: cells.stand_in() for cells in self.columns})
        # A cell that no check can fail is still read, since the file may be damaged there.
        read = select_list({c.name: c.tidied() if c.can_fail else c.sql for c in self.columns})
        db.execute(
            f"CREATE OR REPLACE TEMP TABLE survey AS SELECT DISTINCT {stand_ins} "
            f"FROM (SELECT {read} FROM ({source.query}))"
        )

    def of_kind(self, kind: Kind) -> list[Cells]:
        return [cells for cells in self.columns if cells.column.kind == kind]

    def refuse_blanks(self) -> None:
        for cells in self.columns:
            if not cells.column.blanks and self._count(cells, cells.is_blank()):
                place, value = self._first(cells, cells.is_blank())
                fault = "the cell is empty" if value is None else f"{value!r} stands for no value"
                raise InputError(f"{place}: {fault}. Fill it in, or delete the row.")

    def refuse_half_converted_dates(self) -> None:
        """A spreadsheet set to another locale takes 01/02 for January and leaves 13/02 as text."""
        for cells in self.of_kind("time"):
            left = f"{cells.value('dmy')} IS DISTINCT FROM {cells.value('mdy')}"
            if self._count(cells, left) and self._count(cells, f"is_iso({cells.sql})"):
                place, value = self._first(cells, left)
                raise InputError(
                    f"{place}: {value!r} is text among date cells, so the spreadsheet may have "
                    "swapped day and month in the others. Use the file that it was made from, or "
                    "check the others and make this one a date."
                )

    def settle(self, kind: Kind, readings: list[str]) -> str:
        """The one reading under which all the columns of a kind make sense."""
        columns = self.of_kind(kind)
        faults = {
            reading: sum(self._count(cells, cells.is_unreadable(reading)) for cells in columns)
            for reading in readings
        }
        best = min(readings, key=faults.__getitem__)
        if faults[best]:
            for cells in columns:
                self._refuse_unreadable(cells, best)
        for other in readings:
            if other != best and not faults[other]:
                for cells in columns:
                    self._refuse_ambiguous(cells, best, other)
        return best

    def is_zoned(self, cells: Cells) -> bool:
        zoned = f"NOT {cells.is_blank()} AND {cells.has_zone()}"
        local = f"NOT {cells.is_blank()} AND NOT {cells.has_zone()}"
        if not self._count(cells, zoned):
            return False
        if self._count(cells, local):
            place, value = self._first(cells, local)
            raise InputError(
                f"{place}: {value!r} has no time zone, but {self._first(cells, zoned)[1]!r} in "
                "the same column has one. Give every time its offset, or none."
            )
        return True

    def _refuse_unreadable(self, cells: Cells, reading: str) -> None:
        unreadable = cells.is_unreadable(reading)
        if not self._count(cells, unreadable):
            return
        kind = cells.column.kind
        place, value = self._first(cells, unreadable)
        # If another reading makes sense of the value, the column mixes two spellings.
        readable = " OR ".join(f"NOT {cells.is_unreadable(r)}" for r in READINGS.get(kind, [""]))
        mixed = self._count(cells, f"{unreadable} AND ({readable})")
        how = f" {READINGS[kind][reading]}, as the table's others are" if mixed else ""
        raise InputError(f"{place}: {value!r} {FAULTS[kind].format(how=how)}")

    def _refuse_ambiguous(self, cells: Cells, one: str, other: str) -> None:
        differs = f"{cells.value(one)} <> {cells.value(other)}"
        if self._count(cells, differs):
            kind = cells.column.kind
            place, value = self._first(cells, differs)
            raise InputError(
                f"{place}: {value!r} can be read {READINGS[kind][one]} or {READINGS[kind][other]}, "
                f'and no other value settles it. Set {SETTINGS[kind]} = "{one}" or "{other}".'
            )

    def _count(self, cells: Cells, condition: str) -> int:
        distinct = f"SELECT {cells.sql} FROM survey GROUP BY ALL"
        # Materialised, or the condition would be pushed down and run on every repeat.
        query = f"WITH cells AS MATERIALIZED ({distinct}) SELECT count(*) FILTER ({condition})"
        return int(one_row(self.db, f"{query} FROM cells")[0])

    def _first(self, cells: Cells, condition: str) -> tuple[str, str | None]:
        """The place and the text of the first cell that meets the condition."""
        numbered = f"SELECT row_number() OVER () - 1 AS nth, {cells.sql} FROM ({self.tidied})"
        query = f"SELECT nth, {cells.sql}::VARCHAR FROM ({numbered}) WHERE {condition} LIMIT 1"
        position, value = one_row(self.db, query)
        place = f"{self.source.place(cells.name)}, row {self.source.row_number(position)}"
        return place, value and value[:80]
