"""The arguments that most public functions share, from the forms in which people give them."""

from collections.abc import Iterator
from datetime import date, datetime

from selector.cricket.errors import SelectorError
from selector.cricket.formats import Format, Gender
from selector.ratings.model import Model
from selector.ratings.shelf import find_model, load_model

Day = str | date | None


def day(value: Day) -> date | None:
    if not isinstance(value, str):
        return value.date() if isinstance(value, datetime) else value
    try:
        return date.fromisoformat(value.strip().replace("/", "-"))
    except ValueError:
        raise SelectorError(f"Cannot read the date '{value[:40]}'. Write it year first, like 2025-03-22.") from None


def format_of(text: str | None) -> Format | None:
    return Format.parse(text) if text else None


def models_for(gender: str | None, as_of: Day) -> Iterator[Model]:
    """The gender's model; or with none given, the men's and then the women's."""
    found = False
    for each in () if gender else Gender:
        if model := find_model(each, day(as_of)):
            found = True
            yield model
    if not found:
        yield load_model(Gender.parse(gender or Gender.MALE), day(as_of))
