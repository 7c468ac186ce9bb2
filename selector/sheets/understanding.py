"""How sheets were understood: every row as a player, and what each column was taken for."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

lazy import pandas as pd

from selector.cricket.arguments import Source
from selector.cricket.formats import Gender
from selector.cricket.listing import Candidate, Figures
from selector.cricket.player import Player, Role, Style
from selector.errors import SelectorError
from selector.sheets.assembly import PoolOptions, Roster, roster_of, sheet_rows
from selector.sheets.estimates import with_estimates
from selector.sheets.grid import name_of
from selector.sheets.pools import sheets_in
from selector.sheets.rows import Row
from selector.sheets.table import SheetColumn


@dataclass(frozen=True)
class SheetPlayer:
    """One row as it was understood.

    None means that neither the sheet, his record nor his figures say. Money is in whole rupees.
    """

    row_name: str
    row: int  # his place among the players read, from 0
    place: str  # the file, and the row as a spreadsheet numbers it
    id: str | None
    name: str  # as the records have it, if he has one
    scorecard_name: str | None
    candidates: tuple[Candidate, ...]  # for an ambiguous name
    role: Role | None
    keeper: bool
    overseas: bool | None
    country: str
    style: Style | None
    team: str
    former_team: str
    set: str
    retained: bool
    base_price: int | None
    price: int | None
    expected_price: int | None
    availability: float | None
    capped: bool | None
    age: float | None
    year: int | None
    figures: Figures | None
    repeats: int | None  # his main row, if this one only lists him again


@dataclass(frozen=True)
class Understanding:
    """How sheets were read: each row as a player, and what each column was taken for."""

    title: str
    gender: Gender
    players: tuple[SheetPlayer, ...]
    columns: tuple[SheetColumn, ...]
    notes: tuple[str, ...]

    def to_frame(self) -> pd.DataFrame:
        return pd.DataFrame(map(vars, self.players))


def _sheet_player(row: Row, player: Player, repeats: int | None = None) -> SheetPlayer:
    listed: dict[str, Any] = vars(player.listing) | {"name": player.name}
    if repeats is not None:
        listed |= {"row": row.values["row"], "team": row.values.get("team", ""), "price": None}
    return SheetPlayer(
        **listed,
        row_name=row.name,
        place=row.place,
        id=player.id,
        scorecard_name=player.scorecard_name,
        role=player.role if player.id or player.role_stated or player.keeper or player.estimate else None,
        keeper=player.keeper,
        overseas=player.overseas if player.overseas_known else None,
        country=player.country,
        style=player.style,
        figures=player.figures,
        repeats=repeats,
    )


def _sheet_players(roster: Roster, rows: list[Row]) -> tuple[SheetPlayer, ...]:
    by_row = {player.listing.row: player for player in roster.players}
    by_row |= {
        player.listing.row: player
        for player in with_estimates(replace(roster.pool, players=tuple(roster.players))).players
    }
    players = [_sheet_player(rows[at], player) for at, player in by_row.items()]
    players += [_sheet_player(rows[at], by_row[main], main) for at, main in roster.repeats.items() if main in by_row]
    return tuple(sorted(players, key=lambda player: player.row))


def understand(
    source: Source, options: PoolOptions, columns: Mapping[str, str], unit: str | None, ids: Mapping[str | int, str]
) -> Understanding:
    if not (sheets := sheets_in(source)):
        raise SelectorError("Give one or more sheets, ending in .csv, .tsv or .xlsx. For a team, use `selector pool`.")
    rows, sheet_columns, notes = sheet_rows(sheets, columns, unit, ids)
    roster = roster_of(rows, options, "")
    if roster.repeats:
        notes.append(f"{len(roster.repeats)} of the rows list a retained player again.")
    title = ", ".join(map(name_of, sheets))
    return Understanding(title, roster.pool.gender, _sheet_players(roster, rows), tuple(sheet_columns), tuple(notes))
