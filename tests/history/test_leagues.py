"""Each competition's limit on overseas players, who counts as one, and who has retired."""

from dataclasses import replace
from datetime import date

import pandas as pd
import pytest

import selector
from benchmarks import league_rules
from selector.cricket.formats import Format, Gender
from selector.history import catalogue, store
from selector.history.overseas import is_overseas
from selector.history.records import load_records
from selector.planning.matchup import rules_for
from selector.ratings.loading import load_model

HEALY, WILLIAMSON = "321644de", "d027ba9f"


def test_every_club_has_the_preset_of_its_competition():
    for gender in Gender:
        teams = load_model(gender).directory.teams
        clubs = ~teams.international
        for key, format in set(zip(teams.competition[clubs].tolist(), teams.format[clubs].tolist(), strict=True)):
            preset = catalogue.preset_for(key, list(Format)[format])
            assert (preset.competition, preset.gender or gender) == (key, gender)
            assert bool(preset.rules) == bool(catalogue.competition(key).country)


@pytest.mark.parametrize(
    ("team", "limit"), [("Hampshire", 2), ("Lahore Qalandars", 4), ("Sydney Sixers Women", 3), ("Gulf Giants", 9)]
)
def test_a_club_fields_as_many_overseas_players_as_it_may(team, limit):
    pool = selector.team(team)
    assert sum(player.overseas for player in pool.players) >= limit
    assert sum(pick.overseas for pick in selector.pick_xi(pool).picks) <= limit
    assert sum(pick.overseas for pick in selector.pick_xi(pool, rules=f"overseas >= {limit}").picks) == limit
    with pytest.raises(selector.NoLegalTeamError):
        selector.pick_xi(pool, rules=f"overseas > {limit}")


def test_an_opponent_from_another_competition_keeps_its_own_limit():
    county = selector.team("Hampshire")
    named = selector.pick_xi(selector.team("Ireland"), selector.Fixture(county)).match.opponent_players
    assert (len(named), sum(player.overseas for player in county.players if player.name in named)) == (11, 2)


@pytest.mark.parametrize(
    ("key", "day", "limit"),
    [
        ("bbl", date(2019, 12, 20), 2),
        ("bbl", date(2020, 12, 20), 3),
        ("bbl", None, 3),
        ("bpl", date(2016, 11, 20), 4),
        ("bpl", date(2017, 11, 20), 5),
        ("bpl", date(2022, 2, 1), 3),
        ("bpl", date(2023, 2, 1), 4),
    ],
)
def test_an_earlier_pool_gets_that_seasons_limit(key, day, limit):
    (rule,) = rules_for(replace(selector.team("Sydney Sixers"), as_of=day), catalogue.preset(key), 20).each
    assert rule.constraints[0].most == limit


def test_a_preset_goes_by_its_competitions_name_too():
    assert [catalogue.preset(name).competition for name in ("T20 Blast", " PSL", "Big Bash League")] == [
        "blast",
        "psl",
        "bbl",
    ]
    with pytest.raises(selector.SelectorError, match=r"Give t20 or odi, a TOML file, or a competition: bbl, blast"):
        catalogue.preset("hundred")


def test_a_limit_that_a_sheet_cannot_be_checked_against_is_noted(tmp_path):
    roles = ["keeper", *["batter"] * 5, *["bowler"] * 6]
    rows = [f"Zedekiah Quill{letter * 3},{role}" for letter, role in zip("abcdefghijkl", roles, strict=True)]
    (tmp_path / "side.csv").write_text("\n".join(["name,role", *rows]))
    pool = selector.pool(tmp_path / "side.csv", competition="blast")
    assert any("nothing holds it to the limit in the T20 Blast" in note for note in selector.pick_xi(pool).notes)
    with pytest.raises(selector.SelectorError, match="does not say who are overseas"):
        selector.pick_xi(pool, preset="blast")


def test_a_player_is_local_only_where_the_table_says():
    scot = "1252f71a"  # Mark Watt
    assert [is_overseas(scot, "Scotland", host) for host in ("England", "United Arab Emirates", "")] == [
        False,
        True,
        False,
    ]
    assert is_overseas(WILLIAMSON, "New Zealand", "England")
    assert [is_overseas(None, "Barbados", host) for host in ("West Indies", "India")] == [False, True]


def test_the_tables_name_real_players_and_hosts():
    known = {id for gender in Gender for id in load_model(gender).directory.people.id.tolist()}
    assert {row["id"] for row in catalogue.table("retirements")} <= known
    hosts = {row["country"] for row in catalogue.table("competitions")}
    assert {row["host"] for row in catalogue.table("local_players")} <= hosts


@pytest.mark.parametrize(("team", "id"), [("Australia Women", HEALY), ("New Zealand", WILLIAMSON)])
def test_those_who_retired_in_2026_are_in_neither_pool(team, id):
    assert [id in {player.id for player in selector.team(team, format=each).players} for each in Format] == [False] * 2


def test_real_xis_are_legal_and_reach_their_limits(real):
    played = pd.concat(league_rules.appearances(load_records(store.current(), gender)) for gender in Gender)
    shares = league_rules.legal_shares(played).set_index("competition")
    assert shares["legal"].sum() > 0.99 * shares["XIs"].sum()
    leagues = shares.loc[["bbl", "blast", "bpl", "ilt20", "ipl", "lpl", "mlc", "npl", "psl", "sa20", "wbbl"]]
    assert (leagues["legal"] > 0.95 * leagues["XIs"]).all()
    assert (leagues["at the limit"] > leagues["XIs"] / 3).all()
