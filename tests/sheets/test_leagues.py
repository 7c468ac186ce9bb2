"""A sheet that is plainly one league's gets that league's rules, and one that is not says so."""

import pandas as pd
import pytest

import selector


def sheet_of(*teams, gender="male", every=2, **columns):
    """Some of each team's players who have records, and its keepers."""
    players = [
        player
        for team in teams
        for at, player in enumerate(selector.team(team, gender=gender).players)
        if player.id and (at % every == 0 or player.keeper)
    ]
    return pd.DataFrame({"name": list(dict.fromkeys(player.name for player in players)), **columns})


@pytest.mark.parametrize(
    ("teams", "gender", "league", "most"),
    [
        (("UP Warriorz", "Gujarat Giants", "MI"), "female", "wpl", 4),
        (("CSK", "MI", "RCB"), "male", "ipl", 4),
        (("Sydney Sixers", "Perth Scorchers", "Brisbane Heat"), "male", "bbl", 3),
        (("MI New York", "Texas Super Kings", "Seattle Orcas"), "male", "mlc", 6),
    ],
)
def test_players_from_several_of_a_leagues_teams_get_its_limit(teams, gender, league, most):
    pool = selector.pool(sheet_of(*teams, gender=gender))
    assert (pool.competition, pool.team) == (league, "")
    assert sum(player.overseas for player in pool.players) > most
    side = selector.pick_xi(pool)
    assert sum(pick.overseas for pick in side.picks) <= most
    assert any("its rules are the default" in note for note in side.notes)


def test_two_nations_players_are_no_leagues_though_most_play_in_one():
    side = selector.pick_xi(selector.pool(sheet_of("India", "Australia", every=3)))
    assert (side.match.rules, side.impact_player) == ((), None)
    assert not any("overseas" in note for note in side.notes)


def test_with_no_league_to_tell_it_says_that_no_limit_applies_and_how_to_set_one():
    roles = ["keeper", *["batter"] * 7, *["bowler"] * 8]
    names = [f"Zq{chr(97 + n)}x Wv{chr(97 + n)}k" for n in range(16)]
    pool = selector.pool(pd.DataFrame({"name": names, "role": roles, "overseas": ["yes", "no"] * 8}))
    (note,) = [note for note in selector.pick_xi(pool).notes if "no limit" in note]
    limited = selector.pick_xi(pool, rules=note.advice[-1].value)
    assert sum(pick.overseas for pick in limited.picks) <= 4
    assert not any("no limit" in note for note in limited.notes)


def test_a_fantasy_sheet_of_a_leagues_players_is_still_of_eleven():
    players = [(team, player) for team in ("CSK", "MI") for player in selector.team(team).players if player.id]
    rows = [(p.name, team, p.role, p.overseas, 10 * p.overseas + 1) for team, p in players]
    sheet = pd.DataFrame(rows, columns=["name", "team", "role", "overseas", "value"])
    side = selector.pick_xi(selector.pool(sheet), rating="value")
    assert (len(side.picks), side.objective) == (11, 4 * 11 + 7)
