"""Players into an auction's log, and back out of it under whichever model is then in use."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from selector.auction.events import Listed
from selector.cricket.player import Player, Pool, Role, Style
from selector.history.roles import newcomer
from selector.history.teams import team_member
from selector.ratings.loading import load_model
from selector.sheets.estimates import with_estimates
from selector.sheets.players import cells_of, with_edits
from selector.sheets.rows import Row

CHOICES = {"role": Role, "style": Style}


def stored(player: Player) -> Listed:
    values: dict[str, Any] = {"overseas": player.overseas, "keeper": player.keeper, "hand": player.hand}
    values |= {"role": player.role, "style": player.style}
    for column, cell in cells_of(player).items():
        is_position_limit = column.endswith("position") and player.positions_stated
        if is_position_limit or (column.endswith(("_over", "_overs")) and player.overs_stated):
            values[column] = int(cell)
    stated = {column: value for column, value in values.items() if value not in (None, "")}
    return Listed(player.name, player.id, stated, player.country, player.listing, player.figures, player.facts)


def restored(empty: Pool, listed: Sequence[Listed]) -> Pool:
    directory, players = load_model(empty.gender, empty.as_of).directory, []
    for row_data in listed:
        stated = {
            column: CHOICES[column](str(value)) if column in CHOICES else value
            for column, value in row_data.stated.items()
        }
        if (row := directory.people.row(row_data.id)) is None:
            known = newcomer(row_data.name, Role(str(row_data.stated["role"])), empty.format)
        else:
            known = team_member(directory, row, empty.format, empty.competition, "")
        player = with_edits(known, Row("", stated, row_data.facts), empty.format)
        details: dict[str, Any] = {
            "country": row_data.country,
            "listing": row_data.listing,
            "figures": row_data.figures,
        }
        players.append(
            replace(player, name=row_data.name, aliases=(known.name, *known.aliases), role_stated=True, **details)
        )
    return with_estimates(replace(empty, players=tuple(players)))
