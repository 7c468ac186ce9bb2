"""The keys under which classes are stored in users' files, so that renaming a field cannot damage those files."""

from collections.abc import Callable
from dataclasses import fields, is_dataclass
from functools import cache
from typing import Any, TypeVar, get_args, get_type_hints

import msgspec

Class = TypeVar("Class", bound=type)

_KEYS: dict[type, dict[str, str]] = {}


def stored_as(keys: str) -> Callable[[Class], Class]:
    """Declares the key of each field of a dataclass or a Struct, in order and with spaces between.

    Rename a field freely. To add, drop or change a key is to change a file format, which needs a new version.
    """

    def declare(kind: Class) -> Class:
        names = [field.name for field in (fields(kind) if is_dataclass(kind) else msgspec.structs.fields(kind))]
        _KEYS[kind] = dict(zip(names, keys.split(), strict=True))
        return kind

    return declare


def stored_keys(kind: type) -> dict[str, str]:
    """Each field's key. A class that declares none cannot be stored."""
    if kind not in _KEYS:
        raise TypeError(f"{kind.__name__} is stored in users' files, so it needs @stored_as.")
    return _KEYS[kind]


def to_json(value: object) -> bytes:
    plain = msgspec.to_builtins(value, enc_hook=int)  # NumPy's integers, and sums of money
    return msgspec.json.encode(_renamed(plain, _classes_in(type(value)), to_keys=True))


def from_json(content: bytes, kind: Any) -> Any:
    """Raises `msgspec.DecodeError` unless it is a `kind`, which may be a union or a list of stored classes."""
    plain = _renamed(msgspec.json.decode(content), _classes_in(kind), to_keys=False)
    return msgspec.convert(plain, kind, str_keys=True)


def _classes_in(kind: Any) -> tuple[type, ...]:
    """The dataclasses and Structs that a type such as `tuple[Lot, ...] | None` may hold."""
    if isinstance(kind, type) and (is_dataclass(kind) or issubclass(kind, msgspec.Struct)):
        return (kind,)
    return tuple(each for part in get_args(kind) for each in _classes_in(part))


@cache
def _layout(kind: type, to_keys: bool) -> dict[str, tuple[str, Any]]:
    """Maps each field's name to its key, or the reverse, along with the classes it holds and whether it is a dict."""
    types = get_type_hints(kind)
    return {
        name if to_keys else key: (key if to_keys else name, (_classes_in(types[name]), _is_table(types[name])))
        for name, key in stored_keys(kind).items()
    }


def _is_table(kind: Any) -> bool:
    return getattr(kind, "__origin__", None) is dict


def _renamed(plain: Any, classes: tuple[type, ...], is_table: bool = False, *, to_keys: bool) -> Any:
    """Plain data for one of `classes`, or for a list or dict of them, with field names turned to keys or back."""
    if not classes or not isinstance(plain, dict | list | tuple):
        return plain
    if not isinstance(plain, dict):
        return [_renamed(each, classes, to_keys=to_keys) for each in plain]
    if is_table:
        return {name: _renamed(each, classes, to_keys=to_keys) for name, each in plain.items()}
    tagged = (kind for kind in classes if len(classes) == 1 or _tag(kind) == plain.get("type"))
    layout = _layout(next(tagged, classes[0]), to_keys)
    renamed = {"type": plain["type"]} if "type" in plain else {}
    for name in (name for name in plain if name in layout):
        new_name, holds = layout[name]
        renamed[new_name] = _renamed(plain[name], *holds, to_keys=to_keys)
    return renamed


def _tag(kind: Any) -> object:
    """What a Struct in a union has under "type"."""
    return kind.__struct_config__.tag
