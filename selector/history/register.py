"""Optional facts about players: Cricsheet's register of names, and the cricketdata attribute table."""

import warnings
from pathlib import Path

import pandas as pd

from selector.cricket.errors import SelectorError
from selector.cricket.player import Style

ATTRIBUTE_COLUMNS = ["cricsheet_id", "name", "full_name", "country", "batting_style", "bowling_style", "playing_role"]
SPIN, PACE = r"break|orthodox|spin|googly|slow$", "fast|medium"


def read_register(*paths: Path) -> pd.DataFrame:
    """Each player's id beside each spelling of his name, from people.csv and names.csv."""
    try:
        tables = [pd.read_csv(p, usecols=["identifier", "name"], dtype=str, keep_default_na=False) for p in paths]
    except ValueError as error:
        raise SelectorError(f"The register is not a table of identifiers and names ({error}).") from error
    return pd.concat(tables).rename(columns={"identifier": "player"}).drop_duplicates(ignore_index=True)


def read_attributes(path: Path) -> pd.DataFrame:
    """One row for each player in player_meta.rda. An empty cell means that the table does not say."""
    import rdata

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
    main_style = table["bowling_style"].str.lower().str.split(",").str[0].str.strip()
    style = pd.Series("", table.index).mask(main_style.str.contains(PACE), str(Style.PACE))
    table["style"] = style.mask(main_style.str.contains(SPIN), str(Style.SPIN))
    table["keeper"] = table["playing_role"].str.contains("keeper", case=False)
    table["hand"] = table["batting_style"].str.lower().str.extract("^(left|right).hand")[0].fillna("")
    table["left_arm"] = main_style.str.contains("left")
    kept = ["name", "full_name", "country", "style", "keeper", "hand", "left_arm", "born"]
    return table[kept].rename_axis("player").reset_index()
