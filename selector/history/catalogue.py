"""The reference tables that ship in `selector.data`, and the one name that they give each thing."""

import csv
import json
import re
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

import msgspec

from selector.cricket.formats import Format
from selector.cricket.rules import Preset
from selector.errors import SelectorError
from selector.identity.names import squashed

DATA = Path(str(files("selector.data")))
INTERNATIONALS = {Format.T20: "t20i", Format.ODI: "odi"}

# (event, team) where a development side played under its nation's name.
SECOND_STRINGS = frozenset(
    {("African Games", "South Africa"), ("African Games", "Zimbabwe"), ("Women's African Games", "South Africa")}
)

# Grounds in different towns share these names, so the town is part of the ground's name.
SHARED_GROUND_NAMES = frozenset(
    {
        *("County Ground", "Cricket Stadium", "Gymkhana Club Ground", "Jawaharlal Nehru Stadium"),
        *("National Cricket Stadium", "National Stadium", "Nehru Stadium", "Queen's Park", "University Oval"),
    }
)


@dataclass(frozen=True)
class Competition:
    key: str
    name: str
    country: str = ""
    kind: str = "domestic"  # or "franchise", or "international"


@cache
def table(name: str) -> list[dict[str, str]]:
    """The rows of `data/NAME.csv`."""
    return list(csv.DictReader((DATA / f"{name}.csv").read_text(encoding="utf-8").splitlines()))


@cache
def hyperparameters() -> dict[str, Any]:
    """What `benchmarks/tune.py` fitted on matches before 2025."""
    return dict(json.loads((DATA / "hyperparameters.json").read_text(encoding="utf-8")))


def presets() -> list[str]:
    """The presets' keys: one for each format, and one for each club competition."""
    return sorted(file.stem for file in (DATA / "rules").glob("*.toml"))


@cache
def preset(name: str) -> Preset:
    """The rules with this key, or those of the competition with this name."""
    known = competition(name).key
    if (key := Format.T20.value if known == INTERNATIONALS[Format.T20] else known) not in presets():
        leagues = [key for key in presets() if key not in list(Format)]
        raise SelectorError(
            f"Unknown rules '{name}'. Give {' or '.join(Format)}, a TOML file, or a competition: {', '.join(leagues)}."
        )
    return msgspec.toml.decode((DATA / "rules" / f"{key}.toml").read_bytes(), type=Preset)


def preset_for(competition: str, format: Format) -> Preset:
    """The rules of the competition with this key; or the format's, if it has none for matches of that format."""
    rules = preset(competition if competition in presets() else format)
    return rules if rules.format is format else preset(format)


def listed(cell: str) -> tuple[str, ...]:
    """The entries of a cell, which are separated by "|"."""
    return tuple(filter(None, cell.split("|")))


@cache
def _competitions() -> dict[str, Competition]:
    return {
        squashed(name): Competition(row["key"], row["name"], row["country"], row["kind"])
        for row in table("competitions")
        for name in (row["key"], row["code"], row["name"], *listed(row["events"]))
    }


def competition(name: str) -> Competition:
    """The competition with this key, Cricsheet code or event name. An unlisted one stands for itself."""
    return _competitions().get(squashed(name), Competition(squashed(name), name))


def is_listed(key: str) -> bool:
    """Whether `data/competitions.csv` has the competition with this key."""
    return key in _competitions()


def competition_of(international: bool, format: Format, code: str, event: str) -> str:
    """A match's competition. The code comes from a zip's README, so loose files have only their event."""
    if international:
        return INTERNATIONALS[format]
    known = _competitions().get(squashed(code)) or _competitions().get(squashed(event))
    return known.key if known else squashed(code or event) or f"club{format}"


@cache
def _rows_by_name(name: str) -> dict[str, dict[str, str]]:
    return {squashed(old): row for row in table(name) for old in (row["name"], *listed(row["former_names"]))}


def known_as(table_name: str, name: str) -> dict[str, str]:
    """The row for a team or a ground, under its present or any former name; empty if it has none."""
    return _rows_by_name(table_name).get(squashed(name), {})


def other_names(table_name: str, name: str) -> tuple[str, ...]:
    """The former names and aliases of a team or a ground."""
    row = known_as(table_name, name)
    return listed(row.get("former_names", "")) + listed(row.get("aliases", ""))


def team_name(name: str, event: str = "") -> str:
    """A team's present name, with "Emerging" added where the event had a development side under it."""
    if (event, name) in SECOND_STRINGS:
        return f"{name} Emerging"
    return known_as("teams", name).get("name", name)


def ground_name(venue: str, city: str) -> str:
    """One name for a ground, however the match file spells it."""
    name, *places = (" ".join(part.split()) for part in re.sub(r"\.(?=\w\w)", " ", venue).split(","))
    town = places[0] if places else city
    if name in SHARED_GROUND_NAMES and town:
        name = f"{name}, {town}"
    return known_as("grounds", name).get("name", name.replace(".", ""))
