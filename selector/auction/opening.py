"""From a list, squads and purses, as users give them, to the players and the state that an auction opens with."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from selector.advice import Advice, Message
from selector.auction.league import RUPEES, League
from selector.auction.league_file import read_league
from selector.auction.lots import GUEST, as_lot, empty_pool, in_order, lot_of, recent_players, with_squads
from selector.auction.options import AuctionOptions
from selector.auction.starting_squads import seats_named, unknown_purse, with_presumed_squads, with_retentions
from selector.auction.state import AuctionState, Seat
from selector.cricket import groups
from selector.cricket.arguments import Source
from selector.cricket.player import Basis, Pool
from selector.errors import SelectorError
from selector.history import catalogue
from selector.sheets.pools import pool as pool_of
from selector.sheets.settings import is_settings


@dataclass(frozen=True)
class AuctionOpening:
    pool: Pool  # each player's `listing.row` is his lot
    state: AuctionState
    seat: int | None  # the user's
    sheet_notes: tuple[str, ...]  # on how the sheets were read
    purse_known: bool  # the user's


def _league_for(options: AuctionOptions, pool: Pool) -> League:
    """The league's rules for the year that the user gives, or else for the latest that the list does."""
    name, years = options.league, {player.listing.year for player in pool.players} - {None}
    if options.year or not years:
        return read_league(name, options.year)
    try:
        return read_league(name, max(filter(None, years)))
    except SelectorError as error:
        raise SelectorError(error, " Or choose a year's rules with ", Advice("year"), ".") from None


def _cautions(pool: Pool, league: League, options: AuctionOptions) -> Iterator[str]:
    """Warnings of what a list leaves unclear that could make every answer wrong."""
    players = pool.players
    if not (options.year or is_settings(options.league) or any(p.listing.year for p in players)):
        yield Message(
            f"The list gives no year, so the rules are those of {league.name}. ", Advice("year"), " chooses another."
        )
    if doubtful := sum(bool(player.listing.candidates) for player in players):
        yield f"{doubtful} doubtful names are rated as newcomers. `selector players` lists them, to settle by id."
    if 2 * (unknown := sum(p.basis is Basis.REPLACEMENT for p in players)) > len(players):
        yield (
            Message(
                f"{unknown} of the {len(players)} players have no {pool.gender.possessive} record or figures. ",
                "Check that ",
                Advice("league"),
                " names the right league.",
            )
        )


def open_auction(source: Source | None, options: AuctionOptions, live: bool = False) -> AuctionOpening:
    """Reads the sheets. Unless `live`, a user with no team gets an extra seat, and unknown squads are presumed."""
    league, as_of = read_league(options.league, options.year), options.as_of
    sheet_options: dict[str, Any] = {
        "as_of": as_of,
        "columns": options.columns,
        "unit": options.unit,
        "level": options.level,
    }
    empty = empty_pool(league, as_of)
    sheet_options["unit"] = sheet_options["unit"] or (
        None if league.currency == RUPEES else "rupees"
    )  # that is, as written
    sheet_options |= {"format": empty.format, "competition": empty.competition, "gender": empty.gender}
    pool = recent_players(league, as_of) if source is None else pool_of(source, ids=options.ids, **sheet_options)
    if not any(player.listing.name for player in pool.players):
        raise SelectorError(
            "The list must be a sheet of the players for sale. Name your own team with ", Advice("team"), "."
        )
    if groups.column_named(pool.players, "base_price") and not any(p.listing.base_price for p in pool.players):
        raise SelectorError(f"The list's base prices are not in {league.currency}. Write them with no currency sign.")
    league, players = _league_for(options, pool), in_order(pool)
    notes = list(pool.notes) if source is None else []
    sheet_notes = [] if source is None else list(pool.notes)
    seats = [Seat(name, league.purse, aliases=catalogue.other_names("teams", name)) for name in league.teams]
    team = options.team or ("" if live else GUEST)
    if team == GUEST:
        seats.append(Seat(GUEST, league.purse))
    state = AuctionState(league, (), tuple(seats))
    seat = state.seat_named(team) if team else None
    if (sheet := options.squads) is not None:
        sheet_options["columns"] = None
        squads = pool_of(sheet, **sheet_options)
        players, sheet_notes = with_squads(players, squads, team), [*sheet_notes, *squads.notes]
    taken = Counter[str]()
    players = [as_lot(player, number, taken) for number, player in enumerate(players)]
    seat_numbers = seats_named(pool, state, [text for p in players for text in (p.listing.team, p.listing.former_team)])
    former_teams = [
        state.seats[seat_numbers[text]].team if (text := p.listing.former_team) in seat_numbers else "" for p in players
    ]
    state = replace(
        state, lots=tuple(lot_of(p, league, former) for p, former in zip(players, former_teams, strict=True))
    )
    purses = {state.seat_named(name): league.money(money) for name, money in options.purses.items()}
    if (purse := options.purse) is not None:
        if seat is None:
            raise SelectorError(
                "Say whose purse that is: give ", Advice("team"), ", or ", Advice("purses", {"CSK": "55cr"}), "."
            )
        purses[seat] = league.money(purse)
    state = with_retentions(state, players, seat_numbers, purses)
    unpriced = {n: s.team for n, s in enumerate(state.seats) if 0 in s.prices.values() and n not in purses}
    if unpriced and live:
        raise unknown_purse(next(iter(unpriced.values())))
    if others := [name for number, name in unpriced.items() if number != seat]:
        notes.append(f"These have players with no price, so their purses are presumed: {', '.join(others)}.")
    empty_teams = [
        s.team for n, s in enumerate(state.seats) if (live or n == seat) and not s.prices and s.team != GUEST
    ]
    if empty_teams and source is not None:
        notes.append(
            Message(
                "These start with no players; give any that they have with ",
                Advice("squads"),
                f": {', '.join(empty_teams)}.",
            )
        )
    if source is not None and not live:
        state = with_presumed_squads(state, [*purses, *([] if seat is None else [seat])])
    if any(each.unnamed[0] for each in state.seats):
        notes.append(
            f"Teams whose squads are not given are presumed to have an even share of what {league.name} had on offer."
        )
    if source is not None:
        notes += _cautions(replace(pool, players=tuple(players)), league, options)
    name = state.seats[seat].team if seat is not None else league.title
    return AuctionOpening(
        replace(empty, name=name, label=pool.label, players=tuple(players), notes=tuple(notes)),
        state,
        seat,
        tuple(sheet_notes),
        seat not in unpriced,
    )
