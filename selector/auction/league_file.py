"""An auction's rules, from a preset or a user's TOML file."""

from pathlib import Path
from typing import Any

import msgspec

from selector.auction.league import League, Money
from selector.errors import SelectorError
from selector.history.catalogue import DATA
from selector.sheets.settings import is_settings, read_settings

PRESETS = DATA / "auctions"


def _preset(name: str, year: int | None) -> Path:
    """The file of a league's rules: the latest year's, unless the name or `year` gives one."""
    known, key = sorted(file.stem for file in PRESETS.iterdir()), "-".join(name.lower().split())
    fitting = [each for each in known if key in (each, each.rpartition("-")[0]) and each.endswith(str(year or ""))]
    if not fitting:
        when = f" in {year}" if year else ""
        raise SelectorError(
            f"There are no auction rules for '{name[:40]}'{when}."
            f" The presets are {', '.join(known)}; for any other, give a TOML file."
        )
    return PRESETS / f"{fitting[-1]}.toml"


def _settings(path: str | Path) -> dict[str, Any]:
    """A file's settings, on top of those of any preset that it is `like`."""
    settings = read_settings(path, dict[str, Any])
    return _settings(_preset(str(settings.pop("like")), None)) | settings if "like" in settings else settings


def league_from(settings: dict[str, Any], source: str) -> League:
    if unknown := set(settings) - set(League.__dataclass_fields__):
        raise SelectorError(f"{source} has an unknown setting, '{min(unknown)[:40]}'. docs/auction.md lists them.")
    try:
        return msgspec.convert(settings, League, dec_hook=lambda _, typed: Money.parse(typed))
    except msgspec.ValidationError as error:
        raise SelectorError(f"Cannot read {source}: {error}.") from error


def read_league(name: str | Path, year: int | None = None) -> League:
    path = Path(name) if is_settings(name) else _preset(str(name), year)
    return league_from(_settings(path) | ({"year": year} if year else {}), path.name)
