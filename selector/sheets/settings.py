"""Users' TOML files: of rules, and of scenarios."""

from pathlib import Path
from typing import TypeVar

import msgspec

from selector.cricket.errors import SelectorError
from selector.sheets.grid import LARGEST_FILE

T = TypeVar("T")


class Rulebook(msgspec.Struct, forbid_unknown_fields=True):
    rules: list[str] | str = []
    preset: str | None = None


def is_settings(name: object) -> bool:
    return isinstance(name, str | Path) and str(name).strip().lower().endswith(".toml")


def read_settings(name: str | Path, shape: type[T]) -> T:
    path = Path(name).expanduser()
    try:
        if path.stat().st_size > LARGEST_FILE:
            raise SelectorError(f"{path.name} is larger than the limit, {LARGEST_FILE >> 20} MB.")
        return msgspec.toml.decode(path.read_text(encoding="utf-8-sig"), type=shape)
    except UnicodeDecodeError:
        raise SelectorError(f"{path.name} is not UTF-8 text, which TOML must be.") from None
    except (OSError, RecursionError, msgspec.DecodeError) as error:
        raise SelectorError(f"Cannot read {path}: {getattr(error, 'strerror', None) or error}.") from error
