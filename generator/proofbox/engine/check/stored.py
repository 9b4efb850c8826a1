"""Stored results against a rebuild from the raw data."""

from collections.abc import Sequence
from pathlib import Path

from proofbox.engine import results
from proofbox.engine.check.course import require_none
from proofbox.engine.check.values import differences
from proofbox.engine.project import Unit
from proofbox.paths import shown
from proofbox.request import Request


def check_against_data(units: Sequence[Unit], request: Request, folder: Path) -> list[Unit]:
    """Returns the lessons that could be checked: those whose lab has a rebuild."""
    checked = [unit for unit in units if unit.lesson.has("rebuild_lab")]
    require_none(
        [
            f"{shown(results.path_of(unit.lesson, folder))}: {failure}"
            for unit in checked
            for failure in _failures(unit, request)
        ]
    )
    return checked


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
