"""Optional facts about players: Cricsheet's register of names, and the cricketdata attribute table."""

import re
import warnings
from pathlib import Path

import pandas as pd
lazy import rdata

from selector.cricket.player import BowlingType, Style
from selector.errors import SelectorError

ATTRIBUTE_COLUMNS = ["cricsheet_id", "name", "full_name", "country", "batting_style", "bowling_style", "playing_role"]
DESCRIPTIONS = (
    (r"leg.?(break|spin)|googly|wrist", Style.SPIN, BowlingType.WRIST_SPIN),
    (r"off.?(break|spin)|orthodox|finger", Style.SPIN, BowlingType.FINGER_SPIN),
    (r"fast|medium|pace", Style.PACE, BowlingType.PACE),
    (r"spin|slow", Style.SPIN, ""),
)

Bowling = tuple[str, str, str]
"""Style, type and arm. Any may be empty."""


def bowling_described(text: str) -> list[Bowling]:
    """Each way of bowling in a text such as "Right arm Medium, Legbreak"."""
    ways: list[Bowling] = []
    for part in text.lower().split(","):
        arm = "left" if "left" in part else "right" if re.search("right|break|googly", part) else ""
        fits = ((style, kind, arm) for pattern, style, kind in DESCRIPTIONS if re.search(pattern, part))
        ways.append(next(fits, ("", "", arm)))
    return [way for way in ways if any(way)]


def read_register(*paths: Path) -> pd.DataFrame:
    """Each player's id beside each spelling of his name, from people.csv and names.csv."""
    try:
        tables = [pd.read_csv(p, usecols=["identifier", "name"], dtype=str, keep_default_na=False) for p in paths]
    except ValueError as error:
        raise SelectorError(f"The register is not a table of identifiers and names ({error}).") from error
    return pd.concat(tables).rename(columns={"identifier": "player"}).drop_duplicates(ignore_index=True)


def read_attributes(path: Path) -> pd.DataFrame:
    """One row for each player in player_meta.rda. An empty cell means that the table does not say."""
    try:
        with warnings.catch_warnings(action="ignore"):  # rdata warns of each R class that it reads as a frame
            (table,) = rdata.read_rda(path).values()
        table = table[["dob", *ATTRIBUTE_COLUMNS]]
    except Exception as error:  # rdata has no error class: a bad file raises whatever its parser meets
        raise SelectorError(f"'{path.name}' is not the attribute table ({error}).") from error
    # An id can have several rows; `first` takes each column from the first row that fills it.
    table = table.groupby("cricsheet_id").first()
    born, table = table.pop("dob"), table.fillna("").astype(str)
    table["born"] = pd.to_datetime(born, unit="D", errors="coerce")  # R counts days from 1970
    table["bowling"] = table["bowling_style"]
    table["keeper"] = table["playing_role"].str.contains("keeper", case=False)
    table["hand"] = table["batting_style"].str.lower().str.extract("^(left|right).hand")[0].fillna("")
    ways = table["bowling"].map(bowling_described)
    styles = ways.map(lambda his_ways: {style for style, _, _ in his_ways} - {""})
    table["style"] = styles.map(lambda names: str(*names) if len(names) == 1 else "")  # none if he bowls both
    table["left_arm"] = ways.map(lambda his_ways: bool(his_ways) and his_ways[0][2] == "left")
    columns = ["name", "full_name", "country", "bowling", "style", "left_arm", "keeper", "hand", "born"]
    return table[columns].rename_axis("player").reset_index()


def migrated_attributes(stored: pd.DataFrame) -> pd.DataFrame:
    """A stored attribute table in today's columns. Format 1 lacked `bowling`, the text of his ways of bowling."""
    if "bowling" in stored:
        return stored
    arm = stored["left_arm"].map({True: "left-arm ", False: "right-arm "})
    return stored.assign(bowling=(arm + stored["style"]).where(stored["style"] != "", ""))
