"""Building the directory and the totals.

Each fact comes from the attribute table if it has it, and else from inference. A short table of corrections mends
the known mistakes of both.
"""

from collections.abc import Iterable, Mapping

import numpy as np
import pandas as pd

from selector.cricket.arrays import Dates, Texts
from selector.cricket.formats import Format
from selector.cricket.names import words
from selector.cricket.player import Style
from selector.history import catalogue, habits, nationality, venues
from selector.history.directory import Caps, Directory, Grounds, People, Teams
from selector.history.fielding import fielding
from selector.history.records import Records
from selector.history.styles import spin_chance
from selector.history.totals import FIGURES, Periods, Totals

FEWEST_BALLS = 12  # before a bowler's style is inferred
LONG_RECORD = 20  # matches without keeping that outweigh the attribute table's word that he is a keeper


def texts(values: Iterable[str]) -> Texts:
    return np.array(list(values), dtype=str)


def _days(values: pd.Series) -> Dates:
    return np.asarray(values, "datetime64[D]")


def _joined(values: Iterable[str]) -> str:
    return "|".join(sorted(set(values) - {""}))


def survey(records: Records, countries: Mapping[str, str] | None = None) -> Directory:
    """`countries` is what a fuller history says of players, by id. It is used for those whom this one never caps."""
    sheet = records.appearances.assign(season=records.matches["season"].to_numpy()[records.appearances["match"]])
    # A name is not enough: Barbados is both a nation and a club, and a county plays both formats.
    identity = ["team", "format", "international"]
    latest = sheet.drop_duplicates(identity, keep="last")[::-1].reset_index(drop=True)
    sheet["row"] = pd.MultiIndex.from_frame(latest[identity]).get_indexer(pd.MultiIndex.from_frame(sheet[identity]))
    edition = ["competition", "season"]
    sheet["current"] = (sheet[edition].to_numpy() == latest[edition].to_numpy()[sheet["row"]]).all(axis=1)
    caps = sheet.groupby(["player", "row"], as_index=False).agg(
        date=("date", "max"), current=("current", "any"), matches=("match", "size")
    )
    people = _people(records, caps, countries or {})
    return Directory(
        people,
        _teams(records.matches, latest),
        Caps(
            caps["player"].to_numpy(np.int32),
            caps["row"].to_numpy(np.int32),
            _days(caps["date"]),
            caps["current"].to_numpy(),
        ),
        _grounds(records),
        habits.most_spin(records, people.style == Style.SPIN),
    )


def add_up(records: Records) -> Totals:
    grouped = records.periods
    periods, cards = grouped.size().reset_index(), records.cards.rows
    cards = cards.assign(period=grouped.ngroup().to_numpy()[cards["match"]])
    sums = cards.groupby(["player", "period"], as_index=False)[list(FIGURES)].sum()
    return Totals(
        Periods(
            texts(periods["competition"]),
            periods["format"].to_numpy(),
            texts(periods["season"]),
            periods["year"].to_numpy(),
        ),
        sums["player"].to_numpy(np.int32),
        sums["period"].to_numpy(np.int16),
        np.ascontiguousarray(sums[list(FIGURES)].to_numpy(np.int16).T),
    )


def _teams(matches: pd.DataFrame, latest: pd.DataFrame) -> Teams:
    # Cricsheet calls the IPL of 2008 "2007/08". A season played within one year goes by that year.
    years = matches["date"].dt.year.groupby([matches["competition"], matches["season"]]).agg(["min", "max"])
    span = latest[["competition", "season"]].join(years, on=["competition", "season"])
    seasons = matches.drop_duplicates(["competition", "season"], keep="last").groupby("competition").tail(3)
    homes = venues.club_homes(matches).merge(seasons[["competition", "season"]]).groupby("team")["ground"]
    homes = homes.agg(_joined)
    return Teams(
        name=texts(latest["team"]),
        format=latest["format"].to_numpy(),
        competition=texts(latest["competition"]),
        international=latest["international"].to_numpy(),
        season=texts(span["season"].mask(span["min"] == span["max"], span["min"].astype(str))),
        last_played=_days(latest["date"]),
        homes=texts(homes.get(team, "") for team in latest["team"]),
    )


def _grounds(records: Records) -> Grounds:
    matches = records.matches.assign(competition=records.matches["competition"].where(records.age < 3, ""))
    grounds = matches.groupby("ground")[["city", "country", "competition"]].agg(_joined)
    return Grounds(texts(grounds.index), *(texts(grounds[column]) for column in grounds))


def inferred(records: Records) -> pd.DataFrame:
    """Each player's `country`, `style`, `keeper` and `keeping`, from the match records alone."""
    bowled = records.per_player(records.balls["bowler"].to_numpy())
    style = np.where(spin_chance(records) > 0.5, Style.SPIN, Style.PACE)
    keeping, keeper = habits.keeping(records)
    facts = {"country": nationality.player_countries(records).to_numpy(), "keeper": keeper, "keeping": keeping}
    return pd.DataFrame(facts | {"style": np.where(bowled >= FEWEST_BALLS, style, "")}, records.players)


def _people(records: Records, caps: pd.DataFrame, countries: Mapping[str, str]) -> People:
    facts, rows = inferred(records), range(len(records.players))
    played = records.per_player(records.appearances["player"].to_numpy())
    # In a history of one league, everyone would seem to be a local.
    capped = records.per_player(records.appearances.query("international")["player"].to_numpy()) > 0
    for id in facts.index[~capped].intersection(list(countries)):
        facts.at[id, "country"] = countries[id]
    sources = [pd.DataFrame(catalogue.table("corrections")).set_index("id")]
    if records.attributes is not None:
        sources.insert(0, records.attributes.set_index("player"))
        said_to_keep = sources[0]["keeper"].reindex(facts.index, fill_value=False)
        facts["keeper"] |= said_to_keep & ((facts["keeping"] > 0) | (played < LONG_RECORD))
    for source in sources:
        stated = source[["country", "style"]].reindex(facts.index).fillna("")
        facts[["country", "style"]] = stated.where(stated != "", facts[["country", "style"]])
    told = pd.DataFrame(columns=["player", "hand", "born"]) if records.attributes is None else records.attributes
    told = told.set_index("player").reindex(records.players)
    debuts = records.appearances.groupby("player")["date"].first().reindex(rows)
    latest = records.appearances.groupby("player")[["name", "date"]].last().reindex(rows)
    names = latest["name"].fillna(pd.Series(records.players))
    everyone = records.everyone(Format.T20)
    return People(
        id=texts(records.players),
        name=texts(names),
        aliases=texts(_aliases(records, names)),
        country=texts(facts["country"]),
        style=texts(facts["style"]),
        keeper=facts["keeper"].to_numpy(bool),
        keeping=facts["keeping"].to_numpy(np.float16),
        fielding=fielding(records).round(2).astype(np.float16),
        hand=texts(told["hand"].fillna("")),
        born=_days(pd.to_datetime(told["born"])),
        matches=played.astype(np.int16),
        team=caps.sort_values("matches", kind="stable")
        .groupby("player")["row"]
        .last()
        .reindex(rows, fill_value=0)
        .to_numpy(np.int32),
        first_played=_days(debuts.fillna(records.matches["date"].min())),
        last_played=_days(latest["date"].fillna(records.matches["date"].min())),
        positions=habits.position_shares(records, everyone).round(2).astype(np.float16),
        bowling=habits.bowling_shares(records, everyone).round(3).astype(np.float16),
        spans=habits.bowling_spans(records),
    )


def _aliases(records: Records, names: pd.Series) -> list[str]:
    """Each player's other scorecard names, and his names written out in full."""
    others: dict[str, set[str]] = {id: set() for id in records.players}
    for table in (records.register, records.attributes):
        written = () if table is None else table.melt("player", table.filter(like="name").columns, value_name="text")
        for id, _, name in np.asarray(written):
            # "Surya" and "R Sharma" are in the register, but would claim a name that belongs to many.
            if id in others and len(words(name)) > 1 and not name.split()[0].isupper():
                others[id].add(name)
    for own in catalogue.table("aliases"):
        others.get(own["id"], set()).update(catalogue.listed(own["aliases"]))
    for row, name in records.appearances[["player", "name"]].drop_duplicates().to_numpy():
        others[records.players[row]].add(name)
    return [_joined(others[id] - {name}) for id, name in zip(records.players, names, strict=True)]
