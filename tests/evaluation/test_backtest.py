"""The backtest, on the simulated league, where the answers can be worked out."""

import numpy as np
import pandas as pd
import pytest

import selector
from selector.evaluation.baselines import elo_leads
from tests.simulated import write_zip


def test_elo_moves_by_its_step():
    matches = pd.DataFrame({"team_0": ["A", "B", "A"], "team_1": ["B", "A", "C"], "winner": ["A", "", "C"]})
    assert (elo_leads(matches) * 400 / np.log(10)).tolist() == pytest.approx([0, -32, 16])


def test_the_backtest_scores_what_predict_says(league, tmp_path, run):
    year = {id: m for id, m in league.matches.items() if m["info"]["season"] == 2021 and m["info"]["overs"] == 20}
    made = selector.predict(write_zip(tmp_path / "2021.zip", year), as_of="2021-01-01").matches
    winners = [(match, year[match.id]["info"]["outcome"].get("winner")) for match in made]
    losses = [-np.log(match.win_probability[winner]) for match, winner in winners if winner]

    scores = {(s["question"], s["method"]): s for s in run("evaluate", "--year", 2021, "--json").json["scores"]}
    ours = scores["Winner log loss", "selector"]
    assert (ours["count"], ours["value"]) == (len(losses), pytest.approx(np.mean(losses)))
    assert scores["Winner log loss", "a coin"]["value"] == pytest.approx(np.log(2))
    assert scores["Ball log loss", "without players"]["lead_interval"][0] > 0
    assert "Winner log loss" in run("evaluate", "--year", 2021).out


def test_a_year_with_no_past_is_refused(league):
    with pytest.raises(selector.SelectorError, match="two years before"):
        selector.evaluate([2018])
