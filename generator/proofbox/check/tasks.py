"""Proof that each task's check accepts its solution and turns down every wrong answer."""

from collections.abc import Iterator

from proofbox.check.running import Ran
from proofbox.render.exercises import Exercise
from proofbox.runtime import Job


def task_jobs(box_source: str, exercise: Exercise) -> list[Job]:
    answers = (exercise.task.solution, *exercise.wrong.values())
    return [Job(answer, prelude=(box_source,), probe=exercise.task.check) for answer in answers]


def task_failures(exercise: Exercise, runs: Iterator[Ran]) -> Iterator[str]:
    """Takes one run for each of the task's jobs."""
    where = f"{exercise.place}: task {exercise.task.title!r}"
    if complaint := next(runs).failure:
        yield f"{where}: the solution does not pass: {complaint}"
    for name in exercise.wrong:
        if not next(runs).failure:
            yield f"{where}: {name} passes, so the check proves nothing"
