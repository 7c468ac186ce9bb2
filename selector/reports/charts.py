"""Charts of results, as Matplotlib figures."""

from __future__ import annotations

from functools import singledispatch
from itertools import combinations
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib import rc_context
from matplotlib.colors import ListedColormap
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from selector.api.predicting import Predictions, boundary
from selector.api.trading import Front
from selector.cricket.errors import SelectorError
from selector.cricket.groups import is_money
from selector.cricket.money import money_text
from selector.evaluation.scores import Evaluation
from selector.history.store import replacing
from selector.reports.text import check_chart_name

GREEN, AMBER, INK = "#1b7f5c", "#c9781c", "#22303c"
STYLE: Any = {
    "text.parse_math": False,  # a name may hold a dollar sign
    "font.size": 9,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "figure.constrained_layout.use": True,
    "legend.frameon": False,
}


@singledispatch
def _chart(result: object) -> Figure:
    raise SelectorError(f"A {type(result).__name__} has no chart.")


@_chart.register
def _calibration(found: Evaluation) -> Figure:
    events = list(dict.fromkeys(curve.event for curve in found.calibration))
    if not events:
        raise SelectorError("There is no calibration to plot. Ask about innings, balls, winners or live play.")
    columns = min(len(events), 3)
    rows = -(-len(events) // columns)
    figure = Figure(figsize=(3.6 * columns, 3.6 * rows))
    for place, event in enumerate(events, start=1):
        axes = figure.add_subplot(rows, columns, place, title=event, xlabel="Forecast", ylabel="Happened")
        for curve in (curve for curve in found.calibration if curve.event == event):
            seen = np.array(curve.happened)
            axes.errorbar(
                curve.forecast,
                seen,
                1.96 * np.sqrt(seen * (1 - seen) / curve.count),
                fmt="o-",
                ms=3,
                lw=1,
                label=curve.method,
            )
        axes.axline((0, 0), slope=1, color="grey", lw=0.8, ls="--")
        for axis in (axes.xaxis, axes.yaxis):
            axis.set_major_formatter(PercentFormatter(1, 0))
        axes.legend()
    figure.suptitle(f"Calibration in {', '.join(map(str, found.years))}. Bars are 95% intervals.")
    return figure


@_chart.register
def _boundary(made: Predictions) -> Figure:
    found, figure = boundary(made), Figure(figsize=(7, 5.5))
    labels = [
        f"Principal component {n}, {share:.0%} of the variance" for n, share in enumerate(found.variance, start=1)
    ]
    axes = figure.add_subplot(
        title=f"The boundary of the {made.method}, refitted on two components", xlabel=labels[0], ylabel=labels[1]
    )
    axes.contourf(*found.axes, found.margins > 0, [-0.5, 0.5, 1.5], cmap=ListedColormap([AMBER, GREEN]), alpha=0.12)
    axes.contour(*found.axes, found.margins, [0], colors=INK, linewidths=1)
    for won, colour, marker, label in ((1, GREEN, "o", "Won"), (0, AMBER, "x", "Lost")):
        axes.scatter(
            found.past[found.won == won, 0],
            found.past[found.won == won, 1],
            s=8,
            c=colour,
            marker=marker,
            alpha=0.5,
            linewidths=0.7,
            label=label,
        )
    axes.scatter(found.asked[:, 0], found.asked[:, 1], s=130, c=INK, marker="*", label="Forecast, for the first team")
    if len(made.matches) == 1:
        axes.annotate(
            next(iter(made.matches[0].win_probability)),
            found.asked[0],
            (8, 8),
            textcoords="offset points",
            weight="bold",
        )
    axes.set(xlim=found.axes[0][[0, -1]], ylim=found.axes[1][[0, -1]])
    axes.legend(frameon=True)
    return figure


@_chart.register
def _front(found: Front) -> Figure:
    pairs, points = list(combinations(found.maximised, 2)), found.front
    columns = min(len(pairs), 3)
    figure = Figure(figsize=(5.5 if columns == 1 else 4.0 * columns, 4.0 * -(-len(pairs) // columns)))
    marks = [(points, GREEN, "o", 16, "The front"), ([points[found.knee]], INK, "*", 170, "The knee")]
    marks += [([found.mine.point], AMBER, "D", 45, "Your side")] if found.mine else []
    for place, names in enumerate(pairs, start=1):
        axes = figure.add_subplot(-(-len(pairs) // columns), columns, place)
        for shown, colour, marker, size, label in marks:
            across, up = ([point.objectives[name] for point in shown] for name in names)
            axes.scatter(across, up, size, colour, marker=marker, label=label)
        for axis, name in zip((axes.xaxis, axes.yaxis), names, strict=True):
            axis.set_label_text(f"{name} ({'more' if found.maximised[name] else 'less'} is better)")
            if is_money(name):
                axis.set_major_formatter(lambda money, _: money_text(money))
    figure.axes[0].legend()
    figure.suptitle(f"{found.match.team}: {len(points)} sides")
    return figure


def plot(result: object, path: str | Path | None = None) -> Figure:
    """A front, a backtest's calibration, or a prediction's SVM. `path` saves it as PNG, SVG or PDF."""
    with rc_context(STYLE):
        figure = _chart(result)
        if path:
            with replacing(check_chart_name(path)) as draft:
                figure.savefig(draft, dpi=150)
    return figure
