"""The changes that a what-if makes: who cannot play, who comes in, and who moves in the order."""

from collections.abc import Callable, Mapping, Sequence

import numpy as np

from selector.cricket.formats import SIDE
from selector.cricket.player import Player
from selector.cricket.rules import LinearConstraint, Rule, Scope
from selector.errors import SelectorError
from selector.planning.problem import SelectionProblem
from selector.planning.recalls import with_fewest_recalls

PoolIndex = Callable[[str], int]  # from a typed name to the player's index in the pool


def ruled_out(problem: SelectionProblem, absent: Sequence[Player], reason: str) -> SelectionProblem:
    """The problem with these players unavailable, and without the rules that ask for them."""
    rules = problem.rules
    for player in absent:
        is_player = rules.flags([problem.pool.index(player.key)])
        kept = [
            rule
            for rule in rules.each
            if not any(limit.least > 0 and np.array_equal(limit.weights, is_player) for limit in rule.constraints)
        ]
        rules = rules.only(kept).plus(
            Rule(f"{player.name} {reason}", (LinearConstraint(is_player, most=0),), Scope.SQUAD, fixed=True)
        )
    return problem.restated(with_fewest_recalls(rules) if absent else rules)


def swapped(team_sheet: Sequence[int], swaps: Mapping[str, str], index_of: PoolIndex) -> list[int]:
    """The team sheet with each outgoing player replaced by the one whom `swaps` maps him to."""
    changed = list(team_sheet)
    for goes, comes in swaps.items():
        if index_of(goes) not in changed or index_of(comes) in changed:
            fault = f"{goes} is not" if index_of(goes) not in changed else f"{comes} is already"
            raise SelectorError(f"Cannot swap {goes} for {comes}: {fault} in the side.")
        changed[changed.index(index_of(goes))] = index_of(comes)
    return changed


def promoted(team_sheet: Sequence[int], positions: Mapping[str, int], index_of: PoolIndex) -> list[int]:
    """The team sheet with these players moved to these positions, from 1. The others keep their order."""
    moves = {position: index_of(name) for name, position in positions.items()}
    if len(set(moves.values()) & set(team_sheet)) < len(positions) or not set(moves) <= set(range(1, SIDE + 1)):
        raise SelectorError(
            f"Each player who moves must be in the side, and have a position of his own from 1 to {SIDE}."
        )
    rest = (player for player in team_sheet if player not in moves.values())
    return [moves[position] if position in moves else next(rest) for position in range(1, len(team_sheet) + 1)]
