"""Users' TOML files: of rules, and of scenarios."""

import re
from pathlib import Path
from typing import TypeVar

import msgspec

from selector.errors import SelectorError

T = TypeVar("T")

LARGEST_FILE = 2 * 2**20
# tomllib's memory grows with the square of a dotted key's depth.
DEEP_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){12}""")


class Rulebook(msgspec.Struct, forbid_unknown_fields=True):
    rules: list[str] | str = []
    preset: str | None = None


def is_settings(name: object) -> bool:
    return isinstance(name, str | Path) and str(name).strip().lower().endswith(".toml")


def read_settings[T](name: str | Path, shape: type[T]) -> T:
    path = Path(name).expanduser()
    try:
        if path.stat().st_size > LARGEST_FILE:
            raise SelectorError(f"{path.name} is larger than the limit, {LARGEST_FILE >> 20} MB.")
        if DEEP_KEY.search(text := path.read_text(encoding="utf-8-sig")):
            raise SelectorError(f"{path.name} has a dotted key with more than the limit, 12 parts.")
        return msgspec.toml.decode(text, type=shape)
    except UnicodeDecodeError:
        raise SelectorError(f"{path.name} is not UTF-8 text, which TOML must be.") from None
    except RecursionError:
        raise SelectorError(f"Cannot read {path}: its lists or tables are nested too deeply.") from None
    except (OSError, ValueError, msgspec.DecodeError) as error:
        raise SelectorError(f"Cannot read {path}: {getattr(error, 'strerror', None) or error}.") from error
