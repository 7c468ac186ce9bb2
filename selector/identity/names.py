"""Names as people type them, and how well one fits a player, a team or a ground. `resolver` chooses by these fits."""

import re
import unicodedata
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property, lru_cache

from selector.identity.pet_names import FORMAL
from selector.identity.sounds import MOHAMMAD

LONGEST_NAME = 200

Words = tuple[str, ...]


@dataclass(frozen=True)
class NameEntry:
    """Something with a name. `key` is what a search returns, and `id` is a code that tells namesakes apart."""

    key: int
    name: str
    aliases: tuple[str, ...] = ()
    detail: str = ""
    id: str | None = None
    career_fame: float = 0.0  # a player's matches, those below the top level counting for little
    recent_fame: float = 0.0  # the same, with the older ones weighted down

    @property
    def names(self) -> tuple[str, ...]:
        return (self.name, *self.aliases)

    @cached_property
    def letters(self) -> str:
        """All its names run together. Whatever fits it ends in a word that is found here."""
        return "".join(words(" ".join(self.names)))

    @cached_property
    def spellings(self) -> Words:
        return tuple(" ".join(words(name)) for name in self.names)

    @cached_property
    def parts(self) -> Words:
        """Its spellings, and each word of them."""
        return (*self.spellings, *" ".join(self.spellings).split())

    def __str__(self) -> str:
        notes = ", ".join(filter(None, [self.detail, self.id and f"id {self.id}"]))
        return f"{self.name} ({notes})" if notes else self.name


class Fit(IntEnum):
    """How closely typed words match a name; higher is closer."""

    NONE = 0
    PART = 1  # "Bumrah"
    INITIALS = 2  # "Jasprit Bumrah" for one who is known only as "JJ Bumrah"
    SHORT_FORM = 3  # "J Bumrah" or "Jas Bumrah"
    WHOLE = 4


Matcher = Callable[[Words, NameEntry], Fit]


@lru_cache(maxsize=1 << 16)
def words(text: str) -> Words:
    """The words of a name, without case, accents or punctuation."""
    bare = re.sub(r"['\u2019\u0300-\u036f]", "", unicodedata.normalize("NFKD", text).casefold())
    return tuple(re.findall(r"[^\W_]+", bare))


def squashed(name: str) -> str:
    """A name's words run together, as a key that ignores case, accents, spaces and punctuation."""
    return "".join(words(name))


def names_in(value: str | Sequence[str]) -> list[str]:
    """Names given one by one, or separated by commas."""
    texts = [value] if isinstance(value, str) else value
    return [name.strip() for text in texts for name in text.replace(";", ",").split(",") if name.strip()]


def has_initials(name: str) -> bool:
    """Whether a name starts as "AR Patel" and "M. Shahrukh Khan" do."""
    first, _, rest = name.partition(" ")
    return first.isupper() and bool(rest) and (len(first) <= 2 or not rest.isupper())


def first_names(names: Sequence[str]) -> set[str]:
    """The first names among a player's spellings. A middle name is not one: Tom Curran is not Kevin."""
    written_out = [parts for name in names if not has_initials(name) and len(parts := words(name)) > 1]
    after_prefix = {parts[1] for parts in written_out if len(parts) > 2 and re.fullmatch(MOHAMMAD, parts[0])}
    return {parts[0] for parts in written_out} | after_prefix


def answers_to(typed: str, known: Collection[str]) -> bool:
    """Whether a word is one of a player's `known` first names, or a short, long or pet form of one."""
    formal = {name for first_name in known for name in (first_name, *FORMAL.get(first_name, ()))}
    if any(name.startswith(form) for name in formal for form in (typed, *FORMAL.get(typed, ()))):
        return True
    # "Samuel" may be a Sam, unless that Sam is known to be Samantha.
    shortened = (name for name in known if typed.startswith(name))
    return any(not any(other != name and other.startswith(name) for other in known) for name in shortened)


def place_fit(typed: Words, entry: NameEntry) -> Fit:
    """How well the words fit any of a team's or a ground's names."""
    spellings = list(map(words, entry.names))
    if any("".join(typed) == "".join(spelling) for spelling in spellings):
        return Fit.WHOLE
    return Fit.PART if set(typed) <= {word for spelling in spellings for word in spelling} else Fit.NONE


def person_fit(typed: Words, entry: NameEntry) -> Fit:
    """How well the words fit a player. One word is only ever part of a name, as many share it."""
    spellings, usual = list(filter(None, map(words, entry.names))), set(words(entry.name))
    whole = any("".join(typed) == "".join(spelling) for spelling in spellings)
    if len(typed) == 1:
        ends = (end for spelling in spellings for end in (spelling[0], spelling[-1]))
        return Fit.PART if whole or typed[0] in usual or typed[0] in ends else Fit.NONE
    if whole:
        return Fit.WHOLE
    if set(typed) <= usual:
        return Fit.SHORT_FORM
    fits = [
        _given_names_fit(typed[:cut], entry)
        for cut in range(1, len(typed))
        if any(spelling[cut - len(typed) :] == typed[cut:] for spelling in spellings)
    ]
    surname = any(typed == words(name)[1:] for name in entry.names if has_initials(name))  # "de Silva"
    return max(Fit.PART if surname else Fit.NONE, *fits, Fit.NONE)


def _given_names_fit(given_names: Words, entry: NameEntry) -> Fit:
    """How well the words before a surname fit one who has that surname."""
    known = first_names(entry.names)
    initials = [squashed(name.split()[0]) for name in entry.names if has_initials(name)]
    if all(len(word) == 1 for word in given_names):
        letters = "".join(given_names)
        fits = any(recorded.startswith(letters) for recorded in (*initials, *(name[0] for name in known)))
        return Fit.SHORT_FORM if fits else Fit.NONE
    if known:
        others = all(
            word in entry.parts or any(word[0] in recorded[1:] for recorded in initials) for word in given_names[1:]
        )
        return Fit.SHORT_FORM if answers_to(given_names[0], known) and others else Fit.NONE
    firsts = (given_names[0], *FORMAL.get(given_names[0], ()))
    forms = {"".join(word[0] for word in (first, *given_names[1:])) for first in firsts}
    return Fit.INITIALS if any(recorded.startswith(form) for recorded in initials for form in forms) else Fit.NONE
