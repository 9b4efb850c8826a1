"""`proofbox export`."""

from argparse import Namespace
from pathlib import Path

from proofbox.cli.options import project_of
from proofbox.course.lesson import lesson_named
from proofbox.pipeline import Pipeline
from proofbox.plumbing.errors import InputError
from proofbox.plumbing.files import write_if_changed
from proofbox.plumbing.paths import shown
from proofbox.publish.export import is_export, single_file


def run(arguments: Namespace) -> int:
    pipeline = Pipeline(project_of(arguments))
    units = {unit.lesson: unit for unit in pipeline.project.course()}
    lesson = lesson_named(arguments.lesson, units)
    target: Path = arguments.to or Path(f"{lesson.slug}.html")
    if target.exists() and not (target.is_file() and is_export(target.read_bytes())):
        raise InputError(f"{shown(target)} exists and is not an export. Name another with --to.")
    course, _ = pipeline.publishable([units[lesson]], is_part=True)
    write_if_changed(target, single_file(course))
    print(f"Wrote {shown(target)} ({target.stat().st_size / 1e6:.1f} MB). It needs no network.")
    return 0
