"""Lapsed players stay in a nation's pool, but play only if they are asked for or needed."""

from collections.abc import Callable

import numpy as np

from selector.advice import Advice, Message
from selector.cricket.rules import LinearConstraint, Rule, Rules, Scope
from selector.cricket.wording import abridged_list
from selector.history.standing import SQUAD
from selector.planning.side_programme import can_pick

UNLESS_NAMED = "besides any who are named"


def with_fewest_recalls(rules: Rules, can_meet: Callable[[Rules], bool] = can_pick) -> Rules:
    """With a rule that allows no more of the lapsed than are needed, in place of any earlier such rule.

    There is none if another rule counts them, or if the pool is so small that it is someone's chosen squad.
    """
    lapsed = np.array([player.lapsed for player in rules.players], float)
    if len(lapsed) <= SQUAD or not lapsed.any():
        return rules
    rules = rules.only([rule for rule in rules.each if not rule.text.endswith(UNLESS_NAMED)])
    if any(
        np.array_equal(limit.weights, lapsed) and not rule.named for rule in rules.each for limit in rule.constraints
    ):
        return rules
    unnamed = lapsed * (rules.flags([player for rule in rules.each for player in rule.named]) == 0)
    names = sorted(player.name for player, out in zip(rules.players, unnamed, strict=True) if out)
    note = Message(
        f"Lapsed from the side, so picked only if needed: {abridged_list(names, most=30)}. Recall one with ",
        Advice("include"),
        ", or let the best compete with ",
        Advice("rules", "lapsed <= 2"),
        ".",
    )
    for most in range(len(names)):
        text = f"lapsed {f'<= {most}' if most else '= 0'}, {UNLESS_NAMED}"
        if can_meet(limited := rules.plus(Rule(text, (LinearConstraint(unnamed, most=most),), Scope.SQUAD, note=note))):
            return limited
        if not most and not can_meet(rules):
            break
    return rules
