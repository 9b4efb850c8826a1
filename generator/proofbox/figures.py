"""What a rebuild yields: the figures that a box must print, compute or have been given."""

from dataclasses import dataclass

TOLERANCE = 1e-12


class Line:
    """The box's next line that starts with `start` prints these figures, in this order.

    A number must be right to the digits that are printed; `12.5%` stands for 0.125. A string, such
    as a verdict or a date, must be there letter for letter.
    """

    def __init__(self, start: str, /, **figures: float | str) -> None:
        self.start = start
        self.figures = {
            name: value if isinstance(value, str) else float(value)
            for name, value in figures.items()
        }


@dataclass(frozen=True)
class Unrounded:
    """After the box has run, `expression` gives `value` there: a number, or nested lists."""

    expression: str
    value: object
    tolerance: float = TOLERANCE


@dataclass(frozen=True)
class Stored:
    """A stored value beside the same value rebuilt from the raw data. Both may be nested."""

    name: str
    stored: object
    rebuilt: object
    tolerance: float = TOLERANCE
