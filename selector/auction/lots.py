"""An auction's players as lots: from a list and squads, or else from the league's latest seasons."""

from collections import Counter
from dataclasses import replace
from typing import Any

import numpy as np

from selector.advice import Advice
from selector.auction.league import League
from selector.auction.state import Lot
from selector.cricket.arguments import Day, day
from selector.cricket.formats import Gender
from selector.cricket.listing import Listing
from selector.cricket.player import Player, Pool
from selector.errors import SelectorError
from selector.history import catalogue, teams
from selector.identity.names import squashed
from selector.ratings.loading import load_model

GUEST = "Your team"
SEASONS = 3  # of the league, whose players make the pool when there is no list


def empty_pool(league: League, as_of: Day) -> Pool:
    """A pool with the league's format, gender and competition, and no players."""
    preset = catalogue.preset(league.preset)
    competition = league.competition or preset.competition or catalogue.INTERNATIONALS[preset.format]
    gender = league.gender or preset.gender or Gender.MALE
    return Pool(GUEST, (), preset.format, gender, "", catalogue.competition(competition).key, "", day(as_of))


def recent_players(league: League, as_of: Day) -> Pool:
    """The players of the league's latest seasons who have played anywhere in the last year."""
    empty = empty_pool(league, as_of)
    model = load_model(empty.gender, empty.as_of)
    totals, people = model.totals, model.directory.people
    in_league = totals.periods.competition == empty.competition
    if not in_league.any():
        raise SelectorError(f"The model has no matches of {league.title}. Give a list of players.")
    rows = np.unique(
        totals.player[
            (in_league & (totals.periods.year > totals.periods.year[in_league].max() - SEASONS))[totals.period]
        ]
    )
    rows = rows[people.last_played[rows] > teams.months_before(model.as_of, 12)]
    # A home player who now turns out only in other countries' leagues has retired from this one.
    caps = model.directory.caps
    all_teams = model.directory.teams
    host = catalogue.competition(empty.competition).country
    at_home = all_teams.international | np.array(
        [catalogue.competition(key).country == host for key in all_teams.competition]
    )
    lately = caps.player[at_home[caps.team] & (caps.last_played > teams.months_before(model.as_of, 12))]
    rows = rows[(people.country[rows] != host) | np.isin(rows, lately)]
    rows = rows[np.argsort(-people.matches[rows], kind="stable")].tolist()
    members = (teams.team_member(model.directory, row, empty.format, empty.competition, "") for row in rows)
    players = tuple(replace(player, listing=Listing(player.name, at)) for at, player in enumerate(members))
    note = f"With no list, the lots are {len(players)} recent players of {league.title}, at the lowest base price."
    return replace(empty, players=players, label="recent players", notes=(note,))


def in_order(pool: Pool) -> list[Player]:
    """The players in the order of the sheet's rows."""
    return sorted(pool.players, key=lambda player: player.listing.row)


def with_squads(listed: list[Player], squads: Pool, team: str) -> list[Player]:
    """The list's players and the squads' retained players together.

    One who is in both is not for sale. A squad's row with no team is the user's.
    """
    players = list(listed)
    places = {p.id or squashed(p.listing.name): at for at, p in enumerate(listed)}
    for player in in_order(squads):
        listing = replace(player.listing, team=player.listing.team or team, retained=True)
        if (at := places.get(player.id or squashed(listing.name))) is None:
            players.append(replace(player, listing=listing))
        else:
            earlier = players[at].listing
            price = listing.price or (earlier.price if earlier.retained else None)
            capped = listing.capped if earlier.capped is None else earlier.capped
            retained = replace(earlier, team=listing.team, retained=True, price=price, capped=capped)
            players[at] = replace(players[at], listing=retained)
    return players


def as_lot(player: Player, number: int, taken: Counter[str]) -> Player:
    """The player with his lot's number and the list's name for him, numbered if `taken` has that name already."""
    name = player.listing.name or player.name
    taken[name] += 1
    changes: dict[str, Any] = {
        "name": name if taken[name] == 1 else f"{name} ({taken[name]})",
        "listing": replace(player.listing, name=name, row=number),
    }
    listed = replace(player.listed, **changes) if player.listed else None
    return replace(player, aliases=(player.name, *player.aliases), listed=listed, **changes)


def lot_of(player: Player, league: League, former_team: str = "") -> Lot:
    listing = player.listing
    base = listing.base_price or league.base_price
    if base > league.purse or base < league.base_price / 1000:
        raise SelectorError(
            f"{player.name}'s base price, {base:,}, is out of all scale with the purse. Check ", Advice("unit"), "."
        )
    return Lot(player.name, int(base), player.overseas, player.id, former_team, listing.capped, player.aliases)
