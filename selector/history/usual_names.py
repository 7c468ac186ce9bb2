"""The name that a player is known by, such as "Axar Patel" for the scorecard's "AR Patel"."""

import re
from collections.abc import Sequence

from selector.identity.names import has_initials, squashed, words

# Sri Lankans write their family's names first, and may go by any of the given names that follow.
FAMILY_NAME_FIRST = ("Sri Lanka",)
PARTICLES = ("al", "da", "de", "del", "den", "der", "du", "la", "le", "ten", "ter", "van", "von")


def is_written_out(name: str) -> bool:
    """Whether it has a first name and a surname, unlike "R Sharma", "Gowtham K", "Surya" and "van Niekerk"."""
    first, _, rest = name.partition(" ")
    return len(rest) > 1 and not has_initials(name) and first.lower() not in PARTICLES


def could_be_same_person(scorecard_name: str, full_name: str) -> bool:
    """Whether the two names have the same initial, or the start of a word in common.

    The attribute table has a few rows under other people's ids. A marriage changes only the surname.
    """
    scorecard_words, full_letters = words(scorecard_name), squashed(full_name)
    return (
        not full_letters
        or full_letters[0] in scorecard_words[0]
        or any(len(word) > 2 and word[:4] in full_letters for word in scorecard_words)
    )


def everyday_names(scorecard_name: str, variants: Sequence[str], full_name: str, country: str) -> list[str]:
    """His usual name, and then any others that he may go by.

    It is from the scorecard, or else the register's `variants`, or else his full name. If nothing writes out his
    initials, it is the scorecard's as it stands.
    """
    scorecard_name = re.sub(r" \(\d+\)$", "", scorecard_name)  # Cricsheet numbers some namesakes
    if not has_initials(scorecard_name):
        return [scorecard_name]
    initials, surname = scorecard_name.split(maxsplit=1)
    written_out = sorted(filter(is_written_out, variants), key=lambda name: (len(name), name))
    short = [name for name in written_out if len(name.split()) <= len(scorecard_name.split())]
    short.sort(key=lambda name: not squashed(name).endswith(squashed(surname)))
    # A lone initial, as in "N Thushara" or the register's "W Hasaranga", tells which given name he uses.
    used_initials = {
        parts[0] for parts in map(words, (initials, *variants)) if parts and len(parts[0]) == 1 and len(parts) <= 2
    }
    shortened = (
        _shortened(name, surname, used_initials, country) for name in (full_name, *written_out) if is_written_out(name)
    )
    return [*short[:1], *next(shortened, [])] or [scorecard_name]


def _shortened(full_name: str, surname: str, used_initials: set[str], country: str) -> list[str]:
    """A given name with the surname, for each given name that he may use; the likeliest first."""
    parts = full_name.split()
    spans = ((start, end) for start in reversed(range(len(parts))) for end in range(start + 1, len(parts) + 1))
    start, end = next(
        (span for span in spans if squashed("".join(parts[slice(*span)])) == squashed(surname)),
        (len(parts) - 1, len(parts)),
    )
    while start > 1 and parts[start - 1].lower() in PARTICLES:
        start -= 1
    if start == 0:  # the scorecard goes by his own name, as in the south of India
        return [" ".join(parts[: max(end, 2)])]
    given_names = parts[:start]
    if country in FAMILY_NAME_FIRST:
        personal = [name for name in given_names if not name.lower().endswith(("ge", "gedera", "gedara"))]
        given_names = personal or given_names
        likeliest = [*given_names[-2:], *given_names[:-2]]
    else:
        likeliest = [
            given_names[0],
            *(name for name in given_names[1:] if name[0].lower() in used_initials - {given_names[0][0].lower()}),
        ]
    likeliest.sort(key=lambda name: name[0].lower() not in used_initials)
    return [" ".join([name, *parts[start:end]]) for name in likeliest]
