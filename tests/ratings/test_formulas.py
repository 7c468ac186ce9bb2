"""Each published formula, on figures worked out with pencil and paper or by another route."""

import numpy as np
import pandas as pd
import pytest

import selector
from selector.cricket.formats import Format
from selector.cricket.innings import class_of
from selector.history.ledger import Ledger
from selector.history.totals import FIGURES
from selector.match.strengths import division_leads, relative_strengths
from selector.ratings.classes.attributes import pressure_of, stage_of
from selector.ratings.classes.scales import batting_attribute, bowling_attribute
from selector.ratings.indices import measures
from selector.ratings.indices.network import rank_duels


def figures(**given):
    return {name: np.array([given.get(name, 0)]) for name in (*FIGURES, "highest")}


BATTER = figures(
    matches=16, innings=9, runs=400, balls_faced=500, dismissals=8, fours=30, sixes=10, hundreds=1, fifties=2
)
BOWLER = figures(
    matches=16, innings_bowled=9, balls_bowled=480, runs_conceded=360, wickets=12, four_fors=2, five_fors=1
)
TOURNAMENT = figures(
    runs=20_000, dismissals=800, balls_faced=24_000, runs_conceded=21_000, wickets=700, balls_bowled=24_000
)


def test_the_batting_measures():
    found = {name: value.item() for name, value in measures.measures(BATTER, TOURNAMENT, Format.ODI).items()}
    # The long form: runs beyond the tournament's rate, and wickets saved against its rate at 25 runs each.
    above = (400 - 20_000 / 24_000 * 500) + 25 * 500 * (800 / 24_000 - 8 / 500)
    expected = {"average": 50, "strike_rate": 80, "milestone_ability": 1 / 3, "out_rate": 0.016, "boundary_runs": 20}
    expected |= {"batting_runs_above": above, "batting_index": 0.8, "barr_kantor": 4000**0.5, "career_score": 0.75 * 44}
    assert {name: found[name] for name in expected} == pytest.approx(expected)
    assert np.isnan([found["bowling_index"], found["economy"], found["combined_bowling_rate"]]).all()
    assert measures.barr_kantor(BATTER, Format.T20) == pytest.approx(66.289, abs=1e-3)


def test_the_bowling_measures():
    found = {name: value.item() for name, value in measures.measures(BOWLER, TOURNAMENT, Format.ODI).items()}
    above = (21_000 / 24_000 * 480 - 360) + 30 * 480 * (12 / 480 - 700 / 24_000)
    expected = {"bowling_average": 30, "economy": 4.5, "bowling_strike_rate": 40, "bowling_runs_above": above}
    expected |= {"combined_bowling_rate": 3 / (1 / 30 + 1 / 4.5 + 1 / 40), "bowler_score": 0.75 * 22 / 135}
    assert {name: found[name] for name in expected} == pytest.approx(expected)
    assert (
        measures.ranking_index(figures(balls_bowled=60, runs_conceded=30, wickets=3), TOURNAMENT)["bowling_index"]
        == 0.2
    )


def test_a_bowler_with_no_wicket():
    none = figures(matches=1, innings_bowled=1, balls_bowled=24, runs_conceded=36)
    assert (measures.combined_bowling_rate(none), measures.bowler_score(none)) == (27, 0)


def test_the_batter_score_weighs_form_above_career():
    assert measures.batter_score(np.array([30.0]), np.array([10.0]), 60, 40) == pytest.approx(0.175 + 0.1625)


def test_the_thesis_matrix_gives_the_published_weights():
    found = selector.ahp()
    assert list(found.weights.values()) == pytest.approx([0.4257, 0.2563, 0.1509, 0.0786, 0.0556, 0.0328], abs=6e-5)
    assert found.consistent


def test_the_consistency_ratio():
    shares = np.array([8, 4, 2, 1, 1])
    exact = selector.ahp(shares[:, None] / shares)
    assert (list(exact.weights.values()), exact.consistency_ratio) == (pytest.approx(shares / 16), pytest.approx(0))
    # Each beats the next two by 3 round a circle, so every row, and the largest eigenvalue, is 1 + 6 + 2/3.
    circle = selector.ahp([np.roll([1, 3, 3, 1 / 3, 1 / 3], shift) for shift in range(5)])
    assert (circle.consistency_ratio, circle.consistent) == (pytest.approx((23 / 3 - 5) / 4 / 1.12), False)


@pytest.mark.parametrize(
    ("name", "grades"),
    [
        ("consistency", (5, 1, 4, 1, 1, -1)),
        ("form", (5, 2, 4, 1, 1, -3)),
        ("opposition", (5, 4, 4, 3, 1, -3)),
        ("venue", (5, 5, 4, 4, 5, 4)),
    ],
)
def test_the_batting_attributes(name, grades):
    own = BATTER | {"ducks": np.array([3]), "highest": np.array([112])}
    weights = (0.4257, 0.2563, 0.1509, 0.0786, 0.0556, 0.0328)
    assert batting_attribute(name, own, Format.ODI) == pytest.approx(np.dot(weights, grades), abs=1e-3)
    assert np.isnan(batting_attribute(name, BOWLER, Format.ODI))


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("consistency", 0.4174 * 1 + 0.2634 * 1 + 0.1602 * 3 + 0.0975 * 3 + 0.0615 * 3),
        ("form", 0.3269 * 4 + 0.2846 * 2 + 0.1877 * 3 + 0.1210 * 3 + 0.0798 * 4),
        ("opposition", 0.3177 * 4 + 0.3177 * 4 + 0.1933 * 3 + 0.1465 * 3 + 0.0943 * 4),
        ("venue", 0.3018 * 5 + 0.2783 * 5 + 0.1836 * 3 + 0.1391 * 3 + 0.0972 * 4),
    ],
)
def test_the_bowling_attributes(name, expected):
    assert bowling_attribute(name, BOWLER, Format.ODI) == pytest.approx(expected)


def test_classes_and_pressure():
    assert class_of(np.array([0, 24, 25, 74, 75, 99, 100, 264]), "batting").tolist() == [0, 0, 1, 2, 3, 3, 4, 4]
    assert class_of(np.array([0, 1, 2, 3, 4, 8]), "bowling").tolist() == [0, 0, 1, 1, 2, 2]
    stages = ["", "Quarter-final", "Eliminator", "Semi Final", "Final", "5th Place Play-Off Semi Final"]
    assert list(map(stage_of, stages)) == [1, 3, 3, 4, 5, 1]
    assert (pressure_of(5, "Pakistan", "India"), pressure_of(1, "India", "England")) == (6, 1)


def test_pagerank_is_the_stationary_point_of_its_walk():
    duels = pd.DataFrame(
        [(0, 2, 60, 2), (0, 3, 20, 0), (1, 2, 10, 1), (1, 3, 5, 1)], columns=["batter", "bowler", "runs", "wicket"]
    )
    ranks = rank_duels(duels, np.array([40, 10, np.nan, np.nan]), np.array([np.nan, np.nan, 20, 25]))
    # Batter 0 fell only to bowler 2. Batter 1 fell to each, twice as cheaply to 3. Bowlers pass on by averages.
    walk = np.array([[0, 0, 1, 0], [0, 0, 1 / 3, 2 / 3], [3 / 4, 1 / 4, 0, 0], [4 / 5, 1 / 5, 0, 0]])
    expected = np.linalg.solve(np.eye(4) - 0.85 * walk.T, np.full(4, 0.15))
    assert [*ranks[:2, 0], *ranks[2:, 1]] == pytest.approx(expected, abs=1e-6)


def two_sides():
    """One earlier match. Player n of side 0 made 5n runs and of side 1 made 20. The last five of each bowled."""
    rows = [
        dict.fromkeys(FIGURES, 0)
        | {"match": 0, "side": side, "player": 11 * side + n, "day": 5, "format": 0, "position": n + 1}
        | {"matches": 1, "innings": 1, "dismissals": 1, "runs": 20 if side else 5 * n}
        | ({"innings_bowled": 1, "balls_bowled": 24, "runs_conceded": 24, "wickets": 1 + side} if n > 5 else {})
        for side in (0, 1)
        for n in range(11)
    ]
    cards = pd.DataFrame(rows)
    return Ledger(cards), cards.assign(day=6)


def test_the_six_divisions():
    cards, sides = two_sides()
    leads = division_leads(cards, sides, (sides["position"] == 11).to_numpy()).loc[0]
    # The batting average is 495 / 22 = 22.5, and the bowling average 240 / 15 = 16.
    assert leads.tolist() == pytest.approx([-17.5 / 225, -5 / 225, 7.5 / 225, 22.5 / 225, -0.1, -0.1])


def test_relative_strength():
    # Batting is in proportion to runs, the best being 50. Bowling goes as wickets squared.
    assert relative_strengths(*two_sides())[0] == pytest.approx(5.5 / 5 - 4.4 / 1.25)
