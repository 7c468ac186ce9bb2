"""A pool's sheet, as users edit it and save it again."""

import csv
from dataclasses import replace

import openpyxl
import pytest

import selector
from selector.cricket.listing import Listing
from tests.squads import mumbai


@pytest.fixture
def sheet(tmp_path):
    selector.save_pool(mumbai(), tmp_path / "mi.csv")
    return tmp_path / "mi.csv"


def unlisted(pool):
    return replace(pool, players=[replace(player, listing=Listing(), role_stated=False) for player in pool.players])


def edit(sheet, changes, added=()):
    rows = list(csv.DictReader(sheet.read_text("utf-8-sig").splitlines()))
    with sheet.open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, rows[0])
        writer.writeheader()
        writer.writerows([row | changes.get(row["name"], {}) for row in rows] + list(added))
    return {player.name: player for player in selector.pool(sheet).players}


@pytest.mark.parametrize("suffix", [".csv", ".tsv", ".xlsx"])
@pytest.mark.parametrize("options", [{"name": "MI"}, {"name": "India", "format": "odi", "gender": "female"}])
def test_a_saved_pool_comes_back_the_same(tmp_path, suffix, options):
    pool = selector.team(**options)
    selector.save_pool(pool, tmp_path / f"pool{suffix}")
    assert unlisted(replace(selector.pool(tmp_path / f"pool{suffix}"), label=pool.label, notes=())) == unlisted(pool)


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: text.replace(",", ";"),
        lambda text: text.replace(",", " , "),
        str.upper,
        lambda text: "Our squad, 2026\n\n" + text,
        lambda text: text.replace("\n", "\r\n,,,\r\n\r\n"),
        lambda text: text.replace(",yes,", ",TRUE,").replace(",no,", ",N,").replace(",11,", ",11.0,"),
        lambda text: text.replace("name,id,", "Player Name,Cricsheet ID,").replace("most_overs", "Most overs"),
        lambda text: text.replace("462411b3", "4.62E+08"),
    ],
)
def test_a_sheet_as_people_save_it_reads_the_same(sheet, resave):
    clean = selector.pool(sheet)
    sheet.write_text(resave(sheet.read_text("utf-8-sig")), newline="")
    assert unlisted(selector.pool(sheet)) == unlisted(clean)


def test_what_the_user_states_comes_first(sheet):
    changes = {
        "Tilak Varma": {"role": "keeper", "highest_position": "1"},
        "Trent Boult": {"overseas": "no", "style": "Slow left-arm orthodox"},
        "Suryakumar Yadav": {"most_overs": "2"},
        "Hardik Pandya": {"role": "batter"},
        "Ryan Rickelton": {"keeper": "no"},
        "Karn Sharma": {"most_death_overs": "2"},
    }
    players = edit(sheet, changes)
    assert (players["Tilak Varma"].keeper, players["Tilak Varma"].highest_position) == (True, 1)
    assert (players["Trent Boult"].overseas, players["Trent Boult"].style) == (False, "spin")
    assert (players["Suryakumar Yadav"].most_phase_overs, players["Hardik Pandya"].most_overs) == ((2, 2, 2), 0)
    assert not players["Ryan Rickelton"].keeper
    assert (players["Karn Sharma"].most_phase_overs[2], players["Karn Sharma"].latest_over) == (2, 20)


def test_a_signing_and_a_newcomer_can_be_added(sheet):
    players = edit(sheet, {}, [{"name": "Quinton de Kock"}, {"name": "Zeb Quorrow", "role": "bowler", "style": "spin"}])
    assert (players["Quinton de Kock"].overseas, players["Zeb Quorrow"].id) == (True, None)
    lineup = selector.pick_xi(selector.pool(sheet), include="Quorrow")
    (newcomer,) = (pick for pick in lineup.picks if pick.id is None)
    assert -3 < newcomer.runs_added < 1  # near a stand-in
    assert "Zeb Quorrow" in lineup.notes[0]


@pytest.mark.parametrize(
    ("changes", "added", "said"),
    [
        ({"Jasprit Bumrah": {"keeper": "maybe"}}, [], r"mi.csv, row \d+: 'maybe' under 'keeper' should be yes or no"),
        ({"Jasprit Bumrah": {"most_overs": "2.5"}}, [], "whole number"),
        ({"Jasprit Bumrah": {"name": "Virat Kohli"}}, [], "is Jasprit Bumrah's, not Virat Kohli's"),
        ({"Jasprit Bumrah": {"name": ""}}, [], "no name"),
        ({"Suryakumar Yadav": {"highest_position": "9", "lowest_position": "2"}}, [], "smaller number"),
        ({}, [{"name": "bumrah"}], "listed twice"),
        ({}, [{"name": "Zeb Quorrow", "id": "0a1b2c3d"}], "no men's player has the id"),
    ],
)
def test_a_bad_row_is_named(sheet, changes, added, said):
    with pytest.raises(selector.SelectorError, match=said):
        edit(sheet, changes, added)


@pytest.mark.parametrize(
    ("name", "content", "said"),
    [
        ("a.csv", b"", "no column headed 'name'"),
        ("a.csv", b"name,player\nx,y", "two columns"),
        ("a.csv", b"name,role\nSmith, John,batter", "more cells than the header"),
        ("a.csv", "name\nJosé".encode("cp1252"), "CSV UTF-8"),
        ("a.csv", b"name\n" * 2 * 10**6, "larger than the limit"),
        ("a.csv", b"name\n" * 21_000, "20,000 rows"),
        ("a.csv", b"name" + b",x" * 100, "100 columns"),
        ("a.csv", b"name" + b",x" * 5000, "100 columns"),
        ("a.csv", b"name,role\n", "no players under the header"),
        ("a.csv", b"name\nA,1,2,3;", "more cells than the header"),
        ("a.xlsx", b"name", "Cannot read"),
    ],
    ids=["empty", "repeated", "ragged", "encoding", "huge", "long", "wide", "wider", "bare", "unheaded", "not xlsx"],
)
def test_a_bad_file_gets_a_clear_error(tmp_path, name, content, said):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(selector.SelectorError, match=said):
        selector.pool(tmp_path / name)


def test_a_new_role_does_not_come_back_as_stated_overs(sheet):
    recast = edit(sheet, {"Rohit Sharma": {"role": "all-rounder"}, "Hardik Pandya": {"role": "batter"}})
    selector.save_pool(selector.pool(sheet), saved := sheet.with_name("again.csv"))
    again = edit(saved, {})
    for name in ("Rohit Sharma", "Hardik Pandya"):
        assert (again[name].most_overs, again[name].overs_stated) == (recast[name].most_overs, False)


def test_an_edited_sheet_is_not_overwritten(sheet):
    before = sheet.read_bytes()
    with pytest.raises(selector.SelectorError, match="exists"):
        selector.save_pool(selector.team("CSK"), sheet)
    assert sheet.read_bytes() == before


def test_a_name_stays_text(sheet, tmp_path, run):
    name = "=1+1 [bold]<b>\x1b[2J"
    edit(sheet, {}, [{"name": name, "id": "new", "role": "batter"}])
    assert "=1+1 [bold]<b>?[2J" in run("pool", sheet).out
    edit(sheet, {name: {"name": "=1+1"}})
    selector.save_pool(selector.pool(sheet), tmp_path / "out.xlsx")
    assert {cell.data_type for cell in openpyxl.load_workbook(tmp_path / "out.xlsx").active["A"]} == {"s"}
    assert "=1+1" in {player.name for player in selector.pool(tmp_path / "out.xlsx").players}


def test_an_outsider_found_by_a_short_name_is_pointed_out(sheet):
    edit(sheet, {}, [{"name": "K Williamson"}, {"name": "Shubman Gill"}])
    (note,) = selector.pool(sheet).notes
    assert ("'K Williamson' as Kane Williamson (" in note, "Gill" in note) == (True, False)


def test_stated_limits_hold_when_the_rest_are_freed(sheet):
    changes = {
        "Jasprit Bumrah": {"most_overs": "1", "role": "Opening bowler"},
        "Suryakumar Yadav": {"highest_position": "7", "lowest_position": "7"},
        "Karn Sharma": {"earliest_over": "1", "latest_over": "5"},
    }
    players = edit(sheet, changes)
    assert (players["Jasprit Bumrah"].role, players["Karn Sharma"].most_phase_overs[0] > 0) == ("bowler", True)
    picks = {p.name: p for p in selector.pick_xi(selector.pool(sheet), include="Bumrah, SKY", free=True).picks}
    assert (picks["Jasprit Bumrah"].overs, picks["Suryakumar Yadav"].position) == (1, 7)


def test_a_leagues_rules_decide_who_is_overseas_whatever_the_team(tmp_path):
    (tmp_path / "names.csv").write_text("name\nPat Cummins\nTravis Head\nJosh Inglis\nJasprit Bumrah\n")
    assert sum(player.overseas for player in selector.pool(tmp_path / "names.csv", preset="ipl").players) == 3
