"""Fitting the constants of data/scouting.json, on the seasons and debuts of earlier years."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from scipy.optimize import minimize
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPClassifier

from selector.cricket.arrays import Floats, Ints
from selector.cricket.formats import SIDE, Format
from selector.evaluation.debuts import Starts, jobs_played, spinners, starts_of, top_cards
from selector.history.records import Records
from selector.ratings.model import Model
from selector.ratings.scouting.dossiers import COUNTS, Dossiers
from selector.ratings.scouting.jobs import clues, inputs
from selector.ratings.scouting.levels import RATES
from selector.ratings.scouting.likeness import trust_in
from selector.ratings.scouting.typed import position_shares_around

HIDDEN, PENALTY, LOGITS_PENALTY = 24, 30.0, 3.0  # chosen by cross-validation within the years fitted
ROUNDS = 600
SEASONED = 0.4  # the weight in the fit of the start of a later season, where a debut has 1
BATTING = ("innings", "outs", "boundary_runs", "runs", "dismissals", "balls_faced", "stay")
BOWLING = ("runs_conceded", "wickets", "balls_bowled", "quotas")


def as_on_a_sheet(known: Dossiers, rng: np.random.Generator) -> Dossiers:
    """The dossiers as a sheet might give them, so that the fit learns to cope with missing figures.

    Batting and bowling habits are removed, and columns and whole tables are left out at random.
    """
    counts, count = known.counts.copy(), len(known.counts)
    table = rng.choice(3, count, p=(0.6, 0.25, 0.15))
    for names, hidden in (
        (BOWLING, table == 1),
        (BATTING, table == 2),
        (("boundary_runs",), rng.random(count) < 0.3),
        (("stumpings",), rng.random(count) < 0.6),
        (("innings",), rng.random(count) < 0.1),
    ):
        counts[np.outer(hidden, np.isin(COUNTS, names))] = np.nan
    position, spin, keeper = (
        np.where(rng.random(count) < given, column, np.nan)
        for column, given in ((known.position.round(), 0.3), (known.spin, 0.5), (known.keeper, 0.5))
    )
    return replace(
        known,
        counts=counts,
        positions=position_shares_around(position),
        overs=known.overs * np.nan,
        spin=spin,
        keeper=keeper,
    )


def _fit_jobs(seasons: Sequence[tuple[Starts, Ints]]) -> dict[str, Any]:
    rng, parts = np.random.default_rng(0), []
    for starts, played in seasons:
        views = (clues(known, starts.levels, starts.step) for known in (starts.known, as_on_a_sheet(starts.known, rng)))
        columns = (*views, played, np.where(starts.asked["there"] == 0, 1, SEASONED))
        parts.append([column[starts.asked["before"] > 0] for column in columns])
    whole, partial, jobs, weights = map(np.concatenate, zip(*parts, strict=True))
    both = np.vstack([whole, partial])
    scale = np.nanmean(both, axis=0), np.nanstd(both, axis=0)
    net = MLPClassifier((HIDDEN,), "tanh", solver="lbfgs", alpha=PENALTY, max_iter=ROUNDS, random_state=0)
    net.fit(inputs(both, *scale), np.tile(jobs, 2), np.tile(weights, 2))
    logit = LogisticRegression(C=1 / LOGITS_PENALTY, max_iter=ROUNDS).fit(inputs(whole, *scale), jobs, weights)
    names = ("mean", "spread", "hidden", "out", "hidden_bias", "out_bias", "logit", "logit_bias")
    arrays = (*scale, *net.coefs_, *net.intercepts_, logit.coef_.T, logit.intercept_)
    return {name: values.round(4).tolist() for name, values in zip(names, arrays, strict=True)}


def _fit_trust(seasons: Sequence[Starts], axis: int) -> Floats:
    """[most, half] for RATES[axis]: how far a debutant's earlier rate moves him from the others in his role.

    `most` is the greatest weight that his own rate can have, and `half` the balls at which it has half of that.
    """
    (events, balls), parts = RATES[axis], []
    for starts in seasons:
        known, levels = starts.known, starts.levels
        then = starts.later.groupby("question")[[events, balls]].sum().to_numpy().T
        usual = then[1] * levels.usual[axis] * np.exp(levels.effects[starts.asked["level"], axis])
        role = np.nan_to_num(known.spin) if "bowled" in balls else np.nan_to_num(known.position, nan=SIDE) / SIDE
        columns = np.array([then[0], usual, known.rates(levels)[:, axis], known[balls], role])
        parts.append(columns[:, (starts.asked["there"] == 0) & (known[balls] > 0)])
    seen, usual, his_rate, sample, role = np.hstack(parts)

    def loss(guess: Floats) -> float:
        presumed = np.polyval(guess[2:], role)
        rate = presumed + trust_in(sample, guess[0], np.exp(guess[1])) * (his_rate - presumed)
        return float((usual * np.exp(rate) - seen * rate).sum())

    most, half, *_ = minimize(loss, [0.7, 5, 0, 0, 0], bounds=[(0, 1), (2, 8), *[(-5, 5)] * 3]).x
    return np.array([most, np.exp(half)])


def fit_scouting(histories: Sequence[tuple[Records, Model]]) -> dict[str, Any]:
    """The contents of data/scouting.json, from each gender's records and model, both cut off before the test years."""
    seasons = []
    for records, model in histories:
        for format in Format:
            cards = top_cards(records, format)
            starts = starts_of(records, model, format, cards, cards.drop_duplicates(["player", "competition", "year"]))
            seasons.append((starts, jobs_played(starts.later, spinners(records, model)).to_numpy()))
    most, half = np.array([_fit_trust([season for season, _ in seasons], axis) for axis in range(len(RATES))]).T
    return {
        "fitted_to": str(max(model.as_of for _, model in histories)),
        "trust": {"most": most.round(2).tolist(), "half": half.round().tolist()},
        "jobs": _fit_jobs(seasons),
    }
