"""Files that appear whole or not at all."""

import os
import secrets
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
lazy import fcntl

from selector.advice import Advice
from selector.errors import SelectorError


def cause(error: OSError) -> str:
    """The system's description of the error, without the name of a temporary file."""
    return os.strerror(error.errno) if error.errno else str(error)


def flush(path: Path) -> None:
    """Returns once the file is on the disk."""
    with path.open("rb+") as file:
        os.fsync(file.fileno())
        if sys.platform == "darwin":  # where fsync gets it only as far as the drive's cache
            with suppress(OSError):  # a network drive may not offer this
                fcntl.fcntl(file, fcntl.F_FULLFSYNC)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A file to write, with the same ending as `path`, which takes its place only once it is complete."""
    # Not from tempfile, whose folders are private: on Windows a file stays so after it is moved out of one.
    draft = path.with_name(f".writing-{secrets.token_hex(8)}{path.suffix}")
    draft.touch(exist_ok=False)
    try:
        yield draft
        flush(draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def _explaining_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except PermissionError as error:  # Windows will not replace a file that Excel has open
        raise SelectorError(f"Cannot save {path}: {cause(error)}. If another program has it open, close it.") from error
    except OSError as error:
        raise SelectorError(f"Cannot save {path}: {cause(error)}.") from error


def destination(path: Path, overwrite: bool) -> Path:
    """The file that saving to a user's `path` would write, with links resolved. Raises if it may not be written."""
    with _explaining_errors(path):
        with suppress(FileNotFoundError, NotADirectoryError):
            path.stat()  # raises for a name that is too long or a loop of links, which `exists` may hide
        target = path.resolve()
        if not target.parent.is_dir():
            raise SelectorError(f"Cannot save {path}: there is no folder '{path.parent}'.")
        if target.exists() and not target.is_file():
            raise SelectorError(f"Cannot save {path}: it is not a file. Choose another name.")
        if target.suffix.lower() != path.suffix.lower():  # such as an auction's log, or a file of rules
            raise SelectorError(f"Cannot save {path}: it is a link to another kind of file, {target}.")
        if target.exists() and not overwrite:
            raise SelectorError(f"{path} exists. Choose another name, or use ", Advice("overwrite", True), ".")
        if not all(os.access(each, os.W_OK) for each in (target.parent, target) if each.exists()):
            raise SelectorError(f"Cannot save {path}: you may not write there. Choose another name or folder.")
    return target


@contextmanager
def saving(path: Path, overwrite: bool) -> Iterator[Path]:
    """`replacing`, for a file that the user named. One that is overwritten keeps its permissions."""
    target = destination(path, overwrite)
    with _explaining_errors(path), replacing(target) as draft:
        if target.exists():
            draft.chmod(target.stat().st_mode)
        yield draft
