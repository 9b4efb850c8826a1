"""The HTML templates, and the filters that they use."""

import re

import jinja2

from proofbox.course.model import MAIN_BOX, TASKS_SLOT, Box, Course, Page, Task, box_slot
from proofbox.plumbing.files import digest
from proofbox.plumbing.paths import SITE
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
            "BOX_SLOT": box_slot(MAIN_BOX),
            "TASKS_SLOT": TASKS_SLOT,
            "assets": assets.spec,
            "bundles": bundles,
            "course": course,
            "single_file": single_file,
            "stamp": assets.stamp,
        }

    def render(self, name: str, **context: object) -> str:
        return self._environment.get_template(f"{name}.html.jinja").render(context)


def around_slots(body_html: str) -> list[str]:
    """The lesson's text and its slots, in order."""
    return re.split(f"({box_slot(MAIN_BOX)}|{TASKS_SLOT})", body_html)


def line_count(text: str) -> int:
    return len(text.splitlines())


def default_output(box: Box) -> str:
    defaults = {parameter.name: parameter.default for parameter in box.parameters}
    return next(variant.output for variant in box.variants if variant.values == defaults)


def box_spec(page: Page) -> dict[str, object]:
    """`BoxSpec` in site/box/spec.ts."""
    return {
        "slug": page.slug,
        "fileName": page.boxes[0].file_name,
        "digest": digest(page.boxes[0].source),
        "parameters": [
            {"name": parameter.name, "literals": [choice.literal for choice in parameter.choices]}
            for parameter in page.boxes[0].parameters
        ],
        "variants": [vars(variant) for variant in page.boxes[0].variants],
    }


def task_spec(task: Task, box: Box) -> dict[str, str]:
    """`TaskSpec` in site/page/task-card.ts."""
    return {"name": task.title, "digest": digest(box.source, task.check), "check": task.check}


def solution_label(task: Task) -> str:
    """The label of the right choice."""
    return next(each.label for each in task.choices if task.solution == each.as_answer)


FILTERS = (around_slots, box_spec, default_output, line_count, solution_label, task_spec)
