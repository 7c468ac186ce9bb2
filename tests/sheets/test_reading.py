"""Headings, cells, layouts and joins, on invented sheets whose right values are worked out by hand."""

from datetime import datetime

import pandas as pd
import pytest

from selector import SelectorError
from selector.cricket.listing import Figures
from selector.sheets.joining import join_tables
from selector.sheets.table import read_tables
from selector.sheets.totals import figures_of

CRORE, LAKH = 10**7, 10**5


def rows_of(sheets, columns=None, unit=None):
    return join_tables(read_tables(sheets, columns or {}, unit))[0]


@pytest.mark.parametrize(
    ("text", "totals"),
    [
        (
            'Player,Inns,NO,Runs,HS,BF\nAsh,12,2,"1,204",121*,900',
            {"innings": 12, "dismissals": 10, "runs": 1204, "balls_faced": 900},
        ),
        ("No.,Batter,Runs,Avg,SR\n1,Ash,300,37.5,150", {"runs": 300, "dismissals": 8, "balls_faced": 200}),
        ("name;runs;average;strike rate\nAsh;1.200;37,5;-", {"runs": 1200, "dismissals": 32}),
        ("Bowler,O,M,R,W\nAsh,30.4,2,116,15", {"balls_bowled": 184, "runs_conceded": 116, "wickets": 15}),
        ("name,Inns,Runs,Wkts,Avg,Econ\nAsh,9,240,12,20,8", {"balls_bowled": 180, "runs_conceded": 240, "wickets": 12}),
        ("name,Wkts,Avg,Econ\nAsh,12,20,8", {"balls_bowled": 180, "runs_conceded": 240, "wickets": 12}),
        ("Pos,Name,Runs,Balls\n1,Ash,300,200", {"runs": 300, "balls_faced": 200}),
        ("name,Runs,Wkts,Avg,SR\nAsh,240,3,30,120", {"runs": 240, "dismissals": 8, "balls_faced": 200, "wickets": 3}),
        (
            "name,Inns,Runs,Inns,Balls,Runs,Wkts\nAsh,9,240,8,120,150,6",
            {"innings": 9, "runs": 240, "balls_bowled": 120, "runs_conceded": 150, "wickets": 6},
        ),
        ("name,wickets,runs\nAsh,3,410", {"runs": 410, "wickets": 3}),
        (
            "name,runs,average,strike rate,wickets,economy\nAsh,300,30,120,4,7.5",
            {"runs": 300, "dismissals": 10, "balls_faced": 250, "wickets": 4},
        ),
        (
            "name,overs,wickets,economy,runs\nAsh,10,4,7.5,300",
            {"runs": 300, "balls_bowled": 60, "runs_conceded": 75, "wickets": 4},
        ),
        (
            ",Batting,,Bowling\nName,Runs,SR,Overs,Runs,Wkts,SR\nAsh,90,150,10,70,5,12",
            {"runs": 90, "balls_faced": 60, "balls_bowled": 60, "runs_conceded": 70, "wickets": 5},
        ),
        (
            "Batting\nBatter,Runs,Balls\nAsh,90,60\nTotal,90,60\n\n"
            "Our bowlers\nBowler,Overs,Runs\nAsh,2.1,9\n\nSource: us",
            {"runs": 90, "balls_faced": 60, "balls_bowled": 13, "runs_conceded": 9},
        ),
        ("Player,Inns,Dismissals,Ct,St\nAsh,9,7,5,2", {"innings": 9, "catches": 5, "stumpings": 2}),
    ],
)
def test_figures_are_read_or_worked_out(write, text, totals):
    (row,) = rows_of(write(text))
    assert figures_of(row, "") == Figures(**totals)


@pytest.mark.parametrize(
    ("heading", "cell", "unit", "rupees"),
    [
        ("Base Price", "2 Cr", None, 2 * CRORE),
        ("Base Price", "₹75 lakh", None, 75 * LAKH),
        ("Base Price", "Rs. 50,00,000/-", None, 50 * LAKH),
        ("Base Price", "20.000.000", None, 2 * CRORE),
        ("Base Price", "20 000 000", None, 2 * CRORE),
        ("Base Price", "2.00E+07", "lakh", 2 * CRORE),
        ("Base Price", "200", "Lakhs", 2 * CRORE),
        ("Base Price", "5000", "rupees", 5000),
        ("Reserve Price Rs Lakh", "1,250", "crore", 1250 * LAKH),
        ("BASE (₹ CR.)", "0,3", None, 30 * LAKH),
        ("Base (cr)", "75 L", None, 75 * LAKH),
    ],
)
def test_money_is_whole_rupees(write, heading, cell, unit, rupees):
    (row,) = rows_of(write(f'name,{heading}\nAsh,"{cell}"'), unit=unit)
    assert row.values["base_price"] == rupees


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("First Name,Surname\nAsh,Birch", {"name": "Ash Birch"}),
        ("Player\nAsh Birch (PAK)", {"name": "Ash Birch", "country": "PAK"}),
        ("Player\nAsh Birch (c) (wk) ✈️", {"name": "Ash Birch", "keeper": True, "overseas": True}),
        ("Player\nAsh Birch (Jr)", {"name": "Ash Birch (Jr)"}),
        ('Player\n"Ash Birch\nRCB"', {"name": "Ash Birch", "team": "RCB"}),
        (
            "name,Nationality,Type\nNan,Overseas,Fast bowler",
            {"name": "Nan", "overseas": True, "role": "bowler", "style": "pace"},
        ),
        (
            "name,Type,,\nAsh,Indian,LHB,RIGHT ARM Off Spin",
            {"name": "Ash", "country": "Indian", "hand": "left", "style": "spin"},
        ),
        (
            "name,Availability,Expected price\nAsh,60%,3 cr",
            {"name": "Ash", "availability": 0.6, "expected_price": 3 * CRORE},
        ),
        ("name,Gender,Price\nAsh,Women,$250000", {"name": "Ash", "gender": "female"}),
        ("name,Season,Team\nAsh,2024/25,Unsold", {"name": "Ash", "year": 2024}),
        (
            "name,Set\nAsh,USP2",
            {"name": "Ash", "set": "USP2", "role": "bowler", "style": "spin", "capped": False, "by_set": True},
        ),
        (
            "name,2025 Set,2024 Team,Reserve Price Rs Lakh\nAsh,Retained,RCB,2100",
            {"name": "Ash", "year": 2025, "retained": True, "team": "RCB", "former_team": "RCB", "price": 21 * CRORE},
        ),
    ],
)
def test_what_a_row_says(write, text, said):
    (row,) = rows_of(write(text))
    assert row.values == said


@pytest.mark.parametrize("cell", ["1997-01-02", "02/01/1997", "2 Jan 1997", "02-Jan-97", "35432", "1997/01/02 00:00"])
def test_a_birth_date(write, cell):
    assert str(rows_of(write(f"name,DOB\nAsh,{cell}"))[0].values["born"]) == "1997-01-02"


@pytest.mark.parametrize(
    ("texts", "said"),
    [
        (["name,Base\nAsh,200"], "a.csv, row 2: the unit of '200' under 'Base' is unclear. Add `unit="),
        (["name,price\nAsh,2 cr\nBo,75"], "row 3: the unit of '75'"),
        (["name,price (lakh)\nAsh,20000000"], "in the same unit as its column"),
        (["Title\n\nname,Overs\nAsh,3\nBo,3.7"], "a.csv, row 5: '3.7' under 'Overs' should be overs and balls"),
        (["name,runs,role\nAsh,3,chef\nBo,many,batter"], "row 2: 'chef' under 'role'"),
        (["name,availability\nAsh,60"], "such as 0.6 or 60%"),
        (["name,DOB\nAsh,31/31/1997"], "should be a date"),
        (["name,runs\n,12"], "row 2: it has no name"),
        (['name,runs\n"Ash,12\nBo,3'], "Cannot read"),
        (["name,runs\nAsh,12", "name,runs\nAsh,40"], "b.csv, row 2: Ash has other runs in a.csv, row 2"),
    ],
)
def test_what_cannot_be_read_is_named(write, texts, said):
    with pytest.raises(SelectorError, match=said):
        rows_of(write(*texts))


def test_a_heading_that_could_be_batting_or_bowling_is_not_guessed_in_silence(write):
    sheets = write("name,Runs,Wickets\nAsh,200,13")
    assert "read 'Runs' as runs." in read_tables(sheets, {}, None)[0].notes[0]
    (table,) = read_tables(sheets, {"Runs": "runs conceded"}, None)
    assert (table.rows[0].values["runs_conceded"], table.notes) == (200, [])


def test_columns_can_be_mapped_or_set_aside(write):
    sheets = write("Spieler,Gage (cr),Role\nAsh,2,Captain")
    (row,) = rows_of(sheets, {"spieler": "name", "Gage (cr)": "base price", "Role": "other"})
    assert (row.values, dict(row.facts)) == (
        {"name": "Ash", "base_price": 2 * CRORE},
        {"base price": "20000000", "Role": "Captain"},
    )
    with pytest.raises(SelectorError, match="No sheet has the heading 'Fee'"):
        rows_of(sheets, {"Spieler": "name", "Role": "other", "Fee": "price"})


@pytest.mark.parametrize(
    ("batting", "bowling", "wickets"),
    [
        ("name,runs\nAsh,1\nBo,2", "name,wkts\nBO,7\nCy,8", {1: None, 2: 7, None: 8}),
        ("player_id,name,runs\n5,Ash,1\n6,Ash,2", "player_id,name,wkts\n6,Ash,7\n5,A Birch,8", {1: 8, 2: 7}),
        ("id,name,runs\n1,Ash,1\n2,Bo,2", "id,name,wkts\n1,Bo,7\n2,Ash,8", {1: 8, 2: 7}),
        ("name,team,runs\nAsh,X,1\nAsh,Y,2", "name,team,wkts\nAsh,Y,7", {1: None, 2: 7}),
        ("name,runs\nAsh,1\nAsh,2", "name,wkts\nAsh,7", {1: None, 2: None, None: 7}),
    ],
    ids=["name", "key", "row numbers", "namesakes by team", "namesakes left apart"],
)
def test_tables_are_joined_by_player(write, batting, bowling, wickets):
    assert {row.values.get("runs"): row.values.get("wickets") for row in rows_of(write(batting, bowling))} == wickets


def test_a_workbook_and_data_frames_read_alike(tmp_path):
    batting = pd.DataFrame({"Player": ["Ash", "Bo"], "Runs": [90, None], "DOB": [datetime(1997, 1, 2), None]})
    bowling = pd.DataFrame({"Player": ["Bo"], "Overs": [30.1 + 0.3]}).set_index("Player")
    with pd.ExcelWriter(tmp_path / "club.xlsx") as book:
        batting.to_excel(book, sheet_name="Batting", index=False, startrow=2, startcol=1)
        bowling.to_excel(book, sheet_name="Bowling")
    expected = [{"name": "Ash", "runs": 90, "born": datetime(1997, 1, 2).date()}, {"name": "Bo", "overs": 184}]
    for source in ([batting, bowling], [tmp_path / "club.xlsx"]):
        assert [row.values for row in rows_of(source)] == expected
