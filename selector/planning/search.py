"""Choosing the side: the integer programme proposes one, and the engine judges it and its neighbours."""

from dataclasses import dataclass

import numpy as np

from selector.cricket.arrays import Floats
from selector.cricket.errors import NoLegalTeamError, SelectorError
from selector.cricket.rules import Rules
from selector.cricket.side import Side, breaches
from selector.planning.arrange import Arranger
from selector.planning.conflicts import obvious_conflict, rules_conflict
from selector.planning.contest import Contest
from selector.planning.formulation import solve_side
from selector.planning.reach import Reach
from solvers.programme import UnsolvedError

FINALISTS = 4  # neighbours that get a proven order and a full search for their plan
CLOSE_CALLS = 3


@dataclass(frozen=True)
class Choice:
    side: Side
    arranger: Arranger
    programme_proven: bool
    runners_up: tuple[Side, ...] = ()  # the best sides one change away, each bringing in a different player

    @property
    def order_proven(self) -> bool:
        return self.arranger.best_order(self.side.order).proven


def programme_side(contest: Contest, rules: Rules, reach: Reach, seed: int) -> tuple[Side, bool, tuple[Floats, Floats]]:
    """The programme's side, whether it is proven, and the contributions that it maximised.

    Players are stretched only if there is no side otherwise.
    """
    if conflict := obvious_conflict(contest.players, rules):
        raise NoLegalTeamError(f"No legal XI: {conflict}.")
    for stretch in (False, True):
        values = (contest.batting_values(reach.positions | stretch), contest.bowling_values(reach.bowls | stretch))
        try:
            solved = solve_side(contest.players, rules, reach, values, stretch, seed)
        except UnsolvedError as error:
            raise SelectorError(f"The search found no side ({error}). Try a smaller pool.") from error
        if solved:
            return *solved, values
    raise NoLegalTeamError(f"No legal XI: {rules_conflict(rules)}.")


def propose(contest: Contest, rules: Rules, reach: Reach, seed: int) -> Choice:
    """The programme's side, with its best order."""
    side, proven, values = programme_side(contest, rules, reach, seed)
    arranger = Arranger(contest, reach.stretched_to(side), *values, seed)
    return Choice(arranger.finish(side), arranger, proven)


def choose(contest: Contest, rules: Rules, reach: Reach, seed: int) -> Choice:
    """The best side found by making the best single change until none helps."""
    start = propose(contest, rules, reach, seed)
    # A bowler's worth depends on the rest of the attack, so it is measured again within this one.
    arranger = start.arranger.revalued(contest.bowling_values(start.arranger.reach.bowls, start.side.plan))
    side = arranger.finish(start.side)
    while True:
        rivals = _best_neighbours(arranger, rules, side)
        if not rivals or contest.margin(rivals[0]) <= contest.margin(side) + 1e-9:
            break
        side = rivals[0]
    if broken := breaches(side, contest.players, rules):
        raise AssertionError(f"the chosen side breaks: {'; '.join(broken)}")
    by_newcomer = {min(rival.picked - side.picked): rival for rival in reversed(rivals)}
    runners_up = sorted(by_newcomer.values(), key=contest.margin, reverse=True)[:CLOSE_CALLS]
    return Choice(side, arranger, start.programme_proven, tuple(runners_up))


def _best_neighbours(arranger: Arranger, rules: Rules, side: Side) -> list[Side]:
    """The leading legal sides one change away, finished and best first."""
    contest, left_out = arranger.contest, set(range(len(arranger.contest.players))) - side.picked
    swaps = (side.picked - {goes} | {comes} for comes in sorted(left_out) for goes in sorted(side.picked))
    legal = (picked for picked in swaps if all(count.holds(picked) for count in rules.counts))
    sketches = sorted(filter(None, map(arranger.sketch, legal)), key=contest.margin, reverse=True)
    # The best few, and each of the best few left-out players' best way in.
    firsts = np.unique([min(sketch.picked - side.picked) for sketch in sketches], return_index=True)[1]
    leading = sorted({*range(min(FINALISTS, len(sketches))), *sorted(firsts)[:CLOSE_CALLS]})
    return sorted((arranger.finish(sketches[index]) for index in leading), key=contest.margin, reverse=True)
