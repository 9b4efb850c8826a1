"""What a caller asks of a table, and how its header is found."""

import functools
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from proofbox.plumbing.errors import InputError, did_you_mean
from proofbox.tables.database import select_list

type Kind = Literal["key", "text", "number", "time"]
HEADER_SEARCH_ROWS = 100
LISTED_CHARACTERS = 300


@dataclass(frozen=True)
class Column:
    names: tuple[str, ...]  # the first that the header has is taken
    kind: Kind
    blanks: bool = False  # whether a cell may be empty
    optional: bool = False  # whether the column may be absent
    keeps_na: bool = False  # whether NA is a value, although a cell may be empty
    wall_clock: bool = False  # whether a time stays as written, in place of moving to UTC
    clocks: tuple[str, ...] = ()  # more names for a column with these dates' times of day


@dataclass(frozen=True)
class Spelling:
    """Settles files whose own values leave it open."""

    date_order: Literal["dmy", "mdy", "ymd"] | None = None
    decimal: Literal[".", ","] | None = None


type Columns = Mapping[str, Column]


@dataclass(frozen=True)
class Header:
    place: str  # the file or sheet, as messages give it
    index: int  # rows above it
    titles: tuple[str, ...]

    def count(self, columns: Columns) -> int:
        return sum(bool(self.matches(column)) for column in columns.values())

    def missing(self, columns: Columns) -> dict[str, Column]:
        return {name: c for name, c in columns.items() if not c.optional and not self.matches(c)}

    def positions(self, columns: Columns) -> dict[str, int]:
        """Where each column stands. Raises if one is missing, or is there twice."""
        if missing := self.missing(columns):
            raise MissingColumnsError(self, missing)
        found = {name: self.matches(column) for name, column in columns.items()}
        for matches in found.values():
            if len(matches) > 1:
                raise InputError(
                    f"{self.place} has {len(matches)} columns named {self.titles[matches[0]]!r}. "
                    "Rename all but the one to read."
                )
        return {name: matches[0] for name, matches in found.items() if matches}

    def taken(self, columns: Columns) -> dict[str, str]:
        """For each column that is found, its name in the file."""
        return {name: self.titles[at] for name, at in self.positions(columns).items()}

    def matches(self, column: Column) -> list[int]:
        for name in column.names:
            for form in (str.strip, _folded):
                if found := [i for i, title in enumerate(self.titles) if form(title) == form(name)]:
                    return found
        return []

    def listed(self) -> str:
        """A short sentence on what the header holds."""
        if re.search(r"[\x00-\x08\x0e-\x1f]", "".join(self.titles)):
            return "It does not look like a table: save it as CSV, Parquet or xlsx."
        titles = ", ".join(repr(title) for title in self.titles if title) or "none"
        cut = " ..." if len(titles) > LISTED_CHARACTERS else "."
        return f"Its columns are: {titles[:LISTED_CHARACTERS]}{cut}"


class MissingColumnsError(InputError):
    def __init__(self, header: Header, missing: Columns) -> None:
        self.header = header
        self.missing = missing
        names = [column.names for column in missing.values()]
        wanted = ", and no ".join(" or ".join(map(repr, each[:2])) for each in names)
        hints = dict.fromkeys(did_you_mean(each[0], header.titles) for each in names)
        super().__init__(
            f"{header.place} has no column {wanted}.{''.join(hints)} {header.listed()} "
            "Give the right names in the settings, or rename the columns."
        )


@dataclass(frozen=True)
class Source:
    """One file or sheet, with its cells still as they were saved."""

    header: Header
    titles: dict[str, str]  # for each column that was found, its name in the file
    cells: dict[str, str]  # and the SQL for its cell
    all_cells: tuple[str, ...]  # the SQL for the cell under each title of the header
    rows: str  # what to select those from, in file order
    row_number: Callable[[int], int]  # from a position in `rows` to the row that a user sees
    is_sheet: bool = False

    @property
    def query(self) -> str:
        return f"SELECT {select_list(self.cells)} FROM {self.rows}"

    def place(self, name: str) -> str:
        """One of the columns, as messages give it."""
        return f"{self.header.place}, column {self.titles[name]!r}"


def headers(place: str, rows: Iterable[Sequence[str | None]]) -> list[Header]:
    """Each row as the header that it might be."""
    return [
        Header(place, index, tuple((cell or "").strip() for cell in row))
        for index, row in enumerate(rows)
    ]


def best_header(candidates: Iterable[Header], columns: Columns) -> Header:
    """The first candidate with the most of the columns; with none of them, the fullest."""

    def merit(header: Header) -> tuple[int, int]:
        count = header.count(columns)
        return count, 0 if count else sum(map(bool, header.titles))

    return max(candidates, key=merit)


@functools.lru_cache(maxsize=4096)
def _folded(name: str) -> str:
    return re.sub(r"[\s_-]", "", name).casefold()
