"""Running the checks of many boxes at once, and reporting what failed."""

import os
from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor

from proofbox.engine import parameters
from proofbox.engine.check import box
from proofbox.engine.check.running import SECONDS, from_pyodide, in_cpython
from proofbox.engine.check.tasks import task_failures
from proofbox.engine.generate import Draft
from proofbox.engine.tasks import Exercise
from proofbox.errors import CheckError
from proofbox.pages import Variant
from proofbox.runtime import Job, run_jobs

MOST_SHOWN = 12
Outputs = dict[Draft, list[Variant]]


def check_boxes(boxes: Mapping[Draft, Sequence[Exercise]]) -> Outputs:
    """Each box's checked outputs. Raises unless every box and task passes."""
    if not boxes:
        return {}
    # Threads are enough: all of the running happens in other processes.
    pool = ThreadPoolExecutor((os.cpu_count() or 1) + 1)
    try:
        require_none([failure for found in pool.map(_trial_failures, boxes) for failure in found])
        proofs = pool.submit(task_failures, boxes)
        outputs = _checked_outputs(boxes, pool)
        require_none(proofs.result())
        return outputs
    finally:
        pool.shutdown(cancel_futures=True)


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


def _checked_outputs(drafts: Iterable[Draft], pool: Executor) -> Outputs:
    cases = [(draft, case) for draft in drafts for case in box.cases_of(draft)]
    jobs = [case.job for _, case in cases]
    in_pyodide = pool.submit(run_jobs, jobs, SECONDS)  # one batch, for Pyodide starts once
    runs = zip(cases, pool.map(in_cpython, jobs), in_pyodide.result(), strict=True)
    outputs: Outputs = {}
    failures = []
    for (draft, case), ran, outcome in runs:
        problems = box.case_problems(case, ran, from_pyodide(outcome))
        failures += [_failure(draft, case.values, problem) for problem in problems]
        outputs.setdefault(draft, []).append(Variant(case.values, outcome.output))
    require_none(failures)
    return outputs


def _failure(draft: Draft, values: parameters.Values, problem: box.Problem) -> str:
    line, message = problem
    at = f" with {parameters.described(values)}" if values else ""
    return f"{draft.place(line)}{at}: {message}"
