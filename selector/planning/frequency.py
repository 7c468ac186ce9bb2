"""How often each player is picked, when the ratings are drawn at random within their uncertainty."""

import numpy as np

from selector.cricket.arrays import Floats, Ints
from selector.cricket.rules import Rules
from selector.history.progress import report
from selector.planning.engine_problem import EngineProblem
from selector.planning.estimate import Estimator, swaps


def _local_search(estimator: Estimator, rules: Rules, starts: Ints) -> Ints:
    """The side reached from the best of starts[side, member], by the best single change until none helps."""
    neighbours, best = starts, -np.inf
    while len(neighbours) and (values := estimator.jobs(neighbours).runs_added).max() > best + 1e-9:
        side, best = neighbours[values.argmax()], float(values.max())
        neighbours = swaps(side, np.setdiff1d(np.flatnonzero(rules.available), side))
        neighbours = neighbours[rules.can_pick(neighbours)]
    return np.asarray(np.sort(side))


def pick_rates(problem: EngineProblem, starts: Ints, draws: int) -> Floats:
    """[player]: the share of draws in which he is picked.

    Each draw's side is the best found on contributions, starting from legal starts[side, member].
    """
    rules, uncertainty = problem.rules, problem.uncertainty
    noise = np.random.default_rng(problem.match.seed).standard_normal((draws, 2, len(rules.players), 1))
    drawn = [problem.estimator.shifted(bat * uncertainty.batting, bowl * uncertainty.bowling) for bat, bowl in noise]
    # The second time round, each draw starts from every draw's side, which finds those that are two changes away.
    for turn in range(2):
        sides = []
        for estimator in drawn:
            sides.append(_local_search(estimator, rules, starts))
            report("Drawing from the ratings", turn * draws + len(sides), 2 * draws)
        starts = np.unique(sides, axis=0)[:200]
    return np.bincount(np.ravel(sides), minlength=len(rules.players)) / draws
