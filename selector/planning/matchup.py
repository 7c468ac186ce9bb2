"""Setting a pool against an opponent whose side is fixed beforehand."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

import numpy as np

from selector.cricket.errors import NoLegalTeamError
from selector.cricket.formats import PHASES, SIDE
from selector.cricket.player import Player
from selector.cricket.rules import Count, Preset, Rules, parse_count
from selector.cricket.side import Side
from selector.match.fixtures import UsualSide
from selector.match.innings import Attack
from selector.match.stage import Stage
from selector.planning.contest import Contest, Opponent
from selector.planning.reach import Reach
from selector.planning.search import propose


def rules_for(
    players: Sequence[Player], preset: Preset, overs: int, day: date | None, counts: Sequence[Count] = ()
) -> Rules:
    """The preset's rules as they stood on the day, or stand now, with the user's."""
    own = [parse_count(text, players) for text in preset.rules]
    own = [replace(count, text=f"{count.text} (a rule of {preset.title})") for count in own]
    available = len(players) - len({p for count in counts if count.most == 0 for p in count.members})
    impact = preset.impact_player_since <= (day or date.today()) and available > SIDE
    return Rules(overs, impact, (*own, *counts))


def contest_for(stage: Stage, side: int, players: Sequence[Player], opponent: Opponent | None = None) -> Contest:
    """The players of `stage.teams[side]` against an opponent, or else against the circuit's average side."""
    level, settings = stage.level(side), (stage.setting(side), stage.setting(1 - side))
    return Contest(
        players,
        stage.profiles(players, side),
        stage.model.ball.replacements(stage.format, level),
        stage.average,
        opponent or Opponent.average(stage.average, settings[0]),
        settings,
    )


def _likely(stage: Stage, side: int, players: Sequence[Player], rules: Rules, seed: int) -> tuple[Contest, Side]:
    """A team's best side against an average one. A named side is taken as it is, whatever rules it breaks."""
    if not any(player.keeper for player in players):  # who keeps for them changes no forecast
        players = [replace(player, keeper=True) for player in players]
    contest, rules = (
        contest_for(stage, side, players),
        rules if len(players) > rules.size else replace(rules, counts=()),
    )
    try:
        return contest, propose(contest, rules, Reach.of(players, stage), seed).side
    except NoLegalTeamError as error:
        who = stage.teams[side] or ("The first team", "The opponent")[side]
        raise NoLegalTeamError(f"{who} cannot field a side. {error}") from error


def likely_opponent(
    stage: Stage, players: Sequence[Player], rules: Rules, seed: int
) -> tuple[Opponent, tuple[str, ...]]:
    """The second team's likely side, and its players' names."""
    contest, side = _likely(stage, 1, players, rules, seed)
    attack = Attack.planned(contest.bowling, side.plan, contest.bowling_setting)
    names = tuple(players[player].name for player in side.team_sheet)
    return Opponent(contest.batting.take(list(side.order)), attack), names


def likely_side(stage: Stage, side: int, players: Sequence[Player], rules: Rules, seed: int = 0) -> UsualSide:
    contest, chosen = _likely(stage, side, players, rules, seed)
    overs = np.zeros((len(players), len(PHASES)))
    np.add.at(overs, (np.array(chosen.plan), contest.bowling_setting.phases), 1)
    return UsualSide.of(stage, side, [players[player] for player in chosen.team_sheet], overs[list(chosen.team_sheet)])
