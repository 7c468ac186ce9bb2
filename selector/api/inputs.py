"""Keeping a command from saving over a file that it reads."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from selector.errors import SelectorError
from selector.history.catalogue import DATA
from selector.sheets.settings import is_settings, read_settings


def _texts_in(value: object) -> Iterator[str]:
    """Every string or path, however deep in lists and tables."""
    if isinstance(value, str | Path):
        yield str(value)
    elif isinstance(value, list | tuple | dict):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _texts_in(each)


def _possible_inputs(arguments: object) -> Iterator[str | Path]:
    """Whatever these arguments might make Selector read. Most are not files at all, but names or rules."""
    yield from DATA.iterdir()
    for text in _texts_in(arguments):
        yield text
        yield re.split("[=:]", text, maxsplit=1)[-1].strip()  # as in --change against=rivals.csv
        yield from (Path(text, "register", name) for name in ("people.csv", "names.csv"))  # a copy of Cricsheet's site
        if is_settings(text):  # a scenario's opponent may be a sheet
            with suppress(SelectorError):  # which is reported when the file is read for use
                yield from _texts_in(read_settings(text, dict[str, Any]))


def _same_file(one: str | Path, other: str | Path) -> bool:
    """Through any link or spelling. Either may be yet to be made, as a new log is."""
    try:
        one, other = Path(one).expanduser().resolve(), Path(other).expanduser().resolve()
        return one == other or one.samefile(other)
    except OSError, ValueError, RuntimeError:  # it is missing, or could not be the name of a file
        return False


def check_not_an_input(output: str | Path, arguments: object) -> None:
    """Refuses an `output` that is one of the files that `arguments` name, or one of Selector's own tables."""
    if any(_same_file(each, output) for each in _possible_inputs(arguments)):
        raise SelectorError(f"{output} is an input of this command. Save the result under another name.")
