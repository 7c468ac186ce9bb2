"""A player as a row of a sheet. What the user states there overrides what the records say."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from selector.cricket.formats import PHASES, Format
from selector.cricket.listing import NEW
from selector.cricket.player import BowlingType, Player, Pool, Role, Style
from selector.errors import SelectorError
from selector.history.files import saving
from selector.history.roles import recast
from selector.sheets.cells import PHASE_COLUMNS
from selector.sheets.grid import SUFFIXES, write_table
from selector.sheets.rows import Row

Facts = dict[str, Any]

EDITABLE = (
    *("role", "hand", "style", "keeper", "overseas", "highest_position", "lowest_position"),
    *("most_overs", *PHASE_COLUMNS, "earliest_over", "latest_over", "lapsed"),
)


def _facts(player: Player) -> dict[str, Any]:
    phases = dict(zip(PHASE_COLUMNS, player.most_phase_overs, strict=True))
    return {column: phases[column] if column in phases else getattr(player, column) for column in EDITABLE}


def cells_of(player: Player) -> dict[str, str]:
    facts = _facts(player) | {"name": player.name, "id": player.id or NEW, "last_played": player.last_played}
    facts |= {"role": "/".join((player.role, *player.other_roles))} | (
        {} if player.overseas_known else {"overseas": None}
    )
    if player.id is None:  # what was only presumed of him is left for a role, or figures, to settle again
        said = {"role": player.role_stated, "keeper": player.keeper}
        said |= {column: player.positions_stated for column in EDITABLE if column.endswith("position")}
        said |= {column: player.overs_stated for column in EDITABLE if column.endswith(("_over", "_overs"))}
        facts |= {column: None for column, stated in said.items() if not stated}
    return {
        column: "" if fact is None else ("no", "yes")[fact] if isinstance(fact, bool) else str(fact)
        for column, fact in facts.items()
    }


def _open_phases(facts: Facts, phases: list[int], edits: Facts, known: Facts, format: Format) -> None:
    """More overs in a phase widen his span to cover it, and a span moved into a phase gives him overs there."""
    for phase, column in enumerate(PHASE_COLUMNS):
        first, *_, last = (np.flatnonzero(format.phases == phase) + 1).tolist()
        if edits.get(column, 0) > known[column]:
            facts["earliest_over"] = edits.get("earliest_over") or min(facts["earliest_over"], first)
            facts["latest_over"] = edits.get("latest_over") or max(facts["latest_over"], last)
        elif column not in edits and any(
            first <= edits.get(end, 0) <= last for end in ("earliest_over", "latest_over")
        ):
            only_phase = first <= facts["earliest_over"] and facts["latest_over"] <= last
            phases[phase] = facts["most_overs"] if only_phase or not phases[phase] else phases[phase]


def edited(player: Player, row: Row, format: Format) -> Player:
    """A cell that still says what the records do is no edit, so the cells that were changed carry it with them."""
    player, known = replace(player, facts=row.facts), _facts(player)
    edits = {column: value for column, value in row.values.items() if column in known and value != known[column]}
    if "role" in edits:
        player = recast(player, edits["role"], format)
    if other_roles := row.values.get("other_roles"):
        as_bowler = (
            recast(player, Role.BOWLER, format) if {Role.BOWLER, Role.ALL_ROUNDER} & set(other_roles) else player
        )
        player = replace(as_bowler, role=player.role, other_roles=other_roles)
    # Nor is one that says only what his new role brings, as a saved pool's does.
    facts = _facts(player)
    edits = {column: value for column, value in edits.items() if value != facts[column]}
    facts |= edits
    phases = [facts.pop(column) for column in PHASE_COLUMNS]
    if edits.keys().isdisjoint(PHASE_COLUMNS):
        phases = [facts["most_overs"]] * len(PHASES) if edits.get("most_overs", 0) > sum(phases) else phases
    elif "most_overs" not in edits:
        facts["most_overs"] = max(facts["most_overs"], *phases)
    for low, high in (("highest_position", "lowest_position"), ("earliest_over", "latest_over")):
        if facts[low] > facts[high]:
            if {low, high} <= edits.keys():
                raise row.error(f"'{low}' should be a smaller number than '{high}'.")
            facts[low] = facts[high] = edits.get(low) or edits[high]
    if overs_stated := any(column.endswith(("_over", "_overs")) for column in edits):
        _open_phases(facts, phases, edits, known, format)
    if facts["role"] is Role.KEEPER and not facts["keeper"]:
        facts["role"] = Role.BATTER
    insisted: Facts = {
        "positions_stated": any(column.endswith("position") for column in edits),
        "overs_stated": overs_stated,
    }
    if "style" in edits:
        facts["bowling_type"] = BowlingType.PACE if facts["style"] is Style.PACE else None
    return replace(player, **facts, most_phase_overs=tuple(phases), **insisted)


def write_pool(pool: Pool, path: Path, overwrite: bool) -> None:
    """As a CSV or xlsx sheet that reads back as the same pool."""
    if path.suffix.lower() not in SUFFIXES:
        raise SelectorError(f"Cannot save '{path.name}': end the name in .csv or .xlsx.")
    shared = {"team": pool.team, "format": str(pool.format), "gender": str(pool.gender)}
    with saving(path, overwrite) as draft:
        write_table(draft, [cells_of(player) | shared | dict(player.facts) for player in pool.players])
