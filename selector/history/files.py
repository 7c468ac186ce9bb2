"""Files that appear whole or not at all."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from selector.cricket.errors import SelectorError


def cause(error: OSError) -> str:
    """In the system's words, without the name of a temporary file."""
    return os.strerror(error.errno) if error.errno else str(error)


def flush(path: Path) -> None:
    with path.open("rb+") as file:
        os.fsync(file.fileno())


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A file to write, which takes the place of `path` only once it is complete."""
    with tempfile.TemporaryDirectory(prefix=".writing-", dir=path.parent) as folder:
        draft = Path(folder) / path.name
        yield draft
        flush(draft)
        draft.replace(path)


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise SelectorError(f"Cannot save {path}: {cause(error)}.") from error


def destination(path: Path, overwrite: bool) -> Path:
    """The file that a user's `path` would write, which for a link is what it leads to."""
    with _explained(path):
        target = path.resolve()
        if not target.parent.is_dir():
            raise SelectorError(f"Cannot save {path}: there is no folder '{path.parent}'.")
        if target.exists() and not target.is_file():
            raise SelectorError(f"Cannot save {path}: it is not a file. Choose another name.")
        if target.exists() and not overwrite:
            raise SelectorError(f"{path} exists. Choose another name, or use --overwrite (in Python, overwrite=True).")
        if not all(os.access(each, os.W_OK) for each in (target.parent, target) if each.exists()):
            raise SelectorError(f"Cannot save {path}: you may not write there. Choose another name or folder.")
    return target


@contextmanager
def saving(path: Path, overwrite: bool) -> Iterator[Path]:
    """`replacing`, for a file that the user named. One that is overwritten keeps its permissions."""
    target = destination(path, overwrite)
    with _explained(path), replacing(target) as draft:
        yield draft
        if target.exists():
            draft.chmod(target.stat().st_mode)
