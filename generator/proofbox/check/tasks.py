"""Proof that a task's check accepts its solution and turns down every wrong answer."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from proofbox.check.running import Ran
from proofbox.course.model import Needs, Task
from proofbox.render.exercises import Exercise
from proofbox.runtime import Job
from proofbox.runtime.packages import Package

_OWN_FAULT = re.compile(r"Line (\d+) of the (check|cases|solution) met (.*)", re.DOTALL)
_TYPO = re.compile(r"^NameError: .*|^Your code does not define .*", re.MULTILINE)


class TaskCheck:
    def __init__(self, exercise: Exercise, task: Task) -> None:
        self.exercise, self.task = exercise, task
        own = {"the solution": task.solution, "the starter": exercise.untouched}
        self._answers = own | dict(exercise.wrong) if task.check else {}
        self.jobs = [
            job_for(task, exercise.prelude, each, exercise.offer) for each in self._answers.values()
        ]
        self.failures: list[str] = []
        self._solution_failed = False

    def finish(self, runs: Sequence[Ran]) -> Task | None:
        """The task, unless there are failures. Runs stop short after a timeout."""
        for name, ran in zip(self._answers, runs, strict=False):
            self.failures += [self._told(f"with {name}, {ran.failure}")] * ran.hung
        if self.failures or len(runs) < len(self.jobs):
            return None
        self.failures = list(self._failures(*runs)) if runs else []
        needs = Needs.of_all(ran.needs for ran in runs)
        return None if self.failures else replace(self.task, needs=needs)

    def in_one_namespace(self) -> TaskCheck | None:
        """A second try, for a task that works only by changing the box's own names."""
        shared = self._solution_failed and self.exercise.shared
        return TaskCheck(self.exercise, shared) if shared else None

    def _failures(self, solution: Ran, untouched: Ran, *wrong: Ran) -> Iterator[str]:
        if solution.failure:
            self._solution_failed = True
            yield self._of_solution(solution)
            return
        if not untouched.failure:
            yield self._told("the untouched box passes, so the check proves nothing")
        for name, ran in zip(self.exercise.wrong, wrong, strict=True):
            typo = _TYPO.search(ran.failure)
            if not ran.failure:
                yield self._told(f"{name} passes, so the check proves nothing")
            elif ran.raised or typo:
                cause = typo[0] if typo else ran.failure
                yield self._told(f"{name} fails before the check can judge it: {cause}", "wrong")

    def _of_solution(self, ran: Ran) -> str:
        if own := _OWN_FAULT.match(ran.failure):
            line, key, cause = int(own[1]), own[2], own[3]
            is_listed = isinstance(self.exercise.table.given.values[key], list)
            line = 1 if is_listed else line - (key == "cases")
            return self._told(f"in `{key}`: {cause}", key, line)
        cause = ran.failure.strip().rpartition("\n")[2] if ran.failed_at else ran.failure
        return self._told(f"the solution does not pass: {cause}", "solution", ran.failed_at or 1)

    def _told(self, message: str, key: str = "", line: int = 1) -> str:
        return f"{self.exercise.table.place(key, line)}: task {self.task.title!r}: {message}"


def job_for(task: Task, boxes: Sequence[str], answer: str, offer: tuple[Package, ...] = ()) -> Job:
    return Job(answer, prelude=(*boxes, *filter(None, [task.setup])), probe=task.check, offer=offer)
