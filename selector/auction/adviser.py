"""An auction at one moment, for one team: the expected prices, what it can buy, and its best squad."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from selector.advice import Advice
from selector.auction.fallbacks import fallbacks
from selector.auction.model import AuctionModel
from selector.auction.planner import Planner, Purchase
from selector.auction.prices.market import base_prices, buyer_state, fair_prices, lot_mask, market_of
from selector.auction.prices.model import Prices
from selector.auction.programme import BuyerState
from selector.auction.results import Priced, Signing, Valued
from selector.auction.starting_squads import unknown_purse
from selector.auction.state import AuctionState
from selector.auction.valuation import GROUPS
from selector.cricket.arrays import Floats, Ints
from selector.cricket.lineup import Lineup
from selector.cricket.rules import LinearConstraint, Rule, Rules, Scope
from selector.errors import NoLegalTeamError, SelectorError
from selector.planning.conflicts import Attempt, Attempted, no_legal_team
from selector.planning.lineups import best_lineup
from selector.planning.scopes import in_scope

DRAWS = 1000  # of each lot's price
UNLIMITED_PURSES = 100  # so many full purses buy any squad


@dataclass(frozen=True, eq=False)
class TeamAdviser:
    model: AuctionModel
    state: AuctionState
    seat: int | None  # the user's team, as an index into the seats
    notes: tuple[str, ...] = ()
    purse_known: bool = True

    @property
    def our_seat(self) -> int:
        if self.seat is None:
            raise SelectorError("Say which team is yours, with ", Advice("team"), ".")
        return self.seat

    @property
    def team(self) -> str:
        return self.state.seats[self.our_seat].team

    @property
    def owned(self) -> Ints:
        """The lots that the team already has."""
        return np.array(sorted(self.state.seats[self.our_seat].prices), int)

    def common_fields(self, *notes: str) -> dict[str, Any]:
        """The fields that every answer has."""
        league, as_of = self.state.league, self.model.problem.match.as_of
        return {
            "league": league.name,
            "currency": league.currency,
            "as_of": as_of,
            "notes": (*notes, *self.notes, *self.model.notes),
        }

    @cached_property
    def forecast(self) -> Prices:
        return self.model.forecast(self.state)

    @cached_property
    def prices(self) -> Ints:
        """[lot]: the expected price, rounded to a legal bid."""
        return self.model.on_ladder(self.forecast.expected)

    @cached_property
    def draws(self) -> Floats:
        """[draw, lot]: random prices from the forecast. The user's own prices do not vary."""
        drawn = self.forecast.draw(np.random.default_rng(self.model.options.seed), DRAWS)
        return np.where(self.model.user_prices > 0, self.model.user_prices, drawn)

    @cached_property
    def valued(self) -> list[Valued]:
        """[lot]: each player's value and prices, as users see them."""
        model, state, forecast, valuation = self.model, self.state, self.forecast, self.model.valuation
        fair = fair_prices(valuation, market_of(state), lot_mask(state, state.to_come), state.league.base_price)
        low = np.minimum(model.on_ladder(forecast.low), self.prices)
        high = np.maximum(model.on_ladder(forecast.high), self.prices)
        fair_bids = state.league.bid_within(fair, state.league.base_price)
        columns = (
            valuation.player_values,
            valuation.uncertainty,
            valuation.availability,
            base_prices(state),
            self.prices,
            low,
            high,
            forecast.sold,
            fair_bids,
        )
        teams = {lot: state.seats[seat].team for lot, seat in state.owners.items()}
        return [
            Valued(
                lot + 1,
                p.listing.name,
                p.scorecard_name,
                p.id,
                p.role,
                p.style,
                p.overseas,
                p.keeper,
                p.basis,
                teams.get(lot),
                *figures,
            )
            for lot, (p, *figures) in enumerate(
                zip(valuation.rules.players, *(each.tolist() for each in columns), strict=True)
            )
        ]

    def priced(self, lot: int, price: int | None = None) -> Priced:
        return Priced(lot + 1, self.valued[lot].row_name, int(self.prices[lot] if price is None else price))

    @cached_property
    def _planning(self) -> tuple[Planner, list[str]]:
        return self.model.planner(self.state, self.our_seat)

    @property
    def planner(self) -> Planner:
        return self._planning[0]

    @cached_property
    def buyer_states(self) -> list[tuple[BuyerState, list[str]]]:
        """The team's position at the expected prices, then more hopeful ones in case that makes no legal squad.

        Each comes with the notes that an answer based on it needs.
        """
        if not self.purse_known:
            raise unknown_purse(self.team)
        return list(self._buyer_states())

    def _buyer_states(self) -> Iterator[tuple[BuyerState, list[str]]]:
        buyer = buyer_state(self.state, self.our_seat, self.prices)
        notes = self._planning[1]
        base = base_prices(self.state)
        caps, user_prices = self.model.caps, self.model.user_prices
        # One who must be bought is counted at the user's cap. Anyone else who costs more than his cap is left out.
        at_cap = buyer.for_sale & self.planner.valuation.required & (self.prices > caps)
        for lot in np.flatnonzero(at_cap).tolist():
            name = self.state.lots[lot].name
            if caps[lot] < base[lot]:
                raise NoLegalTeamError(f"No legal squad: {name} must be bought, but your cap is under his base price.")
            notes = [*notes, f"{name} is counted at your cap, though he is expected to cost more."]
        prices, lowest = (
            np.where(at_cap, caps, each) for each in (self.prices, np.where(user_prices > 0, user_prices, base))
        )
        yield replace(buyer, for_sale=buyer.for_sale & (prices <= caps), prices=prices), notes
        allowed = lowest <= caps
        fallback = "The purse makes no squad at the expected prices, so this is at base prices"
        if (lowest != prices).any():
            yield replace(buyer, for_sale=buyer.for_sale & allowed, prices=lowest), [*notes, f"{fallback}."]
        if self.state.passed:
            with_recalls = (buyer.for_sale | lot_mask(self.state, list(self.state.passed))) & allowed
            yield (
                replace(buyer, for_sale=with_recalls, prices=lowest),
                [*notes, f"{fallback}, with the passed players recalled."],
            )

    @cached_property
    def best(self) -> tuple[BuyerState, Purchase, list[str]]:
        """The first of the `buyer_states` that makes a legal squad, its best squad, and its notes."""
        for buyer, notes in self.buyer_states:
            if found := self.planner.best(buyer):
                return buyer, found, notes
        raise self.refusal(buyer)

    def best_without(self, buyer: BuyerState, lot: int) -> Purchase | None:
        """The best squad that lacks this lot. The best of all is reused if it is known and already lacks him."""
        if "best" in vars(self) and self.best[0] is buyer and lot not in self.best[1].squad:
            return self.best[1]
        return self.planner.best(buyer.without(lot))

    def refusal(self, buyer: BuyerState) -> NoLegalTeamError:
        """The error that says why this buyer can make no legal squad: the purse, the rules or too few players."""
        planner, league = self.planner, self.state.league
        unlimited = replace(buyer, purse=UNLIMITED_PURSES * league.purse, least_spend=0)
        if cheapest := planner.spare_money(unlimited, -np.inf):
            cost, text = unlimited.purse - cheapest[0], league.text
            if cost <= buyer.purse:
                return NoLegalTeamError(
                    f"No legal squad: none comes to the {text(buyer.least_spend)} that must be spent."
                )
            return NoLegalTeamError(
                f"No legal squad: the cheapest costs {text(cost)}, and the purse has {text(buyer.purse)}."
            )

        def attempt_under(rules: Rules) -> Attempt:
            def attempt(subset: Sequence[Rule], target: LinearConstraint | None, _: int) -> Attempted:
                valuation = replace(planner.valuation, rules=replace(rules, each=tuple(subset)))
                return (
                    None
                    if target or not replace(planner, valuation=valuation).best(unlimited, prove=False)
                    else (lambda _: False, 0)
                )

            return attempt

        shortage = (
            f"it takes {league.least_players} players, at most {league.most_overseas} of them overseas, with a keeper"
            " and five bowlers; those at hand and for sale do not make that"
        )
        return no_legal_team(planner.valuation.rules, attempt_under, "squad", shortage)

    def lineup(self, squad: Ints) -> Lineup:
        """The engine's best side from these players."""
        valuation = self.planner.valuation
        problem = self.model.problem.with_rules(in_scope(valuation.rules, Scope.SIDES, Scope.FIRST))
        return replace(
            best_lineup(problem.of(squad[valuation.availability[squad] > 0].tolist())), notes=(), close_calls=()
        )

    def current_side(self) -> Lineup | None:
        """The best side of those already bought; None until they make one."""
        try:
            return self.lineup(self.owned) if len(self.owned) >= self.model.problem.rules.size else None
        except NoLegalTeamError:
            return None

    def signings(
        self, buyer: BuyerState, plan: Purchase, starters: Sequence[int], lots: Sequence[int]
    ) -> tuple[Signing, ...]:
        """These lots of a plan as users see them: the starters first, and then by value."""
        valuation, paid, signings = self.planner.valuation, self.state.seats[self.our_seat].prices, []
        fallback_lots = fallbacks(self.planner, buyer, plan, [lot for lot in lots if not buyer.owned[lot]])
        for lot in sorted(lots, key=lambda lot: (lot not in starters, -valuation.player_values[lot])):
            player, is_cover = self.valued[lot], lot in plan.covers or lot in plan.starters
            group = valuation.slots[plan.covers[lot]].group if lot in plan.covers else valuation.group[lot]
            price = int(paid.get(lot, buyer.prices[lot]) if buyer.owned[lot] else buyer.prices[lot])
            price_range = (price, price) if buyer.owned[lot] else (min(player.price_low, price), player.price_high)
            job = "first choice" if lot in starters else f"cover: {list(GROUPS)[group]}" if is_cover else "depth"
            alternatives = tuple(self.priced(other, buyer.prices[other]) for other in fallback_lots.get(lot, ()))
            identity = (
                player.lot,
                player.row_name,
                player.scorecard_name,
                player.id,
                player.role,
                player.overseas,
                player.keeper,
                player.basis,
                bool(buyer.owned[lot]),
            )
            signings.append(Signing(*identity, price, *price_range, player.value, job, alternatives))
        return tuple(signings)

    def targets(self, buyer: BuyerState, plan: Purchase) -> list[int]:
        """The lots of a plan that have still to be bought."""
        return [lot for lot in plan.squad.tolist() if not buyer.owned[lot] and lot not in plan.kept]
