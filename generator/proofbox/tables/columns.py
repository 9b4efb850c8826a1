"""What a caller asks of a table, and how its header is found."""

import functools
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from proofbox.plumbing.errors import InputError, did_you_mean

Kind = Literal["key", "text", "number", "time"]
HEADER_SEARCH_ROWS = 100


@dataclass(frozen=True)
class Column:
    names: tuple[str, ...]  # the first that the header has is taken
    kind: Kind
    blanks: bool = False  # whether a cell may be empty
    optional: bool = False  # whether the column may be absent


@dataclass(frozen=True)
class Spelling:
    """Settles files whose own values leave it open."""

    date_order: Literal["dmy", "mdy", "ymd"] | None = None
    decimal: Literal[".", ","] | None = None


Columns = Mapping[str, Column]


@dataclass(frozen=True)
class Source:
    """One file or sheet, with its cells still as they were saved."""

    place: str  # as messages give it
    titles: dict[str, str]  # for each column that was found, its name in the file
    query: str  # selects those columns, under the caller's names, in file order
    row_number: Callable[[int], int]  # from a position in `query` to the row that a user sees
    is_sheet: bool = False


@dataclass(frozen=True)
class Header:
    index: int  # rows above it
    titles: tuple[str, ...]

    def count(self, columns: Columns) -> int:
        return sum(bool(self._matches(column)) for column in columns.values())

    def missing(self, columns: Columns) -> list[Column]:
        return [c for c in columns.values() if not c.optional and not self._matches(c)]

    def positions(self, columns: Columns, place: str) -> dict[str, int]:
        """Where each column stands. Raises if one is missing, or is there twice."""
        if missing := self.missing(columns):
            raise InputError("\n".join(self._describe(column, place) for column in missing))
        found = {name: self._matches(column) for name, column in columns.items()}
        for matches in found.values():
            if len(matches) > 1:
                raise InputError(
                    f"{place} has {len(matches)} columns named {self.titles[matches[0]]!r}. "
                    "Rename all but the one to read."
                )
        return {name: matches[0] for name, matches in found.items() if matches}

    def named(self, positions: Mapping[str, int]) -> dict[str, str]:
        return {name: self.titles[position] for name, position in positions.items()}

    def _matches(self, column: Column) -> list[int]:
        for name in column.names:
            for form in (str.strip, _folded):
                if found := [i for i, title in enumerate(self.titles) if form(title) == form(name)]:
                    return found
        return []

    def _describe(self, column: Column, place: str) -> str:
        titles = [title for title in self.titles if title]
        listed = ", ".join(map(repr, titles[:20])) + (" ..." if len(titles) > 20 else "")
        return (
            f"{place} has no column {' or '.join(map(repr, column.names))}."
            f"{did_you_mean(column.names[0], titles)} Its columns are: {listed or 'none'}. "
            "Rename the column, or give its name in the settings."
        )


def headers(rows: Iterable[Sequence[str | None]]) -> list[Header]:
    """Each row as the header that it might be."""
    return [
        Header(index, tuple((cell or "").strip() for cell in row)) for index, row in enumerate(rows)
    ]


def best_header(candidates: Iterable[Header], columns: Columns) -> Header:
    """The first candidate with the most of the columns; with none of them, the fullest."""

    def merit(header: Header) -> tuple[int, int]:
        count = header.count(columns)
        return count, 0 if count else sum(map(bool, header.titles))

    return max(candidates, key=merit, default=Header(0, ()))


@functools.lru_cache(maxsize=4096)
def _folded(name: str) -> str:
    return re.sub(r"[\s_-]", "", name).casefold()
