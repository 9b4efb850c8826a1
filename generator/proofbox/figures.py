"""What a rebuild yields: what a box must print or compute, and what a lab must have stored."""

import sys
from dataclasses import dataclass

TOLERANCE = 1e-12


class Expectation:
    """It remembers the line of the rebuild that made it, for messages."""

    def __init__(self) -> None:
        maker = sys._getframe(2)
        self.origin = maker.f_code.co_filename, maker.f_lineno


class Prints(Expectation):
    """The box's next line or lines, letter for letter, as a template for `str.format`.

    Together, a rebuild's Prints state the whole output. A number that is meant to round to zero
    has a `z` in its format: `{change:+z.4f}`.
    """

    def __init__(self, template: str, /, *values: object, **named: object) -> None:
        super().__init__()
        self.template, self.values, self.named = template, values, named
        template.format(*values, **named)  # so that a mistake is raised at the rebuild's line


class Line(Expectation):
    """The box's next line that starts with `start` prints these figures, in this order.

    A number must be right to the digits that are printed; `12.5%` stands for 0.125. A string, such
    as a verdict or a date, must be there letter for letter. The other words are not compared.
    """

    def __init__(self, start: str, /, **figures: float | str) -> None:
        super().__init__()
        self.start = start
        self.figures = {
            name: value if isinstance(value, str) else float(value)
            for name, value in figures.items()
        }


class Unrounded(Expectation):
    """After the box has run, `expression` gives `value` there: a number, or nested lists."""

    def __init__(self, expression: str, value: object, tolerance: float = TOLERANCE) -> None:
        super().__init__()
        self.expression, self.value, self.tolerance = expression, value, tolerance


class After(Expectation):
    """After the box has run, these statements print just this. Its names are then put back.

    The message of a `sys.exit` counts as printed.
    """

    def __init__(self, code: str, *prints: Prints) -> None:
        super().__init__()
        if not all(isinstance(each, Prints) for each in prints):
            raise TypeError("After takes the code, and then Prints for its output")
        self.code, self.prints = code, prints


@dataclass(frozen=True)
class Stored:
    """A stored value beside the same value rebuilt from the raw data. Both may be nested."""

    name: str
    stored: object
    rebuilt: object
    tolerance: float = TOLERANCE
