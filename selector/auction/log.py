"""The file of a live auction: an SQLite database of how it began and of every event since. Nothing is ever erased."""

import os
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from datetime import date
from pathlib import Path, PurePath
from typing import Any
from urllib.parse import quote
from zlib import crc32

import msgspec

from selector.auction.events import Event, Listed
from selector.auction.state import Lot, Seat
from selector.cricket.stored import from_json, stored_as, to_json
from selector.errors import SelectorError

FORMAT_VERSION = 1
APPLICATION = int.from_bytes(b"SLCT")
LOCK_TIMEOUT = 20.0  # seconds to wait for another writer


@stored_as("league lots seats listed team as_of terms")
class LogHeader(msgspec.Struct, frozen=True):
    """How the auction began."""

    league: dict[str, Any]  # as in a TOML file
    lots: tuple[Lot, ...]
    seats: tuple[Seat, ...]
    listed: tuple[Listed, ...]  # [lot]
    team: str  # the user's; empty for none
    as_of: date | None
    options: dict[str, Any]  # keywords of `AuctionOptions`


def _checksum(number: int, body: bytes) -> int:
    """A row's CRC, as SQLite does not notice a changed row. The header's number is 0."""
    return crc32(body, number)


def _uri(path: PurePath) -> str:
    """A URI that opens the file but never creates it.

    Slashes are escaped too. `as_uri` would give file://server/ for a network share, which SQLite refuses.
    """
    return f"file:{quote(os.fsencode(path), safe='')}?mode=rw"


@contextmanager
def _connected(path: Path) -> Iterator[sqlite3.Connection]:
    try:
        address = _uri(path.resolve())
        with closing(sqlite3.connect(address, timeout=LOCK_TIMEOUT, isolation_level=None, uri=True)) as database:
            database.execute("PRAGMA synchronous = EXTRA")  # a commit returns only once it is on the disk
            database.execute("PRAGMA fullfsync = ON")  # and on macOS, not merely in the drive's cache
            yield database
    # Bytes that are not text may be in a typed name, or in SQLite's own message about a damaged file.
    except (sqlite3.Error, msgspec.DecodeError, UnicodeError) as error:
        raise SelectorError(f"Cannot use the auction log {path}: {error}. Nothing was changed.") from error


def _file_info(database: sqlite3.Connection) -> tuple[int, int, int]:
    """Its application, its format's version, and how many tables it has."""
    ((application, version, tables),) = database.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
    )
    return application, version, tables


def is_vacant(path: Path) -> bool:
    """Whether there is no file at `path`, or only an empty one, such as a start that was cut short leaves."""
    if not path.exists():
        return True
    try:
        with _connected(path) as database:
            return not any(_file_info(database))
    except SelectorError:  # a damaged log, or some other file
        return False


class Log:
    def __init__(self, path: str | Path) -> None:
        self.path = Path(path).expanduser()
        missing = SelectorError(f"There is no auction log at {self.path}. Begin one with `selector auction start`.")
        if not self.path.is_file():
            raise missing
        with _connected(self.path) as database:
            application, version, tables = _file_info(database)
            if application != APPLICATION:
                raise SelectorError(f"{self.path} is not an auction log.") if tables else missing
            if version > FORMAT_VERSION:
                raise SelectorError(f"{self.path} was written by a newer Selector: upgrade to read it.")
            self._body = self._opening(database)
            self.opening: LogHeader = from_json(self._body, LogHeader)

    def _opening(self, database: sqlite3.Connection) -> bytes:
        body, checksum = database.execute("SELECT CAST(body AS BLOB), checksum FROM opening").fetchone() or (b"", None)
        if not body or checksum != _checksum(0, body):
            raise SelectorError(f"The list in the auction log {self.path} is damaged. Use a copy, or start another.")
        return bytes(body)

    @staticmethod
    def create(path: str | Path, opening: LogHeader) -> None:
        """Makes a log in one transaction, never replacing another file. If killed, it leaves an empty one."""
        path, body = Path(path).expanduser(), to_json(opening)
        taken = SelectorError(f"{path} exists, and may hold an auction. Choose another name for the log.")
        try:
            if not is_vacant(path):
                raise taken
            if not path.exists():  # else closing it would drop any lock that this process has on it
                path.touch()
        except OSError as error:
            raise SelectorError(f"Cannot begin the auction log {path}: {error.strerror}.") from error
        with _connected(path) as database:
            database.execute("BEGIN IMMEDIATE")
            if any(_file_info(database)):
                raise taken
            database.execute(f"PRAGMA application_id = {APPLICATION}")
            database.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
            database.execute("CREATE TABLE opening (body TEXT NOT NULL, checksum INTEGER)")
            database.execute(
                "CREATE TABLE events (number INTEGER PRIMARY KEY, time DEFAULT CURRENT_TIMESTAMP, body TEXT, checksum)"
            )
            database.execute("INSERT INTO opening VALUES (?, ?)", (body.decode(), _checksum(0, body)))
            database.execute("COMMIT")

    def _events(self, database: sqlite3.Connection) -> list[Event]:
        if self._opening(database) != self._body:
            raise SelectorError(f"{self.path} now holds another auction. Open it again.")
        rows = database.execute("SELECT CAST(body AS BLOB), checksum FROM events ORDER BY number").fetchall()
        for number, (body, checksum) in enumerate(rows, 1):
            if not body or checksum != _checksum(number, body):
                raise SelectorError(
                    f"The auction log {self.path} is damaged at event {number}; those before it are whole. Keep a copy,"
                    f" run `DELETE FROM events WHERE number >= {number}` on it in sqlite3, and enter the rest again."
                )
        return list(from_json(b"[%b]" % b",".join(body for body, _ in rows), list[Event]))

    def events(self) -> list[Event]:
        with _connected(self.path) as database:
            return self._events(database)

    def append(self, decide: Callable[[Sequence[Event]], Event]) -> list[Event]:
        """Appends the event that `decide` returns, and returns all the events.

        `decide` is given every earlier event, with other writers locked out, and raises to refuse.
        """
        with _connected(self.path) as database:
            database.execute("BEGIN IMMEDIATE")
            events = self._events(database)
            events.append(decide(events))
            number, body = len(events), to_json(events[-1])
            row = (number, body.decode(), _checksum(number, body))
            database.execute("INSERT INTO events (number, body, checksum) VALUES (?, ?, ?)", row)
            database.execute("COMMIT")
        return events
