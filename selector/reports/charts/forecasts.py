"""Charts of forecasts, and of how well past forecasts held."""

from textwrap import fill

import numpy as np
from matplotlib.colors import ListedColormap
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from selector.cricket.lineup import Division
from selector.reports.charts.canvas import AMBER, FONT_SIZE, GREEN, GREY, INK, Chart, new_figure
from selector.reports.charts.lineups import division_strengths
from selector.reports.charts.shapes import column_chart, shorten
lazy from selector.evaluation.scores import Evaluation
lazy from selector.forecasts.in_play import LiveForecast
lazy from selector.forecasts.matches import Predictions, boundary


def svm_boundary(predictions: Predictions) -> Chart:
    def draw() -> Figure:
        plane, figure = boundary(predictions), new_figure(460, 340)
        labels = [f"Principal component {n}, {share:.0%} of the variance" for n, share in enumerate(plane.variance, 1)]
        axes = figure.add_subplot(xlabel=labels[0], ylabel=labels[1])
        axes.contourf(*plane.axes, plane.margins > 0, [-0.5, 0.5, 1.5], cmap=ListedColormap([AMBER, GREEN]), alpha=0.12)
        axes.contour(*plane.axes, plane.margins, [0], colors=INK, linewidths=1)
        for won, colour, marker, label in ((1, GREEN, "o", "Won"), (0, AMBER, "x", "Lost")):
            across, up = plane.past[plane.won == won].T
            axes.scatter(across, up, 8, colour, marker=marker, alpha=0.5, linewidths=0.7, label=label)
        axes.scatter(plane.asked[:, 0], plane.asked[:, 1], 130, INK, marker="*", label="Forecast, for the first team")
        if len(predictions.matches) == 1:
            team = shorten(next(iter(predictions.matches[0].win_probability)))
            axes.annotate(team, plane.asked[0], (8, 8), textcoords="offset points", weight="bold")
        axes.set(xlim=plane.axes[0][[0, -1]], ylim=plane.axes[1][[0, -1]])
        axes.legend(frameon=True)
        return figure

    return Chart(f"The boundary of the {predictions.method}", "It is refitted on two components, to be drawn.", draw)


def calibration(evaluation: Evaluation) -> Chart:
    events = list(dict.fromkeys(curve.event for curve in evaluation.calibration))

    def draw() -> Figure:
        across = min(len(events), 3)
        down = -(-len(events) // across)
        figure = new_figure(260 * across, 260 * down)
        for place, event in enumerate(events, start=1):
            axes = figure.add_subplot(down, across, place, title=fill(event, 36), xlabel="Forecast", ylabel="Happened")
            for curve in (curve for curve in evaluation.calibration if curve.event == event):
                observed = np.array(curve.happened)
                margin = 1.96 * np.sqrt(observed * (1 - observed) / curve.count)
                axes.errorbar(curve.forecast, observed, margin, fmt="o-", ms=3, lw=1, label=curve.method)
            axes.axline((0, 0), slope=1, color=GREY, lw=0.8, ls="--")
            for axis in (axes.xaxis, axes.yaxis):
                axis.set_major_formatter(PercentFormatter(1, 0))
            axes.legend(fontsize=FONT_SIZE - 2)
        return figure

    caption = "Forecasts that hold lie on the dashed line. Bars are 95% intervals."
    return Chart(f"Calibration in {', '.join(map(str, evaluation.years))}", caption, draw, wide=True)


def runs_to_come(live: LiveForecast) -> Chart:
    overs = {f"{block.first_over}-{block.last_over}": block.runs for block in live.blocks}
    caption = "The runs expected in each block of overs."
    return Chart("Runs to come", caption, lambda: column_chart({live.batting: overs}, "{:.0f}".format))


def of_predictions(predictions: Predictions) -> dict[str, Chart]:
    charts = {}
    if (
        predictions.method.startswith("svm")
        and len({(match.gender, match.format) for match in predictions.matches}) == 1
    ):
        charts["boundary"] = svm_boundary(predictions)
    if len(predictions.matches) == 1:
        (match,) = predictions.matches
        divisions = [Division(name, *runs.values()) for name, runs in match.divisions.items()]
        charts["divisions"] = division_strengths(list(match.win_probability), divisions)
    return charts


def of_live(live: LiveForecast) -> dict[str, Chart]:
    return {"runs": runs_to_come(live)} if live.blocks else {}


def of_evaluation(evaluation: Evaluation) -> dict[str, Chart]:
    return {"calibration": calibration(evaluation)} if evaluation.calibration else {}
