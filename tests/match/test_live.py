"""Matches in play: the chain from any state against a simulation, and `live` from scores and files."""

import json
from datetime import date

import numpy as np
import pytest
from scipy.spatial.distance import cdist

import selector
from selector.cricket.outcomes import EXTRA, SIX
from selector.match.innings import ball_odds
from selector.match.neighbours import KINDS, SUBSETS, correlation_distances
from selector.match.scores import Chain
from selector.ratings.profiles import pressure_cell
from tests.simulated import play
from tests.squads import mumbai
from tests.toy import random_innings, simulate

TRIALS = 30_000


@pytest.mark.parametrize(("ball", "down", "facing"), [(18, 2, 0), (21, 3, 1)])
def test_the_chain_from_a_state_matches_a_simulation(ball, down, facing):
    rng = np.random.default_rng(ball)
    batting, attack, setting = random_innings(rng, 6, 7)
    odds, start, condition = ball_odds(batting, attack, setting), (ball, down, (facing,)), np.ones(TRIALS, int)
    more = simulate(rng, batting, attack, setting, condition, start=(ball, down, facing))
    chances = Chain(odds, setting).totals(start)[1]
    assert (
        np.abs(chances.cumsum() - np.bincount(more, minlength=len(chances)).cumsum() / TRIALS).max() < 2 / TRIALS**0.5
    )
    chased = simulate(rng, batting, attack, setting, condition, 35, (ball, down, facing)).clip(max=35)
    mean = Chain(odds, setting, True).worth(np.tile(np.arange(35.0, -1, -1), (6, 1)), start)[1]
    assert mean == pytest.approx(chased.mean(), abs=4 * chased.std() / TRIALS**0.5)


def test_before_the_first_ball_it_is_the_forecast_at_the_toss():
    fixture = selector.Fixture("CSK", "Wankhede", bat="first")
    now, (before,) = selector.live("MI", fixture, score="0/0", overs=0), selector.predict("MI", fixture).matches
    assert now.win_probability == pytest.approx(before.win_probability, abs=0.005)
    assert now.total == pytest.approx(before.first_innings_total, abs=0.3)
    assert [(block.first_over, block.last_over) for block in now.blocks] == [(1, 5), (6, 10), (11, 15), (16, 20)]


def chance(score, overs, target=None, **more):
    return next(
        iter(selector.live(score=score, overs=overs, target=target, competition="ipl", **more).win_probability.values())
    )


def test_runs_and_wickets_move_the_chance_the_right_way():
    assert chance("60/5", 10) < chance("90/5", 10) < chance("90/1", 10)
    assert chance("100/7", 14, 180) < chance("100/3", 14, 180) < chance("140/3", 14, 180)
    assert chance("170/4", 19.5, 180) < 0.01
    assert (chance("181/4", 19, 180), chance("179/9", 20, 180), chance("120/10", 15, 180)) == (1, 0.5, 0)
    assert chance("185/6", 20) == pytest.approx(1 - chance("0/0", 0, 186), abs=0.02)


def test_a_fast_start_raises_what_is_expected_of_the_rest():
    slow, fast = (selector.live(score=score, overs="10", competition="ipl") for score in ("55/2", "125/2"))
    assert fast.total - 125 > slow.total - 55 + 3
    assert fast.total_interval[0] < fast.total < fast.total_interval[1]


def test_a_chase_stops_at_its_target():
    now = selector.live(score="250/2", overs="38.3", target=270, format="odi")
    assert (now.total_interval, [block.last_over for block in now.blocks]) == ((270, 270), [40, 45, 50])
    assert now.blocks[0].first_over == 39


def test_who_is_in_matters():
    stars, tail = (
        selector.live(mumbai(), score="120/5", overs=15, batters=pair).total
        for pair in ("SA Yadav, Hardik", "Bumrah, Boult")
    )
    assert stars > tail + 2


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["--score", "3/87", "--overs", "10"], "runs are written first"),
        (["--score", "87/3", "--overs", "21"], "has 20 overs"),
        (["--score", "87/3", "--overs", "12.1", "--length", "12"], "has 12 overs"),
        (["--score", "87/3", "--overs", "10.7"], "six balls"),
        (["--score", "187/0", "--overs", "2"], "a six a ball"),
        (["--score", "10/8", "--overs", "0.3"], "a wicket a ball"),
        (["--score", "187/3", "--overs", "15", "--target", "150"], "ended sooner"),
        (["--score", "87/3", "--overs", "15", "--target", "0"], "no first innings"),
        (["--score", "lots", "--overs", "15"], "like 87/3"),
        (["--score", "87/3"], "--overs"),
        (["--score", "87/3", "--overs", "9", "--method", "neighbours"], "selector update"),
        (["nowhere.json"], "no file"),
    ],
)
def test_an_impossible_score_is_refused(run, arguments, said):
    result = run("live", *arguments)
    assert (result.status, said in result.err) == (2, True)


@pytest.mark.parametrize("innings", [1, 2])
def test_a_part_played_file_is_read_as_its_score(league, run, tmp_path, innings):
    match = play(5, date(2022, 1, 1))
    del match["info"]["outcome"], match["innings"][innings:], match["innings"][-1]["overs"][8:]
    (tmp_path / "now.json").write_text(json.dumps(match))
    balls = [ball for over in match["innings"][-1]["overs"] for ball in over["deliveries"]]
    runs, wickets = sum(ball["runs"]["total"] for ball in balls), sum("wickets" in ball for ball in balls)
    now = run("live", tmp_path / "now.json", "--json").json
    target = match["innings"][-1].get("target", {}).get("runs")
    assert [now[key] for key in ("batting", "runs", "wickets", "overs", "target")] == [
        match["innings"][-1]["team"],
        runs,
        wickets,
        "8",
        target,
    ]
    typed = selector.live(
        now["batting"],
        selector.Fixture(now["bowling"], now["venue"]),
        score=f"{runs}/{wickets}",
        overs=8,
        target=target,
    )
    assert now["total"] == pytest.approx(typed.total, abs=8)
    near = run("live", tmp_path / "now.json", "--method", "neighbours", "--json").json
    assert (near["cluster"] in KINDS, near["total"]) == (True, pytest.approx(now["total"], abs=20))
    assert "Kind of innings" in run("live", tmp_path / "now.json", "--method", "neighbours").out


@pytest.mark.parametrize("length", [32, 35, 36])
def test_a_chase_cut_to_the_ball_is_worked_out_over_just_those_balls(length):
    """With one ball left, only a six gets six, unless an extra comes first. The pressure is that of a last ball."""
    batting, attack, setting = random_innings(np.random.default_rng(length), 6, 6)
    odds = ball_odds(batting, attack, setting)
    odds[..., EXTRA] = 0
    last_ball = odds[5, 1, 1, 0] * np.exp(setting.pressure[pressure_cell(1, 6)])
    found = Chain(odds, setting, True, length).reaching(0, (length - 1, 0, (0,)))[1]
    assert found[6] == pytest.approx(last_ball[SIX] / last_ball.sum(), rel=1e-4)
    assert found[7] == 0


def rained_on(tmp_path, needed, length):
    """A file of a chase after nine overs, with its target revised to `needed` more in `length` overs."""
    match = play(5, date.today())
    del match["info"]["outcome"], match["innings"][1]["overs"][9:]
    runs = sum(ball["runs"]["total"] for over in match["innings"][1]["overs"] for ball in over["deliveries"])
    match["innings"][1]["target"] = {"runs": runs + needed, "overs": length}
    (tmp_path / "rain.json").write_text(json.dumps(match))
    return tmp_path / "rain.json"


def test_a_rain_target_is_in_balls(run, tmp_path):
    path = rained_on(tmp_path, 14, 9.2)
    now = run("live", path, "--json").json
    assert (now["length"], now["length_balls"], now["blocks"][0]["last_over"]) == (10, 56, 10)
    assert now["win_probability"][now["batting"]] < 0.01
    assert "after 9 of 9.2 overs" in run("live", path).out
    assert selector.live(path, length=10).win_probability[now["batting"]] > 0.1


def test_a_chase_that_rain_ends_may_be_far_past_its_target(tmp_path):
    now = selector.live(rained_on(tmp_path, -20, 9))
    assert (now.finished, now.win_probability[now.batting]) == (True, 1)


def test_each_ball_of_a_typed_length_counts():
    lengths = ("9.1", 9.2, "9.3", "9.5", 10, "10.1")
    chances = [chance("72/2", 9, 86, length=length) for length in lengths]
    assert chances[1] < 0.01
    assert (np.diff(chances) > 0).all()
    assert chances[4] == chance("72/2", 9, 86, fixture=selector.Fixture(overs=10))
    totals = [selector.live(score="72/2", overs=9, length=length, competition="ipl").total for length in lengths]
    assert (totals[1] - 72) / (totals[0] - 72) == pytest.approx(2, abs=0.1)
    assert chance("90/2", 9.2, length=9.2) == pytest.approx(1 - chance("0/0", 0, 91, length=9.2), abs=0.04)


@pytest.mark.parametrize(
    ("given", "said"),
    [
        ({"length": "4.5"}, "5 to 50 overs, not 4.5"),
        ({"length": 0}, "5 to 50 overs, not 0"),
        ({"length": "20.1", "format": "t20"}, "too long for T20"),
        ({"length": "9.7"}, "six balls"),
        ({"length": 9.2, "fixture": selector.Fixture(overs=12)}, "only one"),
        ({"length": 19.3, "method": "neighbours"}, "full length"),
    ],
)
def test_an_impossible_length_is_refused(given, said):
    with pytest.raises(selector.SelectorError, match=said):
        selector.live(score="10/0", overs=1, **given)


def test_a_file_that_the_model_has_seen_is_refused(league, run, tmp_path):
    (tmp_path / "old.json").write_text(json.dumps(league.matches["1001"]))
    assert "--as-of 2021-11-28" in run("live", tmp_path / "old.json").err


def test_the_distance_is_that_of_scipy():
    table = np.random.default_rng(0).normal(size=(20, 8))
    expected = [cdist(table[:1, own], table[1:, own], "correlation")[0] for own in SUBSETS]
    assert correlation_distances(table) == pytest.approx(np.array(expected))


def test_the_neighbours_do_not_win_a_lost_chase(league):
    lost, won = (
        selector.live("Owls", score="150/2", overs=overs, target=target, method="neighbours")
        for overs, target in (("19.5", 175), (15, 152))
    )
    assert (lost.win_probability["Alder Owls"] < 0.01, won.win_probability["Alder Owls"] > 0.9) == (True, True)
