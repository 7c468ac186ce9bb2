"""The stored history as data frames, cut off at a date. Everything fitted starts from here."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, replace
from datetime import date, timedelta
from functools import cached_property
from typing import Any
from zlib import crc32

import numpy as np
import pandas as pd

from selector.cricket.arrays import Floats, Ints, Texts
from selector.cricket.formats import BALLS_PER_OVER, MOST_OVERS, WICKETS, Format, Gender
from selector.cricket.player import DAYS_A_YEAR
from selector.history import catalogue, venues
from selector.history.ingest import read_table
from selector.history.ledger import Ledger
from selector.history.register import migrated_attributes
from selector.history.scorebook import scorecards
from selector.history.store import Store
from selector.history.totals import FIGURES

ROLE_MATCHES = 15  # the latest, which show where a player bats and how much he bowls


@dataclass(frozen=True)
class Records:
    """One gender's matches in date order.

    `match`, and every column that holds a player, is a row number: in `matches` or in `players`, with -1 for
    nobody. `format` is the format's axis, and `day` counts from 1970.
    """

    gender: Gender
    matches: pd.DataFrame
    innings: pd.DataFrame
    appearances: pd.DataFrame
    dismissals: pd.DataFrame
    balls: pd.DataFrame
    players: pd.Index  # ids, sorted
    register: pd.DataFrame | None
    attributes: pd.DataFrame | None
    aged_to: date = date.min  # for matches that are added to a model: the day of its latest, if that is later

    @cached_property
    def last_date(self) -> date:
        return max(self.aged_to, date.fromisoformat(f"{self.matches['date'].max():%Y-%m-%d}"))

    @cached_property
    def age(self) -> Floats:
        """Years from each match to the day after the last."""
        days = (pd.Timestamp(self.last_date + timedelta(1)) - self.matches["date"]).dt.days
        return np.asarray(days / DAYS_A_YEAR)

    @property
    def today(self) -> int:
        """The `day` after the last match."""
        return int(self.matches["day"].max()) + 1

    @cached_property
    def cards(self) -> Ledger:
        """Each player's figures in each match, with his `side` and `position`, his `opponent`, and the venue."""
        cards = scorecards(self.appearances, self.balls, self.dismissals)
        columns = ["match", "player", "side", "position", "team"]
        appearances = self.appearances.drop_duplicates(["match", "player"])[columns]
        cards = cards.merge(appearances, how="left").fillna({"side": 0, "position": 0, "team": ""})
        cards = cards.astype({"side": int, "position": int}).sort_values("match", kind="stable", ignore_index=True)
        cards["opponent"] = self.matches[["team_1", "team_0"]].to_numpy()[cards["match"], cards["side"]]
        return Ledger(cards.join(self.matches[["day", "format", "competition", "ground", "country"]], on="match"))

    @property
    def periods(self) -> Any:
        """The matches, grouped by competition, format, season and year, as the model's totals are."""
        return self.matches.groupby(["competition", "format", "season", self.matches["date"].dt.year.rename("year")])

    def without_balls(self) -> Records:
        """A small copy that keeps the `cards`, but no balls, appearances or dismissals."""
        slim = replace(self, **{name: getattr(self, name).head(0) for name in ("balls", "appearances", "dismissals")})
        vars(slim)["cards"] = self.cards
        return slim

    def everyone(self, format: Format) -> pd.DataFrame:
        """A query for the ledger about each player in a format, as of today."""
        return pd.DataFrame({"player": range(len(self.players)), "format": format.axis, "day": self.today})

    def figures(self, format: Format, days: int | None = None, last: int | None = None) -> pd.DataFrame:
        """Each player's FIGURES in a format: over his career, the latest `days`, or his `last` few matches."""
        return self.cards.before(self.everyone(format), ["player", "format"], FIGURES, days, last)

    def faced(self, format: Format, years: float) -> pd.DataFrame:
        """The balls that batters faced, which excludes wides, in the format's matches of the latest `years`."""
        balls = self.balls
        return balls[(balls["format"] == format.axis) & (self.age < years)[balls["match"]] & (balls["wides"] == 0)]

    def per_player(self, players: Ints, weights: Floats | None = None) -> Floats:
        """[player]: the sum of the weights of his entries in `players`, or their count if there are no weights."""
        return np.bincount(players, weights, len(self.players)).astype(float)


def per_appearance(appearances: pd.DataFrame, events: pd.DataFrame, who: str) -> pd.Series:
    """For each of the appearances, how many of that match's `events` have its player in the column `who`."""
    counts = events.groupby(["match", who]).size()
    match_and_player = pd.MultiIndex.from_frame(appearances[["match", "player"]])
    return counts.reindex(match_and_player, fill_value=0).set_axis(appearances.index)


def load_tables(store: Store) -> tuple[pd.DataFrame | None, pd.DataFrame | None]:
    """The register and the attribute table, each if it was ever fetched."""
    register, attributes = (
        read_table(store, name).to_pandas() if store.table(name).exists() else None
        for name in ("register", "attributes")
    )
    return register, None if attributes is None else migrated_attributes(attributes)


def _fingerprints(matches: pd.DataFrame, innings: pd.DataFrame) -> Ints:
    """A number for each match that is the same for any copy of it: from its day, its teams and its scores."""
    scores = defaultdict[str, list[int]](list)
    for match, *score in innings[["match", "runs", "wickets", "balls"]].to_numpy().tolist():
        scores[match] += score
    headers = matches[["match", "gender", "team_0", "team_1"]].to_numpy().tolist()
    checksums = [
        crc32(f"{gender} {sorted(teams)} {scores[match] or match}".encode()) for match, gender, *teams in headers
    ]
    return np.asarray((matches["date"].to_numpy("datetime64[D]").astype(np.int64) << 32) + checksums)


def load_records(
    store: Store,
    gender: Gender,
    before: date | None = None,
    without: Collection[str] = (),
    known: Ints | None = None,
    among: Texts | None = None,
) -> Records | None:
    """The matches that had finished before the date, each once; or None if no ball had been bowled.

    Those with the ids `without`, or the `known` fingerprints, are left out. Given the ids of a model's players,
    `among`, its rows are theirs, and a match with anyone else in it is left out.
    """
    matches = read_table(store, "matches").to_pandas(date_as_object=False)
    matches["fingerprint"] = _fingerprints(matches, read_table(store, "innings").to_pandas())
    is_copy = matches["fingerprint"].duplicated() | matches["fingerprint"].isin([] if known is None else known)
    without = {*without, *matches.loc[is_copy, "match"]}
    matches = matches[matches["date"] < pd.Timestamp(before or date.max)]
    if among is not None:
        listed = read_table(store, "appearances").to_pandas()
        without = {*without, *listed.loc[~listed["player"].isin(among), "match"]}
    if not ((matches["gender"] == gender) & ~matches["match"].isin(without)).any():
        return None
    matches = _standardised(matches.sort_values(["date", "match"], ignore_index=True))
    matches = matches[(matches["gender"] == gender) & ~matches["match"].isin(without)].reset_index(drop=True)
    matches["home"] = venues.home_advantage(matches)
    ids = pd.Index(matches["match"])
    innings, appearances, dismissals, balls = (
        _rows_of_matches(read_table(store, name).to_pandas(), ids)
        for name in ("innings", "appearances", "dismissals", "balls")
    )
    if balls.empty:
        return None
    took_part = [appearances["player"], balls["batter"], balls["bowler"], dismissals["player"]]
    players = pd.Index(sorted(set().union(*(column.unique() for column in took_part))) if among is None else among)
    for table in (appearances, dismissals, balls):
        for column in {"player", "batter", "bowler", "fielder"}.intersection(table):
            table[column] = _row_numbers(table[column], players)
    for column in ("date", "format", "competition"):
        appearances[column] = matches[column].to_numpy()[appearances["match"]]
    appearances["team"] = matches[["team_0", "team_1"]].to_numpy()[appearances["match"], appearances["side"]]
    appearances["international"] = matches["international"].to_numpy()[appearances["match"]]
    _add_ball_context(balls, _with_limits(innings, matches), matches)
    return Records(gender, matches, innings, appearances, dismissals, balls, players, *load_tables(store))


def _row_numbers(column: pd.Series, index: pd.Index) -> Ints:
    """Each value's position in the index, or -1 if it is not there."""
    coded = column.astype("category").cat
    return np.asarray(index.get_indexer(coded.categories)[coded.codes.to_numpy()], np.int32)


def _rows_of_matches(table: pd.DataFrame, ids: pd.Index) -> pd.DataFrame:
    """The table's rows for the matches with these ids, in that order, with `match` as a row number."""
    table["match"] = _row_numbers(table["match"], ids)
    return table[table["match"] >= 0].sort_values("match", kind="stable", ignore_index=True)


def _standardised(matches: pd.DataFrame) -> pd.DataFrame:
    """The matches, with one name for each team, ground and competition, and with each ground's country."""
    for column in ("team_0", "team_1", "toss", "winner"):
        matches[column] = list(map(catalogue.team_name, matches[column], matches["event"], strict=True))
    matches["day"] = matches["date"].to_numpy("datetime64[D]").astype(int)
    matches["international"] = matches["team_type"] == "international"
    formats = [Format(name) for name in matches["format"]]
    events = zip(matches["international"], formats, matches["code"], matches["event"], strict=True)
    matches["competition"] = [catalogue.competition_of(*event) for event in events]
    places = list(zip(matches["venue"], matches["city"], strict=True))
    grounds = {place: catalogue.ground_name(*place) for place in set(places)}
    matches["ground"] = [grounds[place] for place in places]
    matches["country"] = matches["ground"].map(venues.ground_countries(matches))
    matches["format"] = np.array([format.axis for format in formats], np.int8)
    return matches


def _with_limits(innings: pd.DataFrame, matches: pd.DataFrame) -> pd.DataFrame:
    """The innings, with `allowed`, the balls that each could last, and with a `target` for every chase."""
    full = np.array([f.overs * BALLS_PER_OVER for f in Format])[matches["format"].to_numpy()[innings["match"]]]
    chase = innings.groupby("match")["target_balls"].transform("max").to_numpy()
    # A first innings was shortened from the start if it stopped just where the chase was to.
    shortened = (chase > 0) & ((innings["innings"] == 1) | (innings["balls"] == chase))
    innings["allowed"] = np.where(shortened, np.clip(chase, BALLS_PER_OVER, full), full)
    first_total = innings.groupby("match")["runs"].transform("first")
    innings["target"] = innings["target"].where(innings["target"] > 0, first_total + 1) * innings["innings"]
    return innings


def _add_ball_context(balls: pd.DataFrame, innings: pd.DataFrame, matches: pd.DataFrame) -> None:
    """Add each ball's `side`, `format`, `over`, `phase`, `balls_left`, runs `needed`, and whether it was `legal`."""
    row = np.zeros((len(matches), 2), np.int32)
    row[innings["match"], innings["innings"]] = innings.index
    innings_row = row[balls["match"], balls["innings"]]
    allowed, target, side = (innings[name].to_numpy(np.int16)[innings_row] for name in ("allowed", "target", "side"))
    equivalent_over = np.zeros((len(Format), MOST_OVERS + 1, MOST_OVERS), np.int8)  # [format, overs allowed, over]
    phase = np.zeros((len(Format), MOST_OVERS), np.int8)
    for format in Format:
        phase[format.axis, : format.overs] = format.phases
        for overs in range(1, format.overs + 1):
            equivalent_over[format.axis, overs, :overs] = format.equivalent_overs(overs)
    ball = np.minimum(balls["ball"].to_numpy(), allowed - 1)
    balls["side"] = side
    balls["format"] = matches["format"].to_numpy()[balls["match"]]
    balls["over"] = equivalent_over[balls["format"], -(-allowed // BALLS_PER_OVER), ball // BALLS_PER_OVER]
    balls["phase"] = phase[balls["format"], balls["over"]]
    balls["balls_left"] = allowed - ball
    balls["needed"] = np.where(target > 0, np.maximum(target - balls["score"], 1), 0)
    balls["wickets"] = balls["wickets"].clip(upper=WICKETS - 1)
    balls["legal"] = (balls["wides"] == 0) & (balls["noballs"] == 0)
