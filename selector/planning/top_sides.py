"""The best few sides, and how often each player is picked."""

from dataclasses import dataclass
from datetime import date

import numpy as np

from selector.advice import Advice
from selector.cricket.formats import SIDE
from selector.cricket.lineup import Lineup, Tabular
from selector.errors import SelectorError
from selector.planning.engine_problem import EngineProblem
from selector.planning.frequency import pick_rates
from selector.planning.lineups import lineup_of
from selector.planning.problem import SelectionProblem

MOST_LINEUPS, MOST_DRAWS, DRAWS = 1000, 5000, 200


@dataclass(frozen=True)
class PickRate:
    id: str | None
    name: str
    scorecard_name: str | None
    rate: float  # the share of draws in which he is picked
    in_best: bool


@dataclass(frozen=True)
class Selection(Tabular):
    """The best few sides, and how often each player is picked."""

    lineups: tuple[Lineup, ...]  # best first
    pick_rates: tuple[PickRate, ...]
    draws: int
    as_of: date
    notes: tuple[str, ...]

    def _rows(self) -> tuple[dict[str, object], ...]:
        return tuple(
            {
                "objective": each.objective,
                "win_probability": each.win_probability,
                "players": [p.name for p in each.picks],
            }
            for each in self.lineups
        )


def check_counts(top: int, apart: int, draws: int | None) -> None:
    for name, number, least, most in (
        ("top", top, 1, MOST_LINEUPS),
        ("apart", apart, 1, SIDE),
        ("draws", draws or 0, 0, MOST_DRAWS),
    ):
        if not least <= number <= most:
            raise SelectorError(f"'{name}' is from {least} to {most}, not {number}.")
    if apart > 1 and top == 1:
        raise SelectorError("One side cannot be apart from any other. Ask for more with ", Advice("top"), ".")


def best_few(problem: SelectionProblem, top: int, apart: int, draws: int | None) -> Selection:
    if draws and not isinstance(problem, EngineProblem):
        raise SelectorError(
            "A sheet's values have no uncertainty to draw from. Leave out the draws, or use another rating."
        )
    found, players = problem.best_few(top, apart), problem.pool.players
    lineups, rates, notes = [lineup_of(problem, each) for each in found], list[PickRate](), tuple[str, ...]()
    if isinstance(problem, EngineProblem) and draws is None and top > 1:
        draws = DRAWS
    if isinstance(problem, EngineProblem) and draws:
        starts = np.array([each.side.team_sheet for each in found])
        shares = pick_rates(problem, starts, draws).tolist()
        rates = [PickRate(p.id, p.name, p.scorecard_name, shares[at], at in starts[0]) for at, p in enumerate(players)]
    if len(lineups) < top:
        spaced = f" and are {apart} changes apart" if apart > 1 else ""
        notes = (f"No more than these {len(lineups)} sides meet the rules{spaced}.",)
    return Selection(
        tuple(lineups), tuple(sorted(rates, key=lambda each: -each.rate)), draws or 0, lineups[0].as_of, notes
    )
