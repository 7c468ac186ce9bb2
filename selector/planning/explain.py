"""What the engine says of a side: what each player adds, the close calls, the toss and the chance of winning."""

from datetime import timedelta
from math import hypot
from typing import Any

import numpy as np

from selector.advice import Advice, Message
from selector.cricket.formats import DIVISIONS
from selector.cricket.lineup import (
    CloseCall,
    Division,
    NextIn,
    Toss,
    TotalsDistribution,
)
from selector.cricket.side import Side
from selector.planning.eligibility import Eligibility
from selector.planning.engine_problem import EngineProblem
from selector.planning.evaluator import TossForecasts
from selector.planning.next_in import send_in_next
from selector.planning.search import ChosenSide

BAND = 5  # runs
LEAST_BAND_CHANCE = 2e-4  # the bands at each end that are less likely than this are left off


def _totals(forecasts: TossForecasts) -> TotalsDistribution:
    """The distributions of both sides' first-innings totals, in bands of runs."""
    chances = np.array([forecasts.setting.total.chances, forecasts.chasing.total.chances])
    bands = np.add.reduceat(chances, range(0, chances.shape[1], BAND), axis=1)
    first, last = np.flatnonzero(bands.max(axis=0) >= LEAST_BAND_CHANCE)[[0, -1]].tolist()
    ours, theirs = bands[:, first : last + 1].round(5).tolist()
    return TotalsDistribution(first * BAND, BAND, tuple(ours), tuple(theirs))


class Explainer:
    def __init__(self, problem: EngineProblem, chosen: ChosenSide) -> None:
        self.problem, self.chosen, self.side, self.rules = problem, chosen, chosen.side, problem.rules
        self.context, self.evaluator, self.valuation = problem.context, problem.evaluator, problem.valuation
        self.players = self.evaluator.players
        self.rate_uncertainty = self.valuation.rate_uncertainty(self.players)

    @property
    def order_proven(self) -> bool:
        return self.evaluator.best_order(self.side.order, self.rules, self.chosen.arranger.eligibility).proven

    def _uncertainty(self, side: Side, player: int) -> float:
        """One standard deviation of the runs that the player adds to this side."""
        batting, bowling = self.rate_uncertainty[player] / 100
        return hypot(
            batting * self.evaluator.balls_faced(side, player),
            bowling * side.plan.count(player) * self.context.format.over.balls,
        )

    def contribution(self, player: int) -> dict[str, Any]:
        """The fields of the player's `Pick` that the engine supplies."""
        batting, bowling, fielding = self.evaluator.runs_added(self.side, player)
        added, uncertainty = batting + bowling + fielding, self._uncertainty(self.side, player)
        by_source = {"batting_runs": batting, "bowling_runs": bowling, "fielding_runs": fielding}
        return {"runs_added": added, **by_source, "doubt": uncertainty}

    def _close_call(self, rival: Side) -> CloseCall:
        (comes,), (goes,) = rival.picked - self.side.picked, self.side.picked - rival.picked
        cost = self.evaluator.margin(self.side) - self.evaluator.margin(rival)
        uncertainty = hypot(self._uncertainty(rival, comes), self._uncertainty(self.side, goes))
        newcomer, leaver = self.players[comes], self.players[goes]
        return CloseCall(newcomer.id, newcomer.name, newcomer.scorecard_name, leaver.id, leaver.name, cost, uncertainty)

    def next_in(self) -> tuple[NextIn, ...]:
        """Whom to send in as each wicket falls."""
        order = list(self.side.order)
        advice = send_in_next(
            self.evaluator.steps.take(order, axis=2),
            self.evaluator.batting_setting,
            self.chosen.arranger.eligibility.positions[order],
        )
        batters = [self.players[player] for player in order]
        return tuple(
            NextIn(down, first, last, batters[at].id, batters[at].name, batters[at].scorecard_name)
            for down, first, last, at in advice
        )

    def _divisions(self) -> tuple[Division, ...]:
        rivals = self.evaluator.opponent.side
        ours = self.valuation.divisions(self.evaluator.as_usual(self.side, self.context, 0))
        theirs = self.valuation.divisions(rivals) if rivals else np.zeros(len(DIVISIONS))
        return tuple(map(Division, DIVISIONS, ours.tolist(), theirs.tolist(), strict=True))

    def _stretch_notes(self, usual: Eligibility) -> list[str]:
        used, notes = usual.stretched_to(self.side), []
        for what, beyond in (
            ("usual batting positions", used.positions > usual.positions),
            ("usual overs", np.hstack([used.overs > usual.overs, used.spans > usual.spans])),
        ):
            if names := [player.name for player, row in zip(self.players, beyond, strict=True) if row.any()]:
                notes.append(f"To make a side, these go beyond their {what}: {', '.join(names)}.")
        return notes

    def _idle_bowler_notes(self) -> list[str]:
        settled = {self.side.keeper, *self.side.plan, *(player for rule in self.rules.each for player in rule.named)}
        idle = [self.players[p].name for p in self.side.order if self.players[p].bowls and p not in settled]
        if not idle:
            return []
        return [
            Message(
                f"The plan needs no over from {' or '.join(idle)}. To insist, add ",
                Advice("rules", f"{idle[0]} bowls >= 2"),
                ".",
            )
        ]

    def _absence_notes(self) -> list[str]:
        """The records do not say who is injured, dropped or out of contract, so the user is told whom to check."""
        picked = (self.players[p] for p in sorted(self.side.picked))
        a_year_ago = self.context.model.data_to(self.context.competition) - timedelta(365)
        absent = [f"{p.name} ({p.last_played:%b %Y})" for p in picked if p.last_played and p.last_played < a_year_ago]
        return [f"Out of the side for over a year, so check they are available: {', '.join(absent)}."] if absent else []

    def notes(self, given: bool) -> list[str]:
        """What a selector should check. For a side that the user has `given`, unused bowlers are not mentioned."""
        return [
            *self._stretch_notes(self.problem.eligibility),
            *([] if given else self._idle_bowler_notes()),
            *self._absence_notes(),
        ]

    def figures(self) -> dict[str, Any]:
        """The fields of the `Lineup` that the engine supplies."""
        forecasts = self.problem.forecast(self.side)
        return {
            "runs_for": self.evaluator.runs_for(self.side.order),
            "runs_against": self.evaluator.runs_conceded(self.side),
            "runs_for_interval": forecasts.setting.total.interval,
            "runs_against_interval": forecasts.chasing.total.interval,
            "win_probability": forecasts.chance(self.problem.match.bat),
            "toss": Toss(max(forecasts.chances, key=forecasts.chances.__getitem__), *forecasts.chances.values()),
            "close_calls": tuple(map(self._close_call, self.chosen.runners_up)),
            "totals": _totals(forecasts),
            "divisions": self._divisions(),
        }
