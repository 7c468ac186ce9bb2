"""An auction from one team's seat: before it begins, and live."""

from pathlib import Path
from typing import Any, Self, Unpack

from selector.api.keywords import AuctionKeywords, BidderKeywords
from selector.auction import bids, plans, recording, retention
from selector.auction.adviser import TeamAdviser
from selector.auction.events import Pass, Recall
from selector.auction.log import is_vacant
from selector.auction.model import AuctionModel
from selector.auction.opening import open_auction
from selector.auction.options import AuctionOptions
from selector.auction.results import Bid, Decision, Plan, Retentions, Simulation, Status, Values
from selector.auction.simulation_summary import simulate
from selector.checking import public, public_with
from selector.cricket.arguments import Names, Source
from selector.cricket.lineup import Lineup

with_auction_keywords = public_with(AuctionOptions, AuctionKeywords, BidderKeywords)


@with_auction_keywords
class Auction:
    """An auction that has not begun: what players are worth, whom to keep and buy, and when to stop bidding.

    Args:
        source: Sheets of the players for sale. By default, the league's recent players.
    """

    def __init__(self, source: Source | None = None, **options: Unpack[AuctionKeywords]) -> None:
        auction_options = AuctionOptions(**options)
        opening = open_auction(source, auction_options)
        model = AuctionModel(opening.pool, opening.state, auction_options)
        self._notes = opening.sheet_notes
        self._adviser = TeamAdviser(model, opening.state, opening.seat, purse_known=opening.purse_known)

    @property
    def adviser(self) -> TeamAdviser:
        return self._adviser

    def values(self) -> Values:
        """Each player's contribution beside his expected price, and the bargains."""
        return plans.values(self.adviser, self._notes)

    @public
    def plan(self, points: int = 0) -> Plan:
        """The best squad at the expected prices, with its first side and a fallback for each target.

        Args:
            points: Up to how many points to give of the front of cost against strength.
        """
        return plans.plan(self.adviser, points)

    @public
    def bid(self, player: str) -> Bid:
        """A player's walk-away price, were he on the block now, and plan B.

        Args:
            player: His name, his id, or his lot's number, such as "#12".
        """
        adviser = self.adviser
        return bids.bid(adviser, adviser.state.lot_named(player))

    def retain(self) -> Retentions:
        """Whom to keep, whom to try to buy back, and whom to release."""
        return retention.retentions(self.adviser)

    @public
    def trade(self, give: Names = (), get: Names = (), fee: str | float = 0) -> Decision:
        """What it is worth to exchange players and their contracts.

        Args:
            give: Your players who would go.
            get: Those of other teams who would come.
            fee: What you would pay as well; negative if you would be paid.
        """
        return bids.trade(self.adviser, give, get, fee)

    @public
    def match(self, player: str, price: str | float) -> Decision:
        """Whether to use a Right to Match.

        Args:
            player: His name, his id or his lot's number.
            price: The bid to match, such as "12.5cr".
        """
        adviser = self.adviser
        return bids.right_to_match(adviser, adviser.state.lot_named(player), adviser.state.league.money(price))

    @public
    def simulate(
        self, runs: int = 50, *, rivals: str = "market", jobs: int | None = None, scheduler: str | None = None
    ) -> Simulation:
        """Whole auctions in which you bid to your walk-away prices: the likely squads, and whom you land.

        Args:
            runs: How many auctions.
            rivals: How the other teams bid: "market", "value", "sum" or "planner".
            jobs: How many cores to use. By default, all.
            scheduler: The address of a Dask cluster to run on.
        """
        return simulate(self.adviser, runs, rivals, jobs, scheduler)


@public_with(AuctionOptions, BidderKeywords)
class AuctionRoom(Auction):
    """An auction in progress. Each event is on the disk when its method returns, with the auction's new status.

    The options that it was started with hold, but for any that are given here.

    Args:
        log: The file that it is kept in. By default, `auction.db` in Selector's home.
    """

    def __init__(self, log: str | Path | None = None, **options: Unpack[BidderKeywords]) -> None:
        self._auction = recording.LiveAuction(log or self.default_log(), options)
        self._notes, self.path = (), self._auction.path

    @staticmethod
    def has_begun(log: Path) -> bool:
        """Whether an auction has been started in a file. An empty file is the same as none.

        Args:
            log: The file.
        """
        return not is_vacant(log)

    @staticmethod
    def default_log() -> Path:
        """`auction.db` in Selector's home."""
        return recording.default_log()

    @classmethod
    @with_auction_keywords
    def start(
        cls, log: str | Path | None = None, source: Source | None = None, **options: Unpack[AuctionKeywords]
    ) -> Self:
        """Begin a log. It holds the list, which is not needed again.

        Args:
            log: The file to make. By default, `auction.db` in Selector's home.
            source: Sheets of the players for sale.
        """
        bidder_keywords: dict[str, Any] = {
            key: each for key, each in options.items() if key in BidderKeywords.__annotations__
        }
        notes = recording.begin_log(log, source, AuctionOptions(**options), bidder_keywords)
        room = cls(log)
        room._notes = room._auction.notes = notes
        return room

    @property
    def revision(self) -> int:
        """A number that grows with every change to the log."""
        return self._auction.revision

    @property
    def adviser(self) -> TeamAdviser:
        return self._auction.adviser()

    def money(self, amount: float) -> str:
        """A sum as the league writes it, such as "12.5 cr".

        Args:
            amount: In the league's currency.
        """
        return self._auction.start.league.text(amount)

    @public
    def sell(self, player: str, team: str, price: str | float, rtm: bool = False) -> Status:
        """Record a sale.

        Args:
            player: His name, his id or his lot's number.
            team: The buyer.
            price: Such as "12.5cr".
            rtm: Whether it was by Right to Match.
        """
        return self._auction.record(lambda state, _: recording.sale(state, player, team, price, rtm))

    @public
    def pass_on(self, player: str) -> Status:
        """Record that nobody bid.

        Args:
            player: His name, his id or his lot's number.
        """
        return self._auction.record(lambda state, _: Pass(state.lot_named(player)))

    @public
    def recall(self, player: str) -> Status:
        """Put a passed player back among the lots to come.

        Args:
            player: His name, his id or his lot's number.
        """
        return self._auction.record(lambda state, _: Recall(state.lot_named(player, state.passed)))

    @public
    def add(
        self,
        name: str,
        base_price: str | float,
        *,
        id: str | None = None,
        role: str | None = None,
        overseas: bool = False,
    ) -> Status:
        """Add a late entrant.

        Args:
            name: As he is to be listed.
            base_price: Such as "75L".
            id: His Cricsheet id, or "new" if he has no record.
            role: Needed for one who is new.
            overseas: Whether one who is new is from overseas.
        """
        return self._auction.add(name, base_price, id, role, overseas)

    @public
    def undo(self, event: int | None = None) -> Status:
        """Take back an event.

        Args:
            event: Its number. By default, the last that stands.
        """
        return self._auction.undo(event)

    @public
    def correct(
        self, player: str, team: str, price: str | float, rtm: bool = False, *, to: str | None = None
    ) -> Status:
        """Replace an earlier sale, where it stands in the order.

        Args:
            player: The one who was recorded as sold.
            team: The true buyer.
            price: The true price.
            rtm: Whether it was by Right to Match.
            to: The player who was really sold, if it was another.
        """
        return self._auction.correct(player, team, price, rtm, to)

    def current_side(self) -> Lineup | None:
        """The best side of those already bought; None until they make one."""
        return self.adviser.current_side()

    def status(self) -> Status:
        """Every lot, every team's purse and places, and every event."""
        return self._auction.status()
