"""What players will fetch at an auction, given the money and the places left in the room."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from pathlib import Path

import numpy as np

from selector.auction.prices.curve import CEILING, PriceScores, forecast, score_of
from selector.auction.prices.evidence import Evidence, evidence_of
from selector.auction.prices.file import DEFAULT_PRICES, Coefficients, read_coefficients, write_coefficients
from selector.cricket.arrays import Flags, Floats
from selector.cricket.odds import logistic, logit
from selector.cricket.player import Player
from selector.ratings.model import Model

LEAST_PRICE = 0.0025  # of a purse, for a player with no base price: the IPL's floor since 2025
QUANTILES = logit(np.array([[0.1], [0.8], [0.9]]))
NOISE = np.linspace(-6, 6, 17)[:, None]  # where a mean over the logistic noise is taken
NOISE_WEIGHTS = 1 / np.cosh(NOISE[:, 0] / 2) ** 2 / (1 / np.cosh(NOISE / 2) ** 2).sum()
LOWEST_SHIFT, HIGHEST_SHIFT = -8.0, 1.5  # in log-odds, from a usual auction's level
LISTED_PER_PLACE = 2  # a list with fewer is only part of what the room will spend on
SHORTLISTED_PER_PLACE, FEWEST_PLACES = 5, 10
OFF_THE_SHORTLIST = 4  # beyond it, the odds of a sale fall with this power of a player's rank
STEPS, LONGEST_STEP, CLOSE = 12, 2.0, 0.002


@dataclass(frozen=True)
class Market:
    money: int  # left in all the purses
    places: int
    overseas_places: int
    purse: int  # one team's, in full


@dataclass(frozen=True, eq=False)
class Curves:
    """Each player's price, as it rises with the noise in his score."""

    odds: Floats
    spread: Floats
    base: Floats
    ceiling: float
    most: Floats  # that anyone could pay
    stretch: Floats | float = 1.0  # of the premium over the base price

    def at(self, noise: Floats) -> Floats:
        """[..., player]: the prices at these values of the standard logistic noise."""
        odds = self.odds * np.exp(self.spread * noise)
        premium = np.maximum(np.minimum(self.ceiling * odds / (1 + odds), self.most) - self.base, 0)
        return np.asarray(self.base + self.stretch * premium)


@dataclass(frozen=True, eq=False)
class Prices:
    """One entry a player: what he fetches if he is sold. From `low` to `high` is the 80% range."""

    expected: Floats
    low: Floats
    high: Floats
    sold: Floats  # the chance that anyone bids
    curves: Curves = field(repr=False)

    def draw(self, rng: np.random.Generator, count: int) -> Floats:
        """[count, player]."""
        return self.curves.at(rng.logistic(size=(count, len(self.expected))))


def _shift(total: Callable[[float], tuple[float, float]], wanted: float, listed: int, places: float) -> float:
    """The shift in log-odds at which a total, given with its slope, is the one wanted. By Newton's method on its log.

    A list that is too short to take up the room's money or places moves only part of the way up.
    """
    shift = 0.0
    for _ in range(STEPS):
        now, slope = total(shift)
        gap = np.log(max(wanted, 1e-9) / max(now, 1e-9))
        step = min(max(gap * now / max(slope, 1e-9), -LONGEST_STEP), LONGEST_STEP)
        before, shift = shift, min(max(shift + step, LOWEST_SHIFT), HIGHEST_SHIFT)
        if abs(gap) < CLOSE or shift == before:
            break
    return shift * min(1, listed / max(LISTED_PER_PLACE * places, 1)) ** 2 if shift > 0 else shift


def _sale_chances(sale: Floats, for_sale: Flags, places: float) -> Floats:
    """The chances of a sale, moved together until those for sale would fill the places.

    Real lists are shortlists. In a longer one, the many who would not make it must not crowd out the rest.
    """
    rank = for_sale.sum() - np.searchsorted(np.sort(sale[for_sale]), sale)
    sale = sale - OFF_THE_SHORTLIST * np.log((rank / (SHORTLISTED_PER_PLACE * max(places, FEWEST_PLACES))).clip(1))
    rivals = sale[for_sale]

    def total(shift: float) -> tuple[float, float]:
        chance = logistic(rivals + shift)
        return float(chance.sum()), float(chance @ (1 - chance))

    return logistic(sale + _shift(total, places, len(rivals), places)) * (places > 0)


@dataclass(frozen=True, eq=False)
class Appeal:
    """The price model applied to one list of players, ready to price them in any market."""

    coefficients: Coefficients
    evidence: Evidence
    stated: Floats  # [player]: the user's own expected price, or 0
    _forecasts: dict[int, PriceScores] = field(default_factory=dict, repr=False)  # by purse

    def prices(self, market: Market, for_sale: Flags) -> Prices:
        """The forecast in this market. One who is no longer `for_sale` is priced as if he came up now."""
        if market.purse not in self._forecasts:
            self._forecasts[market.purse] = forecast(self.coefficients.layers, self.evidence, market.purse)
        usual, bases, has_stated = self._forecasts[market.purse], self.evidence.bases, self.stated > 0
        base = np.where(bases > 0, bases, LEAST_PRICE * market.purse)
        stated, ceiling = np.maximum(self.stated, base), CEILING * market.purse
        sold = self._sold(usual.sale, market, for_sale) * (base <= market.money)

        others = for_sale & ~has_stated
        odds = np.exp(usual.mean[others] + usual.spread[others] * NOISE)
        weights, their_bases, stated_spend = sold[others], base[others], (sold * stated) @ (for_sale & has_stated)

        def spending(shift: float) -> tuple[float, float]:
            share = odds / (odds + np.exp(-shift))
            price = ceiling * share
            slope = price * (1 - share) * (price > their_bases)
            return stated_spend + NOISE_WEIGHTS @ np.maximum(
                price, their_bases
            ) @ weights, NOISE_WEIGHTS @ slope @ weights

        shift = _shift(spending, self.coefficients.spent * market.money, int(for_sale.sum()), market.places)
        mean = np.where(has_stated, score_of(stated, market.purse), usual.mean + shift)
        curves = Curves(np.exp(mean), usual.spread, base, ceiling, np.where(has_stated, np.inf, market.money))
        expected = np.maximum(NOISE_WEIGHTS @ curves.at(NOISE), base)
        if has_stated.any():
            curves = replace(curves, stretch=np.where(has_stated, (stated - base) / np.maximum(expected - base, 1), 1))
            expected = np.where(has_stated, stated, expected)
        low, from_base, high = curves.at(QUANTILES)
        high = np.where(low > base, high, from_base)  # nothing falls below a range that starts at the base price
        return Prices(expected, np.minimum(low, expected), np.maximum(high, expected), sold, curves)

    def _sold(self, sale: Floats, market: Market, for_sale: Flags) -> Floats:
        """[player]: the chance of a sale, so that the overseas places fill first, and then the rest."""
        overseas, filled = self.evidence.columns["overseas"] > 0, self.coefficients.filled
        overseas_chances = _sale_chances(sale, for_sale & overseas, filled * min(market.overseas_places, market.places))
        home_places = max(filled * market.places - float(overseas_chances @ (for_sale & overseas)), 0)
        return np.where(overseas, overseas_chances, _sale_chances(sale, for_sale & ~overseas, home_places))


@dataclass(frozen=True)
class PriceModel:
    coefficients: Coefficients

    @staticmethod
    def default(as_of: date | None = None) -> PriceModel:
        """Fitted on IPL auctions, none of them held on or after `as_of`."""
        return PriceModel.read(DEFAULT_PRICES, as_of)

    @staticmethod
    def read(path: str | Path, as_of: date | None = None) -> PriceModel:
        return PriceModel(read_coefficients(Path(path).expanduser(), as_of))

    def write(self, path: str | Path) -> None:
        write_coefficients(Path(path).expanduser(), [self.coefficients])

    def appeal(self, players: Sequence[Player], model: Model, competition: str) -> Appeal:
        stated = np.array([player.listing.expected_price or 0 for player in players], float)
        return Appeal(self.coefficients, evidence_of(players, model, competition), stated)
