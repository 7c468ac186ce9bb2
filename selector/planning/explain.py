"""A chosen side as a `Lineup`: what each player adds, the close calls, the toss and the chance of winning."""

from dataclasses import asdict
from datetime import timedelta
from math import hypot

import numpy as np

from selector.cricket.fixture import Bat
from selector.cricket.formats import BALLS_PER_OVER
from selector.cricket.lineup import CloseCall, ImpactPlayer, Lineup, NextIn, Occasion, Pick, Proven, Toss
from selector.cricket.side import Side
from selector.match.forecast import Innings, forecast
from selector.match.innings import Attack
from selector.match.rates import Yardstick
from selector.match.stage import Stage
from selector.planning.next_in import send_in_next
from selector.planning.reach import Reach
from selector.planning.search import Choice


class Explainer:
    def __init__(self, choice: Choice, stage: Stage) -> None:
        self.choice, self.stage, self.side = choice, stage, choice.side
        self.contest = choice.arranger.contest
        self.players = self.contest.players
        self.doubts = Yardstick(stage).doubts(self.players)

    def _doubt(self, side: Side, player: int) -> float:
        batting, bowling = self.doubts[player] / 100
        return hypot(
            batting * self.contest.balls_faced(side, player), bowling * side.plan.count(player) * BALLS_PER_OVER
        )

    def _pick(self, player: int) -> Pick:
        side, who = self.side, self.players[player]
        overs = tuple(over for over, bowler in enumerate(side.plan, start=1) if bowler == player)
        position = side.order.index(player) + 1 if player in side.order else None
        added = self.contest.runs_added(side, player)
        jobs = (position, len(overs), overs, player == side.keeper)
        return Pick(
            who.id, who.name, *jobs, who.overseas, who.role, who.style, *added, sum(added), self._doubt(side, player)
        )

    def _team_sheet(self, bat: Bat | None) -> tuple[tuple[Pick, ...], ImpactPlayer | None]:
        side = self.side
        if side.only_fields is None or side.only_bats is None:
            return tuple(map(self._pick, side.order)), None
        comes, goes = (side.only_bats, side.only_fields) if bat is Bat.SECOND else (side.only_fields, side.only_bats)
        leaver = self.players[goes]
        impact = ImpactPlayer(**asdict(self._pick(comes)), replaces=leaver.key, replaces_name=leaver.name)
        return tuple(self._pick(player) for player in (*side.order, side.only_fields) if player != comes), impact

    def _close_call(self, rival: Side) -> CloseCall:
        (comes,), (goes,) = rival.picked - self.side.picked, self.side.picked - rival.picked
        cost = self.contest.margin(self.side) - self.contest.margin(rival)
        doubt = hypot(self._doubt(rival, comes), self._doubt(self.side, goes))
        newcomer, leaver = self.players[comes], self.players[goes]
        return CloseCall(newcomer.id, newcomer.name, leaver.id, leaver.name, cost, doubt)

    def _next_in(self) -> tuple[NextIn, ...]:
        order = list(self.side.order)
        advice = send_in_next(
            self.contest.steps.take(order, axis=2), self.contest.weights, self.choice.arranger.reach.positions[order]
        )
        batters = [self.players[player] for player in order]
        return tuple(NextIn(down, first, last, batters[at].id, batters[at].name) for down, first, last, at in advice)

    def _stretches(self, usual: Reach) -> list[str]:
        used, notes = usual.stretched_to(self.side), []
        for what, beyond in (
            ("usual batting positions", used.positions > usual.positions),
            ("usual overs", np.hstack([used.overs > usual.overs, used.spans > usual.spans])),
        ):
            if names := [player.name for player, row in zip(self.players, beyond, strict=True) if row.any()]:
                notes.append(f"To make a side, these go beyond their {what}: {', '.join(names)}.")
        return notes

    def _absences(self) -> list[str]:
        """The records do not say who is injured, dropped or out of contract, so the user is told whom to check."""
        picked, a_year_ago = (
            (self.players[p] for p in sorted(self.side.picked)),
            self.stage.model.as_of - timedelta(365),
        )
        absent = [f"{p.name} ({p.last_played:%b %Y})" for p in picked if p.last_played and p.last_played < a_year_ago]
        return [f"Out of the side for over a year, so check they are available: {', '.join(absent)}."] if absent else []

    def lineup(self, match: Occasion, usual: Reach, notes: tuple[str, ...], with_next_in: bool) -> Lineup:
        contest, side = self.contest, self.side
        ours = Innings(contest.batting.take(list(side.order)), contest.opponent.attack, contest.batting_setting)
        attack = Attack.planned(contest.bowling, side.plan, contest.bowling_setting)
        theirs = Innings(contest.opponent.batting, attack, contest.bowling_setting)
        setting, chasing = (
            forecast(ours, theirs, self.stage.calibration),
            forecast(theirs, ours, self.stage.calibration),
        )
        chances = {Bat.FIRST: setting.win_probability, Bat.SECOND: 1 - chasing.win_probability}
        return Lineup(
            *self._team_sheet(match.bat),
            objective=contest.margin(side),
            proven=Proven(self.choice.order_proven, self.choice.programme_proven),
            runs_for=contest.runs_for(side.order),
            runs_against=contest.runs_against(side.plan),
            runs_for_interval=setting.total.interval,
            runs_against_interval=chasing.total.interval,
            # Whoever wins the toss takes the better innings, so before it either is as likely.
            win_probability=chances[match.bat] if match.bat else sum(chances.values()) / 2,
            toss=Toss(max(chances, key=chances.__getitem__), *chances.values()),
            close_calls=tuple(map(self._close_call, self.choice.runners_up)),
            next_in=self._next_in() if with_next_in else (),
            match=match,
            as_of=self.stage.model.as_of,
            notes=(*notes, *self._stretches(usual), *self._absences()),
        )
