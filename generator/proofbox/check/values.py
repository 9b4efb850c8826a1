"""Two nested values, compared leaf by leaf."""

import math
import reprlib
from collections.abc import Iterator, Mapping
from typing import NamedTuple


class Difference(NamedTuple):
    name: str
    found: str
    rebuilt: str


def differences(
    name: str, found: object, rebuilt: object, tolerance: float
) -> Iterator[Difference]:
    """Numbers may differ by `tolerance`, which is relative for those above 1."""
    found, rebuilt = _plain(found), _plain(rebuilt)
    if isinstance(found, Mapping) and isinstance(rebuilt, Mapping):
        for key in {**found, **rebuilt}:
            pair = (side.get(key, "nothing") for side in (found, rebuilt))
            yield from differences(f"{name}.{key}", next(pair), next(pair), tolerance)
    elif isinstance(found, list) and isinstance(rebuilt, list):
        if len(found) != len(rebuilt):
            yield Difference(name, f"{len(found)} items", f"{len(rebuilt)} items")
            return
        for index, (one, other) in enumerate(zip(found, rebuilt, strict=True)):
            yield from differences(f"{name}[{index}]", one, other, tolerance)
    elif not _agree(found, rebuilt, tolerance):
        yield Difference(name, reprlib.repr(found), reprlib.repr(rebuilt))


def _plain(value: object) -> object:
    if hasattr(value, "tolist"):  # numpy's arrays and scalars
        return value.tolist()
    return list(value) if isinstance(value, tuple) else value


def _agree(found: object, rebuilt: object, tolerance: float) -> bool:
    if isinstance(found, int | float) and isinstance(rebuilt, int | float):
        both_nan = math.isnan(found) and math.isnan(rebuilt)
        return both_nan or math.isclose(found, rebuilt, rel_tol=tolerance, abs_tol=tolerance)
    return found == rebuilt
