"""What the auction room shows: the price, plan B, the purses, the latest events and the best twelve."""

from collections.abc import Callable
from functools import partial
from typing import Any

from selector.auction.league import sum_text
from selector.auction.results import Bid, Plan, Status
from selector.cricket.lineup import Lineup, Pick, percent
from selector.reports.form import role_text
from selector.reports.text import signed
from selector.web.elements import box, card, grid, icon_button, text, tile
from selector.web.results import downloads
from selector.web.team_sheet import BASIS_TAGS, batting_order

LATEST = 6  # events


def pending_price(name: str, loading: bool) -> None:
    """The price panel with only a heading, dimmed while the walk-away price is `loading`."""
    with box("podium", aria_busy=str(loading).lower()):
        text(name, tag="h2")


def walk_away(bid: Bid) -> None:
    who, money = bid.player, partial(sum_text, currency=bid.currency)
    with box("podium", role="status"):
        text(who.row_name, tag="h2")
        about = [f"Lot {who.lot}", role_text(who), "overseas" if who.overseas else "", BASIS_TAGS.get(who.basis)]
        text(" · ".join(filter(None, about)), "detail")
        tile("Walk away above", money(bid.walk_away) if bid.walk_away else "Do not bid", bid.reason, "lead price")
        if bid.instead:
            text(f"Plan B: {', '.join(bid.instead)}.", "instead", "p")
        with box("scoreboard"):
            tile("Base price", money(who.base_price))
            tile("Expected", money(who.expected_price), f"{money(who.price_low)} to {money(who.price_high)}")
            if bid.walk_away:
                tile("Chance", percent(bid.win_chance), "of getting him")
            tile("Value", signed(who.value), f"runs a match, ±{who.doubt:.1f}")


def plan_b(bid: Bid) -> None:
    caption = "The targets if he goes elsewhere." + (" The shaded ones take his place." if bid.instead else "")
    with card("Plan B", caption if bid.plan_b else "There is nobody else to buy."):
        with grid(["Player", "Job", ">Value", ">Price"] if bid.plan_b else []):
            for target in sorted(bid.plan_b, key=lambda each: each.row_name not in bid.instead):
                with box("new" if target.row_name in bid.instead else "", "tr"):
                    with box("who", "td"):
                        text(target.row_name, "name", "span")
                        text(target.role + (" · overseas" if target.overseas else ""), "tags", "span")
                    text(target.job, tag="td")
                    text(signed(target.value), "number", "td")
                    text(sum_text(target.price, bid.currency), "number", "td")
        downloads(bid)
        for note in bid.notes:
            text(note, "caption", "p")


def purses(status: Status) -> None:
    headings = [
        "Team",
        ">Purse",
        f">Squad of {status.most_players}",
        f">Overseas of {status.most_overseas}",
        ">Top bid",
    ]
    with card("The purses"), grid(headings):
        for buyer in status.teams:
            with box("ours" if buyer.team == status.team else "", "tr"):
                text(buyer.team, tag="td")
                purse, top_bid = (sum_text(money, status.currency) for money in (buyer.purse, buyer.most_bid))
                for figure in (purse, buyer.size, buyer.overseas, top_bid):
                    text(figure, "number", "td")


def latest_events(status: Status, undo: Callable[[int], Any]) -> None:
    if undoable := [event for event in status.events if event.stands][: -LATEST - 1 : -1]:
        with card("The latest"), box("events", "ul"):
            for event in undoable:
                with box(tag="li"):
                    text(event.text, "who")
                    icon_button("undo", f"Undo: {event.text}", partial(undo, event.number))


def _side_name(lineup: Lineup) -> str:
    return "twelve" if lineup.impact_player else "XI"


def best_sides(plan: Plan, bought: Lineup | None) -> None:
    """The first side of the planned squad and, if there is one, the best side of the players already `bought`."""
    squad = {each.id or each.row_name: each for each in plan.squad}

    def to_buy_tags(pick: Pick) -> list[str]:
        signing = squad.get(pick.id or pick.name)
        return [] if not signing or signing.owned else [f"to buy, about {sum_text(signing.price, plan.currency)}"]

    targets = [pick.name for pick in plan.lineup.picks if to_buy_tags(pick)]
    fits = f"{percent(plan.fit_chance).capitalize()} likely to fit the purse."
    if targets or not bought:
        with card(f"The best {_side_name(plan.lineup)} within reach", f"At the expected prices. {fits}"):
            batting_order(plan.lineup.picks, plan.lineup.match, new=targets, tags=to_buy_tags)
            downloads(plan)
    if bought:
        with card(f"Your best {_side_name(bought)} so far", "Of the players that you have."):
            batting_order(bought.picks, bought.match)
            downloads(bought)
