"""The user's history on disk.

Each update writes a new folder and then renames one small file to point at it. Until that rename, readers
and a later update see the previous data, whole.
"""

import json
import logging
import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from datetime import date
from pathlib import Path

import msgspec
lazy from filelock import FileLock, Timeout
lazy from platformdirs import user_data_path

from selector.cricket.stored import from_json, stored_as, to_json
from selector.errors import SelectorError
from selector.history.files import cause, flush

FORMAT_VERSION = 2
POINTER = "current.json"


class DamagedPointerError(SelectorError):
    """The file that says which edition is in use cannot be read."""


def home() -> Path:
    """The folder of the user's data: SELECTOR_HOME, or else the platform's usual one."""
    if chosen := os.environ.get("SELECTOR_HOME"):
        return Path(chosen).expanduser()
    return user_data_path("cricket-selector", appauthor=False)


@stored_as("edition full_downloads only complete_to version")
@dataclass(frozen=True)
class Store:
    """One complete state of the history, and of the model fitted on it."""

    edition: str
    full_downloads: dict[str, str] = field(default_factory=dict, hash=False)  # site -> when it was fetched whole
    only: bool = False  # whether answers rest on this history alone, without the built-in model
    complete_to: date | None = None  # the last day in the latest copy of all Cricsheet's matches that it has read
    version: int = FORMAT_VERSION

    @property
    def folder(self) -> Path:
        return home() / "history" / self.edition

    @property
    def model(self) -> Path:
        return self.folder / "model.npz"

    def table(self, name: str) -> Path:
        return self.folder / f"{name}.parquet"


def current() -> Store | None:
    """The store that the last finished update left, if there was one."""
    pointer = home() / POINTER
    try:
        content = pointer.read_bytes()
        if json.loads(content)["version"] > FORMAT_VERSION:
            raise SelectorError(f"The history in {home()} was written by a newer Selector: upgrade to read it.")
        store: Store = from_json(content, Store)
        return store
    except FileNotFoundError, NotADirectoryError:
        return None
    except OSError as error:
        raise SelectorError(f"Cannot read {pointer}: {cause(error)}. Set SELECTOR_HOME to another folder.") from error
    except (ValueError, KeyError, TypeError, msgspec.DecodeError) as error:
        raise DamagedPointerError(f"{pointer} is damaged. Run `selector update --reset`.") from error


def required(purpose: str) -> Store:
    """The current store. If there is none, the error says that `purpose` needs one."""
    if store := current():
        return store
    raise SelectorError(f"{purpose} needs the match history: run `selector update` first.")


@contextmanager
def if_writable() -> Iterator[None]:
    """Log a failure to write a cache and carry on, so that a full or read-only home still gives answers."""
    try:
        yield
    except OSError as error:
        logging.getLogger(__name__).warning("Cannot write in %s (%s), so this fit is not kept.", home(), cause(error))


@contextmanager
def drafting(afresh: bool = False) -> Iterator[Store]:
    """An empty store to fill and `publish`, with every other update locked out meanwhile.

    It has the settings of the store in use, unless it starts `afresh`, which also works if that one is damaged.
    """
    editions = home() / "history"
    editions.mkdir(parents=True, exist_ok=True)
    try:
        lock = FileLock(home() / "update.lock").acquire(blocking=False)
    except Timeout:
        raise SelectorError("Another `selector update` is running. Try again when it has finished.") from None
    with lock:
        previous = _current_if_readable() if afresh else current()
        _remove_all_but(previous)
        try:
            # Not mkdtemp, whose folder nobody else could read in a shared home.
            (draft := Store(f"edition-{secrets.token_hex(6)}")).folder.mkdir()
            yield draft if afresh or not previous else replace(previous, edition=draft.edition, version=FORMAT_VERSION)
        finally:
            # The edition just replaced stays until the next update, as another command may be reading it.
            _remove_all_but(previous, _current_if_readable())


def _current_if_readable() -> Store | None:
    with suppress(DamagedPointerError):
        return current()
    return None


def _remove_all_but(*kept: Store | None) -> None:
    for folder in set((home() / "history").glob("edition-*")) - {store.folder for store in kept if store}:
        shutil.rmtree(folder, ignore_errors=True)


def publish(store: Store) -> None:
    """Make a filled draft the current store, in one atomic rename."""
    # Drafted in the edition, so that what a kill leaves behind goes when the edition does.
    (pointer := store.folder / POINTER).write_bytes(to_json(store))
    for path in filter(Path.is_file, store.folder.iterdir()):
        flush(path)
    pointer.replace(home() / POINTER)


def withdraw() -> None:
    """Go back to the built-in model. Nothing else in the home folder, such as an auction's log, is touched."""
    (home() / POINTER).unlink(missing_ok=True)
