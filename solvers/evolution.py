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
from solvers.variation import crossed, mutated, promising, repaired

POPULATION, GENERATIONS = 100, 200
PATIENCE, SETTLED = 10, 0.05  # it ends once this many generations have renewed less than this share of the front
MOST_KEPT = 500


@dataclass(frozen=True)
class Problem:
    """A choice of an ordered subset under linear limits, with several objectives to maximise."""

    limits: Limits
    judge: Callable[[Numbers], tuple[Numbers, Values]]  # orders each subset, and scores it; NaN if infeasible
    guide: Values  # [objective, candidate]: roughly what each candidate adds to each objective


@dataclass(frozen=True)
class Evolved:
    """The front that a search found: subsets[point, place] and scores[point, objective]."""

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
    fitness_type = _fitness(scores.shape[1])
    kept = tools.selNSGA2(
        [_Individual(row, fitness_type(values)) for row, values in enumerate(scores.tolist())], count, nd="log"
    )
    return np.array([each.row for each in kept]), np.array([each.fitness.crowding_dist for each in kept])


def _parents(scores: Values, crowding: Values, rng: np.random.Generator) -> Numbers:
    """[2, child]: parents by binary tournament, decided by dominance and then by crowding distance."""
    one, other = rng.integers(len(scores), size=(2, 2, POPULATION))
    lead = (scores[one] >= scores[other]).all(axis=2) * 1 - (scores[other] >= scores[one]).all(axis=2)
    return np.asarray(np.where(np.where(lead == 0, crowding[one] >= crowding[other], lead > 0), one, other))


def evolve(problem: Problem, start: Numbers, seed: int, seconds: float) -> Evolved:
    """Search for the front, from a `start` with at least one feasible subset. Every undominated subset met is kept."""
    rng, deadline = np.random.default_rng(seed), time.monotonic() + seconds
    objectives, candidates = problem.guide.shape
    guide, seen = problem.guide / problem.guide.std(axis=1, keepdims=True).clip(1e-12), set[bytes]()

    def scored(subsets: Numbers) -> tuple[Numbers, Values]:
        """The subsets in order and their scores, without those that were met before or are infeasible."""
        keys = {members.tobytes(): row for row, members in enumerate(np.sort(subsets))}
        ordered, scores = problem.judge(subsets[[row for key, row in keys.items() if key not in seen]])
        seen.update(keys)
        feasible = np.isfinite(scores).all(axis=1)
        return ordered[feasible], scores[feasible]

    def legalised(subsets: Numbers, preferences: Values, climbs: int) -> Numbers:
        """The subsets that can be repaired, each improved under random weights drawn around its preferences."""
        found, excess = repaired(subsets, problem.limits, rng.gamma(preferences) @ guide, climbs)
        return np.asarray(found[excess == 0])

    def stacked(*parts: tuple[Numbers, Values]) -> tuple[Numbers, Values]:
        return np.vstack([part[0] for part in parts]), np.vstack([part[1] for part in parts])

    size = problem.limits.size
    drawn = rng.random((POPULATION, candidates)).argsort(axis=1)[:, :size]
    sampled = legalised(drawn, np.full((POPULATION, objectives), 0.7), size)
    subsets, scores = children = scored(np.vstack([start, sampled]))
    front, added = (subsets[:0], scores[:0]), list[int]()
    for generation in range(GENERATIONS):
        merged = stacked(front, children)
        best = undominated(merged[1])
        best = best[survivors(merged[1][best], MOST_KEPT)[0]] if len(best) > MOST_KEPT else best
        new = np.flatnonzero(best >= len(front[0]))
        front, added = (merged[0][best], merged[1][best]), [*added, len(new)]
        settled = generation >= PATIENCE and sum(added[-PATIENCE:]) < SETTLED * len(best)
        if settled or time.monotonic() > deadline:
            return Evolved(*front, generation, settled)
        kept, crowding = survivors(scores, POPULATION)
        subsets, scores = subsets[kept], scores[kept]
        mothers, fathers = _parents(scores, crowding, rng)
        offspring = mutated(crossed(subsets[mothers], subsets[fathers], rng), candidates, rng)
        preferences = 1 + 4 * (scores[mothers] - scores.min(axis=0)) / np.ptp(scores, axis=0).clip(1e-12)
        neighbours = promising(*front, rng.permutation(new), problem.limits, problem.guide, 3 * POPULATION)
        only_repaired = legalised(offspring[::2], preferences[::2], 0)
        improved = legalised(offspring[1::2], preferences[1::2], 1)
        children = scored(np.vstack([only_repaired, improved, neighbours]))
        # Only the best of the neighbours join the population, which keeps its ranking quick.
        rows = np.union1d(np.arange(min(len(children[0]), POPULATION)), undominated(children[1]))
        subsets, scores = stacked((subsets, scores), (children[0][rows], children[1][rows]))
    return Evolved(*front, GENERATIONS, True)
