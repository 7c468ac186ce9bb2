"""Frames and bars drawn without Matplotlib's ticks and automatic layout, which are most of its time.

The app redraws a lineup's charts at every swap.
"""

from collections.abc import Callable, Mapping, Sequence
from itertools import cycle

from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path
from matplotlib.ticker import MaxNLocator

from selector.reports.charts.canvas import GREY, RULE, SERIES, TYPE, WIDTH, Canvas
from selector.reports.charts.inline import tag
from selector.reports.text import as_typed

ROW = 23  # points
LONGEST_LABEL, MOST_FIGURES = 24, 15


def short(text: object) -> str:
    whole = as_typed(text)
    return whole if len(whole) <= LONGEST_LABEL else whole[: LONGEST_LABEL - 1] + "…"


def room_for(*labels: str) -> float:
    """The width in points of the widest, with a gap."""
    font = FontProperties(size=TYPE)
    return max(text_to_path.get_text_width_height_descent(short(each), font, False)[0] for each in labels) + 10


def frame(height: float, *, left: float = 8, right: float = 8, top: float = 22, bottom: float = 20) -> Axes:
    """Bare axes `height` points tall, inside these margins."""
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


def bars(lines: Sequence[tuple[str, float, str, str]]) -> Figure:
    """A row for each label, figure, text of that figure, and colour."""
    labels, figures, texts, colours = zip(*lines, strict=True)
    axes = rows(
        labels, 0, max(figures) or 1, pitch=ROW if len(lines) < 8 else 18, top=6, bottom=6, right=room_for(*texts)
    )
    boxes(axes, [(0, figure, row + 0.34, row - 0.34) for row, figure in enumerate(figures)], list(colours))
    for row, (figure, text) in enumerate(zip(figures, texts, strict=True)):
        axes.annotate(text, (figure, row), (5, 0), textcoords="offset points", va="center", size=TYPE - 1)
    return axes.figure.figure
