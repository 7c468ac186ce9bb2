"""Which player, team or ground a typed name means: the one resolver behind every command, rule and search box.

It never chooses in silence. `find` takes only a name that fits one entry; `resolve` also takes a star before his
namesakes, or a name spelt another way, and gives a note to show; `search` lists what a box should offer.
"""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, chain

lazy from rapidfuzz import fuzz, process

from selector.errors import AmbiguousNameError, UnknownNameError
from selector.identity.names import LONGEST_NAME, Fit, Matcher, NameEntry, Words, has_initials, person_fit, words
from selector.identity.sounds import sounds_of

MOST_CANDIDATES = 8
BETTER_KNOWN = 3  # times the career fame, at which "Steve Smith" vies with an obscure "Steven Smith" for that name
STAR, OUTSHINES = 5, 8  # a current star has this much recent fame, and this many times any namesake's
NEAR_MISS = 80  # RapidFuzz's similarity, out of 100, from which a spelling is offered

Scopes = Sequence[Sequence[NameEntry]]
"""Where to look, the narrowest first, such as a team's players and then everyone."""


@dataclass(frozen=True)
class Resolution:
    key: int
    notes: tuple[str, ...] = ()  # how the name was read, if it could have been read another way


def _words_of(text: str) -> Words:
    """The words of a text, which is first cut to a length that is cheap to compare."""
    return words(text[:LONGEST_NAME])


def all_fits(typed: str, entries: Sequence[NameEntry], matcher: Matcher) -> list[tuple[Fit, NameEntry]]:
    """Every entry that the text could mean, and how well it fits."""
    typed_words = _words_of(typed)
    if len(typed_words) == 1 and (by_id := [(Fit.WHOLE, entry) for entry in entries if entry.id == typed_words[0]]):
        return by_id
    likely = (entry for entry in entries if typed_words and typed_words[-1] in entry.letters)
    return [(fit, entry) for entry in likely if (fit := matcher(typed_words, entry))]


def best_fits(typed: str, entries: Sequence[NameEntry], matcher: Matcher) -> tuple[Fit, list[NameEntry]]:
    """The best fit of the text to any entry, and the entries that fit so well."""
    return _best_of(all_fits(typed, entries, matcher))


def _best_of(fits: Sequence[tuple[Fit, NameEntry]]) -> tuple[Fit, list[NameEntry]]:
    best = max((fit for fit, _ in fits), default=Fit.NONE)
    return best, [entry for fit, entry in fits if fit is best]


def _contenders(typed: str, scopes: Scopes, matcher: Matcher) -> list[NameEntry]:
    """Those whom the text may mean, from the first scope in which anything fits; the best known first."""
    for scope in scopes:
        fits = all_fits(typed, scope, matcher)
        best, found = _best_of(fits)
        if best is Fit.WHOLE and not has_initials(typed):  # a scorecard's name is exact
            fame = BETTER_KNOWN * max(entry.career_fame for entry in found)
            found += [entry for fit, entry in fits if Fit.PART < fit < best and entry.career_fame > fame]
        elif Fit.PART < best < Fit.WHOLE and scope is not scopes[-1]:
            # That is weak evidence beside somebody else who has exactly this name.
            widest, namesakes = best_fits(typed, scopes[-1], matcher)
            found += namesakes if widest is Fit.WHOLE else []
        if found:
            return sorted(found, key=lambda entry: -entry.recent_fame)
    return []


def _listing(entries: Sequence[NameEntry], most: int = MOST_CANDIDATES) -> str:
    more = [f"and {len(entries) - most} more"] if len(entries) > most else []
    return "; ".join([*map(str, entries[:most]), *more])


def _name_error(typed: str, found: Sequence[NameEntry], scopes: Scopes, kind: str) -> UnknownNameError:
    """The error for a name that fits several entries, `found`, or none."""
    if found:
        way_out = "Type one of these names, or its id." if found[0].id else "Type more of the name."
        candidates = tuple(map(str, found[:MOST_CANDIDATES]))
        return AmbiguousNameError(f"'{typed}' could be: {_listing(found)}. {way_out}", candidates)
    near = _near_misses(typed, scopes)[:MOST_CANDIDATES]
    offer = f" Did you mean: {_listing(near)}?" if near else ""
    return UnknownNameError(f"'{typed[:LONGEST_NAME]}' is not a {kind}.{offer}", tuple(map(str, near)))


def find(typed: str, scopes: Scopes, matcher: Matcher, kind: str) -> int:
    """The key of the one entry that fits. `kind` words the error, such as "team in the match records"."""
    if len(found := _contenders(typed, scopes, matcher)) != 1:
        raise _name_error(typed, found, scopes, kind)
    return found[0].key


def resolve(typed: str, scopes: Scopes, kind: str) -> Resolution:
    """The player meant, for a caller who can show a note of how the name was read."""
    exact = _contenders(typed, scopes, person_fit)
    found = exact or _by_sound(typed, _near_misses(typed, scopes[-1:]))
    if not found or not all(_outshines(found[0], other) for other in found[1:]):
        raise _name_error(typed, exact, scopes, kind)
    chosen, *others = found
    if exact and len(scopes) > 1 and not has_initials(typed):  # a far better known namesake may be out of scope
        fame = BETTER_KNOWN * chosen.career_fame
        others += [each for each in _contenders(typed, scopes[-1:], person_fit) if each.career_fame > fame]
    if others:
        return Resolution(chosen.key, (f"Read '{typed}' as {chosen}, not {_listing(others, 3)}. An id settles it.",))
    sure = exact and person_fit(words(typed), chosen) not in (Fit.INITIALS, Fit.SHORT_FORM)
    return Resolution(chosen.key, () if sure else (f"Read '{typed}' as {chosen}.",))


def _outshines(star: NameEntry, namesake: NameEntry) -> bool:
    """Whether `star` is so much better known that the name means him. A past great is not outshone by his son."""
    current = star.recent_fame >= max(STAR, OUTSHINES * namesake.recent_fame)
    return current and star.career_fame >= namesake.career_fame


def _by_sound(typed: str, entries: Sequence[NameEntry]) -> list[NameEntry]:
    """The entries with a whole name that sounds like the typed one, the best known first."""
    typed_words = _words_of(typed)
    sound = sounds_of(chain(typed_words, *(words(name) for entry in entries for name in entry.names)))

    def spoken(name: str) -> str:
        return "".join(sound[word] for word in _words_of(name))

    alike = [entry for entry in entries if len(typed_words) > 1 and spoken(typed) in map(spoken, entry.names)]
    return sorted(alike, key=lambda entry: -entry.recent_fame)


def _near_misses(typed: str, scopes: Scopes) -> list[NameEntry]:
    """The entries spelt most like it, from the first scope that has any."""
    typed_words = _words_of(typed)
    forms = {" ".join(typed_words), " ".join([word[0] for word in typed_words[:-1]] + list(typed_words[-1:]))}
    for scope in scopes:
        spellings = [entry.parts if len(typed_words) == 1 else entry.spellings for entry in scope]
        targets, ends = list(chain.from_iterable(spellings)), list(accumulate(map(len, spellings)))
        found = (
            (scope[bisect_right(ends, at)], similarity)
            for form in sorted(forms)
            for _, similarity, at in process.extract(
                form, targets, scorer=fuzz.ratio, score_cutoff=NEAR_MISS, limit=None
            )
        )
        nearest = sorted(found, key=lambda pair: (-pair[1], -pair[0].recent_fame, pair[0].key))
        if nearest:
            return list(dict.fromkeys(entry for entry, _ in nearest))
    return []


def _are_prefixes(typed_words: Sequence[str], parts: Sequence[str]) -> bool:
    """Whether each typed word begins one of the parts of a name."""
    return all(any(part.startswith(word) for part in parts) for word in typed_words)


def search(typed: str, entries: Sequence[NameEntry], matcher: Matcher, *, near_misses: bool = True) -> list[NameEntry]:
    """What a search box offers, best first: what the text fits, then what it begins; or else its near misses.

    Among equals a usual name comes before another, then the better known, then a name that starts with the text; and
    then the order of `entries` holds. A blank text offers everything.
    """
    if not typed.strip():
        return list(entries)
    if not (typed_words := _words_of(typed)):
        return []

    def rank(fit: Fit, entry: NameEntry) -> tuple[int, bool, float, bool]:
        usual = words(entry.name)
        by_other_name = fit < Fit.SHORT_FORM and not _are_prefixes(typed_words, usual)
        return (
            -fit,
            by_other_name,
            -entry.recent_fame - entry.career_fame,
            not _are_prefixes(typed_words[:1], usual[:1]),
        )

    fits = {
        entry: Fit.NONE
        for entry in entries
        if typed_words[-1] in entry.letters and _are_prefixes(typed_words, entry.parts)
    }
    fits |= {entry: fit for fit, entry in all_fits(typed, entries, matcher)}
    if not fits and near_misses:
        return _near_misses(typed, [entries])
    return sorted(fits, key=lambda entry: rank(fits[entry], entry))


def is_certain(typed: str, offered: Sequence[NameEntry], matcher: Matcher) -> bool:
    """Whether the first that `search` offered may be taken unseen.

    It may if it alone has that whole name or id, or if nothing else was offered and it is no near miss.
    """
    fit, best = best_fits(typed, offered, matcher)
    if fit is Fit.WHOLE:
        return len(best) == 1
    typed_words = _words_of(typed)
    by_name = not "".join(typed_words).isdigit()  # a number that is no id is not a part of a name
    return by_name and len(offered) == 1 and (bool(fit) or _are_prefixes(typed_words, offered[0].parts))
