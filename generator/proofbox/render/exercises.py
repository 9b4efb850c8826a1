"""A task, from its [[task]] table."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from proofbox.course.model import MAIN_BOX, Task, answer_code
from proofbox.plumbing.errors import did_you_mean
from proofbox.plumbing.files import digest
from proofbox.render import judging
from proofbox.render.drafts import Draft
from proofbox.render.quizzes import choices_in, right_answer
from proofbox.render.task_table import TaskTable
from proofbox.runtime.packages import Package


@dataclass(frozen=True, eq=False)
class Exercise:
    """A task, with what is needed to prove its check."""

    task: Task
    prelude: tuple[str, ...]  # the sources of its boxes
    untouched: str  # what the learner starts from
    wrong: Mapping[str, str]  # what to call each answer that the check must turn down, and its code
    table: TaskTable
    # The same task in one namespace, for one whose answer or check changes the box's own names.
    shared: Task | None = None
    offer: tuple[Package, ...] = ()  # what it may import

    @property
    def key(self) -> str:
        return digest(repr((self.task, self.prelude, self.wrong, self.offer)))


def exercise_of(
    table: TaskTable, drafts: Mapping[str, Draft], offer: tuple[Package, ...]
) -> Exercise:
    question, hint, explanation = map(table.html, ("question", "hint", "explanation"))
    boxes, choices = _boxes(table, drafts), choices_in(table)
    wrong = {f"wrong answer {n}": code for n, code in enumerate(table.pythons("wrong"), 1)}
    written = table.python("check")
    if choices:
        solution, starter = right_answer(table, choices), ""
        others = [choice.as_answer for choice in choices if choice.as_answer != solution]
        wrong |= {f"`{answer}`": answer for answer in others}
        check = judging.by_check(table, written, solution) if written else ""
    else:
        solution = table.python("solution")
        check, starter = judging.of_code(table, written, solution)
    task = Task(
        title=table.given.text("title"),
        question_html=question,
        hint_html=hint,
        explanation_html=explanation,
        choices=choices,
        starter=starter,
        solution=solution,
        check=check,
        setup=judging.SETUP if check else "",
        after=tuple(box.name for box in boxes),
    )
    return Exercise(
        task,
        prelude=tuple(box.source for box in boxes),
        untouched=answer_code("None") if choices else starter,
        wrong=wrong,
        table=table,
        shared=None if "cases" in table else replace(task, check=written, setup=""),
        offer=offer,
    )


def _boxes(table: TaskTable, drafts: Mapping[str, Draft]) -> tuple[Draft, ...]:
    name = table.given.optional_text("box") or MAIN_BOX
    if name in drafts:
        return (*drafts[name].earlier, drafts[name])
    if "box" in table:
        table.refuse(
            "box", f"the lesson has no box or snippet {name!r}.{did_you_mean(name, drafts)}"
        )
    return ()
