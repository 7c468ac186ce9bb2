"""The live auction. Every answer starts from the log as it now stands, whoever wrote to it last."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import msgspec

from selector.advice import Advice, Message
from selector.auction import events
from selector.auction.adviser import TeamAdviser
from selector.auction.events import Correction, Event, LateEntry, Listed, Sale, Undo
from selector.auction.league_file import league_from
from selector.auction.log import Log, LogHeader
from selector.auction.lots import as_lot, empty_pool, lot_of
from selector.auction.model import AuctionModel
from selector.auction.opening import open_auction
from selector.auction.options import AuctionOptions
from selector.auction.results import Status
from selector.auction.state import AuctionState
from selector.auction.status import status_of
from selector.auction.stored_players import restored, stored
from selector.cricket.arguments import Source
from selector.cricket.listing import NEW, Listing
from selector.cricket.player import Player, Pool, Role
from selector.errors import SelectorError, advising
from selector.history.roles import newcomer, recast
from selector.history.store import home
from selector.identity.names import LONGEST_NAME, squashed
from selector.ratings.loading import load_model
from selector.sheets.pools import player_from_records
from selector.sheets.settings import is_settings


def _storable_options(options: Mapping[str, Any], state: AuctionState) -> dict[str, Any]:
    """The options with absolute paths, and with players by lot, so that a late namesake confuses nothing."""
    by_lot = {
        key: {f"#{state.lot_named(name) + 1}": value for name, value in by_name.items()}
        for key, by_name in options.items()
        if isinstance(by_name, Mapping)
    }
    rules, model = options.get("rules", ()), options.get("price_model")
    texts = [rules] if isinstance(rules, str | Path) else rules
    files = {"price_model": str(Path(model).expanduser().resolve())} if model else {}
    texts = [str(Path(text).expanduser().resolve()) if is_settings(text) else text for text in texts]
    return {key: value for key, value in options.items() if key != "team"} | by_lot | files | {"rules": texts}


def _entrant(empty: Pool, name: str, id: str | None, role: str | None) -> tuple[Player, tuple[str, ...]]:
    """A late entrant, with a note of whose record his name led to, as a newcomer may have a namesake."""
    if id == NEW:
        return newcomer(name, Role.parse(role or ""), empty.format), ()
    with advising("For one with no record, give ", Advice("id", "new"), " and ", Advice("role"), "."):
        player, _ = player_from_records(empty, id or name)
    directory = load_model(empty.gender, empty.as_of).directory
    record = directory.person(directory.people.row(player.id) or 0)
    note = Message(f"{name} is rated as {record}. If that is wrong, undo this and give ", Advice("id"), ".")
    return recast(player, Role.parse(role), empty.format) if role else player, () if id else (note,)


def default_log() -> Path:
    return home() / "auction.db"


def begin_log(
    log: str | Path | None, source: Source | None, options: AuctionOptions, keywords: Mapping[str, Any]
) -> tuple[str, ...]:
    """Makes the file, storing the `keywords` for each time that it is opened. Returns notes on the list."""
    opening = open_auction(source, options, live=True)
    state, model = opening.state, AuctionModel(opening.pool, opening.state, options)
    model.forecast(state), model.valuation, model.caps  # so that a bad option is refused before the log is made
    league = {key: value for key, value in msgspec.to_builtins(state.league, enc_hook=int).items() if value is not None}
    team = "" if opening.seat is None else state.seats[opening.seat].team
    listed, stored_options = tuple(map(stored, model.players)), _storable_options(keywords, state)
    if not log:
        try:
            home().mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise SelectorError(
                f"Cannot make {home()}: {error.strerror}. Put the log elsewhere with ", Advice("log"), "."
            ) from error
    Log.create(
        log or default_log(),
        LogHeader(league, state.lots, state.seats, listed, team, opening.pool.as_of, stored_options),
    )
    return (*opening.sheet_notes, *opening.pool.notes)


def sale(state: AuctionState, player: str, team: str, price: str | float, rtm: bool) -> Sale:
    return Sale(state.lot_named(player), state.seat_named(team), state.league.money(price), rtm)


class LiveAuction:
    """An open log. The options that it was begun with hold, except for the `overrides`."""

    def __init__(self, log: str | Path, overrides: Mapping[str, Any]) -> None:
        self._log = Log(log)
        self.path, opening = self._log.path, self._log.opening
        self.start = AuctionState(league_from(opening.league, str(self.path)), opening.lots, opening.seats)
        self._seat = self.start.seat_named(team) if (team := overrides.get("team") or opening.team) else None
        merged = {
            key: {**opening.options.get(key, {}), **value}
            for key, value in overrides.items()
            if isinstance(value, Mapping)
        }
        self._options, self._seen = AuctionOptions(**{**opening.options, **overrides, **merged}), list[Event]()
        self._latest: TeamAdviser | None = None
        self.notes: tuple[str, ...] = ()  # on the list, when it has just been read

    @property
    def revision(self) -> int:
        return len(self._log.events())

    def _listed(self, history: Sequence[Event]) -> list[Listed]:
        return [
            *self._log.opening.listed,
            *(action.listed for action in events.actions(history).values() if isinstance(action, LateEntry)),
        ]

    def adviser(self) -> TeamAdviser:
        """For the auction as it now stands. The model of the list is kept until a lot is added."""
        history, latest = self._log.events(), self._latest
        if latest is None or history != self._seen:
            state = events.replayed(self.start, history)
            if latest and latest.state.lots == state.lots:
                model = latest.model
            else:
                pool = restored(empty_pool(state.league, self._log.opening.as_of), self._listed(history))
                name = state.league.title if self._seat is None else state.seats[self._seat].team
                model = AuctionModel(replace(pool, name=name, label="the auction's list"), state, self._options)
            source = f"From the log {self.path.name}, after {len(history)} events."
            self._latest, self._seen = (latest := TeamAdviser(model, state, self._seat, (source,))), history
        return latest

    def record(self, make: Callable[[AuctionState, Sequence[Event]], Event]) -> Status:
        """Appends the event that `make` gives for the log as it stands, if the auction is still legal with it."""

        def decide(history: Sequence[Event]) -> Event:
            event = make(events.replayed(self.start, history), history)
            events.replayed(self.start, [*history, event])
            return event

        return self._status(self._log.append(decide))

    def add(self, name: str, base_price: str | float, id: str | None, role: str | None, overseas: bool) -> Status:
        """A late entrant. One with no record has the id "new"."""
        league, name = self.start.league, " ".join(name.split())
        empty = empty_pool(league, self._log.opening.as_of)
        if not squashed(name) or len(name) > LONGEST_NAME or (id == NEW and not role):
            raise SelectorError(
                f"An entrant needs a name of up to {LONGEST_NAME} characters, and if he is new, a role."
            )
        player, notes = _entrant(empty, name, id, role)
        listing = Listing(name, base_price=league.money(base_price))
        player = replace(player, overseas=overseas or player.overseas, listing=listing)

        def entry(state: AuctionState, _: Sequence[Event]) -> LateEntry:
            if same := [at for at, lot in enumerate(state.lots) if (lot.id or lot.name) == player.key]:
                raise SelectorError(f"{name} is in the auction already, as lot #{same[0] + 1}.")
            entrant = as_lot(player, len(state.lots), Counter(lot.name for lot in state.lots))
            return LateEntry(len(state.lots), lot_of(entrant, league), stored(entrant))

        return replace(self.record(entry), notes=notes)

    def undo(self, event: int | None) -> Status:
        """Take back the last event that stands, or the one with this number."""

        def undoing(_: AuctionState, history: Sequence[Event]) -> Undo:
            in_force = events.not_undone(history)
            if (number := max(in_force, default=0) if event is None else event) not in in_force:
                raise SelectorError("There is nothing to undo." if event is None else f"No event {event} stands.")
            return Undo(number)

        return self.record(undoing)

    def correct(self, player: str, team: str, price: str | float, rtm: bool, to: str | None) -> Status:
        """Replace the player's sale, where it stands in the order. If it was another who was sold, name him as `to`."""

        def correction(state: AuctionState, history: Sequence[Event]) -> Correction:
            lot = state.lot_named(player, state.owners.keys() - self.start.owners.keys())
            sales = [
                n for n, action in events.actions(history).items() if isinstance(action, Sale) and action.lot == lot
            ]
            if not sales:
                raise SelectorError(f"There is no sale of {state.lots[lot].name} to correct.")
            return Correction(sales[0], sale(state, to or f"#{lot + 1}", team, price, rtm))

        return self.record(correction)

    def status(self) -> Status:
        return self._status(self._log.events())

    def _status(self, history: Sequence[Event]) -> Status:
        return status_of(self.start, history, self._listed(history), self._seat, self.notes)
