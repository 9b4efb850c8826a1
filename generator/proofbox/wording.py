"""Numbers and lists as a lesson's text and charts write them."""

from collections.abc import Iterable, Mapping
from datetime import datetime
from typing import Any

UNBREAKABLE_MINUS = "−\N{WORD JOINER}"  # a line may otherwise break before a currency sign


def number(value: float, digits: int = 0) -> str:
    return f"{value:z,.{digits}f}".replace("-", "−")


def signed(value: float, digits: int = 4) -> str:
    """Even a value that rounds to zero keeps its side."""
    sign = "−" if value < 0 else "+" if value > 0 else ""
    return sign + number(abs(value), digits)


def percent(share: float, digits: int = 0) -> str:
    return f"{number(100 * share, digits)}%"


def money(amount: float, currency: str = "") -> str:
    """`−£64.68`, or `12.00 kr` when the currency is a word."""
    sign, digits = UNBREAKABLE_MINUS * (round(amount, 2) < 0), number(abs(amount), 2)
    return f"{sign}{digits} {currency}" if currency.isalpha() else f"{sign}{currency}{digits}"


def counted(count: float, noun: str, plural: str = "") -> str:
    """`1 seed`, `20 seeds`."""
    return f"{number(count)} {noun if count == 1 else plural or noun + 's'}"


def listed(items: Iterable[object], joint: str = "and") -> str:
    """`a, b and c`."""
    *others, last = [str(item) for item in items] or [""]
    return f"{', '.join(others)} {joint} {last}" if others else last


def date(iso: str) -> str:
    """`1 November 2011`."""
    day = datetime.fromisoformat(iso)
    return f"{day.day}\N{NO-BREAK SPACE}{day:%B %Y}"


def interval(change: Mapping[str, Any]) -> str:
    """A change with the keys `mean`, `low` and `high`."""
    ends = [change[end] for end in ("low", "high") if change[end]]
    # The verdict turns on which side of zero each end lies, so neither may be rounded to zero.
    digits = next((n for n in range(4, 9) if all(round(end, n) for end in ends)), 4)
    mean, low, high = (signed(change[name], digits) for name in ("mean", "low", "high"))
    return f"{mean} (interval {low} to {high})"


def verdict(change: Mapping[str, Any]) -> str:
    """What a change's interval allows one to say of a score where higher is better."""
    if change["high"] < 0:
        return "measurably worse"
    return "measurably better" if change["low"] > 0 else "not measurably different"


FILTERS = (number, signed, percent, money, counted, listed, date, interval, verdict)
