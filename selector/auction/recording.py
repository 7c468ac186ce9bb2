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
from selector.auction.opening import opened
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
from selector.sheets.pools import outsider
from selector.sheets.settings import is_settings


def _portable(wishes: Mapping[str, Any], floor: AuctionState) -> dict[str, Any]:
    """With their files found from any folder, and their players by lot, so that a late namesake confuses nothing."""
    by_lot = {
        key: {f"#{floor.lot_named(name) + 1}": wish for name, wish in own.items()}
        for key, own in wishes.items()
        if isinstance(own, Mapping)
    }
    rules, model = wishes.get("rules", ()), wishes.get("price_model")
    texts = [rules] if isinstance(rules, str | Path) else rules
    files = {"price_model": str(Path(model).expanduser().resolve())} if model else {}
    texts = [str(Path(text).expanduser().resolve()) if is_settings(text) else text for text in texts]
    return {key: value for key, value in wishes.items() if key != "team"} | by_lot | files | {"rules": texts}


def _entrant(empty: Pool, name: str, id: str | None, role: str | None) -> tuple[Player, tuple[str, ...]]:
    """With a note of whose record a name led to, as a newcomer may have a namesake."""
    if id == NEW:
        return newcomer(name, Role.parse(role or ""), empty.format), ()
    with advising("For one with no record, give ", Advice("id", "new"), " and ", Advice("role"), "."):
        player, _ = outsider(empty, id or name)
    directory = load_model(empty.gender, empty.as_of).directory
    record = directory.person(directory.people.row(player.id) or 0)
    note = Message(f"{name} is rated as {record}. If that is wrong, undo this and give ", Advice("id"), ".")
    return recast(player, Role.parse(role), empty.format) if role else player, () if id else (note,)


def default_log() -> Path:
    return home() / "auction.db"


def begin_log(
    log: str | Path | None, source: Source | None, options: AuctionOptions, to_keep: Mapping[str, Any]
) -> tuple[str, ...]:
    """Makes the file, with the keywords `to_keep` for each time that it is opened. Returns notes on the list."""
    begun = opened(source, options, live=True)
    floor, desk = begun.floor, AuctionModel(begun.pool, begun.floor, options)
    desk.forecast(floor), desk.worth, desk.caps  # so that a bad option is refused before the log is made
    league = {key: own for key, own in msgspec.to_builtins(floor.league, enc_hook=int).items() if own is not None}
    team = "" if begun.seat is None else floor.seats[begun.seat].team
    listed, terms = tuple(map(stored, desk.players)), _portable(to_keep, floor)
    if not log:
        try:
            home().mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise SelectorError(
                f"Cannot make {home()}: {error.strerror}. Put the log elsewhere with ", Advice("log"), "."
            ) from error
    Log.create(log or default_log(), LogHeader(league, floor.lots, floor.seats, listed, team, begun.pool.as_of, terms))
    return (*begun.reading, *begun.pool.notes)


def sale(floor: AuctionState, player: str, team: str, price: str | float, rtm: bool) -> Sale:
    return Sale(floor.lot_named(player), floor.seat_named(team), floor.league.money(price), rtm)


class LiveAuction:
    """An open log. The options that it was begun with hold, but for the keywords that are `given` now."""

    def __init__(self, log: str | Path, given: Mapping[str, Any]) -> None:
        self._log = Log(log)
        self.path, opening = self._log.path, self._log.opening
        self.start = AuctionState(league_from(opening.league, str(self.path)), opening.lots, opening.seats)
        self._seat = self.start.seat_named(team) if (team := given.get("team") or opening.team) else None
        joined = {key: {**opening.terms.get(key, {}), **own} for key, own in given.items() if isinstance(own, Mapping)}
        self._terms, self._seen = AuctionOptions(**{**opening.terms, **given, **joined}), list[Event]()
        self._latest: TeamAdviser | None = None
        self.notes: tuple[str, ...] = ()  # on the list, when it has just been read

    @property
    def revision(self) -> int:
        return len(self._log.events())

    def _listed(self, so_far: Sequence[Event]) -> list[Listed]:
        return [
            *self._log.opening.listed,
            *(own.listed for own in events.deeds(so_far).values() if isinstance(own, LateEntry)),
        ]

    def adviser(self) -> TeamAdviser:
        """For the auction as it now stands. The model of the list is kept until a lot is added."""
        so_far, latest = self._log.events(), self._latest
        if latest is None or so_far != self._seen:
            floor = events.replayed(self.start, so_far)
            if latest and latest.floor.lots == floor.lots:
                desk = latest.desk
            else:
                pool = restored(empty_pool(floor.league, self._log.opening.as_of), self._listed(so_far))
                name = floor.league.title if self._seat is None else floor.seats[self._seat].team
                desk = AuctionModel(replace(pool, name=name, label="the auction's list"), floor, self._terms)
            source = f"From the log {self.path.name}, after {len(so_far)} events."
            self._latest, self._seen = (latest := TeamAdviser(desk, floor, self._seat, (source,))), so_far
        return latest

    def record(self, make: Callable[[AuctionState, Sequence[Event]], Event]) -> Status:
        """Appends the event that `make` gives for the log as it stands, if the auction is still legal with it."""

        def decide(so_far: Sequence[Event]) -> Event:
            event = make(events.replayed(self.start, so_far), so_far)
            events.replayed(self.start, [*so_far, event])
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

        def entry(floor: AuctionState, _: Sequence[Event]) -> LateEntry:
            if same := [at for at, lot in enumerate(floor.lots) if (lot.id or lot.name) == player.key]:
                raise SelectorError(f"{name} is in the auction already, as lot #{same[0] + 1}.")
            entrant = as_lot(player, len(floor.lots), Counter(lot.name for lot in floor.lots))
            return LateEntry(len(floor.lots), lot_of(entrant, league), stored(entrant))

        return replace(self.record(entry), notes=notes)

    def undo(self, event: int | None) -> Status:
        """Take back the last event that stands, or the one with this number."""

        def undoing(_: AuctionState, so_far: Sequence[Event]) -> Undo:
            left = events.standing(so_far)
            if (number := max(left, default=0) if event is None else event) not in left:
                raise SelectorError("There is nothing to undo." if event is None else f"No event {event} stands.")
            return Undo(number)

        return self.record(undoing)

    def correct(self, player: str, team: str, price: str | float, rtm: bool, to: str | None) -> Status:
        """Replace the player's sale, where it stands in the order. If it was another who was sold, name him as `to`."""

        def correction(floor: AuctionState, so_far: Sequence[Event]) -> Correction:
            lot = floor.lot_named(player, floor.owners.keys() - self.start.owners.keys())
            sales = [n for n, deed in events.deeds(so_far).items() if isinstance(deed, Sale) and deed.lot == lot]
            if not sales:
                raise SelectorError(f"There is no sale of {floor.lots[lot].name} to correct.")
            return Correction(sales[0], sale(floor, to or f"#{lot + 1}", team, price, rtm))

        return self.record(correction)

    def status(self) -> Status:
        return self._status(self._log.events())

    def _status(self, so_far: Sequence[Event]) -> Status:
        return status_of(self.start, so_far, self._listed(so_far), self._seat, self.notes)
