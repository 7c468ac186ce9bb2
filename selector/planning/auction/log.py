"""The file of a live auction: an SQLite database of how it began and of every event since. Nothing is ever erased."""

import os
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import msgspec

from selector.cricket.errors import SelectorError
from selector.cricket.sales import Lot, Seat
from selector.planning.auction.events import Event, Listed

FORMAT_VERSION = 1
APPLICATION = int.from_bytes(b"SLCT")
PATIENCE = 20.0  # seconds to wait for another writer


class Opening(msgspec.Struct, frozen=True):
    league: dict[str, Any]  # as in a TOML file
    lots: tuple[Lot, ...]
    seats: tuple[Seat, ...]
    listed: tuple[Listed, ...]  # [lot]
    team: str  # the user's; empty for none
    as_of: date | None
    terms: dict[str, Any]


@contextmanager
def _connected(path: Path, mode: str, shown: Path) -> Iterator[sqlite3.Connection]:
    try:
        address = f"{path.resolve().as_uri()}?mode={mode}"
        with closing(sqlite3.connect(address, PATIENCE, isolation_level=None, uri=True)) as database:
            database.execute("PRAGMA synchronous = EXTRA")  # a commit returns only once it is on the disk
            yield database
    except (sqlite3.Error, msgspec.DecodeError) as error:
        raise SelectorError(f"Cannot use the auction log {shown}: {error}. Nothing was changed.") from error


class Log:
    def __init__(self, path: str | Path) -> None:
        self.path = Path(path).expanduser()
        if not self.path.is_file():
            raise SelectorError(f"There is no auction log at {self.path}. Begin one with `selector auction start`.")
        with _connected(self.path, "rw", self.path) as database:
            ((application, version),) = database.execute("SELECT * FROM pragma_application_id, pragma_user_version")
            if application != APPLICATION:
                raise SelectorError(f"{self.path} is not an auction log.")
            if version > FORMAT_VERSION:
                raise SelectorError(f"{self.path} was written by a newer Selector: upgrade to read it.")
            self._body = self._opening(database)
            self.opening = msgspec.json.decode(self._body, type=Opening)

    @staticmethod
    def _opening(database: sqlite3.Connection) -> str:
        return "".join(body for (body,) in database.execute("SELECT body FROM opening"))

    @staticmethod
    def create(path: str | Path, opening: Opening) -> None:
        """The file appears whole or not at all, and never in place of another."""
        path = Path(path).expanduser()
        try:
            with TemporaryDirectory(dir=path.parent, prefix=".selector-") as folder:
                with _connected(draft := Path(folder) / "log", "rwc", path) as database:
                    database.executescript(
                        f"PRAGMA application_id = {APPLICATION}; PRAGMA user_version = {FORMAT_VERSION};"
                        "CREATE TABLE opening (body TEXT NOT NULL);"
                        "CREATE TABLE events (number INTEGER PRIMARY KEY, time DEFAULT CURRENT_TIMESTAMP, body TEXT);"
                    )
                    database.execute(
                        "INSERT INTO opening VALUES (?)", [msgspec.json.encode(opening, enc_hook=int).decode()]
                    )
                os.link(draft, path)
        except FileExistsError:
            raise SelectorError(f"{path} exists, and may hold an auction. Choose another name for the log.") from None
        except OSError as error:
            raise SelectorError(f"Cannot begin the auction log {path}: {error.strerror}.") from error

    def _events(self, database: sqlite3.Connection) -> list[Event]:
        if self._opening(database) != self._body:
            raise SelectorError(f"{self.path} now holds another auction. Open it again.")
        bodies = [body for (body,) in database.execute("SELECT body FROM events ORDER BY number")]
        return msgspec.json.decode(f"[{','.join(bodies)}]", type=list[Event])

    def events(self) -> list[Event]:
        with _connected(self.path, "rw", self.path) as database:
            return self._events(database)

    def append(self, decide: Callable[[Sequence[Event]], Event]) -> list[Event]:
        """`decide` sees every earlier event, with other writers held off, and raises to refuse. Returns them all."""
        with _connected(self.path, "rw", self.path) as database:
            database.execute("BEGIN IMMEDIATE")
            events = self._events(database)
            events.append(decide(events))
            database.execute("INSERT INTO events (body) VALUES (?)", [msgspec.json.encode(events[-1]).decode()])
            database.execute("COMMIT")
        return events
