"""Each kind of result's name, report and charts. A module is imported only when its kind is asked for."""

import sys
from dataclasses import dataclass
from importlib import import_module
from inspect import signature
from typing import Any

from selector.advice import Advice, Message
from selector.errors import SelectorError
from selector.reports.text import Line, Part
lazy from selector.reports.charts.canvas import Chart

EVERY_ROW = 10**9


@dataclass(frozen=True)
class Kind:
    """How one class of result is named, reported and charted."""

    name: str
    report: str  # "module.function" under selector.reports: from the result, and perhaps `top`, to its parts
    charts: str = ""  # likewise under selector.reports.charts: from the result to its charts by name
    no_chart_advice: str = ""  # what to ask for instead, when a result has none


# By the result's class, as a path under `selector`, since importing them all would take seconds.
KINDS = {
    "cricket.lineup.Lineup": Kind("Team sheet", "lineup.lineup_report", "lineups.of_lineup"),
    "planning.top_sides.Selection": Kind("Team sheet", "choices.selection_report", "lineups.of_selection"),
    "cricket.lineup.Comparison": Kind("Comparison", "choices.comparison_report"),
    "planning.fronts.Front": Kind("Trade-offs", "choices.front_report", "choices.of_front"),
    "planning.squads.Squad": Kind("Squad", "squads.squad_report", "choices.of_squad"),
    "planning.whatifs.Study": Kind("What if", "whatifs.study_report", "choices.of_study"),
    "planning.whatifs.ScenarioOutcome": Kind("What if", "whatifs.outcome_report"),
    "forecasts.matches.Predictions": Kind(
        "Match forecast",
        "forecasts.predictions_report",
        "forecasts.of_predictions",
        Message(
            "Forecast one match, or add ",
            Advice("method", "svm"),
            " for the boundary of fixtures of one gender and format.",
        ),
    ),
    "forecasts.in_play.LiveForecast": Kind("Match in play", "forecasts.live_report", "forecasts.of_live"),
    "forecasts.next_innings.PlayerForecast": Kind(
        "Player forecast", "forecasts.forecast_report", "players.of_forecast"
    ),
    "analysis.form.PlayerForm": Kind("Player", "form.form_report", "players.of_form"),
    "forecasts.markov_chain.BatterChain": Kind("Markov chain", "forecasts.chain_report", "players.of_chain"),
    "ratings.classes.weights.Weights": Kind("AHP weights", "forecasts.weights_report"),
    "evaluation.scores.Evaluation": Kind(
        "Backtest",
        "backtests.evaluation_report",
        "forecasts.of_evaluation",
        "Ask about innings, balls, winners or live play.",
    ),
    "cricket.scouting.Scouting": Kind("Roles", "scouting.scouting_report"),
    "cricket.scouting.Alike": Kind("Similar players", "scouting.alike_report"),
    "sheets.understanding.Understanding": Kind("Sheets", "sheets.sheet_report"),
    "auction.results.Values": Kind("Auction values", "auction.values_report", "auctions.of_values"),
    "auction.results.Plan": Kind("Auction plan", "auction.plan_report", "auctions.of_plan"),
    "auction.results.Bid": Kind("Walk-away price", "auction.bid_report"),
    "auction.results.Retentions": Kind("Retentions", "auction.retentions_report"),
    "auction.results.Decision": Kind("Decision", "auction.decision_report"),
    "auction.results.Simulation": Kind("Simulated auctions", "auction.simulation_report", "auctions.of_simulation"),
    "auction.results.Status": Kind("Auction", "auction.status_report", "auctions.of_status"),
    "cricket.player.Pool": Kind("Pool", "tables.pool_report"),
    "analysis.stats.Stats": Kind("Player's figures", "tables.stats_report"),
    "analysis.ranking.Ranking": Kind("Rankings", "tables.ranking_report"),
    "analysis.measures.Measures": Kind("Measures", "tables.measures_report"),
    "auction.prices.refit.PriceFit": Kind("Price model", "pricing.price_fit_report"),
    "ratings.updating.Update": Kind("Update", "tables.update_report"),
}


def function(path: str) -> Any:
    """Import a function, given as "module.function" under `selector.reports`."""
    module, _, name = path.rpartition(".")
    return getattr(import_module(f"selector.reports.{module}"), name)


def kind_of(result: object) -> Kind | None:
    """The result's kind, if it has one. Only modules already imported are searched: no other has an instance."""
    for path, kind in KINDS.items():
        module, _, name = f"selector.{path}".rpartition(".")
        if module in sys.modules and isinstance(result, getattr(sys.modules[module], name, ())):
            return kind
    return None


def kind_name(result: object) -> str:
    kind = kind_of(result)
    return kind.name if kind else "Report"


def takes_top(kind: Kind) -> bool:
    """Whether the kind's report can be cut to its `top` rows."""
    return "top" in signature(function(kind.report)).parameters


def report(result: object) -> list[Part]:
    """The result's whole report, with every row where a command would show only the `top`."""
    if not (kind := kind_of(result)):
        raise SelectorError(f"A {type(result).__name__} has no report. Give a result, such as that of pick_xi.")
    return list(function(kind.report)(result, **{"top": EVERY_ROW} if takes_top(kind) else {}))


def charts(result: object) -> dict[str, Chart]:
    kind = kind_of(result)
    return dict(function(f"charts.{kind.charts}")(result)) if kind and kind.charts else {}


def title(result: object, parts: list[Part] | None = None) -> str:
    """The heading that its report opens with, or else the name of its kind."""
    first = (parts or report(result))[0]
    return first.text if isinstance(first, Line) and first.style == "bold" else kind_name(result)
