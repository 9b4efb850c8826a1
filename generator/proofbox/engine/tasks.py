"""A lesson's tasks, from the [[task]] tables of its lesson.toml."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from proofbox.engine.lesson import require_keys
from proofbox.engine.parameters import choices_of
from proofbox.engine.project import Unit
from proofbox.engine.templates import Source, evaluate, render_html, render_python
from proofbox.errors import InputError
from proofbox.files import read_text
from proofbox.pages import Task
from proofbox.paths import shown

REQUIRED = ("title", "question", "hint", "explanation", "solution", "check")
KEYS: dict[str, type] = dict.fromkeys((*REQUIRED, "when", "choices", "starter"), str)
KEYS["wrong"] = list


@dataclass(frozen=True)
class Exercise:
    """A task, with the answers that its check must turn down."""

    task: Task
    wrong: Mapping[str, str]  # what to call the answer, and its code
    place: str


def exercises_of(unit: Unit) -> list[Exercise]:
    fields = _Fields(unit)
    with unit.lesson.blamed():
        found = [fields.exercise(table) for table in unit.lesson.description["task"]]
    return [exercise for exercise in found if exercise]


class _Fields:
    """Renders the tasks in the file's order, and finds each field's line for messages."""

    def __init__(self, unit: Unit) -> None:
        self.names = unit.names
        self.path = unit.lesson.description_file
        self.text = read_text(self.path)
        self.start = -1

    def exercise(self, table: dict[str, Any]) -> Exercise | None:
        self.start = self.text.find("[[task]]", self.start + 1)
        place = f"{shown(self.path)}:{self._source('[[task]]').line}"
        if not isinstance(table, dict):
            raise InputError(f"{place}: write each task as a [[task]] table.")
        require_keys(table, KEYS, REQUIRED, place)
        if "when" in table and not evaluate(self._source(table["when"]), self.names):
            return None
        task = self._task(table)
        answers = [f"ANSWER = {choice.literal}" for choice in task.choices]
        if answers and task.solution not in answers:
            raise InputError(f"{place}: make the solution one of: {'; '.join(answers)}.")
        wrong = {"the untouched box": "ANSWER = None" if answers else task.starter}
        wrong |= {f"`{answer}`": answer for answer in answers if answer != task.solution}
        for number, code in enumerate(table.get("wrong", []), 1):
            wrong[f"wrong answer {number}"] = self._python(str(code))
        return Exercise(task, wrong, place)

    def _task(self, table: dict[str, Any]) -> Task:
        return Task(
            title=table["title"],
            question_html=render_html(self._source(table["question"]), self.names),
            hint_html=render_html(self._source(table["hint"]), self.names),
            explanation_html=render_html(self._source(table["explanation"]), self.names),
            choices=choices_of(evaluate(self._source(table.get("choices", "[]")), self.names)),
            starter=self._python(table.get("starter", "")),
            solution=self._python(table["solution"]),
            check=self._python(table["check"]),
        )

    def _python(self, text: str) -> str:
        return render_python(self._source(text), self.names).strip()

    def _source(self, text: str) -> Source:
        at = max(self.text.find(text, self.start), self.start)
        return Source(text, self.path, self.text.count("\n", 0, at) + 1)
