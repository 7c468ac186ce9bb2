"""Merging new and revised match files into the stored tables."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from selector.errors import SelectorError
from selector.history.archive import CorruptMatchError, MatchFile, open_matches
from selector.history.cricsheet import Match
from selector.history.files import replacing
from selector.history.parse import SCHEMAS, Tables
from selector.history.progress import report
from selector.history.store import Store

WHOLE_COPY = "all_json.zip"
UNPLAYED = "not yet played"


def read_table(store: Store, name: str) -> pa.Table:
    try:
        return pq.read_table(store.table(name))
    except (OSError, pa.ArrowException) as error:
        raise SelectorError(
            f"The stored history is damaged ({error}). Run `selector update --reset`, and then update again."
        ) from error


def _origins(store: Store, matches: list[dict[str, Any]]) -> dict[str, str]:
    """For each match that came from a whole copy of Cricsheet, which copy.

    Format 1 did not record that. If it had read a whole site, each match that has a competition code counts.
    """
    if store.table("origins").exists():
        return {row["match"]: row["origin"] for row in read_table(store, "origins").to_pylist()}
    return {row["match"]: "unknown" for row in matches if row["code"] and store.full_downloads}


@dataclass
class Intake:
    """What a source added to the previous store, and what it could not."""

    previous: Store | None
    new: int = 0
    revised: int = 0
    withdrawn: set[str] = field(default_factory=set)
    listed: dict[str, str] = field(default_factory=dict)  # every match that was read -> its copy of Cricsheet, if any
    whole_copies: dict[str, date] = field(default_factory=dict)  # by origin: the last day in its file of everything
    unsupported: dict[str, str] = field(default_factory=dict)  # match -> its kind
    corrupt: dict[str, str] = field(default_factory=dict)  # match -> what is wrong with it
    _tables: Tables = field(default_factory=Tables)
    _added: set[str] = field(default_factory=set)

    def __post_init__(self) -> None:
        rows = read_table(self.previous, "matches").to_pylist() if self.previous else []
        self._stored = {row["match"]: (row["checksum"], row["revision"]) for row in rows}
        self._days = {row["match"]: row["date"] for row in rows}
        self._origins = _origins(self.previous, rows) if self.previous else {}

    @property
    def matches(self) -> int:
        return len(self._stored) + self.new - len(self.withdrawn)

    @property
    def skipped(self) -> dict[str, int]:
        return dict(Counter(self.unsupported.values()) + Counter(corrupt=len(self.corrupt)))

    @property
    def changed(self) -> bool:
        return bool(self.new or self.revised or self.withdrawn)

    def read(self, path: Path, origin: str = "") -> None:
        """Take in the new and revised matches of a zip, a folder or a file.

        `origin` names the source, if it is a copy of all Cricsheet's matches or a part of such a copy.
        """
        with open_matches(path) as files:
            for done, file in enumerate(files, start=1):
                self.listed[file.id] = origin or self.listed.get(file.id, "")
                try:
                    self._add_if_new(file)
                except CorruptMatchError as error:
                    self.corrupt[file.id] = str(error)
                report(f"Reading {path.name}", done, len(files))
            if path.name == WHOLE_COPY and (days := [self._days[file.id] for file in files if file.id in self._days]):
                self.whole_copies[origin] = max(days)

    def _add_if_new(self, file: MatchFile) -> None:
        checksum, revision = self._stored.get(file.id, (None, 0))
        if file.checksum == checksum or file.id in self._added or self.unsupported.get(file.id, UNPLAYED) != UNPLAYED:
            return
        match = file.decode(Match)
        if kind := match.info.unsupported or (None if match.played else UNPLAYED):
            self.unsupported[file.id] = kind
        elif match.meta.revision >= revision:
            self._tables.add(file, match)
            self._added.add(file.id)
            self._days[file.id] = max(match.info.dates)
            self.unsupported.pop(file.id, None)
            self.new += checksum is None
            self.revised += checksum is not None

    def missing_from(self, origin: str) -> set[str]:
        """The stored matches that came from Cricsheet, and that this whole copy of it should have but lacks.

        One that came from another copy may only be later than this one. The user's own matches are never missing.
        """
        last_day = self.whole_copies[origin]
        return {
            match
            for match, came_from in self._origins.items()
            if match not in self.listed and (came_from == origin or self._days[match] <= last_day)
        }

    def write_origins(self, store: Store) -> None:
        """Store which copy of Cricsheet each match came from."""
        origins = self._origins | {
            match: origin for match, origin in self.listed.items() if origin and match in self._days
        }
        remaining = {match: origin for match, origin in origins.items() if match not in self.withdrawn}
        with replacing(store.table("origins")) as draft:
            pq.write_table(pa.table({"match": list(remaining), "origin": list(remaining.values())}), draft)

    def write(self, store: Store) -> None:
        """Store the previous tables, with new matches added, revised ones replaced and withdrawn ones removed."""
        superseded = pa.array(sorted(self._added | self.withdrawn), pa.string())
        for name, table in self._tables.to_arrow().items():
            if self.previous:
                old = read_table(self.previous, name).cast(SCHEMAS[name])
                table = pa.concat_tables([old.filter(pc.invert(pc.is_in(old["match"], superseded))), table])
            pq.write_table(table, store.table(name), compression="zstd")
