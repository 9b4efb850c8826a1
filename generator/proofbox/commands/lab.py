"""`proofbox lab`."""

import sys
from argparse import Namespace
from pathlib import Path
from typing import Any

from proofbox.engine import changes, results
from proofbox.engine.check.stored import check_against_data
from proofbox.engine.lesson import Lesson
from proofbox.engine.project import Project, Unit
from proofbox.errors import InputError, did_you_mean
from proofbox.files import cached_folder, digest
from proofbox.paths import PACKAGE, shown
from proofbox.request import Request, Results
from proofbox.wording import listed

DEFAULT_SETTINGS = Path("proofbox.toml")


def run(arguments: Namespace) -> int:
    project = Project.of(arguments)
    lessons = _chosen(project, arguments.names)
    request = request_of(arguments, seeds=arguments.seeds, dask=arguments.dask)
    before = {lesson: _previous(lesson, project.results) for lesson in lessons}
    units = [Unit(lesson, _found(lesson, request)) for lesson in lessons]
    _closing_check(units, request, project.results)
    reports = [changes.report(unit.lesson, before[unit.lesson], unit.results) for unit in units]
    results.write({unit.lesson: unit.results for unit in units}, project.results)
    print(f"Stored the results in {shown(project.results)}. `build` makes the lessons from them.")
    print(*reports, sep="\n")
    return 0


def request_of(arguments: Namespace, **options: Any) -> Request:
    settings = arguments.settings or (DEFAULT_SETTINGS if DEFAULT_SETTINGS.exists() else None)
    return Request(tuple(arguments.data or ()), settings, **options)


def _closing_check(units: list[Unit], request: Request, folder: Path) -> None:
    """Skipped only where these very results have passed on the same files, with the same code."""

    def check(_: Path) -> None:
        print("Checking the results against a rebuild from the raw data ...", file=sys.stderr)
        check_against_data(units, request, folder)

    given = [*request.data, *filter(None, [request.settings])]
    inputs = [file for path in given for file in (path, *sorted(path.rglob("*"))) if file.is_file()]
    code = [path for kind in ("*.py", "*.sql") for path in sorted(PACKAGE.rglob(kind))]
    cached_folder("passed", digest(*(unit.digest for unit in units), *inputs, *code), check)
    for unit in units:
        if unit.lesson.has("rebuild_lab"):
            unit.results["checked_against_data"] = True


def _chosen(project: Project, names: list[str]) -> list[Lesson]:
    labs = {each.slug: each for each in project.known_lessons().values() if each.has("lab")}
    slugs = dict.fromkeys(name.replace("_", "-") for name in names)
    for slug in slugs:
        if slug not in labs:
            fix = did_you_mean(slug, labs) or f" Choose from {listed(labs)}."
            raise InputError(f"No lesson with a lab is named {slug!r}.{fix}")
    lessons = [labs[slug] for slug in slugs or labs]
    return sorted(lessons, key=lambda lesson: lesson.description["order"])


def _previous(lesson: Lesson, folder: Path) -> Results | None:
    try:
        return results.read(lesson, folder)
    except results.NewerFormatError:
        raise
    except InputError:  # missing or damaged, which is what a rerun mends
        return None


def _found(lesson: Lesson, request: Request) -> Results:
    found = lesson.call("lab", "run", request)
    try:
        return results.enveloped(found)
    except (TypeError, ValueError) as error:
        raise InputError(
            f"{shown(lesson.folder / 'lab.py')}: `run` must return a dict that JSON can hold: "
            f"{error}."
        ) from None
