"""Setting a pool against an opponent whose side is fixed beforehand."""

from collections.abc import Sequence
from dataclasses import replace

from selector.cricket.errors import NoLegalTeamError
from selector.cricket.player import Player
from selector.cricket.rules import Rules
from selector.match.innings import Attack
from selector.match.stage import Stage
from selector.planning.contest import Contest, Opponent
from selector.planning.reach import Reach
from selector.planning.search import propose
from selector.ratings.registry import Rating


def contest_for(
    stage: Stage, side: int, players: Sequence[Player], rating: Rating, opponent: Opponent | None = None
) -> Contest:
    """The players of `stage.teams[side]` against an opponent, or else against the circuit's average side."""
    level, settings = stage.level(side), (stage.setting(side), stage.setting(1 - side))
    return Contest(
        players,
        rating(stage.model, players, stage.format, level),
        stage.model.ball.replacements(stage.format, level),
        stage.average,
        opponent or Opponent.average(stage.average, settings[0]),
        settings,
    )


def likely_opponent(
    stage: Stage, players: Sequence[Player], rules: Rules, rating: Rating, seed: int
) -> tuple[Opponent, tuple[str, ...]]:
    """The second team's best side against an average one, and its players' names."""
    if not any(player.keeper for player in players):  # who keeps for them changes nothing for us
        players = [replace(player, keeper=True) for player in players]
    contest = contest_for(stage, 1, players, rating)
    try:
        side = propose(contest, rules, Reach.of(players, stage), seed).side
    except NoLegalTeamError as error:
        raise NoLegalTeamError(f"The opponent cannot field a side. {error}") from error
    attack = Attack.planned(contest.bowling, side.plan, contest.bowling_setting)
    names = tuple(players[player].name for player in (*side.order, side.only_fields) if player is not None)
    return Opponent(contest.batting.take(list(side.order)), attack), names
