"""`proofbox check`."""

from argparse import Namespace
from pathlib import Path

from proofbox.check.stored import check_against_data
from proofbox.cli.build import report_checked
from proofbox.cli.options import project_of, request_of
from proofbox.course.lesson import lesson_named
from proofbox.course.project import Project, Unit
from proofbox.pipeline import Pipeline
from proofbox.plumbing.errors import Mistakes
from proofbox.render.lesson import LessonDraft
from proofbox.request import Request
from proofbox.wording import counted, listed, number
lazy from proofbox.check.browser.press_run import press_run_everywhere
lazy from proofbox.check.mutants import survivors


def run(arguments: Namespace) -> int:
    project = project_of(arguments)
    if not arguments.browser:  # a published site is checked alone: it may come from elsewhere
        _check_on_disk(project, arguments)
    if arguments.browser is not None:
        variants = press_run_everywhere(arguments.browser or project.out)
        print(f"Pressed Run in the browser at {counted(variants, 'setting')}: all as checked.")
    return 0


def _check_on_disk(project: Project, arguments: Namespace) -> None:
    units, pipeline, mistakes = project.course(), Pipeline(project), Mistakes()
    with mistakes.noting():
        course, lessons = pipeline.checked(units, on_disk=True)
        report_checked(course, ": all pass.")
        if arguments.mutants is not None:
            _report_survivors(pipeline, lessons, arguments.mutants)
    if arguments.data is not None or arguments.full:  # whatever state the boxes are in
        with mistakes.noting():
            _check_results(units, request_of(arguments, full=arguments.full), project.results)
    mistakes.require_none()


def _check_results(units: list[Unit], request: Request, folder: Path) -> None:
    names = [unit.lesson.name for unit in check_against_data(units, request, folder)]
    depth = "in full" if request.full else "without the slow parts that --full adds"
    print(
        f"Rebuilt {listed(names)} from the raw data, {depth}: the stored results agree."
        if names
        else "No lesson here has a rebuild_lab.py, so nothing was held against the data."
    )


def _report_survivors(pipeline: Pipeline, lessons: list[LessonDraft], names: list[str]) -> None:
    by_lesson = {each.unit.lesson: each for each in lessons}
    chosen = [by_lesson[lesson_named(name, by_lesson)] for name in names] or lessons
    tried, found = survivors(
        [*each.boxes for each in chosen],
        [(task, pipeline.checker.task(task)) for each in chosen for task in each.exercises],
    )
    print(f"Made {counted(tried, 'slip')}, and the checks noticed {number(tried - len(found))}.")
    for slip in found:
        effect = " (changes the output)" if slip.changes_output else ""
        print(f"  {slip.place}: {slip.before} -> {slip.after}{effect}")
