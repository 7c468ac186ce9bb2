"""The first-innings total and the chance of winning, which every command takes from here."""

from dataclasses import dataclass

import numpy as np

from selector.cricket.arrays import Floats
from selector.cricket.formats import Format, Gender
from selector.cricket.odds import logistic, logit
from selector.history.catalogue import hyperparameters
from selector.match.innings import Attack, ball_odds
from selector.match.scores import chase_chances, total_chances
from selector.ratings.profiles import Batting, InningsConditions

QUANTILES = (0.1, 0.9)


@dataclass(frozen=True)
class InningsSetup:
    """Eleven batters, in order, against an attack."""

    batting: Batting
    attack: Attack
    setting: InningsConditions

    @property
    def odds(self) -> Floats:
        return ball_odds(self.batting, self.attack, self.setting)


@dataclass(frozen=True)
class Total:
    """The distribution of a first-innings total."""

    chances: Floats  # [runs]

    @property
    def mean(self) -> float:
        return float(self.chances @ np.arange(len(self.chances)))

    @property
    def interval(self) -> tuple[int, int]:
        """Four totals in five fall within this."""
        low, high = np.searchsorted(self.chances.cumsum(), QUANTILES)
        return int(low), int(high)


@dataclass(frozen=True)
class Calibration:
    """Turns the engine's log-odds, which take every rating as certain, into a chance that holds in backtests."""

    slope: float = 1.0
    batting_first: float = 0.0

    @staticmethod
    def fitted(gender: Gender, format: Format, kind: str) -> Calibration:
        fitted = hyperparameters()[gender]["calibration"]
        return Calibration(fitted["slope"][kind], fitted["batting_first"][format][kind])


@dataclass(frozen=True)
class MatchForecast:
    total: Total
    log_odds: float  # the engine's, that the side batting first wins
    win_probability: float  # the same, calibrated
    totals: Floats  # [condition, runs]: the chance of both
    chases: Floats  # [condition, runs]: the chance of beating that total

    @property
    def chance_per_run(self) -> float:
        """About what one more run in the first innings adds to the chance."""
        return float(-np.sum(self.totals[:, :-1] * np.diff(self.chases)))


def log_odds_of(chance: float) -> float:
    return float(logit(min(max(chance, 1e-6), 1 - 1e-6)))


def chance_of(log_odds: float) -> float:
    return float(logistic(log_odds))


def beaten(totals: Floats, same: Floats, fresh: Floats, carry: float) -> float:
    """The chance that a chase beats totals[condition, runs], from its chances in the same conditions and fresh ones."""
    return float(np.sum(totals * (carry * same + (1 - carry) * fresh)))


def forecast(
    first: InningsSetup, second: InningsSetup, calibration: Calibration, length: int | None = None
) -> MatchForecast:
    """The first side's total and chance of winning. `length` is an innings' balls, if its last over is cut short."""
    weights = first.setting.weights
    totals = total_chances(first.odds, first.setting, length) * weights[:, None]
    chases = chase_chances(second.odds, second.setting, length)
    log_odds = -log_odds_of(beaten(totals, chases, weights @ chases, first.setting.carry))
    calibrated = chance_of(calibration.slope * log_odds + calibration.batting_first)
    return MatchForecast(Total(totals.sum(axis=0)), log_odds, calibrated, totals, chases)
