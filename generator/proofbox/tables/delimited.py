"""CSV and its kin. DuckDB's sniffer may skip rows that do not fit, so the header sets the form."""

import csv
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from proofbox.plumbing.errors import InputError
from proofbox.plumbing.paths import shown
from proofbox.tables.columns import HEADER_SEARCH_ROWS, Columns, Source, best_header, headers
from proofbox.tables.content import encoding_of, form_of, open_text
from proofbox.tables.database import file_literal, holds_anything, literal
from proofbox.wording import counted

DELIMITERS = ",;\t|"
LONGEST_LINE = 2_000_000  # bytes; DuckDB's own limit
READ_IN_PLACE = ("ascii", "utf-8", "utf-8-sig")


class CsvFile:
    def __init__(self, path: Path, columns: Columns) -> None:
        self.path = path
        self.columns = columns
        self.encoding = encoding_of(path)
        candidates = {
            header: delimiter
            for delimiter in DELIMITERS
            for header in headers(shown(path), islice(self._records(delimiter), HEADER_SEARCH_ROWS))
        }
        if not candidates:
            raise InputError(f"{shown(path)} is empty. Export it again.")
        self.header = best_header(candidates, columns)
        self.delimiter = candidates[self.header]

    def is_plain(self) -> bool:
        """Whether it is UTF-8 with the header first. DuckDB can lose rows when it skips more."""
        first = "".join(next(self._records(self.delimiter)))
        starts_plainly = self.header.index == 0 and "\n" not in first and "\r" not in first
        return starts_plainly and self.encoding in READ_IN_PLACE

    def in_place(self) -> Source:
        return self._source(self.path, "gzip" if form_of(self.path) == "gzip" else "none")

    def evened(self, copy: Path) -> Source:
        """Name the row at fault, or else read a tidy copy.

        DuckDB's lenient mode would take mixed line ends and lines of spaces too, but it also drops
        the surplus cells of a row.
        """
        source = self._source(copy, "none")
        width = len(self.header.titles)
        least = max(at for at, title in enumerate(self.header.titles, 1) if title)
        with copy.open("w", encoding="utf-8", newline="") as file:
            writer = csv.writer(file, delimiter=self.delimiter)
            writer.writerow(range(width))
            for number, cells in self._rows():
                if len(cells) < least or any(cells[width:]):
                    raise InputError(
                        f"{shown(self.path)}, row {number}: {counted(len(cells), 'cell')}, but "
                        "the header has "
                        f"{least}. It starts {self.delimiter.join(cells)[:60]!r}. Complete or "
                        f"delete the row, and put quotes around cells that hold {self.delimiter!r}."
                    )
                writer.writerow((cells + [""] * width)[:width])
        return source

    def _source(self, file: Path, compression: str) -> Source:
        all_cells = tuple(f"c{at}" for at in range(len(self.header.titles)))
        cells = {name: all_cells[at] for name, at in self.header.positions(self.columns).items()}
        types = ", ".join(f"{cell}: 'VARCHAR'" for cell in all_cells)
        rows = (
            f"read_csv({file_literal(file)}, auto_detect = false, hive_partitioning = false, "
            f"""delim = {literal(self.delimiter)}, quote = '"', escape = '"', header = false, """
            f"compression = '{compression}', skip = 1, columns = {{{types}}}) "
            f"WHERE {holds_anything(all_cells)}"
        )
        titles = self.header.taken(self.columns)
        return Source(self.header, titles, cells, all_cells, rows, self._row_number)

    def _row_number(self, position: int) -> int:
        return next(islice(self._rows(), position, None))[0]

    def _rows(self) -> Iterator[tuple[int, list[str]]]:
        """The rows below the header that hold anything, numbered as a spreadsheet would."""
        number = 0
        try:
            for number, cells in enumerate(self._records(self.delimiter, strict=True), 1):
                if number > self.header.index + 1 and "".join(cells).strip():
                    yield number, cells
        except csv.Error as error:
            raise InputError(
                f"{shown(self.path)}, row {number + 1}: a quote is not closed properly ({error}). "
                'Put quotes around the whole cell, and write "" for a quote inside it.'
            ) from None

    def _records(self, delimiter: str, strict: bool = False) -> Iterator[list[str]]:
        csv.field_size_limit(LONGEST_LINE)
        with open_text(self.path, self.encoding) as file:
            yield from csv.reader(file, delimiter=delimiter, skipinitialspace=True, strict=strict)
