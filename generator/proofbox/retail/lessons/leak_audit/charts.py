"""The leak audit's charts, each with a lane for each field. Each returns its text alternative."""

import math
from datetime import datetime, timedelta
from typing import Any

from matplotlib.axes import Axes

from proofbox.charts import ACCENT, BAND, INK, MUTED, PAPER, WARN, Canvas, draw_key
from proofbox.request import Results
from proofbox.wording import date, number, percent

from .findings import THRESHOLDS, example_of, fields_of

RATE_TICKS = {0: "0", 0.001: "0.1%", 0.01: "1%", 0.1: "10%", 1: "100%"}


def timeline(canvas: Canvas, results: Results) -> str:
    customer, rows, changes = example_of(results)
    axes, told = _lanes(canvas, list(fields_of(results))), []
    for lane, name in enumerate(fields_of(results)):
        if not (latest := changes.get(name)):
            told.append(_no_history(axes, lane, name))
            continue
        leaking = [row for row in rows if latest > row]
        _dots(axes, rows[len(leaking) :], lane, "o", color=ACCENT, markersize=4.5)
        _dots(axes, leaking, lane, "x", color=WARN, markersize=5.5, markeredgewidth=1.5)
        _dots(axes, [latest], lane, "d", color=INK, markeredgecolor=PAPER, markersize=9)
        told.append(f"{name} was last set on {date(str(latest))}, after {len(leaking)} of them")
    _label_months(axes, most=3 if canvas.narrow else 7)
    series = {"Latest change": (INK, "d"), "Row that leaks": (WARN, "x"), "Safe row": (ACCENT, "o")}
    draw_key(canvas, series)
    return f"The {len(rows)} training rows of customer {customer}: {'; '.join(told)}."


def rates(canvas: Canvas, results: Results) -> str:
    fields, told = fields_of(results), []
    axes = _lanes(canvas, list(fields))
    for lane, (name, field) in enumerate(fields.items()):
        if field["leak_rate"] is None:
            told.append(_no_history(axes, lane, name))
            continue
        differing = field["differing_rows"] / field["rows"]
        axes.plot(field["leak_rate"], lane - 0.14, "D", color=WARN, clip_on=False)
        axes.plot(differing, lane + 0.14, "o", color=ACCENT, clip_on=False)
        told.append(f"{name} {percent(field['leak_rate'], 2)} and {percent(differing, 2)}")
    for threshold, label in THRESHOLDS.items():
        with canvas.when(THRESHOLD=threshold):
            axes.axvline(threshold, color=INK, linewidth=1, linestyle="--")
            place = axes.get_xaxis_transform()
            axes.text(threshold, 1.01, label, transform=place, ha="center", va="bottom")
    axes.set_xscale("symlog", linthresh=0.001)
    axes.set_xticks(list(RATE_TICKS), RATE_TICKS.values())
    axes.minorticks_off()
    axes.set(xlim=(-0.0002, 1.4), xlabel="Share of training rows")
    draw_key(canvas, {"Leak": (WARN, "D"), "Really differ": (ACCENT, "o")})
    rows = number(results["task"]["train"]["rows"])
    return f"Of {rows} rows, the shares that leak and that really differ: {'; '.join(told)}."


def _lanes(canvas: Canvas, names: list[str]) -> Axes:
    """Axes with a lane for each name, and a band behind the field that the box shows."""
    axes = canvas.axes(height=(150 if canvas.narrow else 100) + 30 * len(names))
    for lane, name in enumerate(names):
        with canvas.when(FIELD=name):
            axes.axhspan(lane - 0.5, lane + 0.5, color=BAND, linewidth=0, zorder=0)
    axes.set_yticks(range(len(names)), names, fontsize=11 if canvas.narrow else None)
    axes.set_ylim(len(names) - 0.5, -0.5)
    return axes


def _no_history(axes: Axes, lane: int, name: str) -> str:
    place = axes.get_yaxis_transform()
    axes.text(0.03, lane, "no history", transform=place, va="center", color=MUTED)
    return f"{name} has no history"


def _dots(axes: Axes, times: list[datetime], lane: int, marker: str, **style: Any) -> None:
    axes.plot(list(map(_in_months, times)), [lane] * len(times), marker, **style)


def _in_months(time: datetime) -> float:
    return (
        12 * time.year
        + time.month
        - 1
        + (time - datetime(time.year, time.month, 1)) / timedelta(31)
    )


def _label_months(axes: Axes, most: int) -> None:
    first, last = map(math.ceil, axes.get_xlim())
    ticks = range(first, last, math.ceil((last - first) / most))
    axes.set_xticks(ticks, [f"{datetime(at // 12, at % 12 + 1, 1):%b %Y}" for at in ticks])
