"""Numbers and lists as a lesson's text and charts write them."""

from collections.abc import Iterable


def number(value: float, digits: int = 0) -> str:
    return f"{value:z,.{digits}f}".replace("-", "−")


def signed(value: float, digits: int = 4) -> str:
    return f"{value:+z,.{digits}f}".replace("-", "−")


def percent(share: float, digits: int = 0) -> str:
    return f"{number(100 * share, digits)}%"


def counted(count: float, noun: str, plural: str = "") -> str:
    """`1 seed`, `20 seeds`."""
    return f"{number(count)} {noun if count == 1 else plural or noun + 's'}"


def listed(items: Iterable[object], joint: str = "and") -> str:
    """`a, b and c`."""
    *others, last = [str(item) for item in items] or [""]
    return f"{', '.join(others)} {joint} {last}" if others else last


FILTERS = (number, signed, percent, counted, listed)
