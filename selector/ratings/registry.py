"""The ratings that commands can use, by name."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from selector.advice import Advice
from selector.cricket.arrays import Floats
from selector.cricket.formats import SIDE, Format
from selector.cricket.player import FULL_MEMBERS, Player
from selector.errors import SelectorError
from selector.history.catalogue import hyperparameters
from selector.identity.names import squashed
from selector.ratings.circuits import kind_of
from selector.ratings.classes.weights import Weights
from selector.ratings.loading import history_notes
from selector.ratings.model import Model
from selector.ratings.offsets import SIGNS, RatingOffsets, tilted
from selector.ratings.profiles import Profiles, net_rate
lazy from selector.history.records import Records
lazy from selector.ratings.cache import cached
lazy from selector.ratings.classes.classifier import Classifier, scores, train
lazy from selector.ratings.scoring import offsets_of

BALL, BLEND = "ball", "blend"
DEFAULT_RATING = BLEND
VALUE = "value"  # no rating of the records', but a sheet's own column

# Each names a function of (records, format) that gives scores[player, discipline]. They are fitted with the model.
INDICES = {
    "ranking-index": "selector.ratings.indices.scores:ranking_index",
    "potential": "selector.ratings.indices.scores:potential",
    "markov": "selector.ratings.indices.markov:markov",
    "barr-kantor-lemmer": "selector.ratings.indices.scores:barr_kantor_lemmer",
    "pagerank": "selector.ratings.indices.network:pagerank",
}
CLASSIFIERS = ("naive-bayes", "tree", "forest", "svm")  # trained from the history on first use
NAMES = (BLEND, BALL, *CLASSIFIERS, *INDICES)

UNTUNED = {"slope": [2.0, 2.0], "uncertainty": [10.0, 10.0]}  # for an index added since `benchmarks/tune.py` last ran


def tuned(name: str, gender: str, format: Format) -> dict[str, Any]:
    """How the rating foretold later seasons. Each entry has a value for each discipline."""
    return dict(hyperparameters()[gender]["ratings"][format].get(name, UNTUNED))


@dataclass(frozen=True)
class Rating:
    name: str
    ahp: tuple[Weights, ...] = ()  # a classifier's weights, where they are not the thesis's

    def added_uncertainty(self, model: Model, format: Format) -> Floats:
        """[discipline]: what its misses in later seasons add to the ball model's standard deviation of a rate."""
        return np.array(tuned(self.name, model.gender, format)["uncertainty"])

    def notes(self, model: Model) -> tuple[str, ...]:
        """A warning, if this is a classifier and the user's history holds less than the model has seen."""
        return history_notes(model) if self.name in CLASSIFIERS else ()

    def classifiers(self, model: Model, format: Format) -> dict[str, Classifier]:
        key = (self, format)
        return cached(
            model, f"Training the {self.name}", key, lambda records: train(records, format, self.name, self.ahp)
        )

    def offsets(self, model: Model, format: Format) -> tuple[RatingOffsets, int]:
        """The table that holds this rating's differences from the ball model, and its row in that table."""
        if self.name not in CLASSIFIERS:
            if self.name not in (fitted := model.offsets.names.tolist()):
                raise SelectorError(f"The model was fitted without '{self.name}'. Run `selector update --refit`.")
            return model.offsets, fitted.index(self.name)

        def make(records: Records) -> RatingOffsets:
            found = scores(records, format, self.classifiers(model, format), self.ahp)
            return offsets_of(records, model.ball, {self.name: {format: found}})

        return cached(model, f"Rating by the {self.name}", (self, format), make), 0

    def scores(self, model: Model, format: Format) -> Floats | None:
        """[player in the directory, discipline], in the method's own terms, if it has any."""
        if self.name in (BALL, BLEND):
            return None
        offsets, place = self.offsets(model, format)
        return np.asarray(offsets.scores[place, format.axis].T, float)

    def _is_ball_model_in(self, circuit: str) -> bool:
        # The blend narrows the gaps between levels, as those from a weak one who reach the top are better than it.
        # Among Associates, whom nobody has picked out in that way, those gaps decide matches.
        return self.name == BALL or (self.name == BLEND and kind_of(circuit) == "associate")

    def level_shift(self, model: Model, format: Format, level: str, circuit: str) -> Floats:
        """[discipline]: the runs per 100 balls that this rating adds to a level's players, beyond the circuit's."""
        if self._is_ball_model_in(circuit) or level not in model.ball.levels:
            return np.zeros(2)
        offsets, row = self.offsets(model, format)
        of_level = offsets.level_means[row, model.ball.levels.tolist().index(level), format.axis]
        return np.asarray(np.nan_to_num(of_level - offsets.circuit_means[row, model.ball.circuit(circuit)]), float)

    def profiles(self, model: Model, players: Sequence[Player], format: Format, level: str, circuit: str) -> Profiles:
        """The players' log-odds under this rating. One with no record is a newcomer to `level`, under any rating."""
        ball = model.ball
        rows = ball.rows(model.directory.people, players)
        by_ball_model = ball.profiles(rows, players, format, level)
        if self._is_ball_model_in(circuit):
            return by_ball_model
        known = rows[:, 0] < len(ball.batting) - SIDE
        if self.name == BLEND and kind_of(circuit) == "international":
            # It is also left out for an Associate's player who is measured against Full Members, as in a ranking.
            known &= np.array([player.country in {"", *FULL_MEMBERS} for player in players], bool)
        typical = np.where(known[:, None], ball.typical(players), rows)
        base = by_ball_model if self.name == BLEND else ball.profiles(typical, players, format, level)
        (offsets, row), positions = self.offsets(model, format), np.array([p.usual_position for p in players])
        shifts = offsets.centred(row, format, ball.circuit(circuit), rows[known, 0], positions[known])
        for axis, (mine, odds) in enumerate(zip(by_ball_model.odds, base.odds, strict=True)):
            usual = ball.usual[axis, format.axis]
            wanted = net_rate(mine[known] + usual, format) + SIGNS[axis] * shifts[axis]
            odds[known] = tilted(odds[known], usual, wanted, format)
        return base


def is_value(name: str | Rating | None) -> bool:
    return isinstance(name, str) and squashed(name) == VALUE


def rating_named(name: str | Rating | None, ahp: Sequence[Weights] = ()) -> Rating:
    if isinstance(name, Rating):
        return name
    if is_value(name):
        raise SelectorError("The rating 'value' is a sheet's own column, so it only serves to pick from that sheet.")
    known = {squashed(each): each for each in NAMES}
    if (key := squashed(name or DEFAULT_RATING)) not in known:
        raise SelectorError(
            f"Unknown rating '{str(name)[:40]}'. The ratings are: {', '.join(NAMES)}; and {VALUE}, for a sheet."
        )
    if ahp and known[key] not in CLASSIFIERS:
        raise SelectorError(
            "An AHP matrix is for the classifiers. Add ", Advice("rating"), f", with {' or '.join(CLASSIFIERS)}."
        )
    if len({each.discipline for each in ahp}) < len(ahp):
        raise SelectorError("Give at most one AHP matrix for batting and one for bowling.")
    return Rating(known[key], tuple(sorted(ahp, key=lambda each: each.discipline)))
