"""The options that commands share."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from selector.advice import Advice
from selector.errors import SelectorError
from selector.reports.text import check_chart_name

Repeated = list[str] | None

Overwrite = Annotated[bool, Option("--overwrite", help="Replace that file if it exists.")]
Json = Annotated[bool, Option("--json", help="Print JSON.")]
Format = Annotated[str | None, Option(metavar="t20|odi", help="T20 unless the team or the rules say otherwise.")]
Gender = Annotated[str | None, Option(metavar="male|female", help="Men's unless only a women's side has the name.")]
AsOf = Annotated[str | None, Option(metavar="DATE", help="Use nothing dated on or after this, e.g. 2025-03-22.")]
Rating = Annotated[
    str | None, Option(metavar="NAME", help="blend (the default), ball, forest, ranking-index and others.")
]
Ahp = Annotated[list[str] | None, Option(metavar="FILE", help="Your own AHP matrix, for a classifier. Repeatable.")]
Plot = Annotated[Path | None, Option(metavar="FILE", parser=check_chart_name, help="Save a chart: .png, .svg or .pdf.")]
Player = Annotated[list[str], Argument(metavar="PLAYER", help="A name or a Cricsheet id.")]
Lot = Annotated[str, Argument(help="His name, his id or his lot, such as #12.")]
Season = Annotated[str | None, Option(metavar="YEAR", help="A calendar year, or a label such as 2024/25.")]
Top = Annotated[int, Option(min=1, help="How many the table shows. JSON has them all.")]
Seed = Annotated[int, Option(min=0, max=2**31 - 1, help="For the random parts of a search or a bootstrap.")]
Competition = Annotated[str | None, Option(metavar="NAME", help="Such as ipl, wpl, bbl, t20i or odi.")]

Against = Annotated[str, Option("--vs", metavar="OPPONENT", help="A team, a sheet, an XI with commas, or 'average'.")]
Venue = Annotated[str, Option(metavar="PLACE", help="A ground, a country or 'neutral'.")]
Bat = Annotated[str | None, Option(metavar="first|second", help="Once the toss is known.")]
Home = Annotated[str | None, Option(metavar="us|them|neither", help="Who is at home; else the venue decides.")]
Overs = Annotated[int | None, Option(help="The length of an innings, from 5 to 50.")]
Par = Annotated[float | None, Option(metavar="RUNS", help="An average side's first innings on this pitch.")]
Spin = Annotated[float, Option(metavar="RUNS", help="More help for spin than usual, in runs per 100 balls.")]
Preset = Annotated[
    str | None,
    Option("--rules", metavar="PRESET|FILE", help="t20, odi, a competition such as ipl or blast, or a TOML file."),
]
Team = Annotated[
    str | None,
    Option(metavar="NAME", help="The team that the players play for; of a sheet of several, the one to keep."),
]
Keeper = Annotated[str | None, Option(metavar="PLAYER", help="Who keeps wicket.")]
Free = Annotated[bool, Option("--free", help="Let anyone bat anywhere and bowl a full quota.")]

Columns = Annotated[
    list[str] | None,
    Option(metavar="HEADING=COLUMN", help="What a sheet's unusual heading means, such as Fee=price. Repeatable."),
]
Unit = Annotated[str | None, Option(metavar="crore|lakh|rupees", help="The unit of a sheet's bare prices.")]
Level = Annotated[str | None, Option(metavar="NAME", help="Where a sheet's figures were made, such as club or ipl.")]
Jobs = Annotated[int | None, Option(min=1, help="How many cores to use; by default all.")]
Scheduler = Annotated[
    str | None, Option(metavar="ADDRESS", help="Of a Dask cluster to run on, such as tcp://host:8786.")
]
LevelWeight = Annotated[float | None, Option(metavar="NUMBER", help="What figures of that level are worth.")]


# Python's keyword -> the command line's option, where they differ
FLAGS = {
    "columns": "column",
    "league": "rules",
    "preset": "rules",
    "price_model": "prices",
    "purses": "purse",
    "rules": "rule",
}


def as_flag(advice: Advice) -> str:
    """The advice as it would be typed in a terminal."""
    flag, value = "--" + FLAGS.get(advice.keyword, advice.keyword).replace("_", "-"), advice.value
    if isinstance(value, dict):
        return " ".join(f'{flag} "{name}={each}"' for name, each in value.items())
    if value is None or value is True:
        return flag
    return f'{flag} "{value}"' if " " in str(value) else f"{flag} {value}"


def pairs(texts: Repeated, option: str, example: str) -> dict[str, str]:
    """An option's texts of the form NAME=VALUE, as a mapping. The error for any other shows the `example`."""
    if (unclear := next((text for text in texts or () if "=" not in text), None)) is not None:
        raise SelectorError(f"Cannot read {option} '{unclear[:40]}'. Write it like {option} \"{example}\".")
    return {name.strip(): value.strip() for name, value in (text.rsplit("=", 1) for text in texts or ())}


def sheet_options(column: Repeated, unit: str | None, level: str | None) -> dict[str, Any]:
    """The options that describe a sheet, as keywords of `selector.pool` and `selector.players`."""
    return {"columns": pairs(column, "--column", "Fee=price"), "unit": unit, "level": level}
