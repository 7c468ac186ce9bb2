"""The built-in model's pools are the contracted squads, its answers name their players, and it says how new it is."""

import csv
import json
import zipfile
from collections import Counter
from datetime import date

import pandas as pd
import pytest

import selector
from selector.cricket.formats import Gender
from selector.history import catalogue
from selector.history.contracts import contracts_of
from selector.history.teams import find_team
from selector.ratings.loading import load_model
from tests.simulated import play

CONTRACTS = pd.DataFrame(catalogue.table("contracts"))
GENDERS = {"ipl": "male", "wpl": "female"}


@pytest.mark.parametrize(("competition", "team"), list(CONTRACTS.groupby(["competition", "team"]).groups))
def test_a_franchises_pool_is_its_contracted_squad(competition, team):
    pool, own = (
        selector.team(team, gender=GENDERS[competition]),
        CONTRACTS.query("competition == @competition and team == @team"),
    )
    assert sorted(player.name for player in pool.players) == sorted(own["name"])
    assert sum(player.overseas for player in pool.players) <= {"ipl": 8, "wpl": 6}[competition]
    assert "contracted squad" in pool.label


def test_the_contracts_agree_with_the_auctions_results(shared):
    with (shared / "auctions/sold_2026.csv").open(encoding="utf-8") as file:
        codes = Counter(row["team"] for row in csv.DictReader(file))
    squads = {code: {player.id for player in selector.team(code).players} for code in codes}
    sold = [each for each in selector.players(shared / "auctions/sold_2026.csv").players if each.id]
    assert len(sold) > 55
    assert [each.name for each in sold if each.id not in squads[each.team]] == ["Mustafizur Rahman"]  # since released


def test_a_stand_in_is_left_out_and_one_who_never_played_is_in():
    directory = load_model(Gender.MALE).directory
    played = set(
        directory.people.id[
            directory.caps.player[
                directory.caps.in_latest_season & (directory.caps.team == find_team(directory, "RR", None))
            ]
        ]
    )
    squad = {player.key for player in selector.team("RR").players}
    assert played - squad
    assert squad - played


def test_contracts_count_only_once_signed():
    directory = load_model(Gender.MALE).directory
    kolkata = find_team(directory, "KKR", None)
    assert [len(contracts_of(directory, kolkata, day)) for day in (date(2025, 12, 16), date(2026, 1, 1), None)] == [
        0,
        24,
        25,
    ]


def test_a_contracted_player_with_no_record_can_be_typed_and_saved(tmp_path):
    squad = selector.team("RCB")
    new = next(player for player in squad.players if player.id is None and player.bowls)
    typed = selector.pool([new.name, *(player.id for player in squad.players if player.id)])
    selector.save_pool(squad, tmp_path / "rcb.csv")
    for pool in (typed, selector.pool(tmp_path / "rcb.csv")):
        again = pool.players[pool.index(new.name)]
        assert (again.id, again.role, again.style, again.overseas) == (None, new.role, new.style, False)


def _players_in(value):
    """Every object in some JSON that has a player's id and name."""
    if isinstance(value, dict) and value.get("id") and ("name" in value or "row_name" in value):
        yield value
    for each in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from _players_in(each)


@pytest.mark.parametrize(
    "command",
    [
        "xi CSK --top 2 --draws 5",
        "pool India",
        "stats Axar",
        "rank",
        "measures --competition wpl",
        "forecast Bumrah",
        "similar Bumrah",
        "role Bumrah",
    ],
)
def test_json_gives_the_usual_name_and_the_scorecards(run, command):
    people = [load_model(gender).directory.people for gender in Gender]
    known = {
        row
        for own in people
        for row in zip(own.id.tolist(), own.name.tolist(), own.scorecard_name.tolist(), strict=True)
    }
    found = {
        (each["id"], each["name"], each["scorecard_name"]) for each in _players_in(run(*command.split(), "--json").json)
    }
    assert any(name != scorecard_name for _, name, scorecard_name in found)
    assert found <= known


def test_each_competition_is_said_to_run_to_its_own_last_match(shared, run):
    lines = [
        line.split(" - ")
        for name in ("all", "2026")
        for line in zipfile.ZipFile(shared / f"cricsheet/downloads/{name}_json.zip")
        .read("README.txt")
        .decode()
        .splitlines()
    ]
    for code, team in {"IPL": "CSK", "PSL": "Lahore Qalandars", "T20": "India"}.items():
        last = max(line[0] for line in lines if line[2:4] == [code, "male"])
        assert f"Data to {last}" in run("xi", team).out
        assert (
            str(selector.rank(competition=code).data_to)
            == str(selector.stats("Tim David", competition=code).data_to)
            == last
        )


def test_nobody_is_called_absent_because_his_leagues_data_ends_early():
    model = load_model(Gender.MALE)
    behind = next(key for key in ("psl", "cpl", "lpl") if (model.as_of - model.data_to(key)).days > 365)
    team = next(each.name for each in selector.menu().teams if each.competition == behind)
    assert not any("over a year" in note for note in selector.pick_xi(selector.team(team)).notes)


def test_a_past_match_is_refused_only_if_the_model_has_since_seen_its_players(tmp_path):
    match = play(1, date(2024, 5, 2))
    (file := tmp_path / "past.json").write_text(json.dumps(match))
    assert selector.live(file).finished
    people = match["info"]["registry"]["people"]
    people[next(iter(people))] = selector.stats("Bumrah").id
    file.write_text(json.dumps(match))
    with pytest.raises(selector.SelectorError, match="use `as_of='2024-05-02'"):
        selector.live(file)
