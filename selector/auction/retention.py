"""Whom a team should keep, buy back or release."""

from dataclasses import replace

import numpy as np

from selector.advice import Advice
from selector.auction.adviser import TeamAdviser
from selector.auction.programme import Retention
from selector.auction.results import Retentions, Verdict
from selector.auction.state import AuctionState
from selector.errors import SelectorError

BUY_BACK_QUANTILE = 0.75  # of a released player's forecast price


def _retention(state: AuctionState, number: int) -> Retention:
    """Whom the team in seat `number` may retain, and at what cost."""
    league, seat = state.league, state.seats[number]
    if not league.capped_slabs:
        if unpriced := [state.lots[lot].name for lot, price in seat.prices.items() if not price]:
            raise SelectorError(f"{unpriced[0]}'s contract price is not given. Add a price to the squad's sheet.")
        return Retention(dict(seat.prices), (), league.most_kept)
    eligible = [*seat.prices, *(lot for lot in state.to_come if state.lots[lot].former_team == seat.team)]
    if not league.uncapped_slabs:
        return Retention(dict.fromkeys(eligible, 0), ((tuple(eligible), league.capped_slabs),), league.most_kept)
    if unknown := [state.lots[lot].name for lot in eligible if state.lots[lot].capped is None]:
        raise SelectorError(f"The slabs depend on whether {unknown[0]} is capped. Add a column 'capped' to the sheet.")
    kinds = ((True, league.capped_slabs), (False, league.uncapped_slabs))
    slabs = tuple(
        (tuple(lot for lot in eligible if state.lots[lot].capped is kind), charges) for kind, charges in kinds
    )
    return Retention(dict.fromkeys(eligible, 0), slabs, league.most_kept)


def retentions(adviser: TeamAdviser) -> Retentions:
    """Everyone whom the team has goes back on the market, and the plan chooses whom to keep instead."""
    state, league, seat = adviser.state, adviser.state.league, adviser.state.seats[adviser.our_seat]
    if any(len(each.prices) > len(each.kept) for each in state.seats):
        raise SelectorError("Retentions are settled before an auction, and this one has begun. Give a list instead.")
    if crowded := [
        s.team for s in state.seats if s is not seat and league.capped_slabs and len(s.prices) > league.most_kept
    ]:
        raise SelectorError(f"{crowded[0]} cannot keep so many. Give your own squad, and only the others' retentions.")
    if not (retention := _retention(state, adviser.our_seat)).contracts:
        raise SelectorError(
            "There is nobody to retain. Give your team with ",
            Advice("team"),
            ", and its players with ",
            Advice("squads"),
            ".",
        )
    purse = league.purse if league.capped_slabs else seat.purse + sum(seat.prices.values())
    adviser = replace(
        adviser,
        state=state.with_seat(adviser.our_seat, replace(seat, purse=purse, prices={}, kept=())),
        purse_known=True,
    )
    # One who is let go may be bid far beyond his expected price, so buying back is reckoned at the dearer side of it.
    buyer, notes = adviser.buyer_states[0]
    high_prices = adviser.model.on_ladder(np.quantile(adviser.draws, BUY_BACK_QUANTILE, axis=0))
    buyer = replace(buyer, retention=retention)
    buyer = replace(buyer, prices=np.where(buyer.retainable, np.maximum(high_prices, buyer.prices), buyer.prices))
    if (plan := adviser.planner.best(buyer)) is None:
        raise adviser.refusal(buyer)
    by_value, costs = sorted(retention.contracts, key=lambda lot: -adviser.valued[lot].value), dict(retention.contracts)
    for players, slabs in retention.slabs:
        kept = [lot for lot in by_value if lot in players and lot in plan.kept]
        costs |= dict(zip(kept, sorted(slabs[: len(kept)], reverse=True), strict=True))
    verdicts = {lot: "keep" if lot in plan.kept else "buy back" if lot in plan.squad else "release" for lot in by_value}
    charge, targets = sum(costs[lot] for lot in plan.kept.tolist()), adviser.targets(buyer, plan)
    return Retentions(
        **adviser.common_fields(*notes),
        team=seat.team,
        players=tuple(
            Verdict(adviser.valued[lot], verdicts[lot], int(costs[lot]) or None, int(buyer.prices[lot]))
            for lot in sorted(by_value, key=lambda lot: (lot not in plan.kept, lot not in plan.squad))
        ),
        charge=int(charge),
        purse=int(purse - charge),
        targets=adviser.signings(buyer, plan, plan.starters.tolist(), targets),
        strength=plan.strength,
        rights_to_match=(league.most_kept - len(plan.kept)) * league.right_to_match,
    )
