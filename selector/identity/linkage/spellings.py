"""Every spelling of every player's name, indexed by how its words sound."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from rapidfuzz import fuzz, process

from selector.cricket.arrays import Flags, Ints
from selector.history.directory import People
from selector.identity.names import Words, words
from selector.identity.sounds import sounds_of

ALIKE = 76  # RapidFuzz's similarity, out of 100, from which two sounds may be one word
BREAK = "0"  # between spellings, so that they can all be split into words at once


@dataclass(frozen=True)
class Spellings:
    """A spelling is a run of words, in which each initial is a word of one letter."""

    words: Words
    edges: list[int]  # spelling i is the words from edges[i] up to the break before edges[i + 1]
    owner: Ints  # [spelling]: his row among the people
    letters: Ints  # [spelling]: a bit for each letter that begins one of its words
    written_out: Flags  # [person]: whether one of his spellings has no initials
    sound: dict[str, str]  # of each word
    number: dict[str, int]  # of each sound
    bearers: Ints  # [sound]: how many people have it in a name
    holders: Ints  # spellings, sorted by sound
    starts: list[int]  # [sound]: where its holders start

    def __getitem__(self, spelling: int) -> Words:
        return self.words[self.edges[spelling] : self.edges[spelling + 1] - 1]

    def holding(self, sound: str) -> Ints:
        """The spellings that have a word with this sound."""
        at = self.number[sound]
        return self.holders[self.starts[at] : self.starts[at + 1]]


def letter_bit(word: str) -> int:
    return 1 << ord(word[0]) % 32


def index(people: People) -> Spellings:
    """Index the names and aliases of all the people."""
    aliases = people.aliases.tolist()
    names = [f"{name}|{more}" if more else name for name, more in zip(people.name.tolist(), aliases, strict=True)]
    owner = np.repeat(np.arange(len(names)), [name.count("|") + 1 for name in names])
    text = re.sub(r"\d", "", "|".join(names))  # Cricsheet numbers some namesakes
    text = re.sub(r"\b[A-Z]{2,}(?= \w)", lambda initials: " ".join(initials[0]), text)
    all_words = words(f"{text}|".replace("|", f" {BREAK} "))
    sound = sounds_of(all_words)
    number = {each: at for at, each in enumerate(dict.fromkeys(sound.values()))}
    of_word = {word: number[each] for word, each in sound.items()}
    sounds = np.fromiter(map(of_word.__getitem__, all_words), int, len(all_words))
    breaks = sounds == number[BREAK]
    edges = np.r_[0, np.flatnonzero(breaks) + 1]
    spelling, sounds = np.cumsum(breaks)[~breaks], sounds[~breaks]

    letters = np.zeros(len(owner), int)
    np.bitwise_or.at(letters, spelling, np.array([letter_bit(each) for each in number])[sounds])
    initials = np.bincount(spelling, np.array([len(each) == 1 for each in number])[sounds], len(owner))
    written_out = np.bincount(owner, (initials == 0) & (np.diff(edges) > 2)) > 0
    order = np.argsort(sounds, kind="stable")
    sounds, holders = sounds[order], spelling[order]
    is_new_bearer = np.diff(sounds * len(names) + owner[holders], prepend=-1) != 0
    bearers = np.bincount(sounds[is_new_bearer], minlength=len(number))
    starts = np.searchsorted(sounds, np.arange(len(number) + 1))
    return Spellings(
        all_words, edges.tolist(), owner, letters, written_out, sound, number, bearers, holders, starts.tolist()
    )


def alike(spellings: Spellings, sounds: Sequence[str]) -> dict[str, dict[str, float]]:
    """For each sound, those on record that are like it and have its first letter, with their similarities."""
    written, known = defaultdict[str, list[str]](list), defaultdict[str, list[str]](list)
    for by_letter, group_sounds in ((written, dict.fromkeys(sounds)), (known, spellings.number)):
        for sound in group_sounds:
            if len(sound) > 1:
                by_letter[sound[0]].append(sound)
    found: dict[str, dict[str, float]] = {sound: {} for sound in sounds}
    for letter, group in written.items():
        scores = process.cdist(group, known[letter], scorer=fuzz.ratio, score_cutoff=ALIKE)
        rows, columns = np.nonzero(scores)
        for row, column, score in zip(rows.tolist(), columns.tolist(), scores[rows, columns].tolist(), strict=True):
            found[group[row]][known[letter][column]] = score
    return found
