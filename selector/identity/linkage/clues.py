"""What a sheet says of a player besides his name, weighed against a record.

As in Fellegi and Sunter's record linkage, a weight is the log of how much likelier the sheet is to say so of that
player than of a stranger with such a name. A fact that either side lacks weighs nothing.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

import numpy as np

from selector.cricket.arrays import Flags, Floats, Ints
from selector.cricket.formats import SIDE
from selector.cricket.player import Role, Style
from selector.history.countries import countries_named
from selector.history.directory import NEVER, Directory, People, in_years

# Each is the weight of agreeing, and that of disagreeing.
BIRTHDAY = (8.0, -1.0)  # sheets mistype it, so what counts most against is the age that it implies
AGE = (1.5, -5.0)
COUNTRY = (0.7, -5.0)
CAPPED = (0.5, -3.5)
ROLE = (0.4, -2.5)
STYLE = (0.4, -1.5)
HAND = (0.4, -2.0)

DEBUT_AGES, DEBUT_WEIGHTS = (11, 14, 17, 30, 40, 50), (-12.0, -4.0, 0.0, 0.0, -1.5, -4.0)
FEW_MATCHES = 5  # too few to show a role or a country
CAP_LAPSES = 5  # years, after which the IPL lists an international as uncapped again
BOWLS, HARDLY_BOWLS = 0.1, 0.03  # shares of his side's overs, of which a full quota is 0.2
TAIL = 8  # mean position


@dataclass(frozen=True)
class Claim:
    """What one row of a sheet says of a player. All but the name may be missing."""

    name: str
    country: str = ""  # as written
    born: date | None = None  # day and month may have been swapped
    age: float | None = None  # at the sheet's own date
    year: int | None = None  # the season that the row is about
    role: Role | None = None
    style: Style | None = None
    hand: str = ""  # "left" or "right"
    overseas: bool | None = None
    capped: bool | None = None
    team: str = ""  # as written; he may have only just joined it


@dataclass(frozen=True)
class Pairs:
    """Candidate pairs: each joins a claim to one person whom it might mean."""

    claims: Sequence[Claim]
    claim: Ints  # [pair]
    person: Ints  # [pair]

    def claimed(self, field: str) -> Floats:
        """[pair]: a number or a yes or no from the claim; NaN where it does not say."""
        return np.array([getattr(claim, field) for claim in self.claims], float)[self.claim]


def _agreement_weights(weights: tuple[float, float], agrees: Flags, disagrees: Flags) -> Floats:
    return np.where(agrees, weights[0], np.where(disagrees, weights[1], 0.0))


def cricket_weights(people: People, pairs: Pairs) -> Floats:
    """[pair]: the weight of evidence from role, bowling style and batting hand."""
    role, style, hand = (
        np.array([getattr(claim, field) or "" for claim in pairs.claims], str)[pairs.claim]
        for field in ("role", "style", "hand")
    )
    share = people.bowling[pairs.person].astype(float).mean(axis=2).max(axis=1)
    batted = people.positions[pairs.person].astype(float).sum(axis=1)
    in_tail = batted @ np.arange(1, SIDE + 1) >= TAIL * batted.sum(axis=1)
    bowls, seldom, keeps = share >= BOWLS, share < HARDLY_BOWLS, people.keeper[pairs.person]
    roles = [role == option for option in (Role.BATTER, Role.KEEPER, Role.ALL_ROUNDER, Role.BOWLER)]
    fits = np.select(roles, [~bowls, keeps, ~seldom, bowls], False)
    conflicts = np.select(roles, [bowls & in_tail, ~seldom, keeps & seldom, seldom], False)
    weight = _agreement_weights(ROLE, fits, conflicts) * np.minimum(people.matches[pairs.person] / FEW_MATCHES, 1)
    for weights, claimed, recorded in ((STYLE, style, people.style), (HAND, hand, people.hand)):
        known = (claimed != "") & (recorded[pairs.person] != "")
        weight += _agreement_weights(weights, known & (claimed == recorded[pairs.person]), known)
    return np.asarray(weight)


def country_weights(people: People, pairs: Pairs, host: str) -> Floats:
    """[pair]: the weight of evidence from his country, or failing that from whether he is overseas to `host`."""
    named = [countries_named(claim.country) for claim in pairs.claims]
    country = people.country[pairs.person]
    is_named = np.array([bool(countries) for countries in named])[pairs.claim]
    same = np.array(
        [recorded in named[at] for at, recorded in zip(pairs.claim.tolist(), country.tolist(), strict=True)]
    )
    overseas = pairs.claimed("overseas")
    known = (country != "") & (is_named | (bool(host) & ~np.isnan(overseas)))
    return _agreement_weights(COUNTRY, known & np.where(is_named, same, (country != host) == overseas), known)


def cap_weights(directory: Directory, pairs: Pairs, when: Floats) -> Floats:
    """[pair]: the weight of evidence from whether he had played for his country by `when`, the claim's year."""
    people, last_cap = directory.people, directory.last_capped[pairs.person]
    capped, claimed = last_cap > NEVER, pairs.claimed("capped")
    # The records lack Tests and Afghanistan's matches, so having no cap in them counts for less. Nor do they say when
    # a first cap came, so a cap counts in full only against one whose career was well under way.
    established = np.clip((when - in_years(people.first_played[pairs.person])) / CAP_LAPSES, 0, 1)
    disagreement = np.where(capped, established * (when - in_years(last_cap) < CAP_LAPSES), 0.5) * CAPPED[1]
    return np.where(np.isnan(claimed), 0.0, np.where(claimed == capped, CAPPED[0], disagreement))


def _both_date_orders(born: date | None) -> tuple[date | None, date | None]:
    """The date as written, and with its day and month swapped if they can be."""
    return born, born.replace(month=born.day, day=born.month) if born and born.day <= 12 else born


def birth_weights(people: People, pairs: Pairs, when: Floats, leeway: float) -> Floats:
    """[pair]: the weight of evidence from his birth date or age.

    An age is as of the year `when`, which may be out by `leeway` years.
    """
    days = np.array([_both_date_orders(claim.born) for claim in pairs.claims], "datetime64[D]")[pairs.claim]
    recorded, dated = people.born[pairs.person], ~np.isnat(days[:, 0])
    born = np.where(dated, in_years(days[:, 0]), when - pairs.claimed("age"))
    birth = people.births[pairs.person]
    gap = np.abs(born - birth) - np.where(dated, 0, leeway) - 0.5 * np.isnat(recorded)
    by_age = np.interp(gap, (1, 3), AGE)
    by_day = np.where((days == recorded[:, None]).any(axis=1), BIRTHDAY[0], BIRTHDAY[1] + by_age)
    by_debut = np.interp(in_years(people.first_played[pairs.person]) - born, DEBUT_AGES, DEBUT_WEIGHTS)
    by_birth = np.where(dated & ~np.isnat(recorded), by_day, by_age + np.minimum(by_debut, 0) * (gap > 1))
    return np.nan_to_num(np.where(np.isnan(birth), by_debut, by_birth))
