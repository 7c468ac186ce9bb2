"""What is worked out once for an auction's list: each player's value, and the forecast of his price."""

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
from selector.auction.prices.market import base_prices, lot_mask, market_of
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


def _availability(typed: str | float) -> float:
    text = str(typed).strip()
    try:
        return share_of(text)
    except ValueError:
        raise SelectorError(f"Availability is a share of the season, such as 0.6 or 60%, not '{text[:40]}'.") from None


@dataclass(frozen=True, eq=False)
class AuctionModel:
    """Arrays are by lot. Of the auction's state it uses only the league and the lots, so sales do not date it."""

    pool: Pool
    state: AuctionState
    options: AuctionOptions

    @cached_property
    def problem(self) -> SelectionProblem:
        """The selection problem over every lot, in the order of the lots."""
        options, league = self.options, self.state.league
        user_rules = [options.rules] if isinstance(options.rules, str | Path) else options.rules
        selection = SelectionOptions(
            [*league.rules, *user_rules], league.preset, options.include, options.exclude, rating=options.rating
        )
        selection = replace(selection, seed=options.seed, seconds=options.seconds)
        problem = selection_problem(self.pool, Fixture(), selection, covered=True)
        if any(words(rule.text)[:1] == ("budget",) for rule in problem.rules.each):
            raise SelectorError("In an auction, the budget is the purse. Set it with ", Advice("purse"), ".")
        return problem.of(np.argsort([player.listing.row for player in problem.rules.players]).tolist())

    @cached_property
    def valuation(self) -> SquadValuation:
        shares = [1.0 if p.listing.availability is None else p.listing.availability for p in self.problem.rules.players]
        for name, share in self.options.availability.items():
            shares[self.state.lot_named(name)] = _availability(share)
        return SquadValuation.of(self.problem, np.array(shares), self.options.absence)

    def _by_lot(self, sums: Mapping[str, str | float]) -> dict[int, int]:
        return {self.state.lot_named(name): self.state.league.money(money) for name, money in sums.items()}

    @cached_property
    def caps(self) -> Ints:
        """The most that the user will bid for each lot, or `NO_CAP`."""
        user_caps = self._by_lot(self.options.max_bids)
        return np.array([user_caps.get(lot, NO_CAP) for lot in range(len(self.state.lots))])

    @cached_property
    def players(self) -> list[Player]:
        """The lots' players, with the user's own expected prices.

        A sheet's `price` is taken as one, unless it is what some team paid.
        """
        typed, players = self._by_lot(self.options.prices), []
        for lot, player in enumerate(in_order(self.pool)):
            listing = player.listing
            price = (
                typed.get(lot)
                or listing.expected_price
                or (None if listing.team or listing.retained else listing.price)
            )
            players.append(replace(player, listing=replace(listing, expected_price=price)))
        return players

    @cached_property
    def user_prices(self) -> Ints:
        """The user's own expected prices; zero where he gives none."""
        return np.array([player.listing.expected_price or 0 for player in self.players])

    @cached_property
    def appeal(self) -> Appeal:
        pool, path, auction_day = self.pool, self.options.price_model, self.state.league.held
        model = PriceModel.read(Path(path or DEFAULT_PRICES), pool.as_of)
        if auction_day and not path and auction_day < (pool.as_of or date.max):
            with suppress(SelectorError):  # with no fit so early, the prices have the same hindsight as the ratings
                model = PriceModel.default(auction_day)
        return model.appeal(self.players, load_model(pool.gender, pool.as_of), pool.competition)

    def forecast(self, state: AuctionState) -> Prices:
        return self.appeal.prices(market_of(state), lot_mask(state, state.to_come))

    def on_ladder(self, prices: Floats) -> Ints:
        """The prices rounded to legal bids, with the user's own in place of any that he gives."""
        return np.where(
            self.user_prices > 0, self.user_prices, self.state.league.nearest_bid(prices, base_prices(self.state))
        )

    def planner(self, state: AuctionState, seat: int) -> tuple[Planner, list[str]]:
        """A planner without the rules that the sales so far have made impossible, and a note on each of those."""
        rules, owned = self.valuation.rules, lot_mask(state, list(state.seats[seat].prices))
        obtainable = owned | ~lot_mask(state, list(state.owners))

        def is_impossible(rule: Rule) -> bool:
            required_but_sold = (
                limit.least == 1 == limit.weights.sum() and not limit.weights[obtainable].any()
                for limit in rule.constraints
            )
            excluded_but_owned = (
                limit.most == 0 and limit.weights.sum() == 1 == limit.weights[owned].sum() for limit in rule.constraints
            )
            return not rule.fixed and (any(required_but_sold) or any(excluded_but_owned))

        impossible = list(filter(is_impossible, rules.each))
        valuation = (
            replace(self.valuation, rules=rules.only(set(rules.each) - set(impossible)))
            if impossible
            else self.valuation
        )
        notes = [f"The rule '{rule.text}' is set aside, as he is no longer for sale." for rule in impossible]
        return Planner(valuation, state.league, self.options.seed, self.options.seconds), notes

    @cached_property
    def notes(self) -> tuple[str, ...]:
        league, as_of = self.state.league, self.problem.match.as_of
        hindsight = Message(
            "The ratings know matches after this auction. To see it as it was, add ",
            Advice("as_of", str(league.held)),
            ".",
        )
        return (*self.problem.notes, *([hindsight] if league.held and league.held <= as_of else []))
