"""The commands that plan an auction, from a list or from a live log."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

import selector
from selector.cli import live_auction, options
from selector.cli.options import Repeated
from selector.cli.output import engine_progress, errors, show
from selector.cli.signatures import parameters_of, pop_arguments, with_signature
from selector.errors import SelectorError
from selector.reports import auction as reports
from selector.reports.pricing import price_fit_report
from selector.reports.text import plain

SHEETS = (".csv", ".tsv", ".xlsx")
Sheets = Annotated[list[str] | None, Argument(metavar="[LIST]", help="Sheets of the players for sale.")]


@dataclass(frozen=True)
class AuctionRequest:
    """The shared options. It holds only those that the user typed, so that a log's settings hold for the rest."""

    source: list[str] | None
    log: Path | None
    setup: dict[str, Any]
    keywords: dict[str, Any]
    as_json: bool

    @property
    def auction(self) -> selector.Auction:
        """The auction to work on. With no list and no log given, it is any that is under way in Selector's home."""
        described = self.source or set(self.setup) - {"team"}
        if not self.log and (described or not selector.AuctionRoom.has_begun(selector.AuctionRoom.default_log())):
            return selector.Auction(self.source or None, **self.setup, **self.keywords)
        if described:
            raise SelectorError(
                "A log has its own list, league, purses and squads. Leave those out, or leave out --log."
            )
        return selector.AuctionRoom(self.log, **self.setup, **self.keywords)


def _parse_request(
    source: Sheets = None,
    log: Annotated[Path | None, Option(metavar="FILE", help="A live auction's log.")] = None,
    league: Annotated[
        str | None, Option("--rules", metavar="PRESET|FILE", help="ipl (the default), wpl or TOML.")
    ] = None,
    year: Annotated[int | None, Option(help="The season; by default the list's, or else the latest.")] = None,
    team: Annotated[str | None, Option(metavar="NAME", help="Yours, which sets the purse and the retained.")] = None,
    purse: Annotated[Repeated, Option(metavar="[TEAM=]MONEY", help="Left to spend, such as 45cr. Repeatable.")] = None,
    squads: Annotated[Repeated, Option(metavar="SHEET", help="Those whom you, or all teams, already have.")] = None,
    rule: Annotated[Repeated, Option(metavar="TEXT", help='Such as "spinners in squad >= 4". Repeatable.')] = None,
    include: Annotated[Repeated, Option(metavar="PLAYER", help="Must be bought. Repeatable.")] = None,
    exclude: Annotated[Repeated, Option(metavar="PLAYER", help="Must not be. Repeatable.")] = None,
    max_bid: Annotated[Repeated, Option(metavar="PLAYER=MONEY", help="A cap on your bid. Repeatable.")] = None,
    available: Annotated[
        Repeated, Option(metavar="PLAYER=SHARE", help="Of the season, such as 60%. Repeatable.")
    ] = None,
    price: Annotated[Repeated, Option(metavar="PLAYER=MONEY", help="Your own forecast. Repeatable.")] = None,
    prices: Annotated[Path | None, Option(metavar="FILE", help="A price model from `auction fit`.")] = None,
    absence: Annotated[float | None, Option(help="The chance that a player misses a match: 0.1.")] = None,
    column: options.Columns = None,
    unit: options.Unit = None,
    level: options.Level = None,
    rating: options.Rating = None,
    as_of: options.AsOf = None,
    seed: Annotated[int | None, Option(min=0, max=2**31 - 1, help="For draws and simulations.")] = None,
    seconds: Annotated[float | None, Option(help="The time limit of each search: 30.")] = None,
    as_json: options.Json = False,
) -> AuctionRequest:
    our_purses = [text for text in purse or () if "=" not in text]
    other_purses = [text for text in purse or () if "=" in text]
    if len(our_purses) > 1:
        raise SelectorError('Give your own purse once, and another team\'s like --purse "CSK=55cr".')
    setup = options.sheet_options(column, unit, level) | {"league": league, "year": year, "team": team, "as_of": as_of}
    setup |= {
        "purse": next(iter(our_purses), None),
        "purses": options.pairs(other_purses, "--purse", "CSK=55cr"),
        "squads": squads,
    }
    keywords = {
        "max_bids": options.pairs(max_bid, "--max-bid", "Pant=20cr"),
        "availability": options.pairs(available, "--available", "Buttler=70%"),
        "prices": options.pairs(price, "--price", "Pant=25cr"),
        "rules": rule,
        "include": include,
        "exclude": exclude,
        "price_model": prices,
        "absence": absence,
        "rating": rating,
        "seed": seed,
        "seconds": seconds,
    }
    typed = [{key: value for key, value in each.items() if value not in (None, {}, [])} for each in (setup, keywords)]
    return AuctionRequest(source, log, typed[0], typed[1], as_json)


def with_auction_options(command: Callable[..., tuple[Any, Any]]) -> Callable[..., None]:
    """Adds the shared options to a command, which takes them as its first argument and returns (report, result)."""
    shared = parameters_of(_parse_request)
    _, *specific = parameters_of(command)

    def run(**arguments: Any) -> None:
        request = _parse_request(**pop_arguments(arguments, shared))
        with engine_progress():
            report, result = command(request, **arguments)
        show(report, result, request.as_json)

    return with_signature(run, command, [*specific, *shared])


@with_auction_options
def value(request: AuctionRequest, top: options.Top = 30) -> tuple[Any, Any]:
    """Show each player's contribution beside his expected price, and the bargains."""
    return reports.values_report(found := request.auction.values(), top), found


@with_auction_options
def plan(
    request: AuctionRequest, points: Annotated[int, Option(help="On the front of cost against strength.")] = 4
) -> tuple[Any, Any]:
    """Find the best squad for a purse, with its first side and a fallback for each target."""
    return reports.plan_report(found := request.auction.plan(points)), found


@with_auction_options
def bid(request: AuctionRequest, player: options.Lot) -> tuple[Any, Any]:
    """Give a player's walk-away price, and plan B."""
    if player.lower().endswith(SHEETS) and request.source:  # the list came first
        player, request = request.source[-1], replace(request, source=[player, *request.source[:-1]])
    return reports.bid_report(found := request.auction.bid(player)), found


@with_auction_options
def retain(
    request: AuctionRequest,
    give: Annotated[Repeated, Option(metavar="PLAYER", help="For a trade: one of yours. Repeatable.")] = None,
    get: Annotated[Repeated, Option(metavar="PLAYER", help="And one of theirs. Repeatable.")] = None,
    fee: Annotated[str, Option(metavar="MONEY", help="That you pay for it; negative if you are paid.")] = "",
    match: Annotated[str, Option(metavar="PLAYER=MONEY", help="Whether to use a Right to Match.")] = "",
) -> tuple[Any, Any]:
    """Say whom to keep or release; or what a trade or a Right to Match is worth."""
    if match and (give or get or fee):
        raise SelectorError("Ask about a trade or a Right to Match, one at a time.")
    if match:
        (player_and_price,) = options.pairs([match], "--match", "Pant=20cr").items()
        return reports.decision_report(decision := request.auction.match(*player_and_price)), decision
    if give or get or fee:
        return reports.decision_report(decision := request.auction.trade(give or (), get or (), fee or 0)), decision
    return reports.retentions_report(found := request.auction.retain()), found


@with_auction_options
def simulate(
    request: AuctionRequest,
    runs: Annotated[int, Option(help="How many auctions.")] = 50,
    rivals: Annotated[str, Option(metavar="market|value|sum|planner", help="How the other teams bid.")] = "market",
    jobs: options.Jobs = None,
    scheduler: options.Scheduler = None,
) -> tuple[Any, Any]:
    """Play whole auctions against rival bidders, for the likely squads and the chance of landing each target."""
    found = request.auction.simulate(runs, rivals=rivals, jobs=jobs, scheduler=scheduler)
    return reports.simulation_report(found), found


@with_auction_options
def start(request: AuctionRequest) -> tuple[Any, Any]:
    """Begin a live auction, from the list and all teams' purses and squads."""
    room = selector.AuctionRoom.start(request.log, request.source or None, **request.setup, **request.keywords)
    errors.print(plain(f"The log is {room.path}"), soft_wrap=True)
    return reports.status_report(found := room.status()), found


def fit(
    results: Annotated[list[str], Argument(help="Sheets of past auctions: who was listed, and what each fetched.")],
    model: Annotated[Path, Option(metavar="FILE", help="Where to save the model, a .json file for --prices.")],
    league: Annotated[str, Option("--rules", metavar="PRESET|FILE", help="ipl, wpl or a TOML file.")] = "ipl",
    year: Annotated[int | None, Option(help="The season, if the sheet does not say.")] = None,
    held: Annotated[str | None, Option(metavar="DATE", help="The day of the auction, if no preset has it.")] = None,
    purse: Annotated[str | None, Option(metavar="MONEY", help="A team's full purse that year.")] = None,
    column: options.Columns = None,
    unit: options.Unit = None,
    overwrite: options.Overwrite = False,
    as_json: options.Json = False,
) -> None:
    """Refit the price model on your own auctions' results."""
    sheets = {"columns": options.sheet_options(column, unit, None)["columns"], "unit": unit}
    with engine_progress():
        found = selector.fit_prices(
            results, out=model, league=league, year=year, held=held, purse=purse, overwrite=overwrite, **sheets
        )
    show(price_fit_report(found), found, as_json)


COMMANDS = (value, plan, bid, retain, simulate, fit, start, *live_auction.COMMANDS)
