"""A box's printed text against the lines that its rebuild expects. No number goes unexplained."""

import itertools
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from proofbox.check.rounding import NUMBER, Rounded, rounds_to
from proofbox.figures import Line


class Fault(NamedTuple):
    output_line: int | None  # from 0
    message: str


def compared(output: str, expected: Iterable[Line]) -> Iterator[Fault | Rounded]:
    """What is wrong, and each number that is right to its digits."""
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
        yield from _compared_line(lines[found], found, line)
        position = found + 1
    yield from _unexpected_lines(lines, position, len(lines))


def first_difference(one: str, other: str) -> tuple[int, str, str]:
    """The line's place, and how each text has it."""
    pairs = enumerate(itertools.zip_longest(one.split("\n"), other.split("\n")))
    at, pair = next((at, pair) for at, pair in pairs if pair[0] != pair[1])
    first, second = ("no such line" if line is None else repr(line) for line in pair)
    return at, first, second


def _unexpected_lines(lines: list[str], start: int, end: int) -> Iterator[Fault]:
    for at in range(start, end):
        yield from _unaccounted(lines[at], lines[at], at)


def _compared_line(text: str, at: int, line: Line) -> Iterator[Fault | Rounded]:
    rest = text.removeprefix(line.start)
    for name, value in line.figures.items():
        figure = f"{line.start} {name}".strip()
        found = (_whole_words(value) if isinstance(value, str) else NUMBER).search(rest)
        rebuilt = f"the rebuild has {_shown(value)}"
        if found is None:
            yield Fault(at, f"{figure}: the box printed {rest.strip()!r}, {rebuilt}")
            return
        if not isinstance(value, str):
            wrong = Fault(at, f"{figure}: the box printed {found[0]}, {rebuilt}")
            yield Rounded(figure, value, found[0], at) if rounds_to(value, found[0]) else wrong
        yield from _unaccounted(rest[: found.start()], text, at)
        rest = rest[found.end() :]
    yield from _unaccounted(rest, text, at)


def _unaccounted(part: str, line: str, at: int) -> Iterator[Fault]:
    if found := NUMBER.search(part):
        unexplained = "and the rebuild has no figure for it"
        yield Fault(at, f"the box printed {found[0]} in {line!r}, {unexplained}")


def _shown(value: float | str) -> str:
    return repr(value) if isinstance(value, str) else f"{value:.12g}"


def _whole_words(text: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\w){re.escape(text)}(?!\w)")
