"""Running the checks of many boxes, snippets and tasks at once, and reporting what failed."""

import os
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import islice

from proofbox.check.drafts import DraftCheck
from proofbox.check.running import in_pyodide
from proofbox.check.tasks import TaskCheck
from proofbox.course.model import Box, Task
from proofbox.plumbing.errors import CheckError, Mistakes
from proofbox.render.drafts import Draft
from proofbox.render.exercises import Exercise
from proofbox.runtime import Job

MOST_SHOWN = 12  # for each box
JOBS_FOR_A_PROCESS = 20  # at least, but for the last


class Checker:
    """One that is kept, as `serve` does, checks a thing again only when it has changed."""

    def __init__(self) -> None:
        self._boxes: dict[str, Box] = {}
        self._tasks: dict[str, Task] = {}

    def box(self, draft: Draft) -> Box:
        return self._boxes[draft.key]

    def task(self, exercise: Exercise) -> Task:
        return self._tasks[exercise.key]

    def check(self, drafts: Sequence[Draft], exercises: Sequence[Exercise] = ()) -> None:
        """Raises unless all of them pass."""
        mistakes = Mistakes()
        tasks = [TaskCheck(each, each.task) for each in exercises if each.key not in self._tasks]
        boxes = self._run([each for each in drafts if each.key not in self._boxes], tasks, mistakes)
        broken = {check.draft.source for check in boxes if check.failures}
        # A broken box breaks what builds on it, which is no news.
        boxes = [each for each in boxes if broken.isdisjoint(each.draft.prelude)]
        tasks = [each for each in tasks if broken.isdisjoint(each.exercise.prelude)]
        self._run([], [again for check in tasks if (again := check.in_one_namespace())], mistakes)
        failures = [each.failures for each in boxes]
        failures += [each.failures for each in tasks if each.exercise.key not in self._tasks]
        with mistakes.noting():
            require_none([*shortened(some) for some in failures])
        mistakes.require_none()

    def _run(
        self, drafts: Sequence[Draft], tasks: Sequence[TaskCheck], mistakes: Mistakes
    ) -> list[DraftCheck]:
        """One Pyodide runs all of the jobs, while CPython's processes run beside it."""
        boxes: list[DraftCheck] = []
        in_cpython: list[Future[None]] = []

        def jobs() -> Iterator[Job]:
            """The rebuilds load while Pyodide starts and works through the tasks."""
            yield from (*check.jobs for check in tasks)
            waiting: list[DraftCheck] = []
            for draft in drafts:
                with mistakes.noting():
                    boxes.append(DraftCheck(draft))
                    waiting.append(boxes[-1])
                    yield from boxes[-1].jobs
                if draft is drafts[-1] or sum(len(c.jobs) for c in waiting) >= JOBS_FOR_A_PROCESS:
                    in_cpython.append(pool.submit(DraftCheck.run_in_cpython, waiting))
                    waiting = []

        # Threads, since the jobs run in other processes. Pyodide is the slower, and keeps a core.
        pool = ThreadPoolExecutor(max((os.process_cpu_count() or 1) - 1, 1))
        try:
            has_jobs = drafts or any(check.jobs for check in tasks)
            runs = iter(in_pyodide(jobs()) if has_jobs else [])
            for batch in in_cpython:
                batch.result()
            for check in tasks:
                if task := check.finish(list(islice(runs, len(check.jobs)))):
                    self._tasks[check.exercise.key] = task
            for each in boxes:
                if box := each.finish(list(islice(runs, len(each.jobs)))):
                    self._boxes[each.draft.key] = box
        finally:
            pool.shutdown(cancel_futures=True)
        return boxes


def shortened(failures: Sequence[str]) -> list[str]:
    more = [f"... and {len(failures) - MOST_SHOWN} more"] * (len(failures) > MOST_SHOWN)
    return [*failures[:MOST_SHOWN], *more]


def require_none(failures: Sequence[str]) -> None:
    if failures:
        raise CheckError("\n  ".join(["The check failed.", *failures]))
