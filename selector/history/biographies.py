"""What the match files do not say of a player: his usual name, his hand, what he bowls and when he was born.

Each fact comes from the project's own tables, or else the attribute table and the register, or else the built-in
model, or else inference. Only for bowling does the built-in model come before the attribute table, as it has already
weighed that table against a full record.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from selector.cricket.player import FULL_MEMBERS, BowlingType, Style
from selector.history import catalogue
from selector.history.directory import Directory, People, in_years, joined, with_columns
from selector.history.register import Bowling, bowling_described
from selector.history.usual_names import could_be_same_person, everyday_names, is_written_out
from selector.identity.names import has_initials, squashed

CAP_YEARS = 3  # within which an international cap decides his country, whatever the attribute table says
LONG_RECORD = 20  # matches without keeping that outweigh a source's claim that he is a keeper
# The attribute table is seldom kept up for Associates' players, and has "right-arm medium" for many who bowl spin.
# Records overrule it there at odds of 25 to 1. Elsewhere they would mistake true slow-medium bowlers for spinners.
OVERRULING_LOG_ODDS = np.log(25)

Row = Mapping[str, Any]


def chosen_bowling(described: list[Bowling], inferred: str, spin_log_odds: float, country: str) -> Bowling:
    """A player's (style, type, arm), from the attribute table's `described` ways of bowling and the records.

    `inferred` is the style that the records show, if any. It decides for one who is said to bowl both pace and spin.
    """
    arm = described[0][2] if described else ""
    styled = [way for way in described if way[0]]
    if agreeing := [way for way in styled if way[0] == inferred]:
        return agreeing[0]
    if styled and (not inferred or country in FULL_MEMBERS or abs(spin_log_odds) < OVERRULING_LOG_ODDS):
        return styled[0]
    return inferred, BowlingType.PACE if inferred == Style.PACE else "", arm


def _by_id(rows: Iterable[Row], key: str) -> defaultdict[str, Row]:
    return defaultdict(dict, {row[key]: row for row in rows})


def _first_known(field: str, *sources: Row) -> Any:
    """The field's value in the first source that has one, or an empty string."""
    return next((value for source in sources if not pd.isna(value := source.get(field)) and value), "")


def _rows(people: People | None, *fields: str) -> list[Row]:
    columns = {field: getattr(people, field).tolist() for field in ("id", *fields)} if people else {}
    return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]


FACTS = (
    *("name", "scorecard_name", "aliases", "country", "keeper", "hand"),
    *("style", "bowling_type", "bowling_arm", "born", "birth_year"),
)


def with_biographies(
    directory: Directory, register: pd.DataFrame | None, attributes: pd.DataFrame | None, built_in: People | None
) -> Directory:
    """The directory, with what the other sources add to the facts that the match records gave its people."""
    people, last_cap = directory.people, directory.last_capped
    capped_lately = set(people.id[in_years(last_cap) > in_years(people.last_played.max()) - CAP_YEARS].tolist())
    variants = defaultdict[str, list[str]](list)
    for id, name in () if register is None else register[["player", "name"]].to_numpy():
        variants[id].append(name)
    attribute_rows = _by_id([] if attributes is None else attributes.to_dict("records"), "player")
    built_in_rows = _by_id(_rows(built_in, *FACTS), "id")
    curated, corrections = (_by_id(catalogue.table(name), "id") for name in ("players", "corrections"))
    biographies = []
    for recorded in _rows(people, *FACTS, "spin_log_odds", "keeping", "matches"):
        id = recorded["id"]
        is_same_person = could_be_same_person(recorded["scorecard_name"], attribute_rows[id].get("full_name", ""))
        attribute_row = attribute_rows[id] if is_same_person else {}
        country = _first_known("country", corrections[id], {} if id in capped_lately else attribute_row, recorded)
        born = _first_known("born", attribute_row, recorded)
        birth_year = _first_known("born", curated[id]) or (born and born.year) or built_in_rows[id].get("birth_year", 0)
        said_to_keep = _first_known("keeper", curated[id], attribute_row, built_in_rows[id]) and (
            recorded["keeping"] > 0 or recorded["matches"] < LONG_RECORD
        )
        corrected_bowling = _first_known("bowling", curated[id]) or _first_known("style", corrections[id])
        biographies.append(
            {
                **_name_columns(recorded, curated[id], attribute_row, built_in_rows[id], variants[id], country),
                **_bowling_columns(recorded, corrected_bowling, attribute_row, built_in_rows[id], country),
                "country": country,
                "keeper": bool(recorded["keeper"] or said_to_keep),
                "hand": _first_known("hand", curated[id], attribute_row, built_in_rows[id]),
                "born": born or None,
                "birth_year": int(birth_year),
            }
        )
    return replace(directory, people=with_columns(people, pd.DataFrame(biographies).astype({"born": "datetime64[s]"})))


def _name_columns(
    recorded: Row, curated: Row, attribute_row: Row, built_in: Row, variants: list[str], country: str
) -> dict[str, str]:
    """A player's usual `name` and his `aliases`, from his row in each source and the register's `variants`."""
    variants, full_name = [*variants, attribute_row.get("name", "")], attribute_row.get("full_name", "")
    everyday = everyday_names(recorded["scorecard_name"], variants, full_name, country)
    built_in_name = built_in.get("name", "")
    usual = curated.get("name") or (built_in_name if built_in_name and not has_initials(built_in_name) else everyday[0])
    # "Surya" and "R Sharma" are in the register, but would claim a name that belongs to many.
    others = {recorded["scorecard_name"], *everyday, *filter(is_written_out, (*variants, full_name))}
    others |= {name for source in (recorded, curated, built_in) for name in catalogue.listed(source.get("aliases", ""))}
    others |= {built_in_name, built_in.get("scorecard_name", "")}
    wrong = set(map(squashed, catalogue.listed(curated.get("wrong_names", ""))))
    return {"name": usual, "aliases": joined(name for name in others - {usual} if squashed(name) not in wrong)}


def _bowling_columns(recorded: Row, corrected: str, attribute_row: Row, built_in: Row, country: str) -> dict[str, str]:
    """A player's style, bowling type and arm. `corrected` is the project's own description, which overrules."""
    fields = ("style", "bowling_type", "bowling_arm")
    if built_in.get("bowling_arm") and built_in["style"]:
        way: Bowling = (built_in["style"], built_in["bowling_type"], built_in["bowling_arm"])
    else:
        inferred = recorded["style"] or built_in.get("style", "")
        described = bowling_described(attribute_row.get("bowling", ""))
        way = chosen_bowling(described, inferred, recorded["spin_log_odds"], country)
    for style, kind, arm in bowling_described(corrected)[:1]:
        way = (style, kind or (way[1] if style == way[0] else ""), arm or way[2])
    return dict(zip(fields, way, strict=True))
