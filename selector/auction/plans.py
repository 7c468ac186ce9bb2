"""Players' values and the bargains; the best squad for a purse, and the front of cost against strength."""

from collections import Counter
from dataclasses import replace

import numpy as np

from selector.auction.adviser import TeamAdviser
from selector.auction.planner import Purchase
from selector.auction.prices.market import flags
from selector.auction.programme import BuyerState
from selector.auction.results import Outlay, Plan, Values
from selector.cricket.lineup import Lineup
from selector.cricket.wording import stopped
from selector.errors import NoLegalTeamError, SelectorError

BARGAINS, MOST_POINTS = 12, 20


def _outlay(view: TeamAdviser, hand: BuyerState, found: Purchase) -> Outlay:
    targets = view.targets(hand, found)
    fits = float((view.draws[:, targets].sum(axis=1) <= view.floor.seats[view.ours].purse).mean())
    return Outlay(
        int(hand.prices[targets].sum()), found.strength, fits, tuple(view.valued[lot].row_name for lot in targets)
    )


def _first_side(view: TeamAdviser, found: Purchase) -> Lineup:
    """Those whom the strength was reckoned on, unless their overs or positions cannot be made legal."""
    try:
        return view.lineup(found.starters)
    except NoLegalTeamError:
        return view.lineup(found.squad)


def _worth_recalling(view: TeamAdviser, hand: BuyerState, found: Purchase) -> list[str]:
    """Once every lot has been called, a note of the passed players whom it would pay to ask for again."""
    floor = view.floor
    if floor.to_come or not floor.passed or hand.for_sale.any():
        return []
    again = flags(floor, list(floor.passed)) & (view.prices <= view.desk.caps)
    better = view.planner.best(replace(hand, for_sale=again), prove=False)
    if not better or better.worth <= found.worth or not (lots := view.targets(hand, better)):
        return []
    return [f"Worth recalling: {', '.join(view.valued[lot].row_name for lot in lots)}."]


def values(view: TeamAdviser, notes: tuple[str, ...]) -> Values:
    cheap = (p for p in map(view.valued.__getitem__, view.floor.to_come) if p.fair_price > p.expected_price)
    bargains = sorted(cheap, key=lambda player: player.expected_price - player.fair_price)[:BARGAINS]
    best_first = sorted(view.valued, key=lambda player: -player.value)
    return Values(**view.heading(*notes), players=tuple(best_first), bargains=tuple(bargains))


def plan(view: TeamAdviser, points: int) -> Plan:
    if not 0 <= points <= MOST_POINTS:
        raise SelectorError(f"A front has from 0 to {MOST_POINTS} points, not {points}.")
    hand, found, notes = view.best
    lineup, lots = _first_side(view, found), {p.key: lot for lot, p in enumerate(view.planner.worth.rules.players)}
    squad = view.signings(hand, found, [lots[pick.id or pick.name] for pick in lineup.picks], found.squad.tolist())
    by_role, whole = Counter[str](), _outlay(view, hand, found)
    for each in squad:
        by_role[str(each.role)] += each.price * (not each.owned)
    lacking = max(view.floor.league.least_players - int(hand.owned.sum()), 0) * view.floor.league.base_price
    purses = np.linspace(lacking, whole.spend, points + 1)[1:-1].astype(int).tolist() if whole.spend else []
    cheaper = [_outlay(view, hand, each) for each in view.planner.front(hand, purses)]
    front = {each.spend: each for each in (*cheaper, whole) if points}
    able = view.planner.worth.availability[found.squad] > 0
    if not all(need.allows(need.weights[found.squad] @ able) for need in view.planner.worth.needs(spare=1)):
        notes = [*notes, "One injury could leave this squad without a keeper, a fifth bowler or a legal side."]
    notes = [*notes, *_worth_recalling(view, hand, found)]
    if found.gap:
        notes = [*notes, stopped("A squad", found.gap)]
    return Plan(
        **view.heading(*notes),
        team=view.team,
        purse=hand.purse,
        squad=squad,
        spend=whole.spend,
        spend_by_role=dict(by_role),
        fit_chance=whole.fit_chance,
        strength=found.strength,
        lineup=lineup,
        proven=not found.gap,
        gap=found.gap,
        front=tuple(front.values()),
    )
