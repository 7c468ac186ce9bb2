"""Each solver against brute force."""

from collections import Counter
from itertools import combinations, pairwise, product

import numpy as np
import pytest
from scipy.optimize import linear_sum_assignment, linprog

from solvers.assignment import assign
from solvers.batches import best_orders, best_shares
from solvers.conflict import smallest_conflict
from solvers.programme import Programme
from solvers.rota import Loads, plan_rota
from solvers.subsets import Limits, best_subsets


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
        and (loads.rationed[:, rota].sum(axis=1) <= loads.rations).all()
    )


@pytest.mark.parametrize("seed", range(20))
def test_a_rota_is_legal_and_the_best(seed):
    rng = np.random.default_rng(seed)
    value = np.where(rng.random((4, 7)) < 0.9, rng.normal(size=(4, 7)), -np.inf)
    most = np.column_stack([rng.integers(1, 3, (4, 2)), rng.integers(2, 4, 4)])
    loads = Loads(
        np.arange(7) // 4, most, 2, seed % 3, np.array([[1, 1, 0, 0], [0, 1, 1, 0]]), np.array([3 + seed % 2, 4])
    )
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
    assert solution.gap == 0
    fitting = (choice for choice in product((0, 1), repeat=10) if weight @ choice <= weight.sum() // 2)
    assert value @ solution[taken] == max(value @ choice for choice in fitting)


def test_a_programme_that_runs_out_of_time_gives_its_gap():
    programme, taken, value, _ = knapsack(np.random.default_rng(0), 300, rows=30)
    assert 0 < programme.maximise((taken, value), seconds=0.3).gap < value.sum()


@pytest.mark.parametrize("present", [True, False])
def test_an_infeasible_programme_is_none(present):
    programme = Programme()
    chosen = programme.variables([present, present])
    programme.require((chosen, 1), least=3)
    assert programme.maximise((chosen, 1)) is None


@pytest.mark.parametrize("seed", range(12))
def test_the_best_subsets_are_those_of_brute_force(seed):
    rng = np.random.default_rng(seed)
    values, weights = rng.normal(size=15).round(seed % 3), rng.integers(-2, 9, (3, 15)).astype(float)
    limits = Limits(5, weights, np.array([-np.inf, 14, 13.0]), np.array([16, np.inf, 13.0 + seed]))
    sums = [
        values[list(s)].sum()
        for s in combinations(range(15), 5)
        if ((limits.least <= (t := weights[:, s].sum(axis=1))) & (t <= limits.most)).all()
    ]
    found = best_subsets(values, limits, 40)
    assert values[found].sum(axis=1) == pytest.approx(sorted(sums)[::-1][:40])
    assert len({frozenset(each) for each in found.tolist()}) == len(found)


@pytest.mark.parametrize("size", [11, 12])
def test_many_orders_at_once_equal_scipys(size):
    rng = np.random.default_rng(size)
    value, teams = rng.normal(size=(30, 11)), rng.random((50, 30)).argsort(axis=1)[:, :size]
    best = [value[team][linear_sum_assignment(value[team], maximize=True)].sum() for team in teams]
    assert value[best_orders(value, teams)[:, :11], range(11)].sum(axis=1) == pytest.approx(best)


def test_many_shares_at_once_equal_a_linear_programmes():
    rng, needs = np.random.default_rng(0), np.array([6, 9, 5])
    value, most = rng.normal(size=(20, 3)), np.column_stack([rng.integers(1, 4, (20, 3)), rng.integers(3, 5, 20)])
    teams = rng.random((20, 20)).argsort(axis=1)[:, :8]
    for team, done in zip(teams, best_shares(value, most, np.zeros(20, int), 1, needs, teams), strict=True):
        bounds = [(0, each) for each in most[team, :3].ravel()]
        best = linprog(
            -value[team].ravel(), np.kron(np.eye(8), np.ones(3)), most[team, 3], np.tile(np.eye(3), 8), needs, bounds
        )
        assert (done * value[team]).sum() == pytest.approx(-best.fun)


def test_the_smallest_conflict_is_found_among_larger_ones():
    conflicts = [{0, 1, 2, 3}, {2, 4, 5}, {6, 9}]
    assert smallest_conflict(10, lambda some: None if any(each <= some for each in conflicts) else some) == {6, 9}
