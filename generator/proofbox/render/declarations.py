"""How a box's template declares its parameters."""

import math
import re
from collections.abc import Iterable, Mapping
from decimal import Decimal

from proofbox.course.model import Choice, Parameter
from proofbox.render.python_source import Code, literal

MOST_VARIANTS = 500


class Declarations:
    """The `parameter(...)` that a box template calls. It writes the line and keeps the choices."""

    def __init__(self) -> None:
        self.parameters: list[Parameter] = []

    def __call__(
        self,
        name: str,
        default: object,
        choices: Iterable[object] | None = None,
        label: str = "",
        ordered: bool = False,
        **span: float,
    ) -> Code:
        if span and choices is not None:
            raise ValueError(f"give {name} either choices, or min, max and step")
        if span:
            choices, ordered = (steps := _steps(span)), True
            default = next((step for step in steps if step == default), default)  # 1 for 1.0
        offered = choices_of((False, True) if choices is None else choices)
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


def _steps(span: Mapping[str, float]) -> list[float]:
    """In decimal, so that three steps of 0.1 make 0.3."""
    if set(span) | {"step"} != {"min", "max", "step"}:
        raise ValueError(f"a slider takes min, max and step, not {', '.join(span)}")
    low, high, step = (Decimal(str(span.get(key, 1))) for key in ("min", "max", "step"))
    if not (step > 0 and 0 < (high - low) / step < MOST_VARIANTS):
        raise ValueError(f"a slider goes up from min to max, in fewer than {MOST_VARIANTS} steps")
    kind = int if all(isinstance(value, int) for value in span.values()) else float
    return [kind(low + at * step) for at in range(int((high - low) / step) + 1)]


def choices_of(values: Iterable[object]) -> tuple[Choice, ...]:
    """From a list of values, or a mapping of values to their labels."""
    labels = values if isinstance(values, Mapping) else {value: value for value in values}
    return tuple(Choice(literal(value), str(label)) for value, label in labels.items())
