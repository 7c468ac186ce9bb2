"""Choosing the side: the integer programme proposes one, and the engine judges it and its neighbours."""

from dataclasses import dataclass, replace

import numpy as np

from selector.cricket.rules import Rules
from selector.cricket.side import Side, breaches
from selector.match.contributions import Contributions
from selector.planning.arrange import FULL_MOVES, Arranger
from selector.planning.eligibility import Eligibility
from selector.planning.estimate import Estimator, swaps
from selector.planning.evaluator import LineupEvaluator
from selector.planning.side_programme import can_pick, solve_side
from solvers.programme import SECONDS

FINALISTS = 4  # neighbours that get a proven order and a full search for their plan
CLOSE_CALLS = 3
MOST_NEIGHBOURS = 400  # in a large pool, only so many neighbours are arranged: those with the best contributions


@dataclass(frozen=True)
class ChosenSide:
    side: Side
    arranger: Arranger  # with the rules and the eligibility that it was chosen under
    gap: float = 0.0  # how much better the programme's best might be, if its time ran out
    runners_up: tuple[Side, ...] = ()  # the best sides one change away, each bringing in a different player


def programme_side(
    evaluator: LineupEvaluator, rules: Rules, eligibility: Eligibility, seed: int, seconds: float = SECONDS
) -> tuple[Side, float, Contributions] | None:
    """The programme's side, its gap, and the contributions that it maximised; None if no side is legal.

    Players are stretched only if there is no side otherwise.
    """
    for stretch in (False, True):
        if (stretch or not rules.binds_only_picking) and not can_pick(rules):  # which is far quicker to learn
            break
        wanted = ((each | stretch) & rules.available[:, None] for each in (eligibility.positions, eligibility.bowls))
        values = evaluator.contributions(*wanted)
        if solved := solve_side(rules, eligibility, values, stretch, seed, seconds):
            return *solved, values
    return None


def polished(evaluator: LineupEvaluator, arranger: Arranger, side: Side) -> Side:
    """The same players with a longer search for their plan, and their proven best order."""
    best = max(filter(None, [arranger.arrange(side.picked, FULL_MOVES), side]), key=evaluator.margin)
    ordered = replace(best, order=evaluator.best_order(best.order, arranger.rules, arranger.eligibility).order)
    return arranger.substituted(arranger.assign_keeper(ordered)) or ordered


def propose(
    evaluator: LineupEvaluator, rules: Rules, eligibility: Eligibility, seed: int, seconds: float = SECONDS
) -> ChosenSide | None:
    """The programme's side, with its best order."""
    if (found := programme_side(evaluator, rules, eligibility, seed, seconds)) is None:
        return None
    side, gap, values = found
    arranger = Arranger(rules, eligibility.stretched_to(side), values, seed)
    return ChosenSide(polished(evaluator, arranger, side), arranger, gap)


def choose(
    evaluator: LineupEvaluator, rules: Rules, eligibility: Eligibility, seed: int, seconds: float = SECONDS
) -> ChosenSide | None:
    """The best side found by making the best single change until none helps."""
    if (start := propose(evaluator, rules, eligibility, seed, seconds)) is None:
        return None
    # A bowler's worth depends on the rest of the attack, so it is measured again within this one.
    bowlers = start.arranger.eligibility.bowls & rules.available[:, None]
    arranger = start.arranger.revalued(evaluator.bowling_values(bowlers, start.side.plan))
    side = polished(evaluator, arranger, start.side)
    while True:
        rivals = _best_neighbours(evaluator, arranger, side)
        if not rivals or evaluator.margin(rivals[0]) <= evaluator.margin(side) + 1e-9:
            break
        side = rivals[0]
    by_newcomer = {min(rival.picked - side.picked): rival for rival in reversed(rivals)}
    runners_up = sorted(by_newcomer.values(), key=evaluator.margin, reverse=True)[:CLOSE_CALLS]
    return ChosenSide(side, arranger, start.gap, tuple(runners_up))


def _best_neighbours(evaluator: LineupEvaluator, arranger: Arranger, side: Side) -> list[Side]:
    """The leading legal sides one change away, polished and best first."""
    rules, picked = arranger.rules, sorted(side.picked)
    neighbours = swaps(np.array(picked), np.setdiff1d(np.flatnonzero(rules.available), picked))
    neighbours = neighbours[rules.can_pick(neighbours)]
    if len(neighbours) > MOST_NEIGHBOURS:
        estimates = Estimator.of(rules, arranger.eligibility, arranger.contributions).jobs(neighbours).runs_added
        neighbours = neighbours[np.argsort(-estimates, kind="stable")[:MOST_NEIGHBOURS]]
    arranged = sorted(filter(None, map(arranger.arrange, neighbours.tolist())), key=evaluator.margin, reverse=True)
    arranged = [each for each in arranged if not breaches(each, rules)] if rules.arranging_constraints else arranged
    # The best few, and the best side with each of the few left-out players who come closest.
    first_by_newcomer = np.unique([min(rival.picked - side.picked) for rival in arranged], return_index=True)[1]
    leading = sorted({*range(min(FINALISTS, len(arranged))), *sorted(first_by_newcomer)[:CLOSE_CALLS]})
    return sorted(
        (polished(evaluator, arranger, arranged[index]) for index in leading), key=evaluator.margin, reverse=True
    )
