"""Who is in a pool, and what is inferred about them."""

import pytest

import selector
from selector.api.briefing import Brief
from tests.simulated import KEEPER, SQUADS


def names(team, **options):
    return {player.name for player in selector.team(team, **options).players}


def test_a_nations_pool_is_recent_players_less_the_retired():
    t20, odi = names("India"), names("India", format="odi")
    assert {"JJ Bumrah", "V Kohli", "RG Sharma"} <= odi
    assert "JJ Bumrah" in t20
    assert not {"V Kohli", "RG Sharma", "RA Jadeja"} & t20
    assert not {"MS Dhoni", "R Ashwin", "B Kumar"} & (t20 | odi)


def test_a_player_who_came_out_of_retirement_is_back():
    assert "Q de Kock" in names("South Africa", format="odi")
    assert "H Klaasen" not in names("South Africa", format="odi")


def test_a_franchises_pool_is_its_latest_season_and_says_so():
    pool = selector.team("Gujarat Titans")
    assert "IPL 2025" in pool.label
    assert {player.last_played.year for player in pool.players} == {2025}
    overseas = {player.name for player in pool.players if player.overseas}
    assert {"Rashid Khan", "Karim Janat", "JC Buttler"} <= overseas
    assert "Shubman Gill" not in overseas


def test_without_leaves_the_pool_as_it_was():
    pool = selector.team("MI")
    assert {p.name for p in pool.players} - {p.name for p in pool.without("Bumrah", "Boult").players} == {
        "JJ Bumrah",
        "TA Boult",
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


def test_the_long_dropped_lapse_but_a_resting_regular_does_not():
    odi = lapsed("India", format="odi")
    assert {"Ishan Kishan", "RR Pant", "Umran Malik"} <= odi
    assert not {"JJ Bumrah", "HH Pandya", "KL Rahul"} & odi
    assert "KL Rahul" in lapsed("India")  # a regular, but with no T20 cap since 2022
    assert not lapsed("MI")


@pytest.mark.parametrize(
    ("rules", "allowed"),
    [
        ([], set()),
        (["include Pant"], {"RR Pant"}),
        (["keeper Kishan"], {"Ishan Kishan"}),
        (["exclude Rahul, Samson"], {"RR Pant", "Ishan Kishan", "Dhruv Jurel", "JM Sharma"}),
    ],
)
def test_a_lapsed_player_is_picked_only_if_named_or_needed(rules, allowed):
    pool = selector.team("India", format="odi")
    task = Brief(rules=rules).task(pool, None, engine=False)
    recalled = {pick.name for pick in task.chosen()[1].picks} & lapsed("India", format="odi")
    assert recalled <= allowed
    assert len(recalled) == bool(allowed)


def test_a_rule_that_counts_the_lapsed_replaces_the_default():
    task = Brief(rules="lapsed <= 2").task(selector.team("India"), None, engine=False)
    assert task.match.rules == ("lapsed <= 2",)


def test_injuries_recall_only_as_many_as_are_needed():
    study = selector.WhatIf(selector.team("India"))
    outcome = study.score(selector.Scenario(injure=["Samson", "Jitesh"]))
    assert len({pick.name for pick in outcome.players} & lapsed("India")) == 1
    assert not outcome.breaks


def test_the_most_practised_keeper_keeps_and_a_poor_catcher_makes_way():
    lineup = selector.pick_xi(selector.team("KKR"), include=["de Kock", "Gurbaz", "Rahane", "Raghuvanshi"])
    keeping = {player.name: player.keeping for player in selector.team("KKR").players}
    assert keeping[next(pick.name for pick in lineup.picks if pick.keeper)] == max(keeping.values())
    assert lineup.impact_player.replaces_name == "A Raghuvanshi"


def test_a_saved_pool_keeps_who_has_lapsed(tmp_path):
    selector.save_pool(selector.team("India"), tmp_path / "india.csv")
    assert {player.name for player in selector.pool(tmp_path / "india.csv").players if player.lapsed} == lapsed("India")


def test_a_team_with_no_stumping_gets_a_presumed_keeper_and_says_so():
    pool = selector.team("Mongolia")
    (keeper,) = (player for player in pool.players if player.keeper)
    assert not keeper.bowls
    assert f"{keeper.name} is presumed to keep" in pool.notes[0]
