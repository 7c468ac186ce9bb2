"""A player's charts: his form, his phases and his next innings."""

from collections.abc import Mapping, Sequence

from matplotlib.figure import Figure

from selector.reports.charts.canvas import BLUE, FONT_SIZE, GREEN, GREY, PALE, Chart
from selector.reports.charts.shapes import bare_axes, boxes, column_chart, legend
from selector.reports.text import innings_score, signed
lazy from selector.analysis.form import Appearance, Phase, PlayerForm, YearTotals
lazy from selector.forecasts.markov_chain import BatterChain
lazy from selector.forecasts.next_innings import PlayerForecast

MOST_YEARS = 8


def _short_percent(chance: float) -> str:
    return "<1%" if chance < 0.005 else ">99%" if chance > 0.995 else f"{chance:.0%}"


def class_chances(title: str, by_rating: Mapping[str, Mapping[str, float]]) -> Chart:
    return Chart(title, "The chance of each class.", lambda: column_chart(by_rating, _short_percent))


def recent_form(innings: Sequence[Appearance]) -> Chart:
    """A bar for each match. Runs stand above the line and wickets hang below it, each on its own scale."""

    def draw() -> Figure:
        batted = [(at, each, each.runs) for at, each in enumerate(innings) if each.runs is not None]
        bowled = [(at, each, each.wickets) for at, each in enumerate(innings) if each.wickets is not None]
        run_height, wicket_height = (
            1 / max([50, *(runs for *_, runs in batted)]),
            -0.6 / max([3, *(wickets for *_, wickets in bowled)]),
        )
        axes = bare_axes(150)
        axes.set(xlim=(-0.6, max(len(innings), 8) - 0.4), ylim=(-0.78 if bowled else 0, 1.14 if batted else 0.05))
        boxes(
            axes,
            [(at - 0.38, at + 0.38, 0, runs * run_height) for at, _, runs in batted],
            [GREEN if each.out else PALE for _, each, _ in batted],
            [f"{innings_score(runs, e.out)} off {e.balls} v {e.opponent}, {e.date}" for _, e, runs in batted],
        )
        tips = [f"{wickets} for {each.runs_conceded} v {each.opponent}, {each.date}" for _, each, wickets in bowled]
        boxes(axes, [(at - 0.38, at + 0.38, 0, wickets * wicket_height) for at, _, wickets in bowled], BLUE, tips)
        for at, each, runs in batted:
            axes.text(
                at,
                runs * run_height + 0.02,
                innings_score(runs, each.out),
                ha="center",
                va="bottom",
                size=FONT_SIZE - 2.5,
            )
        for at, _, wickets in bowled:
            axes.text(
                at,
                wickets * wicket_height - 0.04,
                str(wickets),
                ha="center",
                va="top",
                size=FONT_SIZE - 2.5,
                color=BLUE,
            )
        axes.axhline(0, color=GREY, lw=0.6, clip_on=False)
        for across, each, align in ((0, innings[0], "left"), (1, innings[-1], "right")):
            axes.text(across, -0.04, f"{each.date:%b %Y}", ha=align, va="top", color=GREY, transform=axes.transAxes)
        legend(axes, ([("Runs", GREEN)] if batted else []) + ([("Wickets", BLUE)] if bowled else []))
        return axes.figure.figure

    return Chart("Form", f"The last {len(innings)} matches on record, the latest at the right. * Not out.", draw)


def form_by_year(years: Sequence[YearTotals]) -> Chart:
    """Runs or wickets in each year, by whether he has faced or bowled more balls."""
    latest = sorted(years, key=lambda each: each.year)[-MOST_YEARS:]
    bowls = sum(each.balls_bowled - each.balls_faced for each in latest) > 0
    name = "Wickets" if bowls else "Runs"
    figures = {str(each.year): each.wickets if bowls else each.runs for each in latest}
    return Chart("Form", f"{name} in each calendar year.", lambda: column_chart({name: figures}, "{:,.0f}".format))


def phase_rates(rates: Sequence[Phase]) -> Chart:
    series = {"Batting": {each.name.capitalize(): each.batting for each in rates}}
    if any(each.bowling is not None for each in rates):
        series["Bowling"] = {each.name.capitalize(): each.bowling or 0 for each in rates}
    caption = f"{' and '.join(series).capitalize()}, in runs per 100 balls better than average, net of wickets."
    return Chart("By phase", caption, lambda: column_chart(series, lambda rate: signed(rate, 0)))


def of_form(form: PlayerForm) -> dict[str, Chart]:
    recent = (
        {"form": recent_form(form.innings)}
        if form.innings
        else {"form": form_by_year(form.years)}
        if form.years
        else {}
    )
    return {**recent, "phases": phase_rates(form.phases)}


def of_forecast(forecast: PlayerForecast) -> dict[str, Chart]:
    runs = {each.rating: each.run_classes for each in forecast.forecasts}
    found = {"runs": class_chances(f"Runs, if batting at {forecast.position}", runs)}
    if wickets := {each.rating: each.wicket_classes for each in forecast.forecasts if each.wicket_classes}:
        found["wickets"] = class_chances("Wickets, if bowling", wickets)
    return found


def of_chain(chain: BatterChain) -> dict[str, Chart]:
    ball = f"The next ball, after {', '.join(chain.next_ball.after)}"
    return {
        "runs": class_chances("Runs in an innings", {chain.name: chain.run_classes}),
        "ball": class_chances(ball, {chain.name: chain.next_ball.chances}),
    }
