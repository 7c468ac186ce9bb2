"""Which country each ground is in, and which side is at home there, from the match records."""

import numpy as np
import pandas as pd

from selector.cricket.arrays import Ints
from selector.history import catalogue

HOME_SHARE = 0.7  # of a season's matches at a ground that its home club plays in


def likeliest_country(votes: pd.DataFrame, by: str) -> pd.Series:
    """The `country` with the most `weight` for each value of the column `by`."""
    totals = votes[votes["country"] != ""].groupby([by, "country"], as_index=False)["weight"].sum()
    return totals.sort_values("weight", kind="stable").groupby(by)["country"].last()


def ground_countries(matches: pd.DataFrame) -> pd.Series:
    """Each ground's country: that of the teams and leagues most often found in its city."""
    hosts = matches["competition"].map(lambda key: catalogue.competition(key).country)
    towns = matches[matches["city"] != ""].groupby("ground")["city"].last().to_dict()
    town = matches["ground"].map(lambda ground: towns.get(ground, ground))
    votes = pd.concat(
        pd.DataFrame({"ground": matches["ground"], "town": town, "weight": 1}).assign(
            country=matches[team].where(matches["international"], hosts)
        )
        for team in ("team_0", "team_1")
    )
    # The town decides for a little-used ground; the ground itself decides between towns that share a name.
    by_town = votes.groupby("ground")["town"].first().map(likeliest_country(votes, "town"))
    town_vote = by_town.dropna().rename("country").reset_index().assign(weight=8)
    countries = likeliest_country(pd.concat([votes, town_vote]), "ground").reindex(by_town.index).fillna("")
    stated = countries.index.map(lambda ground: catalogue.known_as("grounds", ground).get("country", ""))
    return countries.mask(stated != "", stated)


def club_homes(matches: pd.DataFrame) -> pd.DataFrame:
    """The grounds at which each club was at home in each season: `competition`, `season`, `ground`, `team`."""
    venue = ["competition", "season", "ground"]
    visits = matches[~matches["international"]].melt(venue, ["team_0", "team_1"], value_name="team")
    visits = visits.groupby([*venue, "team"]).size().rename("played").reset_index()
    matches_at_ground = visits.groupby(venue)["played"].transform("sum") / 2
    regulars = visits[(visits["played"] >= 2) & (visits["played"] >= HOME_SHARE * matches_at_ground)]
    return regulars.drop_duplicates(venue, keep=False).drop(columns="played")


def home_advantage(matches: pd.DataFrame) -> Ints:
    """For each match: 1 if `team_0` was at home, -1 if `team_1` was, and otherwise 0."""
    club = matches[["competition", "season", "ground"]].merge(club_homes(matches), how="left")["team"]
    host = matches["country"].where(matches["international"], club)
    return np.asarray((host == matches["team_0"]).astype(int) - (host == matches["team_1"]).astype(int))
