"""What there is to choose from, for a screen that offers lists in place of typed names."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import date

import numpy as np

from selector.auction.league_file import PRESETS, read_league
from selector.auction.lots import empty_pool
from selector.checking import public
from selector.cricket import groups
from selector.cricket.arguments import Source
from selector.cricket.formats import Format, Gender
from selector.cricket.language import parse_rules
from selector.cricket.player import FULL_MEMBERS, Pool
from selector.errors import SelectorError
from selector.history import catalogue
from selector.history.teams import FORMAT_MONTHS, ground_entries, months_before
from selector.planning.objectives import BY_ENGINE
from selector.ratings.loading import has_history, models_for
from selector.ratings.model import Model
from selector.ratings.registry import CLASSIFIERS, NAMES, is_value
from selector.sheets.pools import as_pool


@dataclass(frozen=True)
class Team:
    name: str
    gender: Gender
    formats: tuple[Format, ...]
    competition: str  # a club's latest, as a key; empty for a nation
    league: str  # that competition's name
    aliases: tuple[str, ...]  # its codes, nicknames and former names


@dataclass(frozen=True)
class Ground:
    name: str
    gender: Gender
    city: str  # empty where the name is a whole country's
    competitions: tuple[str, ...]  # played there lately, as keys
    aliases: tuple[str, ...]  # its nicknames, former names and cities


@dataclass(frozen=True)
class CompetitionChoice:
    key: str
    name: str
    gender: Gender
    format: Format
    data_to: date  # the day of its latest match on record
    aliases: tuple[str, ...]  # its key, its code and its names in full


@dataclass(frozen=True)
class AuctionRules:
    league: str  # with the `year`, as `Auction` takes them
    year: int
    name: str
    teams: tuple[str, ...]
    team_aliases: tuple[tuple[str, ...], ...]  # for each of the `teams`
    competition: str
    gender: Gender


@dataclass(frozen=True)
class Menu:
    teams: tuple[Team, ...]  # those still playing: Full Members, then clubs by competition, then other nations
    grounds: tuple[Ground, ...]  # those still in use, then their countries
    competitions: tuple[CompetitionChoice, ...]
    auctions: tuple[AuctionRules, ...]  # by league, the latest first
    ratings: tuple[str, ...]  # those that can be used now, the default first
    as_of: date


def _competition_rank(key: str) -> int:
    """Its place in the table of competitions; last if it is not there."""
    keys = [row["key"] for row in catalogue.table("competitions")]
    return keys.index(key) if key in keys else len(keys)


def _teams(model: Model) -> Iterator[Team]:
    teams = model.directory.teams
    playing = teams.last_played > months_before(model.as_of, FORMAT_MONTHS)
    for name in np.unique(teams.name[playing]).tolist():
        rows = sorted(np.flatnonzero(playing & (teams.name == name)), key=lambda row: teams.format[row])
        key = "" if teams.international[rows].any() else str(teams.competition[rows[0]])
        formats = tuple(dict.fromkeys(list(Format)[teams.format[row]] for row in rows))
        league = key and catalogue.competition(key).name
        yield Team(name, model.gender, formats, key, league, catalogue.other_names("teams", name))


def _prominence(team: Team) -> tuple[int, int]:
    """A sort key: Full Members, then clubs by competition, then other nations."""
    return (1, _competition_rank(team.competition)) if team.competition else (0 if team.name in FULL_MEMBERS else 2, 0)


def _grounds(model: Model) -> Iterator[Ground]:
    grounds = model.directory.grounds
    used, entries = np.flatnonzero(grounds.competitions != ""), ground_entries(model.directory)
    for row in used:
        entry, competitions = entries[row], catalogue.listed(str(grounds.competitions[row]))
        yield Ground(entry.name, model.gender, entry.detail, competitions, entry.aliases)
    for country in filter(None, np.unique(grounds.country[used]).tolist()):
        yield Ground(country, model.gender, "", (), catalogue.other_names("teams", country))


def _competitions(model: Model) -> Iterator[CompetitionChoice]:
    periods = model.totals.periods
    aliases = {
        row["key"]: (row["key"], row["code"], *catalogue.listed(row["events"]))
        for row in catalogue.table("competitions")
    }
    for key, axis in sorted(set(zip(periods.competition.tolist(), periods.format.tolist(), strict=True))):
        name = catalogue.competition(key).name
        yield CompetitionChoice(key, name, model.gender, list(Format)[axis], model.data_to(key), aliases.get(key, ()))


def _auctions() -> Iterator[AuctionRules]:
    for preset in PRESETS.iterdir():
        rules = read_league(preset.stem)
        pool = empty_pool(rules, None)
        league, aliases = preset.stem.split("-")[0], tuple(catalogue.other_names("teams", team) for team in rules.teams)
        yield AuctionRules(league, rules.year, rules.name, rules.teams, aliases, pool.competition, pool.gender)


def menu() -> Menu:
    """The teams, grounds, competitions, auctions and ratings of the model in use, men's and women's."""
    models = list(models_for(None, None))
    return Menu(
        tuple(sorted((team for model in models for team in _teams(model)), key=_prominence)),
        tuple(ground for model in models for ground in _grounds(model)),
        tuple(sorted((c for model in models for c in _competitions(model)), key=lambda c: _competition_rank(c.key))),
        tuple(sorted(_auctions(), key=lambda each: (each.league, -each.year))),
        tuple(name for name in NAMES if any(map(has_history, models)) or name not in CLASSIFIERS),
        max(model.as_of for model in models),
    )


@public
def objectives(pool: Pool | Source, rating: str | None = None) -> tuple[str, ...]:
    """What a front can weigh: the engine's objectives, and each column that is all numbers.

    Args:
        pool: A pool, a team's name, sheets or players' names.
        rating: A rating's name. With "value", only columns can be weighed.
    """
    pool, columns = as_pool(pool), []
    for column in groups.columns_of(pool.players):
        with suppress(SelectorError):
            groups.figures(pool.players, column)
            columns.append(column)
    return tuple(dict.fromkeys((*(() if is_value(rating) else BY_ENGINE.values()), *columns)))


@public
def read_rules(pool: Pool | Source, text: str) -> tuple[str, ...]:
    """The rules in a text, each worded as results and conflicts name it. One that cannot be read is an error.

    Args:
        pool: A pool, a team's name, sheets or players' names.
        text: One rule, or several with semicolons between.
    """
    return tuple(rule.text for rule in parse_rules(as_pool(pool), text))
