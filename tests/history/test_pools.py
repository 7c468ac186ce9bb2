"""Who is in a pool, and what is inferred about them."""

from dataclasses import replace
from datetime import date

import numpy as np
import pandas as pd
import pytest

import selector
from selector.cricket.formats import Format, Gender
from selector.history import catalogue, standing, teams
from selector.history.totals import FIGURES
from selector.planning.lineups import best_lineup
from selector.planning.options import SelectionOptions, selection_problem
from selector.ratings.loading import load_model
from tests.simulated import KEEPER, SQUADS
from tests.squads import MUMBAI, mumbai

NEW_YEAR = date(2026, 1, 1)


def names(team, **options):
    return {player.name for player in selector.team(team, **options).players}


def names_at_new_year(team, format):
    """Later retirements do not count."""
    directory = load_model(Gender.MALE).directory
    squad = teams.squad(directory, teams.find_team(directory, team, format), format, NEW_YEAR)
    return set(directory.people.name[squad])


def test_a_nations_pool_is_recent_players_less_the_retired():
    t20, odi = (names_at_new_year("India", format) for format in (Format.T20, Format.ODI))
    assert {"Jasprit Bumrah", "Virat Kohli", "Rohit Sharma", "Ravindra Jadeja"} <= odi
    assert "Jasprit Bumrah" in t20
    assert not {"Virat Kohli", "Rohit Sharma", "Ravindra Jadeja"} & (t20 | names("India"))
    gone = {selector.stats(name).name for name in ("MS Dhoni", "R Ashwin", "Bhuvneshwar Kumar")}
    assert not gone & (t20 | odi)


def test_a_player_who_came_out_of_retirement_is_back():
    odi = names_at_new_year("South Africa", Format.ODI)
    assert [selector.stats(name).name in odi for name in ("Quinton de Kock", "H Klaasen")] == [True, False]


def test_a_franchises_pool_is_its_contracted_squad_and_says_so():
    pool = selector.team("Gujarat Titans")
    signed = [row for row in catalogue.table("contracts") if row["team"] == "Gujarat Titans"]
    assert f"contracted squad for IPL {signed[0]['season']}" in pool.label
    assert {player.key: player.overseas for player in pool.players} == {
        row["id"] or row["name"]: row["country"] != "India" for row in signed
    }


def test_with_no_contracts_a_clubs_pool_is_its_latest_season_and_says_so(league):
    pool = selector.team("Alder Owls")
    latest = [m["info"] for m in league.matches.values() if (m["info"]["season"], m["info"]["overs"]) == (2021, 20)]
    assert {p.name for p in pool.players} == {name for info in latest for name in info["players"].get(pool.team, ())}
    assert "2021, its latest season" in pool.label


def test_without_leaves_the_pool_as_it_was():
    pool = mumbai()
    assert {p.name for p in pool.players} - {p.name for p in pool.without("Bumrah", "Boult").players} == {
        "Jasprit Bumrah",
        "Trent Boult",
    }


@pytest.mark.parametrize("club", SQUADS)
def test_simulated_roles_are_recovered(league, club):
    players = {player.id: player for player in selector.team(club).players}
    for known in SQUADS[club]:
        player = players[known.id]
        assert player.keeper == (known.number == KEEPER)
        assert player.bowls == (known.number >= 7)
        assert (player.highest_position == 1) == (known.number < 2)


def lapsed(team, **options):
    return {player.name for player in selector.team(team, **options).players if player.lapsed}


def test_the_long_dropped_lapse_and_nobody_does_from_a_club():
    players = selector.team("India").players
    latest = max(player.last_played for player in players)
    dropped = [player.lapsed for player in players if (latest - player.last_played).days > 366 and not player.keeper]
    assert set(dropped) == {True}
    assert sum(not player.lapsed for player in players) >= 15
    assert not lapsed("MI")


def test_a_resting_regular_does_not_lapse_unless_he_has_left_the_format():
    model, players = load_model(Gender.MALE), selector.team("India").players
    directory, caps, totals = model.directory, model.directory.caps, model.totals
    team = teams.find_team(directory, "India", Format.T20)
    squad = np.array([directory.people.row(player.id) for player in players])
    lately = np.isin(totals.periods.competition, ("t20i", "odi")) & (totals.periods.year >= model.as_of.year - 2)
    played = np.bincount(totals.player, totals.figures[FIGURES.index("matches")] * lately[totals.period])[squad]
    regular, *_, fringe = (place for place in np.argsort(-played) if not players[place].keeper)

    def lapses(place, months_from_t20, months_from_odi):
        """Were his last matches for India so long before its latest T20."""
        own = (caps.player == squad[place]) & (directory.teams.name[caps.team] == "India")
        months = np.where(caps.team == team, months_from_t20, months_from_odi)
        days = np.where(own, directory.teams.last_played[team] - 30 * months, caps.last_played)
        moved = replace(directory, caps=replace(caps, last_played=days))
        return standing.lapsed(moved, totals, team, Format.T20, squad)[place]

    assert [lapses(regular, 9, 9), lapses(fringe, 9, 9), lapses(fringe, 1, 9)] == [False, True, False]
    assert [lapses(regular, 18, 18), lapses(regular, 36, 1)] == [True, True]


LAPSED = {"Jasprit Bumrah", "Jonny Bairstow", "Robin Minz"}  # which leaves one keeper


def with_lapsed():
    table = pd.read_csv(MUMBAI)
    table.loc[table["name"] == "Robin Minz", "role"] = "keeper"
    return selector.pool(table.assign(lapsed=np.where(table["name"].isin(LAPSED), "yes", "no")))


@pytest.mark.parametrize(
    ("rules", "allowed"),
    [
        ([], set()),
        (["include Bumrah"], {"Jasprit Bumrah"}),
        (["keeper Minz"], {"Robin Minz"}),
        (["exclude Rickelton"], {"Jonny Bairstow", "Robin Minz"}),
    ],
)
def test_a_lapsed_player_is_picked_only_if_named_or_needed(rules, allowed):
    problem = selection_problem(with_lapsed(), selector.Fixture(), SelectionOptions(rules=rules), engine=False)
    recalled = {pick.name for pick in best_lineup(problem).picks} & LAPSED
    assert recalled <= allowed
    assert len(recalled) == bool(allowed)


def test_a_rule_that_counts_the_lapsed_replaces_the_default():
    problem = selection_problem(
        selector.team("India"), selector.Fixture(), SelectionOptions(rules="lapsed <= 2"), engine=False
    )
    assert problem.match.rules == ("lapsed <= 2",)


def test_injuries_recall_only_as_many_as_are_needed():
    outcome = selector.WhatIf(with_lapsed()).score(selector.Scenario(injure=["Rickelton"]))
    assert {pick.name for pick in outcome.players} & LAPSED in ({"Jonny Bairstow"}, {"Robin Minz"})
    assert not outcome.breaks


def test_the_most_practised_keeper_keeps_and_a_poor_catcher_makes_way():
    pool = mumbai()
    lineup = selector.pick_xi(pool, include=["Rickelton", "Bairstow", "Minz", "Rohit"])
    players = {player.name: player for player in pool.players}
    assert next(pick.name for pick in lineup.picks if pick.keeper) == max(pool.players, key=lambda p: p.keeping).name
    spare = [
        players[pick.name] for pick in lineup.players if pick.role == "batter" and not players[pick.name].most_overs
    ]
    assert len(spare) > 1
    assert lineup.impact_player.replaces_name == min(spare, key=lambda player: player.fielding[0]).name


def test_a_saved_pool_keeps_who_has_lapsed(tmp_path):
    selector.save_pool(selector.team("India"), tmp_path / "india.csv")
    assert {player.name for player in selector.pool(tmp_path / "india.csv").players if player.lapsed} == lapsed("India")


def test_a_team_with_no_stumping_gets_a_presumed_keeper_and_says_so():
    pool = selector.team("Mongolia")
    (keeper,) = (player for player in pool.players if player.keeper)
    assert not keeper.bowls
    assert f"{keeper.name} is presumed to keep" in pool.notes[0]
