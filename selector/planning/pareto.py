"""The sides that trade objectives off best: by NSGA-II, or exactly where every objective is a sum."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from math import comb

import numpy as np

from selector.advice import Advice
from selector.cricket.arrays import Floats, Ints
from selector.cricket.formats import SIDE
from selector.cricket.side import Side
from selector.errors import SelectorError
from selector.history.progress import report
from selector.planning.engine_problem import EngineProblem
from selector.planning.estimate import LineupBatch
from selector.planning.formulation import solved
from selector.planning.objectives import Objective
from selector.planning.problem import SelectionProblem
from selector.planning.side_programme import SideProgramme, solve_side
from solvers.pareto import exact_front, undominated
from solvers.programme import SECONDS
from solvers.subsets import best_subsets
lazy from solvers.evolution import Problem, evolve, survivors

MOST_RESCORED = 100
MOST_ENUMERATED = 5000  # with no more possible sides than this, all are tried
TIE_BREAK_WEIGHT = 1e-3  # of the other objectives, while one is maximised


@dataclass(frozen=True)
class FrontSearchResult:
    sides: list[Side]
    stopped: str = ""  # if the time ran out: how far it may be from the whole front
    gap: float = 0.0  # that, as a share of an objective's range


def batch_of(problem: SelectionProblem, sides: Sequence[Side]) -> LineupBatch:
    """Sides that are already arranged, with their contributions."""
    sheets, plans = np.array([side.team_sheet for side in sides]), np.array([side.plan for side in sides])
    values = problem.contributions
    return LineupBatch(
        sheets,
        np.array([side.keeper for side in sides]),
        (sheets[:, :, None] == plans[:, None]).sum(axis=2),
        values.batting[sheets[:, :SIDE], range(SIDE)].sum(axis=1),
        values.bowling[plans, range(plans.shape[1])].sum(axis=1),
        np.array([values.fielding.of_side(side) for side in sides]),
        np.zeros(len(sides), int),
    )


def scores_of(objectives: Sequence[Objective], batch: LineupBatch) -> Floats:
    """[side, objective], with higher being better."""
    return np.column_stack([objective.score(batch) for objective in objectives])


def feasible_start(problem: SelectionProblem) -> tuple[SelectionProblem, list[int]]:
    """The problem, with eligibility widened if no side is legal otherwise; and one legal side's players."""
    if isinstance(problem, EngineProblem):
        for stretch in (False, True):
            if found := solve_side(
                problem.rules, problem.eligibility, problem.contributions, stretch, problem.match.seed
            ):
                return replace(problem, eligibility=problem.eligibility.stretched_to(found[0])), list(found[0].picked)
    elif found_side := problem.best():
        return problem, list(found_side.side.picked)
    raise problem.refusal()


def evolved_sets(
    problem: SelectionProblem, objectives: Sequence[Objective], start: list[int]
) -> tuple[Ints, Floats, bool]:
    """The front's players in batting order, their estimated scores, and whether the search ran its course."""

    def judge(sides: Ints) -> tuple[Ints, Floats]:
        none = np.zeros(len(sides))
        batch = (
            problem.estimator.jobs(sides)
            if isinstance(problem, EngineProblem)
            else LineupBatch(sides, sides[:, 0], sides * 0, none, none, none, sides[:, 0] * 0)
        )
        refused = (batch.strays > 0) & (np.sort(sides) != sorted(start)).any(axis=1)
        for row in np.flatnonzero(~refused) if problem.rules.arranging_constraints else ():
            refused[row] = set(start) != set(sides[row]) and problem.arranger.arrange(sides[row].tolist()) is None
        return batch.sheets, np.where(refused[:, None], np.nan, scores_of(objectives, batch))

    subsets = Problem(problem.limits, judge, np.array([objective.guide for objective in objectives]))
    few = comb(len(problem.rules.players), len(start)) <= MOST_ENUMERATED
    first = np.array(list(combinations(range(len(problem.rules.players)), len(start))) if few else [start])
    found = evolve(subsets, first[problem.rules.can_pick(first)], problem.match.seed, problem.seconds)
    return found.subsets, found.scores, found.finished


def search_by_evolution(
    problem: SelectionProblem, objectives: Sequence[Objective], start: list[int]
) -> FrontSearchResult:
    sets, scores, finished = evolved_sets(problem, objectives, start)
    if isinstance(problem, EngineProblem) and len(sets) > MOST_RESCORED:
        sets = sets[survivors(scores, MOST_RESCORED)[0]]
    sides = [side for side in map(problem.arranged, [*sets.tolist(), start]) if side]
    if finished:
        return FrontSearchResult(sides)
    reached, gaps = scores_of(objectives, batch_of(problem, sides)), []
    for objective, objective_scores in zip(objectives, reached.T, strict=True):
        if objective.terms and (best := _best_above(problem, [objective], np.empty(0))):
            gaps.append(max(best[1][0] - objective_scores.max(), 0) / max(best[1][0] - objective_scores.min(), 1e-9))
    note = (
        f"Its ends are up to {max(gaps):.1%} of an objective's range short of the best."
        if gaps
        else "No objective is a sum, so the gap is unknown."
    )
    return FrontSearchResult(sides, note, max(gaps, default=1))


def _best_above(
    problem: SelectionProblem, objectives: Sequence[Objective], floors: Floats
) -> tuple[Side, Floats] | None:
    """The side that is best in the first objective, with the others at or above their floors; and its scores."""
    by_engine = isinstance(problem, EngineProblem)
    if not by_engine and problem.rules.binds_only_picking:  # every objective is a column, so a quicker search may do
        columns, floored = np.array([objective.guide for objective in objectives]), np.isfinite(floors)
        found = best_subsets(columns[0], problem.limits.above(columns[1:][floored], floors[floored]), 1)
        if found is not None:
            side = problem.arranged(found[0].tolist()) if len(found) else None
            return (side, columns[:, found[0]].sum(axis=1)) if side else None
    model = SideProgramme(problem.rules, problem.eligibility if by_engine else None)
    if by_engine:  # nobody may stray, or the cost of it would be traded against the objectives
        model.programme.require((model.extra_spin, 1), most=0)
    terms = [objective.terms(model) for objective in objectives if objective.terms]
    scaled = [
        [(block, np.divide(weights, _scale(each) / 100)) for block, weights in term_list]
        for each, term_list in zip(objectives, terms, strict=True)
    ]
    for term_list, floor, objective in zip(scaled[1:], floors, objectives[1:], strict=True):
        if np.isfinite(floor):
            model.programme.require(*term_list, least=floor / _scale(objective) * 100)
    # A slight liking for the other objectives gives each set of players its best order and its best plan at once.
    tie_breaks = [
        (block, np.multiply(weights, TIE_BREAK_WEIGHT)) for term_list in scaled[1:] for block, weights in term_list
    ] * by_engine
    if (solution := solved(model.programme, scaled[0] + tie_breaks, problem.match.seed)) is None:
        return None
    side = model.side(solution) if by_engine else problem.arranged(model.members(solution))
    return (side, np.array([solution.total(term_list) for term_list in terms])) if side else None


def _scale(objective: Objective) -> float:
    return float(np.abs(objective.guide).max()) or 1.0


def search_exactly(problem: SelectionProblem, objectives: Sequence[Objective], start: list[int]) -> FrontSearchResult:
    """The front by the epsilon-constraint method. If the time runs out, NSGA-II supplies the rest."""
    if other := next((objective.name for objective in objectives if not objective.terms), None):
        raise SelectorError(
            f"The objective '{other}' is not a sum, so its front cannot be exact. Use ", Advice("method", "nsga2"), "."
        )
    deadline, sides, scores = time.monotonic() + problem.seconds, [], []
    # The engine's contributions can be traded over by over, in steps far finer than anyone could tell apart.
    scales = np.array(
        [_scale(objective) * (100 if isinstance(problem, EngineProblem) else 1) for objective in objectives]
    )
    for side, side_scores in exact_front(lambda floors: _best_above(problem, objectives, floors), scales):
        sides.append(side)
        scores.append(side_scores)
        report("Proving the front", len(sides), None)
        if time.monotonic() > deadline:
            best = np.array(
                [(_best_above(problem, [each], np.empty(0)) or (side, side_scores))[1][0] for each in objectives]
            )
            reached = np.array(scores)[undominated(np.array(scores))]
            gap = float(((best - reached.max(axis=0)) / (best - reached.min(axis=0)).clip(1e-9)).max())
            evolved = search_by_evolution(replace(problem, seconds=SECONDS), objectives, start).sides
            return FrontSearchResult(
                sides + evolved, f"At least {gap:.0%} of its range is not proven, and is from NSGA-II.", gap
            )
    return FrontSearchResult(sides)
