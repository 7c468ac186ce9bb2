"""The Players page's search: the rows of a ranking that a text means, and links to those who are outside it."""

from collections.abc import Sequence
from typing import Any

import selector
from selector.identity.names import NameEntry, place_fit
from selector.identity.resolver import is_certain, search
from selector.web.elements import box, card, player_link, text
lazy from selector import FoundPlayer
lazy from selector.api.menus import Menu

MOST_ROWS, MOST_OTHERS = 200, 8

Row = dict[str, Any]


class PlayerSearch:
    def __init__(self, menu: Menu) -> None:
        self._aliases = {team.name: team.aliases for team in menu.teams}

    def filter_rows(self, rows: list[Row], typed: str) -> tuple[list[Row], list[FoundPlayer]]:
        """The rows whose player or country matches the text, best first; and the matching players with no row."""
        if not typed.strip():
            return rows, []
        names = sorted({row["country"] for row in rows} - {""})
        entries = [NameEntry(at, name, self._aliases.get(name, ())) for at, name in enumerate(names)]
        countries = search(typed, entries, place_fit, near_misses=False)
        players = selector.search_players(typed, near_misses=not countries)
        by_id = {row["id"]: row for row in rows}
        by_name = [player.id for player in players if player.id in by_id]
        by_country = [row["id"] for country in countries for row in rows if row["country"] == country.name]
        ids = by_country + by_name if is_certain(typed, countries, place_fit) else by_name + by_country
        return [by_id[id] for id in dict.fromkeys(ids)][:MOST_ROWS], [p for p in players if p.id not in by_id]


def link_to_others(players: Sequence[FoundPlayer], rating: str) -> None:
    """List players outside the ranking. A link names no competition or format, so his page uses his own."""
    if players:
        more = f"The best known {MOST_OTHERS} of {len(players):,}. Type more for the rest."
        with card("Outside this ranking", more * (len(players) > MOST_OTHERS)), box("bench", "ul"):
            for player in players[:MOST_OTHERS]:
                with box(tag="li"), box("who"):
                    player_link(player.name, player.id, gender=player.gender, rating=rating)
                    text(player.detail, "tags")
