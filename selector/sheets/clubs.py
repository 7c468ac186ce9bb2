"""The teams that a sheet names or implies, and the country in which its players are not overseas."""

from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import date

import numpy as np

from selector.cricket.formats import SIDE, Format
from selector.errors import SelectorError
from selector.history import catalogue
from selector.history.contracts import contracted
from selector.history.directory import Directory, in_years
from selector.history.overseas import is_overseas
from selector.identity.linkage import match_prior
from selector.identity.names import NameEntry, place_fit, squashed, words
from selector.identity.resolver import best_fits
from selector.sheets.rows import Row

CLEAR_MAJORITY = 0.6
FEWEST_COUNTRIES = 3  # in a league's sheet; players of two may be the sides in an international
HOME_SHARE = 0.75  # a league's sheet has at least this fraction of the share of local players that its XIs need
LEAGUE_YEARS = 2  # since he last played in a league, within which a player still counts as one of its players


def distinct_values(rows: Sequence[Row], column: str) -> list[str]:
    """The distinct values of a column, in order of appearance."""
    return list({squashed(row.values[column]): row.values[column] for row in rows if column in row.values}.values())


def shared_cell(rows: Sequence[Row], column: str) -> str | None:
    """The column's value if every row that fills it agrees, else None."""
    return values[0] if len(values := distinct_values(rows, column)) == 1 else None


def recorded_names(directory: Directory, texts: Iterable[str], competition: str = "") -> dict[str, str]:
    """The records' name for each text that is a team's name or code, allowing for a typing slip.

    Initials such as "PK" count too, among the teams of `competition` or of the one that the other texts are from.
    """
    teams, distinct = directory.teams, list(dict.fromkeys(texts))
    rows = {text: int(is_match.argmax()) for text, is_match in match_prior.teams_named(directory, distinct).items()}
    commonest = Counter(teams.competition[list(rows.values())].tolist()).most_common(1)
    league_teams = teams.name[np.isin(teams.competition, [competition, *(key for key, _ in commonest)])].tolist()
    recorded = {text: str(teams.name[row]) for text, row in rows.items()}
    for text in distinct:
        fits = {name for name in league_teams if squashed(text) == "".join(word[0] for word in words(name))}
        if len(fits) == 1:
            recorded.setdefault(text, fits.pop())
    return recorded


def rows_of_team(
    directory: Directory, rows: Sequence[Row], typed: str, competition: str
) -> tuple[str | None, list[int]]:
    """Finds the `typed` team in a sheet of several. Returns its name in the records, if any, and its rows' indices."""
    cells = [row.values.get("team", "") for row in rows]
    recorded = recorded_names(directory, [typed, *cells], competition)
    names = list({squashed(name): name for name in (recorded.get(text, text) for text in cells if text)}.values())
    entries = [
        NameEntry(at, name, tuple(text for text in recorded if recorded[text] == name)) for at, name in enumerate(names)
    ]
    if len(fits := best_fits(typed, entries, place_fit)[1]) != 1:
        raise SelectorError(f"'{typed[:40]}' is not one of the sheet's teams, which are: {', '.join(names[:30])}.")
    name = fits[0].name
    team_rows = [at for at, text in enumerate(cells) if squashed(recorded.get(text, text)) == squashed(name)]
    return name if name in recorded.values() else None, team_rows


def infer_team(
    directory: Directory, fits: Sequence[Sequence[int]], format: Format | None, as_of: date | None
) -> int | None:
    """The one team whose current players fit most of the rows, or None. `fits` lists the people each row may be."""
    caps, votes = directory.caps, Counter[int]()
    recent = caps.last_played > directory.teams.last_played[caps.team] - np.timedelta64(365, "D")
    recent &= directory.teams.format[caps.team] == (format or Format.T20).axis
    recent &= np.isin(caps.player, [person for each in fits for person in each])
    signed, signed_for = contracted(directory, as_of, format or Format.T20)
    players, teams = np.append(caps.player[recent], signed), np.append(caps.team[recent], signed_for)
    for people in filter(None, fits):
        votes.update(set(teams[np.isin(players, people)].tolist()))
    (team, most), (_, second) = [*votes.most_common(2), (0, 0), (0, 0)][:2]
    return team if most >= CLEAR_MAJORITY * len(fits) and most > second else None


def infer_league(
    directory: Directory, rows: Sequence[Row], people: Sequence[int], format: Format, as_of: date | None
) -> str:
    """The key of the club competition that a sheet of no one team plainly comes from, or else "".

    It is that of the teams that the sheet names. If it names none, it is the one in which most of its rows have lately
    played, provided that they look like a league's players: about as many local as its XIs need, and the rest from
    several countries. `people` are those whom the rows were found to be.
    """
    if 2 * len(people) < len(rows):  # a village league may well have its Lions and its Titans
        return ""
    teams, caps = directory.teams, directory.caps
    leagues = np.where(teams.international | (teams.format != format.axis), "", teams.competition)
    team_cells = distinct_values(rows, "team")
    if len(team_cells) > 1 and (named := match_prior.teams_named(directory, team_cells)):
        votes = Counter(key for is_match in named.values() for key in set(leagues[is_match].tolist()))
        return next((key for key, count in votes.most_common(1) if count > CLEAR_MAJORITY * len(team_cells)), "")
    signed, signed_for = contracted(directory, as_of, format)
    recent = in_years(caps.last_played) > in_years(teams.last_played.max()) - LEAGUE_YEARS
    players, keys = np.append(caps.player[recent], signed), leagues[np.append(caps.team[recent], signed_for)]
    members = {key: len(set(people) & set(players[keys == key].tolist())) for key in sorted(set(keys.tolist()) - {""})}
    key = max(members, key=members.__getitem__, default="")
    host = catalogue.competition(key).country
    ids, countries = (each[list(people)].tolist() for each in (directory.people.id, directory.people.country))
    at_home = sum(not is_overseas(id, country, host) for id, country in zip(ids, countries, strict=True))
    home_places = SIDE - catalogue.preset_for(key, format).most_overseas
    is_mixed = len(set(countries)) >= FEWEST_COUNTRIES and at_home / len(countries) >= HOME_SHARE * home_places / SIDE
    return key if host and is_mixed and members[key] >= CLEAR_MAJORITY * len(rows) else ""


def name_scopes(directory: Directory, team: int, current: Iterable[int]) -> list[list[NameEntry]]:
    """Where to look for a name, in order: among a team's `current` players, then among all who have played for it."""
    caps, names = directory.caps, directory.teams.name
    former = np.unique(caps.player[(names == names[team])[caps.team]])
    return [directory.entries(map(int, people)) for people in (current, former)]


def host_of(rows: Sequence[Row], countries: Sequence[str], competition: str) -> str:
    """The country whose players are not overseas, or "".

    It is the competition's. Failing that, for a league's squads or an auction's list, it is that of most players.
    """
    if host := catalogue.competition(competition).country:
        return host
    if len(distinct_values(rows, "team")) < 2 and not any("base_price" in row.values for row in rows):
        return ""
    counts = Counter(filter(None, countries))
    return next((country for country, count in counts.most_common(1) if 2 * count > counts.total()), "")
