"""Cricsheet matches as rows of the store's tables. Super overs are left out."""

from collections import defaultdict
from datetime import date, timedelta
from itertools import count
from typing import Any

import numpy as np
import pyarrow as pa

from selector.cricket.formats import BALLS_PER_OVER
from selector.history.archive import CorruptMatchError, MatchFile
from selector.history.cricsheet import Innings, Match

BOWLERS_WICKETS = frozenset({"bowled", "caught", "caught and bowled", "hit wicket", "lbw", "stumped"})
NOT_DISMISSALS = frozenset({"retired hurt", "retired not out"})

TEXT, NUMBER, ID = pa.string(), pa.int16(), pa.dictionary(pa.int32(), pa.string())


def _schema(**groups: str) -> pa.Schema:
    types = {"ids": ID, "texts": TEXT, "numbers": NUMBER, "dates": pa.date32(), "longs": pa.int64()}
    return pa.schema([(name, types[kind]) for kind, names in groups.items() for name in names.split()])


# docs/data.md describes each column.
SCHEMAS = {
    "matches": _schema(
        texts="match gender format team_type code event stage season venue city team_0 team_1 toss winner method",
        dates="date",
        numbers="revision",
        longs="checksum",
    ),
    "innings": _schema(texts="match", numbers="innings side runs wickets balls target target_balls"),
    "appearances": _schema(texts="match player name", numbers="side position"),
    "dismissals": _schema(texts="match player kind bowler fielder", numbers="innings"),
    "balls": _schema(
        ids="match batter bowler",
        numbers="innings ball score wickets runs total wides noballs byes legbyes boundary wicket run_out",
    ),
}

Rows = dict[str, list[tuple[Any, ...]]]


class Tables:
    """Collects matches, and gives them back as Arrow tables."""

    def __init__(self) -> None:
        self._rows: Rows = {name: [] for name in SCHEMAS}
        self._balls = [np.empty((0, len(SCHEMAS["balls"])), np.int32)]
        self._numbers: dict[str, int] = defaultdict(count().__next__)  # ids, so that balls are all numbers

    def add(self, file: MatchFile, match: Match) -> None:
        """Add the whole match, or raise and add none of it."""
        rows: Rows = {name: [] for name in SCHEMAS}
        try:
            self._read(file, match, rows)
            balls = np.array(rows.pop("balls"), np.int32).reshape(-1, len(SCHEMAS["balls"]))
        except KeyError as error:
            raise CorruptMatchError(f"{error} is not one of its teams or players") from error
        if balls[:, 3:].max(initial=0) > np.iinfo(np.int16).max // 2:
            raise CorruptMatchError("it has an impossible score")
        self._balls.append(balls)
        for name, new in rows.items():
            self._rows[name] += new

    def _read(self, file: MatchFile, match: Match, rows: Rows) -> None:
        info = match.info
        played = [innings for innings in match.innings if not innings.super_over]
        if len(played) > 2 or len({innings.team for innings in played}) < len(played):
            raise CorruptMatchError("a side bats twice")
        if max(info.dates) > date.today() + timedelta(366):  # it would make every other match look long ago
            raise CorruptMatchError(f"it is dated {max(info.dates)}, over a year from now")
        sides = {team: side for side, team in enumerate(info.teams)}
        competition = (info.gender, info.format, info.team_type, file.code, info.event.name, info.event.stage)
        setting = (str(info.season), info.venue, info.city, *info.teams, info.toss.winner)
        result = (info.outcome.winner, info.outcome.method, max(info.dates), match.meta.revision, file.checksum)
        rows["matches"].append((file.id, *competition, *setting, *result))
        people, positions = info.registry.people, {}
        for number, innings in enumerate(played):
            order = self._read_innings(file.id, number, sides[innings.team], innings, people, rows)
            positions[innings.team] = {name: position for position, name in enumerate(order, start=1)}
        rows["appearances"] += [
            (file.id, people[name], name, sides[team], positions.get(team, {}).get(name, 0))
            for team, names in info.players.items()
            for name in dict.fromkeys(names)
        ]

    def _read_innings(
        self, match: str, number: int, side: int, innings: Innings, people: dict[str, str], rows: Rows
    ) -> list[str]:
        """Add one innings' rows, and return its batting order."""
        numbers = {name: self._numbers[person] for name, person in people.items()}
        key, add = self._numbers[match], rows["balls"].append
        order: dict[str, None] = {}
        score, wickets, balls = innings.penalty_runs.pre, 0, 0
        for over in innings.overs:
            # Each over restarts the count, so that an umpire's five- or seven-ball over shifts no other.
            balls = over.over * BALLS_PER_OVER
            last_ball = balls + BALLS_PER_OVER - 1
            for delivery in over.deliveries:
                order[delivery.batter] = order[delivery.non_striker] = None
                runs, extras = delivery.runs, delivery.extras
                fallen = bowlers_wickets = run_out = 0
                for wicket in delivery.wickets:
                    order[wicket.player_out] = None
                    if wicket.kind in NOT_DISMISSALS:
                        continue
                    fallen += 1
                    bowlers_wickets += wicket.kind in BOWLERS_WICKETS
                    run_out |= wicket.kind == "run out"
                    fielder = next((people.get(f.name, "") for f in wicket.fielders if not f.substitute), "")
                    out = (people[wicket.player_out], wicket.kind, people[delivery.bowler], fielder)
                    rows["dismissals"].append((match, *out, number))
                boundary = runs.batter in (4, 6) and not runs.non_boundary
                # fmt: off
                add((key, numbers[delivery.batter], numbers[delivery.bowler], number, min(balls, last_ball),
                     score, wickets, runs.batter, runs.total, extras.wides, extras.noballs, extras.byes,
                     extras.legbyes, boundary, bowlers_wickets, run_out))
                # fmt: on
                score += runs.total
                wickets += fallen
                balls += not (extras.wides or extras.noballs)
            balls = min(balls, last_ball + 1)
        total = (score + innings.penalty_runs.post, wickets, balls, innings.target.runs, innings.target.balls)
        rows["innings"].append((match, number, side, *total))
        return list(order)

    def to_arrow(self) -> dict[str, pa.Table]:
        ids = pa.array(list(self._numbers), TEXT)
        columns: dict[str, Any] = {
            name: list(zip(*rows, strict=True)) or [()] * len(SCHEMAS[name]) for name, rows in self._rows.items()
        }
        columns["balls"] = [
            pa.DictionaryArray.from_arrays(column, ids) if field.type == ID else column.astype(np.int16)
            for column, field in zip(np.concatenate(self._balls).T, SCHEMAS["balls"], strict=True)
        ]
        return {
            name: pa.table([pa.array(c, f.type) for c, f in zip(columns[name], schema, strict=True)], schema=schema)
            for name, schema in SCHEMAS.items()
        }
