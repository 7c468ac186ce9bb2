"""The backtest, on the simulated league, where the answers can be worked out."""

import numpy as np
import pandas as pd
import pytest

import selector
from selector.evaluation.baselines import elo_leads
from selector.ratings.registry import NAMES
from tests.simulated import write_zip

PICKS = "Selection: how many of the real XI it picks"


def test_elo_moves_by_its_step():
    matches = pd.DataFrame({"team_0": ["A", "B", "A"], "team_1": ["B", "A", "C"], "winner": ["A", "", "C"]})
    assert (elo_leads(matches) * 400 / np.log(10)).tolist() == pytest.approx([0, -32, 16])


@pytest.mark.slow
@pytest.mark.xdist_group("backtest")  # sharing its fits with the next
def test_the_backtest_scores_what_predict_says(league, tmp_path, run):
    year = {id: m for id, m in league.matches.items() if m["info"]["season"] == 2021 and m["info"]["overs"] == 20}
    made = selector.predict(write_zip(tmp_path / "2021.zip", year), as_of="2021-01-01").matches
    winners = [(match, year[match.id]["info"]["outcome"].get("winner")) for match in made]
    losses = [-np.log(match.win_probability[winner]) for match, winner in winners if winner]

    found = run("evaluate", "--year", 2021, "--plot", tmp_path / "calibration.svg", "--json").json
    scores = {(s["question"], s["method"]): s for s in found["scores"]}
    ours = scores["Winner log loss", "blend"]
    # They differ only in that the backtest's scoring level follows the season.
    assert (ours["count"], ours["value"]) == (len(losses), pytest.approx(np.mean(losses), abs=0.003))
    assert scores["Winner log loss", "a coin"]["value"] == pytest.approx(np.log(2))
    assert "The chase succeeds" in (tmp_path / "calibration.svg").read_text()

    for question, baseline in {
        "Ball log loss": "without players",
        "Next innings' runs: root mean square error": "a constant",
    }.items():
        assert scores[question, baseline]["lead_interval"][0] > 0
    assert scores["Chase in play: Brier score", "neighbours"]["lead"] > 0
    assert all(
        s["within_noise"] == (s["lead_interval"][0] <= 0 <= s["lead_interval"][1]) for s in found["scores"] if s["lead"]
    )
    for question in ("Next year's players: rank correlation", "First-innings total: mean error", PICKS):
        assert {method for asked, method in scores if asked == question} >= set(NAMES)
    assert scores["Next year's players: rank correlation", "blend"]["value"] > 0.5
    assert scores[PICKS, "at random"]["value"] == pytest.approx(11 * 11 / 14)


@pytest.mark.slow
@pytest.mark.xdist_group("backtest")
def test_one_question_in_the_terminal(league, run):
    shown = run("evaluate", "--year", 2021, "--question", "innings", "--rating", "tree").out
    assert all(
        part in shown
        for part in ("how much better tree did", "career mean and position", "within noise", "Calibration")
    )
    assert "Winner" not in shown


@pytest.mark.slow
@pytest.mark.xdist_group("backtest")
def test_calibration_tells_ratings_that_are_right_from_those_that_are_shrunk(league):
    scores = selector.evaluate([2021], questions="ratings", rating="ball").to_frame()
    slopes = scores[scores["question"].str.startswith("Slope") & scores["sample"].str.endswith("adjusted")]
    batting, bowling = slopes["value"]
    assert batting == pytest.approx(1, abs=0.3)
    assert bowling > 1.2  # these bowlers differ far more than real ones, so the prior shrinks them too far
    assert scores.loc[scores["question"].str.contains("better than rated"), "value"].abs().max() < 8
    assert scores.loc[scores["question"].str.contains("80% interval"), "value"].min() > 0.7


def test_a_year_with_no_past_is_refused(league):
    with pytest.raises(selector.SelectorError, match="two years before"):
        selector.evaluate([2018])
