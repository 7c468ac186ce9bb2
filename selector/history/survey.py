"""Building the directory and the totals from the match records."""

from dataclasses import replace

import numpy as np
import pandas as pd

from selector.cricket.arrays import Dates, Floats, Ints
from selector.cricket.formats import Format
from selector.cricket.player import FULL_MEMBERS, Style
from selector.history import catalogue, habits, nationality, venues
from selector.history.biographies import with_biographies
from selector.history.directory import (
    FAME_HALF_LIFE,
    SETTLED_SEASON,
    Caps,
    Directory,
    Grounds,
    People,
    Teams,
    joined,
    texts,
)
from selector.history.fielding import fielding
from selector.history.records import Records
from selector.history.styles import spin_log_odds
from selector.history.totals import FIGURES, Periods, Totals

FEWEST_BALLS = 12  # before a bowler's style is inferred
MINOR_FAME = 0.15  # what a match brings that is neither a franchise's nor between Full Members
# A name is not enough: Barbados is both a nation and a club, and a county plays both formats.
TEAM = ["team", "format", "international"]


def _days(values: pd.Series) -> Dates:
    return np.asarray(values, "datetime64[D]")


def _team_rows(records: Records) -> Ints:
    """For each appearance, its team's row. Teams are numbered from the most recently active."""
    return np.asarray(records.appearances[::-1].groupby(TEAM, sort=False).ngroup()[::-1])


def survey(records: Records, built_in: People | None = None) -> Directory:
    """The directory of the records. `built_in`, the built-in model's players, fills the gaps in a smaller history."""
    appearances = records.appearances.assign(
        season=records.matches["season"].to_numpy()[records.appearances["match"]], row=_team_rows(records)
    )
    edition = ["competition", "season"]
    played = appearances.groupby(["row", *edition])["match"].transform("nunique")
    is_regular = appearances.groupby(["row", "competition"])["match"].transform("nunique") >= SETTLED_SEASON
    is_established = is_regular | appearances["competition"].map(catalogue.is_listed).astype(bool)
    latest = appearances.assign(played=played).iloc[np.argsort(is_established, kind="stable")].groupby("row").last()
    latest["date"] = appearances.groupby("row")["date"].max()
    latest_edition = latest[edition].to_numpy()[appearances["row"]]
    appearances["current"] = (appearances[edition].to_numpy() == latest_edition).all(axis=1)
    caps = appearances.groupby(["player", "row"], as_index=False).agg(date=("date", "max"), current=("current", "any"))
    directory = Directory(
        _people(records, appearances, built_in),
        _teams(records.matches, latest),
        Caps(
            caps["player"].to_numpy(np.int32),
            caps["row"].to_numpy(np.int32),
            _days(caps["date"]),
            caps["current"].to_numpy(),
        ),
        _grounds(records),
        most_spin=np.ones(len(Format)),
    )
    directory = with_biographies(directory, records.register, records.attributes, built_in)
    return replace(directory, most_spin=habits.most_spin(records, directory.people.style == Style.SPIN))


def totals_of(records: Records) -> Totals:
    """Each player's totals in each period."""
    grouped = records.periods
    periods, cards = grouped["date"].max().reset_index(), records.cards.rows
    cards = cards.assign(period=grouped.ngroup().to_numpy()[cards["match"]])
    sums = cards.groupby(["player", "period"])[list(FIGURES)].sum()
    appearances = records.appearances.assign(row=_team_rows(records))
    teams = appearances.groupby(["player", grouped.ngroup().to_numpy()[appearances["match"]]])["row"].last()
    sums = sums.assign(team=teams.reindex(sums.index, fill_value=-1).to_numpy()).reset_index()
    return Totals(
        Periods(
            texts(periods["competition"]),
            periods["format"].to_numpy(),
            texts(periods["season"]),
            periods["year"].to_numpy(),
            _days(periods["date"]),
        ),
        sums["player"].to_numpy(np.int32),
        sums["period"].to_numpy(np.int16),
        sums["team"].to_numpy(np.int32),
        np.ascontiguousarray(sums[list(FIGURES)].to_numpy(np.int16).T),
    )


def _teams(matches: pd.DataFrame, latest: pd.DataFrame) -> Teams:
    seasons = matches.drop_duplicates(["competition", "season"], keep="last").groupby("competition").tail(3)
    homes = venues.club_homes(matches).merge(seasons[["competition", "season"]]).groupby("team")["ground"]
    homes = homes.agg(joined)
    return Teams(
        name=texts(latest["team"]),
        format=latest["format"].to_numpy(),
        competition=texts(latest["competition"]),
        international=latest["international"].to_numpy(),
        season=texts(latest["season"]),
        season_matches=latest["played"].to_numpy(np.int16),
        last_played=_days(latest["date"]),
        homes=texts(homes.get(team, "") for team in latest["team"]),
    )


def _grounds(records: Records) -> Grounds:
    matches = records.matches.assign(competition=records.matches["competition"].where(records.age < 3, ""))
    grounds = matches.groupby("ground")[["city", "country", "competition"]].agg(joined)
    return Grounds(texts(grounds.index), *(texts(grounds[column]) for column in grounds))


def inferred_facts(records: Records) -> pd.DataFrame:
    """Each player's `country`, `style`, `spin_log_odds`, `keeper` and `keeping`, from the match records alone."""
    bowled, log_odds = records.per_player(records.balls["bowler"].to_numpy()), spin_log_odds(records)
    style = np.where(bowled >= FEWEST_BALLS, np.where(log_odds > 0, Style.SPIN, Style.PACE), "")
    keeping, keeper = habits.keeping(records)
    facts = {"country": nationality.player_countries(records).to_numpy(), "keeper": keeper, "keeping": keeping}
    return pd.DataFrame(facts | {"style": style, "spin_log_odds": log_odds}, records.players)


def _fame(records: Records) -> Floats:
    """[player, 2]: career fame and recent fame, as in `NameEntry`."""
    matches, appearances = records.matches, records.appearances
    franchise = matches["competition"].map(lambda key: catalogue.competition(key).kind == "franchise").astype(bool)
    major = franchise | (matches["international"] & matches[["team_0", "team_1"]].isin(FULL_MEMBERS).all(axis=1))
    career = np.where(major, 1, MINOR_FAME)
    both = (career, career * 0.5 ** (records.age / FAME_HALF_LIFE))
    return np.column_stack(
        [records.per_player(appearances["player"], weights[appearances["match"]]) for weights in both]
    )


def _people(records: Records, appearances: pd.DataFrame, built_in: People | None) -> People:
    """The players as the records alone show them, under their scorecard names. `appearances` has each team's `row`."""
    facts, rows = inferred_facts(records), range(len(records.players))
    if built_in:  # in a history of one league, everyone would seem to be a local
        capped = records.per_player(appearances.query("international")["player"].to_numpy()) > 0
        known = pd.Series(built_in.country, built_in.id).reindex(facts.index, fill_value="")
        facts["country"] = facts["country"].where(capped | (known == ""), known)
    players = appearances.groupby("player")
    first_day, latest = records.matches["date"].min(), players[["name", "date", "row"]].last().reindex(rows)
    names, unknown = texts(latest["name"].fillna(pd.Series(records.players))), np.full(len(rows), "")
    everyone = records.everyone(Format.T20)
    return People(
        id=texts(records.players),
        name=names,
        scorecard_name=names,
        aliases=texts(players["name"].unique().map(joined).reindex(rows, fill_value="")),
        country=texts(facts["country"]),
        style=texts(facts["style"]),
        spin_log_odds=facts["spin_log_odds"].to_numpy(np.float16).round(1),
        bowling_type=unknown,
        bowling_arm=unknown,
        keeper=facts["keeper"].to_numpy(bool),
        keeping=facts["keeping"].to_numpy(np.float16),
        fielding=fielding(records).round(2).astype(np.float16),
        hand=unknown,
        born=np.full(len(rows), np.datetime64("NaT", "D")),
        birth_year=np.zeros(len(rows), np.int16),
        matches=records.per_player(appearances["player"]).astype(np.int16),
        fame=_fame(records).astype(np.float16),
        team=latest["row"].fillna(0).to_numpy(np.int32),
        first_played=_days(players["date"].first().reindex(rows).fillna(first_day)),
        last_played=_days(latest["date"].fillna(first_day)),
        positions=habits.position_shares(records, everyone).round(2).astype(np.float16),
        bowling=habits.bowling_shares(records, everyone).round(3).astype(np.float16),
        spans=habits.bowling_spans(records),
    )
