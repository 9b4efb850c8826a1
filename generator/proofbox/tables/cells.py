"""The SQL that reads one column's cells, by the column's kind and the type it was saved in."""

from dataclasses import dataclass

from proofbox.tables.columns import Column
from proofbox.tables.database import identifier, literal

# What databases, pandas and spreadsheets write for a missing value.
MISSING = ("NULL", "null", "NaN", "nan", "NaT", "None", "<NA>", "N/A", "n/a", "#N/A", r"\N")
EXACT_BELOW = {"FLOAT": 2**24, "DOUBLE": 2**53}


@dataclass(frozen=True)
class Cells:
    name: str
    column: Column
    saved_type: str

    @property
    def sql(self) -> str:
        return identifier(self.name)

    @property
    def is_spelled(self) -> bool:
        """Whether these are numbers or times written as text, which may be read in several ways."""
        if self.column.kind == "number":
            return not self._saved_as_number
        return self.column.kind == "time" and not self._saved_as_time

    @property
    def can_fail(self) -> bool:
        return self.column.kind != "text" or not self.column.blanks

    def tidied(self) -> str:
        """The cell without its padding, and NULL if it is empty."""
        if self.saved_type in EXACT_BELOW and self.column.kind in ("key", "number"):
            return f"if(isnan({self.sql}), NULL, {self.sql})"
        if self.column.kind == "time" and self._saved_as_time:
            return self.sql
        if self._saved_as_number:
            return f"{self.sql}::VARCHAR"
        text = f"trimmed({self.sql}::VARCHAR)"
        return f"without_zone({text})" if self.column.wall_clock else text

    def is_blank(self) -> str:
        """Of a tidied cell, like all that follows."""
        if self.column.kind == "text" or self._saved_as_number or self._saved_as_time:
            return f"({self.sql} IS NULL)"
        # R writes NA for a missing value. Where none may be missing, it is Namibia.
        words = (*MISSING, "NA") if self.column.blanks and not self.column.keeps_na else MISSING
        return f"({self.sql} IS NULL OR {self.sql} IN ({', '.join(map(literal, words))}))"

    def value(self, reading: str) -> str:
        """NULL if the cell is blank or unreadable. `reading` is a date order or decimal mark."""
        return f"CASE WHEN NOT {self.is_blank()} THEN {self._value(reading)} END"

    def is_unreadable(self, reading: str) -> str:
        return f"(NOT {self.is_blank()} AND {self._value(reading)} IS NULL)"

    def has_zone(self) -> str:
        if self.is_spelled:
            return f"has_zone({self.sql})"
        return str("TIME ZONE" in self.saved_type)

    def at_midnight(self, reading: str, zoned: bool) -> str:
        """Whether a time is a bare date, as it was written or in UTC."""
        is_day = "epoch_us({}) % 86400000000 = 0".format
        if zoned and self.is_spelled:
            written = rf"regexp_matches({self.sql}, '[T ]00:00(:00([.,]0+)?)? ?[-+]')"
            return f"({written} OR {is_day(self.value(reading))})"
        return is_day(self.value(reading))

    def stand_in(self) -> str:
        """A cell that fails the same checks as this one, and is the same for most sound cells."""
        if not self.can_fail:
            return f"{self.sql} IS NULL"
        if self.is_spelled:
            return f"time_stand_in({self.sql})" if self.column.kind == "time" else self.sql
        sound = "'2000-01-01'" if self.column.kind == "time" else "'0'"
        return f"CASE WHEN {self.value('')} IS NULL THEN {self.sql} ELSE {sound} END"

    def _value(self, reading: str) -> str:
        if self.is_spelled:
            return f"as_{self.column.kind}({self.sql}, {literal(reading)})"
        match self.column.kind:
            case "key" if self.saved_type in EXACT_BELOW:
                return f"float_as_key({self.sql}, {EXACT_BELOW[self.saved_type]})"
            case "key" if self.saved_type.startswith("DECIMAL") or not self._saved_as_number:
                return f"as_key({self.sql})"
            case "number" if self.saved_type == "FLOAT":  # 2.55, not 2.549999952316284
                return f"finite({self.sql}::VARCHAR::DOUBLE)"
            case "number":
                return f"finite({self.sql}::DOUBLE)"
            case "time":
                return f"in_utc({self.sql})"
        return self.sql

    @property
    def _saved_as_number(self) -> bool:
        return self.saved_type.endswith(("INT", "INTEGER", "FLOAT", "DOUBLE")) or (
            self.saved_type.startswith("DECIMAL")
        )

    @property
    def _saved_as_time(self) -> bool:
        return self.saved_type.startswith(("DATE", "TIMESTAMP"))
