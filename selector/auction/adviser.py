"""An auction at one moment, from one seat: its prices, its hands and its best squad."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from selector.advice import Advice
from selector.auction.fallbacks import fallbacks
from selector.auction.model import AuctionModel
from selector.auction.planner import Planner, Purchase
from selector.auction.prices.market import base_prices, fair_prices, flags, hand_of, market_of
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
from selector.planning.conflicts import Attempt, no_legal_team
from selector.planning.lineups import best_lineup
from selector.planning.scopes import in_scope

DRAWS = 1000
RICH = 100  # purses: enough for any squad


@dataclass(frozen=True, eq=False)
class TeamAdviser:
    desk: AuctionModel
    floor: AuctionState
    seat: int | None
    notes: tuple[str, ...] = ()
    purse_known: bool = True

    @property
    def ours(self) -> int:
        if self.seat is None:
            raise SelectorError("Say which team is yours, with ", Advice("team"), ".")
        return self.seat

    @property
    def team(self) -> str:
        return self.floor.seats[self.ours].team

    @property
    def owned(self) -> Ints:
        return np.array(sorted(self.floor.seats[self.ours].prices), int)

    def heading(self, *notes: str) -> dict[str, Any]:
        """The fields that every answer has."""
        league, as_of = self.floor.league, self.desk.problem.match.as_of
        return {
            "league": league.name,
            "currency": league.currency,
            "as_of": as_of,
            "notes": (*notes, *self.notes, *self.desk.notes),
        }

    @cached_property
    def forecast(self) -> Prices:
        return self.desk.forecast(self.floor)

    @cached_property
    def prices(self) -> Ints:
        return self.desk.on_ladder(self.forecast.expected)

    @cached_property
    def draws(self) -> Floats:
        """[draw, lot]."""
        drawn = self.forecast.draw(np.random.default_rng(self.desk.terms.seed), DRAWS)
        return np.where(self.desk.own_prices > 0, self.desk.own_prices, drawn)

    @cached_property
    def valued(self) -> list[Valued]:
        desk, floor, own, worth = self.desk, self.floor, self.forecast, self.desk.worth
        fair = fair_prices(worth, market_of(floor), flags(floor, floor.to_come), floor.league.base_price)
        low, high = np.minimum(desk.on_ladder(own.low), self.prices), np.maximum(desk.on_ladder(own.high), self.prices)
        fair_bids = floor.league.bid_within(fair, floor.league.base_price)
        columns = (
            worth.player_values,
            worth.doubt,
            worth.availability,
            base_prices(floor),
            self.prices,
            low,
            high,
            own.sold,
            fair_bids,
        )
        teams = {lot: floor.seats[seat].team for lot, seat in floor.owners.items()}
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
                zip(worth.rules.players, *(each.tolist() for each in columns), strict=True)
            )
        ]

    def priced(self, lot: int, price: int | None = None) -> Priced:
        return Priced(lot + 1, self.valued[lot].row_name, int(self.prices[lot] if price is None else price))

    @cached_property
    def _planning(self) -> tuple[Planner, list[str]]:
        return self.desk.planner(self.floor, self.ours)

    @property
    def planner(self) -> Planner:
        return self._planning[0]

    @cached_property
    def hands(self) -> list[tuple[BuyerState, list[str]]]:
        if not self.purse_known:
            raise unknown_purse(self.team)
        return list(self._hands())

    def _hands(self) -> Iterator[tuple[BuyerState, list[str]]]:
        """With its notes: the hand as expected, and then ever more hopeful ones, for when that makes no squad."""
        hand, notes, base = hand_of(self.floor, self.ours, self.prices), self._planning[1], base_prices(self.floor)
        caps, own = self.desk.caps, self.desk.own_prices
        # One who must be bought is hoped for at the user's cap, where others who cost more leave the plan.
        hoped = hand.for_sale & self.planner.worth.required & (self.prices > caps)
        for lot in np.flatnonzero(hoped).tolist():
            name = self.floor.lots[lot].name
            if caps[lot] < base[lot]:
                raise NoLegalTeamError(f"No legal squad: {name} must be bought, but your cap is under his base price.")
            notes = [*notes, f"{name} is counted at your cap, though he is expected to cost more."]
        prices, least = (np.where(hoped, caps, each) for each in (self.prices, np.where(own > 0, own, base)))
        yield replace(hand, for_sale=hand.for_sale & (prices <= caps), prices=prices), notes
        allowed = least <= caps
        thin = "The purse makes no squad at the expected prices, so this is at base prices"
        if (least != prices).any():
            yield replace(hand, for_sale=hand.for_sale & allowed, prices=least), [*notes, f"{thin}."]
        if self.floor.passed:
            again = (hand.for_sale | flags(self.floor, list(self.floor.passed))) & allowed
            yield replace(hand, for_sale=again, prices=least), [*notes, f"{thin}, with the passed players recalled."]

    @cached_property
    def best(self) -> tuple[BuyerState, Purchase, list[str]]:
        for hand, notes in self.hands:
            if found := self.planner.best(hand):
                return hand, found, notes
        raise self.refusal(hand)

    def best_without(self, hand: BuyerState, lot: int) -> Purchase | None:
        if "best" in vars(self) and self.best[0] is hand and lot not in self.best[1].squad:
            return self.best[1]
        return self.planner.best(hand.without(lot))

    def refusal(self, hand: BuyerState) -> NoLegalTeamError:
        planner, league = self.planner, self.floor.league
        rich = replace(hand, purse=RICH * league.purse, least_spend=0)
        if cheapest := planner.spare_money(rich, -np.inf):
            cost, text = rich.purse - cheapest[0], league.text
            if cost <= hand.purse:
                return NoLegalTeamError(
                    f"No legal squad: none comes to the {text(hand.least_spend)} that must be spent."
                )
            return NoLegalTeamError(
                f"No legal squad: the cheapest costs {text(cost)}, and the purse has {text(hand.purse)}."
            )

        def attempt_under(rules: Rules) -> Attempt:
            def attempt(
                some: Sequence[Rule], aim: LinearConstraint | None, _: int
            ) -> tuple[Callable[[Rule], bool], float] | None:
                worth = replace(planner.worth, rules=replace(rules, each=tuple(some)))
                return (
                    None if aim or not replace(planner, worth=worth).best(rich, prove=False) else (lambda _: False, 0)
                )

            return attempt

        shortage = (
            f"it takes {league.least_players} players, at most {league.most_overseas} of them overseas, with a keeper"
            " and five bowlers; those at hand and for sale do not make that"
        )
        return no_legal_team(planner.worth.rules, attempt_under, "squad", shortage)

    def lineup(self, squad: Ints) -> Lineup:
        """The engine's best side from these players."""
        worth = self.planner.worth
        problem = self.desk.problem.under(in_scope(worth.rules, Scope.SIDES, Scope.FIRST))
        return replace(best_lineup(problem.of(squad[worth.availability[squad] > 0].tolist())), notes=(), close_calls=())

    def current_side(self) -> Lineup | None:
        """The best side of those already bought; None until they make one."""
        try:
            return self.lineup(self.owned) if len(self.owned) >= self.desk.problem.rules.size else None
        except NoLegalTeamError:
            return None

    def signings(
        self, hand: BuyerState, found: Purchase, first: Sequence[int], lots: Sequence[int]
    ) -> tuple[Signing, ...]:
        worth, paid, signings = self.planner.worth, self.floor.seats[self.ours].prices, []
        others = fallbacks(self.planner, hand, found, [lot for lot in lots if not hand.owned[lot]])
        for lot in sorted(lots, key=lambda lot: (lot not in first, -worth.player_values[lot])):
            who, covers = self.valued[lot], lot in found.covers or lot in found.starters
            group = worth.slots[found.covers[lot]].group if lot in found.covers else worth.group[lot]
            price = int(paid.get(lot, hand.prices[lot]) if hand.owned[lot] else hand.prices[lot])
            ends = (price, price) if hand.owned[lot] else (min(who.price_low, price), who.price_high)
            job = "first choice" if lot in first else f"cover: {list(GROUPS)[group]}" if covers else "depth"
            backs = tuple(self.priced(other, hand.prices[other]) for other in others.get(lot, ()))
            about = (
                who.lot,
                who.row_name,
                who.scorecard_name,
                who.id,
                who.role,
                who.overseas,
                who.keeper,
                who.basis,
                bool(hand.owned[lot]),
            )
            signings.append(Signing(*about, price, *ends, who.value, job, backs))
        return tuple(signings)

    def targets(self, hand: BuyerState, found: Purchase) -> list[int]:
        return [lot for lot in found.squad.tolist() if not hand.owned[lot] and lot not in found.kept]
