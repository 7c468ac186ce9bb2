"""The commands that record a live auction."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import selector
from selector.auction.results import Status
from selector.cli import options
from selector.cli.output import show
from selector.reports.auction import RECENT, status_report

Log = Annotated[Path | None, Option(metavar="FILE", help="The auction's log; by default the one in Selector's home.")]
Buyer = Annotated[str, Argument(help="The team that bought him.")]
Price = Annotated[str, Argument(help="Such as 12.5cr or 75L.")]
Matched = Annotated[bool, Option("--rtm", help="By Right to Match.")]


def _show_status(status: Status, as_json: bool, top: int = 1) -> None:
    show(status_report(status, top), status, as_json)


def sell(
    player: options.Lot, team: Buyer, price: Price, rtm: Matched = False, log: Log = None, as_json: options.Json = False
) -> None:
    """Record a sale."""
    _show_status(selector.AuctionRoom(log).sell(player, team, price, rtm), as_json)


def pass_on(player: options.Lot, log: Log = None, as_json: options.Json = False) -> None:
    """Record that nobody bid."""
    _show_status(selector.AuctionRoom(log).pass_on(player), as_json)


def recall(player: options.Lot, log: Log = None, as_json: options.Json = False) -> None:
    """Put a passed player back among the lots to come."""
    _show_status(selector.AuctionRoom(log).recall(player), as_json)


def add(
    name: Annotated[str, Argument(help="As he is to be listed.")],
    base_price: Price,
    id: Annotated[str | None, Option(help="His Cricsheet id, or 'new' if he has no record.")] = None,
    role: Annotated[str | None, Option(help="For one who is new.")] = None,
    overseas: Annotated[bool, Option("--overseas", help="For one who is new.")] = False,
    log: Log = None,
    as_json: options.Json = False,
) -> None:
    """Add a late entrant."""
    _show_status(selector.AuctionRoom(log).add(name, base_price, id=id, role=role, overseas=overseas), as_json)


def undo(
    event: Annotated[int | None, Argument(help="Its number; by default the last that stands.")] = None,
    log: Log = None,
    as_json: options.Json = False,
) -> None:
    """Take back an event."""
    _show_status(selector.AuctionRoom(log).undo(event), as_json)


def correct(
    player: options.Lot,
    team: Buyer,
    price: Price,
    rtm: Matched = False,
    to: Annotated[str | None, Option(metavar="PLAYER", help="If it was another who was sold.")] = None,
    log: Log = None,
    as_json: options.Json = False,
) -> None:
    """Correct any earlier sale."""
    _show_status(selector.AuctionRoom(log).correct(player, team, price, rtm, to=to), as_json)


def status(
    top: Annotated[int, Option(min=1, help="How many of the latest events to show.")] = RECENT,
    log: Log = None,
    as_json: options.Json = False,
) -> None:
    """Show every purse and place, and the latest events."""
    _show_status(selector.AuctionRoom(log).status(), as_json, top)


pass_on.__name__ = "pass"
COMMANDS = (sell, pass_on, recall, add, undo, correct, status)
