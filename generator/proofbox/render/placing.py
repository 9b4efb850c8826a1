"""What a lesson's text calls to place its boxes, tasks and charts, and the check of the places."""

import html
import re
from collections.abc import Callable, Iterator, Mapping, Sequence

from markupsafe import Markup

from proofbox.course.model import MAIN_BOX, TASKS_SLOT, Parameter, box_slot
from proofbox.course.project import Unit
from proofbox.plumbing.errors import did_you_mean
from proofbox.render.chart_cache import chart_html
from proofbox.render.compiler import defined

_INDENTS = re.compile(r"^((?:\0\d+\0)*)[ \t]+", re.MULTILINE)  # after a line's marks


class _BoxPlacer(Markup):
    """Both `{{ box }}` and `{{ box("NAME") }}`."""

    def __call__(self, name: str = MAIN_BOX) -> Markup:
        return _block(box_slot(name))


class Placing:
    def __init__(self, unit: Unit, boxes: Mapping[str, Sequence[Parameter]], tasks: bool) -> None:
        self._unit, self._boxes = unit, boxes
        self._charts: list[str] = []
        self.names = {
            "box": _BoxPlacer(_block(box_slot(MAIN_BOX))),
            "tasks": _block(TASKS_SLOT if tasks else ""),
            "chart": self.chart,
        }

    def chart(self, name: str, box: str = "", caller: Callable[[], str] = str) -> Markup:
        if defined(box) and box not in self._boxes:
            raise ValueError(self._no_such_box(box))
        box = box or MAIN_BOX
        # The SVG goes in afterwards: Markdown would have to read all of it, for nothing.
        slot = f"<!--chart {len(self._charts)}-->"
        self._charts.append(chart_html(self._unit, str(name), self._boxes.get(box, ())))
        owner = f' data-box="{html.escape(box)}"' if box in self._boxes else ""
        caption = _INDENTS.sub(r"\1", caller())
        caption = caption and f"<figcaption>\n\n{caption}\n\n</figcaption>"
        return _block(f'<figure class="chart"{owner}>{slot}{caption}</figure>')

    def with_charts(self, page: str) -> str:
        for number, chart in enumerate(self._charts):
            page = page.replace(f"<!--chart {number}-->", chart)
        return page

    def misplaced(
        self, slots: Sequence[tuple[int, str]], snippets: Sequence[str]
    ) -> Iterator[tuple[int, str]]:
        placed: set[str] = set()
        for line, name in slots:
            if name in placed:
                yield line, f"{tag_of(name)} is on the page already. Keep one of the two."
            elif name not in (*self._boxes, *snippets, "tasks"):
                yield line, self._no_such_box(name)
            placed.add(name)

    def _no_such_box(self, name: str) -> str:
        fix = did_you_mean(name, self._boxes) or f" Write {name}.py.jinja, or take this out."
        return f"the lesson has no box {name!r}.{fix}"


def tag_of(name: str) -> str:
    return f"{{{{ {name} }}}}" if name in (MAIN_BOX, "tasks") else f'{{{{ box("{name}") }}}}'


def _block(markup: str) -> Markup:
    return Markup(f"\n\n{markup}\n\n")
