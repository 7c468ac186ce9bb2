"""Players' values and the bargains; the best squad for a purse, and the front of cost against strength."""

from collections import Counter
from dataclasses import replace

import numpy as np

from selector.auction.adviser import TeamAdviser
from selector.auction.planner import Purchase
from selector.auction.prices.market import lot_mask
from selector.auction.programme import BuyerState
from selector.auction.results import Outlay, Plan, Values
from selector.cricket.lineup import Lineup
from selector.cricket.wording import time_limit_note
from selector.errors import NoLegalTeamError, SelectorError

BARGAINS, MOST_POINTS = 12, 20


def _outlay(adviser: TeamAdviser, buyer: BuyerState, purchase: Purchase) -> Outlay:
    """What a squad's targets cost, and the chance that their real prices fit the purse."""
    targets = adviser.targets(buyer, purchase)
    fit_chance = float((adviser.draws[:, targets].sum(axis=1) <= adviser.state.seats[adviser.our_seat].purse).mean())
    return Outlay(
        int(buyer.prices[targets].sum()),
        purchase.strength,
        fit_chance,
        tuple(adviser.valued[lot].row_name for lot in targets),
    )


def _first_side(adviser: TeamAdviser, purchase: Purchase) -> Lineup:
    """The lineup of the programme's starters; or of the whole squad, if those cannot be legally arranged."""
    try:
        return adviser.lineup(purchase.starters)
    except NoLegalTeamError:
        return adviser.lineup(purchase.squad)


def _worth_recalling(adviser: TeamAdviser, buyer: BuyerState, purchase: Purchase) -> list[str]:
    """Once every lot has been called, a note of the passed players whom it would pay to ask for again."""
    state = adviser.state
    if state.to_come or not state.passed or buyer.for_sale.any():
        return []
    recallable = lot_mask(state, list(state.passed)) & (adviser.prices <= adviser.model.caps)
    better = adviser.planner.best(replace(buyer, for_sale=recallable), prove=False)
    if not better or better.objective <= purchase.objective or not (lots := adviser.targets(buyer, better)):
        return []
    return [f"Worth recalling: {', '.join(adviser.valued[lot].row_name for lot in lots)}."]


def values(adviser: TeamAdviser, notes: tuple[str, ...]) -> Values:
    underpriced = (p for p in map(adviser.valued.__getitem__, adviser.state.to_come) if p.fair_price > p.expected_price)
    bargains = sorted(underpriced, key=lambda player: player.expected_price - player.fair_price)[:BARGAINS]
    best_first = sorted(adviser.valued, key=lambda player: -player.value)
    return Values(**adviser.common_fields(*notes), players=tuple(best_first), bargains=tuple(bargains))


def plan(adviser: TeamAdviser, points: int) -> Plan:
    if not 0 <= points <= MOST_POINTS:
        raise SelectorError(f"A front has from 0 to {MOST_POINTS} points, not {points}.")
    buyer, purchase, notes = adviser.best
    lineup = _first_side(adviser, purchase)
    lots = {p.key: lot for lot, p in enumerate(adviser.planner.valuation.rules.players)}
    squad = adviser.signings(
        buyer, purchase, [lots[pick.id or pick.name] for pick in lineup.picks], purchase.squad.tolist()
    )
    by_role, full_outlay = Counter[str](), _outlay(adviser, buyer, purchase)
    for each in squad:
        by_role[str(each.role)] += each.price * (not each.owned)
    least_cost = max(adviser.state.league.least_players - int(buyer.owned.sum()), 0) * adviser.state.league.base_price
    purses = (
        np.linspace(least_cost, full_outlay.spend, points + 1)[1:-1].astype(int).tolist() if full_outlay.spend else []
    )
    cheaper = [_outlay(adviser, buyer, each) for each in adviser.planner.front(buyer, purses)]
    front = {each.spend: each for each in (*cheaper, full_outlay) if points}
    available = adviser.planner.valuation.availability[purchase.squad] > 0
    if not all(
        need.allows(need.weights[purchase.squad] @ available) for need in adviser.planner.valuation.needs(spare=1)
    ):
        notes = [*notes, "One injury could leave this squad without a keeper, a fifth bowler or a legal side."]
    notes = [*notes, *_worth_recalling(adviser, buyer, purchase)]
    if purchase.gap:
        notes = [*notes, time_limit_note("A squad", purchase.gap)]
    return Plan(
        **adviser.common_fields(*notes),
        team=adviser.team,
        purse=buyer.purse,
        squad=squad,
        spend=full_outlay.spend,
        spend_by_role=dict(by_role),
        fit_chance=full_outlay.fit_chance,
        strength=purchase.strength,
        lineup=lineup,
        proven=not purchase.gap,
        gap=purchase.gap,
        front=tuple(front.values()),
    )
