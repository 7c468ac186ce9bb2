"""Every error that a user can cause. Each message names the cause and the way out."""

from collections.abc import Iterator
from contextlib import contextmanager

from selector.advice import Message


class SelectorError(Exception):
    """Bad input, or data that is missing or damaged. It is given the parts of a `Message`, which is its `args[0]`."""

    def __init__(self, *parts: object) -> None:
        super().__init__(Message(*parts))


class ArgumentError(SelectorError, TypeError):
    """A function was given a keyword that it lacks, or a value of the wrong type."""


class UnknownNameError(SelectorError):
    """A typed name fits nobody. `candidates` describes the nearest."""

    def __init__(self, message: str, candidates: tuple[str, ...] = ()) -> None:
        super().__init__(message)
        self.candidates = candidates


class AmbiguousNameError(UnknownNameError):
    """A typed name fits several."""


class NoLegalTeamError(SelectorError):
    """No side from the pool satisfies the rules. `conflict` is a smallest set of them, and `mends` the ways out."""

    def __init__(self, message: str, conflict: tuple[str, ...] = (), mends: tuple[str, ...] = ()) -> None:
        super().__init__(message)
        self.conflict, self.mends = conflict, mends


class TooLittleHistoryError(SelectorError):
    """A method has too few matches to learn from."""


@contextmanager
def advising(*way_out: object) -> Iterator[None]:
    """Adds the way out to the message for a name that fits nobody."""
    try:
        yield
    except AmbiguousNameError:
        raise
    except UnknownNameError as error:
        raise UnknownNameError(Message(error, " ", *way_out), error.candidates) from None
