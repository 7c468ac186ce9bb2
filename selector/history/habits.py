"""Where each player bats, which overs he bowls and whether he keeps wicket, from the match records."""

import numpy as np
import pandas as pd

from selector.cricket.arrays import Flags, Floats, Ints
from selector.cricket.formats import BALLS_PER_OVER, MOST_OVERS, PHASES, SIDE, Format
from selector.cricket.player import DAYS_A_YEAR
from selector.history.records import Records, per_appearance

HALF_LIFE = 1.0  # years: roles change faster than skill does
OTHER_FORMAT_MATCHES = 2.0  # the other format counts for at most this many matches
RARE_SHARE = 0.03  # of his overs: so few at the start or the end of the innings do not make a habit
FEWEST_OVERS = 10  # below this, too little is known to rule out any over
RECENT_YEARS = 3.0


def idle_years(records: Records) -> Floats:
    """Years since each player's last match."""
    idle = np.full(len(records.players), records.age.max())
    np.minimum.at(idle, records.appearances["player"], records.age[records.appearances["match"]])
    return idle


def _recency(age: Floats, idle: Floats) -> Floats:
    """A match's weight, which is 1 for the player's latest."""
    return np.asarray(0.5 ** ((age - idle) / HALF_LIFE))


def _weighted_earlier_rows(records: Records, rows: pd.DataFrame, queries: pd.DataFrame) -> pd.DataFrame:
    """For each query (a `player` and a `day`), his earlier rows, with the `query` number and a recency `weight`."""
    idle = (records.today - records.cards.best_before(queries, ["player"], "day")) / DAYS_A_YEAR
    earlier = rows.merge(queries[["player", "day"]].assign(query=range(len(queries)), idle=idle))
    earlier = earlier[records.matches["day"].to_numpy()[earlier["match"]] < earlier["day"]]
    return earlier.assign(weight=_recency(records.age[earlier["match"]], earlier["idle"]))


def _blend_formats(sums: Floats, weights: Floats) -> Floats:
    """Means of sums[player, format, ...] over weights[player, format], with the other format as a weak prior."""
    borrowed = np.minimum(1, OTHER_FORMAT_MATCHES / np.maximum(weights[:, ::-1], 1e-9))
    borrowed /= 1 + weights / OTHER_FORMAT_MATCHES
    total = np.maximum(weights + borrowed * weights[:, ::-1], 1e-9)
    return np.asarray((sums + borrowed[..., None] * sums[:, ::-1]) / total[..., None])


def position_shares(records: Records, queries: pd.DataFrame) -> Floats:
    """[query, format, position]: the share of recent innings at each position; all zero if he never batted."""
    batted = _weighted_earlier_rows(
        records, records.appearances.query("position > 0")[["match", "player", "format", "position"]], queries
    )
    innings = np.zeros((len(queries), len(Format), SIDE))
    np.add.at(innings, (batted["query"], batted["format"], batted["position"].clip(upper=SIDE) - 1), batted["weight"])
    return _blend_formats(innings, innings.sum(axis=2))


def bowling_shares(records: Records, queries: pd.DataFrame) -> Floats:
    """[query, format, phase]: the share of his side's overs in each phase that he has recently bowled."""
    legal = records.balls[records.balls["legal"]]
    spells = legal.groupby(["match", "side", "phase", "format", "bowler"]).size().rename("balls").reset_index()
    spells = spells.assign(side=1 - spells["side"]).rename(columns={"bowler": "player"})
    phases = spells.groupby(["match", "side", "phase"], as_index=False)["balls"].sum()
    present = records.appearances[["match", "side", "format", "player"]].merge(phases)
    bowled, fielded = np.zeros((2, len(queries), len(Format), len(PHASES)))
    for total, all_rows in ((bowled, spells), (fielded, present)):
        rows = _weighted_earlier_rows(records, all_rows, queries)
        phase_balls = np.array([f.phase_lengths for f in Format])[rows["format"], rows["phase"]] * BALLS_PER_OVER
        np.add.at(total, (rows["query"], rows["format"], rows["phase"]), rows["weight"] * rows["balls"] / phase_balls)
    shares = [_blend_formats(bowled[..., [phase]], fielded[..., phase]) for phase in range(len(PHASES))]
    return np.asarray(np.concatenate(shares, axis=2).clip(max=0.5))


def bowling_spans(records: Records) -> Ints:
    """[player, format, 2]: the first and last overs that he is used to bowling, counted from 1."""
    legal = records.balls[records.balls["legal"]]
    balls = np.zeros((len(records.players), len(Format), MOST_OVERS))
    weights = _recency(records.age[legal["match"]], idle_years(records)[legal["bowler"]])
    np.add.at(balls, (legal["bowler"], legal["format"], legal["over"]), weights)
    spans = np.empty((len(balls), len(Format), 2), np.int8)
    for format in Format:
        by_over = balls[:, format.axis, : format.overs]
        cumulative = by_over.cumsum(axis=1) / by_over.sum(axis=1, keepdims=True).clip(1e-9)
        # Bowlers work in spells from either end, so an over stands for its neighbour too.
        first, last = ((cumulative >= share).argmax(axis=1) // 2 * 2 for share in (RARE_SHARE, 1 - RARE_SHARE))
        known = by_over.sum(axis=1, keepdims=True) >= FEWEST_OVERS * BALLS_PER_OVER
        spans[:, format.axis] = np.where(known, np.column_stack([first + 1, last + 2]), (1, format.overs))
    return spans


def most_spin(records: Records, spinners: Flags) -> Floats:
    """[format]: the 90th percentile of spin's share of a recent innings; 1 if there are too few innings."""
    balls = records.balls[records.age[records.balls["match"]] < RECENT_YEARS]
    shares = balls.assign(spin=spinners[balls["bowler"]]).groupby(["format", "match", "innings"])["spin"].mean()
    usual = shares.groupby("format").quantile(0.9).where(shares.groupby("format").size() >= 100)
    return np.asarray(usual.reindex(range(len(Format))).fillna(1))


def kept_wicket(records: Records) -> Flags:
    """For each appearance, whether the player kept wicket.

    A stumping settles it. Otherwise the keeper is the one, of those who did not bowl, who usually makes this
    side's stumpings, and the likelier for each catch. So nobody without a stumping is ever marked.
    """
    appearances = records.appearances[["match", "side", "team", "player"]].copy()
    for kind in ("stumped", "caught"):
        dismissals = records.dismissals[records.dismissals["kind"] == kind]
        appearances[kind] = per_appearance(appearances, dismissals, "fielder")
    bowled = per_appearance(appearances, records.balls, "bowler") > 0
    appearances["stumped"] = appearances["stumped"] > 0
    appearances["side_stumped"] = appearances.groupby(["match", "side"])["stumped"].transform("any")
    appearances["year"] = records.age[appearances["match"]].astype(int)
    career, season = (
        appearances.groupby(by)[["stumped", "side_stumped"]].transform("sum")
        for by in ("player", ["player", "team", "year"])
    )
    usually = (season["stumped"] + career["stumped"] / (career["side_stumped"] + 1)) / (season["side_stumped"] + 1)
    odds = usually * 2.0 ** appearances["caught"] * ~(bowled | appearances["side_stumped"])
    likeliest = odds == odds.groupby([appearances["match"], appearances["side"]]).transform("max")
    return np.asarray(appearances["stumped"] | (likeliest & (odds > 0.25)))


def keeping(records: Records) -> tuple[Floats, Flags]:
    """For each player, his matches as keeper with older ones weighted down, and whether he is a keeper now."""
    players, age = records.appearances["player"].to_numpy(), records.age[records.appearances["match"]]
    kept = kept_wicket(records)
    lately = age - idle_years(records)[players] < RECENT_YEARS
    kept_lately, played_lately = (records.per_player(players[kept & lately]), records.per_player(players[lately]))
    weighted_matches = records.per_player(players[kept], 0.5 ** (age[kept] / HALF_LIFE))
    return weighted_matches, kept_lately >= np.clip(played_lately / 10, 1, 4)
