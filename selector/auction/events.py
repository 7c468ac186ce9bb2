"""The events of a live auction, which are stored in users' logs, and the state that they lead to."""

from collections.abc import Sequence
from dataclasses import replace

from msgspec import Struct

from selector.auction.state import AuctionState, Lot
from selector.cricket.listing import Figures, Listing
from selector.cricket.stored import stored_as
from selector.errors import SelectorError


@stored_as("name id stated country listing figures facts")
class Listed(Struct, frozen=True):
    """What a list said of a player, and who he was found to be. The rest comes from the model in use."""

    name: str
    id: str | None
    stated: dict[str, str | int | bool]  # by a sheet's column
    country: str
    listing: Listing
    figures: Figures | None
    facts: tuple[tuple[str, str], ...]


@stored_as("lot seat price matched")
class Sale(Struct, frozen=True, tag="sale"):
    lot: int  # counted from 0, as are seats
    seat: int
    price: int
    matched: bool = False  # by Right to Match


@stored_as("lot")
class Pass(Struct, frozen=True, tag="pass"):
    lot: int


@stored_as("lot")
class Recall(Struct, frozen=True, tag="recall"):
    lot: int


@stored_as("lot player listed")
class LateEntry(Struct, frozen=True, tag="entry"):
    """A late entrant."""

    lot: int
    player: Lot
    listed: Listed


@stored_as("event")
class Undo(Struct, frozen=True, tag="undo"):
    event: int  # counted from 1


@stored_as("event sale")
class Correction(Struct, frozen=True, tag="correction"):
    event: int
    sale: Sale


Action = Sale | Pass | Recall | LateEntry
Event = Action | Undo | Correction


def not_undone(events: Sequence[Event]) -> dict[int, Action | Correction]:
    """By number, the events that have not been undone."""
    undone = {event.event for event in events if isinstance(event, Undo)}
    remaining = {n: event for n, event in enumerate(events, 1) if n not in undone and not isinstance(event, Undo)}
    return {n: event for n, event in remaining.items() if not isinstance(event, Correction) or event.event in remaining}


def actions(events: Sequence[Event]) -> dict[int, Action]:
    """By number, the sales, passes, recalls and entries that have not been undone, each as last corrected."""
    remaining = not_undone(events)
    corrected = {event.event: event.sale for event in remaining.values() if isinstance(event, Correction)}
    return {
        number: corrected.get(number, event) for number, event in remaining.items() if not isinstance(event, Correction)
    }


def applied(state: AuctionState, action: Action) -> AuctionState:
    match action:
        case Sale():
            return state.sold(action.lot, action.seat, action.price, action.matched)
        case Pass():
            return state.passing(action.lot)
        case Recall():
            return state.recalling(action.lot)
        case LateEntry():
            return replace(state, lots=(*state.lots, action.player))


def replayed(state: AuctionState, events: Sequence[Event]) -> AuctionState:
    """The state after these events. Raises if the last is impossible, or makes an earlier one so."""
    for number, action in actions(events).items():
        try:
            if action.lot != len(state.lots) if isinstance(action, LateEntry) else action.lot >= len(state.lots):
                raise SelectorError("It needs an entrant who would be gone.")
            state = applied(state, action)
        except SelectorError as error:
            last = events[-1]
            if number == (last.event if isinstance(last, Correction) else len(events)):
                raise
            raise SelectorError(f"That would undermine event {number}; undo or correct it first. {error}") from None
    return state


def descriptions(start: AuctionState, events: Sequence[Event]) -> list[str]:
    """Each event in words."""
    names, money, texts = {at: lot.name for at, lot in enumerate(start.lots)}, start.league.text, list[str]()
    for event in events:
        match event:
            case (Sale() as sale) | Correction(sale=sale):
                text = f"{names[sale.lot]} to {start.seats[sale.seat].team} for {money(sale.price)}"
                if sale.matched:
                    text += " by Right to Match"
                texts.append(text if sale is event else f"Corrected: {text}")
            case Pass() | Recall():
                texts.append(f"{names[event.lot]} {'passed' if isinstance(event, Pass) else 'recalled'}")
            case LateEntry(player=player):
                names[event.lot] = player.name
                record = f"the record of {player.aliases[0]}" if player.id else "no record"
                texts.append(f"{player.name} entered at {money(player.base_price)}, with {record}")
            case Undo():
                texts.append(f"Undone: {texts[event.event - 1]}")
    return texts
