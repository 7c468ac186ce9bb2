"""The players who are left out, and the controls that bring them in."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial

from selector.cricket.lineup import Lineup, MatchAssumptions, Pick
from selector.cricket.player import Player
from selector.identity.names import person_fit
from selector.reports.form import role_text
from selector.reports.text import fixed
from selector.web.elements import box, button, card, dialog, grid, icon_button, player_link, text
from selector.web.search_box import Option, SearchBox

MOST_SHOWN = 40  # the rest can be typed

Swap = Callable[[str, str], Awaitable[None]]  # takes who goes out and who comes in, each as an id or else a name


def _role(player: Player) -> str:
    return role_text(player) + (" · overseas" if player.overseas else "")


def offer_swap(pick: Pick, left_out: Sequence[Player], swap: Swap) -> None:
    """Open a dialog that asks who should replace this player."""

    async def choose(comes_in: str) -> None:
        offer.close()
        await swap(pick.id or pick.name, comes_in)

    with dialog(f"Swap {pick.name}") as offer:
        options = {p.key: Option(f"{p.name} · {_role(p)}", p.name, p.aliases, p.id) for p in left_out}
        SearchBox("Who comes in?", options, None, choose, matcher=person_fit).props("autofocus")
        with box("options"):
            for player in left_out[:MOST_SHOWN]:
                with button(player.name, partial(choose, player.key), "option"):
                    text(_role(player), "tags", "span")


def close_calls(lineup: Lineup, swap: Swap) -> None:
    with card("Close calls", "The changes that would cost least."), grid(["In", "For", ">Costs, runs", ""]):
        for call in lineup.close_calls:
            with box(tag="tr"):
                with box("who", "td"):
                    text(call.name, "name", "span")
                    text("a toss-up" if call.toss_up else "", "tags", "span")
                text(call.for_name, tag="td")
                with box("number", "td"):
                    text(fixed(call.runs), tag="b")
                    text(f"±{call.doubt:.1f}", "uncertainty", "span")
                with box("tools", "td"):
                    change = partial(swap, call.for_id or call.for_name, call.id or call.name)
                    icon_button("swap_horiz", f"Try {call.name} for {call.for_name}", change)


def bench(left_out: Sequence[Player], match: MatchAssumptions, tools: Callable[[str], None]) -> None:
    """The card of players left out. `tools` is called with each one's name, to add his buttons."""
    more = f"The first {MOST_SHOWN} of {len(left_out)}. Lock in any other by the rule 'include NAME'."
    with card("Left out", more * (len(left_out) > MOST_SHOWN)), box("bench", "ul"):
        for player in left_out[:MOST_SHOWN]:
            with box(tag="li"):
                with box("who"):
                    player_link(player.name, player.id, format=match.format, gender=match.gender)
                    text(_role(player), "tags")
                tools(player.name)
