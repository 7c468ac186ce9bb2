"""Phrases that many notes and messages share."""

from collections.abc import Sequence
from datetime import date

MOST_LISTED = 15


def abridged_list(texts: Sequence[str], between: str = ", ", most: int = MOST_LISTED) -> str:
    """The first `most` texts joined, with a count of the rest."""
    more = [f"and {len(texts) - most} more"] if len(texts) > most else []
    return between.join([*texts[:most], *more])


def data_span(data_to: date, as_of: date) -> str:
    """How far the data runs: to `data_to` in the competition at hand, and to `as_of` in all."""
    others = f" in this competition, and as far as {as_of} in others" if data_to < as_of else ""
    return f"Data to {data_to}{others}."


def out_of_time(shortfall: str) -> str:
    return f"The search was stopped by its time limit. {shortfall}"


def time_limit_note(what: str, gap: float) -> str:
    """A note that a search hit its time limit, and that `what` may be up to `gap` better."""
    return out_of_time(f"{what} may be up to {gap:.3g} better.")
