"""From a lesson's chart function to compact inline SVG in the page's colours."""

import html
import io
import json
import re
import warnings
from typing import Any

import matplotlib
from cycler import cycler

from proofbox import charts
from proofbox.course.parameters import Values
from proofbox.course.project import Unit
from proofbox.plumbing.errors import InputError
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


def chart_html(unit: Unit, name: str, defaults: Values) -> str:
    """The chart at both widths. The page's styles show the one that fits."""
    widths = {"wide": charts.WIDE, "narrow": charts.NARROW}
    return "".join(_drawn(unit, name, defaults, kind, width) for kind, width in widths.items())


def _drawn(unit: Unit, name: str, defaults: Values, kind: str, width: int) -> str:
    prefix, svg = f"{name}-{kind}", io.StringIO()
    with matplotlib.rc_context(), warnings.catch_warnings():
        matplotlib.rcdefaults()
        matplotlib.rcParams.update({**STYLE, "svg.hashsalt": prefix})
        warnings.filterwarnings("ignore", "Glyph .* missing")  # the browser sets the text
        canvas = charts.Canvas(width)
        alternative = unit.lesson.call("charts", name, canvas, unit.results)
        canvas.figure.savefig(svg, format="svg")
    if not isinstance(alternative, str) or not alternative.strip():
        path = shown(unit.lesson.folder / "charts.py")
        raise InputError(f"{path}: `{name}` must return the chart's text alternative.")
    label = html.escape(alternative)
    layers: dict[str, Values] = {
        layer: {name: literal(value) for name, value in when.items()}
        for layer, when in canvas.layers.items()
    }
    body = _inline(svg.getvalue(), layers, defaults)
    return f'<div class="{kind}" role="img" aria-label="{label}">{body}</div>'


def _inline(svg: str, layers: dict[str, Values], defaults: Values) -> str:
    def group(found: re.Match[str]) -> str:
        when = layers.get(found[1])
        if when is None:
            return "<g>"  # matplotlib's ids would repeat from chart to chart
        hidden = "" if when.items() <= defaults.items() else ' display="none"'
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
