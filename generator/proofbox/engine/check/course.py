"""Running the checks of many boxes at once, and reporting what failed."""

import os
from collections.abc import Mapping, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor

from proofbox.engine import parameters
from proofbox.engine.check.box import Problem, case_problems, cases_of, source_problems
from proofbox.engine.check.running import SECONDS, from_pyodide, in_cpython
from proofbox.engine.check.tasks import task_failures
from proofbox.engine.generate import Draft
from proofbox.engine.tasks import Exercise
from proofbox.errors import CheckError
from proofbox.pages import Variant
from proofbox.runtime import Job, build_runtime, run_jobs

MOST_SHOWN = 12


def check_boxes(boxes: Mapping[Draft, Sequence[Exercise]]) -> dict[Draft, tuple[Variant, ...]]:
    """Each box's checked outputs. Raises unless every box and task passes."""
    build_runtime()
    # Threads are enough: all of the running happens in other processes.
    pool = ThreadPoolExecutor((os.cpu_count() or 1) + 1)
    try:
        trials = {draft: pool.submit(_trial_failures, draft) for draft in boxes}
        require_none([failure for trial in trials.values() for failure in trial.result()])
        proofs = [pool.submit(task_failures, draft.source, boxes[draft]) for draft in boxes]
        checks = {draft: _BoxCheck(draft, pool) for draft in boxes}
        require_none([failure for check in checks.values() for failure in check.failures()])
        require_none([failure for proof in proofs for failure in proof.result()])
        return {draft: check.variants() for draft, check in checks.items()}
    finally:
        pool.shutdown(cancel_futures=True)


def require_none(failures: Sequence[str]) -> None:
    if failures:
        more = [f"... and {len(failures) - MOST_SHOWN} more"] * (len(failures) > MOST_SHOWN)
        raise CheckError("\n  ".join(["The check failed.", *failures[:MOST_SHOWN], *more]))


class _BoxCheck:
    """Starts all of a box's runs at once."""

    def __init__(self, draft: Draft, pool: Executor) -> None:
        self.draft = draft
        self.cases = cases_of(draft)
        jobs = [case.job for case in self.cases]
        self.in_pyodide = pool.submit(run_jobs, jobs, SECONDS)
        self.in_cpython = [[pool.submit(in_cpython, job) for _ in range(2)] for job in jobs]

    def failures(self) -> list[str]:
        runs = zip(self.cases, self.in_cpython, self.in_pyodide.result(), strict=True)
        return [
            _failure(self.draft, case.values, problem)
            for case, (first, again), outcome in runs
            for problem in case_problems(
                case, first.result(), again.result(), from_pyodide(outcome)
            )
        ]

    def variants(self) -> tuple[Variant, ...]:
        runs = zip(self.cases, self.in_pyodide.result(), strict=True)
        return tuple(Variant(case.values, outcome.output) for case, outcome in runs)


def _trial_failures(draft: Draft) -> list[str]:
    """One run first, so that a box that never ends is waited for once, not at every variant."""
    if problems := list(source_problems(draft)):
        return [_failure(draft, {}, problem) for problem in problems]
    values = parameters.defaults(draft.parameters)
    ran = in_cpython(Job(parameters.with_values(draft.source, values)))
    return [_failure(draft, values, (ran.failed_at, ran.failure))] if ran.failure else []


def _failure(draft: Draft, values: parameters.Values, problem: Problem) -> str:
    line, message = problem
    at = f" with {parameters.described(values)}" if values else ""
    return f"{draft.place(line)}{at}: {message}"
