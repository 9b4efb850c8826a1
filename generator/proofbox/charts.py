"""What a lesson's charts.py draws with: a canvas, the page's colours, and layers."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.lines import Line2D

# Stand-ins. In the page each becomes the CSS variable of its name, and so follows the theme.
INK, MUTED, GRID, PAPER = "#010101", "#010102", "#010103", "#010104"
ACCENT, WARN, GOOD, BAND = "#010105", "#010106", "#010107", "#010108"
CSS_VARIABLES = {
    INK: "ink",
    MUTED: "muted",
    GRID: "grid",
    PAPER: "paper",
    ACCENT: "accent",
    WARN: "warn",
    GOOD: "good",
    BAND: "band",
}
WIDE, NARROW = 680, 330
POINTS_PER_INCH = 72  # so that a point is a CSS pixel


class Canvas:
    """Each chart is drawn twice: for a desktop and, with `narrow` set, for a phone."""

    def __init__(self, width: int) -> None:
        self.narrow = width == NARROW
        layout = ConstrainedLayoutEngine(h_pad=0.07, hspace=0.04, wspace=0.06)
        self.figure = Figure(figsize=(width / POINTS_PER_INCH, 4), layout=layout)
        self.layers: dict[str, dict[str, object]] = {}

    def axes(self, height: int) -> Axes:
        return self.panels(1, height)[0]

    def panels(self, count: int, height: int, **options: Any) -> list[Axes]:
        """Side by side, or stacked on a phone. `height` is in pixels, for one panel."""
        rows, columns = (count, 1) if self.narrow else (1, count)
        self.figure.set_figheight(rows * height / POINTS_PER_INCH)
        return list(self.figure.subplots(rows, columns, squeeze=False, **options).flat)

    @contextmanager
    def when(self, **parameters: object) -> Iterator[None]:
        """What is drawn inside this block shows only while the box has these parameters."""
        before = set(self._artists())
        yield
        for artist in self._artists():
            if artist not in before:
                name = f"layer{len(self.layers)}"
                artist.set_gid(name)
                self.layers[name] = parameters

    def _artists(self) -> list[Artist]:
        return [*axes.get_children() for axes in self.figure.axes]


def draw_change(
    axes: Axes,
    at: float,
    change: Mapping[str, Any],
    colour: str,
    marker: str = "o",
    *,
    baseline: float = 0,
    across: bool = False,
) -> None:
    """A mean on its interval, upright or `across`. The marker is hollow if zero is inside."""
    fill = colour if change["low"] > 0 or change["high"] < 0 else PAPER
    low, mean, high = (baseline + change[name] for name in ("low", "mean", "high"))
    line, dot = [[at, at], [low, high]], [[at], [mean]]
    if across:
        line, dot = line[::-1], dot[::-1]
    axes.plot(*line, color=colour, linewidth=1.5)
    axes.plot(*dot, marker, color=colour, markerfacecolor=fill, markeredgewidth=1.5)


def draw_key(canvas: Canvas, series: Mapping[str, tuple[str, str]]) -> None:
    """A legend above the chart, from each series' name to its colour and marker."""
    handles = [
        Line2D([], [], color=colour, marker=marker, label=name, linewidth=1.5)
        for name, (colour, marker) in series.items()
    ]
    columns = len(series) if not canvas.narrow or sum(map(len, series)) < 24 else 1
    canvas.figure.legend(handles=handles, loc="outside upper left", ncols=columns, borderpad=0.3)
