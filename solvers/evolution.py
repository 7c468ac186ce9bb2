"""NSGA-II (Deb et al. 2002) over ordered subsets. DEAP ranks and selects; the variation is in arrays."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
from deap import base, tools

from solvers.arrays import Numbers, Values
from solvers.pareto import undominated
from solvers.subsets import Limits
from solvers.variation import crossed, mutated, repaired

POPULATION, GENERATIONS = 100, 200
PATIENCE = 12  # generations that add nothing to the front, after which it is taken as found
MOST_KEPT = 500


@dataclass(frozen=True)
class Problem:
    limits: Limits
    judge: Callable[[Numbers], tuple[Numbers, Values]]  # puts each in order, and scores it; NaN if it will not do
    guide: Values  # [objective, candidate]: roughly what each adds


@dataclass(frozen=True)
class Evolved:
    subsets: Numbers
    scores: Values
    generations: int
    finished: bool  # False if the time ran out


@dataclass(slots=True, eq=False)
class _Individual:
    row: int
    fitness: Any


@cache
def _fitness(objectives: int) -> type:
    return type("Fitness", (base.Fitness,), {"weights": (1.0,) * objectives})


def survivors(scores: Values, count: int) -> tuple[Numbers, Values]:
    """The rows that NSGA-II keeps, and their crowding distances."""
    kind = _fitness(scores.shape[1])
    kept = tools.selNSGA2([_Individual(row, kind(own)) for row, own in enumerate(scores.tolist())], count, nd="log")
    return np.array([each.row for each in kept]), np.array([each.fitness.crowding_dist for each in kept])


def _parents(scores: Values, crowding: Values, rng: np.random.Generator) -> Numbers:
    """[2, child], each the winner of a duel: by dominance, and then by having more room."""
    one, other = rng.integers(len(scores), size=(2, 2, POPULATION))
    lead = (scores[one] >= scores[other]).all(axis=2) * 1 - (scores[other] >= scores[one]).all(axis=2)
    return np.asarray(np.where(np.where(lead == 0, crowding[one] >= crowding[other], lead > 0), one, other))


def evolve(problem: Problem, start: Numbers, seed: int, seconds: float) -> Evolved:
    """`start` holds at least one subset that will do. Every undominated one ever met is kept."""
    rng, deadline, (objectives, candidates) = (
        np.random.default_rng(seed),
        time.monotonic() + seconds,
        problem.guide.shape,
    )
    guide, seen = problem.guide / problem.guide.std(axis=1, keepdims=True).clip(1e-12), set[bytes]()

    def developed(subsets: Numbers, climbs: int) -> tuple[Numbers, Values]:
        """Repaired, each nudged along a direction of its own, and less any that has been met before."""
        liking = rng.dirichlet(np.full(objectives, 0.7), len(subsets)) @ guide
        mended, excess = repaired(subsets, problem.limits, liking, climbs)
        keys = {np.sort(mended[row]).tobytes(): row for row in np.flatnonzero(excess == 0)}
        ordered, scores = problem.judge(mended[[row for key, row in keys.items() if key not in seen]])
        seen.update(keys)
        return ordered[np.isfinite(scores).all(axis=1)], scores[np.isfinite(scores).all(axis=1)]

    def joined(*parts: tuple[Numbers, Values]) -> tuple[Numbers, Values]:
        return np.vstack([part[0] for part in parts]), np.vstack([part[1] for part in parts])

    size = problem.limits.size
    drawn = rng.random((POPULATION, candidates)).argsort(axis=1)[:, :size]
    subsets, scores = joined(developed(start, 0), developed(drawn, 2 * size))
    front, stale = (subsets[:0], scores[:0]), 0
    children = subsets, scores
    for generation in range(GENERATIONS):
        merged = joined(front, children)
        best = undominated(merged[1])
        stale = 0 if (best >= len(front[0])).any() else stale + 1
        best = best[survivors(merged[1][best], MOST_KEPT)[0]] if len(best) > MOST_KEPT else best
        front = merged[0][best], merged[1][best]
        if stale >= PATIENCE or time.monotonic() > deadline:
            return Evolved(*front, generation, stale >= PATIENCE)
        kept, crowding = survivors(scores, POPULATION)
        subsets, scores = subsets[kept], scores[kept]
        mothers, fathers = subsets[_parents(scores, crowding, rng)]
        young = mutated(crossed(mothers, fathers, rng), candidates, rng)
        children = joined(*(developed(part, climbs) for climbs, part in enumerate(np.array_split(young, 3))))
        subsets, scores = joined((subsets, scores), children)
    return Evolved(*front, GENERATIONS, True)
