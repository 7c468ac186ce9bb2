"""Who is in a pool, and what is inferred about them."""

import pytest

import selector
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
