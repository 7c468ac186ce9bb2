"""Franchises' contracted squads, which hold those who never got a game and not those who only stood in."""

from dataclasses import replace
from datetime import date

import numpy as np

from selector.cricket.arrays import Ints
from selector.cricket.formats import Format
from selector.cricket.player import BowlingType, Player, Role, Style
from selector.history import catalogue
from selector.history.directory import Directory
from selector.history.overseas import is_overseas
from selector.history.roles import newcomer

Contract = dict[str, str]
"""A row of data/contracts.csv."""


def contracts_of(directory: Directory, team: int, as_of: date | None) -> list[Contract]:
    """A team's contracts, if they were signed by `as_of` and are for its latest season on record or the next."""
    teams = directory.teams
    last_year = teams.last_played[team].item().year
    return [
        contract
        for contract in catalogue.table("contracts")
        if (contract["team"], contract["competition"]) == (teams.name[team], teams.competition[team])
        and int(contract["season"]) - 1 <= last_year <= int(contract["season"])
        and date.fromisoformat(contract["signed_by"]) < (as_of or date.max)
    ]


def contracted(directory: Directory, as_of: date | None, format: Format = Format.T20) -> tuple[Ints, Ints]:
    """(player rows, team rows) in the directory, for everyone with both a record and a contract in the format."""
    teams = directory.teams
    leagues = list({contract["competition"] for contract in catalogue.table("contracts")})
    pairs = [
        (person, team)
        for team in np.flatnonzero(np.isin(teams.competition, leagues) & (teams.format == format.axis)).tolist()
        for contract in contracts_of(directory, team, as_of)
        if (person := directory.people.row(contract["id"])) is not None
    ]
    people, signed_for = np.array(pairs, int).reshape(-1, 2).T
    return people, signed_for


def contracted_team(directory: Directory, person: int, last_team: int, as_of: date | None) -> int:
    """The row of the team that has signed the player in `last_team`'s league, or else `last_team`."""
    (people, teams), league = contracted(directory, as_of), directory.teams.competition
    return int(next(iter(teams[(people == person) & (league[teams] == league[last_team])]), last_team))


def contracted_newcomer(contract: Contract, format: Format) -> Player:
    """A contracted player who has no record, as a newcomer in his role."""
    host, country = catalogue.competition(contract["competition"]).country, contract["country"]
    return replace(
        newcomer(contract["name"], Role(contract["role"]), format),
        style=Style(contract["style"]) if contract["style"] else None,
        bowling_type=BowlingType.PACE if contract["style"] == Style.PACE else None,
        country=country,
        overseas=is_overseas(contract["id"], country, host),
        role_stated=True,
    )
