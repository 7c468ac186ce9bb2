"""Match files in a zip or a folder, listed with their checksums so that unchanged ones are never read."""

import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from typing import TypeVar

import msgspec

from selector.cricket.errors import SelectorError
from selector.history.cricsheet import Header

LARGEST_MATCH = 20 * 2**20  # bytes; a five-day match is under 2 MB
README_LINE = re.compile(r"^\d{4}-\d\d-\d\d - \w+ - (\w+) - \w+ - (\S+) - ", re.MULTILINE)

H = TypeVar("H", bound=Header)


class CorruptMatchError(SelectorError):
    """One match file cannot be used."""


@dataclass(frozen=True)
class MatchFile:
    id: str
    code: str  # the competition's, from the README; may be empty
    size: int
    checksum: int
    read: Callable[[], bytes]

    def decode(self, shape: type[H]) -> H:
        if self.size > LARGEST_MATCH:
            raise CorruptMatchError(f"it is larger than {LARGEST_MATCH >> 20} MB")
        try:
            return msgspec.json.decode(self.read().decode("utf-8-sig"), type=shape)
        except (msgspec.DecodeError, ValueError, RuntimeError, EOFError, zipfile.BadZipFile, zlib.error) as error:
            raise CorruptMatchError(str(error)) from error


@contextmanager
def open_matches(path: Path) -> Iterator[list[MatchFile]]:
    """The match files in a zip or a folder, or the one match file at `path`."""
    if not path.exists():
        raise SelectorError(f"There is no file or folder '{path}'.")
    if path.is_dir():
        yield _some(_loose(sorted(path.rglob("*.json")), sorted(path.rglob("README.txt"))), path)
    elif path.suffix.lower() == ".json":
        yield _loose([path], [])
    else:
        try:
            archive = zipfile.ZipFile(path)
        except zipfile.BadZipFile:
            raise SelectorError(f"'{path.name}' is not a zip file, or it is cut short.") from None
        with archive:
            yield _some(_zipped(archive), path)


def _some(found: list[MatchFile], path: Path) -> list[MatchFile]:
    # Names that start with a dot are an operating system's, such as the resource forks in a Mac's zip.
    if matches := [file for file in found if not file.id.startswith(".")]:
        return matches
    raise SelectorError(f"'{path.name}' holds no Cricsheet match files (*.json).")


def _codes(readmes: list[bytes]) -> dict[str, str]:
    text = b"\n".join(readmes).decode(errors="replace")
    return {match: code for code, match in README_LINE.findall(text)}


def _loose(paths: list[Path], readmes: list[Path]) -> list[MatchFile]:
    codes = _codes([readme.read_bytes() for readme in readmes])
    found = []
    for path in filter(Path.is_file, paths):
        size = path.stat().st_size
        checksum = zlib.crc32(path.read_bytes()) if size <= LARGEST_MATCH else 0
        found.append(MatchFile(path.stem, codes.get(path.stem, ""), size, checksum, path.read_bytes))
    return found


def _zipped(archive: zipfile.ZipFile) -> list[MatchFile]:
    members = [(PurePosixPath(member.filename), member) for member in archive.infolist()]
    readmes = [m for path, m in members if path.name == "README.txt" and m.file_size <= LARGEST_MATCH]
    try:
        codes = _codes([archive.read(readme) for readme in readmes])
    except (RuntimeError, zipfile.BadZipFile, zlib.error) as error:
        raise SelectorError(f"The zip is damaged: {error}.") from error
    return [
        MatchFile(path.stem, codes.get(path.stem, ""), member.file_size, member.CRC, partial(archive.read, member))
        for path, member in members
        if path.suffix == ".json"
    ]
