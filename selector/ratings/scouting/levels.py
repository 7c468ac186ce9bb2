"""What figures made at one level are worth at another, fitted from the players who have played at both."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from selector.cricket.arrays import Floats, Ints, Texts
from selector.cricket.formats import Format
from selector.cricket.listing import CLUB
from selector.cricket.player import FULL_MEMBERS
from selector.errors import SelectorError
from selector.history import catalogue
from selector.history.totals import FIGURES
from selector.ratings.model import Model

RATES = (
    *(("runs", "balls_faced"), ("dismissals", "balls_faced")),
    *(("runs_conceded", "balls_bowled"), ("wickets", "balls_bowled")),
)
GOOD = np.array([1, -1, -1, 1])  # by rate: whether more is better for the player
ASSOCIATE = "associate"
CLUB_WEIGHT = 0.5  # an assumption, as the records have no club cricket
WEIGHTS = (0.1, 2.0)  # the least and the most that a user may set
YEARS, SWEEPS = 10, 80
PRIOR_BALLS = 300  # at the usual rate, added to each level so that one with few matches is not extreme


@dataclass(frozen=True)
class Levels:
    """Each level beside the reference: internationals between Full Members in one format, if the history has them.

    A level's weight is what an average made there is worth at the reference, once the pitches are allowed for.
    """

    names: Texts  # such as "t20:ipl" or "odi:associate"
    effects: Floats  # [level, rate]: the logarithm of the same player's rate there over his rate at the reference
    usual: Floats  # [rate]: per ball, at the reference
    reference: int

    @property
    def weights(self) -> Floats:
        """[level]: its weight, which is 1 at the reference."""
        return np.asarray(np.exp(-self.effects @ GOOD / 2))

    def row(self, name: str) -> int | None:
        return next(iter(np.flatnonzero(self.names == name).tolist()), None)

    def named(self, text: str, format: Format) -> int | None:
        """The level that a user means, in this format if it is played in both. None for club cricket."""
        key = catalogue.competition(text or CLUB).key
        if key == CLUB:
            return None
        for each in (format, *Format):
            if (row := self.row(f"{each}:{key}")) is not None:
                return row
        known = ", ".join(sorted({name.split(":")[1] for name in self.names.tolist()}))
        raise SelectorError(f"Unknown level '{text[:40]}'. Use {CLUB}, with a weight if you like, or one of: {known}.")

    def stated(self, weight: float, pitches: Floats) -> Floats:
        """[rate]: the effects of a level with this weight, whose pitches have effects[runs, wickets]."""
        return np.asarray(np.tile(pitches, 2) - np.log(weight) * GOOD * np.tile(self._rate_shares, 2))

    def pitches(self, level: int) -> Floats:
        """[runs, wickets]: the part of a level's effects that batters and bowlers share, which is due to pitches."""
        return np.asarray(self.effects[level].reshape(2, 2).mean(axis=0))

    @property
    def _rate_shares(self) -> Floats:
        """How a change of standard divides between the scoring rate and the rate of wickets."""
        easier = (self.effects * GOOD).reshape(-1, 2, 2).mean(axis=1)
        shares = (easier.sum(axis=1) @ easier).clip(0) + 1e-6
        return np.asarray(shares / shares.sum())


def level_names(format: Ints, competition: Texts, side: Texts) -> Texts:
    """Each row's level, such as "t20:ipl". `side` is the nation played for, which sets Associates' matches apart."""
    minor = np.isin(competition, list(catalogue.INTERNATIONALS.values())) & ~np.isin(side, list(FULL_MEMBERS))
    prefixes = np.array([f"{each}:" for each in Format])
    return np.asarray(np.char.add(prefixes[format], np.where(minor, ASSOCIATE, competition)))


@lru_cache(maxsize=8)
def levels_of_totals(model: Model) -> tuple[Texts, Ints]:
    """The levels' names, and the level of each row of the totals."""
    totals, periods = model.totals, model.totals.periods
    either = [level_names(periods.format, periods.competition, np.array(side)) for side in ("", min(FULL_MEMBERS))]
    names, level = np.unique(np.concatenate(either), return_inverse=True)
    full_member = np.isin(model.directory.people.country, list(FULL_MEMBERS))[totals.player].astype(int)
    used, row_levels = np.unique(level.reshape(2, -1)[full_member, totals.period], return_inverse=True)
    return names[used], row_levels


def level_factors(events: Floats, balls: Floats, level: Ints, *others: Ints) -> Floats:
    """Each level's factor in a Poisson fit of events a ball, by iterative scaling.

    The rate is a product of a factor for the `level` and one for each of the `others`, such as the player and the year.
    """
    usual = (events.sum() + 1) / (balls.sum() + 1)
    expected, factors = balls * usual, np.ones(level.max() + 1)
    seen = [np.bincount(group, events) for group in (level, *others)]
    prior = PRIOR_BALLS * usual
    for _ in range(SWEEPS):
        for group, total in zip(others, seen[1:], strict=True):
            expected *= (total / np.bincount(group, expected).clip(1e-9))[group]
        step = (seen[0] + prior) / (np.bincount(level, expected) + prior * factors)
        expected *= step[level]
        factors *= step
    return factors


@lru_cache(maxsize=8)
def _fitted_effects(model: Model) -> Floats:
    """[level, rate]: log factors.

    A player's own factor absorbs his skill, so only those who moved tell levels apart.
    """
    totals, (names, level) = model.totals, levels_of_totals(model)
    age = model.as_of.year - totals.periods.year[totals.period]
    recent, effects = age < YEARS, np.zeros((len(names), len(RATES)))
    for axis, rate in enumerate(RATES):
        events, balls = (totals.figure(name).astype(float) for name in rate)
        if (rows := recent & (balls > 0)).any():
            factors = level_factors(events[rows], balls[rows], level[rows], totals.player[rows], age[rows])
            effects[: len(factors), axis] = np.log(factors)
    return effects


@lru_cache(maxsize=8)
def levels_of(model: Model, format: Format) -> Levels:
    totals, (names, level) = model.totals, levels_of_totals(model)
    busiest = np.bincount(level) * (np.char.startswith(names, f"{format}:") + 1e-6)
    reference = int(np.where(names == f"{format}:{catalogue.INTERNATIONALS[format]}", np.inf, busiest).argmax())
    years = totals.periods.year[totals.period][level == reference]
    sums = dict(zip(FIGURES, totals.figures[:, level == reference] @ 0.5 ** (years.max() - years) + 1, strict=True))
    usual = np.array([sums[events] / sums[balls] for events, balls in RATES])
    return Levels(names, _fitted_effects(model) - _fitted_effects(model)[reference], usual, reference)
