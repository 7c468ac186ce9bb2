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
from selector.planning.lineups import best_lineup, checked, cost_of, picks_of
from selector.planning.named_side import given_side, places_of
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
    """One side on a front."""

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
    """The sides that no other beats in every objective."""

    front: tuple[Point, ...]  # best first in the first objective
    knee: int  # its index in `front`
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


def _point(problem: SelectionProblem, side: Side, objectives: Sequence[Objective]) -> Point:
    scores = pareto.scores_of(objectives, pareto.batch_of(problem, [side]))[0].tolist()
    picks = picks_of(side, problem.rules)
    point = Point(
        picks,
        {each.name: each.sign * score for each, score in zip(objectives, scores, strict=True)},
        cost_of(side.picked, problem.rules),
    )
    if not isinstance(problem, EngineProblem):
        return point
    chance = problem.forecast(side).chance(problem.match.bat)
    figures = point.objectives | {each.name: chance for each in objectives if each.is_chance}
    return Point(
        picks,
        figures,
        point.cost,
        problem.evaluator.runs_for(side.order),
        problem.evaluator.runs_conceded(side),
        chance,
    )


def _scores(points: Sequence[Point], objectives: Sequence[Objective]) -> Floats:
    """[point, objective], with higher being better."""
    return np.array([[each.sign * point.objectives[each.name] for each in objectives] for point in points])


def _search(
    pool: Pool,
    fixture: Fixture,
    options: SelectionOptions,
    names: Names,
    method: FrontMethod,
    mine: Names,
) -> tuple[Front, SelectionProblem, Side]:
    """The front, the problem that was searched, and the side at the knee."""
    typed = names_in(names)
    problem = selection_problem(pool, fixture, options, engine=needs_engine(pool.players, typed))
    my_players = places_of(problem.pool, mine, problem.rules) if mine else None
    problem, start = pareto.feasible_start(problem)
    objectives = [objective(problem, each) for each in typed]
    if not 2 <= len({each.name.casefold() for each in objectives}) == len(objectives) <= 4:
        raise SelectorError(
            "Give two to four different objectives, like ", Advice("objectives", "batting,bowling"), "."
        )
    found = (
        pareto.search_exactly(problem, objectives, start)
        if method is FrontMethod.EXACT
        else pareto.search_by_evolution(problem, objectives, start)
    )
    points = [_point(problem, checked(side, problem.rules), objectives) for side in found.sides]
    efficient = undominated(_scores(points, objectives)).tolist()
    points, placing = [points[place] for place in efficient], None
    scores = _scores(points, objectives)
    if my_players:
        side, rules = given_side(problem, my_players)
        lead = (scores - _scores([point := _point(problem, side, objectives)], objectives)).round(9)
        beaten_by = np.flatnonzero((lead >= 0).all(axis=1) & (lead > 0).any(axis=1)).tolist()
        placing = Placing(point, tuple(beaten_by), tuple(breaches(side, rules)))
    stopped = [out_of_time(found.stopped)] if found.stopped else []
    maximised, knee_index = {each.name: each.sign > 0 for each in objectives}, knee(scores)
    front = Front(
        tuple(points),
        knee_index,
        maximised,
        placing,
        method,
        not stopped,
        found.gap,
        problem.match,
        problem.match.as_of,
        (*problem.notes, *stopped),
    )
    return front, problem, found.sides[efficient[knee_index]]


def find_front(
    pool: Pool, fixture: Fixture, options: SelectionOptions, objectives: Names, method: FrontMethod, mine: Names
) -> Front:
    return _search(pool, fixture, options, objectives, method, mine)[0]


def knee_lineup(pool: Pool, fixture: Fixture, options: SelectionOptions, objectives: Names) -> Lineup:
    """The side at the knee of NSGA-II's front, arranged by the engine even if the objectives were only columns."""
    front, searched, side = _search(pool, fixture, options, objectives, FrontMethod.NSGA2, ())
    problem = searched if isinstance(searched, EngineProblem) else selection_problem(pool, fixture, options)
    keys = {searched.pool.players[place].as_listed.key for place in side.picked}
    picked = [place for place, player in enumerate(problem.pool.players) if player.as_listed.key in keys]
    lineup = best_lineup(problem.with_rules(problem.rules.among(picked)))
    note = (
        f"This is the knee of a front of {len(front.front)} sides in {' and '.join(front.maximised)}, found by NSGA-II."
    )
    proven = replace(lineup.proven, programme=False)
    return replace(lineup, proven=proven, notes=tuple(dict.fromkeys((note, *front.notes, *lineup.notes))))
