"""What a file holds, by its bytes and not by its name."""

import gzip
import io
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Literal, TextIO

import chardet
import pyarrow as pa
import pyarrow.parquet as pq

from proofbox.plumbing.errors import InputError
from proofbox.plumbing.paths import shown

type Form = Literal["text", "gzip", "parquet", "workbook"]
SIGNATURES: dict[bytes, Form] = {
    b"\x1f\x8b": "gzip",
    b"PAR1\x15": "parquet",
    b"PK\x03\x04": "workbook",
    b"\xd0\xcf\x11\xe0": "workbook",
}
# What Excel saves. Given a free choice, any guesser takes a short Western file for another script.
ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
BLOCK = 2**16
PAST_ASCII = re.compile(rb"[\0-\x7f]*.*")
DAMAGED = (OSError, EOFError, zlib.error)


def form_of(path: Path) -> Form:
    with path.open("rb") as file:
        start = file.read(8)
    return next((form for mark, form in SIGNATURES.items() if start.startswith(mark)), "text")


def encoding_of(path: Path) -> str:
    """Judged by the first line that is more than ASCII, however late it comes.

    With more to go on, UTF-8 that has one damaged byte would pass as Windows-1252.
    """
    block = next((block for block in _blocks(path) if not block.isascii()), None)
    sample = PAST_ASCII.findall(block or next(_blocks(path), b""))[0]
    found = chardet.detect(sample, include_encodings=ENCODINGS, max_bytes=len(sample) + 1)
    return (found["encoding"] or "utf-8").lower()


@contextmanager
def open_text(path: Path, encoding: str) -> Iterator[TextIO]:
    try:
        with io.TextIOWrapper(_open(path), encoding, newline="") as file:
            yield file
    except UnicodeError:
        raise InputError(
            f"{shown(path)} is not text in one of UTF-8, UTF-16 and Windows-1252. "
            "Save it as UTF-8, or a table also as Parquet or xlsx."
        ) from None


def count_lines(path: Path, most: int) -> int:
    """About how many lines follow the header, unparsed. Stops past `most`. 0 for a workbook."""
    lines = 0
    with suppress(*DAMAGED, pa.ArrowInvalid):  # the reader names the cause
        if form_of(path) == "parquet":
            return int(pq.read_metadata(path).num_rows)
        for block in _blocks(path) if form_of(path) != "workbook" else ():
            lines += block.count(b"\n") or block.count(b"\r")
            if lines > most + 1:
                break
    return max(lines - 1, 0)


def _blocks(path: Path) -> Iterator[bytes]:
    """Each ends with a line, so that no character is cut in two."""
    with _open(path) as file:
        yield from iter(lambda: file.read(BLOCK) + file.readline(BLOCK), b"")


def _open(path: Path) -> gzip.GzipFile | io.BufferedReader:
    return gzip.open(path) if form_of(path) == "gzip" else path.open("rb")
