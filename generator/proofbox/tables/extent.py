"""Refuses a sheet whose cells lie so far apart that the parser would abort the process.

It sets aside memory for the whole rectangle around them, however few they are.
"""

import re
import zipfile
from pathlib import Path
from typing import IO

from proofbox.plumbing.errors import InputError
from proofbox.plumbing.paths import shown

MOST_CELLS = 100_000_000
DECLARED = re.compile(rb'dimension ref="[A-Z]+\d+:([A-Z]+)(\d+)"')
FILLED = re.compile(rb' r="([A-Z]+)(\d+)"[^<>]*(?<!/)><(?!/)')


def require_compact_sheets(path: Path) -> None:
    if not zipfile.is_zipfile(path):
        return
    with zipfile.ZipFile(path) as book:
        for name in book.namelist():
            if re.fullmatch(r"xl/worksheets/[^/]+\.xml", name):
                with book.open(name) as sheet:
                    _require_compact(sheet, path)


def _require_compact(sheet: IO[bytes], path: Path) -> None:
    text = sheet.read(2**12)
    declared = DECLARED.search(text)
    if declared and _column_number(declared[1]) * int(declared[2]) <= MOST_CELLS:
        return
    # The declared size counts cells that only have a format, and the parser does not.
    column, row = b"A", 1
    while text:
        if cells := FILLED.findall(text):
            column = max({column, *(letters for letters, _ in cells)}, key=_column_number)
            row = int(cells[-1][1])
        if _column_number(column) * row > MOST_CELLS:
            raise InputError(
                f"{shown(path)} has a sheet that reaches column {column.decode()} and row "
                f"{row:,}, and the limit is {MOST_CELLS:,} cells. Delete any stray cell beyond "
                "the table (Ctrl+End goes there), or save the table as CSV."
            )
        more = sheet.read(2**22)
        text = more and text[-200:] + more


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters)))
