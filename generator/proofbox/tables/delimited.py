"""CSV and its kin. DuckDB's sniffer may skip rows that do not fit, so the header sets the form."""

import csv
import gzip
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from proofbox.errors import InputError
from proofbox.paths import shown
from proofbox.tables.columns import HEADER_SEARCH_ROWS, Columns, Source, best_header, headers
from proofbox.tables.database import file_literal, literal, select_list

DELIMITERS = ",;\t|"
LONGEST_LINE = 2_000_000  # bytes; DuckDB's own limit


def csv_source(path: Path, columns: Columns) -> Source:
    candidates = {
        header: delimiter
        for delimiter in DELIMITERS
        for header in headers(islice(_records(path, delimiter), HEADER_SEARCH_ROWS))
    }
    header = best_header(candidates, columns)
    positions = header.positions(columns, shown(path))
    delimiter = candidates[header]
    cells = [f"c{position}" for position in range(len(header.titles))]
    types = ", ".join(f"{cell}: 'VARCHAR'" for cell in cells)
    query = (
        f"SELECT {select_list({name: cells[at] for name, at in positions.items()})} "
        f"FROM read_csv({file_literal(path)}, auto_detect = false, hive_partitioning = false, "
        f"""delim = {literal(delimiter)}, quote = '"', escape = '"', header = true, """
        f"skip = {header.index}, columns = {{{types}}}) "
        f"WHERE coalesce({', '.join(f'trimmed({cell})' for cell in cells)}) IS NOT NULL"
    )

    def row_number(position: int) -> int:
        records = islice(enumerate(_records(path, delimiter), 1), header.index + 1, None)
        filled = (number for number, record in records if "".join(record).strip())
        return next(islice(filled, position, None))

    return Source(shown(path), header.named(positions), query, row_number)


def _records(path: Path, delimiter: str) -> Iterator[list[str]]:
    csv.field_size_limit(LONGEST_LINE)
    opener = gzip.open if path.suffix.lower() == ".gz" else open
    try:
        with opener(path, "rt", encoding="utf-8-sig", newline="") as file:
            yield from csv.reader(file, delimiter=delimiter, skipinitialspace=True)
    except UnicodeDecodeError:
        raise InputError(f"{shown(path)} is not UTF-8 text. Save it as CSV UTF-8.") from None
    except (csv.Error, OSError, EOFError) as error:
        raise InputError(f"{shown(path)} cannot be read: {error}. Save it again.") from None
