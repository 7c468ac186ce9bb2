"""A player as a row of a sheet. What the user states there overrides what the records say."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from selector.cricket.formats import PHASES, Format
from selector.cricket.listing import NEW
from selector.cricket.player import BowlingType, Player, Pool, Role, Style
from selector.errors import SelectorError
from selector.history.files import saving
from selector.history.roles import recast
from selector.sheets.cells import PHASE_COLUMNS
from selector.sheets.grid import SUFFIXES, write_table
from selector.sheets.rows import Row, Values

POSITION_COLUMNS = ("highest_position", "lowest_position")
OVER_COLUMNS = ("most_overs", *PHASE_COLUMNS, "earliest_over", "latest_over")
EDITABLE = ("role", "hand", "style", "keeper", "overseas", *POSITION_COLUMNS, *OVER_COLUMNS, "lapsed")


def _editable_traits(player: Player) -> Values:
    phases = dict(zip(PHASE_COLUMNS, player.most_phase_overs, strict=True))
    return {column: phases[column] if column in phases else getattr(player, column) for column in EDITABLE}


def cells_of(player: Player) -> dict[str, str]:
    """The player's row in a saved pool, by column."""
    values = _editable_traits(player) | {"name": player.name, "id": player.id or NEW, "last_played": player.last_played}
    values["role"] = "/".join((player.role, *player.other_roles))
    if not player.overseas_known:
        values["overseas"] = None
    if player.id is None:  # what was only presumed is left blank, so that it is inferred afresh on reading
        is_stated = {"role": player.role_stated, "keeper": player.keeper}
        is_stated |= dict.fromkeys(POSITION_COLUMNS, player.positions_stated)
        is_stated |= dict.fromkeys(OVER_COLUMNS, player.overs_stated)
        values |= {column: None for column, stated in is_stated.items() if not stated}
    return {
        column: "" if value is None else ("no", "yes")[value] if isinstance(value, bool) else str(value)
        for column, value in values.items()
    }


def _reconcile_phases(traits: Values, phases: list[int], edits: Values, recorded: Values, format: Format) -> None:
    """Keeps `traits` and `phases` (the most overs in each) consistent with the edits, in place.

    More overs in a phase widen his span of overs to cover it, and a span moved into a phase gives him overs there.
    """
    for phase, column in enumerate(PHASE_COLUMNS):
        first, *_, last = (np.flatnonzero(format.phases == phase) + 1).tolist()
        if edits.get(column, 0) > recorded[column]:
            traits["earliest_over"] = edits.get("earliest_over") or min(traits["earliest_over"], first)
            traits["latest_over"] = edits.get("latest_over") or max(traits["latest_over"], last)
        elif column not in edits and any(
            first <= edits.get(end, 0) <= last for end in ("earliest_over", "latest_over")
        ):
            only_phase = first <= traits["earliest_over"] and traits["latest_over"] <= last
            phases[phase] = traits["most_overs"] if only_phase or not phases[phase] else phases[phase]


def with_edits(player: Player, row: Row, format: Format) -> Player:
    """The player with the row's edits applied, and with what follows from them.

    A cell that agrees with the records is no edit, so it is free to change with the cells that were edited.
    """
    player, recorded = replace(player, facts=row.facts), _editable_traits(player)
    edits = {column: value for column, value in row.values.items() if column in recorded and value != recorded[column]}
    if "role" in edits:
        player = recast(player, edits["role"], format)
    if other_roles := row.values.get("other_roles"):
        as_bowler = (
            recast(player, Role.BOWLER, format) if {Role.BOWLER, Role.ALL_ROUNDER} & set(other_roles) else player
        )
        player = replace(as_bowler, role=player.role, other_roles=other_roles)
    # Nor is a cell an edit if it only says what his new role implies, as in a saved pool.
    traits = _editable_traits(player)
    edits = {column: value for column, value in edits.items() if value != traits[column]}
    traits |= edits
    phases = [traits.pop(column) for column in PHASE_COLUMNS]
    if edits.keys().isdisjoint(PHASE_COLUMNS):
        phases = [traits["most_overs"]] * len(PHASES) if edits.get("most_overs", 0) > sum(phases) else phases
    elif "most_overs" not in edits:
        traits["most_overs"] = max(traits["most_overs"], *phases)
    for low, high in (POSITION_COLUMNS, ("earliest_over", "latest_over")):
        if traits[low] > traits[high]:
            if {low, high} <= edits.keys():
                raise row.error(f"'{low}' should be a smaller number than '{high}'.")
            traits[low] = traits[high] = edits.get(low) or edits[high]
    if overs_stated := any(column in edits for column in OVER_COLUMNS):
        _reconcile_phases(traits, phases, edits, recorded, format)
    if traits["role"] is Role.KEEPER and not traits["keeper"]:
        traits["role"] = Role.BATTER
    traits |= {"positions_stated": any(column in edits for column in POSITION_COLUMNS), "overs_stated": overs_stated}
    if "style" in edits:
        traits["bowling_type"] = BowlingType.PACE if traits["style"] is Style.PACE else None
    return replace(player, **traits, most_phase_overs=tuple(phases))


def write_pool(pool: Pool, path: Path, overwrite: bool) -> None:
    """Saves the pool as a CSV or xlsx sheet that reads back as the same pool."""
    if path.suffix.lower() not in SUFFIXES:
        raise SelectorError(f"Cannot save '{path.name}': end the name in .csv or .xlsx.")
    shared = {"team": pool.team, "format": str(pool.format), "gender": str(pool.gender)}
    with saving(path, overwrite) as draft:
        write_table(draft, [cells_of(player) | shared | dict(player.facts) for player in pool.players])
