"""A log that has been damaged, or whose start was cut short."""

import re
import sqlite3
from contextlib import closing

import pytest

import selector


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
