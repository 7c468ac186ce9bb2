"""Teams, their pools and their grounds, looked up in the directory."""

from dataclasses import dataclass, replace
from datetime import date

import numpy as np

from selector.cricket.arrays import Ints
from selector.cricket.fixture import NEUTRAL
from selector.cricket.formats import Format
from selector.cricket.player import Player
from selector.errors import SelectorError, advising
from selector.history import catalogue
from selector.history.contracts import contracts_of
from selector.history.directory import SETTLED_SEASON, Directory
from selector.history.overseas import is_overseas
from selector.history.roles import player_of
from selector.history.totals import Periods
from selector.identity.names import NameEntry, place_fit, words
from selector.identity.resolver import find

FORMAT_MONTHS, ANY_FORMAT_MONTHS = 30, 12
DORMANT_MONTHS = 48  # without a match, after which a nation has no current players
DAYS_A_MONTH = 30.44
LAST_SEASON_MONTHS = 15


def months_before(day: date, months: int) -> np.datetime64:
    return np.datetime64(day) - np.timedelta64(round(months * DAYS_A_MONTH), "D")


def team_entries(directory: Directory, format: Format | None = None) -> list[NameEntry]:
    """A resolver's entry for each team name.

    Its key is the row in the format (by default T20) if there is one, and a nation's before a club's.
    """
    teams = directory.teams
    preferred = np.lexsort((~teams.international, teams.format != (format or Format.T20).axis))
    rows = sorted({str(teams.name[row]): int(row) for row in preferred[::-1]}.values())
    return [
        NameEntry(row, name, catalogue.other_names("teams", name), catalogue.competition(teams.competition[row]).name)
        for row, name in zip(rows, teams.name[rows].tolist(), strict=True)
    ]


def find_team(directory: Directory, typed: str, format: Format | None, competition: str = "") -> int:
    """The row of the team meant, looking first in `competition`. With no format, T20 if the team plays it."""
    teams, entries = directory.teams, team_entries(directory, format)
    rivals = [entry for entry in entries if teams.competition[entry.key] == competition]
    row = find(typed, [rivals, entries], place_fit, "team in the match records")
    if format and teams.format[row] != format.axis and not teams.international[row]:
        raise SelectorError(f"{teams.name[row]} has played no {format.name} cricket. Leave out the format.")
    return row


def _club_squad(directory: Directory, team: int, as_of: date | None) -> Ints:
    teams, caps = directory.teams, directory.caps
    if contracts := contracts_of(directory, team, as_of):
        rows = (directory.people.row(contract["id"]) for contract in contracts)
        return np.array(sorted(row for row in rows if row is not None), int)
    current = caps.in_latest_season
    if teams.season_matches[team] < SETTLED_SEASON:
        in_league = caps.latest((teams.competition == teams.competition[team])[caps.team], len(directory.people.id))
        lately = caps.last_played > months_before(teams.last_played[team].item(), LAST_SEASON_MONTHS)
        current = current | (lately & (caps.last_played >= in_league[caps.player]))
    return np.asarray(caps.player[(caps.team == team) & current])


def squad(directory: Directory, team: int, format: Format, as_of: date | None) -> Ints:
    """The directory's rows of a team's current players who have records. `squad_label` says who counts as current."""
    teams, caps = directory.teams, directory.caps
    if not teams.international[team]:
        return _club_squad(directory, team, as_of)
    capped = teams.international[caps.team]
    for_team = capped & (teams.name == teams.name[team])[caps.team]
    # Months run back from its own latest match, so that other teams' later matches drop nobody.
    today = caps.last_played[for_team].max().item()
    if today < months_before(teams.last_played[teams.international].max().item(), DORMANT_MONTHS):
        return np.empty(0, int)
    in_format = for_team & (teams.format[caps.team] == format.axis)
    recent = in_format & (caps.last_played > months_before(today, FORMAT_MONTHS))
    recent |= for_team & (caps.last_played > months_before(today, ANY_FORMAT_MONTHS))
    latest, for_nation, for_any = (
        caps.latest(among, len(directory.people.id)) for among in (in_format, for_team, capped)
    )
    available = for_nation >= for_any  # not since capped by another nation
    for retirement in catalogue.table("retirements"):
        row, day = directory.people.row(retirement["id"]), date.fromisoformat(retirement["date"])
        if row is not None and retirement["format"] in (format, "all") and day < (as_of or date.max):
            available[row] &= latest[row] > np.datetime64(day)  # a later match means that he came back
    players = np.unique(caps.player[recent])
    return np.asarray(players[available[players]])


def squad_label(directory: Directory, periods: Periods, team: int, format: Format, as_of: date | None) -> str:
    """A phrase that says which players `squad` counts as the team's."""
    teams = directory.teams
    if teams.international[team]:
        return (
            f"its {format.name} players of the last {FORMAT_MONTHS} months and any of the last"
            f" {ANY_FORMAT_MONTHS}, less known retirements"
        )
    competition = catalogue.competition(teams.competition[team]).name
    if contracts := contracts_of(directory, team, as_of):
        return f"its contracted squad for {competition} {contracts[0]['season']}"
    season = periods.season_name(teams.competition[team], teams.season[team])
    early = teams.season_matches[team] < SETTLED_SEASON
    more = ", and those of the season before who have not since played for a rival" if early else ""
    return f"those who played for it in {competition} {season}, its latest season on record{more}"


def team_member(directory: Directory, row: int, format: Format, competition: str, team: str) -> Player:
    """A player as he stands in one team: overseas or not, and with his last match for it."""
    player, host = player_of(directory.people, row, format), catalogue.competition(competition).country
    caps, teams = directory.caps, directory.teams
    his_caps = np.flatnonzero(caps.player == row)
    days = caps.last_played[his_caps[teams.name[caps.team[his_caps]] == team]]
    last_played = days.max().item() if len(days) else player.last_played
    return replace(player, overseas=is_overseas(player.id, player.country, host), last_played=last_played)


@dataclass(frozen=True)
class Venue:
    name: str | None = None  # a ground or a country; None for neutral
    country: str = ""


def ground_entries(directory: Directory) -> list[NameEntry]:
    """A resolver's entry for each ground, with its other names and its city's as aliases."""
    grounds = directory.grounds
    entries = [
        NameEntry(row, name, catalogue.other_names("grounds", name) + catalogue.listed(cities), cities.split("|")[0])
        for row, (name, cities) in enumerate(zip(grounds.name.tolist(), grounds.cities.tolist(), strict=True))
    ]
    return [replace(e, aliases=(*e.aliases, f"{e.name} {e.detail}")) for e in entries]


def find_venue(directory: Directory, typed: str, competition: str) -> Venue:
    """A country, or a ground by its name or its city's, looking first where the competition is played."""
    if words(typed) == (NEUTRAL,):
        return Venue()
    grounds, entries = directory.grounds, ground_entries(directory)
    if country := next((c for c in np.unique(grounds.country).tolist() if c and _is_called(c, typed)), None):
        return Venue(country, country)
    usual = [entry for entry in entries if competition in catalogue.listed(grounds.competitions[entry.key])]
    in_use = [entry for entry in entries if grounds.competitions[entry.key]]
    named = [entry for entry in in_use if entry.name == typed]  # though its words may fit a more usual ground's too
    with advising(f"For a new ground, give its country or '{NEUTRAL}'."):
        row = find(typed, [named, usual, in_use, entries], place_fit, "ground or country in the match records")
    return Venue(str(grounds.name[row]), str(grounds.country[row]))


def _is_called(country: str, typed: str) -> bool:
    return words(typed) in map(words, (country, *catalogue.other_names("teams", country)))


def at_home(directory: Directory, team: str, international: bool, venue: Venue) -> bool:
    if international:
        return venue.country == team
    return any(venue.name in catalogue.listed(homes) for homes in directory.teams.homes[directory.teams.name == team])


def recorded_venue(directory: Directory, ground: str, city: str) -> Venue:
    """The venue of a match file. A new ground is taken as typical of its city's country, if that is known."""
    grounds = directory.grounds
    if len(known := np.flatnonzero(grounds.name == ground)):
        return Venue(ground, str(grounds.country[known[0]]))
    countries = {
        str(c) for c, cities in zip(grounds.country, grounds.cities, strict=True) if city in catalogue.listed(cities)
    }
    return Venue(*countries, *countries) if len(countries) == 1 else Venue()
