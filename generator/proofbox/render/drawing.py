"""From a lesson's chart function to compact inline SVG in the page's colours."""

import ast
import html
import io
import json
import re
import traceback
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import matplotlib
from cycler import cycler

from proofbox import charts
from proofbox.course.model import Parameter
from proofbox.course.parameters import Values, defaults
from proofbox.course.project import Unit
from proofbox.plumbing.errors import InputError, Mistakes, did_you_mean
from proofbox.plumbing.files import digest
from proofbox.plumbing.paths import shown
from proofbox.render.python_source import literal

STYLE: dict[Any, Any] = {
    "svg.fonttype": "none",
    "font.size": 12,
    "text.parse_math": False,  # a "$" in the data is a dollar
    "text.color": charts.INK,
    "figure.facecolor": "none",
    "axes.facecolor": "none",
    "axes.edgecolor": charts.MUTED,
    "axes.labelcolor": charts.MUTED,
    "axes.prop_cycle": cycler(color=[charts.ACCENT, charts.WARN, charts.GOOD, charts.MUTED]),
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.spines.left": False,
    "axes.axisbelow": True,
    "axes.grid": True,
    "axes.grid.axis": "y",
    "axes.titlesize": 13,
    "axes.titlelocation": "left",
    "grid.color": charts.GRID,
    "legend.frameon": False,
    "lines.linewidth": 2,
    "xtick.color": charts.MUTED,
    "ytick.color": charts.MUTED,
    "ytick.major.size": 0,
}
_TAG = re.compile(r"<[^>]+>")


class _BoxCanvas(charts.Canvas):
    """Refuses a layer that its box could never show."""

    def __init__(self, width: int, parameters: Sequence[Parameter], mistakes: Mistakes) -> None:
        super().__init__(width)
        self._offered = {each.name: [one.literal for one in each.choices] for each in parameters}
        self._mistakes = mistakes

    def when(self, **parameters: object) -> Any:
        caller = traceback.extract_stack(limit=2)[0]
        place = f"{shown(Path(caller.filename))}:{caller.lineno}"
        for name, value in parameters.items():
            if name not in self._offered:
                other_box = ' For another box, write chart("...", box="NAME") in the text.'
                fix = did_you_mean(name, self._offered) or other_box
                self._mistakes.add(f"{place}: the chart's box has no parameter {name}.{fix}")
            elif equal := [
                one for one in map(ast.literal_eval, self._offered[name]) if one == value
            ]:
                parameters[name] = equal[0]  # as the box writes it: 1.0 for 1
            else:
                self._mistakes.add(
                    f"{place}: the chart's box does not offer {name} = {literal(value)}. "
                    f"Use one of {', '.join(self._offered[name])}."
                )
        return super().when(**parameters)


def drawn(unit: Unit, name: str, parameters: Sequence[Parameter]) -> str:
    """The chart at both widths. The page's styles show the one that fits."""
    widths = {"wide": charts.WIDE, "narrow": charts.NARROW}
    return "".join(_drawn(unit, name, parameters, kind, width) for kind, width in widths.items())


def _drawn(unit: Unit, name: str, parameters: Sequence[Parameter], kind: str, width: int) -> str:
    prefix, svg, mistakes = f"{name}-{kind}-{digest(repr(parameters))}", io.StringIO(), Mistakes()
    with matplotlib.rc_context(), warnings.catch_warnings():
        matplotlib.rcdefaults()
        matplotlib.rcParams.update({**STYLE, "svg.hashsalt": prefix})
        warnings.filterwarnings("ignore", "Glyph .* missing")  # the browser sets the text
        canvas = _BoxCanvas(width, parameters, mistakes)
        alternative = unit.lesson.call("charts", name, canvas, unit.results)
        mistakes.require_none()
        canvas.figure.savefig(svg, format="svg")
    if not isinstance(alternative, str) or not alternative.strip():
        path = shown(unit.lesson.folder / "charts.py")
        raise InputError(f"{path}: `{name}` must return the chart's text alternative.")
    label = html.escape(alternative)
    layers: dict[str, Values] = {
        layer: {name: literal(value) for name, value in when.items()}
        for layer, when in canvas.layers.items()
    }
    body = _inline(svg.getvalue(), layers, defaults(parameters))
    return f'<div class="{kind}" role="img" aria-label="{label}">{body}</div>'


def _inline(svg: str, layers: dict[str, Values], initial: Values) -> str:
    def group(found: re.Match[str]) -> str:
        when = layers.get(found[1])
        if when is None:
            return "<g>"  # matplotlib's ids would repeat from chart to chart
        hidden = "" if when.items() <= initial.items() else ' display="none"'
        return f'<g data-when="{html.escape(json.dumps(when))}"{hidden}>'

    box = re.search(r'viewBox="[^"]+"', svg)
    assert box
    svg = svg[svg.index("</metadata>") :].removeprefix("</metadata>")
    svg = re.sub(r"<style.*?</style>", "", svg, flags=re.DOTALL)  # inline, it would style the page
    svg = re.sub(r'<g id="([^"]+)">', group, _TAG.sub(lambda tag: _compact(tag[0]), svg))
    svg = re.sub(r">\s+<", "><", svg.strip())
    return f'<svg {box[0]} aria-hidden="true" stroke-linejoin="round">{svg}'


def _compact(tag: str) -> str:
    for colour, variable in charts.CSS_VARIABLES.items():
        tag = tag.replace(colour, f"var(--{variable})")
    tag = re.sub(r"""font-family: [^;"]*;? ?|transform="rotate\(-0 [^)]*\)" ?""", "", tag)
    if "transform=" not in tag:
        tag = re.sub(r"(\.\d\d)\d+", r"\1", tag)
    return re.sub(r"\s+", " ", tag)
