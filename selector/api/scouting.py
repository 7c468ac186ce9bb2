"""Judging one player by others."""

from collections.abc import Mapping
from typing import Any

from selector.analysis.scouting import most_alike, recommend_roles
from selector.checking import public
from selector.cricket.arguments import Day, Names, Source
from selector.cricket.listing import Figures
from selector.cricket.player import Pool
from selector.cricket.scouting import Alike, Scouting
from selector.sheets.scouting_subjects import subjects


@public
def role(
    player: Source | Pool | Figures | Mapping[str, Any],
    *,
    competition: str = "",
    format: str | None = None,
    gender: str | None = None,
    as_of: Day = None,
    level: str | None = None,
    level_weight: float | None = None,
    columns: Mapping[str, str] | None = None,
    unit: str | None = None,
) -> Scouting:
    """The role, batting positions and overs that suit each player, with the five players most like him.

    Args:
        player: A name, sheets or a pool; or one player's figures, as a `Figures` or a mapping with its fields and
            perhaps `name`, `role`, `style`, `keeper`, `not_outs`, `overs`, and rates such as `economy`.
        competition: Where he is to play, such as "ipl", or "club" for his own club. By default, internationals.
        format: "t20" or "odi".
        gender: "male" or "female".
        as_of: Use nothing dated on or after this day.
        level: Where the figures were made, such as "club".
        level_weight: What figures of that level are worth.
        columns: What a sheet's unusual headings mean, such as {"Wkts": "wickets"}.
        unit: That of a sheet's bare prices: "crore", "lakh" or "rupees".
    """
    sheets = {"level": level, "columns": columns, "unit": unit}
    return recommend_roles(subjects(player, competition, format, gender, as_of, level_weight, **sheets), competition)


@public
def similar(
    player: str | Figures | Mapping[str, Any],
    among: Source | Pool | None = None,
    *,
    exclude: Names = (),
    top: int = 10,
    format: str | None = None,
    gender: str | None = None,
    as_of: Day = None,
    level: str | None = None,
    level_weight: float | None = None,
    columns: Mapping[str, str] | None = None,
    unit: str | None = None,
) -> Alike:
    """The players most like one, in how they are used and how they have done.

    Args:
        player: A name, or figures as for `role`.
        among: A pool, a team's name, sheets or names, less anyone whom a sheet says is retained. By default, the
            established players who have played in the last year.
        exclude: Players who are not available.
        top: How many to list.
        format: "t20" or "odi".
        gender: "male" or "female".
        as_of: Use nothing dated on or after this day.
        level: Where a sheet's figures were made, such as "club".
        level_weight: What figures of that level are worth.
        columns: What a sheet's unusual headings mean, such as {"Wkts": "wickets"}.
        unit: That of a sheet's bare prices: "crore", "lakh" or "rupees".
    """
    sheets = {"level": level, "level_weight": level_weight, "columns": columns, "unit": unit}
    return most_alike(player, among, exclude, top, {"format": format, "gender": gender, "as_of": as_of}, sheets)
