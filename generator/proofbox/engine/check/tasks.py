"""Proof that each task's check accepts its solution and turns down every wrong answer."""

from collections.abc import Iterator, Mapping, Sequence

from proofbox.engine.check.running import SECONDS, from_pyodide
from proofbox.engine.generate import Draft
from proofbox.engine.tasks import Exercise
from proofbox.runtime import Job, run_jobs


def task_failures(boxes: Mapping[Draft, Sequence[Exercise]]) -> list[str]:
    jobs = [
        Job(answer, prelude=draft.source, probe=exercise.task.check)
        for draft, exercises in boxes.items()
        for exercise in exercises
        for answer in (exercise.task.solution, *exercise.wrong.values())
    ]
    outcomes = run_jobs(jobs, SECONDS) if jobs else []
    complaints = (from_pyodide(outcome).failure for outcome in outcomes)
    return [
        f"{exercise.place}: task {exercise.task.title!r}: {problem}"
        for exercises in boxes.values()
        for exercise in exercises
        for problem in _problems(exercise, complaints)
    ]


def _problems(exercise: Exercise, complaints: Iterator[str]) -> Iterator[str]:
    if complaint := next(complaints):
        yield f"the solution does not pass: {complaint}"
    for name in exercise.wrong:
        if not next(complaints):
            yield f"{name} passes, so the check proves nothing"
