"""A chosen side as a `Lineup`: what each player adds, the close calls, the toss and the chance of winning."""

from dataclasses import replace
from datetime import timedelta
from math import hypot

import numpy as np

from selector.cricket.formats import BALLS_PER_OVER, DIVISIONS
from selector.cricket.lineup import (
    UNPROVEN,
    CloseCall,
    Division,
    Lineup,
    MatchAssumptions,
    NextIn,
    Pick,
    Proven,
    Toss,
    TotalsDistribution,
)
from selector.cricket.side import Side
from selector.match.context import MatchContext
from selector.match.valuation import LinearValuation
from selector.planning.eligibility import Eligibility
from selector.planning.evaluator import TossForecasts
from selector.planning.next_in import send_in_next
from selector.planning.search import ChosenSide
from selector.planning.team_sheet import captain_of, checked, cost_of, pick_of, stopped, team_sheet

BAND = 5  # runs
FAINT = 2e-4  # the bands at each end that are less likely than this are left off


def _totals(played: TossForecasts) -> TotalsDistribution:
    chances = np.array([played.setting.total.chances, played.chasing.total.chances])
    bands = np.add.reduceat(chances, range(0, chances.shape[1], BAND), axis=1)
    first, last = np.flatnonzero(bands.max(axis=0) >= FAINT)[[0, -1]].tolist()
    ours, theirs = bands[:, first : last + 1].round(5).tolist()
    return TotalsDistribution(first * BAND, BAND, tuple(ours), tuple(theirs))


class Explainer:
    def __init__(
        self, choice: ChosenSide, context: MatchContext, valuation: LinearValuation, given: bool = False
    ) -> None:
        """A side that the user has `given` may break any rule, and nothing is proven of it."""
        self.choice, self.context, self.evaluator, self.rules = choice, context, choice.evaluator, choice.arranger.rules
        self.side, self.given = choice.side if given else checked(choice.side, self.rules), given
        self.players = self.evaluator.players
        self.valuation, self.doubts = valuation, valuation.doubts(self.players)

    def _doubt(self, side: Side, player: int) -> float:
        batting, bowling = self.doubts[player] / 100
        return hypot(
            batting * self.evaluator.balls_faced(side, player), bowling * side.plan.count(player) * BALLS_PER_OVER
        )

    def _pick(self, player: int) -> Pick:
        batting, bowling = self.evaluator.runs_added(self.side, player)
        pick = pick_of(self.side, player, self.rules, batting + bowling)
        return replace(pick, batting_runs=batting, bowling_runs=bowling, doubt=self._doubt(self.side, player))

    def _close_call(self, rival: Side) -> CloseCall:
        (comes,), (goes,) = rival.picked - self.side.picked, self.side.picked - rival.picked
        cost = self.evaluator.margin(self.side) - self.evaluator.margin(rival)
        doubt = hypot(self._doubt(rival, comes), self._doubt(self.side, goes))
        newcomer, leaver = self.players[comes], self.players[goes]
        return CloseCall(newcomer.id, newcomer.name, newcomer.scorecard_name, leaver.id, leaver.name, cost, doubt)

    def _next_in(self) -> tuple[NextIn, ...]:
        order = list(self.side.order)
        advice = send_in_next(
            self.evaluator.steps.take(order, axis=2),
            self.evaluator.weights,
            self.choice.arranger.eligibility.positions[order],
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
        return tuple(map(Division, DIVISIONS, ours.tolist(), theirs.tolist()))

    def _stretches(self, usual: Eligibility) -> list[str]:
        used, notes = usual.stretched_to(self.side), []
        for what, beyond in (
            ("usual batting positions", used.positions > usual.positions),
            ("usual overs", np.hstack([used.overs > usual.overs, used.spans > usual.spans])),
        ):
            if names := [player.name for player, row in zip(self.players, beyond, strict=True) if row.any()]:
                notes.append(f"To make a side, these go beyond their {what}: {', '.join(names)}.")
        return notes

    def _idle_bowlers(self) -> list[str]:
        settled = {self.side.keeper, *self.side.plan, *(player for rule in self.rules.each for player in rule.named)}
        idle = [self.players[p].name for p in self.side.order if self.players[p].bowls and p not in settled]
        if self.given or not idle:
            return []
        return [f'The plan needs no over from {" or ".join(idle)}. To insist, add --rule "{idle[0]} bowls >= 2".']

    def _absences(self) -> list[str]:
        """The records do not say who is injured, dropped or out of contract, so the user is told whom to check."""
        picked, a_year_ago = (
            (self.players[p] for p in sorted(self.side.picked)),
            self.context.model.data_to(self.context.competition) - timedelta(365),
        )
        absent = [f"{p.name} ({p.last_played:%b %Y})" for p in picked if p.last_played and p.last_played < a_year_ago]
        return [f"Out of the side for over a year, so check they are available: {', '.join(absent)}."] if absent else []

    def lineup(self, match: MatchAssumptions, usual: Eligibility, notes: tuple[str, ...], with_next_in: bool) -> Lineup:
        evaluator, side = self.evaluator, self.side
        played = evaluator.played(side, self.context.calibration)
        chances = played.chances
        return Lineup(
            *team_sheet(side, {player: self._pick(player) for player in side.picked}, match.bat),
            objective=evaluator.margin(side),
            proven=UNPROVEN if self.given else Proven(self.choice.order_proven, self.choice.gap == 0, self.choice.gap),
            given=self.given,
            captain=captain_of(side, self.rules),
            cost=cost_of(side.picked, self.rules),
            runs_for=evaluator.runs_for(side.order),
            runs_against=evaluator.runs_against(side.plan),
            runs_for_interval=played.setting.total.interval,
            runs_against_interval=played.chasing.total.interval,
            win_probability=played.chance(match.bat),
            toss=Toss(max(chances, key=chances.__getitem__), *chances.values()),
            close_calls=tuple(map(self._close_call, self.choice.runners_up)),
            next_in=self._next_in() if with_next_in else (),
            totals=_totals(played),
            divisions=self._divisions(),
            match=match,
            as_of=self.context.model.as_of,
            notes=(
                *notes,
                *self._stretches(usual),
                *self._idle_bowlers(),
                *self._absences(),
                *stopped(self.choice.gap),
            ),
        )
