"""The integer programme for a squad that survives any one injury, and why there may be none."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from selector.cricket.arrays import Floats, Ints
from selector.cricket.rules import LinearConstraint, Rule, Rules, Scope
from selector.errors import NoLegalTeamError
from selector.planning.conflicts import Attempt, Attempted, no_legal_team, picked_meets
from selector.planning.estimate import swaps
from selector.planning.formulation import add_cover, add_picking, solved
from selector.planning.scopes import in_scope, spares, squad_limits
from selector.planning.side_programme import can_pick
from solvers.programme import Programme


def robust_squad(
    rules: Rules, size: int, objective: Callable[..., list[tuple[Ints, Floats]]], seed: int
) -> tuple[list[int], list[int]] | None:
    """A squad in which any one injury leaves a legal side, and its first side. `objective` gives the terms.

    A layer for the side without a player is added only once a squad has failed for want of him.
    """
    programme, everyone, sides = Programme(), np.ones(len(rules.players), bool), in_scope(rules, Scope.SIDES)
    squad = add_picking(programme, everyone, size, squad_limits(rules))

    def add_side(side_rules: Rules, injured: int | None) -> Ints:
        picked = add_picking(
            programme, np.arange(len(everyone)) != injured, side_rules.size, side_rules.picking_constraints
        )
        programme.require_each((picked, 1), (squad, -1), most=0)
        return picked

    first = add_side(in_scope(rules, Scope.SIDES, Scope.FIRST), None)
    add_cover(programme, squad, spares(sides), relaxed=False)
    while solution := solved(programme, objective(squad, first), seed):
        members, side = (np.flatnonzero(solution[block]).tolist() for block in (squad, first))
        covers = swaps(np.array(side), np.setdiff1d(members, side))
        covered = sides.can_pick(covers).reshape(len(side), -1).sum(axis=1)
        uncovered = (player for player, count in zip(side, covered, strict=True) if not count)
        irreplaceable = next((p for p in uncovered if not can_pick(sides.among(set(members) - {p}))), None)
        if irreplaceable is None:
            return members, side
        add_side(sides, irreplaceable)
    return None


def _squad_attempt(size: int, rules: Rules) -> Attempt:
    def attempt(subset: Sequence[Rule], target: LinearConstraint | None, sign: int) -> Attempted:
        on_squad = any(target in rule.constraints for rule in rules.each if rule.scope is Scope.SQUAD)
        if target and not on_squad:
            return None
        weights = target.weights if target else 0 * rules.flags(())
        found = robust_squad(
            replace(rules, each=tuple(subset)),
            size,
            lambda squad, _: [(squad, sign * weights / (np.abs(weights).max() or 1))],
            0,
        )
        if found is None:
            return None
        meets = picked_meets(rules.flags(found[0]))
        return lambda rule: rule.scope is Scope.SQUAD and meets(rule), float(weights[found[0]].sum())

    return attempt


def refusal(rules: Rules, size: int) -> NoLegalTeamError:
    shortage = f"it takes more {'keepers' if rules.keepers.sum() < 2 else 'bowlers'} than the pool has"
    if len(rules.players) < size:
        shortage = f"only {len(rules.players)} players are available"
    return no_legal_team(
        rules, partial(_squad_attempt, size), f"squad of {size} that survives any one injury", shortage
    )
