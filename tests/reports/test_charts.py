"""Charts show the result's own figures, and are fit to stand inside a page."""

import csv
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pytest

import selector
from selector.auction.results import Status, TeamState
from selector.cricket.lineup import Division
from selector.reports.catalogue import charts
from selector.reports.files import file_name
from selector.reports.pages import page


@pytest.fixture(scope="module")
def lineup(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SELECTOR_HOME", str(tmp_path_factory.mktemp("home")))
        return selector.pick_xi(selector.team("India"))


def drawn(chart):
    return ElementTree.fromstring(chart.svg())


def test_a_lineups_totals_and_divisions_agree_with_its_other_figures(lineup):
    totals = lineup.totals
    middles = totals.lowest + totals.width * np.arange(len(totals.ours)) + (totals.width - 1) / 2
    for chances, mean in ((totals.ours, lineup.runs_for), (totals.theirs, lineup.runs_against)):
        assert sum(chances) == pytest.approx(1, abs=0.005)
        assert np.average(middles, weights=chances) == pytest.approx(mean, abs=0.5)
    assert sum(each.ours - each.theirs for each in lineup.divisions) == pytest.approx(lineup.objective, rel=0.1)


def test_the_bowling_plan_has_each_over_in_its_place(lineup):
    marks = [each for each in drawn(charts(lineup)["bowling"]).iter("g") if each.find("title") is not None]
    across = sorted(marks, key=lambda mark: float(mark.find("path").get("d").split()[1]))
    overs = sorted((over, pick.name) for pick in lineup.picks for over in pick.over_numbers)
    assert [mark.findtext("title") for mark in across] == [f"Over {over}: {name}" for over, name in overs]


def test_a_teams_name_is_text_in_a_chart(lineup):
    odd = replace(
        lineup,
        divisions=(Division("pace", 1, -2),),
        match=replace(lineup.match, team="<b>$1$ & \x07", opponent='_"Quoted"'),
    )
    for name in ("totals", "divisions"):
        assert {"■ <b>$1$ & ?", '■ _"Quoted"'} <= {text.text for text in drawn(charts(odd)[name]).iter("text")}
    assert file_name(odd, ".CSV") == "team-sheet-b-1-v-quoted.csv"


def test_each_point_of_a_front_carries_its_place(tmp_path):
    players = [("Keeper", "keeper", 1, 1), *((f"Bowler {n}", "bowler", n, 20 - n * n / 10) for n in range(12))]
    with (sheet := tmp_path / "club.csv").open("w", newline="") as file:
        csv.writer(file).writerows([("name", "role", "flair", "grit"), *players])
    found = selector.front(selector.pool(str(sheet)), objectives="flair,grit", method="exact")
    marks = drawn(charts(found)["front"]).findall(".//g[@data-point]")
    assert [int(mark.get("data-point")) for mark in marks] == list(range(len(found.front))) != [0]
    across = [float(mark.find(".//use").get("x")) for mark in marks]
    assert np.corrcoef(across, [point.objectives["flair"] for point in found.front])[0, 1] == pytest.approx(1)


def test_a_notebook_and_a_file_get_the_same_charts(lineup, tmp_path):
    assert page(lineup)._repr_html_().count("<svg") == 3
    figure = selector.plot(lineup, tmp_path / "totals.pdf", chart="totals")
    assert (tmp_path / "totals.pdf").read_bytes().startswith(b"%PDF")
    assert figure._repr_png_().startswith(b"\x89PNG")
    with pytest.raises(selector.SelectorError, match="bowling, totals, divisions"):
        selector.plot(lineup, chart="pie")


def test_an_auctions_bars_are_as_long_as_its_purses():
    teams = tuple(TeamState(name, crore * 10**7, 0, 0, 0, ()) for name, crore in (("=A", 10), ("<B>", 40), ("C", 0)))
    rules = {"most_players": 25, "most_overseas": 8, "right_to_match": False}
    status = Status(league="IPL", currency="INR", team="=A", teams=teams, lots=(), events=(), **rules)
    chart = drawn(charts(status)["purses"])
    corners = [path.get("d").split() for path in chart.iter("path") if "#ffffff" not in path.get("style")]
    lengths = [float(own[4]) - float(own[1]) for own in corners]
    assert np.divide(lengths, lengths[0]) == pytest.approx([1, 0.25, 0], abs=1e-4)
    assert [text.text for text in chart.iter("text")][:3] == ["<B>", "=A", "C"]
