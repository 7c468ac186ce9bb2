"""Whose names are like a written one, and by how much.

A weight is the log of how much likelier the name is to be written for that player than for a stranger. So a word
that they share counts by its rarity, and "Bumrah" says far more than "Singh".
"""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np

from selector.history.catalogue import listed
from selector.history.directory import People
from selector.identity.linkage.spellings import Spellings, alike, index, letter_bit
from selector.identity.names import LONGEST_NAME, Words, answers_to, first_names, words
from selector.identity.sounds import sounds_of

INITIAL = 2.5  # about one name in twelve begins with any given letter
SHORT_FORM = 2.5  # "Mitch" for "Mitchell"
RESPELT = -0.7  # the same sound in other letters
MISSPELT = -0.3  # for each point of similarity lost, out of 100
OTHER_NAME = -3.0  # a word has his initial, but is not the name that the initial is known to stand for
ANOTHER_PERSON = 0.5  # the most that a name weighs if his first name is known, and is not in it
ADDED = -2.0  # a written word that the record lacks
CLASH = -3.0  # besides, if the record has another word to spare
LEFT_OUT = (-2.5, -0.3, -2.5)  # the record's first word, one in the middle, and its last
REORDERED = -2.0  # the words are in another order
CORRELATED = 0.7  # what a word counts for beside a rarer one, as given names and surnames go together
MOST_WEIGHT = 14.0  # even the rarest name has a namesake somewhere
RARE = 8  # spellings; a word in more than this finds nobody without another word or initial that fits


@dataclass(frozen=True)
class _Comparison:
    """The words of a sheet's names, set against those on record."""

    people: People
    spellings: Spellings
    sound: dict[str, str]
    shared: dict[str, dict[str, float]]  # [written sound][sound on record]: the weight of taking one for the other


def likenesses(people: People, names: Sequence[str]) -> list[dict[int, float]]:
    """For each name, the weight in favour of each person whom it could mean, by his row."""
    spellings = index(people)
    readings = {name: list(_readings(name, spellings)) for name in names}
    sound = sounds_of(chain.from_iterable(chain.from_iterable(readings.values())))
    rarity = dict(zip(spellings.number, np.log(len(people.id) / spellings.bearers.clip(1)).tolist(), strict=True))
    shared = {
        written: {
            other: min(rarity[other], rarity.get(written, math.inf)) + MISSPELT * (100 - similarity)
            for other, similarity in others.items()
        }
        for written, others in alike(spellings, list(sound.values())).items()
    }
    comparison = _Comparison(people, spellings, sound, shared)
    found = {name: _person_weights(ways, comparison) for name, ways in readings.items()}
    return [found[name] for name in names]


def _readings(name: str, spellings: Spellings) -> Iterator[Words]:
    """The ways to take a name: with "AB" as initials or as a word, and "Surya Kumar" as two words or as one."""
    name = re.sub(r"\(\d\)", "", name[:LONGEST_NAME])
    plain = words(name)
    if not plain or re.search(r"\d", name):  # "Player 17" is nobody
        return
    yield plain
    titled = words(" ".join(filter(str.istitle, name.split())))
    for at, word in enumerate(plain):
        before, after = plain[:at], plain[at + 1 :]
        cased_as_initials = word not in titled and not before and (len(word) <= 4 or word not in spellings.sound)
        if len(plain) > 1 and 1 < len(word) <= 7 and (cased_as_initials or _looks_like_initials(word, spellings)):
            yield (*before, *word, *after)
        if after and word + after[0] in spellings.sound:
            yield (*before, word + after[0], *after[1:])
        for cut in range(3, len(word) - 2):
            if word[:cut] in spellings.sound and word[cut:] in spellings.sound:
                yield (*before, word[:cut], word[cut:], *after)


def _looks_like_initials(word: str, spellings: Spellings) -> bool:
    return set(word).isdisjoint("aeiouy") or (len(word) == 2 and word not in spellings.sound)


def _person_weights(readings: Sequence[Words], comparison: _Comparison) -> dict[int, float]:
    """The weight of each person whom the name could mean, from its best reading against his best spelling."""
    found: dict[int, float] = {}
    spellings = comparison.spellings
    for reading in readings:
        for spelling in _candidate_spellings(reading, comparison):
            person = int(spellings.owner[spelling])
            weight = _spelling_weight(reading, spellings[spelling], bool(spellings.written_out[person]), comparison)
            if weight > found.get(person, 0.0):
                found[person] = weight
    return {
        person: weight if weight <= ANOTHER_PERSON or _has_first_name(person, readings, comparison) else ANOTHER_PERSON
        for person, weight in found.items()
    }


def _has_first_name(person: int, readings: Sequence[Words], comparison: _Comparison) -> bool:
    """Whether the written name could hold his first name: by the resolver's test, but allowing for slips."""
    usual = str(comparison.people.name[person])
    known = first_names((usual, *listed(comparison.people.aliases[person])))
    sounds = {comparison.spellings.sound.get(name, name) for name in known}
    return not known or any(
        len(reading) == 1
        or set(reading) <= set(words(usual))
        or any(
            len(word) == 1
            or answers_to(word, known)
            or answers_to(comparison.sound[word], sounds)
            or not sounds.isdisjoint(comparison.shared[comparison.sound[word]])
            for word in reading
        )
        for reading in readings
    )


def _candidate_spellings(reading: Words, comparison: _Comparison) -> set[int]:
    """The spellings on record that have a word like one of the reading's, and so are worth weighing."""
    found: set[int] = set()
    for at, word in enumerate(reading):
        others = sum({letter_bit(other) for other in reading[:at] + reading[at + 1 :]})
        for sound in comparison.shared[comparison.sound[word]]:
            holders = comparison.spellings.holding(sound)
            if others and (len(holders) > RARE or sound != comparison.sound[word]):
                holders = holders[comparison.spellings.letters[holders] & others > 0]
            found.update(holders.tolist())
    return found


def _spelling_weight(reading: Words, record: Words, written_out: bool, comparison: _Comparison) -> float:
    """The weight of a reading against one spelling on record.

    Whole words are paired off, and then initials and short forms. What is left on either side counts against.
    """
    sounds = [comparison.spellings.sound[word] for word in record]
    spare = list(range(len(record)))
    places, gains, unpaired = [-1] * len(reading), [], []
    for at, word in enumerate(reading):
        shared, best = comparison.shared[comparison.sound[word]], 0.0
        for place in spare:
            if sounds[place] in shared and (gain := shared[sounds[place]] + RESPELT * (word != record[place])) > best:
                places[at], best = place, gain
        if best:
            gains.append(best)
            spare.remove(places[at])
        else:
            unpaired.append(at)
    if not gains:
        return 0.0
    weight, added = max(gains) + CORRELATED * (sum(gains) - max(gains)), 0
    for at in unpaired:
        for place in spare:
            if gain := _abbreviation_weight(comparison.sound[reading[at]], sounds[place], written_out):
                weight, places[at] = weight + gain, place
                spare.remove(place)
                break
        else:
            added += 1
    weight += ADDED * added + CLASH * min(added, len(spare))
    if len(reading) > 1:
        weight += sum(LEFT_OUT[(place > 0) + (place == len(record) - 1)] for place in spare)
    order = [place for place in places if place >= 0]
    return min(weight, MOST_WEIGHT) + REORDERED * (order != sorted(order))


def _abbreviation_weight(written: str, recorded: str, written_out: bool) -> float:
    """The weight of two sounds, if either is short for the other; else 0."""
    if written[0] != recorded[0]:
        return SHORT_FORM * (len(written) > 2 and recorded.endswith(written))  # "Gus" for "Angus"
    if len(written) == 1:
        return INITIAL
    if len(recorded) == 1:
        return OTHER_NAME if written_out else INITIAL
    short, long = sorted((written, recorded), key=len)
    return SHORT_FORM * long.startswith(short[:2] + short[2:].rstrip("ie"))  # "Ollie" and "Joe" have pet endings
