"""Who is likely to be in a sheet before his name is read: the well known, the active, and the rest's team-mates."""

from collections.abc import Iterable

import numpy as np
from rapidfuzz import fuzz, process

from selector.cricket.arrays import Flags, Floats
from selector.history import catalogue
from selector.history.directory import Directory, in_years
from selector.identity.linkage.clues import Pairs
from selector.identity.names import squashed

HALF_LIFE = 1.5  # years out of the game, or out of a team, that halve the chance of being listed
RETIRED = 0.05  # what is left of that chance in the end, as some sheets are of former players
OWN_TEAM = 0.6  # the share of those listed under a team who have played for it
CIRCLE = 0.7  # the share of a long sheet's people who come from the teams that the others come from
FEW = 4  # people, at which a sheet's circle counts for half of that
SAME_TEAM = 88  # RapidFuzz's similarity, out of 100


def _presence(years_away: Floats) -> Floats:
    """The relative chance of being listed, after so many years away."""
    # A year away is only the wait between seasons.
    return np.asarray(RETIRED + (1 - RETIRED) * 0.5 ** (np.maximum(years_away - 1, 0) / HALF_LIFE))


def teams_named(directory: Directory, texts: Iterable[str]) -> dict[str, Flags]:
    """For each text that is a team's name or code, allowing for a typo, flags over the directory's teams."""
    keys = {text: squashed(text) for text in texts if text}
    if not keys:
        return {}
    names = directory.teams.name
    known = {
        squashed(spelling): name
        for name in names.tolist()
        for spelling in (name, *catalogue.other_names("teams", name))
    }
    found = {}
    for text, key in keys.items():
        forms = (key, key.removesuffix("women"), key.removesuffix("w"))
        nearest = (process.extractOne(form, list(known), scorer=fuzz.ratio, score_cutoff=SAME_TEAM) for form in forms)
        if best := next(filter(None, nearest), None):
            found[text] = names == known[best[0]]
    return found


def renown(directory: Directory, pairs: Pairs, when: Floats) -> Floats:
    """[pair]: the prior chance that a player listed in the year `when` is this one, by his matches and their dates."""
    people, chance = directory.people, np.zeros(len(when))
    first, last, years = in_years(people.first_played), in_years(people.last_played), when.round()
    for year in np.unique(years):
        weight = (people.matches + FEW) * _presence(np.maximum(year - last, first - year))
        chance[years == year] = weight[pairs.person[years == year]] / weight.sum()
    return chance


def membership(directory: Directory, now: float) -> Floats:
    """[cap]: the degree, up to 1, to which a player still belongs to a team.

    It is as of the year `now`, or of the team's last match if that is earlier.
    """
    caps = directory.caps
    latest = np.minimum(in_years(directory.teams.last_played)[caps.team], now)
    return _presence(latest - in_years(caps.last_played))


def with_circle(directory: Directory, pairs: Pairs, chance: Floats, listed: Floats, belonging: Floats) -> Floats:
    """[pair]: the chance, raised for a player whose team-mates are in the sheet.

    listed[person] is the chance of being in the sheet, and belonging[cap] is from `membership`.
    """
    caps, count = directory.caps, len(directory.teams.name)
    size = np.bincount(caps.team, belonging, count)
    # Leaving him out of his own team's count keeps a match from vouching for itself.
    listed_member = belonging * listed[caps.player]
    others = np.bincount(caps.team, listed_member, count)[caps.team] - listed_member
    circle = np.zeros(len(listed))
    np.maximum.at(circle, caps.player, belonging * others / (size[caps.team] + FEW))
    share = CIRCLE * listed.sum() / (listed.sum() + FEW)
    return np.asarray((1 - share) * chance + share * circle[pairs.person] / max(circle.sum(), 1))


def with_team(directory: Directory, pairs: Pairs, chance: Floats, teams: dict[str, Flags], belonging: Floats) -> Floats:
    """[pair]: the chance, raised for one who has played for the claim's team."""
    caps, chance = directory.caps, chance.copy()
    claimed = np.array([claim.team for claim in pairs.claims], object)[pairs.claim]
    for text, rows in teams.items():
        members, of_team = (
            np.bincount(caps.player, belonging * rows[caps.team], len(directory.people.id)),
            claimed == text,
        )
        chance[of_team] = (1 - OWN_TEAM) * chance[of_team] + OWN_TEAM * members[pairs.person[of_team]] / members.sum()
    return chance
