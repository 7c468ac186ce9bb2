"""The live auction: its ledger, its refusals, and a log that loses nothing."""

import multiprocessing
import os
import signal
import sqlite3
import time
from contextlib import closing
from itertools import count
from pathlib import Path

import numpy as np
import pytest

import selector
from selector.auction.log import FORMAT_VERSION
from selector.cricket.money import CRORE, LAKH

# Forking spares each child the imports. These children start no threads, and take no lock but the log's.
pytestmark = pytest.mark.filterwarnings("ignore:This process .* is multi-threaded")


@pytest.fixture
def room(tmp_path, lots, rules):
    table = lots(0, 48).assign(**{"former team": "Hawks"})
    return selector.AuctionRoom.start(tmp_path / "day.db", table, league=rules(), team="Owls", rating="value")


def purses(status):
    return [team.purse / CRORE for team in status.teams]


def test_sales_are_tracked_undone_and_corrected(room):
    room.sell("#1", "Owls", "3cr")
    room.pass_on("#2")
    assert purses(room.sell("Zqacx", "hawks", "150 lakh", rtm=True)) == [27, 28.5, 30]
    assert purses(room.correct("#1", "Kites", "4cr")) == [30, 28.5, 26]
    assert purses(room.undo()) == [27, 28.5, 30]
    assert purses(room.undo(1)) == [30, 28.5, 30]
    assert [lot.state for lot in room.status().lots[:3]] == ["to come", "passed", "sold"]
    assert [lot.state for lot in room.recall("#2").lots[:3]] == ["to come", "to come", "sold"]
    again = selector.AuctionRoom(room.path).status()
    assert [event.stands for event in again.events] == [False, True, True, False, False, False, True]
    assert again.events[2].text == "Zqacx to Hawks for 1.5 cr by Right to Match"


@pytest.mark.parametrize(
    ("action", "arguments", "reason"),
    [
        ("sell", ("#2", "Hawks", "1cr"), "Owls already has Zqabx, at 5 cr"),
        ("sell", ("#1", "Owls", "16cr"), "more than the 15 cr in Owls's purse"),
        ("sell", ("#1", "Owls", "11.5cr"), "at most 11 cr, and still make up a squad of 12"),
        ("sell", ("#11", "Owls", "1cr"), "is overseas, and Owls has all 3"),
        ("sell", ("#1", "Owls", "40 lakh"), "under Zqaax's base price"),
        ("sell", ("#1", "Owls", "2"), "Give '2' a unit"),
        ("sell", ("#1", "Owls", "nan"), "Cannot read 'nan' as money"),
        ("sell", ("#1", "Owls", "1cr", True), "only Hawks has a Right to Match"),
        ("sell", ("#1", "Larks", "1cr"), "not a team in the Test League"),
        ("sell", ("Nobody", "Owls", "1cr"), "not a player in the auction"),
        ("correct", ("#2", "Owls", "20cr"), "undermine event 3"),
        ("correct", ("#1", "Owls", "1cr"), "no sale of Zqaax"),
        ("pass_on", ("#2",), "Owls already has"),
        ("recall", ("#1",), "has not been passed"),
        ("undo", (9,), "No event 9"),
    ],
)
def test_the_impossible_is_refused_and_changes_nothing(action, arguments, reason, room):
    for lot in ("#2", "#5", "#8"):
        room.sell(lot, "Owls", "5cr")
    before = room.path.read_bytes()
    with pytest.raises(selector.SelectorError, match=reason):
        getattr(room, action)(*arguments)
    assert room.path.read_bytes() == before


def test_the_plan_follows_the_sales(room, lots, rules):
    plan = room.plan()
    assert plan.squad == selector.Auction(lots(0, 48), league=rules(), team="Owls", rating="value").plan().squad
    lost, won, passed = (p.row_name for p in plan.squad[:3])
    other = selector.AuctionRoom(room.path, include=lost)
    other.sell(lost, "Kites", "5cr"), other.sell(won, "Owls", "9cr"), other.pass_on(passed)
    after = room.plan()
    assert (after.purse, [p.row_name for p in after.squad if p.owned]) == (21 * CRORE, [won])
    assert not {lost, passed} & {p.row_name for p in (*after.squad, *room.bid(plan.squad[3].row_name).plan_b)}
    assert "is set aside" in other.plan().notes[0]


def test_a_whole_day_on_the_default_model(run, home):
    def typed(*arguments):
        return run("auction", *arguments, "--json").json

    typed("start", "--team", "CSK", "--year", 2026)
    before = {p["row_name"]: p["expected_price"] for p in typed("value")["players"]}
    for lot, team in enumerate(("MI", "RCB", "KKR", "GT"), 1):
        assert run("auction", "sell", f"#{lot}", team, "100cr").status == 0
    assert run("auction", "sell", "#1", "CSK", "1cr").status == 2
    status = typed("add", "Jos Newman", "75L", "--id", "new", "--role", "keeper", "--overseas")
    assert (status["lots"][-1]["base_price"], status["lots"][-1]["overseas"]) == (75 * LAKH, True)
    after = {p["row_name"]: p["expected_price"] for p in typed("value")["players"]}
    *dear, dearest = sorted(after.keys() & before.keys(), key=before.get)[-30:]
    assert sum(map(after.get, dear)) < 0.9 * sum(map(before.get, dear))
    assert "Jos Newman" in after
    assert f"{dearest}: bid up to" in run("auction", "bid", dearest).out
    assert "Undone: Jos Newman entered" in run("auction", "undo").out
    assert "exists, and may hold an auction" in run("auction", "start").err
    assert len(typed("status")["events"]) == 6


def _sell_for_ever(path, acknowledged):
    room = selector.AuctionRoom(path)
    for price in count(50):
        acknowledged.value = len(room.correct("#1", "Owls", price * LAKH).events)


def kill_while_writing(room, times, seed=0):
    """How many acknowledged events were lost."""
    context, lost = multiprocessing.get_context("fork"), 0
    room.sell("#1", "Owls", "1cr")
    for delay in np.random.default_rng(seed).uniform(0.005, 0.04, times):
        acknowledged = context.RawValue("i", 0)
        (child := context.Process(target=_sell_for_ever, args=(room.path, acknowledged))).start()
        time.sleep(delay)
        os.kill(child.pid, signal.SIGKILL)
        child.join()
        lost += max(acknowledged.value - len(selector.AuctionRoom(room.path).status().events), 0)
    return lost


def test_a_kill_at_any_moment_loses_no_acknowledged_sale(room):
    assert kill_while_writing(room, 20) == 0
    assert room.revision > 1


def _buy_all(path, team, won):
    room = selector.AuctionRoom(path)
    for lot in range(1, 31, 3):
        try:
            room.sell(f"#{lot}", team, "1cr")
            won.value += 1
        except selector.SelectorError as error:
            assert "already has" in str(error)


def test_two_writers_never_sell_a_lot_twice(room):
    context = multiprocessing.get_context("fork")
    won = [context.RawValue("i", 0) for _ in range(2)]
    rivals = [
        context.Process(target=_buy_all, args=(room.path, *own)) for own in zip(("Owls", "Hawks"), won, strict=True)
    ]
    for step in ("start", "join"):
        for rival in rivals:
            getattr(rival, step)()
    assert [rival.exitcode for rival in rivals] == [0, 0]
    assert [team.size for team in room.status().teams[:2]] == [own.value for own in won]
    assert room.revision == 10


def test_other_files_are_refused_and_left_alone(room, tmp_path, lots, rules):
    (tmp_path / "notes.db").write_text("These are my notes, and no database. " * 10)
    with pytest.raises(selector.SelectorError, match="not a database"):
        selector.AuctionRoom(tmp_path / "notes.db")
    with closing(sqlite3.connect(room.path)) as database:
        database.execute(f"PRAGMA user_version = {FORMAT_VERSION + 1}")
    with pytest.raises(selector.SelectorError, match="newer Selector"):
        selector.AuctionRoom(room.path)
    room.path.unlink()
    selector.AuctionRoom.start(room.path, lots(1, 40), league=rules())
    with pytest.raises(selector.SelectorError, match="now holds another auction"):
        room.sell("#1", "Owls", "1cr")


def test_a_log_of_the_first_format_opens_whole(tmp_path):
    with closing(sqlite3.connect(tmp_path / "old.db")) as database:
        database.executescript((Path(__file__).parent / "log_format_1.sql").read_text())
    room = selector.AuctionRoom(tmp_path / "old.db")
    assert purses(room.status()) == [26, 28.5, 28]
    assert [lot.state for lot in room.status().lots] == ["sold", "to come", "sold", "retained", "to come"]
    assert {p.row_name: p.availability for p in room.values().players}["Zqabx"] == 0.5


def test_a_late_namesake_confuses_neither_a_cap_nor_a_correction(tmp_path, lots, rules):
    table = lots(0).replace({"Zqacx": "Abe Zqacx"})
    room = selector.AuctionRoom.start(
        tmp_path / "day.db", table, league=rules(), team="Owls", rating="value", max_bids={"Zqacx": "40 lakh"}
    )
    room.sell("Zqacx", "Hawks", "1cr")
    room.add("Bo Zqacx", "50 lakh", id="new", role="batter")
    assert purses(room.correct("Zqacx", "Hawks", "2cr")) == [30, 28, 30]
    assert room.adviser.model.caps[2] == 40 * LAKH


def test_a_late_entrant_is_told_whose_record_he_has(room):
    assert "rated as Jofra Archer (" in room.add("Jofra Archer", "1cr").notes[0]
    with pytest.raises(selector.UnknownNameError, match=r"id=.new."):
        room.add("Xqz Wvq", "1cr")


def test_retentions_are_not_asked_once_sales_have_begun(room):
    room.sell("#1", "Hawks", "1cr")
    with pytest.raises(selector.SelectorError, match="has begun"):
        room.retain()


def test_the_end_of_the_day_is_explained(tmp_path, lots, rules):
    table = lots(0).assign(overseas="no", retained=["yes"] * 12 + ["no"] * 4, team=["Owls"] * 12 + [""] * 4)
    table.loc[12:13, ["value", "base price (lakh)", "expected price (lakh)"]] = [[99, 50, 50], [99, 900, 900]]
    room = selector.AuctionRoom.start(
        tmp_path / "day.db", table, league=rules(), team="Owls", purse="1cr", rating="value", exclude="Zqaox"
    )
    assert room.bid("#14").reason == "The purse cannot spare his base price."
    assert room.bid("Zqaox").reason == "Your rules exclude him."
    for lot in range(13, 17):
        room.pass_on(f"#{lot}")
    assert "Worth recalling: Zqamx." in room.plan().notes
