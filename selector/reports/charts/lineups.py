"""A lineup's charts: who bowls when, the two totals, and where each side is stronger."""

from collections.abc import Sequence
from itertools import groupby

import numpy as np
from matplotlib.collections import PolyCollection
from matplotlib.figure import Figure

from selector.cricket.formats import PHASES
from selector.cricket.lineup import Division, Lineup, TotalsDistribution
from selector.reports.charts.canvas import AMBER, BLUE, FONT_SIZE, GREEN, GREY, PAPER, Chart
from selector.reports.charts.shapes import bare_axes, boxes, legend, row_axes, x_ticks
from selector.reports.text import signed
lazy from selector.planning.top_sides import Selection

STYLES = {"pace": GREEN, "spin": BLUE}


def bowling_plan(lineup: Lineup) -> Chart:
    def draw() -> Figure:
        bowlers, overs = sorted((p for p in lineup.picks if p.overs), key=lambda p: p.over_numbers), lineup.match.overs
        axes = row_axes([pick.name for pick in bowlers], 0.5, overs + 0.5, top=38, right=22)
        format, foot, edge = lineup.match.format, len(bowlers) - 0.5, 0.5
        for phase, phase_overs in groupby(format.phases[format.equivalent_overs(overs)].tolist()):
            length = len(list(phase_overs))
            if phase != 1:
                boxes(axes, [(edge, edge + length, foot, -0.5)], PAPER)
            axes.text(edge + length / 2, -0.65, PHASES[phase].capitalize(), ha="center", size=FONT_SIZE - 1, color=GREY)
            edge += length
        bowled = [(row, pick, over) for row, pick in enumerate(bowlers) for over in pick.over_numbers]
        boxes(
            axes,
            [(over - 0.44, over + 0.44, row + 0.36, row - 0.36) for row, _, over in bowled],
            [STYLES.get(pick.style or "", GREY) for _, pick, _ in bowled],
            [f"Over {over}: {pick.name}" for _, pick, over in bowled],
        )
        for row, pick in enumerate(bowlers):
            axes.text(1.07, row, str(pick.overs), ha="right", va="center", transform=axes.get_yaxis_transform())
        x_ticks(axes, [1, *range(5, overs + 1, 5)])
        used = {pick.style for pick in bowlers}
        legend(axes, [(style.capitalize(), colour) for style, colour in STYLES.items() if style in used])
        return axes.figure.figure

    return Chart("The bowling plan", "Who bowls each over. At the right is each bowler's number of overs.", draw)


def score_distributions(lineup: Lineup, totals: TotalsDistribution) -> Chart:
    def draw() -> Figure:
        axes, middles = bare_axes(135), totals.lowest + totals.width * (np.arange(len(totals.ours)) + 0.5) - 0.5
        peak = max(*totals.ours, *totals.theirs)
        axes.set(xlim=middles[[0, -1]], ylim=(-0.3 * peak, 1.05 * peak))
        sides = (
            (totals.ours, lineup.runs_for, lineup.runs_for_interval, GREEN, -0.09 * peak),
            (totals.theirs, lineup.runs_against, lineup.runs_against_interval, AMBER, -0.22 * peak),
        )
        for chances, mean, interval, colour, level in sides:
            assert mean is not None and interval is not None
            outline = [(middles[0], 0), *zip(middles, chances, strict=True), (middles[-1], 0)]
            axes.add_collection(PolyCollection([outline], facecolors=colour + "26", linewidths=0), autolim=False)
            axes.plot(middles, chances, color=colour, lw=1.5)
            axes.plot([interval[0], mean, interval[1]], [level] * 3, "o-", color=colour, lw=2, ms=6, markevery=[1])
            text = "\N{NO-BREAK SPACE} {:.0f} ({}-{})".format(mean, *interval)
            axes.text(interval[1], level, text, color=colour, va="center", size=FONT_SIZE - 1)
        x_ticks(axes)
        legend(axes, [(lineup.match.team, GREEN), (lineup.match.opponent, AMBER)])
        return axes.figure.figure

    caption = "How likely each total is, for each side batting first. A dot is the mean; its line holds four in five."
    return Chart("First-innings totals", caption, draw)


def division_strengths(teams: Sequence[str], divisions: Sequence[Division]) -> Chart:
    def draw() -> Figure:
        figures = [0, *(runs for each in divisions for runs in (each.ours, each.theirs))]
        gap = 0.16 * max(max(figures) - min(figures), 1)
        axes = row_axes(
            [each.name.capitalize() for each in divisions], min(figures) - gap, max(figures) + gap, pitch=26
        )
        sides = [(teams[0], GREEN, [round(each.ours, 1) + 0.0 for each in divisions])]
        if any(each.theirs for each in divisions):  # an average side is the nought that the scale starts from
            sides.append((teams[1], AMBER, [round(each.theirs, 1) + 0.0 for each in divisions]))
        depth = 0.76 / len(sides)
        for place, (_, colour, strengths) in enumerate(sides):
            tops = np.arange(len(strengths)) - 0.38 + place * depth
            boxes(axes, [(0, runs, at + 0.92 * depth, at) for runs, at in zip(strengths, tops, strict=True)], colour)
            for runs, at in zip(strengths, tops + depth / 2, strict=True):
                align = "right" if runs < 0 else "left"
                axes.text(
                    runs + np.copysign(gap / 10, runs), at, signed(runs), ha=align, va="center", size=FONT_SIZE - 1.5
                )
        x_ticks(axes, [0], lambda _: "Average")
        legend(axes, [(team, colour) for team, colour, _ in sides])
        return axes.figure.figure

    return Chart(
        "Strength by division", "Runs a match better than the same part of an average side, before match-ups.", draw
    )


def of_lineup(lineup: Lineup) -> dict[str, Chart]:
    charts = {"bowling": bowling_plan(lineup)} if any(pick.overs for pick in lineup.picks) else {}
    if lineup.totals:
        charts["totals"] = score_distributions(lineup, lineup.totals)
    if lineup.divisions:
        charts["divisions"] = division_strengths((lineup.match.team, lineup.match.opponent), lineup.divisions)
    return charts


def of_selection(selection: Selection) -> dict[str, Chart]:
    return of_lineup(selection.lineups[0])
