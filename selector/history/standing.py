"""Who has dropped out of a nation's present side, and who keeps wicket for a team with no known keeper."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from selector.advice import Advice, Message
from selector.cricket.arrays import Dates, Flags, Floats, Ints
from selector.cricket.formats import SIDE, Format
from selector.cricket.player import Player
from selector.history import catalogue
from selector.history.directory import Directory, to_date
from selector.history.roles import workload_of
from selector.history.teams import FORMAT_MONTHS, months_before
from selector.history.totals import Totals

# Chosen on the Full Members' XIs of 2017 to 2022, for holding the most of the next XI in the fewest players.
CURRENT_MONTHS, REGULARS_MONTHS, REGULAR_SHARE = 6, 12, 0.2
SQUAD, KEEPERS = 15, 2  # at least this many players, and this many keepers, count as current
FEW_MATCHES = 3  # added to a player's matches, to shrink his rate of catches


def _summed(totals: Totals, figure: str, rows: Ints, weights: Floats | Flags | None = None) -> Floats:
    """The total of a figure for each of the players at `rows`, weighted by weights[period]."""
    counts = totals.figure(figure) * (1.0 if weights is None else weights[totals.period])
    return np.asarray(np.bincount(totals.player, counts, rows.max() + 1)[rows], float)


def lapsed(directory: Directory, totals: Totals, team: int, format: Format, squad: Ints) -> Flags:
    """Flags those of a nation's `squad` who are neither in its present side in the format, nor resting regulars.

    Months run back from the nation's own latest match, so that a break in its fixtures drops nobody.
    """
    teams, caps = directory.teams, directory.caps
    if not teams.international[team]:
        return np.zeros(len(squad), bool)
    for_nation = (teams.international & (teams.name == teams.name[team]))[caps.team]

    def last_played(among: Flags) -> Dates:
        return caps.latest(among, len(directory.people.id))[squad]

    def within(days: Dates, months: int) -> Flags:
        return np.asarray(days > months_before(to_date(days.max()), months))

    latest, in_format = last_played(for_nation), last_played(for_nation & (teams.format[caps.team] == format.axis))
    periods = totals.periods
    weights = np.isin(periods.competition, list(catalogue.INTERNATIONALS.values())) * 0.5 ** (
        periods.year.max() - periods.year
    )
    matches = _summed(totals, "matches", np.unique(caps.player[for_nation]), weights).sum() / SIDE
    regular = _summed(totals, "matches", squad, weights) > REGULAR_SHARE * matches
    resting = regular & within(latest, REGULARS_MONTHS) & within(in_format, FORMAT_MONTHS)
    current = within(in_format, CURRENT_MONTHS) | resting
    ranking = np.lexsort((in_format, latest, current))[::-1]
    current[ranking[:SQUAD]] = current[ranking[directory.people.keeper[squad[ranking]]][:KEEPERS]] = True
    return np.asarray(~current)


def with_keeper(
    team: str, players: Sequence[Player], totals: Totals, format: Format, rows: Ints
) -> tuple[list[Player], list[str]]:
    """The players, with at least one marked as a keeper, and a note if that is a guess.

    With no present keeper, one who kept long ago will do, or else the likeliest by catches and overs.
    """
    if any(player.keeper for player in players):
        return list(players), []
    if any(player.keeping for player in players):
        return [replace(player, keeper=player.keeping > 0) for player in players], []
    catches = _summed(totals, "catches", rows) / (_summed(totals, "matches", rows) + FEW_MATCHES)
    likeliest = players[int(np.argmax(catches - workload_of(np.array([p.usual_overs for p in players]), format)))]
    note = Message(
        f"No {team} player has a stumping on record, so {likeliest.name} is presumed to keep, ",
        "by catches and overs. That is a guess: ",
        Advice("keeper"),
        " names your own side's.",
    )
    return [replace(player, keeper=player is likeliest) for player in players], [note]
