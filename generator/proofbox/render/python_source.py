"""Values as Python source. Whatever a template is given stays data unless it is marked as code."""

import math
import re
import textwrap
from collections.abc import Iterable, Mapping, Sequence

INDENT = "    "
WIDTH = 88


class Code(str):
    """Text that goes into the source as it stands."""


def literal(value: object) -> Code:
    match value:
        case Code():
            return value
        case str():
            return Code('"' + "".join(map(_escaped, value)) + '"')
        case float() if not math.isfinite(value):
            return Code(f'float("{value}")')
        case float():
            return Code(repr(float(value)))
        case None | int():
            return Code(repr(value))
        case Mapping():
            pairs = (f"{literal(key)}: {literal(item)}" for key, item in value.items())
            return Code("{" + ", ".join(pairs) + "}")
        case tuple():
            return Code("(" + ", ".join(map(literal, value)) + ("," * (len(value) == 1)) + ")")
        case Iterable():
            return Code("[" + ", ".join(map(literal, value)) + "]")
    raise TypeError(f"a {type(value).__name__} cannot be written into Python source")


def table(rows: Iterable[Sequence[object]], header: Sequence[str] = (), row: str = "") -> Code:
    """One `row(...)` to a line, with the columns aligned under a comment that names them."""
    values = [list(each) for each in rows]
    if not values:
        return Code("")
    columns = [_column([each[index] for each in values]) for index in range(len(values[0]))]
    titles = [_printable(title) for title in header] or [""] * len(columns)
    if header and not row:
        titles[0] = f" {titles[0]}"  # a space after the #
    widths = [max(len(title), len(cells[0])) for title, cells in zip(titles, columns, strict=True)]

    def aligned(cells: Sequence[str]) -> str:
        return " ".join(map(str.ljust, cells, widths, strict=True)).rstrip()

    lines = [f"{row}({aligned(cells).removesuffix(',')})," for cells in zip(*columns, strict=True)]
    heading = ["#".ljust(len(row) + 1) + aligned(titles)] if header else []
    return Code("\n".join(INDENT + line for line in heading + lines))


def wrapped(values: Iterable[object], depth: int = 1) -> Code:
    """A list that may be too long for one line, which is indented `depth - 1` times."""
    values, lines = list(values), [""]
    if len(literal(values)) <= WIDTH // 2:
        return literal(values)
    for cell in (f"{literal(value)}," for value in values):
        if lines[-1] and len(INDENT * depth + lines[-1] + cell) > WIDTH:
            lines.append("")
        lines[-1] += f"{cell} "
    body = textwrap.indent("\n".join(line.rstrip() for line in lines), INDENT * depth)
    return Code(f"[\n{body}\n{INDENT * (depth - 1)}]")


def block(text: str) -> Code:
    """Text of several lines as one triple-quoted string."""
    body = "".join(char if char in '\n"' else _escaped(char) for char in text)
    body = re.sub(r'"(?="|\Z)', r'\\"', body)
    return Code(f'"""\\\n{body}"""')


def comment(text: object) -> Code:
    """Text as whole `#` comment lines, which it cannot leave."""
    lines = textwrap.wrap(
        _printable(str(text)), WIDTH - 2, break_long_words=False, break_on_hyphens=False
    )
    return Code("\n".join(f"# {line}" for line in lines))


def _column(values: list[object]) -> list[str]:
    """Cells of one width, each with its comma: numbers line up on their decimal point."""
    cells = [f"{literal(value)}," for value in values]
    if all(type(value) in (int, float) for value in values):
        points = [len(re.split("[.,]", cell)[0]) for cell in cells]
        cells = [" " * (max(points) - at) + cell for at, cell in zip(points, cells, strict=True)]
    return [cell.ljust(max(map(len, cells))) for cell in cells]


def _printable(text: str) -> str:
    return "".join(char if char.isprintable() else " " for char in text)


def _escaped(char: str) -> str:
    return '\\"' if char == '"' else "'" if char == "'" else repr(char)[1:-1]
