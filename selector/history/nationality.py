"""Which country each player belongs to, from the match records."""

import numpy as np
import pandas as pd

from selector.history import catalogue
from selector.history.records import Records
from selector.history.venues import likeliest_country

INVITATION_SIDES = ("Africa XI", "Asia XI", "ICC World XI")
ABROAD = "abroad"  # not India, but the records do not say where


def player_countries(records: Records) -> pd.Series:
    """[player]: the nation that he last played for; or else where he plays most, domestic cricket counting most.

    Indian men may not play in other countries' leagues. So a man in those is not Indian unless he played in
    India's domestic cricket or in the IPL first; this is what finds Afghans, whose internationals are withheld.
    """
    appearances = records.appearances
    caps = appearances[appearances["international"] & ~appearances["team"].isin(INVITATION_SIDES)]
    nation = caps.groupby("player")["team"].last().str.removesuffix(" Emerging")
    for_clubs = appearances[~appearances["international"]]
    clubs = for_clubs.groupby(["player", "competition"]).size().rename("weight").reset_index()
    leagues = [catalogue.competition(key) for key in clubs["competition"]]
    clubs["country"] = pd.Series([league.country for league in leagues], dtype=object)
    domestic = np.array([league.kind == "domestic" for league in leagues], bool)
    clubs["weight"] *= np.where(domestic, 10, 1)
    travelled = clubs["player"].isin(clubs.loc[clubs["country"] != "India", "player"])
    clubs.loc[travelled & ~domestic & (clubs["country"] == "India"), "country"] = ABROAD
    return nation.combine_first(likeliest_country(clubs, "player")).reindex(range(len(records.players))).fillna("")
