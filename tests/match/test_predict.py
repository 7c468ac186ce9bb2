"""`predict` between teams and typed XIs, by each method, and one player's innings by the engine."""

from datetime import date

import numpy as np
import pandas as pd
import pytest

import selector
from selector.cricket.formats import DIVISIONS
from selector.match.fixtures import UsualSide
from selector.match.individual import batters_runs
from selector.match.winners import METHODS, Winner
from selector.planning.match_setup import match_context
from tests import simulated


def strength(club):
    squad = simulated.SQUADS[club]
    return np.mean([p.hitting for p in squad[:7]]) + np.mean([p.thrift for p in squad[7:]])


BEST, WORST = (pick(simulated.CLUBS, key=strength) for pick in (max, min))


@pytest.fixture(scope="module")
def one_sided_home(tmp_path_factory):
    """A history in which the club with the greater true skill is given every match.

    In the usual league luck hides so much that some classifiers rightly learn nothing, and say 50%.
    """
    folder, matches = tmp_path_factory.mktemp("one_sided"), simulated.league(160)
    for match in matches.values():
        match["info"]["outcome"] = {"winner": max(match["info"]["teams"], key=strength)}
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SELECTOR_HOME", str(folder / "home"))
        selector.update(simulated.write_zip(folder / "league.zip", matches), only=True)
    return folder / "home"


@pytest.mark.parametrize("method", ["engine", *METHODS])
def test_each_method_favours_the_stronger_side_whichever_is_named_first(one_sided_home, monkeypatch, tmp_path, method):
    monkeypatch.setenv("SELECTOR_HOME", str(one_sided_home))
    (one,), (other,) = (
        selector.predict(first, selector.Fixture(second), method=method).matches
        for first, second in ((BEST, WORST), (WORST, BEST))
    )
    assert one.win_probability == pytest.approx(other.win_probability, abs=0.01)
    fixtures = simulated.write_zip(
        tmp_path / "next.zip", {str(n): simulated.play(n, date(2022, 1, 1)) for n in range(30)}
    )
    chances = [match.win_probability for match in selector.predict(fixtures, method=method).matches]
    assert np.mean([each[max(each, key=strength)] for each in chances]) > 0.51  # one that has learnt nothing says 0.5
    assert tuple(one.divisions) == DIVISIONS
    assert sum(runs[BEST] - runs[WORST] for runs in one.divisions.values()) > 0


@pytest.mark.parametrize("method", METHODS)
def test_a_classifier_learns_a_known_law_and_its_chances_hold(method):
    rng, features = np.random.default_rng(0), list(METHODS[method][0])
    table = pd.DataFrame(rng.normal(size=(3000, len(features))), columns=features)
    table["won"] = 1.0 * (rng.logistic(size=len(table)) < 1.5 * table[features[0]])
    chances, won = Winner.train(method, table[:1000]).chances(table[1000:]), table["won"][1000:]
    assert np.mean((chances > 0.5) == won) > 0.65  # the law itself gets 0.73
    assert chances[chances > 0.5].mean() == pytest.approx(won[chances > 0.5].mean(), abs=0.06)


def test_a_fixture_file_and_a_plot_by_the_svm(league, run, tmp_path):
    fixtures = simulated.write_zip(
        tmp_path / "next.zip", {str(n): simulated.play(n, date(2022, 1, 1)) for n in range(3)}
    )
    made = run("predict", fixtures, "--method", "SVM-RBF", "--plot", tmp_path / "svm.svg", "--json").json
    assert [set(match["methods"]) for match in made["matches"]] == [{"svm", "svm-linear", "svm-poly"}] * 3
    assert "Principal component 1" in (tmp_path / "svm.svg").read_text()
    assert "Widest edge" in run("predict", fixtures).out
    assert "Index lead" in run("predict", BEST, WORST, "--method", "svm").out
    assert "--method svm" in run("predict", fixtures, "--plot", tmp_path / "engine.png").err


def test_two_typed_elevens(run):
    sides = [[pick.id for pick in selector.pick_xi(selector.team(team)).players] for team in ("England", "Nepal")]
    (typed,) = run("predict", *map(",".join, sides), "--json").json["matches"]
    assert typed["win_probability"]["England"] > 0.85
    (named,) = run("predict", "England", "Nepal", "--json").json["matches"]
    assert typed["win_probability"] == pytest.approx(named["win_probability"], abs=0.03)
    assert sum(runs["England"] - runs["Nepal"] for runs in typed["divisions"].values()) > 30
    (same,) = run("predict", "India", "--vs", "India", "--json").json["matches"]
    assert list(same["win_probability"].values()) == pytest.approx([0.5, 0.5], abs=0.005)


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["India"], "name its opponent"),
        (["India", "Nepal", "--method", "tarot"], "The methods are: engine, svm"),
        (["India", "Nepal", "--method", "knn"], "selector update"),
        (["India", "Nepal", "--plot", "chart.doc"], ".png, .svg or .pdf"),
    ],
)
def test_bad_input(run, arguments, said):
    result = run("predict", *arguments)
    assert (result.status, said in result.err) == (2, True)


def test_a_batters_expected_runs_are_what_he_makes_in_the_league(league):
    pool = selector.team("Owls")
    context, _ = match_context(pool, selector.Fixture(), "ball")
    innings = [
        each
        for match in league.matches.values()
        if match["info"]["overs"] == 20
        for each in match["innings"]
        if each["team"] == pool.team and "target" not in each
    ]
    for name, position in (("AJ Alderash", 1), ("AJ Aldereast", 4)):
        balls = (
            [b for over in each["overs"] for b in over["deliveries"] if name in (b["batter"], b["non_striker"])]
            for each in innings
        )
        made = [sum(b["runs"]["batter"] for b in own if b["batter"] == name) for own in balls if own]
        (expected,) = batters_runs(context, 0, [pool.players[pool.index(name)]], [position], UsualSide.average(context))
        assert expected == pytest.approx(np.mean(made), abs=3 * np.std(made) / len(made) ** 0.5)


def test_a_forecast_on_the_default_model_is_sensible(run):
    kohli, bumrah = (
        run("forecast", name, "--vs", "CSK", "--venue", "Chepauk", "--json").json for name in ("Kohli", "Bumrah")
    )
    assert (kohli["team"], bumrah["team"]) == ("Royal Challengers Bengaluru", "Mumbai Indians")
    assert 25 < kohli["forecasts"][0]["expected_runs"] < 42
    assert (bumrah["forecasts"][0]["expected_runs"] < 7, 1 < bumrah["forecasts"][0]["expected_wickets"] < 1.7) == (
        True,
        True,
    )
    assert "selector update" in run("forecast", "Virat", "Kohli").out
