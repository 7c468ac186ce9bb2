"""What fitted ratings expect of recorded balls, and the scoring level that follows from how those balls went."""

import numpy as np
import pandas as pd

from selector.cricket import outcomes
from selector.cricket.arrays import Floats, Ints
from selector.cricket.formats import Format
from selector.history.records import Records
from selector.ratings.ball.design import Design
from selector.ratings.ball.ratings import UNIT, BallRatings
from selector.ratings.ball.season import Season
from selector.ratings.matchups import left_handedness

SEASON_YEARS = 2  # older matches have faded from a season's correction


def _circuits(ratings: BallRatings, model: Design) -> Ints:
    """[match]: its row in the ratings' circuits."""
    return np.array([ratings.circuit(name) for name in model.circuits])[model.circuit]


def expected_odds(
    ratings: BallRatings, records: Records, model: Design, players: Ints, rows: pd.DataFrame | None = None
) -> Floats:
    """[row, outcome]: the log-odds of the design's rows, or of some of them, with no correction for the season.

    `players` is the row in the ratings of each of the records' players.
    """
    rows, matches, traits = model.rows if rows is None else rows, records.matches, model.traits
    match, format, phase, chasing = (rows[name].to_numpy() for name in ("match", "format", "phase", "innings"))
    batter, bowler, spin = players[rows["batter"]], players[rows["bowler"]], traits.spin[rows["bowler"]]
    circuit, at_home = _circuits(ratings, model)[match], matches["home"].to_numpy()[match] * (1 - 2 * rows["side"])
    against_left = ratings.matchups[traits.bowling_kind[rows["bowler"]]] + ratings.against_left[bowler] * UNIT
    pressure = ratings.pressure[format, rows["stage"], rows["rate"]] + ratings.circuits.chasing[circuit]
    return np.asarray(
        ratings.batting[batter, format, phase] * UNIT
        + ratings.bowling[bowler, format, phase] * UNIT
        + ratings.against_spin[batter, format] * UNIT * (spin[:, None] - 0.5)
        + against_left * left_handedness(model.left_share)[traits.hand[rows["batter"]], None]
        + ratings.situation[format, rows["over"], rows["wickets"]]
        + ratings.circuits.odds[circuit, phase]
        + ratings.ground[model.place[match], spin]
        + pressure * chasing[:, None]
        + ratings.home[matches["international"].to_numpy(int)[match]] * at_home.to_numpy()[:, None]
    )


def with_season(
    ratings: BallRatings, records: Records, model: Design, players: Ints, season: Season, known_to: int
) -> BallRatings:
    """With each circuit's correction for the season, carried from the day `known_to` through the later matches."""
    day = records.matches["day"].to_numpy()
    is_recent = ((records.age < SEASON_YEARS) & (day >= known_to))[model.rows["match"]]
    rows, counts = model.rows[is_recent], model.counts[is_recent]
    chance = outcomes.chances(np.exp(expected_odds(ratings, records, model, players, rows)))
    balls = counts[:, : outcomes.EXTRA].sum(axis=1)
    worth = np.array([outcomes.net_runs(outcomes.WICKET_PRICE[format]) for format in Format])[rows["format"]]
    sums = pd.DataFrame({"above": ((counts - balls[:, None] * chance) * worth).sum(axis=1), "balls": balls})
    sums = sums.groupby(rows["match"].to_numpy()).sum().query("balls > 0")
    played = records.innings.groupby("match")["balls"].sum()[sums.index]
    full = np.array([2 * format.balls for format in Format])[records.matches["format"][sums.index]]
    matches = pd.DataFrame({"surprise": 100 * sums["above"] / sums["balls"], "length": played / full})
    matches = matches.assign(circuit=_circuits(ratings, model)[sums.index], day=day[sums.index])
    last_day = max(known_to, int(day.max()))
    return ratings.following_season(season.follow(matches, ratings.circuits.season, known_to, last_day)[1])
