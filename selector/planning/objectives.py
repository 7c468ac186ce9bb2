"""What a front can trade off. Each objective scores sides, higher being better."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from selector.cricket import groups
from selector.cricket.arrays import Floats
from selector.cricket.formats import SIDE
from selector.cricket.player import Player
from selector.errors import SelectorError
from selector.identity.names import squashed
from selector.match.contributions import Fielding
from selector.planning.engine_problem import EngineProblem
from selector.planning.estimate import LineupBatch
from selector.planning.problem import SelectionProblem
from selector.planning.side_programme import SideProgramme
from solvers.programme import Term

WIN = "win"
BY_ENGINE = {
    **{name: name for name in ("batting", "bowling", "fielding", "risk", WIN)},
    **dict.fromkeys(("keeping", "fieldingandkeeping"), "fielding"),
    **dict.fromkeys(("winchance", "winprobability"), WIN),
}


@dataclass(frozen=True)
class Objective:
    name: str
    sign: int  # -1 where less is better: the figure that users see is the score times this
    score: Callable[[LineupBatch], Floats]
    guide: Floats  # [player]: about what each adds to the score
    terms: Callable[[SideProgramme], list[Term]] | None  # if it is a sum
    is_chance: bool = False


def _meant(players: Sequence[Player], typed: str) -> tuple[str, str | None, int | None]:
    """Its name without any "min:" or "max:", the engine's objective if it is not a column, and the sign asked for."""
    way, _, name = typed.strip().rpartition(":")
    if way.lower() not in ("", "min", "max"):
        way, name = "", typed.strip()
    engines = None if groups.column_named(players, name) else BY_ENGINE.get(squashed(name))
    if engines is None and not groups.column_named(players, name) and squashed(name) != "cost":
        known = ", ".join(["batting", "bowling", "fielding", "cost", WIN, "risk", *groups.columns_of(players)])
        raise SelectorError(f"Unknown objective '{name[:40]}'. The objectives are: {known}.")
    return name.strip(), engines, {"min": -1, "max": 1}.get(way.lower())


def needs_engine(players: Sequence[Player], typed: Sequence[str]) -> bool:
    return any(_meant(players, each)[1] for each in typed)


def objective(problem: SelectionProblem, typed: str) -> Objective:
    players = problem.rules.players
    name, engines, sign = _meant(players, typed)
    if engines is None:
        sign = sign or (-1 if groups.is_money(name) else 1)
        own = sign * groups.figures(players, name)
        return Objective(
            name, sign, lambda jobs: own[jobs.sheets].sum(axis=1), own, lambda model: [(model.picked, own)]
        )
    if not isinstance(problem, EngineProblem):
        raise SelectorError(f"The objective '{name}' needs the engine, which the rating 'value' bypasses.")
    if sign:
        raise SelectorError(f"Only a column takes 'min:' or 'max:', and '{name}' is not one.")
    return _by_engine(problem, name, engines)


def _by_engine(problem: EngineProblem, name: str, kind: str) -> Objective:
    values, alone = problem.contributions, problem.estimator.best_job_values
    if kind == "batting":
        return Objective(name, 1, lambda jobs: jobs.batting, alone[0], lambda model: [(model.bats, values.batting)])
    if kind == "bowling":
        return Objective(name, 1, lambda jobs: jobs.bowling, alone[1], lambda model: [(model.bowls, values.bowling)])
    if kind == WIN:  # which the search follows by the runs, and the engine then scores
        return Objective(name, 1, lambda jobs: jobs.runs_added, problem.player_values, None, is_chance=True)
    if kind == "fielding":
        saved = Fielding.recorded(problem.rules.players, problem.match.format)
        return Objective(
            name,
            1,
            lambda jobs: saved.in_field[jobs.sheets].sum(axis=1) + saved.as_keeper[jobs.keepers],
            saved.in_field,
            lambda model: [(model.picked, saved.in_field), (model.keeps, saved.as_keeper)],
        )
    at_position, an_over = problem.uncertainty.batting, problem.uncertainty.bowling.mean(axis=1)

    def safety(jobs: LineupBatch) -> Floats:
        spreads = np.hstack([at_position[jobs.sheets[:, :SIDE], range(SIDE)], an_over[jobs.sheets] * jobs.overs])
        return np.asarray(-np.linalg.norm(spreads, axis=1))

    return Objective(
        name, -1, safety, -np.hypot(at_position.mean(axis=1), an_over * problem.eligibility.overs[:, -1]), None
    )
