"""Where a live auction stands: every lot, every team and every event."""

from collections.abc import Iterator, Sequence

from selector.auction import events
from selector.auction.events import Correction, Event, Listed
from selector.auction.results import Happening, LotState, Priced, Status, TeamState
from selector.auction.state import AuctionState, Seat
from selector.cricket.player import Role


def _state(start: AuctionState, state: AuctionState, lot: int) -> str:
    if lot in start.owners:
        return "retained"
    if lot in state.owners:
        return "sold"
    return "passed" if lot in state.passed else "to come"


def _lots(start: AuctionState, state: AuctionState, listed: Sequence[Listed]) -> Iterator[LotState]:
    for index, (lot, listing) in enumerate(zip(state.lots, listed, strict=True)):
        seat = state.seats[state.owners[index]] if index in state.owners else None
        role, outcome = Role(str(listing.stated["role"])), _state(start, state, index)
        team, price = (seat.team, seat.prices[index]) if seat else (None, None)
        yield LotState(
            index + 1, lot.name, role, lot.overseas, lot.base_price, lot.former_team, outcome, team, price, lot.id
        )


def _team(state: AuctionState, seat: Seat) -> TeamState:
    players = tuple(Priced(at + 1, state.lots[at].name, price) for at, price in seat.prices.items())
    most = state.most_bid(seat)
    can_bid = most >= min(lot.base_price for lot in state.lots)
    return TeamState(
        seat.team, seat.purse, seat.size, state.overseas(seat), most if can_bid else 0, players, seat.aliases
    )


def _happenings(start: AuctionState, history: Sequence[Event]) -> tuple[Happening, ...]:
    actions = events.actions(history)
    in_force = {
        n for n, event in events.not_undone(history).items() if actions.get(n) == event or isinstance(event, Correction)
    }
    return tuple(Happening(n, text, n in in_force) for n, text in enumerate(events.descriptions(start, history), 1))


def status_of(
    start: AuctionState,
    history: Sequence[Event],
    listed: Sequence[Listed],
    our_seat: int | None,
    notes: tuple[str, ...],
) -> Status:
    state, league = events.replayed(start, history), start.league
    return Status(
        league=league.name,
        currency=league.currency,
        notes=notes,
        team=None if our_seat is None else state.seats[our_seat].team,
        most_players=league.most_players,
        most_overseas=league.most_overseas,
        right_to_match=league.right_to_match,
        teams=tuple(_team(state, seat) for seat in state.seats),
        lots=tuple(_lots(start, state, listed)),
        events=_happenings(start, history),
    )
