"""What every chart shares: the colours, the frame, and the ways out as a figure or as SVG."""

import io
import threading
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import cycle
from textwrap import fill
from typing import Any

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.backends.backend_svg import FigureCanvasSVG
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.rcsetup import cycler
from matplotlib.textpath import text_to_path
from matplotlib.ticker import MaxNLocator

from selector.reports.charts.inline import inlined, tag
from selector.reports.text import as_typed

INK, GREY, RULE, PAPER = "#1c2b33", "#66757f", "#dde3e1", "#f1f4f1"
GREEN, AMBER, BLUE, PALE = "#17694f", "#c2701c", "#3f7cac", "#9cc5b5"
WIDTH, ROW, TYPE = 400, 23, 10.5  # points
LONGEST_LABEL, MOST_FIGURES = 24, 15
SERIES = (GREEN, AMBER, BLUE, "#8a5a9e", GREY, "#b3403a", INK)
STYLE: Any = {
    "text.parse_math": False,  # a name may hold a dollar sign
    "text.color": INK,
    "figure.autolayout": False,
    "figure.constrained_layout.use": False,
    "font.family": "DejaVu Sans",
    "font.size": TYPE,
    "svg.fonttype": "none",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": RULE,
    "axes.labelcolor": GREY,
    "axes.titlesize": TYPE,
    "axes.prop_cycle": cycler(color=SERIES),
    "axes.grid": True,
    "axes.axisbelow": True,
    "grid.color": RULE,
    "grid.linewidth": 0.5,
    "legend.frameon": False,
    **{f"{axis}tick.{key}": own for axis in "xy" for key, own in (("labelcolor", GREY), ("major.size", 0))},
}

_drawing = threading.RLock()  # Matplotlib's settings and fonts are shared by all threads


@contextmanager
def styled(salt: str | None = None) -> Iterator[None]:
    with _drawing, rc_context(STYLE | {"svg.hashsalt": salt}):
        yield


class Canvas(Figure):
    """A figure that shows in a notebook without pyplot."""

    def _repr_png_(self) -> bytes:
        with styled():
            self.savefig(image := io.BytesIO(), format="png", dpi=110, bbox_inches="tight")
        return image.getvalue()


@dataclass(frozen=True)
class Chart:
    """Nothing is drawn until it is asked for."""

    title: str
    caption: str
    draw: Callable[[], Figure]
    wide: bool = False  # whether it needs the whole width of a page

    def figure(self) -> Figure:
        """With its title above it and its caption below."""
        with styled():
            figure = self.draw()
            figure.text(0.01, 1.02, as_typed(self.title), size=TYPE + 2, weight="bold", va="bottom")
            caption = fill(as_typed(self.caption), round(13 * figure.get_figwidth()))
            figure.text(0.01, -0.02, caption, size=TYPE - 1, color=GREY, va="top")
        return figure

    def svg(self, *, still: bool = False) -> str:
        """To put inside a page. A `still` has nothing to click, and is the same text every time."""
        with styled(self.title if still else None), warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")  # browsers do
            FigureCanvasSVG(self.draw()).print_svg(drawn := io.StringIO())  # type: ignore[no-untyped-call]
        return inlined(drawn.getvalue(), f"{self.title}. {self.caption}", clickable=not still)

    def _repr_html_(self) -> str:
        return self.svg(still=True)


def short(text: object) -> str:
    whole = as_typed(text)
    return whole if len(whole) <= LONGEST_LABEL else whole[: LONGEST_LABEL - 1] + "…"


def room_for(*labels: str) -> float:
    """The width in points of the widest, with a gap."""
    font = FontProperties(size=TYPE)
    return max(text_to_path.get_text_width_height_descent(short(each), font, False)[0] for each in labels) + 10


def plotted(width: float = WIDTH, height: float = 270) -> Figure:
    """For ordinary axes, which lay themselves out."""
    return Canvas(figsize=(width / 72, height / 72), layout="constrained")


def frame(height: float, *, left: float = 8, right: float = 8, top: float = 22, bottom: float = 20) -> Axes:
    """Bare axes `height` points tall, inside these margins.

    Ticks and automatic layout are most of Matplotlib's time, and the app redraws these charts at every swap.
    """
    whole = height + top + bottom
    figure = Canvas(figsize=(WIDTH / 72, whole / 72))
    axes = figure.add_axes((left / WIDTH, bottom / whole, 1 - (left + right) / WIDTH, height / whole))
    axes.set_axis_off()
    axes.set_autoscale_on(False)
    return axes


def rows(labels: Sequence[str], low: float, high: float, pitch: float = ROW, **margins: float) -> Axes:
    """A frame with a named row at each whole number from 0 down, and figures from `low` to `high` across."""
    axes = frame(pitch * len(labels), left=min(room_for(*labels), 0.42 * WIDTH), **margins)
    axes.set(xlim=(low, high), ylim=(len(labels) - 0.5, -0.5))
    for row, label in enumerate(labels):
        axes.text(-0.02, row, short(label), ha="right", va="center", transform=axes.get_yaxis_transform())
    return axes


def scale(axes: Axes, ticks: Sequence[float] | None = None, text: Callable[[float], str] = "{:g}".format) -> None:
    """Figures along the foot, each with a faint rule."""
    low, high = axes.get_xlim()
    ticks = ticks or [
        tick for tick in MaxNLocator(6, steps=[1, 2, 5, 10]).tick_values(low, high) if low <= tick <= high
    ]
    place, drop = axes.get_xaxis_transform(), 5 / 72 * axes.figure.dpi / axes.bbox.height
    lines = LineCollection([[(tick, 0), (tick, 1)] for tick in ticks], colors=RULE, lw=0.5, transform=place, zorder=0.5)
    axes.add_collection(lines, autolim=False)
    for tick in ticks:
        axes.text(tick, -drop, text(tick + 0), ha="center", va="top", size=TYPE - 1, color=GREY, transform=place)


def boxes(
    axes: Axes, corners: Sequence[tuple[float, float, float, float]], colours: str | list[str], tips: Sequence[str] = ()
) -> None:
    """Rectangles, each as (left, right, foot, head), with what a pointer shows over each."""
    shapes = [[(left, foot), (right, foot), (right, head), (left, head)] for left, right, foot, head in corners]
    drawn = PolyCollection(shapes, facecolors=colours, linewidths=0, urls=list(map(tag, tips)) or None)
    axes.add_collection(drawn, autolim=False)


def key(axes: Axes, colours: Sequence[tuple[str, str]]) -> None:
    """A line above the chart of what each colour means."""
    at, figure = 0.0, axes.figure
    for label, colour in colours:
        figure.text(at / WIDTH, 0.995, f"■ {short(label)}", color=colour, va="top")
        at += room_for(label) + 16


def columns(series: Mapping[str, Mapping[str, float]], text: Callable[[float], str]) -> Figure:
    """Upright bars with their figures. Every series has the same classes, and stands beside the others in each."""
    axes, classes = frame(130), list(next(iter(series.values())))
    figures = [0, *(figure for own in series.values() for figure in own.values())]
    gap, width = 0.12 * (max(figures) - min(figures)) or 1, min(0.76, 0.19 * len(classes)) / len(series)
    axes.set(xlim=(-0.5, len(classes) - 0.5), ylim=(min(figures) - gap * (min(figures) < 0), max(figures) + gap))
    colours = list(zip(series, cycle(SERIES)))
    for place, (name, colour) in enumerate(colours):
        bars = [(at + (place - len(series) / 2) * width, series[name][each]) for at, each in enumerate(classes)]
        tips = [f"{name}, {each}: {text(series[name][each])}" for each in classes]
        boxes(axes, [(left, left + 0.94 * width, 0, figure) for left, figure in bars], colour, tips)
        for left, figure in bars if len(series) * len(classes) <= MOST_FIGURES else ():
            end, way = (figure - gap / 6, "top") if figure < 0 else (figure + gap / 8, "bottom")
            axes.text(left + 0.47 * width, end, text(figure), ha="center", va=way, size=TYPE - 1)
    axes.axhline(0, color=GREY, lw=0.6, clip_on=False)
    for at, each in enumerate(classes):
        axes.text(at, -0.04, short(each), ha="center", va="top", color=GREY, transform=axes.get_xaxis_transform())
    key(axes, colours if len(series) > 1 else [])
    return axes.figure.figure
