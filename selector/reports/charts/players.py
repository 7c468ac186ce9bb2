"""A player's charts: his form, his phases and his next innings."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from matplotlib.figure import Figure

from selector.reports.charts.canvas import BLUE, GREEN, GREY, PALE, TYPE, Chart
from selector.reports.charts.shapes import boxes, columns, frame, key
from selector.reports.text import innings_score, signed

if TYPE_CHECKING:
    from selector.analysis.form import Appearance, Phase, PlayerForm, YearTotals
    from selector.forecasts.markov_chain import BatterChain
    from selector.forecasts.next_innings import PlayerForecast

MOST_YEARS = 8


def _chance(chance: float) -> str:
    return "<1%" if chance < 0.005 else ">99%" if chance > 0.995 else f"{chance:.0%}"


def classes(title: str, by_rating: Mapping[str, Mapping[str, float]]) -> Chart:
    return Chart(title, "The chance of each class.", lambda: columns(by_rating, _chance))


def form(innings: Sequence[Appearance]) -> Chart:
    """Runs stand above the line and wickets hang below it, each on a scale of its own."""

    def draw() -> Figure:
        batted = [(at, each, each.runs) for at, each in enumerate(innings) if each.runs is not None]
        bowled = [(at, each, each.wickets) for at, each in enumerate(innings) if each.wickets is not None]
        run, wicket = 1 / max([50, *(runs for *_, runs in batted)]), -0.6 / max([3, *(took for *_, took in bowled)])
        axes = frame(150)
        axes.set(xlim=(-0.6, max(len(innings), 8) - 0.4), ylim=(-0.78 if bowled else 0, 1.14 if batted else 0.05))
        boxes(
            axes,
            [(at - 0.38, at + 0.38, 0, runs * run) for at, _, runs in batted],
            [GREEN if each.out else PALE for _, each, _ in batted],
            [f"{innings_score(runs, e.out)} off {e.balls} v {e.opponent}, {e.date}" for _, e, runs in batted],
        )
        tips = [f"{took} for {each.runs_conceded} v {each.opponent}, {each.date}" for _, each, took in bowled]
        boxes(axes, [(at - 0.38, at + 0.38, 0, took * wicket) for at, _, took in bowled], BLUE, tips)
        for at, each, runs in batted:
            axes.text(at, runs * run + 0.02, innings_score(runs, each.out), ha="center", va="bottom", size=TYPE - 2.5)
        for at, _, took in bowled:
            axes.text(at, took * wicket - 0.04, str(took), ha="center", va="top", size=TYPE - 2.5, color=BLUE)
        axes.axhline(0, color=GREY, lw=0.6, clip_on=False)
        for across, each, way in ((0, innings[0], "left"), (1, innings[-1], "right")):
            axes.text(across, -0.04, f"{each.date:%b %Y}", ha=way, va="top", color=GREY, transform=axes.transAxes)
        key(axes, ([("Runs", GREEN)] if batted else []) + ([("Wickets", BLUE)] if bowled else []))
        return axes.figure.figure

    return Chart("Form", f"The last {len(innings)} matches on record, the latest at the right. * Not out.", draw)


def form_by_year(years: Sequence[YearTotals]) -> Chart:
    """Of batting or of bowling, whichever has taken more balls."""
    latest = sorted(years, key=lambda each: each.year)[-MOST_YEARS:]
    bowls = sum(each.balls_bowled - each.balls_faced for each in latest) > 0
    name = "Wickets" if bowls else "Runs"
    figures = {str(each.year): each.wickets if bowls else each.runs for each in latest}
    return Chart("Form", f"{name} in each calendar year.", lambda: columns({name: figures}, "{:,.0f}".format))


def phases(rates: Sequence[Phase]) -> Chart:
    series = {"Batting": {each.name.capitalize(): each.batting for each in rates}}
    if any(each.bowling is not None for each in rates):
        series["Bowling"] = {each.name.capitalize(): each.bowling or 0 for each in rates}
    caption = f"{' and '.join(series).capitalize()}, in runs per 100 balls better than average, net of wickets."
    return Chart("By phase", caption, lambda: columns(series, lambda rate: signed(rate, 0)))


def of_form(found: PlayerForm) -> dict[str, Chart]:
    recent = (
        {"form": form(found.innings)} if found.innings else {"form": form_by_year(found.years)} if found.years else {}
    )
    return {**recent, "phases": phases(found.phases)}


def of_forecast(made: PlayerForecast) -> dict[str, Chart]:
    runs = {each.rating: each.run_classes for each in made.forecasts}
    found = {"runs": classes(f"Runs, if batting at {made.position}", runs)}
    if wickets := {each.rating: each.wicket_classes for each in made.forecasts if each.wicket_classes}:
        found["wickets"] = classes("Wickets, if bowling", wickets)
    return found


def of_chain(chain: BatterChain) -> dict[str, Chart]:
    ball = f"The next ball, after {', '.join(chain.next_ball.after)}"
    return {
        "runs": classes("Runs in an innings", {chain.name: chain.run_classes}),
        "ball": classes(ball, {chain.name: chain.next_ball.chances}),
    }
