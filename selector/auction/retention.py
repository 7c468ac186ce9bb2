"""Whom a team should keep, buy back or release."""

from dataclasses import replace

import numpy as np

from selector.advice import Advice
from selector.auction.adviser import TeamAdviser
from selector.auction.programme import Retention
from selector.auction.results import Retentions, Verdict
from selector.auction.state import AuctionState
from selector.errors import SelectorError

BUYING_BACK = 0.75  # the quantile of his price


def _retention(floor: AuctionState, number: int) -> Retention:
    league, seat = floor.league, floor.seats[number]
    if not league.capped_slabs:
        if unpriced := [floor.lots[lot].name for lot, price in seat.prices.items() if not price]:
            raise SelectorError(f"{unpriced[0]}'s contract price is not given. Add a price to the squad's sheet.")
        return Retention(dict(seat.prices), (), league.most_kept)
    own = [*seat.prices, *(lot for lot in floor.to_come if floor.lots[lot].former_team == seat.team)]
    if not league.uncapped_slabs:
        return Retention(dict.fromkeys(own, 0), ((tuple(own), league.capped_slabs),), league.most_kept)
    if unknown := [floor.lots[lot].name for lot in own if floor.lots[lot].capped is None]:
        raise SelectorError(f"The slabs depend on whether {unknown[0]} is capped. Add a column 'capped' to the sheet.")
    kinds = ((True, league.capped_slabs), (False, league.uncapped_slabs))
    slabs = tuple((tuple(lot for lot in own if floor.lots[lot].capped is kind), charges) for kind, charges in kinds)
    return Retention(dict.fromkeys(own, 0), slabs, league.most_kept)


def retentions(view: TeamAdviser) -> Retentions:
    """Everyone whom the team has goes back on the market, and the plan chooses whom to keep instead."""
    floor, league, seat = view.floor, view.floor.league, view.floor.seats[view.ours]
    if any(len(each.prices) > len(each.kept) for each in floor.seats):
        raise SelectorError("Retentions are settled before an auction, and this one has begun. Give a list instead.")
    if crowded := [
        s.team for s in floor.seats if s is not seat and league.capped_slabs and len(s.prices) > league.most_kept
    ]:
        raise SelectorError(f"{crowded[0]} cannot keep so many. Give your own squad, and only the others' retentions.")
    if not (keep := _retention(floor, view.ours)).contracts:
        raise SelectorError(
            "There is nobody to retain. Give your team with ",
            Advice("team"),
            ", and its players with ",
            Advice("squads"),
            ".",
        )
    purse = league.purse if league.capped_slabs else seat.purse + sum(seat.prices.values())
    view = replace(
        view, floor=floor.with_seat(view.ours, replace(seat, purse=purse, prices={}, kept=())), purse_known=True
    )
    # One who is let go may be bid far beyond his expected price, so buying back is reckoned at the dearer side of it.
    hand, notes = view.hands[0]
    dear = view.desk.on_ladder(np.quantile(view.draws, BUYING_BACK, axis=0))
    hand = replace(hand, retention=keep)
    hand = replace(hand, prices=np.where(hand.keepable, np.maximum(dear, hand.prices), hand.prices))
    if (found := view.planner.best(hand)) is None:
        raise view.refusal(hand)
    by_worth, costs = sorted(keep.contracts, key=lambda lot: -view.valued[lot].value), dict(keep.contracts)
    for players, slabs in keep.slabs:
        kept = [lot for lot in by_worth if lot in players and lot in found.kept]
        costs |= dict(zip(kept, sorted(slabs[: len(kept)], reverse=True), strict=True))
    said = {lot: "keep" if lot in found.kept else "buy back" if lot in found.squad else "release" for lot in by_worth}
    charge, targets = sum(costs[lot] for lot in found.kept.tolist()), view.targets(hand, found)
    return Retentions(
        **view.heading(*notes),
        team=seat.team,
        players=tuple(
            Verdict(view.valued[lot], said[lot], int(costs[lot]) or None, int(hand.prices[lot]))
            for lot in sorted(by_worth, key=lambda lot: (lot not in found.kept, lot not in found.squad))
        ),
        charge=int(charge),
        purse=int(purse - charge),
        targets=view.signings(hand, found, found.starters.tolist(), targets),
        strength=found.strength,
        rights_to_match=(league.most_kept - len(found.kept)) * league.right_to_match,
    )
