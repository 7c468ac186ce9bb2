"""The rest of an innings from the most similar past ones.

After "A multi-aspect analysis and prediction scheme for cricket matches in standard T-20 format": four nearest
neighbours by correlation, bagged over subsets of eight features. The paper gives no size for the ensemble and no vote.
Here there are 40 subsets of five features, and every neighbour found counts alike.
"""

from dataclasses import dataclass
from itertools import combinations

import numpy as np
import pandas as pd
from sklearn.cluster import KMeans

from selector.cricket.arrays import Floats, Ints
from selector.cricket.formats import BALLS_PER_OVER, WICKETS, Format
from selector.cricket.score import BLOCK, Outlook, Score
from selector.errors import TooLittleHistoryError
from selector.history.ledger import Ledger
from selector.history.records import Records
from selector.history.results import full_matches, progress_at
from selector.match.forecast import QUANTILES
from selector.ratings.cache import cached
from selector.ratings.indices.measures import ratio
from selector.ratings.model import Model

NEIGHBOURS, PAST_MATCHES = 4, 10
FEWEST_MATCHES, MOST_MATCHES = 40, 2000  # with more than the most, the latest are used
SUBSETS = np.random.default_rng(0).permutation(list(combinations(range(8), 5)))[:40]
KINDS = ("low", "even", "moderately high", "high")
FIRST_INNINGS_RATE = 6.0  # runs an over: the paper's required rate for a side that has no target


def team_records(records: Records, format: Format, asked: pd.DataFrame) -> Floats:
    """[row, 5]: the form of each `team` in `asked`, over its last PAST_MATCHES before that row's `day`.

    The columns are its mean first-innings total, mean wickets lost, mean total in a chase, times all out less its
    opponents', and strike rate.
    """
    innings = records.innings.join(records.matches[["day", "format", "team_0", "team_1"]], on="match")
    innings = innings[innings["format"] == format.axis]
    batted = records.cards.rows.groupby(["match", "side"]).agg(
        runs_off_bat=("runs", "sum"), balls_faced=("balls_faced", "sum")
    )
    chasing, all_out = innings["innings"], (innings["wickets"] >= WICKETS).astype(int)
    rows = innings.join(batted, on=["match", "side"]).assign(
        team=innings["team_0"].where(innings["side"] == 0, innings["team_1"]),
        firsts=1 - chasing,
        chases=chasing,
        first_runs=innings["runs"] * (1 - chasing),
        chase_runs=innings["runs"] * chasing,
        all_outs=2 * all_out - all_out.groupby(innings["match"]).transform("sum"),  # its own, less its opponent's
    )
    figures = ["firsts", "chases", "first_runs", "chase_runs", "wickets", "all_outs", "runs_off_bat", "balls_faced"]
    past = Ledger(rows.fillna(0)).before(asked, ["team"], figures, last=PAST_MATCHES)
    return np.column_stack(
        [
            ratio(past["first_runs"], past["firsts"]),
            ratio(past["wickets"], past["firsts"] + past["chases"]),
            ratio(past["chase_runs"], past["chases"]),
            past["all_outs"],
            ratio(100 * past["runs_off_bat"], past["balls_faced"]),
        ]
    )


def live_features(runs: Floats, balls: int, target: Floats, overs: int, pair: Floats) -> Floats:
    """[innings, 3]: the pair's strike rate, the required rate at the start, and the run rate's lead over that.

    The last two are in runs an over. A `target` of 0 means a first innings.
    """
    required = np.where(target > 0, (target - 1) / overs, FIRST_INNINGS_RATE)
    return np.column_stack([pair, required, (BALLS_PER_OVER * runs / balls if balls else required) - required])


def correlation_distances(table: Floats) -> Floats:
    """[subset, row]: 1 less the correlation of the first row with each later one, in each of the SUBSETS of columns."""
    chosen = np.eye(table.shape[1])[SUBSETS].sum(axis=1)
    means = chosen @ table.T / SUBSETS.shape[1]
    covariances = chosen @ (table * table[0]).T / SUBSETS.shape[1] - means * means[:, :1]
    spreads = np.sqrt((chosen @ (table**2).T / SUBSETS.shape[1] - means**2).clip(1e-9))
    return np.asarray(1 - covariances / spreads / spreads[:, :1])[:, 1:]


@dataclass(frozen=True)
class Neighbours:
    """The past innings of one format, among which an innings in play finds its nearest neighbours."""

    chasing: Ints  # [innings]: 1 for a chase, else 0
    won: Floats  # [innings]: 1 if the batting side won, else 0
    runs: Floats  # [innings, balls bowled]: the score so far; a chase that was won is extended at its own rate
    features: Floats  # [over, innings, feature]; NaN once the innings has ended
    kinds: Ints  # [innings]: its index in KINDS
    teams: dict[str, Floats]  # each team's `team_records` as of today, by name

    @staticmethod
    def gather(records: Records, format: Format) -> Neighbours:
        format_matches = records.matches[records.matches["format"] == format.axis]
        played = full_matches(records, format_matches).tail(MOST_MATCHES)
        if len(played) < FEWEST_MATCHES:
            raise TooLittleHistoryError(
                f"Too little history for the neighbours: they need {FEWEST_MATCHES} full {format.name} matches, and"
                f" there are {len(played)}. Add some with `selector update`."
            )
        innings = records.innings[records.innings["match"].isin(played.index)].set_index(["match", "innings"])
        match, chasing = (innings.index.get_level_values(level).to_numpy() for level in (0, 1))
        balls = records.balls[records.balls["match"].isin(played.index)]
        runs = np.zeros((len(innings), format.balls + 1), np.int16)
        row = innings.index.get_indexer(pd.MultiIndex.from_frame(balls[["match", "innings"]]))
        np.add.at(runs, (row, balls["ball"].clip(upper=format.balls - 1) + 1), balls["total"])
        runs = runs.cumsum(axis=1, dtype=np.int16)

        team = records.matches[["team_0", "team_1"]].to_numpy()[match, innings["side"]]
        past = team_records(
            records, format, pd.DataFrame({"team": team, "day": format_matches["day"][match].to_numpy()})
        )
        features = []
        for ball in range(0, format.balls, BALLS_PER_OVER):
            now = progress_at(balls, ball).reindex(innings.index)
            live = live_features(now["runs"], ball, innings["target"], format.overs, now["pair_strike_rate"])
            features.append(np.hstack([past, live]))
        names = np.unique(format_matches[["team_0", "team_1"]].to_numpy(str))
        today = team_records(records, format, pd.DataFrame({"team": names, "day": records.today}))
        won = np.abs(played["won"][match].to_numpy() - chasing)
        played_out = innings["balls"].to_numpy()[:, None].clip(1)
        scored = (
            runs
            + (np.arange(format.balls + 1) - played_out).clip(0) * (won * chasing)[:, None] * runs[:, -1:] / played_out
        )
        return Neighbours(
            chasing,
            won,
            scored,
            np.array(features, np.float32),
            _kinds(scored),
            dict(zip(names.tolist(), today, strict=True)),
        )

    def outlook(self, score: Score, team: Floats) -> Outlook:
        """A forecast of the rest of an unfinished, full-length innings. `team` is the batting side's `team_records`."""
        features = self.features[min(round(score.balls / BALLS_PER_OVER), len(self.features) - 1)]
        alike = np.flatnonzero((self.chasing == (score.target is not None)) & np.isfinite(features[:, 5]))
        if len(alike) < NEIGHBOURS:
            raise TooLittleHistoryError("Too few past innings lasted this long. Use the engine instead.")
        given = (np.array([each], float) for each in (score.runs, score.target or 0, score.pair_strike_rate))
        runs, target, pair = given
        asked = np.append(team, live_features(runs, score.balls, target, score.length // BALLS_PER_OVER, pair))
        known = pd.DataFrame(features[alike], dtype=float)
        table = (np.vstack([asked, known]) - known.mean().to_numpy()) / known.std().clip(lower=1e-3).to_numpy()
        distances = correlation_distances(np.nan_to_num(table))
        ages = np.arange(len(alike), 0, -1) * 1e-12  # a tie, as when nothing is known, goes to the latest innings
        found = alike[np.argpartition(distances + ages, NEIGHBOURS - 1)[:, :NEIGHBOURS]].ravel()
        more = self.runs[found][:, [score.balls, *score.block_ends]]
        more = (more - more[:, :1]).clip(max=(score.target or np.inf) - score.runs)
        low, high = (score.runs + np.quantile(more[:, -1], QUANTILES)).round().astype(int).tolist()
        # In a chase, a neighbour is a win if its further runs would reach this target, as its own target differed.
        won = score.runs + more[:, -1] >= score.target if score.target else self.won[found]
        wins = (won.sum() + 1) / (len(found) + 2)
        kind = KINDS[np.bincount(self.kinds[found]).argmax()]
        return Outlook(tuple(np.diff(more).mean(axis=0).tolist()), (low, high), float(wins), kind)


def neighbours_of(model: Model, format: Format) -> Neighbours:
    """The format's past innings, gathered from the match history on first use and then cached."""
    return cached(model, "Gathering past innings", format, lambda records: Neighbours.gather(records, format))


def _kinds(runs: Floats) -> Ints:
    """[innings]: its index in KINDS, by k-means on the runs in each block. The lowest-scoring cluster is 0."""
    blocks = np.diff(runs[:, ::BLOCK])
    clusters = KMeans(len(KINDS), n_init=4, random_state=0).fit(blocks)
    return np.asarray(clusters.cluster_centers_.sum(axis=1).argsort().argsort()[clusters.labels_])
