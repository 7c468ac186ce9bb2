"""Merging new and revised match files into the stored tables."""

from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from selector.cricket.errors import SelectorError
from selector.history.archive import CorruptMatchError, MatchFile, open_matches
from selector.history.cricsheet import Match
from selector.history.parse import SCHEMAS, Tables
from selector.history.progress import report
from selector.history.store import Store

UNPLAYED = "not yet played"


def read_table(store: Store, name: str) -> pa.Table:
    try:
        return pq.read_table(store.table(name))
    except (OSError, pa.ArrowException) as error:
        raise SelectorError(
            f"The stored history is damaged ({error}). Delete {store.folder.parents[1]} and run `selector update`."
        ) from error


@dataclass
class Intake:
    """What a source added to the previous store, and what it could not."""

    previous: Store | None
    new: int = 0
    revised: int = 0
    unsupported: dict[str, str] = field(default_factory=dict)  # match -> its kind
    corrupt: dict[str, str] = field(default_factory=dict)  # match -> its fault
    _tables: Tables = field(default_factory=Tables)
    _taken: set[str] = field(default_factory=set)

    def __post_init__(self) -> None:
        rows = read_table(self.previous, "matches").to_pylist() if self.previous else []
        self._stored = {row["match"]: (row["checksum"], row["revision"]) for row in rows}

    @property
    def matches(self) -> int:
        return len(self._stored) + self.new

    @property
    def skipped(self) -> dict[str, int]:
        return dict(Counter(self.unsupported.values()) + Counter(corrupt=len(self.corrupt)))

    def read(self, path: Path) -> None:
        with open_matches(path) as files:
            for done, file in enumerate(files, start=1):
                try:
                    self._take(file)
                except CorruptMatchError as error:
                    self.corrupt[file.id] = str(error)
                report(f"Reading {path.name}", done, len(files))

    def _take(self, file: MatchFile) -> None:
        checksum, revision = self._stored.get(file.id, (None, 0))
        if file.checksum == checksum or file.id in self._taken or self.unsupported.get(file.id, UNPLAYED) != UNPLAYED:
            return
        match = file.decode(Match)
        if kind := match.info.unsupported or (None if match.played else UNPLAYED):
            self.unsupported[file.id] = kind
        elif match.meta.revision >= revision:
            self._tables.add(file, match)
            self._taken.add(file.id)
            self.unsupported.pop(file.id, None)
            self.new += checksum is None
            self.revised += checksum is not None

    def write(self, store: Store) -> None:
        taken = pa.array(sorted(self._taken), pa.string())
        for name, table in self._tables.to_arrow().items():
            if self.previous:
                old = read_table(self.previous, name).cast(SCHEMAS[name])
                table = pa.concat_tables([old.filter(pc.invert(pc.is_in(old["match"], taken))), table])
            pq.write_table(table, store.table(name), compression="zstd")
