"""The versioning lesson's charts, each with a panel for each change. Each returns its text."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any

from matplotlib.axes import Axes

from proofbox.charts import ACCENT, BAND, GOOD, INK, MUTED, WARN, Canvas, draw_change, draw_key
from proofbox.request import Results
from proofbox.wording import counted, interval, number

from .findings import changes_in

REPAIRS = {
    "Keep the old months": ("{change}/d_{k}", ACCENT, "o"),
    "Drop them": ("{change}/drop_{k}", WARN, "D"),
    "Control: drop them, no new rule": ("control_{k}", MUTED, "s"),
}
SERVED = {"v1 served": ("a", ACCENT, "o"), "v2 served": ("c", WARN, "D")}


def arms(canvas: Canvas, results: Results) -> str:
    rows = {"Old model": ("c", WARN), "Retrained": ("b", GOOD)}
    rows |= {f"{counted(k, 'month')} of v2": (f"d_{k}", ACCENT) for k in results["backfills"]}
    told = []
    for name, axes in _panels(canvas, results, 250, sharex=True, sharey=True):
        for at, (label, (arm, colour)) in enumerate(rows.items()):
            change = results["arms"][f"{name}/{arm}"]["change"]
            draw_change(axes, at, change, colour, across=True)
            told.append(f"{name}, {label.lower()}: {interval(change)}")
        axes.axvline(0, color=MUTED, linewidth=1, linestyle="--")
        axes.set_yticks(range(len(rows)), list(rows))
        axes.set(ylim=(len(rows) - 0.5, -0.5), xlabel="Change in AP")
        axes.locator_params(axis="x", nbins=3)
        axes.tick_params(labelbottom=True)
    return f"The change in average precision when v2 is served. {'; '.join(told)}."


def mixing(canvas: Canvas, results: Results) -> str:
    backfills = results["backfills"]
    told: list[str] = []
    for name, axes in _panels(canvas, results, 280, sharey=True):
        axes.axhline(0, color=MUTED, linewidth=1, linestyle="--")
        for shift, (arm, colour, marker) in zip((-0.2, 0, 0.2), REPAIRS.values(), strict=True):
            for at, k in enumerate(backfills):
                change = results["arms"][arm.format(change=name, k=k)]["change"]
                draw_change(axes, at + shift, change, colour, marker)
        axes.set_xticks(range(len(backfills)), map(str, backfills))
        axes.set(xlabel="Months that have v2", xlim=(-0.5, len(backfills) - 0.5))
        axes.set_ylabel("Change in AP" if canvas.narrow or not told else "")
        told += [
            f"{name} with {counted(k, 'month')} of v2: "
            + interval(results["contrasts"][f"{name}/d_{k} - {name}/drop_{k}"])
            for k in backfills
        ]
    draw_key(canvas, {label: style[1:] for label, style in REPAIRS.items()})
    return f"Average precision from keeping the old months, less dropping them. {'; '.join(told)}."


def drift(canvas: Canvas, results: Results) -> str:
    valid, test = (results["task"][split]["cutoffs"] for split in ("valid", "test"))
    months = [f"{datetime.fromisoformat(cutoff):%b}" for cutoff in valid + test]
    told = []
    for name, axes in _panels(canvas, results, 260):
        change = results["changes"][name]
        axes.axvspan(-0.5, len(valid) - 0.5, color=BAND, linewidth=0, zorder=0)
        axes.axhline(change["alarm"], color=INK, linewidth=1, linestyle="--")
        axes.annotate("alarm", (-0.4, change["alarm"]), (0, 4), textcoords="offset points")
        axes.plot(change["valid_psi"], "o-", color=ACCENT, linewidth=1.5, markersize=5)
        for label, (scenario, colour, marker) in SERVED.items():
            guards = change["guards"][scenario]
            at = range(len(valid), len(months))
            axes.plot(at, guards["psi"], f"{marker}-", color=colour, linewidth=1.5, markersize=5)
            told.append(
                f"{name}, {label}: {guards['months_fired']} of {len(test)} months are above the "
                f"alarm of {number(change['alarm'], 4)}"
            )
        axes.set_xticks(range(len(months)), months, fontsize=11)
        axes.margins(y=0.15)
        axes.set(xlim=(-0.5, len(months) - 0.5), ylim=(0, None), ylabel="PSI")
    draw_key(canvas, {label: style[1:] for label, style in SERVED.items()})
    return f"PSI against the training rows, by month. {'; '.join(told)}."


def _panels(
    canvas: Canvas, results: Results, height: int, **options: Any
) -> Iterator[tuple[str, Axes]]:
    names = changes_in(results)
    for name, axes in zip(names, canvas.panels(len(names), height, **options), strict=True):
        axes.set_title(f"A new rule for {name}")
        yield name, axes
