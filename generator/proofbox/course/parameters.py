"""A box's parameters: their combinations, and the source at each."""

import ast
import itertools
import re
from collections.abc import Sequence
from typing import Any

from proofbox.course.model import Parameter

type Values = dict[str, str]  # each parameter's literal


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
