"""Two named sides, who bat and bowl as they usually do."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import islice
from typing import Self

import numpy as np

from selector.cricket.arrays import Floats, Ints
from selector.cricket.formats import PHASES, SIDE, Format, Quota
from selector.cricket.player import Player, Role
from selector.cricket.score import Score
from selector.history.roles import newcomer, player_of
from selector.match.context import MatchContext
from selector.match.forecast import InningsSetup
from selector.match.innings import Attack
from selector.ratings.model import Model
from selector.ratings.profiles import InningsConditions, Profiles


@dataclass(frozen=True)
class UsualSide:
    players: tuple[Player, ...]  # in batting order, which a twelfth follows; none for the average side
    profiles: Profiles
    shares: Floats  # [bowler, phase]
    quota: Quota
    runs_saved: float = 0.0  # by its fielders and keeper

    @classmethod
    def average(cls, context: MatchContext) -> Self:
        return cls((), context.average, np.ones((1, len(PHASES))), context.quota)

    @classmethod
    def of(cls, context: MatchContext, side: int, order: Sequence[Player], overs: Floats | None = None) -> Self:
        """`overs` is [player, phase], if they do not bowl their usual ones."""
        usual = np.array([player.usual_overs for player in order]) if overs is None else overs
        lengths = np.bincount(
            context.format.phases[context.format.equivalent_overs(context.overs)], minlength=len(PHASES)
        )
        shares = _shares(usual, lengths.clip(1e-3), context.quota.limits(usual.sum(axis=1)))
        saved = context.fielding(order).of_sides(np.arange(len(order))[None], np.array([likeliest_keeper(order)]))
        return cls(tuple(order), context.profiles(order, side), shares, context.quota, float(saved[0]))

    def attack(self, setting: InningsConditions) -> Attack:
        return Attack.shared(self.profiles.bowling, self.shares, setting).backed_by_fielders(self.runs_saved)

    def innings(self, fielders: UsualSide, setting: InningsConditions, score: Score | None = None) -> InningsSetup:
        """Its innings against the fielders. A `score` fixes who has batted, and how many overs each bowler has left."""
        order = list(range(SIDE))
        if score and self.players:
            places = {player.key: place for place, player in enumerate(self.players)}
            striker_last = sorted(score.pair, key=lambda key: key == score.striker)
            out, pair = ([places[key] for key in keys if key in places] for keys in (score.out, striker_last))
            rest = iter([place for place in range(len(self.players)) if place not in out + pair])
            out += islice(rest, score.wickets - len(out))
            order = [*out, *islice(rest, 2 - len(pair)), *pair, *rest][:SIDE]
        if score and score.bowled and fielders.players and score.balls_left:
            fielders = fielders._after(score, setting)
        return InningsSetup(self.profiles.batting.take(order), fielders.attack(setting), setting)

    def _after(self, score: Score, setting: InningsConditions) -> Self:
        """The same side, with its shares of the balls that are still to come."""
        used = np.array([score.bowled.get(player.key, 0) / setting.over.balls for player in self.players])
        to_come = setting.phases.repeat(setting.over.balls)[score.balls : score.length]
        left = np.bincount(to_come, minlength=len(PHASES)) / setting.over.balls
        wanted = self.shares * np.bincount(setting.phases, minlength=len(PHASES)) + used[:, None] / len(PHASES)
        # One who has begun a longer spell has taken it.
        limits = self.quota.limits(np.where(used > self.quota.overs, np.inf, wanted.sum(axis=1)))
        shares = _shares(wanted, left.clip(1e-3), (limits - used).clip(1e-3))
        return replace(self, shares=np.where(left > 0, shares, self.shares))


def likeliest_keeper(players: Sequence[Player]) -> int:
    return max(range(len(players)), key=lambda place: (players[place].keeper, players[place].keeping))


def _shares(overs: Floats, lengths: Floats, most: Floats | Ints) -> Floats:
    """Overs[bowler, phase], scaled to fill each phase and to keep each bowler within his most[bowler]."""
    overs = overs + 1e-3
    for _ in range(5):
        overs = overs * lengths / overs.sum(axis=0)
        overs /= np.maximum(1, overs.sum(axis=1, keepdims=True) / most[:, None])
    return np.asarray(overs / overs.sum(axis=0))


@lru_cache(maxsize=2**15)
def recorded_player(model: Model, id: str, format: Format) -> Player | None:
    people = model.directory.people
    return None if (row := people.row(id)) is None else player_of(people, row, format)


def named_players(context: MatchContext, ids: Mapping[str, str]) -> list[Player]:
    """A team sheet's players, from names by id, in their usual order and not the one that the match file has.

    Players with no record, and any missing from a short list, fill the positions that the rest leave open.
    """
    found = {id: recorded_player(context.model, id, context.format) for id in sorted(ids)}
    players, vacant = list(filter(None, found.values())), list(range(1, max(len(found), SIDE) + 1))
    for player in players:
        vacant.remove(min(vacant, key=lambda position: abs(position - player.usual_position)))
    unknown = (id for id, player in found.items() if player is None)
    for at in vacant:
        role = Role.BATTER if at < 6 else Role.ALL_ROUNDER if at < 8 else Role.BOWLER
        id = next(unknown, "")
        players.append(replace(newcomer(ids.get(id, "unnamed"), role, context.format, min(at, SIDE)), id=id or None))
    return sorted(players, key=lambda player: player.usual_position)


def usual_sides(context: MatchContext, ids: Sequence[Mapping[str, str]]) -> list[UsualSide]:
    """Both teams in their usual order and overs, from each one's players' names by id."""
    return [UsualSide.of(context, side, named_players(context, ids[side])) for side in (0, 1)]


def usual_innings(context: MatchContext, sides: Sequence[UsualSide]) -> list[InningsSetup]:
    """The innings of the first team and of the second, each against the other's attack."""
    return [sides[side].innings(sides[1 - side], context.setting(side)) for side in (0, 1)]
