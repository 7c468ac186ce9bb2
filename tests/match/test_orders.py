"""The order search against brute force."""

from itertools import permutations

import numpy as np
import pytest

from selector.match.chain import RelaxedInnings, expected_runs
from selector.match.innings import steps_of
from selector.match.orders import search_orders
from selector.planning.next_in import send_in_next
from selector.ratings.profiles import Batting
from tests.toy import random_innings


def every_order(steps, setting, allowed):
    size = len(allowed)
    orders = (order for order in permutations(range(size)) if allowed[order, range(size)].all())
    return {order: expected_runs(steps, setting, order) for order in orders}


@pytest.mark.parametrize("seed", range(24))
def test_the_proven_order_is_the_best_of_all_allowed(seed):
    rng = np.random.default_rng(seed)
    size = 3 + seed % 5
    batting, attack, setting = random_innings(rng, size, 6 + seed % 7)
    steps, allowed = steps_of(batting, attack, setting), rng.random((size, size)) < (1, 0.7, 0.45)[seed % 3]
    found, runs = search_orders(steps, setting, allowed), every_order(steps, setting, allowed)
    if runs:
        assert found.proven
        assert runs[found.order] == pytest.approx(max(runs.values()), abs=1e-7) == found.runs
    else:
        assert found is None


def test_a_bound_holds_for_every_order_that_it_covers():
    batting, attack, setting = random_innings(np.random.default_rng(0), 6, 8)
    steps, allowed = steps_of(batting, attack, setting), np.ones((6, 6), bool)
    relaxed = RelaxedInnings(steps, setting, allowed)
    for order, runs in every_order(steps, setting, allowed).items():
        assert all(relaxed.bound(order[:known]) >= runs - 1e-9 for known in (2, 3, 4))


def test_identical_batters_do_not_multiply_the_search():
    batting, attack, setting = random_innings(np.random.default_rng(1))
    steps = steps_of(batting.take([0] * 6 + [1] * 5), attack, setting)
    found = search_orders(steps, setting, np.ones((11, 11), bool))
    assert found.proven
    assert found.bounds < 1000


def test_a_search_that_is_cut_short_claims_no_proof():
    batting, attack, setting = random_innings(np.random.default_rng(2))
    found = search_orders(steps_of(batting, attack, setting), setting, np.ones((11, 11), bool), most_bounds=1)
    assert sorted(found.order) == list(range(11))
    assert not found.proven


def test_a_slogger_is_sent_in_only_when_few_overs_are_left():
    _, attack, setting = random_innings(np.random.default_rng(3))
    odds = np.zeros((11, 3, 9))
    odds[4, :2, 6], odds[4, 2, 5] = 1.5, 1.2  # number five gets out early on, and hits sixes at the death
    steps = steps_of(Batting(odds, np.zeros((11, 9)), np.zeros(11)), attack, setting)
    after_one = [each for each in send_in_next(steps, setting, np.ones((11, 11), bool)) if each[0] == 1]
    by_over = {over: batter for _, first, last, batter in after_one for over in range(first, last + 1)}
    assert sorted(by_over) == list(range(1, 21))
    assert (by_over[3], by_over[18]) == (2, 4)
