"""Which rules bind a squad, which bind its sides, and what those ask of the squad."""

from dataclasses import replace

import numpy as np

from selector.cricket.rules import LinearConstraint, Rule, Rules, Scope


def in_scope(rules: Rules, *scopes: Scope) -> Rules:
    """The rules of these scopes. Any rule's limits on where a player bats are kept, as they hold whenever he plays."""
    kept = (rule if rule.scope in scopes else Rule(rule.text, positions=rule.positions) for rule in rules.each)
    return replace(rules, each=tuple(rule for rule in kept if rule.constraints or rule.positions))


def squad_limits(rules: Rules) -> list[LinearConstraint]:
    """The constraints on the squad itself, and a place in it for everyone whom the first side must have."""
    on_squad = [limit for rule in rules.each if rule.scope is Scope.SQUAD for limit in rule.constraints]
    needed = (limit for rule in rules.each if rule.scope is Scope.FIRST for limit in rule.constraints)
    return on_squad + [LinearConstraint(limit.weights, least=1) for limit in needed]


def spares(sides: Rules, spare: int = 1) -> list[LinearConstraint]:
    """Limits on a squad: each count that a side needs, with some to spare."""
    counts = (limit for limit in sides.picking_constraints if np.isin(limit.weights, (0, 1)).all())
    needs = (
        need
        for limit in counts
        for need in ((limit.weights, limit.least), (1 - limit.weights, sides.size - limit.most))
    )
    return [LinearConstraint(weights, least=np.ceil(least) + spare) for weights, least in needs if least > 0]
