"""Finding players, teams and grounds from what people type. It lists candidates; it never guesses."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property, lru_cache
from itertools import accumulate, chain

from selector.cricket.errors import AmbiguousNameError, UnknownNameError
from selector.cricket.pet_names import FORMAL

MOST_CANDIDATES = 8
LONGEST_NAME = 200
CROWD = 100  # among more people than this, a surname and a middle initial prove nothing
BETTER_KNOWN = 3  # times as many matches
NEAR_MISS = 80  # RapidFuzz's similarity, out of 100, from which a spelling is offered

Words = tuple[str, ...]


@dataclass(frozen=True)
class Entry:
    """Something with a name. `key` is what a search returns, and `id` is a code that settles any doubt."""

    key: int
    name: str
    aliases: tuple[str, ...] = ()
    detail: str = ""
    id: str | None = None
    matches: int = 0

    @cached_property
    def letters(self) -> str:
        """All its names run together. Whatever fits it ends in a word that is found here."""
        return "".join(words(" ".join((self.name, *self.aliases))))

    @cached_property
    def spellings(self) -> Words:
        return tuple(" ".join(words(name)) for name in (self.name, *self.aliases))

    @cached_property
    def parts(self) -> Words:
        """Its spellings, and each word of them."""
        return (*self.spellings, *" ".join(self.spellings).split())

    def __str__(self) -> str:
        notes = ", ".join(filter(None, [self.detail, self.id and f"id {self.id}"]))
        return f"{self.name} ({notes})" if notes else self.name


class Fit(IntEnum):
    NONE = 0
    PART = 1
    INITIALS = 2
    WHOLE = 3


Matcher = Callable[[Words, Entry], Fit]


@lru_cache(maxsize=1 << 16)
def words(text: str) -> Words:
    """The words of a name, without case, accents or punctuation."""
    bare = re.sub(r"['\u2019\u0300-\u036f]", "", unicodedata.normalize("NFKD", text).casefold())
    return tuple(re.findall(r"[^\W_]+", bare))


def squashed(name: str) -> str:
    return "".join(words(name))


def names_in(value: str | Sequence[str]) -> list[str]:
    """Names given one by one, or separated by commas."""
    given = [value] if isinstance(value, str) else value
    return [name.strip() for text in given for name in text.replace(";", ",").split(",") if name.strip()]


def place_fit(typed: Words, entry: Entry) -> Fit:
    """How well the words fit any of a team's or a ground's names."""
    spellings = [words(name) for name in (entry.name, *entry.aliases)]
    if any("".join(typed) == "".join(spelling) for spelling in spellings):
        return Fit.WHOLE
    return Fit.PART if set(typed) <= {word for spelling in spellings for word in spelling} else Fit.NONE


def person_fit(typed: Words, entry: Entry) -> Fit:
    """How well the words fit a player. One word is only ever part of a name, as many share it."""
    fit = place_fit(typed, entry)
    if len(typed) == 1:
        return min(fit, Fit.PART)
    if fit is Fit.WHOLE:
        return fit
    fits = (place_fit(each, entry) or _initials_fit(each, entry) for each in _readings(typed))
    return Fit.INITIALS if any(fits) else Fit.NONE


def _readings(typed: Words) -> list[Words]:
    """As typed, and with each formal name that the first may stand for."""
    return [(first, *typed[1:]) for first in (typed[0], *FORMAL.get(typed[0], ()))]


def _initials_fit(typed: Words, entry: Entry) -> bool:
    """Whether "Jasprit Bumrah" or "J Bumrah" could be the scorecard's "JJ Bumrah"."""
    first, *surname = words(entry.name) or ("",)
    given = typed[: -len(surname)]
    if not given or list(typed[len(given) :]) != surname:
        return False
    if not entry.name.split()[0].isupper():
        return len(given) == 1 and first.startswith(given[0])
    letters = iter(first)
    if not all(word[0] in letters for word in given):
        return False
    known = {word for alias in entry.aliases for word in words(alias)} - {first, *surname}
    return all(
        len(word) == 1 or not known or any(word.startswith(name) or name.startswith(word) for name in known)
        for word in given
    )


def all_fits(typed: str, entries: Sequence[Entry], matcher: Matcher) -> list[tuple[Fit, Entry]]:
    """Every entry that the text could mean, and how well it fits."""
    asked = words(typed[:LONGEST_NAME])
    if len(asked) == 1 and (by_id := [(Fit.WHOLE, entry) for entry in entries if entry.id == asked[0]]):
        return by_id
    likely = (entry for entry in entries if asked and asked[-1] in entry.letters)
    return [(fit, entry) for entry in likely if (fit := matcher(asked, entry))]


def best_fits(typed: str, entries: Sequence[Entry], matcher: Matcher) -> tuple[Fit, list[Entry]]:
    fits = all_fits(typed, entries, matcher)
    best = max((fit for fit, _ in fits), default=Fit.NONE)
    return best, [entry for fit, entry in fits if fit is best]


def _rivals(typed: str, entries: Sequence[Entry], matcher: Matcher, found: list[Entry]) -> list[Entry]:
    """Those known by initials who are much better known than anyone who has exactly the typed name."""
    fame = BETTER_KNOWN * max(entry.matches for entry in found)
    fits = all_fits(typed, entries, matcher)
    return [entry for fit, entry in fits if fit is Fit.INITIALS and entry.matches > fame and _leads(typed, entry)]


def _leads(typed: str, entry: Entry) -> bool:
    """Whether the typed first name is known to be his, or has his first initial and not just a later one."""
    firsts = [reading[0] for reading in _readings(words(typed))]
    return any(first[0] == entry.letters[0] or first in entry.parts for first in firsts)


def find(typed: str, scopes: Sequence[Sequence[Entry]], matcher: Matcher, kind: str) -> int:
    """The key of the one entry meant, from the first scope in which anything fits."""
    for scope in scopes:
        fit, found = best_fits(typed, scope, matcher)
        if fit is Fit.WHOLE:
            found = _rivals(typed, scope, matcher, found) + found
        elif fit is Fit.INITIALS and scope is not scopes[-1]:
            # Initials are weak evidence beside somebody else who has exactly this name.
            wide_fit, namesakes = best_fits(typed, scopes[-1], matcher)
            found += namesakes if wide_fit is Fit.WHOLE else []
        if fit is Fit.INITIALS and len(scope) > CROWD and len(found) == 1 and not _leads(typed, found[0]):
            raise UnknownNameError(f"'{typed}' may not be {found[0]}. If it is, type that or the id.", (str(found[0]),))
        if len(found) == 1:
            return found[0].key
        if found:
            listed = tuple(map(str, found[:MOST_CANDIDATES]))
            more = f"; and {len(found) - len(listed)} more" if len(found) > len(listed) else ""
            way_out = "Type one of these names, or its id." if found[0].id else "Type more of the name."
            raise AmbiguousNameError(f"'{typed}' could be: {'; '.join(listed)}{more}. {way_out}", listed)
    near = _near_misses(typed[:LONGEST_NAME], scopes)
    offer = f" Did you mean: {'; '.join(near)}?" if near else ""
    raise UnknownNameError(f"'{typed[:LONGEST_NAME]}' is not a {kind}.{offer}", near)


def _near_misses(typed: str, scopes: Sequence[Sequence[Entry]]) -> tuple[str, ...]:
    from rapidfuzz import fuzz, process

    asked = words(typed)
    forms = {" ".join(asked), " ".join([word[0] for word in asked[:-1]] + list(asked[-1:]))}

    for scope in scopes:
        spellings = [entry.parts if len(asked) == 1 else entry.spellings for entry in scope]
        targets, ends = list(chain.from_iterable(spellings)), list(accumulate(map(len, spellings)))
        found = (
            each
            for form in sorted(forms)
            for each in process.extract(form, targets, scorer=fuzz.ratio, score_cutoff=NEAR_MISS, limit=None)
        )
        owners = dict.fromkeys(
            bisect_right(ends, at) for _, _, at in sorted(found, key=lambda each: (-each[1], each[2]))
        )
        if owners:
            return tuple(str(scope[owner]) for owner in list(owners)[:MOST_CANDIDATES])
    return ()
