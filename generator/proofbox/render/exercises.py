"""A lesson's tasks, from the [[task]] tables of its lesson.toml."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from proofbox.course.model import MAIN_BOX, Task, answer_code
from proofbox.course.project import Unit
from proofbox.plumbing.errors import InputError
from proofbox.plumbing.files import read_text
from proofbox.plumbing.paths import shown
from proofbox.plumbing.toml import Section
from proofbox.render.declarations import choices_of
from proofbox.render.jinja import Source, evaluate, render_html, render_python

REQUIRED = ("title", "question", "hint", "explanation", "solution", "check")
OPTIONAL = ("when", "choices", "starter")


@dataclass(frozen=True)
class Exercise:
    """A task, with the answers that its check must turn down."""

    task: Task
    wrong: Mapping[str, str]  # what to call the answer, and its code
    place: str


def exercises_of(unit: Unit) -> list[Exercise]:
    fields = _Fields(unit)
    with unit.lesson.blamed():
        found = [fields.exercise(table) for table in unit.lesson.description.tasks]
    return [exercise for exercise in found if exercise]


class _Fields:
    """Renders the tasks in the file's order, and finds each field's line for messages."""

    def __init__(self, unit: Unit) -> None:
        self.names = unit.names
        self.path = unit.lesson.description_file
        self.text = read_text(self.path)
        self.start = -1

    def exercise(self, values: object) -> Exercise | None:
        self.start = self.text.find("[[task]]", self.start + 1)
        place = f"{shown(self.path)}:{self._source('[[task]]').line}"
        given = Section(f"{place}: [[task]]", values, (*REQUIRED, *OPTIONAL, "wrong"))
        table = {key: given.text(key) for key in REQUIRED}
        table |= {key: text for key in OPTIONAL if (text := given.optional_text(key))}
        if "when" in table and not evaluate(self._source(table["when"]), self.names):
            return None
        task = self._task(table)
        answers = [choice.as_answer for choice in task.choices]
        if answers and task.solution not in answers:
            raise InputError(f"{place}: make the solution one of: {'; '.join(answers)}.")
        wrong = {"the untouched box": answer_code("None") if answers else task.starter}
        wrong |= {f"`{answer}`": answer for answer in answers if answer != task.solution}
        for number, code in enumerate(given.texts("wrong"), 1):
            wrong[f"wrong answer {number}"] = self._python(code)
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
            after=(MAIN_BOX,),
        )

    def _python(self, text: str) -> str:
        return render_python(self._source(text), self.names).strip()

    def _source(self, text: str) -> Source:
        at = max(self.text.find(text, self.start), self.start)
        return Source(text, self.path, self.text.count("\n", 0, at) + 1)
