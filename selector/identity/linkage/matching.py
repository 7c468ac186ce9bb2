"""Which records the rows of a sheet belong to. An uncertain row stays unmatched, with its candidates.

The odds that a row is a given player, and not a stranger with no record, are the product of: the odds that the
sheet's people have records, his chance of being listed (`match_prior`), the name's likeness (`likeness`) and the
row's other facts (`clues`). The first two depend on the sheet, so they are estimated from its matches, in a few rounds.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from selector.cricket.arrays import Flags, Floats
from selector.history import catalogue
from selector.history.countries import countries_named
from selector.history.directory import Directory, People, in_years
from selector.identity.linkage import clues, match_prior
from selector.identity.linkage.clues import Claim, Pairs
from selector.identity.linkage.likeness import likenesses

__all__ = ["Claim", "NameMatch", "match_names"]

SURE = 0.9  # the chance from which a match is made
WORTH_LISTING = 0.02  # a candidate's odds, were the sheet one of professionals
MOST_CANDIDATES = 3
ROUNDS = 4
USUALLY_KNOWN = 0.8  # the share with records that is presumed, until the rows show otherwise
PRESUMED_ROWS = 3  # how many rows that presumption is worth
AMATEUR = 0.35  # in a sheet with a smaller share of sure matches, those who seem to have records are namesakes
AMATEUR_ODDS = 1e-4  # the odds that a row of such a sheet has a record after all
FEWEST_AGES = 5  # sure matches with ages, to date a sheet by
UNDATED, DATED = 3.0, 0.3  # years by which the date of a sheet's ages may be out
USUAL_DEBUT = 21.0  # years of age


@dataclass(frozen=True)
class NameMatch:
    person: int | None  # his row in the directory's people; None if there is no sure match
    candidates: tuple[int, ...]  # for one who is unmatched but has possible records: the likeliest few, best first


def match_names(directory: Directory, claims: Sequence[Claim], competition: str = "") -> list[NameMatch]:
    """A match for each claim. The claims are of different people, so no record goes to two of them."""
    people = directory.people
    name_weights = likenesses(people, [claim.name for claim in claims])
    if not any(name_weights):
        return [NameMatch(None, ())] * len(claims)
    pairs = Pairs(
        claims,
        np.repeat(np.arange(len(claims)), [len(by_person) for by_person in name_weights]),
        np.array([person for by_person in name_weights for person in by_person]),
    )
    fixed_weights = np.array(
        [weight for by_person in name_weights for weight in by_person.values()]
    ) + clues.cricket_weights(people, pairs)
    teams = match_prior.teams_named(directory, {claim.team for claim in claims})
    chance: Floats = np.zeros(len(fixed_weights))
    record_odds: Floats = np.full(len(claims), USUALLY_KNOWN / (1 - USUALLY_KNOWN))
    for _ in range(ROUNDS):
        sure = chance >= SURE
        host = catalogue.competition(competition).country or _evident_host(people, pairs, sure)
        now, leeway = _date_of_ages(people, pairs, sure)
        when = np.nan_to_num(pairs.claimed("year") + 0.5, nan=now)
        belonging = match_prior.membership(directory, now)
        listed = np.bincount(pairs.person, chance, len(people.id)).astype(float)
        prior = match_prior.with_circle(directory, pairs, match_prior.renown(directory, pairs, when), listed, belonging)
        odds = match_prior.with_team(directory, pairs, prior, teams, belonging) * np.exp(
            fixed_weights
            + clues.country_weights(people, pairs, host)
            + clues.cap_weights(directory, pairs, when)
            + clues.birth_weights(people, pairs, when, leeway)
        )
        if chance.any():
            record_odds = _odds_of_a_record(pairs, chance)
        chance = _one_to_one_chances(pairs, odds * record_odds[pairs.claim])
    return _verdicts(pairs, chance, odds)


def _evident_host(people: People, pairs: Pairs, sure: Flags) -> str:
    """The country of most of the sure matches who are said not to be overseas, or an empty string."""
    locals_ = people.country[pairs.person[sure & (pairs.claimed("overseas") == 0)]].tolist()
    return next((str(country) for country, count in Counter(locals_).items() if count > max(len(locals_) / 2, 1)), "")


def _date_of_ages(people: People, pairs: Pairs, sure: Flags) -> tuple[float, float]:
    """The year at which the sheet's ages hold, and by how much that may be out."""
    latest, ages = float(in_years(people.last_played.max())), pairs.claimed("age")
    by_birth = (people.births[pairs.person] + ages)[sure]
    if len(by_birth := by_birth[~np.isnan(by_birth)]) >= FEWEST_AGES:
        return float(np.median(by_birth)), DATED
    by_debut = (in_years(people.first_played[pairs.person]) - USUAL_DEBUT + ages)[sure]
    if len(by_debut := by_debut[~np.isnan(by_debut)]) >= FEWEST_AGES:
        return min(float(np.median(by_debut)), latest), UNDATED
    return latest, UNDATED


def _odds_of_a_record(pairs: Pairs, chance: Floats) -> Floats:
    """[claim]: the odds that he has a record at all.

    They come from the share who are found in the whole sheet, and among the other rows that agree with his on country,
    overseas and capped.
    """
    claims, found = pairs.claims, np.bincount(pairs.claim, chance, len(pairs.claims)).clip(max=1)
    share = (found.sum() + PRESUMED_ROWS * USUALLY_KNOWN) / (len(found) + PRESUMED_ROWS)
    if np.count_nonzero(chance >= SURE) < AMATEUR * len(found) and len(found) > PRESUMED_ROWS:
        return np.full(len(found), AMATEUR_ODDS)
    kinds: dict[object, int] = {}
    keys = ((countries_named(claim.country), claim.overseas, claim.capped) for claim in claims)
    kind = np.array([kinds.setdefault(key, len(kinds)) for key in keys])
    others = np.bincount(kind, found)[kind] - found
    shares = (others + PRESUMED_ROWS * share) / (np.bincount(kind)[kind] - 1 + PRESUMED_ROWS)
    return np.asarray(shares / (1 - shares))


def _one_to_one_chances(pairs: Pairs, odds: Floats) -> Floats:
    """[pair]: chances from odds, when a claim has one record at most and a record one claim (belief propagation)."""
    free = np.ones(len(odds))
    for _ in range(ROUNDS):
        offered = odds * free
        wanted = odds / (1 + (np.bincount(pairs.claim, offered)[pairs.claim] - offered))
        demand = np.bincount(pairs.person, wanted)[pairs.person]
        free = 1 / (1 + (demand - wanted))
    return np.asarray(wanted / (1 + demand))


def _verdicts(pairs: Pairs, chance: Floats, odds: Floats) -> list[NameMatch]:
    sure = chance >= SURE
    matched = dict(zip(pairs.claim[sure].tolist(), pairs.person[sure].tolist(), strict=True))
    candidates = defaultdict(list)
    for pair in np.argsort(-odds, kind="stable")[: np.count_nonzero(odds >= WORTH_LISTING)]:
        candidates[int(pairs.claim[pair])].append(int(pairs.person[pair]))
    return [
        NameMatch(matched[at], ()) if at in matched else NameMatch(None, tuple(candidates[at][:MOST_CANDIDATES]))
        for at in range(len(pairs.claims))
    ]
