"""What the API gives the app, and the command without the app. These need no browser."""

import sys

import pytest

import selector
from selector.identity.names import NameEntry, place_fit
from selector.identity.resolver import is_certain, search
from selector.planning.match_setup import match_context


def test_without_the_extra_the_command_says_how_to_get_it(run, monkeypatch):
    monkeypatch.setitem(sys.modules, "nicegui", None)
    done = run("web")
    assert done.status == 2 and 'pip install ".[web]"' in done.err


def test_the_menu_offers_only_what_can_be_used():
    menu = selector.menu()
    assert "forest" not in menu.ratings and menu.ratings[0] == "blend"
    assert sum(team.competition == "ipl" for team in menu.teams) == 10
    for team in menu.teams[::12]:
        pool = selector.team(team.name, gender=team.gender, format=team.formats[-1], competition=team.competition)
        assert pool.team == team.name and len(pool.players) >= 11
    pool = selector.team("India")
    for ground in ("College Ground", "International Sports Stadium"):  # parts of the names of international grounds
        assert ground in [each.name for each in menu.grounds]
        assert match_context(pool, selector.Fixture(venue=ground), None)[0].venue.name == ground


def test_the_menu_carries_other_names():
    menu = selector.menu()
    assert "CSK" in next(team for team in menu.teams if team.name == "Chennai Super Kings").aliases
    assert "MCG" in next(ground for ground in menu.grounds if ground.name == "Melbourne Cricket Ground").aliases
    assert "Big Bash League" in next(each for each in menu.competitions if each.key == "bbl").aliases


@pytest.mark.parametrize(
    ("typed", "name", "gender"),
    [
        ("Virat", "Virat Kohli", "male"),
        ("jj bumrah", "Jasprit Bumrah", "male"),
        ("Bumhra", "Jasprit Bumrah", "male"),
        ("Smr\u00edti Mand", "Smriti Mandhana", "female"),
        ("Sachin", "Sachin Tendulkar", "male"),
        ("MS", "MS Dhoni", "male"),
    ],
)
def test_the_likeliest_player_is_offered_first(typed, name, gender):
    first = selector.search_players(typed)[0]
    assert (first.name, first.gender) == (name, gender) and selector.player_names()[first.id].name == name


def test_near_misses_can_be_left_out_and_punctuation_finds_nobody():
    assert selector.search_players("Bumhra", near_misses=False) == selector.search_players("#") == ()


@pytest.mark.parametrize(
    ("typed", "certain"),
    [("rr", True), ("Raj", True), ("#1", True), ("Royal", False), ("Rajastan", False), ("#2", False), ("", False)],
)
def test_only_a_text_with_one_meaning_is_certain(typed, certain):
    entries = [NameEntry(0, "Rajasthan Royals", ("RR",), id="1"), NameEntry(1, "Royal Challengers (2)", id="10")]
    assert is_certain(typed, search(typed, entries, place_fit), place_fit) is certain


def test_rules_are_read_in_the_words_that_a_conflict_uses():
    india = selector.team("India")
    rules = selector.read_rules(india, "include bumrah;  exclude Bumrah")
    with pytest.raises(selector.NoLegalTeamError) as refused:
        selector.pick_xi(india, rules=rules)
    assert refused.value.conflict == rules == ("include Jasprit Bumrah", "exclude Jasprit Bumrah")


def test_objectives_are_the_engines_and_the_columns_of_numbers(tmp_path):
    (tmp_path / "club.csv").write_text("name,role,value,kit\nZqa Wqa,batter,3,red\nZqb Wqb,bowler,4,blue")
    pool = selector.pool(tmp_path / "club.csv")
    assert selector.objectives(pool, "value") == ("value",)
    assert set(selector.objectives(pool)) == {"batting", "bowling", "fielding", "risk", "win", "value"}


def test_a_players_form_agrees_with_his_figures_and_his_rank():
    form = selector.form("Bumrah", competition="ipl")
    year, stats = next(y for y in form.years if y.year == 2024), selector.stats("Bumrah", season=2024, format="t20")
    assert (year.wickets, year.economy) == (stats.wickets, 6 * stats.runs_conceded / stats.balls_bowled)
    ranked = next(player for player in selector.rank(competition="ipl").players if player.id == form.id)
    rates = [phase.bowling for phase in form.phases]
    assert form.value == pytest.approx(ranked.value, abs=1e-3) and min(rates) < ranked.bowling_rate < max(rates)
    assert not form.innings and "selector update" in form.notes[0]


def test_his_latest_matches_are_those_of_the_match_files(league):
    latest = next(m for m in league.matches.values() if m["info"]["overs"] == 20)
    balls = [ball for innings in latest["innings"][:2] for over in innings["overs"] for ball in over["deliveries"]]
    opener = balls[0]["batter"]
    last = selector.form(latest["info"]["registry"]["people"][opener], format="t20").innings[-1]
    assert str(last.date) == latest["info"]["dates"][0]
    assert last.runs == sum(ball["runs"]["batter"] for ball in balls if ball["batter"] == opener)


def test_a_given_side_is_explained_as_the_best_is():
    what_if = selector.WhatIf(selector.team("Mumbai Indians"), selector.Fixture("Chennai Super Kings"))
    best = what_if.best
    _, same = what_if.explain([pick.name for pick in best.picks])
    assert (same.picks, same.totals, same.divisions) == (best.picks, best.totals, best.divisions)
    assert same.given and not same.proven.order and not best.given
    outcome, illegal = what_if.explain(selector.Scenario(swap={"Bumrah": "Pat Cummins"}))
    assert illegal.win_probability == outcome.win_probability < best.win_probability
    assert outcome.breaks and all(rule in illegal.notes[0] for rule in outcome.breaks)
