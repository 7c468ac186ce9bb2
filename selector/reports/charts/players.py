"""A player's charts: his form, his phases and his next innings."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

from selector.reports.charts.canvas import Chart, columns

if TYPE_CHECKING:
    from selector.api.chains import BatterChain
    from selector.api.innings import PlayerForecast


def classes(title: str, by_rating: Mapping[str, Mapping[str, float]]) -> Chart:
    return Chart(title, "The chance of each class.", lambda: columns(by_rating, "{:.0%}".format))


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
