"""The fit recovers known skills, knows how sure it is, and cannot see the future."""

import json
from datetime import date, timedelta

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn.linear_model import LogisticRegression

import selector
from selector.cricket.formats import Format, Gender
from selector.cricket.outcomes import DOT, FOUR
from selector.ratings.ball.solver import Factor, Regression
from selector.ratings.loading import load_model
from selector.ratings.registry import Rating
from tests import simulated
from tests.simulated import EVERYONE, FIRST_BOWLER, play, write_zip


def test_the_solver_agrees_with_scikit_learn():
    rng = np.random.default_rng(0)
    cells, outcome = rng.integers(0, 6, (2, 3000)), rng.integers(0, 9, 3000)
    outcome[(cells[0] == 1) & (rng.random(3000) < 0.4)] = 5
    factors = [Factor((6,), cell, {f"term{n}": sparse.eye_array(6, format="csr")}) for n, cell in enumerate(cells)]
    factors.append(Factor((1,), cells[0] * 0, {"intercept": sparse.eye_array(1, format="csr")}))
    centred = np.eye(9) - 1 / 9
    regression = Regression(
        factors, np.eye(9)[outcome], {"term0": 0.2 * centred, "term1": 0.2 * centred, "intercept": 100 * centred}
    )
    regression.solve()
    features = np.hstack([np.eye(6)[cell] for cell in cells])
    expected = LogisticRegression(C=0.2, tol=1e-8, max_iter=1000).fit(features, outcome).predict_proba(features)
    np.testing.assert_allclose(regression.chance, expected, atol=1e-3)


def rated(**options):
    truth = pd.DataFrame([vars(player) for player in EVERYONE])
    return selector.rank(rating="ball", **options).to_frame().merge(truth, on="name")


def test_known_skills_are_recovered(league):
    players = rated()
    batters, bowlers = players.query("number < 6"), players.query(f"number >= {FIRST_BOWLER}")
    assert batters["batting_rate"].corr(batters["hitting"]) > 0.9
    assert bowlers["bowling_rate"].corr(bowlers["thrift"]) > 0.9


def test_t20_records_sharpen_one_day_ratings(league, tmp_path, monkeypatch):
    def recovered():
        model = load_model(Gender.MALE)
        odds = model.ball.bowling[[model.directory.people.row(p.id) for p in bowlers], Format.ODI.axis, 1]
        return np.corrcoef(odds[:, DOT] - odds[:, FOUR], [player.thrift for player in bowlers])[0, 1]

    bowlers = [player for player in EVERYONE if player.number >= FIRST_BOWLER]
    with_t20 = recovered()
    monkeypatch.setenv("SELECTOR_HOME", str(tmp_path))
    selector.update(
        write_zip(tmp_path / "cup.zip", {i: m for i, m in league.matches.items() if m["info"]["overs"] == 50}),
        only=True,
    )
    assert with_t20 > recovered() + 0.05 > 0.6


def test_a_thinner_record_is_more_doubtful_and_nearer_the_average(league):
    full, thin = (rated(as_of=day).query(f"number >= {FIRST_BOWLER}").set_index("name") for day in (None, "2018-03-01"))
    assert (thin["bowling_doubt"] > full["bowling_doubt"][thin.index]).all()
    assert thin["bowling_rate"].std() < 0.8 * full["bowling_rate"].std()


def test_the_doubt_is_the_size_of_the_error(league):
    bowlers = rated().query(f"number >= {FIRST_BOWLER}")
    curve = np.polyfit(bowlers["thrift"], bowlers["bowling_rate"], 2)
    # Simulated skills never change, so the part of the doubt that allows for a year's change is taken out.
    doubt = np.sqrt(
        bowlers["bowling_doubt"] ** 2 - Rating("ball").added_uncertainty(load_model(Gender.MALE), Format.T20)[1] ** 2
    )
    errors = (bowlers["bowling_rate"] - np.polyval(curve, bowlers["thrift"])) / doubt
    assert 0.5 < errors.std() < 1.5


def test_forecasts_of_unseen_matches_are_unbiased_and_beat_a_coin(league, tmp_path):
    future = {str(n): play(f"future {n}", date(2022, 2, 1)) for n in range(300)}
    made = selector.predict(write_zip(tmp_path / "future.zip", future)).matches
    totals = np.array(
        [sum(b["runs"]["total"] for o in future[m.id]["innings"][0]["overs"] for b in o["deliveries"]) for m in made]
    )
    low, high = np.array([match.first_innings_interval for match in made]).T
    assert abs(np.mean([match.first_innings_total for match in made]) - totals.mean()) < 6
    assert np.mean((low <= totals) & (totals <= high)) > 0.75
    winners = [(match, future[match.id]["info"]["outcome"].get("winner")) for match in made]
    assert np.mean([-np.log(match.win_probability[winner]) for match, winner in winners if winner]) < 0.67


def test_nothing_on_or_after_the_as_of_date_matters(tmp_path, monkeypatch, run):
    """The same questions, of a history that stops before the date and of two with different futures."""
    everything, cutoff = simulated.league(60), "2021-10-02"
    past = {id: match for id, match in everything.items() if match["info"]["dates"][0] < cutoff}
    assert cutoff in {match["info"]["dates"][0] for match in everything.values()}
    altered = {id: match for id, match in simulated.league(60, seed=1).items() if id not in past}
    renamed = json.loads(json.dumps(altered).replace("AJ Alderash", "Sir Alderash").replace("Alder Park", "Birch Park"))
    fixtures = write_zip(tmp_path / "fixtures.zip", {"next": play(0, date(2021, 10, 2))})
    questions = [
        ["xi", "Alder Owls", "--vs", "Elm Otters", "--venue", "Alder Park"],
        ["pool", "Alder Owls"],
        ["rank", "--format", "odi"],
        ["stats", "Alderash"],
        ["predict", fixtures],
    ]
    answers = []
    for number, matches in enumerate(
        (past, everything, past | renamed | {"w": play(1, date(2021, 11, 1), gender="female")})
    ):
        monkeypatch.setenv("SELECTOR_HOME", str(tmp_path / str(number)))
        selector.update(write_zip(tmp_path / "matches.zip", matches), only=True)
        answers.append([run(*question, "--as-of", cutoff, "--json").json for question in questions])
    assert all(answers[0])
    assert answers[0] == answers[1] == answers[2]
    assert run("rank", "--format", "odi", "--json").json != answers[0][2]


def test_an_earlier_date_needs_the_history():
    latest = load_model(Gender.MALE).as_of
    with pytest.raises(selector.SelectorError, match="selector update"):
        selector.team("MI", as_of=latest)
    assert selector.team("MI", as_of=latest + timedelta(1)).players == selector.team("MI").players


def test_predict_reads_only_the_info_and_ignores_the_order_of_the_team_lists(league, tmp_path):
    played = play(5, date(2022, 2, 1))
    bare = {key: value for key, value in played["info"].items() if key != "outcome"}
    bare["players"] = {team: names[::-1] for team, names in bare["players"].items()}
    before_toss = {key: value for key, value in bare.items() if key != "toss"}
    files = {"a": played, "b": {"info": bare}, "c": {"info": before_toss}, "d": "{"}
    made = selector.predict(write_zip(tmp_path / "fixtures.zip", files))
    full, stripped, early = made.matches
    assert (full.win_probability, full.first_innings_total) == (stripped.win_probability, stripped.first_innings_total)
    assert (early.batting_first, sum(early.win_probability.values())) == (None, pytest.approx(1))
    assert list(made.skipped) == ["d"]


def test_predict_refuses_a_match_that_the_model_has_seen(league, tmp_path):
    with pytest.raises(selector.SelectorError, match="as_of='2021-12-01'"):
        selector.predict(write_zip(tmp_path / "seen.zip", {"1000": league.matches["1000"]}))
