"""Running the checks of many boxes at once, and reporting what failed."""

import os
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor

from proofbox.check import box
from proofbox.check.running import SECONDS, Ran, all_in_cpython, from_pyodide
from proofbox.check.tasks import task_failures, task_jobs
from proofbox.course import parameters
from proofbox.course.model import Variant
from proofbox.plumbing.errors import CheckError
from proofbox.render.boxes import Draft
from proofbox.render.exercises import Exercise
from proofbox.runtime import Job, run_jobs

MOST_SHOWN = 12


def check_boxes(boxes: Mapping[Draft, Sequence[Exercise]]) -> dict[Draft, list[Variant]]:
    """Each box's checked outputs. Raises unless every box and task passes."""
    if not boxes:
        return {}
    # The largest box goes first, so that it runs while the others' rebuilds load.
    drafts = sorted(boxes, key=lambda draft: -len(parameters.combinations(draft.parameters)))
    checks = [_BoxCheck(draft, boxes[draft]) for draft in drafts]
    pool = ThreadPoolExecutor(os.cpu_count())  # threads, since the boxes run in other processes
    try:
        in_pyodide = map(from_pyodide, run_jobs(_jobs(checks, pool), SECONDS))
        require_none([failure for check in checks for failure in check.failures(in_pyodide)])
    finally:
        pool.shutdown(cancel_futures=True)
    return {check.draft: check.variants for check in checks}


def require_none(failures: Sequence[str]) -> None:
    if failures:
        more = [f"... and {len(failures) - MOST_SHOWN} more"] * (len(failures) > MOST_SHOWN)
        raise CheckError("\n  ".join(["The check failed.", *failures[:MOST_SHOWN], *more]))


def _trial_failures(draft: Draft) -> list[str]:
    """One setting first, so that a box that never ends is waited for once, not at each."""
    if problems := list(box.source_problems(draft)):
        return [_failure(draft, {}, problem) for problem in problems]
    values = parameters.defaults(draft.parameters)
    problem = box.trial_problem(Job(parameters.with_values(draft.source, values)))
    return [_failure(draft, values, problem)] if problem else []


class _BoxCheck:
    """One box at all of its settings, and its tasks."""

    def __init__(self, draft: Draft, exercises: Sequence[Exercise]) -> None:
        self.draft = draft
        self.exercises = exercises
        self.variants: list[Variant] = []

    def start(self, pool: Executor) -> list[Job]:
        """Set CPython going, and give the jobs for Pyodide."""
        self.cases = box.cases_of(self.draft)
        jobs = [case.job for case in self.cases]
        self.in_cpython = pool.submit(all_in_cpython, jobs)
        return jobs + [job for each in self.exercises for job in task_jobs(self.draft.source, each)]

    def failures(self, in_pyodide: Iterator[Ran]) -> list[str]:
        """Takes one run for each of those jobs."""
        of_box = []
        for case, ran in zip(self.cases, self.in_cpython.result(), strict=True):
            problems = box.case_problems(case, ran, next(in_pyodide))
            of_box += [_failure(self.draft, case.values, problem) for problem in problems]
            self.variants.append(Variant(case.values, ran.output))
        of_tasks = [found for each in self.exercises for found in task_failures(each, in_pyodide)]
        return of_box or of_tasks  # a broken box breaks its tasks too


def _jobs(checks: Sequence[_BoxCheck], pool: Executor) -> Iterator[Job]:
    """Made while Pyodide is already starting, and then running the earlier ones."""
    trials = [pool.submit(_trial_failures, check.draft) for check in checks]
    for check, trial in zip(checks, trials, strict=True):
        require_none(trial.result())
        yield from check.start(pool)


def _failure(draft: Draft, values: parameters.Values, problem: box.Problem) -> str:
    line, message = problem
    at = f" with {parameters.described(values)}" if values else ""
    return f"{draft.place(line)}{at}: {message}"
