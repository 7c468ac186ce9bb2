"""A Pareto front of sides as users see it, with its knee and the place of their own side."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date

import numpy as np

from selector.advice import Advice
from selector.cricket.arguments import Names
from selector.cricket.arrays import Floats
from selector.cricket.fixture import Fixture
from selector.cricket.formats import Choice
from selector.cricket.lineup import Lineup, MatchAssumptions, Pick, Tabular
from selector.cricket.player import Pool
from selector.cricket.side import Side, breaches
from selector.cricket.wording import out_of_time
from selector.errors import SelectorError
from selector.identity.names import names_in
from selector.planning import pareto
from selector.planning.engine_problem import EngineProblem
from selector.planning.given import given_side, places_of
from selector.planning.lineups import best_lineup, checked, cost_of, picks_of
from selector.planning.objectives import Objective, needs_engine, objective
from selector.planning.options import SelectionOptions, selection_problem
from selector.planning.problem import SelectionProblem
from solvers.pareto import knee, undominated

USUAL_OBJECTIVES = ("batting", "bowling")


class FrontMethod(Choice):
    NSGA2 = "nsga2"
    EXACT = "exact"


@dataclass(frozen=True)
class Point:
    players: tuple[Pick, ...]  # in batting order; with an Impact Player, the twelfth only fields
    objectives: dict[str, float]
    cost: float | None
    runs_for: float | None = None  # by the engine, unless every objective is a column
    runs_against: float | None = None
    win_probability: float | None = None


@dataclass(frozen=True)
class Placing:
    """The user's own side against the front."""

    point: Point
    beaten_by: tuple[int, ...]  # the points that are as good in every objective, and better in one
    breaks: tuple[str, ...]


@dataclass(frozen=True)
class Front(Tabular):
    front: tuple[Point, ...]  # best first in the first objective
    knee: int
    maximised: dict[str, bool]  # by objective
    mine: Placing | None
    method: FrontMethod
    finished: bool  # False if the time ran out
    gap: float  # then: about how much of an objective's range is missing
    match: MatchAssumptions
    as_of: date
    notes: tuple[str, ...]

    def _rows(self) -> tuple[dict[str, object], ...]:
        return tuple(
            {**point.objectives, "knee": place == self.knee, "players": [pick.name for pick in point.players]}
            for place, point in enumerate(self.front)
        )


def _point(problem: SelectionProblem, side: Side, aims: Sequence[Objective]) -> Point:
    scores = pareto.scores_of(aims, pareto.jobs_of(problem, [side]))[0].tolist()
    picks = picks_of(side, problem.rules)
    point = Point(
        picks,
        {aim.name: aim.sign * own for aim, own in zip(aims, scores, strict=True)},
        cost_of(side.picked, problem.rules),
    )
    if not isinstance(problem, EngineProblem):
        return point
    chance = problem.forecast(side).chance(problem.match.bat)
    objectives = point.objectives | {aim.name: chance for aim in aims if aim.is_chance}
    return Point(
        picks,
        objectives,
        point.cost,
        problem.evaluator.runs_for(side.order),
        problem.evaluator.runs_conceded(side),
        chance,
    )


def _scores(points: Sequence[Point], aims: Sequence[Objective]) -> Floats:
    return np.array([[aim.sign * point.objectives[aim.name] for aim in aims] for point in points])


def _search(
    pool: Pool,
    fixture: Fixture,
    options: SelectionOptions,
    objectives: Names,
    method: FrontMethod,
    mine: Names,
) -> tuple[Front, SelectionProblem, Side]:
    """With the problem, and the side at the knee."""
    typed = names_in(objectives)
    problem = selection_problem(pool, fixture, options, engine=needs_engine(pool.players, typed))
    own = places_of(problem.pool, mine, problem.rules) if mine else None
    problem, start = pareto.settled(problem)
    aims = [objective(problem, each) for each in typed]
    if not 2 <= len({aim.name.casefold() for aim in aims}) == len(aims) <= 4:
        raise SelectorError(
            "Give two to four different objectives, like ", Advice("objectives", "batting,bowling"), "."
        )
    found = (
        pareto.exactly(problem, aims, start)
        if method is FrontMethod.EXACT
        else pareto.by_evolution(problem, aims, start)
    )
    points = [_point(problem, checked(side, problem.rules), aims) for side in found.sides]
    kept = undominated(_scores(points, aims)).tolist()
    points, placing = [points[place] for place in kept], None
    scores = _scores(points, aims)
    if own:
        side, rules = given_side(problem, own)
        ahead = (scores - _scores([point := _point(problem, side, aims)], aims)).round(9)
        beaten_by = np.flatnonzero((ahead >= 0).all(axis=1) & (ahead > 0).any(axis=1)).tolist()
        placing = Placing(point, tuple(beaten_by), tuple(breaches(side, rules)))
    stopped = [out_of_time(found.stopped)] if found.stopped else []
    maximised, bend = {aim.name: aim.sign > 0 for aim in aims}, knee(scores)
    made = Front(
        tuple(points),
        bend,
        maximised,
        placing,
        method,
        not stopped,
        found.gap,
        problem.match,
        problem.match.as_of,
        (*problem.notes, *stopped),
    )
    return made, problem, found.sides[kept[bend]]


def find_front(
    pool: Pool, fixture: Fixture, options: SelectionOptions, objectives: Names, method: FrontMethod, mine: Names
) -> Front:
    return _search(pool, fixture, options, objectives, method, mine)[0]


def knee_lineup(pool: Pool, fixture: Fixture, options: SelectionOptions, objectives: Names) -> Lineup:
    """The side at the knee of NSGA-II's front, arranged by the engine even if the objectives were only columns."""
    made, searched, side = _search(pool, fixture, options, objectives, FrontMethod.NSGA2, ())
    problem = searched if isinstance(searched, EngineProblem) else selection_problem(pool, fixture, options)
    keys = {searched.pool.players[place].as_listed.key for place in side.picked}
    picked = [place for place, player in enumerate(problem.pool.players) if player.as_listed.key in keys]
    lineup = best_lineup(problem.under(problem.rules.among(picked)))
    said = (
        f"This is the knee of a front of {len(made.front)} sides in {' and '.join(made.maximised)}, found by NSGA-II."
    )
    proven = replace(lineup.proven, programme=False)
    return replace(lineup, proven=proven, notes=tuple(dict.fromkeys((said, *made.notes, *lineup.notes))))
