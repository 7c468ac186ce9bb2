"""Any result as a file: CSV, xlsx or one HTML page."""

import re
from collections.abc import Sequence
from pathlib import Path

from selector.advice import Wording
from selector.api.inputs import check_not_an_input
from selector.checking import public
from selector.cricket.player import Pool
from selector.errors import SelectorError
from selector.history.files import destination, saving
from selector.reports import catalogue
from selector.reports.text import Outlet, Part, parts_for, reworded
lazy from selector.reports.pages import page
lazy from selector.reports.spreadsheets import as_csv
lazy from selector.reports.workbooks import as_xlsx

SUFFIXES = (".html", ".xlsx", ".csv")


def _checked_suffix(suffix: str, name: str) -> str:
    if suffix.lower() not in SUFFIXES:
        raise SelectorError(f"Cannot save a report as '{name}': end the name in .html, .xlsx or .csv.")
    return suffix.lower()


def contents(result: object, suffix: str, parts: Sequence[Part] | None = None, wording: Wording = str) -> bytes:
    """The bytes of a result's file, in the format that the suffix names.

    `parts` is the report as a command showed it. A page keeps to that, and a spreadsheet has every row.
    """
    suffix, kind = _checked_suffix(suffix, suffix), catalogue.kind_of(result)
    if suffix == ".html":
        return page(result, reworded(parts or catalogue.report(result), wording)).html().encode()
    may_be_truncated = kind and catalogue.takes_top(kind)
    whole = parts_for(
        Outlet.SPREADSHEET, reworded(parts if parts and not may_be_truncated else catalogue.report(result), wording)
    )
    if suffix == ".csv":
        return as_csv(whole)
    return as_xlsx(whole, catalogue.kind_name(result))


def file_name(result: object, suffix: str) -> str:
    """A name for a download, such as "team-sheet-india-v-australia.html"."""
    names = dict.fromkeys([catalogue.kind_name(result), catalogue.title(result)])
    return "-".join(re.findall(r"[^\W_]+", " ".join(names).lower().replace("'", "")))[:80] + _checked_suffix(
        suffix, suffix
    )


def check_destination(name: str | Path, overwrite: bool = False) -> Path:
    """The path to save to. It raises for a name that `save` would refuse, so can be called before the work."""
    path = Path(name).expanduser()
    _checked_suffix(path.suffix, path.name)
    destination(path, overwrite)
    return path


@public
def save(result: object, path: str | Path, *, overwrite: bool = False) -> None:
    """Write a result as a file, which appears whole or not at all.

    Args:
        result: That of any function, such as `pick_xi`.
        path: A .html, .xlsx or .csv file.
        overwrite: Whether to replace the file if it exists.
    """
    check_not_an_input(path, result.sheets if isinstance(result, Pool) else ())
    target = check_destination(path, overwrite)
    write(target, contents(result, target.suffix), overwrite)


def write(path: Path, data: bytes, overwrite: bool) -> None:
    with saving(path.expanduser(), overwrite) as draft:
        draft.write_bytes(data)
