"""What has been chosen for a selection. Each browser tab keeps its own, from page to page and across a reload."""

from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from nicegui import app

import selector
from selector.cricket.fixture import AVERAGE, NEUTRAL
from selector.cricket.formats import Format, Gender
lazy from selector.api.keywords import SelectionKeywords
lazy from selector.api.menus import Menu, Team

UPLOADS = TemporaryDirectory(prefix="selector-uploads-")
OPENING_MATCH = ("India", "Australia")
BY_VALUE = "value"


@dataclass(frozen=True)
class UploadedSheets:
    """Uploaded files, and the user's choices about how to read them."""

    paths: tuple[Path, ...] = ()
    gender: Gender | None = None
    plays_for: str | None = None
    unit: str | None = None
    level: str | None = None
    level_weight: float | None = None
    competition: str = ""
    columns: tuple[tuple[str, str], ...] = ()  # a heading, and what it holds
    ids: tuple[tuple[int, str], ...] = ()  # a row, and its player's id

    @property
    def keywords(self) -> dict[str, Any]:
        """Those choices as keywords of `selector.pool` and `selector.players`."""
        simple = {name: getattr(self, name) for name in ("gender", "plays_for", "unit", "level", "competition")}
        return simple | {"columns": dict(self.columns), "ids": dict(self.ids)}

    @property
    def name(self) -> str:
        return (f"{self.plays_for} · " if self.plays_for else "") + ", ".join(path.name for path in self.paths)


@lru_cache(maxsize=16)
def pool_of(source: Team | UploadedSheets, format: Format | None) -> selector.Pool:
    if not isinstance(source, UploadedSheets):
        return selector.team(source.name, format=format, gender=source.gender, competition=source.competition)
    return selector.pool(source.paths, format=format, level_weight=source.level_weight, **source.keywords)


@dataclass(frozen=True)
class Setup:
    """The values of the selection form."""

    team: Team | UploadedSheets
    gender: Gender
    format: Format
    rating: str
    opponent: Team | None = None  # an average side
    venue: str = NEUTRAL
    bat: str | None = None
    overs: int | None = None
    rules: tuple[str, ...] = ()
    series: tuple[tuple[Team | None, str], ...] = ()  # a squad's other opponents and grounds

    def pool(self) -> selector.Pool:
        return pool_of(self.team, self.format)

    def players(self) -> list[selector.Player]:
        """The pool's players, under the names that results give them."""
        return [player.as_listed if self.rating == BY_VALUE else player for player in self.pool().players]

    def fixtures(self) -> list[selector.Fixture]:
        """The match, and then the rest of the series. A sheet's values are the same in any."""
        matches = [(None, NEUTRAL)] if self.rating == BY_VALUE else [(self.opponent, self.venue), *self.series]
        return [
            selector.Fixture(pool_of(team, self.format) if team else AVERAGE, venue, self.bat, overs=self.overs)
            for team, venue in matches
        ]

    @property
    def options(self) -> SelectionKeywords:
        return {"rules": self.rules, "rating": self.rating}


def tab_setup(menu: Menu) -> Setup:
    """This tab's setup. A new tab starts with the `OPENING_MATCH`."""
    if "setup" not in app.storage.tab:
        team, *others = [t for name in OPENING_MATCH for t in menu.teams if t.name == name] or menu.teams[:1]
        opponent = next((each for each in others if each.gender is team.gender), None)
        app.storage.tab["setup"] = Setup(team, team.gender, team.formats[0], menu.ratings[0], opponent)
    setup: Setup = app.storage.tab["setup"]
    return setup
