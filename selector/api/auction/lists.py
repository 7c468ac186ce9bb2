"""From a list, squads and purses, as users give them, to the players and the floor that an auction opens with."""

from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, TypedDict

import numpy as np

from selector.api.arguments import Day, day
from selector.api.pools import Source, team_names
from selector.api.pools import pool as pool_of
from selector.cricket import groups
from selector.cricket.errors import SelectorError, UnknownNameError
from selector.cricket.formats import Gender
from selector.cricket.league import RUPEES, League
from selector.cricket.listing import Listing
from selector.cricket.names import squashed
from selector.cricket.player import Player, Pool
from selector.cricket.sales import Floor, Lot, Seat
from selector.history import catalogue, teams
from selector.ratings.shelf import load_model
from selector.sheets.leagues import read_league

GUEST = "Your team"
SEASONS = 3  # of the league, whose players make the pool when there is no list


class Setup(TypedDict, total=False):
    """The keyword arguments that describe an auction's opening."""

    league: str | Path  # "ipl", "wpl" or a TOML file
    year: int | None  # of the season; by default the list's, or else the latest
    team: str | None  # the user's
    purse: str | float | None  # what the user has left to spend
    purses: Mapping[str, str | float]  # and other teams
    squads: "Source | None"  # a sheet of those whom the teams already have
    as_of: Day
    columns: Mapping[str, str] | None
    unit: str | None
    level: str | None
    ids: Mapping[str | int, str] | None


@dataclass(frozen=True)
class Opened:
    pool: Pool  # each player's `listing.row` is his lot
    floor: Floor
    seat: int | None  # the user's
    reading: tuple[str, ...]  # notes on how the sheets were read


def empty_pool(league: League, as_of: Day) -> Pool:
    preset = catalogue.preset(league.preset)
    competition = league.competition or preset.competition or catalogue.INTERNATIONALS[preset.format]
    gender = league.gender or preset.gender or Gender.MALE
    return Pool(GUEST, (), preset.format, gender, "", catalogue.competition(competition).key, "", day(as_of))


def _recent_players(league: League, as_of: Day) -> Pool:
    """Those of the league's latest seasons who have played anywhere in the last year."""
    empty = empty_pool(league, as_of)
    model = load_model(empty.gender, empty.as_of)
    totals, people = model.totals, model.directory.people
    own = totals.periods.competition == empty.competition
    if not own.any():
        raise SelectorError(f"The model has no matches of {league.title}. Give a list of players.")
    rows = np.unique(
        totals.player[(own & (totals.periods.year > totals.periods.year[own].max() - SEASONS))[totals.period]]
    )
    rows = rows[people.last_played[rows] > teams.months_before(model.as_of, 12)]
    # A home player who now turns out only in other countries' leagues has retired from this one.
    caps, known, host = model.directory.caps, model.directory.teams, catalogue.competition(empty.competition).country
    at_home = known.international | np.array([catalogue.competition(key).country == host for key in known.competition])
    lately = caps.player[at_home[caps.team] & (caps.last_played > teams.months_before(model.as_of, 12))]
    rows = rows[(people.country[rows] != host) | np.isin(rows, lately)]
    rows = rows[np.argsort(-people.matches[rows], kind="stable")].tolist()
    members = (teams.member(model.directory, row, empty.format, empty.competition, "") for row in rows)
    players = tuple(replace(player, listing=Listing(player.name, at)) for at, player in enumerate(members))
    note = f"With no list, the lots are {len(players)} recent players of {league.title}, at the lowest base price."
    return replace(empty, players=players, label="recent players", notes=(note,))


def in_order(pool: Pool) -> list[Player]:
    return sorted(pool.players, key=lambda player: player.listing.row)


def _with_squads(listed: list[Player], squads: Pool, team: str) -> list[Player]:
    """One who is in both is not for sale. A squad's row with no team is the user's."""
    players = list(listed)
    places = {p.id or squashed(p.listing.name): at for at, p in enumerate(listed)}
    for player in in_order(squads):
        own = replace(player.listing, team=player.listing.team or team, retained=True)
        if (at := places.get(player.id or squashed(own.name))) is None:
            players.append(replace(player, listing=own))
        else:
            was = players[at].listing
            told = {"team": own.team, "retained": True, "price": own.price or (was.price if was.retained else None)}
            capped = own.capped if was.capped is None else was.capped
            players[at] = replace(players[at], listing=replace(was, capped=capped, **told))  # type: ignore[arg-type]
    return players


def as_lot(player: Player, number: int, taken: Counter[str]) -> Player:
    """Under the list's name for him, which no earlier lot has `taken`."""
    name = player.listing.name or player.name
    taken[name] += 1
    changes: dict[str, Any] = {
        "name": name if taken[name] == 1 else f"{name} ({taken[name]})",
        "listing": replace(player.listing, name=name, row=number),
    }
    listed = replace(player.listed, **changes) if player.listed else None
    return replace(player, aliases=(player.name, *player.aliases), listed=listed, **changes)


def lot_of(player: Player, league: League, former_team: str = "") -> Lot:
    own = player.listing
    base = own.base_price or league.base_price
    if base > league.purse or base < league.base_price / 1000:
        raise SelectorError(f"{player.name}'s base price, {base:,}, is out of all scale with the purse. Check --unit.")
    return Lot(player.name, int(base), player.overseas, player.id, former_team, own.capped, player.aliases)


def _seats(pool: Pool, floor: Floor, texts: Sequence[str]) -> dict[str, int]:
    """The seat that each text means, where it means one."""
    found = {}
    for text, name in team_names(pool, list(dict.fromkeys(filter(None, texts)))).items():
        for each in (name, text):
            with suppress(UnknownNameError):
                found[text] = floor.seat_named(each)
    return found


def _seated(floor: Floor, players: Sequence[Player], seats: Mapping[str, int], purses: Mapping[int, int]) -> Floor:
    league = floor.league
    for lot, player in enumerate(players):
        if player.listing.retained:
            if player.listing.team not in seats:
                whose = (
                    f"'{player.listing.team[:40]}' is no team in {league.title}"
                    if player.listing.team
                    else "no team is given"
                )
                raise SelectorError(f"{player.name} is retained, but {whose}.")
            if bar := floor.bar(lot, number := seats[player.listing.team]):
                raise SelectorError(f"The retentions are impossible: {bar}.")
            seat, price = floor.seats[number], player.listing.price or 0
            kept = replace(seat, purse=seat.purse - price, prices={**seat.prices, lot: price}, kept=(*seat.kept, lot))
            floor = floor.with_seat(number, kept)
    for number, seat in enumerate(floor.seats):
        floor = floor.with_seat(number, seat := replace(seat, purse=purses.get(number, seat.purse)))
        if seat.purse < 0:
            raise SelectorError(
                f"{seat.team}'s players cost more than the {league.text(league.purse)} of {league.name}."
                " Check the year, or give the purse that is left."
            )
    return floor


def presumed(floor: Floor, known: Sequence[int]) -> Floor:
    """A team whose purse is not `known`, and cannot be worked out, has an even share of what was on offer."""
    league, count = floor.league, len(floor.league.teams)
    if league.money_on_offer is None or league.places_on_offer is None:
        return floor
    overseas = (
        league.most_overseas * count if league.overseas_places_on_offer is None else league.overseas_places_on_offer
    )
    for number, seat in enumerate(floor.seats[:count]):
        if 0 in seat.prices.values() and number not in known:
            floor = floor.with_seat(number, replace(seat, purse=min(league.money_on_offer // count, seat.purse)))
        elif not seat.prices and number not in known:
            places, abroad = ((total + number) // count for total in (league.places_on_offer, overseas))
            unnamed = max(league.most_players - places, 0), max(league.most_overseas - abroad, 0)
            floor = floor.with_seat(number, replace(seat, purse=league.money_on_offer // count, unnamed=unnamed))
    return floor


def _league_for(setup: Setup, pool: Pool) -> League:
    name, years = setup.get("league", "ipl"), {player.listing.year for player in pool.players} - {None}
    if setup.get("year") or not years:
        return read_league(name, setup.get("year"))
    try:
        return read_league(name, max(filter(None, years)))
    except SelectorError as error:
        raise SelectorError(f"{error} Or choose a year's rules with --year.") from None


def opened(source: "Source | None", setup: Setup, live: bool = False) -> Opened:
    """Unless it is `live`, a user with no team gets a seat of his own, and unknown squads are presumed."""
    league, as_of = read_league(setup.get("league", "ipl"), setup.get("year")), setup.get("as_of")
    reading: dict[str, Any] = {key: setup.get(key) for key in ("as_of", "columns", "unit", "level")}
    empty = empty_pool(league, as_of)
    reading["unit"] = reading["unit"] or (None if league.currency == RUPEES else "rupees")  # that is, as written
    reading |= {"format": empty.format, "competition": empty.competition, "gender": empty.gender}
    pool = _recent_players(league, as_of) if source is None else pool_of(source, ids=setup.get("ids"), **reading)
    if not any(player.listing.name for player in pool.players):
        raise SelectorError("The list must be a sheet of the players for sale. Name your own team with --team.")
    if groups.column_named(pool.players, "base_price") and not any(p.listing.base_price for p in pool.players):
        raise SelectorError(f"The list's base prices are not in {league.currency}. Write them with no currency sign.")
    league, players, notes = _league_for(setup, pool), in_order(pool), list(pool.notes[: source is None])
    read = list(pool.notes) if source is not None else []
    seats = [Seat(name, league.purse, aliases=catalogue.other_names("teams", name)) for name in league.teams]
    team = setup.get("team") or ("" if live else GUEST)
    floor = Floor(league, (), (*seats, *[Seat(GUEST, league.purse)] * (team == GUEST)))
    seat = floor.seat_named(team) if team else None
    if (sheet := setup.get("squads")) is not None:
        reading["columns"] = None
        squads = pool_of(sheet, **reading)
        players, read = _with_squads(players, squads, team), [*read, *squads.notes]
    taken = Counter[str]()
    players = [as_lot(player, number, taken) for number, player in enumerate(players)]
    numbers = _seats(pool, floor, [text for p in players for text in (p.listing.team, p.listing.former_team)])
    formers = [floor.seats[numbers[text]].team if (text := p.listing.former_team) in numbers else "" for p in players]
    floor = replace(floor, lots=tuple(lot_of(p, league, former) for p, former in zip(players, formers, strict=True)))
    purses = {floor.seat_named(name): league.money(money) for name, money in setup.get("purses", {}).items()}
    if (purse := setup.get("purse")) is not None:
        if seat is None:
            raise SelectorError("Say whose purse that is: give --team, or write it like 'CSK=55cr'.")
        purses[seat] = league.money(purse)
    floor = _seated(floor, players, numbers, purses)
    if unpriced := [s.team for n, s in enumerate(floor.seats) if 0 in s.prices.values() and n not in purses]:
        if live or (seat is not None and floor.seats[seat].team in unpriced):
            raise SelectorError(
                f"Not all the players of {unpriced[0] if live else team} have a price. Give the purse that is left."
            )
        notes.append(f"These have players with no price, so their purses are presumed: {', '.join(unpriced)}.")
    if source is not None and not live:
        floor = presumed(floor, [*purses, *([] if seat is None else [seat])])
    if any(own.unnamed[0] for own in floor.seats):
        notes.append(
            f"Teams whose squads are not given are presumed to have an even share of what {league.name} had on offer."
        )
    if doubtful := sum(bool(player.listing.candidates) for player in players):
        notes.append(
            f"{doubtful} doubtful names are rated as newcomers. `selector players` lists them, to settle by id."
        )
    name = floor.seats[seat].team if seat is not None else league.title
    return Opened(
        replace(empty, name=name, label=pool.label, players=tuple(players), notes=tuple(notes)),
        floor,
        seat,
        tuple(read),
    )
