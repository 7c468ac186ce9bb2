"""Match files in a zip or a folder, listed with their checksums so that unchanged ones are never read."""

import re
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from typing import TypeVar

import msgspec

from selector.errors import SelectorError
from selector.history.cricsheet import Header

LARGEST_MATCH = 20 * 2**20  # bytes; a five-day match is under 2 MB
MOST_FILES, LARGEST_UNPACKED = 200_000, 16 * 2**30  # ten times all of Cricsheet's
MOST_COMPRESSION = 200  # match files shrink about thirtyfold in a zip
# What zipfile raises on damaged bytes. An OSError may also be the disk's.
DAMAGED_ZIP_ERRORS = (OSError, ValueError, RuntimeError, EOFError, zipfile.BadZipFile, zlib.error)
README_LINE = re.compile(r"^\d{4}-\d\d-\d\d - \w+ - (\w+) - \w+ - (\S+) - ", re.MULTILINE)

H = TypeVar("H", bound=Header)


class CorruptMatchError(SelectorError):
    """One match file cannot be used."""


@dataclass(frozen=True)
class MatchFile:
    """One match's JSON file, which is read only on demand."""

    id: str
    code: str  # the competition's, from the README; may be empty
    size: int
    checksum: int
    read: Callable[[], bytes]

    def decode(self, schema: type[H]) -> H:
        """Read the file as a `Header` or a whole `Match`. Raises `CorruptMatchError` if it is not valid."""
        if self.size > LARGEST_MATCH:
            raise CorruptMatchError(f"it is larger than {LARGEST_MATCH >> 20} MB")
        try:
            return msgspec.json.decode(self.read().decode("utf-8-sig"), type=schema)
        except (msgspec.DecodeError, *DAMAGED_ZIP_ERRORS) as error:
            raise CorruptMatchError(str(error)) from error


@contextmanager
def open_matches(path: Path) -> Iterator[list[MatchFile]]:
    """The match files in a zip or a folder, or the one match file at `path`."""
    if not path.exists():
        raise SelectorError(f"There is no file or folder '{path}'.")
    with ExitStack() as stack:
        try:
            if path.is_dir():
                loose = _loose_files(sorted(path.rglob("*.json")), sorted(path.rglob("README.txt")))
                files = _without_hidden(loose, path)
            elif path.suffix.lower() == ".json":
                files = _loose_files([path], [])
            else:
                files = _without_hidden(_zipped_files(stack.enter_context(zipfile.ZipFile(path)), path), path)
        except OSError as error:
            raise SelectorError(f"Cannot read {error.filename or path}: {error.strerror or error}.") from error
        except DAMAGED_ZIP_ERRORS as error:
            raise SelectorError(f"'{path.name}' is not a zip file, or it is damaged or cut short.") from error
        yield files


def _without_hidden(files: list[MatchFile], path: Path) -> list[MatchFile]:
    # Names that start with a dot are an operating system's, such as the resource forks in a Mac's zip.
    if matches := [file for file in files if not file.id.startswith(".")]:
        return matches
    raise SelectorError(f"'{path.name}' holds no Cricsheet match files (*.json).")


def _competition_codes(readmes: Iterable[bytes]) -> dict[str, str]:
    """Each match's competition code, by match id, from Cricsheet's README files."""
    return {match: code for text in readmes for code, match in README_LINE.findall(text.decode(errors="replace"))}


def _loose_files(paths: list[Path], readmes: list[Path]) -> list[MatchFile]:
    codes = _competition_codes(readme.read_bytes() for readme in readmes if readme.stat().st_size <= LARGEST_MATCH)
    files = []
    for path in filter(Path.is_file, paths):
        size = path.stat().st_size
        checksum = zlib.crc32(path.read_bytes()) if size <= LARGEST_MATCH else 0
        files.append(MatchFile(path.stem, codes.get(path.stem, ""), size, checksum, path.read_bytes))
    return files


def _read_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    """A member's bytes. `ZipFile.read` would inflate up to a gigabyte of one that understates its size."""
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):  # the rest inflate without limit
        raise ValueError("it is not packed by deflate, so unpack the zip and give the folder")
    with archive.open(member) as file:
        return file.read(member.file_size + 1)


def _zipped_files(archive: zipfile.ZipFile, source: Path) -> list[MatchFile]:
    size_limit = min(LARGEST_UNPACKED, LARGEST_MATCH + MOST_COMPRESSION * source.stat().st_size)
    # A larger member is never unpacked, so that it costs only itself.
    unpacked_size = sum(member.file_size for member in archive.infolist() if member.file_size <= LARGEST_MATCH)
    if len(archive.infolist()) > MOST_FILES or unpacked_size > size_limit:
        raise SelectorError(
            f"'{source.name}' holds more than the limit for a zip of its size: {MOST_FILES:,} files,"
            f" and {size_limit >> 20:,} MB unpacked. If they are match files, unpack it and give the folder."
        )
    members = [(PurePosixPath(member.filename), member) for member in archive.infolist()]
    readmes = [m for path, m in members if path.name == "README.txt" and m.file_size <= LARGEST_MATCH]
    codes = _competition_codes(_read_member(archive, readme) for readme in readmes)
    return [
        MatchFile(
            path.stem, codes.get(path.stem, ""), member.file_size, member.CRC, partial(_read_member, archive, member)
        )
        for path, member in members
        if path.suffix == ".json"
    ]
