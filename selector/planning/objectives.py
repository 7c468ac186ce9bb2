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


def _parse(players: Sequence[Player], typed: str) -> tuple[str, str | None, int | None]:
    """A typed objective's name without "min:" or "max:", its kind (None for a column), and any sign asked for."""
    direction, _, name = typed.strip().rpartition(":")
    if direction.lower() not in ("", "min", "max"):
        direction, name = "", typed.strip()
    engine_kind = None if groups.column_named(players, name) else BY_ENGINE.get(squashed(name))
    if engine_kind is None and not groups.column_named(players, name) and squashed(name) != "cost":
        known = ", ".join(["batting", "bowling", "fielding", "cost", WIN, "risk", *groups.columns_of(players)])
        raise SelectorError(f"Unknown objective '{name[:40]}'. The objectives are: {known}.")
    return name.strip(), engine_kind, {"min": -1, "max": 1}.get(direction.lower())


def needs_engine(players: Sequence[Player], typed: Sequence[str]) -> bool:
    return any(_parse(players, each)[1] for each in typed)


def objective(problem: SelectionProblem, typed: str) -> Objective:
    players = problem.rules.players
    name, engine_kind, sign = _parse(players, typed)
    if engine_kind is None:
        sign = sign or (-1 if groups.is_money(name) else 1)
        weights = sign * groups.figures(players, name)
        return Objective(
            name,
            sign,
            lambda batch: weights[batch.sheets].sum(axis=1),
            weights,
            lambda model: [(model.picked, weights)],
        )
    if not isinstance(problem, EngineProblem):
        raise SelectorError(f"The objective '{name}' needs the engine, which the rating 'value' bypasses.")
    if sign:
        raise SelectorError(f"Only a column takes 'min:' or 'max:', and '{name}' is not one.")
    return _by_engine(problem, name, engine_kind)


def _by_engine(problem: EngineProblem, name: str, kind: str) -> Objective:
    values, player_values = problem.contributions, problem.estimator.best_job_values
    if kind == "batting":
        return Objective(
            name, 1, lambda batch: batch.batting, player_values[0], lambda model: [(model.bats, values.batting)]
        )
    if kind == "bowling":
        return Objective(
            name, 1, lambda batch: batch.bowling, player_values[1], lambda model: [(model.bowls, values.bowling)]
        )
    if kind == WIN:  # which the search follows by the runs, and the engine then scores
        return Objective(name, 1, lambda batch: batch.runs_added, problem.player_values, None, is_chance=True)
    if kind == "fielding":
        saved = values.fielding
        return Objective(
            name,
            1,
            lambda batch: saved.in_field[batch.sheets].sum(axis=1) + saved.as_keeper[batch.keepers],
            saved.in_field,
            lambda model: [(model.picked, saved.in_field), (model.keeps, saved.as_keeper)],
        )
    at_position, per_over = problem.uncertainty.batting, problem.uncertainty.bowling.mean(axis=1)

    def safety(batch: LineupBatch) -> Floats:
        spreads = np.hstack([at_position[batch.sheets[:, :SIDE], range(SIDE)], per_over[batch.sheets] * batch.overs])
        return np.asarray(-np.linalg.norm(spreads, axis=1))

    return Objective(
        name, -1, safety, -np.hypot(at_position.mean(axis=1), per_over * problem.eligibility.overs[:, -1]), None
    )
