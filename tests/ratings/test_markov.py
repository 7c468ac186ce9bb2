"""Markov batters, against counts by hand and a simulation."""

import numpy as np
import pandas as pd
import pytest

from selector.ratings.indices.markov import FRESH, Chains, expected_balls, innings_chances

RUNS = np.array([0, 1, 2, 3, 4, 6, 0])


def chains(*innings):
    rows = [
        (match, 0, 0 if ball == "w" else ball, ball == "w") for match, balls in enumerate(innings) for ball in balls
    ]
    return Chains.count(pd.DataFrame(rows, columns=["match", "batter", "runs", "wicket"]), "batter", np.array([-1]))


def test_transitions_are_counted_within_an_innings():
    own = chains([0, 2, 0, 4, 1], [6, "w"])
    expected = [(FRESH, FRESH, 0), (FRESH, 0, 2), (0, 2, 0), (2, 0, 4), (0, 4, 1), (FRESH, FRESH, 5), (FRESH, 5, 6)]
    assert sorted(map(tuple, np.argwhere(own.counts[0]))) == sorted(expected)
    assert own.unbeaten.tolist() == [1]


def test_a_long_record_speaks_for_itself():
    own = chains([1, 1, 4] * 10_000)
    assert own.chances(0)[0, 0, 0, [1, 4]] == pytest.approx([2 / 3, 1 / 3], abs=0.01)
    assert own.chances(1)[0, 0, 1, [1, 4]] == pytest.approx([0.5, 0.5], abs=0.01)
    assert own.chances(2)[0, 1, 1, 4] > 0.99
    assert own.chances(2).sum(axis=-1) == pytest.approx(1)


@pytest.mark.parametrize("stopping", [0, 0.05])
def test_the_distribution_of_an_innings_matches_a_simulation(stopping):
    rng, trials = np.random.default_rng(0), 40_000
    chances = rng.dirichlet([8, 6, 2, 1, 2, 1, 2], (7, 7))
    earlier, last, runs, batting = (
        np.full(trials, FRESH),
        np.full(trials, FRESH),
        np.zeros(trials, int),
        np.ones(trials, bool),
    )
    while batting.any():
        ball = (rng.random((trials, 1)) > chances[earlier, last].cumsum(axis=1)).sum(axis=1).clip(max=6)
        runs += RUNS[ball] * batting
        batting &= (ball != 6) & (rng.random(trials) >= stopping)
        earlier, last = last, ball
    exact = innings_chances(chances, stopping)
    assert np.abs(exact.cumsum() - np.bincount(runs, minlength=len(exact)).cumsum() / trials).max() < 2 / trials**0.5
    if not stopping:
        assert expected_balls(chances) @ RUNS == pytest.approx(runs.mean(), abs=4 * runs.std() / trials**0.5)
