"""From any method's scores to rates, by the slopes and weights that best foretold later seasons.

A score alone takes runs against weak sides at face value. So it moves a player only from what the ball model presumes
of anyone in his role, at his level and with his experience.
"""

import pkgutil
from collections.abc import Mapping, Sequence
from contextlib import suppress

import numpy as np
import pandas as pd

from selector.cricket.arrays import Floats
from selector.cricket.formats import SIDE, Format
from selector.cricket.odds import logit
from selector.errors import TooLittleHistoryError
from selector.history.records import Records
from selector.ratings.ball.ratings import BallRatings
from selector.ratings.circuits import level_of, match_circuits
from selector.ratings.classes import classifier
from selector.ratings.offsets import POSITIONS, SIGNS, STEP, RatingOffsets
from selector.ratings.profiles import net_of
from selector.ratings.registry import BLEND, INDICES, tuned
from selector.ratings.signals import ball_signals

Scores = Mapping[str, Mapping[Format, Floats]]
"""By rating and format, [player, discipline]."""

HALF_TRUSTED = 2.5  # innings' worth of balls, at which a score counts for half
FURTHEST = 3.0  # standard deviations; the blend's weights were not fitted on anything further out
CENTRE_HALF_LIFE = 0.7  # years
CENTRE_WIDTH = 1.5  # batting positions, over which a circuit's mean shift is smoothed


def score(records: Records, names: Sequence[str]) -> dict[str, dict[Format, Floats]]:
    """Every player's scores by the named methods. A classifier is left out where it has too little to learn from."""
    found: dict[str, dict[Format, Floats]] = {name: {} for name in names}
    for name in names:
        for format in Format:
            if name in INDICES:
                found[name][format] = pkgutil.resolve_name(INDICES[name])(records, format)
            else:
                with suppress(TooLittleHistoryError):
                    found[name][format] = classifier.scores(records, format, classifier.train(records, format, name))
    return found


def standings(records: Records, format: Format, scores: Floats) -> Floats:
    """Scores on one scale: by rank among recent players, with a spread of about 1, and less for a short record."""
    balls, lately = (
        records.figures(format, days)[["balls_faced", "balls_bowled"]].to_numpy() for days in (None, 2 * 365)
    )
    found = np.zeros(scores.shape)
    for axis, column in enumerate(scores.T):
        peers = np.sort(column[np.isfinite(column) & (lately[:, axis] >= format.balls / 2)])
        below = (np.searchsorted(peers, column) + np.searchsorted(peers, column, "right") + 1) / 2 / (len(peers) + 1)
        found[:, axis] = np.where(np.isfinite(column), logit(below) * np.sqrt(3) / np.pi, 0)
    return np.asarray(found.clip(-FURTHEST, FURTHEST) * balls / (balls + HALF_TRUSTED * format.balls))


def own_rates(ball: BallRatings, format: Format) -> Floats:
    """[player, discipline]: how far the ball model rates him above what it presumed."""
    return np.asarray(net_of(ball.plain_rates(format) - ball.presumed[:, :, format.axis], format) * SIGNS)


def blend_inputs(
    records: Records, ball: BallRatings, format: Format, scores: Scores, signals: Mapping[str, Floats]
) -> dict[str, Floats]:
    rated = {name: standings(records, format, each[format]) for name, each in scores.items() if format in each}
    return {**ball_signals(ball, format, signals["position"][:, 0]), **signals, **rated}


def blended(inputs: Mapping[str, Floats], terms: Mapping[str, Mapping[str, Sequence[float]]]) -> Floats:
    """[player, discipline]: the blend's change to the ball model's rate. A missing input counts as average."""
    parts = [
        term["weight"] * ((inputs[name] - term["mean"]) / term["spread"]).clip(-FURTHEST, FURTHEST)
        for name, term in terms.items()
        if name in inputs
    ]
    return np.asarray(np.sum(parts, axis=0))


def blends_classifiers(gender: str) -> list[str]:
    """The classifiers that have any weight in the blend, and so must be trained with the model."""
    terms = [tuned(BLEND, gender, format).get("terms", {}) for format in Format]
    return [name for name in classifier.LEARNERS if any(any(each[name]["weight"]) for each in terms if name in each)]


def offsets_of(
    records: Records, ball: BallRatings, scores: Scores, signals: Mapping[Format, Mapping[str, Floats]] | None = None
) -> RatingOffsets:
    """How far each scored rating differs from the ball model. Given the `signals`: each index, and the blend."""
    names = [*(name for name in scores if name in INDICES), BLEND] if signals else list(scores)
    shape = (len(names), len(Format), len(records.players), 2)
    raw_scores, shifts = np.full(shape, np.nan), np.zeros(shape)
    for place, name in enumerate(names):
        for format in scores.get(name, Format):
            fitted = tuned(name, records.gender, format)
            if signals and name == BLEND:
                inputs = blend_inputs(records, ball, format, scores, signals[format])
                shifts[place, format.axis] = blended(inputs, fitted["terms"])
            else:
                raw_scores[place, format.axis] = scores[name][format]
                standing = standings(records, format, scores[name][format])
                shifts[place, format.axis] = fitted["slope"] * standing - own_rates(ball, format)
    steps = np.rint(shifts / STEP).astype(np.int16)
    means = (each.astype(np.float32) for each in _mean_shifts(records, ball, steps * STEP))
    by_player = raw_scores.swapaxes(2, 3).astype(np.float16), steps.swapaxes(2, 3).copy()
    return RatingOffsets(np.array(names), *by_player, *means)


def _mean_shifts(records: Records, ball: BallRatings, shifts: Floats) -> tuple[Floats, Floats, Floats]:
    """Recent means over balls: the `centres`, `circuit_means` and `level_means` of `RatingOffsets`.

    A format's circuit for unknown competitions takes all its matches.
    """
    cards, format = records.cards.rows, records.cards.rows["format"].to_numpy()
    circuit = np.array([ball.circuit(name) for name in match_circuits(records.matches)])[cards["match"]]
    level = pd.Index(ball.levels).get_indexer(list(map(level_of, cards["competition"], cards["team"], strict=True)))
    recency = 0.5 ** (records.age[cards["match"], None] / CENTRE_HALF_LIFE)
    # The last of the ratings is all ones, so that its sums are the weights.
    weighted = np.concatenate([shifts[:, format, cards["player"]], np.ones((1, len(cards), 2))])
    weighted = (weighted * recency * cards[["balls_faced", "balls_bowled"]].to_numpy()).transpose(1, 2, 0)

    by_position = np.zeros((len(ball.circuits.name), SIDE, *weighted.shape[1:]))
    for rows in (circuit, format):
        np.add.at(by_position, (rows, cards["position"].clip(1, SIDE) - 1), weighted)
    by_circuit, by_level = by_position.sum(axis=1), np.zeros((len(ball.levels), len(Format), *weighted.shape[1:]))
    np.add.at(by_level, (level[level >= 0], format[level >= 0]), weighted[level >= 0])
    smoothing = np.exp(-((np.subtract.outer(POSITIONS, POSITIONS) / CENTRE_WIDTH) ** 2))
    by_job = np.concatenate([smoothing @ by_position[:, :, 0], by_circuit[:, 1:]], axis=1)

    def means(sums: Floats, empty: float) -> Floats:
        found = np.divide(sums[..., :-1], sums[..., -1:], np.full_like(sums[..., 1:], empty), where=sums[..., -1:] > 0)
        return np.asarray(np.moveaxis(found, -1, 0))

    return means(by_job, 0), means(by_circuit, 0), means(by_level, np.nan)
