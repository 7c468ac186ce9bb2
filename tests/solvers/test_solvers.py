"""Each solver against brute force."""

from collections import Counter
from itertools import pairwise, product

import numpy as np
import pytest
from scipy.optimize import linear_sum_assignment

from solvers.assignment import assign
from solvers.programme import Programme, UnsolvedError
from solvers.rota import Loads, plan_rota


@pytest.mark.parametrize("seed", range(10))
def test_assignment_equals_scipys(seed):
    rng = np.random.default_rng(seed)
    value = np.where(rng.random((11 + seed % 2, 11)) < 0.7, rng.normal(size=(11 + seed % 2, 11)), -np.inf)
    best = value[linear_sum_assignment(value, maximize=True)].sum()
    chosen = assign(value)
    assert len(set(chosen)) == 11
    assert value[chosen, range(11)].sum() == pytest.approx(best)


def test_an_impossible_assignment_is_none():
    assert assign(np.array([[1, -np.inf], [2, -np.inf]])) is None


def legal(rota, loads):
    done, by_period = Counter(rota), Counter(zip(rota, loads.period, strict=True))
    return (
        all(this != following for this, following in pairwise(rota))
        and all(count <= loads.most[worker, -1] for worker, count in done.items())
        and all(count <= loads.most[place] for place, count in by_period.items())
        and sum(count > loads.usual for count in done.values()) <= loads.exceptions
        and sum(loads.rationed[worker] for worker in rota) <= loads.ration
    )


@pytest.mark.parametrize("seed", range(20))
def test_a_rota_is_legal_and_the_best(seed):
    rng = np.random.default_rng(seed)
    value = np.where(rng.random((4, 7)) < 0.9, rng.normal(size=(4, 7)), -np.inf)
    most = np.column_stack([rng.integers(1, 3, (4, 2)), rng.integers(2, 4, 4)])
    loads = Loads(np.arange(7) // 4, most, 2, seed % 3, np.array([1, 1, 0, 0]), 3 + seed % 2)
    best = max(
        (value[rota, range(7)].sum() for rota in product(range(4), repeat=7) if legal(rota, loads)), default=-np.inf
    )
    found = plan_rota(value, loads, 30_000)
    if best == -np.inf:
        assert found is None
    else:
        assert legal(found.tolist(), loads)
        assert value[found, range(7)].sum() == pytest.approx(best)


def knapsack(rng, size, rows=1, follows=False):
    value, weights = rng.integers(100, 200, size), rng.integers(100, 200, (rows, size))
    programme = Programme()
    taken = programme.variables(np.ones(size, bool), follows=follows)
    for row in weights:
        programme.require((taken, row), most=int(row.sum()) // 2)
    return programme, taken, value, weights


@pytest.mark.parametrize("follows", [False, True])
def test_a_programme_finds_the_best_knapsack(follows):
    programme, taken, value, (weight,) = knapsack(np.random.default_rng(0), 10, follows=follows)
    solution = programme.maximise((taken, value))
    assert solution.proven
    fitting = (choice for choice in product((0, 1), repeat=10) if weight @ choice <= weight.sum() // 2)
    assert value @ solution[taken] == max(value @ choice for choice in fitting)


def test_a_programme_that_runs_out_of_time_claims_no_proof():
    programme, taken, value, _ = knapsack(np.random.default_rng(0), 300, rows=30)
    try:
        proven = programme.maximise((taken, value), seconds=0.3).proven
    except UnsolvedError:
        proven = False
    assert not proven


@pytest.mark.parametrize("present", [True, False])
def test_an_infeasible_programme_is_none(present):
    programme = Programme()
    chosen = programme.variables([present, present])
    programme.require((chosen, 1), least=3)
    assert programme.maximise((chosen, 1)) is None
