"""An auction as it stands: the lots, each team's purse and squad, and which sales are possible."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

from selector.auction.league import League
from selector.cricket.stored import stored_as
from selector.errors import SelectorError
from selector.identity.names import NameEntry, person_fit, place_fit
from selector.identity.resolver import find


@stored_as("name base_price overseas id former_team capped aliases")
@dataclass(frozen=True)
class Lot:
    """A player in the auction, for sale or retained."""

    name: str
    base_price: int
    overseas: bool
    id: str | None = None
    former_team: str = ""
    capped: bool | None = None
    aliases: tuple[str, ...] = ()


@stored_as("team purse prices kept unnamed aliases")
@dataclass(frozen=True)
class Seat:
    """A team at the table."""

    team: str
    purse: int  # what is left
    prices: Mapping[int, int] = field(default_factory=dict)  # by lot: what each of its players cost
    kept: tuple[int, ...] = ()  # the lots that it has by retention or Right to Match
    unnamed: tuple[int, int] = (0, 0)  # players, and overseas players, whom it is only presumed to have
    aliases: tuple[str, ...] = ()

    @property
    def size(self) -> int:
        return len(self.prices) + self.unnamed[0]


@dataclass(frozen=True)
class AuctionState:
    league: League
    lots: tuple[Lot, ...]  # in the order in which they are called
    seats: tuple[Seat, ...]
    passed: frozenset[int] = frozenset()

    @cached_property
    def owners(self) -> dict[int, int]:
        """The seat of each lot that has one."""
        return {lot: seat_number for seat_number, seat in enumerate(self.seats) for lot in seat.prices}

    @property
    def to_come(self) -> list[int]:
        return [lot for lot in range(len(self.lots)) if lot not in self.owners and lot not in self.passed]

    def overseas(self, seat: Seat) -> int:
        return sum(self.lots[lot].overseas for lot in seat.prices) + seat.unnamed[1]

    def most_bid(self, seat: Seat) -> int:
        """The most that a team can bid: its purse, less the base prices of the players that it would still lack."""
        lacking = max(self.league.least_players - seat.size - 1, 0)
        return max(seat.purse - lacking * self.league.base_price, 0) * (seat.size < self.league.most_players)

    def lot_named(self, name: str, likely: Collection[int] = ()) -> int:
        """By his name, his id, or his number in the list, such as "#12". The `likely` lots are tried first."""
        if (number := re.fullmatch(r"#(\d{1,9})", name.strip())) and 0 < int(number[1]) <= len(self.lots):
            return int(number[1]) - 1
        entries = [NameEntry(at, lot.name, lot.aliases, f"lot #{at + 1}", lot.id) for at, lot in enumerate(self.lots)]
        if len(exact := [entry.key for entry in entries if name in (entry.name, entry.id)]) == 1:
            return exact[0]
        return find(name, [[entries[lot] for lot in sorted(likely)], entries], person_fit, "player in the auction")

    def seat_named(self, name: str) -> int:
        entries = [NameEntry(at, seat.team, seat.aliases) for at, seat in enumerate(self.seats)]
        return find(name, [entries], place_fit, f"team in {self.league.title}")

    def obstacle(self, lot: int, seat_number: int) -> str | None:
        """Why the team cannot buy the lot at any price; None if it can."""
        league, seat, name = self.league, self.seats[seat_number], self.lots[lot].name
        if lot in self.owners:
            owner = self.seats[self.owners[lot]]
            return f"{owner.team} already has {name}, at {league.text(owner.prices[lot])}"
        if seat.size >= league.most_players:
            return f"{seat.team} has a full squad of {league.most_players}"
        if self.lots[lot].overseas and self.overseas(seat) >= league.most_overseas:
            return f"{name} is overseas, and {seat.team} has all {league.most_overseas} that {league.title} allows"
        return None

    def obstacle_to_matching(self, lot: int, seat_number: int) -> str | None:
        """Why the team has no Right to Match for the lot; None if it has."""
        league, seat, player = self.league, self.seats[seat_number], self.lots[lot]
        if not league.right_to_match:
            return f"there is no Right to Match in {league.name}"
        if player.former_team not in ("", seat.team):
            return (
                f"only {player.former_team} has a Right to Match for {player.name}."
                " If the list has his team wrong, record an ordinary sale"
            )
        if len(seat.kept) >= league.most_kept:
            return f"{seat.team} has kept {league.most_kept} players, so it has no Right to Match left"
        if player.capped is not None and league.uncapped_slabs:
            most = len(league.capped_slabs if player.capped else league.uncapped_slabs)
            if sum(self.lots[each].capped == player.capped for each in seat.kept) >= most:
                return f"{seat.team} has kept {most} {'capped' if player.capped else 'uncapped'} players, the limit"
        return None

    def _obstacle_to_price(self, lot: int, seat: Seat, price: int) -> str | None:
        text, player = self.league.text, self.lots[lot]
        if price < player.base_price:
            return f"{text(price)} is under {player.name}'s base price of {text(player.base_price)}"
        if price > seat.purse:
            return f"{text(price)} is more than the {text(seat.purse)} in {seat.team}'s purse"
        if price > self.most_bid(seat):
            return (
                f"{seat.team} can pay at most {text(self.most_bid(seat))},"
                f" and still make up a squad of {self.league.least_players}"
            )
        return None

    def sold(self, lot: int, seat_number: int, price: int, matched: bool = False) -> Self:
        """The state after a sale. Raises if the sale is impossible."""
        seat = self.seats[seat_number]
        obstacle = self.obstacle(lot, seat_number) or self._obstacle_to_price(lot, seat, price)
        if obstacle := obstacle or (self.obstacle_to_matching(lot, seat_number) if matched else None):
            raise SelectorError(f"That sale is impossible: {obstacle}.")
        seat = replace(
            seat,
            purse=seat.purse - price,
            prices={**seat.prices, lot: price},
            kept=seat.kept + ((lot,) if matched else ()),
        )
        return replace(self.with_seat(seat_number, seat), passed=self.passed - {lot})

    def with_seat(self, seat_number: int, seat: Seat) -> Self:
        return replace(self, seats=(*self.seats[:seat_number], seat, *self.seats[seat_number + 1 :]))

    def passing(self, lot: int) -> Self:
        if lot in self.owners:
            raise SelectorError(f"That pass is impossible: {self.obstacle(lot, 0)}.")
        if lot in self.passed:
            raise SelectorError(f"{self.lots[lot].name} has been passed already.")
        return replace(self, passed=self.passed | {lot})

    def recalling(self, lot: int) -> Self:
        if lot not in self.passed:
            raise SelectorError(f"{self.lots[lot].name} has not been passed, so he cannot be recalled.")
        return replace(self, passed=self.passed - {lot})
