"""A log that has been damaged, or whose start was cut short."""

import os
import re
import sqlite3
from contextlib import closing
from pathlib import PureWindowsPath

import pytest

import selector
from selector.auction import log


@pytest.fixture
def start(tmp_path, lots, rules):
    return lambda: selector.AuctionRoom.start(tmp_path / "day.db", lots(0, 40), league=rules(), rating="value")


def execute(path, statement):
    with closing(sqlite3.connect(path)) as database:
        database.executescript(statement)


def test_a_changed_or_missing_row_is_named_and_the_way_out_works(start):
    room = start()
    first = room.sell("#1", "Owls", "1cr")
    room.sell("#2", "Owls", "2cr"), room.sell("#3", "Owls", "3cr")
    whole = room.path.read_bytes()
    bodies = ("NULL", "x'ff'", "replace(body, '20000000', '21000000')")
    for damage in ("DELETE FROM events", *(f"UPDATE events SET body = {body}" for body in bodies)):
        room.path.write_bytes(whole)
        execute(room.path, f"{damage} WHERE number = 2")
        with pytest.raises(selector.SelectorError, match="damaged at event 2") as refusal:
            room.undo()
        execute(room.path, re.findall("`(.*)`", str(refusal.value))[0])
        assert room.status().teams == first.teams
    execute(room.path, "UPDATE opening SET body = replace(body, 'keeper', 'kipper')")
    with pytest.raises(selector.SelectorError, match=r"The list in .* is damaged"):
        selector.AuctionRoom(room.path)


def test_a_start_that_was_killed_can_be_repeated_on_a_drive_without_links(start, tmp_path, monkeypatch):
    monkeypatch.delattr("os.link")
    (tmp_path / "day.db").touch()
    with pytest.raises(selector.SelectorError, match="no auction log"):
        selector.AuctionRoom(tmp_path / "day.db")
    assert len(start().sell("#1", "Owls", "1cr").events) == 1


@pytest.mark.parametrize("statement", ["", "CREATE TABLE gone (a); DROP TABLE gone"], ids=["no bytes", "no tables"])
def test_an_empty_log_is_the_same_as_none(run, home, lots, rules, tmp_path, statement):
    without = run("auction", "value", "--json").json
    home.mkdir(exist_ok=True)
    execute(home / "auction.db", statement)
    assert run("auction", "value", "--json").json == without
    assert "Begin one with `selector auction start`" in run("auction", "status").err
    lots(0, 40).to_csv(tmp_path / "list.csv", index=False)
    assert run("auction", "start", tmp_path / "list.csv", "--rules", rules(), "--rating", "value").status == 0
    assert len(run("auction", "value", "--json").json["players"]) == 40


def test_a_damaged_log_is_not_taken_for_an_empty_one(run, home):
    home.mkdir()
    (home / "auction.db").write_bytes(b"damaged" * 100)
    done = run("auction", "plan")
    assert (done.status, "Cannot use the auction log" in done.err) == (2, True)


@pytest.mark.skipif(os.name == "nt", reason="there the name would be of a real share")
def test_sqlite_reads_the_address_of_a_network_share_as_its_path(tmp_path, monkeypatch):
    share = PureWindowsPath(r"\\server\cricket\day #1 100% ₹.db")
    monkeypatch.chdir(tmp_path)
    execute(tmp_path / str(share), "PRAGMA user_version = 7")
    with closing(sqlite3.connect(log._uri(share), uri=True)) as database:
        assert database.execute("PRAGMA user_version").fetchall() == [(7,)]


def test_a_commit_waits_for_the_disk_on_every_system(start):
    with log._connected(start().path) as database:
        assert database.execute("PRAGMA fullfsync").fetchall() == [(1,)]
        assert database.execute("PRAGMA synchronous").fetchall() == [(3,)]  # EXTRA
