"""Columns of text as numbers that sort alike."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from proofbox.plumbing.paths import shown
from proofbox.tables import undecided_case


@dataclass(frozen=True)
class Coded:
    """A text column: line `i` holds `names[codes[i]]`, or nothing where its code is -1."""

    codes: NDArray[np.int32]
    names: pa.Array


def coded(column: pa.ChunkedArray, numbers_by_size: bool = False) -> Coded:
    names = pc.unique(column).drop_null().sort()
    if numbers_by_size and pc.all(pc.ascii_is_decimal(names)).as_py():
        names = names.take(pc.sort_indices(pc.utf8_length(names)))  # stable, so 9 precedes 10
    return Coded(pc.index_in(column, names).fill_null(-1).to_numpy(), names)


def numbered(codes: NDArray[np.generic]) -> Coded:
    """Each code is its own name."""
    whole = codes.astype(np.int32)
    return Coded(whole, pa.array(np.arange(whole.max() + 1)).cast(pa.string()))


def whatever_the_case(column: Coded) -> Coded:
    """Names that differ only in letter case become the first of them."""
    first = _first_of_its_kind(column.names)
    stays = first == np.arange(len(first))
    new_codes = np.append(np.cumsum(stays)[first] - 1, -1).astype(np.int32)
    return Coded(new_codes[column.codes], column.names.filter(stays))


def refuse_case_twins(column: Coded, sheet: NDArray[np.int32], paths: Sequence[Path]) -> None:
    """In one table, `a1` beside `A1` may be two ids. An e-mail address is one in any case."""
    first = _first_of_its_kind(column.names)
    is_email = np.array(pc.match_substring_regex(column.names, r"^\S+@\S+\.\S+$"), bool)
    doubtful = np.append((np.bincount(first)[first] > 1) & ~is_email, False)[column.codes]
    seen: dict[tuple[int, int], int] = {}
    for pair in np.unique(sheet[doubtful].astype(np.int64) << 32 | column.codes[doubtful]).tolist():
        place, code = divmod(pair, 2**32)
        if (other := seen.setdefault((place, first[code]), code)) != code:
            twins = column.names[other].as_py(), column.names[code].as_py()
            raise undecided_case(shown(paths[place]), twins, "proofbox.toml")


def _first_of_its_kind(names: pa.Array) -> NDArray[np.int32]:
    lower = pc.utf8_lower(names)
    return np.array(pc.index_in(lower, lower), np.int32)
