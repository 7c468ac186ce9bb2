"""The exact engine against an independent ball-by-ball simulation."""

from dataclasses import replace

import numpy as np
import pytest

from selector.cricket.formats import OverShape
from selector.match.chain import expected_runs
from selector.match.forecast import Calibration, InningsSetup, forecast
from selector.match.innings import ball_odds, steps_of
from selector.match.scores import total_chances
from tests.toy import random_innings, simulate

TRIALS = 30_000
FIVE_BALL_SETS = OverShape(balls=5, per_end=2)


@pytest.mark.parametrize(
    ("batters", "overs", "over"), [(11, 20, OverShape()), (4, 5, OverShape()), (4, 6, FIVE_BALL_SETS)]
)
def test_expected_runs_and_their_distribution_match_a_simulation(batters, overs, over):
    rng = np.random.default_rng(overs)
    batting, attack, setting = random_innings(rng, batters, overs, over)
    totals = simulate(rng, batting, attack, setting, rng.choice(3, TRIALS, p=setting.weights))
    runs = expected_runs(steps_of(batting, attack, setting), setting, range(batters))
    assert runs == pytest.approx(totals.mean(), abs=4 * totals.std() / TRIALS**0.5)
    chances = setting.weights @ total_chances(ball_odds(batting, attack, setting), setting)
    seen = np.bincount(totals, minlength=len(chances)) / TRIALS
    assert np.abs(chances.cumsum() - seen.cumsum()).max() < 2 / TRIALS**0.5  # Kolmogorov's bound, one in 1,500


@pytest.mark.parametrize(
    ("overs", "over"), [(5, OverShape()), (20, OverShape()), (50, OverShape()), (20, FIVE_BALL_SETS)]
)
def test_the_distribution_has_the_exact_mean(overs, over):
    batting, attack, setting = random_innings(np.random.default_rng(overs), 11, overs, over)
    chances = setting.weights @ total_chances(ball_odds(batting, attack, setting), setting)
    runs = expected_runs(steps_of(batting, attack, setting), setting, range(11))
    assert chances.sum() == pytest.approx(1)
    assert chances @ np.arange(len(chances)) == pytest.approx(runs, abs=0.01)


@pytest.mark.parametrize(("batters", "overs", "seed"), [(11, 12, 1), (3, 5, 2)])
def test_the_chance_of_winning_matches_simulated_matches(batters, overs, seed):
    rng = np.random.default_rng(seed)
    first = InningsSetup(*random_innings(rng, batters, overs))
    second = replace(first, batting=random_innings(rng, batters, overs)[0])
    condition = rng.choice(3, TRIALS, p=first.setting.weights)
    total = simulate(rng, first.batting, first.attack, first.setting, condition)
    condition = np.where(rng.random(TRIALS) < first.setting.carry, condition, rng.permutation(condition))
    reply = simulate(rng, second.batting, second.attack, second.setting, condition, total + 1)
    won = np.mean(total > reply) + np.mean(total == reply) / 2
    assert 0.1 < won < 0.9
    assert forecast(first, second, Calibration()).win_probability == pytest.approx(won, abs=2 / TRIALS**0.5)


def test_an_order_is_the_same_as_renumbering_the_batters():
    rng = np.random.default_rng(3)
    batting, attack, setting = random_innings(rng)
    order = rng.permutation(11)
    assert expected_runs(steps_of(batting, attack, setting), setting, order) == pytest.approx(
        expected_runs(steps_of(batting.take(order), attack, setting), setting, range(11))
    )
