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

from selector.reports.charts.canvas import FONT_SIZE, GREY, GRID, SERIES, WIDTH, Canvas
from selector.reports.charts.inline import mark_url
from selector.reports.text import as_typed

ROW = 23  # points
LONGEST_LABEL, MOST_FIGURES = 24, 15


def shorten(text: object) -> str:
    """The text, cut to fit as a label."""
    whole = as_typed(text)
    return whole if len(whole) <= LONGEST_LABEL else whole[: LONGEST_LABEL - 1] + "…"


def label_width(*labels: str) -> float:
    """The width in points of the widest label, plus a gap."""
    font = FontProperties(size=FONT_SIZE)
    return max(text_to_path.get_text_width_height_descent(shorten(each), font, False)[0] for each in labels) + 10


def bare_axes(height: float, *, left: float = 8, right: float = 8, top: float = 22, bottom: float = 20) -> Axes:
    """Bare axes `height` points tall, inside these margins."""
    whole = height + top + bottom
    figure = Canvas(figsize=(WIDTH / 72, whole / 72))
    axes = figure.add_axes((left / WIDTH, bottom / whole, 1 - (left + right) / WIDTH, height / whole))
    axes.set_axis_off()
    axes.set_autoscale_on(False)
    return axes


def row_axes(labels: Sequence[str], low: float, high: float, pitch: float = ROW, **margins: float) -> Axes:
    """Axes with a labelled row at each whole y from 0 downwards, and x from `low` to `high`."""
    axes = bare_axes(pitch * len(labels), left=min(label_width(*labels), 0.42 * WIDTH), **margins)
    axes.set(xlim=(low, high), ylim=(len(labels) - 0.5, -0.5))
    for row, label in enumerate(labels):
        axes.text(-0.02, row, shorten(label), ha="right", va="center", transform=axes.get_yaxis_transform())
    return axes


def x_ticks(axes: Axes, ticks: Sequence[float] | None = None, text: Callable[[float], str] = "{:g}".format) -> None:
    """Draw the x axis's tick labels, each with a faint grid line."""
    low, high = axes.get_xlim()
    ticks = ticks or [
        tick for tick in MaxNLocator(6, steps=[1, 2, 5, 10]).tick_values(low, high) if low <= tick <= high
    ]
    place, drop = axes.get_xaxis_transform(), 5 / 72 * axes.figure.dpi / axes.bbox.height
    lines = LineCollection([[(tick, 0), (tick, 1)] for tick in ticks], colors=GRID, lw=0.5, transform=place, zorder=0.5)
    axes.add_collection(lines, autolim=False)
    for tick in ticks:
        axes.text(tick, -drop, text(tick + 0), ha="center", va="top", size=FONT_SIZE - 1, color=GREY, transform=place)


def boxes(
    axes: Axes, corners: Sequence[tuple[float, float, float, float]], colours: str | list[str], tips: Sequence[str] = ()
) -> None:
    """Draw rectangles, each given as (left, right, bottom, top), with a tooltip for each."""
    shapes = [[(left, bottom), (right, bottom), (right, top), (left, top)] for left, right, bottom, top in corners]
    collection = PolyCollection(shapes, facecolors=colours, linewidths=0, urls=list(map(mark_url, tips)) or None)
    axes.add_collection(collection, autolim=False)


def legend(axes: Axes, colours: Sequence[tuple[str, str]]) -> None:
    """Draw a legend above the chart, from pairs of label and colour."""
    at, figure = 0.0, axes.figure
    for label, colour in colours:
        figure.text(at / WIDTH, 0.995, f"■ {shorten(label)}", color=colour, va="top")
        at += label_width(label) + 16


def column_chart(series: Mapping[str, Mapping[str, float]], text: Callable[[float], str]) -> Figure:
    """A grouped bar chart, from each series' figure for each class. Every series has the same classes."""
    axes, classes = bare_axes(130), list(next(iter(series.values())))
    figures = [0, *(figure for by_class in series.values() for figure in by_class.values())]
    gap, width = 0.12 * (max(figures) - min(figures)) or 1, min(0.76, 0.19 * len(classes)) / len(series)
    axes.set(xlim=(-0.5, len(classes) - 0.5), ylim=(min(figures) - gap * (min(figures) < 0), max(figures) + gap))
    colours = list(zip(series, cycle(SERIES)))
    for place, (name, colour) in enumerate(colours):
        bars = [(at + (place - len(series) / 2) * width, series[name][each]) for at, each in enumerate(classes)]
        tips = [f"{name}, {each}: {text(series[name][each])}" for each in classes]
        boxes(axes, [(left, left + 0.94 * width, 0, figure) for left, figure in bars], colour, tips)
        for left, figure in bars if len(series) * len(classes) <= MOST_FIGURES else ():
            end, align = (figure - gap / 6, "top") if figure < 0 else (figure + gap / 8, "bottom")
            axes.text(left + 0.47 * width, end, text(figure), ha="center", va=align, size=FONT_SIZE - 1)
    axes.axhline(0, color=GREY, lw=0.6, clip_on=False)
    for at, each in enumerate(classes):
        axes.text(at, -0.04, shorten(each), ha="center", va="top", color=GREY, transform=axes.get_xaxis_transform())
    legend(axes, colours if len(series) > 1 else [])
    return axes.figure.figure


def bar_chart(lines: Sequence[tuple[str, float, str, str]]) -> Figure:
    """A horizontal bar chart. Each line is (label, figure, the figure as text, colour)."""
    labels, figures, texts, colours = zip(*lines, strict=True)
    axes = row_axes(
        labels, 0, max(figures) or 1, pitch=ROW if len(lines) < 8 else 18, top=6, bottom=6, right=label_width(*texts)
    )
    boxes(axes, [(0, figure, row + 0.34, row - 0.34) for row, figure in enumerate(figures)], list(colours))
    for row, (figure, text) in enumerate(zip(figures, texts, strict=True)):
        axes.annotate(text, (figure, row), (5, 0), textcoords="offset points", va="center", size=FONT_SIZE - 1)
    return axes.figure.figure
