"""How often each player is picked, over draws from the doubt in the ratings."""

import numpy as np

from selector.cricket.arrays import Floats, Ints
from selector.cricket.rules import Rules
from selector.history.progress import report
from selector.planning.engine_problem import EngineProblem
from selector.planning.estimate import Estimator, swaps


def _climbed(estimator: Estimator, rules: Rules, starts: Ints) -> Ints:
    """From the best of the starts, by the best single change until none helps."""
    near, best = starts, -np.inf
    while len(near) and (worth := estimator.jobs(near).runs_added).max() > best + 1e-9:
        side, best = near[worth.argmax()], float(worth.max())
        near = swaps(side, np.setdiff1d(np.flatnonzero(rules.available), side))
        near = near[rules.can_pick(near)]
    return np.asarray(np.sort(side))


def pick_rates(problem: EngineProblem, starts: Ints, draws: int) -> Floats:
    """[player]. Each draw's side is the best found on contributions, starting from legal starts[side, member]."""
    rules, spread = problem.rules, problem.uncertainty
    luck = np.random.default_rng(problem.match.seed).standard_normal((draws, 2, len(rules.players), 1))
    drawn = [problem.estimator.shifted(bat * spread.batting, bowl * spread.bowling) for bat, bowl in luck]
    # The second time round, each draw starts from every draw's side, which finds those that are two changes away.
    for turn in range(2):
        sides = []
        for estimator in drawn:
            sides.append(_climbed(estimator, rules, starts))
            report("Drawing from the ratings", turn * draws + len(sides), 2 * draws)
        starts = np.unique(sides, axis=0)[:200]
    return np.bincount(np.ravel(sides), minlength=len(rules.players)) / draws
