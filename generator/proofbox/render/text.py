"""A lesson's text as HTML, with its charts and the places of its box and tasks."""

import importlib.metadata
import json
from collections.abc import Callable
from pathlib import Path

from markupsafe import Markup

from proofbox.course.model import MAIN_BOX, TASKS_SLOT, box_slot
from proofbox.course.parameters import Values
from proofbox.course.project import Unit
from proofbox.plumbing.cache import cached_folder
from proofbox.plumbing.errors import InputError
from proofbox.plumbing.files import digest
from proofbox.plumbing.paths import PACKAGE, shown
from proofbox.render.jinja import Source, inline_html, render_html

DRAWING_CODE = (PACKAGE / "charts.py", PACKAGE / "wording.py", PACKAGE / "render" / "drawing.py")


def body_html(unit: Unit, defaults: Values, has_tasks: bool) -> str:
    drawn: dict[str, str] = {}

    def chart(name: str, caller: Callable[[], str] = str) -> Markup:
        # The SVG goes in afterwards: Markdown would have to read all of it, for nothing.
        slot = f"<!--chart {name}-->"
        drawn[slot] = _chart(unit, name, defaults)
        caption = " ".join(inline_html(caller()).split())
        return _block(f'<figure class="chart">{slot}<figcaption>{caption}</figcaption></figure>')

    path = unit.lesson.folder / "lesson.md"
    slots = {"box": _block(box_slot(MAIN_BOX)), "tasks": _block(TASKS_SLOT if has_tasks else "")}
    with unit.lesson.blamed():
        page = render_html(Source.of(path), unit.names | slots | {"chart": chart})
    for name, slot, wanted in (("box", box_slot(MAIN_BOX), True), ("tasks", TASKS_SLOT, has_tasks)):
        if wanted and page.count(slot) != 1:
            raise InputError(f"{shown(path)} must hold {{{{ {name} }}}} once, on its own line.")
    for slot, svg in drawn.items():
        page = page.replace(slot, svg)
    return page


def _block(html: str) -> Markup:
    return Markup(f"\n\n{html}\n\n")


def _chart(unit: Unit, name: str, defaults: Values) -> str:
    def draw(folder: Path) -> None:
        from proofbox.render.drawing import chart_html  # matplotlib is slow to import

        (folder / "chart.html").write_text(chart_html(unit, name, defaults), "utf-8")

    version = importlib.metadata.version("matplotlib")
    key = digest(unit.digest, name, json.dumps(defaults), version, *DRAWING_CODE)
    return (cached_folder("charts", key, draw) / "chart.html").read_text("utf-8")
