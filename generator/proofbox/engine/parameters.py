"""A box's parameters: how its template declares them, and the source at each combination."""

import ast
import itertools
import math
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from proofbox.engine.python_source import Code, literal
from proofbox.pages import Choice, Parameter

MOST_VARIANTS = 500
Values = dict[str, str]  # each parameter's literal


class Declarations:
    """The `parameter(...)` that a box template calls. It writes the line and keeps the choices."""

    def __init__(self) -> None:
        self.parameters: list[Parameter] = []

    def __call__(
        self,
        name: str,
        default: object,
        choices: Iterable[object] = (False, True),
        label: str = "",
        ordered: bool = False,
    ) -> Code:
        offered = choices_of(choices)
        literals = [choice.literal for choice in offered]
        if not re.fullmatch(r"[A-Z][A-Z0-9_]*", name):
            raise ValueError(f"name the parameter {name!r} in capitals")
        if any(name == other.name for other in self.parameters):
            raise ValueError(f"{name} is declared twice")
        if literal(default) not in literals:
            raise ValueError(f"the default {literal(default)} is not among {', '.join(literals)}")
        is_flag = sorted(literals) == ["False", "True"]
        self.parameters.append(
            Parameter(
                name,
                label or name,
                "switch" if is_flag else "slider" if ordered else "choice",
                offered,
                literal(default),
            )
        )
        if math.prod(len(each.choices) for each in self.parameters) > MOST_VARIANTS:
            raise ValueError(f"a box may have {MOST_VARIANTS} combinations; offer fewer choices")
        return Code(f"{name} = {literal(default)}")


def choices_of(values: Iterable[object]) -> tuple[Choice, ...]:
    """From a list of values, or a mapping of values to their labels."""
    labels = values if isinstance(values, Mapping) else {value: value for value in values}
    return tuple(Choice(literal(value), str(label)) for value, label in labels.items())


def defaults(parameters: Sequence[Parameter]) -> Values:
    return {parameter.name: parameter.default for parameter in parameters}


def combinations(parameters: Sequence[Parameter]) -> list[Values]:
    names = [parameter.name for parameter in parameters]
    literals = [[choice.literal for choice in parameter.choices] for parameter in parameters]
    return [dict(zip(names, picked, strict=True)) for picked in itertools.product(*literals)]


def line_of(name: str) -> re.Pattern[str]:
    return re.compile(rf"^{re.escape(name)} = .*$", re.MULTILINE)


def with_values(source: str, values: Values) -> str:
    for name, value in values.items():
        source = line_of(name).sub(f"{name} = {value}".replace("\\", r"\\"), source, count=1)
    return source


def as_arguments(values: Values) -> dict[str, Any]:
    """`LAG = "7d"` reaches a rebuild as `lag="7d"`."""
    return {name.lower(): ast.literal_eval(value) for name, value in values.items()}


def described(values: Values) -> str:
    return ", ".join(f"{name} = {value}" for name, value in values.items())
