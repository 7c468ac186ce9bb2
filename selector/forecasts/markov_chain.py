"""A batter's Markov chain."""

from dataclasses import dataclass
from datetime import date
from itertools import product

import numpy as np

from selector.cricket.formats import Format
from selector.cricket.innings import CLASS_STARTS, class_names
from selector.cricket.lineup import Tabular
from selector.errors import SelectorError
from selector.identity.names import words
from selector.match.forecast import Total
from selector.ratings.indices.markov import FRESH, YEARS, cached_chains, innings_chances
from selector.ratings.loading import history_notes
from selector.ratings.model import Model

SCORED = ("0", "1", "2", "3", "4", "6")
OUTCOMES, EARLIER = (*SCORED, "out"), (*SCORED, "new")


@dataclass(frozen=True)
class Transition:
    """What a batter does with his next ball, after one sequence of earlier balls."""

    after: tuple[str, ...]  # the earlier balls, in order; "new" where he had yet to face
    counts: dict[str, int]  # of what came next
    chances: dict[str, float]  # shrunk towards those of the chain of one order lower


@dataclass(frozen=True)
class BatterChain(Tabular):
    """A batter's Markov chain: its matrix, his next ball and the distribution of his innings."""

    id: str
    name: str
    scorecard_name: str
    format: Format
    order: int
    years: int  # of his latest balls
    matrix: tuple[Transition, ...]
    next_ball: Transition
    expected_runs: float  # in an innings
    runs_interval: tuple[int, int]  # an 80% interval
    run_classes: dict[str, float]
    innings: tuple[float, ...]  # the chance of each score from 0; the last is of that many or more
    as_of: date
    notes: tuple[str, ...]

    def _rows(self) -> tuple[Transition, ...]:
        return self.matrix


def read_balls(after: str, order: int | None) -> tuple[tuple[str, ...], int]:
    """The runs off each of his last balls, and the order of the chain: 1 unless two balls are given."""
    earlier = words(after)
    order = (2 if len(earlier) > 1 else 1) if order is None else order
    if order not in (1, 2):
        raise SelectorError(f"The order of a chain is 1 or 2, not {order}.")
    if not set(earlier) <= set(SCORED):
        raise SelectorError(f"Cannot read the balls '{after[:20]}'. Give the runs off each, from {', '.join(SCORED)}.")
    return earlier, order


def batter_chain(
    model: Model, row: int, notes: tuple[str, ...], format: Format, earlier: tuple[str, ...], order: int
) -> BatterChain:
    """The chain of the player in that `row` of the directory, whose last balls went for the `earlier` runs."""
    chains, name = cached_chains(model, format), str(model.directory.people.name[row])
    if not chains.counts[row].any():
        fault = f"{name} has faced no ball in {format.name} cricket in the last {YEARS} years on record."
        raise SelectorError(" ".join((fault, *history_notes(model))))
    chances, counts = chains.chances(order)[row], chains.counts[row]

    def transition(*balls: int) -> Transition:
        seen = counts[balls] if order == 2 else counts[:, balls[-1]].sum(axis=0)
        figures = (
            dict(zip(OUTCOMES, by_outcome.tolist(), strict=True))
            for by_outcome in (seen.astype(int), chances[balls[0], balls[-1]])
        )
        return Transition(tuple(EARLIER[ball] for ball in balls), *figures)

    states = [
        state
        for state in product(np.roll(range(len(EARLIER)), 1).tolist(), repeat=order)
        if state[-1] != FRESH or state[0] == FRESH
    ]
    innings = Total(innings_chances(chances, chains.stopping()[row]))
    classes = np.add.reduceat(innings.chances, CLASS_STARTS["batting"]).tolist()
    return BatterChain(
        str(model.directory.people.id[row]),
        name,
        str(model.directory.people.scorecard_name[row]),
        format,
        order,
        YEARS,
        tuple(transition(*state) for state in states),
        transition(*[FRESH, FRESH, *map(SCORED.index, earlier)][-order:]),
        innings.mean,
        innings.interval,
        dict(zip(class_names("batting"), classes, strict=True)),
        tuple(innings.chances.tolist()),
        model.as_of,
        (*notes, *history_notes(model)),
    )
