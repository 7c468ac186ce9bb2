"""What the blend knows of a player besides other ratings' scores. Signs are such that more runs favour him."""

import numpy as np
import pandas as pd

from selector.cricket.arrays import Floats
from selector.cricket.formats import Format
from selector.cricket.player import Style
from selector.history import habits
from selector.history.directory import People
from selector.history.records import Records
from selector.history.roles import usual_overs, usual_position, workload_of
from selector.ratings.ball.careers import ages
from selector.ratings.ball.ratings import BallRatings
from selector.ratings.circuits import circuit_of, is_top_level, with_associate
from selector.ratings.offsets import POSITIONS, SIGNS
from selector.ratings.profiles import net_of, net_rate

PRIOR_INNINGS = 2.5  # innings' worth of balls at par that are added to every record
YEARS = 10
LONG_GONE = 3.0  # years

# name -> the figure, its half-life in years, and whether it is from the other format
FORM = {
    "runs": ("runs", 2, False),
    "wickets": ("wicket", 2, False),
    "dots": ("dot", 2, False),
    "fours": ("four", 2, False),
    "latest runs": ("runs", 0.5, False),
    "latest wickets": ("wicket", 0.5, False),
    "other format's runs": ("runs", 3, True),
    "other format's wickets": ("wicket", 3, True),
}


def above_par(records: Records, balls: pd.DataFrame, figures: pd.DataFrame) -> pd.DataFrame:
    """Figures for each of one format's balls, less their means for its competition, year and over."""
    matches = records.matches
    season = matches.groupby(["competition", matches["date"].dt.year]).ngroup().to_numpy()[balls["match"]]
    return figures - figures.groupby([season, balls["over"]]).transform("mean")


def _form(records: Records, format: Format) -> dict[tuple[str, float], Floats]:
    """By figure and half-life, [player, discipline] per 100 balls. Associates' matches are too uneven to have a par."""
    balls = records.faced(format, YEARS)
    balls = balls[~with_associate(records.matches)[balls["match"]]]
    figures = balls[["runs", "wicket"]].assign(dot=balls["runs"] == 0, four=balls["runs"] == 4).astype(np.float32)
    above, found = above_par(records, balls, figures), {}
    for figure, half_life, _ in FORM.values():
        weight = (0.5 ** (records.age / half_life))[balls["match"]]
        rates = [
            records.per_player(balls[who], weight * above[figure])
            / (records.per_player(balls[who], weight) + PRIOR_INNINGS * format.balls)
            for who in ("batter", "bowler")
        ]
        found[figure, half_life] = 100 * np.column_stack(rates) * SIGNS
    return found


def _years_from_top_level(records: Records) -> Floats:
    """Since each player's last match in a franchise league or between Full Members, up to LONG_GONE."""
    appearances = records.appearances[is_top_level(records.matches)[records.appearances["match"]]]
    years = np.full(len(records.players), LONG_GONE)
    np.minimum.at(years, appearances["player"], records.age[appearances["match"]])
    return years


def record_signals(records: Records, people: People) -> dict[Format, dict[str, Floats]]:
    """Each is [player, discipline]."""
    form, found = {format: _form(records, format) for format in Format}, {}
    facts = {
        "years idle": habits.idle_years(records),
        "years from the top level": _years_from_top_level(records),
        "age": ages(records, people),
        "spin": 1.0 * (people.style == Style.SPIN),
    }
    for format, other in zip(Format, reversed(Format), strict=True):
        workload = workload_of(usual_overs(people.bowling[:, format.axis], format), format)
        role = {"position": usual_position(people.positions[:, format.axis], workload), "workload": workload}
        found[format] = {
            **{name: form[other if far else format][figure, life] for name, (figure, life, far) in FORM.items()},
            **{name: np.column_stack([each, each]) for name, each in (role | facts).items()},
        }
    return found


def ball_signals(ball: BallRatings, format: Format, positions: Floats) -> dict[str, Floats]:
    """What the ball model presumed of him, and what it makes of his own record beyond that, in scoring and survival.

    The presumption is against the average player who bats in the same one of the `positions`, or the average bowler.
    """
    presumed = ball.presumed[:, :, format.axis].astype(float)
    beyond = (ball.plain_rates(format) - presumed) * SIGNS[:, None]
    averages = zip(ball.average(circuit_of("", format)).odds, ball.usual[:, format.axis], strict=True)
    by_position, bowler = (net_rate(odds + usual, format) for odds, usual in averages)
    ordinary = np.column_stack(np.broadcast_arrays(np.interp(positions, POSITIONS, by_position), bowler))
    return {
        "ball model's runs": beyond[..., 0],
        "ball model's wickets": beyond[..., 1],
        "ball model's presumption": (net_of(presumed, format) - ordinary) * SIGNS,
    }
