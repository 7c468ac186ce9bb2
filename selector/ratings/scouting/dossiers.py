"""What is known of some players, on one scale, whether it comes from the records or from a sheet."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from selector.cricket.arrays import ArrayTable, Flags, Floats, Ints, Texts
from selector.cricket.formats import BALLS_PER_OVER, SIDE, Format, bowling_quota
from selector.cricket.player import Style
from selector.history.totals import FIGURES
from selector.ratings.model import Model
from selector.ratings.scouting.levels import RATES, Levels, levels_of, levels_of_totals

HALF_LIFE = 2.0  # years
OTHER_FORMAT = 0.3  # what a match in it counts for
PRIOR_EVENTS = np.array([40, 2, 40, 2])  # by rate: of the usual, so that a few balls do not make an extreme
QUOTA_BALLS = np.array([bowling_quota(format.overs)[0] * BALLS_PER_OVER for format in Format])

COUNTS = (
    *("matches", "innings", "outs", "boundary_runs", "catches", "stumpings"),
    *("runs", "dismissals", "runs_conceded", "wickets", "balls_faced", "balls_bowled"),
    "stay",  # balls faced, in whole innings
    "quotas",  # balls bowled, in full quotas
    "standard",  # the logarithm of the level's weight, added up over his matches
)


@dataclass(frozen=True)
class Dossiers(ArrayTable):
    """One row a player, with NaN for whatever is not known. Runs and wickets are weighted for their level."""

    counts: Floats  # [player, COUNTS], with older years weighted down
    positions: Floats  # [player, position]: the share of his innings
    overs: Floats  # [player, phase]: the share of his side's overs
    spin: Floats  # 1 or 0
    keeper: Floats

    def __getitem__(self, name: str) -> Floats:
        return self.counts[:, COUNTS.index(name)]

    def per(self, count: str, over: str, usual: float = 0.0, prior: float = 0.5) -> Floats:
        """[player]: one count over another, shrunk by adding `prior` to the denominator at the `usual` rate."""
        return np.asarray((self[count] + usual * prior) / (self[over] + prior))

    @property
    def position(self) -> Floats:
        """[player]: his mean batting position."""
        return np.asarray(self.positions @ np.arange(1, SIDE + 1))

    def rates(self, levels: Levels) -> Floats:
        """[player, rate]: the logarithm of each of his RATES over the usual one at the reference level."""
        each = zip(RATES, levels.usual, PRIOR_EVENTS / levels.usual, strict=True)
        ratios = [self.per(*rate, usual, balls) / usual for rate, usual, balls in each]
        return np.asarray(np.log(np.column_stack(ratios)))


def weighted(figures: Mapping[str, Floats], effects: Floats, weight: Floats, format: Ints) -> Floats:
    """[row, COUNTS]: rows of FIGURES, converted to the reference level.

    Each row was made in a `format`, at a level with effects[row, rate] and a `weight`.
    """
    scales = np.exp(-effects).T
    counts = {**figures, **{name: figures[name] * scale for (name, _), scale in zip(RATES, scales, strict=True)}}
    counts |= {
        "outs": figures["dismissals"],
        "boundary_runs": (4 * figures["fours"] + 6 * figures["sixes"]) * scales[0],
        "stay": figures["balls_faced"] / np.array([each.balls for each in Format])[format],
        "quotas": figures["balls_bowled"] / QUOTA_BALLS[format],
        "standard": figures["matches"] * np.log(weight),
    }
    return np.column_stack([counts[name] for name in COUNTS])


def added_up(counts: Floats, owner: Ints, owners: int, year: Ints, same_format: Flags) -> Floats:
    """[owner, COUNTS]: the sum of each owner's rows.

    His latest year counts in full; earlier years and the other format count for less.
    """
    latest = np.zeros(owners, int)
    np.maximum.at(latest, owner, year)
    weights = 0.5 ** ((latest[owner] - year) / HALF_LIFE) * np.where(same_format, 1, OTHER_FORMAT)
    return np.column_stack([np.bincount(owner, weights * column, owners) for column in counts.T])


def with_habits(counts: Floats, positions: Floats, overs: Floats, style: Texts, keeper: Flags) -> Dossiers:
    """Dossiers of players with records, from their counts and the habits that `history.habits` finds."""
    innings = positions.sum(axis=1, keepdims=True, dtype=float)
    spin = np.where(style == "", np.nan, style == Style.SPIN)
    return Dossiers(counts, positions / np.where(innings > 0, innings, np.nan), overs.astype(float), spin, 1.0 * keeper)


@lru_cache(maxsize=8)
def recorded_dossiers(model: Model, format: Format) -> Dossiers:
    """The dossiers of everyone in the model's directory."""
    totals, people, levels = model.totals, model.directory.people, levels_of(model, format)
    level, played = levels_of_totals(model)[1], totals.periods.format[totals.period]
    figures = dict(zip(FIGURES, totals.figures.astype(float), strict=True))
    rows = weighted(figures, levels.effects[level], levels.weights[level], played)
    counts = added_up(rows, totals.player, len(people.id), totals.periods.year[totals.period], played == format.axis)
    habits = people.positions[:, format.axis], people.bowling[:, format.axis]
    return with_habits(counts, *habits, people.style, people.keeper)
