"""The simple forecasters that the product has to beat."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.special import expit

from selector.cricket import outcomes
from selector.cricket.arrays import Floats
from selector.cricket.formats import PHASES, Format
from selector.cricket.player import DAYS_A_YEAR
from selector.evaluation.walk import faced_balls, named_sides, net_of_balls, year_matches
from selector.history.records import Records
from selector.history.results import results
from selector.history.totals import FIGURES
from selector.ratings.ball.solver import Factor, Regression
from selector.ratings.indices.measures import batting_average, ratio
from selector.ratings.offsets import SIGNS
from selector.ratings.signals import above_par

ELO_STEP = 32
HALF_LIFE = 3.0  # years
PLAYER_TERMS = ("batter", "bowler", "batter_phase", "bowler_phase")
RIDGE = 0.1  # the prior standard deviation of players' and grounds' coefficients


def elo_leads(matches: pd.DataFrame) -> pd.Series:
    """The log-odds that `team_0` wins each match, with the ratings updated after each earlier one."""
    ratings: dict[str, float] = defaultdict(float)
    leads = []
    for first, second, winner in matches[["team_0", "team_1", "winner"]].to_numpy():
        leads.append((ratings[first] - ratings[second]) * np.log(10) / 400)
        change = ELO_STEP * ((winner == first) - expit(leads[-1])) if winner else 0
        ratings[first] += change
        ratings[second] -= change
    return pd.Series(leads, matches.index)


@dataclass(frozen=True)
class Prototype:
    """A baseline ball model: a ridge multinomial logit of each ball's outcome in one format, fitted on 1 January."""

    ball_losses: pd.Series  # the log loss on each of the year's `faced_balls`
    rates: Floats  # [player, discipline]: runs a ball, net of wickets; higher is better
    balls: Floats  # [player, discipline]: the balls that he has faced and bowled, weighted by recency

    @staticmethod
    def fit(records: Records, format: Format, year: int, players: bool = True) -> Prototype:
        """Fits on the balls before `year` and scores that year's. Without `players`, it has no player terms."""
        matches = records.matches
        balls = faced_balls(records, matches[(matches["format"] == format.axis) & (matches["date"].dt.year <= year)])
        age = ((pd.Timestamp(year, 1, 1) - matches["date"]).dt.days / DAYS_A_YEAR).to_numpy()[balls["match"]]
        past, phases = age > 0, len(PHASES)
        columns = {
            "over": balls["over"],
            "wickets": balls["wickets"],
            "rate": np.ceil(6 * balls["needed"] / balls["balls_left"]).clip(upper=18),
            "competition": matches["competition"].factorize()[0][balls["match"]],
            "ground": matches["ground"].factorize()[0][balls["match"]],
            "year": age.clip(0),  # the year to come is taken to be like the last
            "position": balls["position"],
        }
        if players:
            columns |= {who: balls[who] for who in ("batter", "bowler")}
            columns |= {f"{who}_phase": balls[who] * phases + balls["phase"] for who in ("batter", "bowler")}
        cells = {name: np.asarray(column, int) for name, column in columns.items()}
        sizes = {name: int(cell.max()) + 1 for name, cell in cells.items()} | dict.fromkeys(
            ("batter", "bowler"), len(records.players)
        )
        factors = [
            Factor((sizes[name],), cell[past], {name: sparse.eye_array(sizes[name], format="csr")})
            for name, cell in cells.items()
        ]
        seen, weight = outcomes.scored_class(balls), 0.5 ** (age[past] / HALF_LIFE)
        counts = np.eye(outcomes.OUTCOMES, dtype=np.float32)[seen[past]] * weight[:, None].astype(np.float32)
        spread = {name: RIDGE if name in (*PLAYER_TERMS, "ground") else 1.0 for name in cells}
        classes = np.diag(np.arange(outcomes.OUTCOMES) <= outcomes.WICKET)
        regression = Regression(factors, counts, {name: sd**2 * classes for name, sd in spread.items()})
        fitted = regression.solve()

        odds = np.exp(regression.intercept + sum(fitted[name][cell[~past]] for name, cell in cells.items()))
        losses = -np.log(outcomes.chances(odds)[np.arange(len(odds)), seen[~past]])
        rates, record = np.zeros((2, len(records.players), 2))
        for axis, who in enumerate(("batter", "bowler") if players else ()):
            record[:, axis] = records.per_player(cells[who][past], weight)
            player_odds = fitted[who].copy()
            by_phase = np.bincount(cells[f"{who}_phase"][past], weight, sizes[f"{who}_phase"])[:, None]
            np.add.at(
                player_odds,
                (row := np.arange(len(by_phase)) // phases),
                fitted[f"{who}_phase"] * by_phase / record[row, axis, None].clip(1),
            )
            net = outcomes.chances(
                np.exp(regression.intercept + np.vstack([player_odds, player_odds[:1] * 0]))
            ) @ outcomes.net_runs(outcomes.WICKET_PRICE[format])
            rates[:, axis] = (net[:-1] - net[-1]) * (-1) ** axis
        return Prototype(pd.Series(losses, balls.index[~past]), rates, record)

    def match_features(self, records: Records, format: Format, year: int) -> pd.DataFrame:
        """A row a match: the first-batting side's lead in its XI's batting, bowling and experience, and in Elo."""
        matches = year_matches(records, format, year)
        sides, first = named_sides(records, matches), results(records, matches)["first"]
        traits = np.column_stack([10 * self.rates, np.log1p(self.balls.sum(axis=1))])
        means = defaultdict(lambda: np.zeros(3), {key: traits[side].mean(axis=0) for key, side in sides.items()})
        leads = pd.DataFrame([means[match, 0] - means[match, 1] for match in first.index], first.index)
        leads[3] = elo_leads(records.matches[records.matches["format"] == format.axis])
        return leads.mul(1 - 2 * first, axis=0)


def net_above_par(records: Records, balls: pd.DataFrame, format: Format) -> Floats:
    """Each ball's runs less the price of a bowler's wicket, less the mean for its competition, year and over."""
    return np.asarray(above_par(records, balls, net_of_balls(balls, format)))


def career_rates(records: Records, format: Format, year: int) -> dict[str, Floats]:
    """Two baseline ratings, each [player, discipline] from the balls before `year`. Higher is better.

    One is net runs a ball above par, shrunk by adding 300 balls of par. The other is the career average.
    """
    matches = records.matches
    balls = faced_balls(records, matches[(matches["format"] == format.axis) & (matches["date"].dt.year < year)])
    above = net_above_par(records, balls, format)
    shrunk = [records.per_player(balls[w], above) / (records.per_player(balls[w]) + 300) for w in ("batter", "bowler")]
    asked = records.everyone(format).assign(day=np.datetime64(f"{year}-01-01").astype(int))
    careers = records.cards.before(asked, ["player", "format"], FIGURES)
    averages = [batting_average(careers), ratio(careers["runs_conceded"], careers["wickets"])]
    return {"shrunk career rate": np.column_stack(shrunk) * SIGNS, "career average": np.column_stack(averages) * SIGNS}
