"""A league's rules for one auction: purses, squads, the bid ladder and retention."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from math import gcd

import numpy as np

from selector.cricket.arrays import Floats, Ints
from selector.cricket.formats import SIDE, Gender
from selector.cricket.money import amount, has_unit, money_text
from selector.errors import SelectorError

RUPEES = "INR"
LARGEST_SQUAD, MOST_TEAMS, MOST_RUNGS = 30, 30, 100_000


def sum_text(money: float, currency: str) -> str:
    return money_text(money) if currency == RUPEES else f"{money:,.0f} {currency}"


class Money(int):
    """Whole units of the league's currency."""

    @classmethod
    def parse(cls, typed: object) -> Money:
        try:
            money = round(amount(str(typed)))
        except ValueError:
            money = -1
        if money < 0:
            raise SelectorError(f"Cannot read '{str(typed)[:40]}' as money. Write it like 12.5cr or 75 lakh.")
        return cls(money)


NO_MONEY = Money(0)


@dataclass(frozen=True, kw_only=True)
class League:
    title: str
    year: int
    teams: tuple[str, ...]
    purse: Money  # each team's, before retentions
    least_players: int
    most_players: int
    most_overseas: int
    base_price: Money  # the lowest
    steps: tuple[tuple[Money, Money], ...]  # from each price upwards, the step between bids
    held: date | None = None
    preset: str = "t20"  # the rules of its matches
    rules: tuple[str, ...] = ()  # and any more, such as "overseas <= 4"
    competition: str = ""  # whose average side is the measure, if not the preset's
    gender: Gender | None = None  # likewise
    currency: str = RUPEES
    least_spend: Money = NO_MONEY
    capped_slabs: tuple[Money, ...] = ()  # the charge for each player retained, in turn; with none, his contract price
    uncapped_slabs: tuple[Money, ...] = ()  # with none, all count as capped
    most_kept: int = LARGEST_SQUAD  # by retention and Right to Match together
    right_to_match: bool = False
    money_on_offer: Money | None = None  # in the whole room, for when the other teams' squads are not given
    places_on_offer: int | None = None
    overseas_places_on_offer: int | None = None

    def __post_init__(self) -> None:
        starts = [start for start, _ in self.steps]
        checks = {
            f"a squad has from {SIDE} to {LARGEST_SQUAD} players, and least_players is at most most_players": (
                SIDE <= self.least_players <= self.most_players <= LARGEST_SQUAD
            ),
            f"it takes from 2 to {MOST_TEAMS} teams, each named once": (
                2 <= len(set(self.teams)) == len(self.teams) <= MOST_TEAMS
            ),
            "most_overseas, most_kept and the places on offer cannot be negative": (
                min(self.most_overseas, self.most_kept, self.places_on_offer or 0, self.overseas_places_on_offer or 0)
                >= 0
            ),
            "the purse must cover least_spend, and a squad at a base_price above 0": (
                0 < self.base_price * self.least_players <= self.purse >= self.least_spend
            ),
            f"steps rise from 0, and each is at least 1/{MOST_RUNGS:,} of the purse": (
                starts[:1] == [0]
                and starts == sorted(set(starts))
                and all(step * MOST_RUNGS >= self.purse for _, step in self.steps)
            ),
        }
        if broken := next((check for check, holds in checks.items() if not holds), None):
            raise SelectorError(f"In the rules of {self.title}, {broken}.")

    @property
    def name(self) -> str:
        return f"{self.title} {self.year}"

    @cached_property
    def unit(self) -> int:
        """The least difference between two bids."""
        return gcd(*(money for pair in self.steps for money in pair))

    def text(self, money: float) -> str:
        return sum_text(money, self.currency)

    def money(self, typed: object) -> int:
        """A sum that a user typed. One far under any price has lost its unit."""
        bare = str(typed).upper().replace(self.currency.upper(), "")
        if self.currency != RUPEES:
            with suppress(SelectorError):
                if not has_unit(bare) and not 0 < (money := Money.parse(bare)) < self.base_price / 1000:
                    return int(money)
            raise SelectorError(
                f"Cannot read '{str(typed)[:40]}' as money. Write it like {self.text(self.base_price)}."
            )
        if 0 < (money := Money.parse(typed)) < self.base_price / 1000:
            raise SelectorError(f"Give '{typed}' a unit, like {typed}cr or {typed} lakh, or write it in full.")
        return int(money)

    def _rung(self, prices: Floats | Ints | float, up: bool) -> Ints:
        """The highest step of the bid ladder at or below each price; or if `up`, the step after that."""
        starts, steps = np.array(self.steps).T
        band = np.searchsorted(starts, np.maximum(prices, 0), side="right") - 1
        rungs = starts[band] + ((prices - starts[band]) // steps[band] + up) * steps[band]
        return np.asarray(np.minimum(rungs, np.append(starts[1:], np.inf)[band]), np.int64)

    def bid_within(self, limit: Floats | float, base: Ints | int) -> Ints:
        """The highest legal bid up to the limit, or 0 if that is under the base price."""
        return np.where(np.greater_equal(limit, base), np.maximum(self._rung(limit, False), base), 0)

    def next_bid(self, price: Floats | Ints | float) -> Ints:
        return self._rung(price, True)

    def nearest_bid(self, price: Floats, base: Ints) -> Ints:
        """The legal bid nearest to each price, and at least the base price."""
        below = self.bid_within(np.maximum(price, base), base)
        above = self.next_bid(below)
        return np.where(price - below <= above - price, below, above)
