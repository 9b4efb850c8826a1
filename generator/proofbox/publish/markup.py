"""The HTML templates, and the filters that they use."""

import re

import jinja2

from proofbox.course.model import MAIN_BOX, TASKS_SLOT, Box, Course, Page, box_slot
from proofbox.course.parameters import defaults
from proofbox.plumbing.paths import SITE
from proofbox.publish import specs
from proofbox.publish.assets import Assets
from proofbox.publish.bundles import Bundles


class Templates:
    def __init__(
        self, course: Course, bundles: Bundles, assets: Assets, *, single_file: bool
    ) -> None:
        self._environment = jinja2.Environment(
            loader=jinja2.FileSystemLoader(SITE / "templates"),
            autoescape=True,
            undefined=jinja2.StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
        )
        self._environment.filters |= {function.__name__: function for function in FILTERS}
        self._environment.globals |= {
            "MAIN_BOX": MAIN_BOX,
            "TASKS_SLOT": TASKS_SLOT,
            "assets": assets.spec,
            "bundles": bundles,
            "course": course,
            "single_file": single_file,
            "stamp": assets.stamp,
        }

    def render(self, name: str, **context: object) -> str:
        return self._environment.get_template(f"{name}.html.jinja").render(context)


def parts_of(page: Page) -> list[str | Box]:
    """The lesson's text, its boxes and TASKS_SLOT, in order."""
    boxes = {box_slot(box.name): box for box in page.boxes}
    slots = "|".join(map(re.escape, [*boxes, TASKS_SLOT]))
    return [boxes.get(part, part) for part in re.split(f"({slots})", page.body_html)]


def runs_python(page: Page) -> bool:
    return bool(page.boxes) or any(task.check for task in page.tasks)


def opening(page: Page) -> list[str] | None:
    """As in `Manifest`, in site/runtime/runner.ts."""
    return next((sorted(box.needs.packages) for box in page.boxes[:1] if box.needs.full), None)


def task_heading(page: Page) -> str:
    """The tasks are sections of their own, unless one has begun before them."""
    return "h3" if "<h2" in page.body_html.partition(TASKS_SLOT)[0] else "h2"


def line_count(text: str) -> int:
    return len(text.splitlines())


def default_output(box: Box) -> str:
    wanted = defaults(box.parameters)
    return next(variant.output for variant in box.variants if variant.values == wanted)


FILTERS = (
    *(default_output, line_count, opening, parts_of, runs_python, task_heading),
    *(specs.box_specs, specs.lesson_spec, specs.right_choice, specs.task_specs, specs.ticks),
)
