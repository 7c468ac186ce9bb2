"""The one table of headings: what sheets call each column. Rules and objectives take the same names."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from selector.cricket.money import UNITS
from selector.identity.names import squashed, words

OTHER = "other"  # a column that is only a fact for rules and objectives

# Each group is column -> its other headings, in any letter case or punctuation.
# Traits become the player's own fields, and a saved pool has them. Any other column is also kept as a fact.
TRAITS = {
    "name": "player, players, player name, players name, name of player, names, cricketer",
    "id": "cricsheet id, cricsheet, identifier",
    "role": "roles, playing role, player role, specialism, speciality, specialty",
    "keeper": "wicket keeper, wk, is keeper, is wicket keeper, keeps",
    "overseas": "is overseas, foreign, overseas player",
    "style": "bowling style, bowling type, bowl style, bowler type",
    "hand": "batting hand, batting style, bat style, bat hand, bats",
    **dict.fromkeys(("highest_position", "lowest_position", "most_overs"), ""),
    **dict.fromkeys(("most_powerplay_overs", "most_middle_overs", "most_death_overs"), ""),
    **dict.fromkeys(("earliest_over", "latest_over", "last_played", "lapsed"), ""),
    "team": "team name, current team, new team, sold to, bought by",
    "format": "",
    "gender": "sex",
}
NAME_PARTS = {"first_name": "forename, given name", "surname": "last name, family name"}
NAMES = ("name", *NAME_PARTS)
BACKGROUND = {
    "key": "player id",
    "country": "nation",
    "born": "dob, date of birth, birth date, birthday",
    "age": "age years",
    "capped": "capped uncapped, c u a, c u, cap status",
    "former_team": "previous team, prev team, last team, old team",
    "set": "auction set, set name, set code",
    "status": "sold unsold, auction status",
    "retained": "is retained",
    "availability": "",
    "year": "",
    "level": "",
}
MONEY = {
    "price": "price paid, sold price, sold for, winning bid, final price, final bid, auction price, sale price",
    "base_price": "reserve price, base",
    "expected_price": "estimated price, predicted price, forecast price",
}
BATTING = {
    "innings": "batting innings, bat inns, innings batted",
    "not_outs": "not out",
    "dismissals": "outs, times out",
    "runs": "runs scored, batting runs, bat runs",
    "balls_faced": "bf, ball faced",
    "batting_average": "batting avg, batting ave, bat avg, bat ave, bat av, bat average",
    "batting_strike_rate": "batting sr, bat sr, bat strike rate",
    "high_score": "hs, highest score, highest run, highest, top score, best score",
    "hundreds": "100, 100s, centuries",
    "fifties": "50, 50s, half centuries",
    "ducks": "",
    "fours": "",
    "sixes": "",
    "position": "batting position, bat pos, batting order, usual position",
}
BOWLING = {
    "bowling_innings": "bowl inns, innings bowled",
    "overs": "o, ov, ovs, overs bowled",
    "balls_bowled": "",
    "maidens": "mdns, mdn, maiden",
    "runs_conceded": "conceded, runs given, runs against, bowling runs, bowl runs",
    "wickets": "w, wkts, wkt, wicket, wickets taken",
    "bowling_average": "bowling avg, bowling ave, bowl avg, bowl ave, bowl av, bowl average",
    "economy": "econ, eco, er, economy rate, econ rate, rpo, bowling economy",
    "bowling_strike_rate": "bowling sr, bowl sr, bowl strike rate",
    "best_bowling": "bbi, bb, best figures, highest wicket",
    "fours_conceded": "",
    "sixes_conceded": "",
}
FIELDING = {
    "matches": "mat, mats, match, games, matches played, games played, mts",
    "catches": "ct fi, fielding catches, field catches",
    "keeper_catches": "caught behind, ct wk, wk catches, wicket keeping catches",
    "stumpings": "st, stumping, stumped",
}
HEADINGS = TRAITS | NAME_PARTS | BACKGROUND | MONEY | BATTING | BOWLING | FIELDING

# Headings that batting and bowling tables both use -> the column that they are in each.
SHARED = {
    "innings, inns, inn, inngs, i": ("innings", "bowling_innings"),
    "runs, r": ("runs", "runs_conceded"),
    "balls, b": ("balls_faced", "balls_bowled"),
    "average, avg, ave, av": ("batting_average", "bowling_average"),
    "strike rate, sr": ("batting_strike_rate", "bowling_strike_rate"),
    "fours, 4s": ("fours", "fours_conceded"),
    "sixes, 6s": ("sixes", "sixes_conceded"),
}
# Headings that may mean other things -> the columns to try. One is taken if it is free and the cells suit it.
LOOSE = {
    "full name, batter, batsman, bowler, fielder": ("name",),
    "type, player type, category, skill": ("role", "style", "capped", "country"),
    "position, pos": ("position", "role"),
    "batting, bat": ("hand",),
    "bowling, bowl, bowls": ("style",),
    "style": ("style", "hand"),
    "": ("hand", "style"),
    "nationality, origin, player origin, indian overseas": ("country",),
    "franchise, club, squad, side": ("team",),
    "status, result": ("status", "capped", "availability"),
    "available": ("availability",),
    "year, season, auction year": ("year",),
    "price, cost, salary, amount, fee": ("price",),
    "reserve": ("base_price",),
    "no": ("not_outs",),
    "m": ("matches", "maidens"),
    "catches, ct, caught": ("catches",),
}
DATED = ("team", "set", *MONEY)  # whose headings may name a season, as "2024 Team" does
CURRENCY = ("in", "rs", "inr")


def _by_heading(table: Mapping[str, tuple[str, ...]]) -> dict[str, tuple[str, ...]]:
    return {squashed(text): columns for texts, columns in table.items() for text in texts.split(",")}


_SHARED, _LOOSE = _by_heading(SHARED), _by_heading(LOOSE)
_MEANINGS = _by_heading({f"{column},{others}": (column,) for column, others in HEADINGS.items()}) | _SHARED | _LOOSE


@dataclass(frozen=True)
class Heading:
    name: str  # as written, without any unit
    columns: tuple[str, ...] = ()  # that it may mean
    shared: bool = False  # by batting and bowling tables, so that `columns` is one of each
    loose: bool = False  # it may mean something else, so the cells must suit the column
    unit: str = ""  # of money
    year: int | None = None


@lru_cache(maxsize=4096)
def heading(text: str) -> Heading:
    """What a heading such as "Reserve Price Rs Lakh", "2024 Team" or "total_runs" says."""
    name, parts = " ".join(text.split()), words(text)
    if name and (not parts or ("%" in name and parts[0] != "availability")):
        return Heading(name)
    bare = [word for word in parts if word not in CURRENCY]
    unit = bare.pop() if len(bare) > 1 and bare[-1] in UNITS else ""
    name = " ".join(bare) if unit else name
    undated = [word for word in bare if not re.fullmatch(r"20[0-9]{2}", word)]
    year = next((int(word) for word in bare if word not in undated), None)
    key = "".join(bare) or "".join(parts)
    if key in _MEANINGS:
        return Heading(name, _MEANINGS[key], key in _SHARED, key in _LOOSE, unit)
    if (key := key.removeprefix("total")) and key in _MEANINGS and _MEANINGS[key][0] in BATTING | BOWLING | FIELDING:
        return Heading(name, _MEANINGS[key], key in _SHARED, key not in _SHARED)
    if year and (columns := _MEANINGS.get("".join(undated), ("",)))[0] in DATED:
        return Heading(name, columns, loose=True, unit=unit, year=year)
    return Heading(name, unit=unit)


def label(column: str) -> str:
    return column.replace("_", " ")
