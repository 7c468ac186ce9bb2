"""The arguments that most public functions share, from the forms in which people give them."""

from collections.abc import Sequence
from datetime import date, datetime
from pathlib import Path
from typing import Any, Protocol, runtime_checkable

from selector.cricket.formats import Format
from selector.errors import SelectorError


@runtime_checkable
class Frame(Protocol):
    """A pandas DataFrame, named so that types can mention it without importing pandas."""

    @property
    def columns(self) -> Any: ...


Sheet = str | Path | Frame
Source = Sheet | Sequence[Sheet]  # of players: sheets, a team's name or players' names
Day = str | date | None
Names = str | Sequence[str]  # one by one, or with commas between
RuleTexts = str | Path | Sequence[str | Path]  # rules, or TOML files of them


def day(value: Day) -> date | None:
    """A date, from a date, a datetime or text such as "2025-03-22". None stays None."""
    if not isinstance(value, str):
        return value.date() if isinstance(value, datetime) else value
    try:
        return date.fromisoformat(value.strip().replace("/", "-"))
    except ValueError:
        raise SelectorError(f"Cannot read the date '{value[:40]}'. Write it year first, like 2025-03-22.") from None


def format_of(text: str | None) -> Format | None:
    return Format.parse(text) if text else None
