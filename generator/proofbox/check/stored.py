"""Stored results against a rebuild from the raw data."""

import sys
from collections.abc import Sequence
from pathlib import Path

from proofbox.check.batch import require_none, shortened
from proofbox.check.values import differences
from proofbox.course import results
from proofbox.course.project import Unit
from proofbox.plumbing.cache import cached_folder
from proofbox.plumbing.files import digest
from proofbox.plumbing.paths import PACKAGE, shown
from proofbox.request import Request


def check_against_data(units: Sequence[Unit], request: Request, folder: Path) -> list[Unit]:
    """Returns the lessons that could be checked: those whose lab has a rebuild."""
    checked = [unit for unit in units if unit.lesson.has_data_check]
    require_none(
        [
            f"{shown(results.path_of(unit.lesson, folder))}: {failure}"
            for unit in checked
            for failure in shortened(_failures(unit, request))
        ]
    )
    return checked


def check_new_results(units: Sequence[Unit], request: Request, folder: Path) -> None:
    """Skipped only where these very results have passed on the same files, with the same code."""

    def check(_: Path) -> None:
        print("Checking the results against a rebuild from the raw data ...", file=sys.stderr)
        check_against_data(due, request, folder)

    due = [unit for unit in units if unit.lesson.has_data_check]
    for name in [unit.lesson.name for unit in units if unit not in due]:
        print(f"{name} has no rebuild_lab.py, so its results are not checked.", file=sys.stderr)
    if not due:
        return
    given = [*request.data, *filter(None, [request.settings])]
    inputs = [file for path in given for file in (path, *sorted(path.rglob("*"))) if file.is_file()]
    code = [*sorted(PACKAGE.rglob(kind)) for kind in ("*.py", "*.sql")]
    cached_folder("passed", digest(*(unit.digest for unit in due), *inputs, *code), check)
    for unit in due:
        unit.results[results.PASSED_DATA_CHECK] = True


def _failures(unit: Unit, request: Request) -> list[str]:
    figures = unit.lesson.call("rebuild_lab", "compare", unit.results, request)
    if not figures:
        return ["its rebuild_lab.py compared nothing"]
    return [
        f"{name}: stored {stored}, the rebuild has {rebuilt}"
        for figure in figures
        for name, stored, rebuilt in differences(
            figure.name, figure.stored, figure.rebuilt, figure.tolerance
        )
    ]
