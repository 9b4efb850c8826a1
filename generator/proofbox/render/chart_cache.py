"""A lesson's charts, each drawn once for its code, its results and its box."""

import functools
import importlib.metadata
from collections.abc import Sequence
from pathlib import Path

from proofbox.course.model import Parameter
from proofbox.course.project import Unit
from proofbox.plumbing.cache import cached_folder
from proofbox.plumbing.files import digest
from proofbox.plumbing.paths import PACKAGE

DRAWING_CODE = (PACKAGE / "charts.py", PACKAGE / "wording.py", PACKAGE / "render" / "drawing.py")


def chart_html(unit: Unit, name: str, parameters: Sequence[Parameter]) -> str:
    def draw(folder: Path) -> None:
        from proofbox.render.drawing import drawn  # slow, and not on the chart's time

        with unit.lesson.blamed():  # each chart has its own time, apart from the text's
            html = drawn(unit, name, parameters)
        (folder / "chart.html").write_text(html, "utf-8")

    key = digest(unit.digest, name, repr(parameters), _tools())
    return (cached_folder("charts", key, draw) / "chart.html").read_text("utf-8")


@functools.cache
def _tools() -> str:
    return digest(importlib.metadata.version("matplotlib"), *DRAWING_CODE)
