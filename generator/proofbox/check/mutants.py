"""How strong the checks are: which small slips in a box or a solution nothing notices."""

import os
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from dataclasses import dataclass

from tqdm import tqdm

from proofbox.check.cases import Case, cases_of
from proofbox.check.running import Ran, in_cpython
from proofbox.check.slips import Slip, slips_in
from proofbox.check.tasks import job_for
from proofbox.course.model import Task
from proofbox.course.parameters import defaults
from proofbox.render.drafts import BoxDraft
from proofbox.render.exercises import Exercise
from proofbox.runtime import Job

BATCH = 40
LEAST_PATIENCE = 1.0  # seconds, after which a slip has made an endless loop
SLOWDOWN = 10  # or this many times as long as the code takes without it


@dataclass(frozen=True)
class Survivor:
    place: str
    before: str
    after: str
    changes_output: bool


@dataclass(frozen=True)
class _Trial:
    """One thing that may notice a slip."""

    job: Callable[[str], Job]  # from the source with the slip
    passes: Callable[[Ran], bool] = lambda _: True


@dataclass(frozen=True)
class _Subject:
    source: str
    slips: list[Slip]
    trials: list[_Trial]
    place: Callable[[int], str]
    is_box: bool


def survivors(
    boxes: Sequence[BoxDraft], tasks: Sequence[tuple[Exercise, Task]]
) -> tuple[int, list[Survivor]]:
    """How many slips were tried, and those that pass. The code itself must have passed."""
    judged = [(exercise, task) for exercise, task in tasks if task.check]
    subjects = [_of_box(draft, judged) for draft in boxes]
    subjects += [_of_solution(exercise, task) for exercise, task in judged if not task.choices]
    total = sum(len(subject.slips) for subject in subjects)
    pause = 0.1 if sys.stderr.isatty() else 10  # a log keeps every redrawing
    with (
        ThreadPoolExecutor(os.process_cpu_count()) as pool,
        tqdm(desc="slips", total=total, unit="slip", mininterval=pause, leave=False) as bar,
    ):
        return total, [*_survivors(each, pool, bar.update) for each in subjects]


def _of_box(draft: BoxDraft, tasks: Sequence[tuple[Exercise, Task]]) -> _Subject:
    def by_case(case: Case) -> _Trial:
        return _Trial(case.job, lambda ran: not any(case.problems(ran)))

    def by_task(exercise: Exercise, task: Task) -> _Trial:
        later, offer = exercise.prelude[1:], exercise.offer
        return _Trial(lambda source: job_for(task, [source, *later], task.solution, offer))

    usual = defaults(draft.parameters)
    cases = sorted(cases_of(draft), key=lambda case: (-len(case.questions), case.values != usual))
    trials = list(map(by_case, cases))
    trials += [by_task(*each) for each in tasks if each[0].prelude[:1] == (draft.source,)]
    return _Subject(draft.source, slips_in(draft.source, usual), trials, draft.place, is_box=True)


def _of_solution(exercise: Exercise, task: Task) -> _Subject:
    def place(line: int) -> str:
        return exercise.table.place("solution", line)

    trial = _Trial(lambda source: job_for(task, exercise.prelude, source, exercise.offer))
    return _Subject(task.solution, slips_in(task.solution), [trial], place, is_box=False)


def _survivors(
    subject: _Subject, pool: Executor, advance: Callable[[int], object]
) -> Iterator[Survivor]:
    """Trial by trial, since the first notices most."""
    alive, changing = subject.slips, set()
    for trial in subject.trials:
        if not alive:
            break
        started = time.monotonic()
        (unslipped,) = in_cpython([trial.job(subject.source)])
        patience = max(LEAST_PATIENCE, SLOWDOWN * (time.monotonic() - started))
        runs = _run_all([trial.job(slip.source) for slip in alive], patience, pool)
        passed = []
        for slip, ran in zip(alive, runs, strict=True):
            if ran.failure or not trial.passes(ran):
                advance(1)
            else:
                passed.append(slip)
                changing |= {slip} if subject.is_box and ran.output != unslipped.output else set()
        alive = passed
    advance(len(alive))
    for slip in alive:
        yield Survivor(subject.place(slip.line), slip.before, slip.after, slip in changing)


def _run_all(jobs: Sequence[Job], seconds: float, pool: Executor) -> Iterator[Ran]:
    def run(start: int) -> list[Ran]:
        batch, runs = jobs[start : start + size], list[Ran]()
        while len(runs) < len(batch):  # go on after one that hangs
            runs += in_cpython(batch[len(runs) :], seconds)
        return runs

    size = min(BATCH, -(-len(jobs) // (os.process_cpu_count() or 1)))
    return (*runs for runs in pool.map(run, range(0, len(jobs), size)))
