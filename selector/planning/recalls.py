"""Lapsed players stay in a nation's pool, but play only if they are asked for or needed."""

import numpy as np

from selector.cricket.rules import Limit, Rule, Rules, Scope
from selector.history.standing import SQUAD
from selector.planning.formulation import can_pick

UNLESS_NAMED = "besides any who are named"
MOST_LISTED = 30


def with_fewest_recalls(rules: Rules) -> Rules:
    """With a rule that allows no more of the lapsed than a side needs, unless another rule counts them."""
    lapsed = np.array([player.lapsed for player in rules.players], float)
    unnamed = lapsed * (rules.flags([player for rule in rules.each for player in rule.named]) == 0)
    if len(lapsed) <= SQUAD or not unnamed.any():  # so few are a squad that someone has chosen already
        return rules
    if any(np.array_equal(each.weights, lapsed) for rule in rules.each for each in rule.limits):
        return rules
    names = sorted(rules.players[player].name for player in np.flatnonzero(unnamed))
    listed = ", ".join(names[:MOST_LISTED]) + f" and {len(names) - MOST_LISTED} more" * (len(names) > MOST_LISTED)
    note = (
        f"Lapsed from the side, so picked only if needed: {listed}. Recall one with --include, or let the best compete"
        " with --rule 'lapsed <= 2'."
    )
    for most in range(rules.size):
        text = f"lapsed {f'<= {most}' if most else '= 0'}, {UNLESS_NAMED}"
        if can_pick(limited := rules.plus(Rule(text, (Limit(unnamed, most=most),), Scope.SQUAD, note=note))):
            return limited
        if not most and not can_pick(rules):
            break
    return rules
