"""A box's printed text against the lines that its rebuild expects. No number goes unexplained."""

import re
from collections.abc import Iterable, Iterator
from decimal import Decimal
from typing import NamedTuple

from proofbox.figures import Line

# Digits that continue a word, as in "money_v2", are part of a name.
NUMBER = re.compile(
    r"(?<!\w)[-+−]?(?:(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?|\.\d+)(?:[eE][-+]?\d+)?%?"
    r"|(?<!\w)[-+]?(?:nan|inf)\b"
)
# A value that sits on a rounding boundary may fall to either side of it.
BOUNDARY_SLACK = 1e-12


class Fault(NamedTuple):
    output_line: int | None  # from 0
    message: str


def faults(output: str, expected: Iterable[Line]) -> Iterator[Fault]:
    lines = [line.strip() for line in output.splitlines()]
    position = 0
    for line in expected:
        start = re.compile(re.escape(line.start) + (r"(?!\w)" if line.start[-1:].isalnum() else ""))
        found = next((at for at in range(position, len(lines)) if start.match(lines[at])), None)
        if found is None:
            figures = "".join(f", {name} = {_shown(value)}" for name, value in line.figures.items())
            yield Fault(None, f"the box printed no line for {line.start!r}{figures}")
            continue
        yield from _unexpected_lines(lines, position, found)
        yield from (Fault(found, message) for message in _line_faults(lines[found], line))
        position = found + 1
    yield from _unexpected_lines(lines, position, len(lines))


def _unexpected_lines(lines: list[str], start: int, end: int) -> Iterator[Fault]:
    for at in range(start, end):
        yield from (Fault(at, message) for message in _unaccounted(lines[at], lines[at]))


def _line_faults(text: str, line: Line) -> Iterator[str]:
    rest = text.removeprefix(line.start)
    for name, value in line.figures.items():
        figure = f"{line.start} {name}".strip()
        found = (_whole_words(value) if isinstance(value, str) else NUMBER).search(rest)
        if found is None:
            yield f"{figure}: the box printed {rest.strip()!r}, the rebuild has {_shown(value)}"
            return
        if not isinstance(value, str) and not _rounds_to(value, found[0]):
            yield f"{figure}: the box printed {found[0]}, the rebuild has {_shown(value)}"
        yield from _unaccounted(rest[: found.start()], text)
        rest = rest[found.end() :]
    yield from _unaccounted(rest, text)


def _unaccounted(part: str, line: str) -> Iterator[str]:
    if found := NUMBER.search(part):
        yield f"the box printed {found[0]} in {line!r}, and the rebuild has no figure for it"


def _shown(value: float | str) -> str:
    return repr(value) if isinstance(value, str) else f"{value:.12g}"


def _whole_words(text: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\w){re.escape(text)}(?!\w)")


def _rounds_to(value: float, printed: str) -> bool:
    number = Decimal(printed.replace(",", "").replace("−", "-").removesuffix("%"))
    if printed.endswith("%"):
        number = number.scaleb(-2)
    exponent = number.as_tuple().exponent
    if not isinstance(exponent, int):  # nan or inf
        return str(float(number)) == str(value)
    half_step = 0.5 * 10.0**exponent
    return abs(float(number) - value) <= half_step + BOUNDARY_SLACK * max(1.0, abs(value))
