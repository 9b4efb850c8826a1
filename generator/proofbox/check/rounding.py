"""Numbers as they are printed, and when rounding has left nothing of one."""

import re
from collections.abc import Iterable, Iterator
from decimal import Decimal
from typing import NamedTuple

# Digits that continue a word, as in "money_v2", are part of a name.
NUMBER = re.compile(
    r"(?<!\w)[-+−]?(?:(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?|\.\d+)(?:[eE][-+]?\d+)?%?"
    r"|(?<!\w)[-+]?(?:nan|inf)\b"
)
NOISE = 1e-10  # two right ways to add floats may differ by this, and round to either side


class Rounded(NamedTuple):
    name: str  # the same at every setting
    value: float
    printed: str
    output_line: int


def slack(value: float) -> float:
    return NOISE * max(1.0, abs(value))


def parsed(printed: str) -> Decimal:
    number = Decimal(printed.replace(",", "").replace("−", "-").removesuffix("%"))
    return number.scaleb(-2) if printed.endswith("%") else number


def rounds_to(value: float, printed: str) -> bool:
    number = parsed(printed)
    exponent = number.as_tuple().exponent
    if not isinstance(exponent, int):  # nan or inf
        return str(float(number)) == str(value)
    return bool(abs(float(number) - value) <= 0.5 * 10.0**exponent + slack(value))


def saying_nothing(numbers: Iterable[Rounded]) -> Iterator[Rounded]:
    """Each name's first that is far off for want of decimals, or if all of its are shown as 0."""
    by_name: dict[str, list[Rounded]] = {}
    for number in numbers:
        if abs(number.value) > NOISE and NUMBER.fullmatch(number.printed):
            by_name.setdefault(number.name, []).append(number)
    for same in by_name.values():
        all_zero = not any(parsed(each.printed) for each in same)
        yield from [each for each in same if all_zero or _lacks_decimals(each)][:1]


def _lacks_decimals(number: Rounded) -> bool:
    error = abs(float(parsed(number.printed)) - number.value)
    return "." not in number.printed and 3 * error >= abs(number.value)
