"""All that is worked out once for a list: each player's worth, and his appeal to the room."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property
from pathlib import Path

import numpy as np

from selector.advice import Advice, Message
from selector.auction.lots import in_order
from selector.auction.options import AuctionOptions
from selector.auction.planner import Planner
from selector.auction.prices.file import DEFAULT_PRICES
from selector.auction.prices.market import base_prices, flags, market_of
from selector.auction.prices.model import Appeal, PriceModel, Prices
from selector.auction.state import AuctionState
from selector.auction.valuation import SquadValuation
from selector.cricket.arrays import Floats, Ints
from selector.cricket.fixture import Fixture
from selector.cricket.money import share_of
from selector.cricket.player import Player, Pool
from selector.cricket.rules import Rule
from selector.errors import SelectorError
from selector.identity.names import words
from selector.planning.options import SelectionOptions, selection_problem
from selector.planning.problem import SelectionProblem
from selector.ratings.loading import load_model

NO_CAP = 2**60  # on a bid


def _share(given: str | float) -> float:
    text = str(given).strip()
    try:
        return share_of(text)
    except ValueError:
        raise SelectorError(f"Availability is a share of the season, such as 0.6 or 60%, not '{text[:40]}'.") from None


@dataclass(frozen=True, eq=False)
class AuctionModel:
    """Arrays are by lot. Of the `floor`, it uses only the league and the lots."""

    pool: Pool
    floor: AuctionState
    terms: AuctionOptions

    @cached_property
    def problem(self) -> SelectionProblem:
        terms, league = self.terms, self.floor.league
        own = [terms.rules] if isinstance(terms.rules, str | Path) else terms.rules
        selection = SelectionOptions(
            [*league.rules, *own], league.preset, terms.include, terms.exclude, rating=terms.rating
        )
        selection = replace(selection, seed=terms.seed, seconds=terms.seconds)
        problem = selection_problem(self.pool, Fixture(), selection, covered=True)
        if any(words(rule.text)[:1] == ("budget",) for rule in problem.rules.each):
            raise SelectorError("In an auction, the budget is the purse. Set it with ", Advice("purse"), ".")
        return problem.of(np.argsort([player.listing.row for player in problem.rules.players]).tolist())

    @cached_property
    def worth(self) -> SquadValuation:
        shares = [1.0 if p.listing.availability is None else p.listing.availability for p in self.problem.rules.players]
        for name, share in self.terms.availability.items():
            shares[self.floor.lot_named(name)] = _share(share)
        return SquadValuation.of(self.problem, np.array(shares), self.terms.absence)

    def _by_lot(self, sums: Mapping[str, str | float]) -> dict[int, int]:
        return {self.floor.lot_named(name): self.floor.league.money(money) for name, money in sums.items()}

    @cached_property
    def caps(self) -> Ints:
        own = self._by_lot(self.terms.max_bids)
        return np.array([own.get(lot, NO_CAP) for lot in range(len(self.floor.lots))])

    @cached_property
    def players(self) -> list[Player]:
        """With the user's own prices. A sheet's `price` is one of those, unless it is what some team paid."""
        typed, players = self._by_lot(self.terms.prices), []
        for lot, player in enumerate(in_order(self.pool)):
            own = player.listing
            price = typed.get(lot) or own.expected_price or (None if own.team or own.retained else own.price)
            players.append(replace(player, listing=replace(own, expected_price=price)))
        return players

    @cached_property
    def own_prices(self) -> Ints:
        """Zero where the user gives none."""
        return np.array([player.listing.expected_price or 0 for player in self.players])

    @cached_property
    def appeal(self) -> Appeal:
        pool, path, held = self.pool, self.terms.price_model, self.floor.league.held
        model = PriceModel.read(Path(path or DEFAULT_PRICES), pool.as_of)
        if held and not path and held < (pool.as_of or date.max):
            with suppress(SelectorError):  # with no fit so early, the prices have the same hindsight as the ratings
                model = PriceModel.default(held)
        return model.appeal(self.players, load_model(pool.gender, pool.as_of), pool.competition)

    def forecast(self, floor: AuctionState) -> Prices:
        return self.appeal.prices(market_of(floor), flags(floor, floor.to_come))

    def on_ladder(self, prices: Floats) -> Ints:
        """The user's own prices stay as they are."""
        return np.where(
            self.own_prices > 0, self.own_prices, self.floor.league.nearest_bid(prices, base_prices(self.floor))
        )

    def planner(self, floor: AuctionState, seat: int) -> tuple[Planner, list[str]]:
        """Under the rules that the sales so far have not made impossible; and notes of those that they have."""
        rules, ours = self.worth.rules, flags(floor, list(floor.seats[seat].prices))
        left = ours | ~flags(floor, list(floor.owners))

        def overtaken(rule: Rule) -> bool:
            lost = (own.least == 1 == own.weights.sum() and not own.weights[left].any() for own in rule.limits)
            had = (own.most == 0 and own.weights.sum() == 1 == own.weights[ours].sum() for own in rule.limits)
            return not rule.fixed and (any(lost) or any(had))

        lapsed = list(filter(overtaken, rules.each))
        worth = replace(self.worth, rules=rules.only(set(rules.each) - set(lapsed))) if lapsed else self.worth
        notes = [f"The rule '{rule.text}' is set aside, as he is no longer for sale." for rule in lapsed]
        return Planner(worth, floor.league, self.terms.seed, self.terms.seconds), notes

    @cached_property
    def notes(self) -> tuple[str, ...]:
        league, as_of = self.floor.league, self.problem.match.as_of
        hindsight = Message(
            "The ratings know matches after this auction. To see it as it was, add ",
            Advice("as_of", str(league.held)),
            ".",
        )
        return (*self.problem.notes, *([hindsight] if league.held and league.held <= as_of else []))
