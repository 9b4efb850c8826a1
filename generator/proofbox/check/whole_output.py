"""A box's printed text against a rebuild that states all of it."""

import itertools
import math
import re
import string
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from proofbox.check.printed import Fault
from proofbox.check.rounding import Rounded, slack
from proofbox.figures import Expectation, Prints
from proofbox.plumbing.paths import shown

_FIELD = re.compile("\ue000([0-9]+)\ue001")  # where a float stands while the text is formatted


@dataclass
class _Line:
    origin: str
    text: str = ""
    pattern: str = ""


@dataclass
class _Formatter(string.Formatter):
    """Leaves a mark for each float, since one on a rounding boundary may be printed either way."""

    floats: list[tuple[str, float, str]] = field(default_factory=list)  # name, value and format
    _names: dict[int, str] = field(default_factory=dict)

    def get_field(self, field_name: str, args: Any, kwargs: Any) -> Any:
        value, key = super().get_field(field_name, args, kwargs)
        self._names[id(value)] = field_name
        return value, key

    def format_field(self, value: Any, format_spec: str) -> str:
        if not (isinstance(value, float) and math.isfinite(value)):
            return format(value, format_spec)
        self.floats.append((self._names[id(value)], float(value), format_spec))
        return f"\ue000{len(self.floats) - 1}\ue001"


class WholeOutput:
    def __init__(self, prints: Sequence[Prints]) -> None:
        self.rounded: list[Rounded] = []
        self._lines: list[_Line] = []
        for each in prints:
            formatter = _Formatter()
            for marked in formatter.vformat(each.template, each.values, each.named).split("\n"):
                self._add(marked, formatter.floats, origin_of(each))

    def faults(self, output: str) -> Iterator[Fault]:
        lines = output.removesuffix("\n").split("\n") if output else []
        for at, (line, wanted) in enumerate(itertools.zip_longest(lines, self._lines)):
            if wanted is None:
                yield Fault(at, f"the box printed {line!r}, and the rebuild has no more lines")
            elif line is None:
                yield Fault(None, f"the box printed no more, {wanted.origin} has {wanted.text!r}")
            elif line == wanted.text or re.fullmatch(wanted.pattern, line):
                continue
            else:
                yield Fault(at, f"the box printed {line!r}, {wanted.origin} has {wanted.text!r}")
            if len(lines) != len(self._lines):  # every later line would be out of step
                return

    def _add(self, marked: str, floats: Sequence[tuple[str, float, str]], origin: str) -> None:
        line = _Line(origin)
        for at, part in enumerate(_FIELD.split(marked)):
            ways = [part]
            if at % 2:
                name, value, spec = floats[int(part)]
                ways = [format(value + side * slack(value), spec) for side in (0, -1, 1)]
                if "z" not in spec:
                    number = ways[0].strip()
                    self.rounded.append(
                        Rounded(f"{origin} {name}", value, number, len(self._lines))
                    )
            line.text += ways[0]
            line.pattern += f"(?:{'|'.join(map(re.escape, ways))})"
        self._lines.append(line)


def origin_of(expectation: Expectation) -> str:
    file, line = expectation.origin
    return f"{shown(Path(file))}:{line}"
