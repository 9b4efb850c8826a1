"""The freshness lesson's charts. Each returns its text alternative."""

from collections.abc import Sequence
from datetime import datetime, timedelta

import numpy as np
from matplotlib.axes import Axes

from proofbox.charts import ACCENT, BAND, GOOD, INK, MUTED, WARN, Canvas, draw_change, draw_key
from proofbox.request import Results
from proofbox.wording import counted, date, interval, number, verdict

from .findings import Lag, lags_of

ARMS = {"stale": (ACCENT, "o"), "matched": (GOOD, "s"), "aged": (WARN, "D")}
DAY_TICKS = (0, 7, 30, 90, 180, 365, 730, 1460)


def timeline(canvas: Canvas, results: Results) -> str:
    customer, lags = results["customer"], lags_of(results)
    cutoff = datetime.fromisoformat(customer["cutoff"])
    axes = canvas.axes(height=240)

    def place(invoice: Results) -> float:
        """The square root of its age stretches the last days, where the short lags are."""
        return float(np.sqrt((cutoff - datetime.fromisoformat(invoice["time"])) / timedelta(1)))

    def draw(invoices: Sequence[Results], colour: str, marker: str) -> None:
        at, amounts = list(map(place, invoices)), [each["amount"] for each in invoices]
        axes.vlines(at, 0, amounts, color=colour, linewidth=1.5)
        axes.plot(at, amounts, marker, color=colour)

    past = [each for each in customer["invoices"] if each["time"] < customer["cutoff"]]
    draw(past, ACCENT, "o")
    for lag in lags:
        with canvas.when(LAG=lag.name):
            axes.axvspan(0, np.sqrt(lag.hours / 24), color=BAND, zorder=0, linewidth=0)
            draw(lag.hidden, WARN, "D")
            axes.annotate(
                f"Lag {lag.name} hides {counted(len(lag.hidden), 'invoice')}",
                (1, 1.04),
                xycoords="axes fraction",
                ha="right",
                fontweight="bold",
            )
    oldest = max(place(past[0]), np.sqrt(lags[-1].hours / 24)) * 1.04
    ticks = [day for day in DAY_TICKS if np.sqrt(day) < oldest]
    axes.axvline(0, color=INK, linewidth=1)
    axes.set_xticks(np.sqrt(ticks), map(str, ticks))
    axes.set(xlim=(oldest, -0.01 * oldest), xlabel="Days before the cutoff")
    axes.set_ylabel(f"Amount {results['data']['currency']}".strip())
    hides = "; ".join(f"{lag} hides {len(lag.hidden)}" for lag in lags[1:])
    return (
        f"A timeline of the {counted(len(past), 'invoice')} of customer {customer['id']} before "
        f"{date(customer['cutoff'])}. A lag of {hides}."
    )


def ap_by_lag(canvas: Canvas, results: Results) -> str:
    lags, backdrop = lags_of(results), canvas.axes(height=360)
    fresh = lags[0].arms["stale"]["mean_ap"]
    for at, lag in enumerate(lags):
        with canvas.when(LAG=lag.name):
            backdrop.axvspan(at - 0.5, at + 0.5, color=BAND, linewidth=0)
    for arms in (["stale"], ["stale", "aged"]):
        with canvas.when(AGED="aged" in arms):
            axes = backdrop.twinx()  # a scale for each, or aged would flatten stale
            axes.yaxis.tick_left()
            axes.axhline(fresh, color=MUTED, linewidth=1, linestyle="--")
            axes.annotate("fresh", (len(lags) - 1, fresh), (8, 4), textcoords="offset points")
            for arm in arms:
                _draw_means(axes, lags, arm)
            _draw_seeds_and_intervals(axes, lags, arms[-1], fresh)
    _label_lags(canvas, backdrop, lags)
    backdrop.set_xlim(right=len(lags) * (1.1 if canvas.narrow else 1) - 0.3)  # for the labels
    backdrop.set_yticks([])
    backdrop.set_title("Average precision")
    by_lag = "; ".join(
        f"at {lag} {number(lag.arms['stale']['mean_ap'], 4)}, {verdict(lag.change())}"
        for lag in lags[1:]
    )
    return (
        f"Mean average precision is {number(fresh, 4)} with fresh rows. With stale rows: {by_lag}."
    )


def three_arms(canvas: Canvas, results: Results) -> str:
    lags = lags_of(results)[1:]
    lags = [lag for lag in lags if "matched" in lag.arms] or lags[:1]
    axes = canvas.axes(height=300)
    axes.axhline(0, color=MUTED, linewidth=1, linestyle="--")
    for shift, (arm, (colour, marker)) in zip((-0.22, 0, 0.22), ARMS.items(), strict=True):
        for at, lag in enumerate(lags):
            if arm in lag.arms:
                draw_change(axes, at + shift, lag.change(arm), colour, marker)
    _label_lags(canvas, axes, lags)
    axes.set_ylabel("Change in AP from fresh")
    last = lags[-1]
    draw_key(canvas, {arm: style for arm, style in ARMS.items() if arm in last.arms})
    changes = "; ".join(f"{arm} {interval(last.change(arm))}" for arm in last.arms)
    return f"The change in average precision for each arm, by lag. At {last}: {changes}."


def _draw_means(axes: Axes, lags: Sequence[Lag], arm: str) -> None:
    means, colour = [lag.arms[arm]["mean_ap"] for lag in lags], ARMS[arm][0]
    axes.plot(means, color=colour, linewidth=1.2, alpha=0.6)
    end = (len(lags) - 1, means[-1])
    axes.annotate(arm, end, (8, -12), textcoords="offset points", color=colour)


def _draw_seeds_and_intervals(axes: Axes, lags: Sequence[Lag], arm: str, fresh: float) -> None:
    colour, marker = ARMS[arm]
    # One broken line holds all the dashes, which keeps the SVG small.
    dashes = [
        point
        for at, lag in enumerate(lags)
        for ap in lag.arms[arm]["ap"]
        for point in ((at - 0.34, ap), (at - 0.16, ap), (np.nan, np.nan))
    ]
    axes.plot(*np.transpose(dashes), color=colour, linewidth=0.6, alpha=0.6)
    for at, lag in enumerate(lags):
        draw_change(axes, at, lag.change(arm), colour, marker, baseline=fresh)


def _label_lags(canvas: Canvas, axes: Axes, lags: Sequence[Lag]) -> None:
    crowded = len(lags) > (7 if canvas.narrow else 14)
    axes.set_xticks(range(len(lags)), [lag.name for lag in lags], rotation=90 if crowded else 0)
    axes.set(xlim=(-0.5, len(lags) - 0.5), xlabel="Lag")
