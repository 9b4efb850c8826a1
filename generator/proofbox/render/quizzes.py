"""A quiz's choices, and which of them is right."""

import ast
import itertools
import re
from collections.abc import Sequence

from proofbox.course.model import Choice
from proofbox.plumbing.errors import did_you_mean
from proofbox.render.declarations import choices_of
from proofbox.render.python_source import literal
from proofbox.render.task_table import TaskTable
from proofbox.wording import listed


def choices_in(table: TaskTable) -> tuple[Choice, ...]:
    """From a list, or from a Jinja expression. A coding task has none."""
    if "choices" not in table:
        if "answer" in table:
            table.refuse("answer", "`answer` picks one of `choices`. For code, write `solution`.")
        return ()
    given = table.given.values["choices"]
    if not isinstance(given, list):
        choices = choices_of(table.value("choices"))
        _refuse_crossed_labels(table, choices)
        return choices
    values = [_rendered(table, "choices", each) for each in given]
    if len(set(map(str, values))) < max(len(values), 2):
        table.refuse("choices", "give two or more choices, all different.")
    return tuple(
        Choice(literal(value), str(value), table.choice_html(str(written)))
        for value, written in zip(values, given, strict=True)
    )


def right_answer(table: TaskTable, choices: Sequence[Choice]) -> str:
    """As the code that the page runs when it is picked."""
    for key in ("function", "starter", "cases"):
        if key in table:
            table.refuse(key, f"a task with `choices` has no `{key}`. Remove one of the two.")
    answers = {choice.label: choice.as_answer for choice in choices}
    if "answer" in table:
        label = str(_rendered(table, "answer", table.given.values["answer"]))
        if label not in answers:
            fix = did_you_mean(label, answers) or f" Write {listed(map(repr, answers), 'or')}."
            table.refuse("answer", f"{label!r} is not one of the choices.{fix}")
        return answers[label]
    solution = table.python("solution")
    if solution not in [choice.as_answer for choice in choices]:
        table.refuse("solution", f"say which choice is right, as answer = {choices[0].label!r}.")
    return solution


def _rendered(table: TaskTable, key: str, value: object) -> object:
    if not isinstance(value, str | int | float):
        table.given.refuse_value(key, "texts in quotes, or numbers")
    return table.plain(key, value) if isinstance(value, str) else value


def _refuse_crossed_labels(table: TaskTable, choices: Sequence[Choice]) -> None:
    """A check sees values and a learner sees labels, so nothing else would notice."""

    def names(choice: Choice, other: Choice) -> bool:
        value = re.escape(str(ast.literal_eval(other.literal)))
        return bool(re.search(rf"(?<!\w){value}(?!\w)", choice.label, re.IGNORECASE))

    for one, other in itertools.permutations(choices, 2):
        if names(one, other) and not names(one, one) and not names(other, other):
            table.refuse(
                "choices",
                f"{one.literal} has the label {one.label!r}, which names {other.literal}. "
                "Swap the labels back, or list the choices as the learner reads them.",
            )
