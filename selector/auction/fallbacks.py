"""Who could take each target's place."""

from collections.abc import Collection

import numpy as np

from selector.auction.planner import Planner, Purchase
from selector.auction.programme import BuyerState
from selector.cricket.arrays import Flags, Floats, Ints
from selector.cricket.rules import Scope
from selector.planning.estimate import swaps
from selector.planning.scopes import in_scope

FALLBACKS = 3
SHORTLIST = 150
MOST_PRICE_RATIO = 1.25  # a fallback may cost this much of the target's price, or what the purse has left over


def _can_replace(planner: Planner, plan: Purchase, target: int, others: Ints) -> Flags:
    """[other]: whether swapping him for the target keeps the squad legal, with all the cover that it had."""
    valuation = planner.valuation
    limits = valuation.limits(planner.league)
    limits += [need for need in valuation.needs(spare=1) if need.allows(float(need.weights[plan.squad].sum()))]
    totals = (
        (limit, limit.weights[plan.squad].sum() - limit.weights[target] + limit.weights[others]) for limit in limits
    )
    return np.asarray(np.all([limit.allows(total) for limit, total in totals], axis=0))


def fallbacks(planner: Planner, buyer: BuyerState, plan: Purchase, targets: Collection[int]) -> dict[int, list[int]]:
    """For each target, those who would do his job best for their price."""
    valuation, found = planner.valuation, {}
    outsiders = np.setdiff1d(np.flatnonzero(buyer.for_sale & (valuation.availability > 0)), plan.squad)
    cost, first_side_rules = plan.money_value * buyer.prices, in_scope(valuation.rules, Scope.SIDES, Scope.FIRST)
    for target in targets:
        most_price = buyer.prices[target] + max((MOST_PRICE_RATIO - 1) * buyer.prices[target], buyer.purse - plan.spend)
        others = outsiders[(buyer.prices[outsiders] <= most_price) & _can_replace(planner, plan, target, outsiders)]
        merit: Floats = valuation.player_values[others] * 1e-6 - (valuation.group[others] != valuation.group[target])
        if target in plan.starters and len(others):
            others = others[np.argsort(cost[others] - valuation.player_values[others], kind="stable")[:SHORTLIST]]
            sides = swaps(plan.starters, others).reshape(len(plan.starters), len(others), -1)[plan.starters == target][
                0
            ]
            lost_to_absence = valuation.player_values[others] * (1 - valuation.availability[others])
            merit = np.where(
                first_side_rules.can_pick(sides),
                (valuation.of_sides(sides) - lost_to_absence) * (1 - valuation.absence),
                -np.inf,
            )
        elif target in plan.covers:
            merit = np.where((cover := valuation.as_cover[others, plan.covers[target]]) > 0, cover, -np.inf)
        best = np.argsort(cost[others] - merit, kind="stable")[:FALLBACKS]
        found[target] = others[best[np.isfinite(merit[best])]].tolist()
    return found
