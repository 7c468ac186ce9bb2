"""The ratings that commands can use, by name."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from selector.advice import Advice
from selector.cricket.arrays import Floats, Ints
from selector.cricket.formats import SIDE, Format
from selector.cricket.player import Player, Style
from selector.errors import SelectorError
from selector.history.catalogue import hyperparameters
from selector.identity.names import squashed
from selector.ratings.classes.weights import Weights
from selector.ratings.loading import history_notes
from selector.ratings.model import Model
from selector.ratings.offsets import SIGNS, STEP, RatingOffsets, tilted
from selector.ratings.profiles import Profiles, net_rate
lazy from selector.ratings.cache import kept
lazy from selector.ratings.classes.classifier import scores, train
lazy from selector.ratings.scoring import mark

if TYPE_CHECKING:
    from selector.history.records import Records
    from selector.ratings.classes.classifier import Classifier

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

UNTUNED = {"slope": [2.0, 2.0], "doubt": [10.0, 10.0]}  # for an index added since `benchmarks/tune.py` last ran


def tuned(name: str, gender: str, format: Format) -> dict[str, Any]:
    """How the rating foretold later seasons. Each entry has a value for each discipline."""
    return dict(hyperparameters()[gender]["ratings"][format].get(name, UNTUNED))


@dataclass(frozen=True)
class Rating:
    name: str
    ahp: tuple[Weights, ...] = ()  # a classifier's weights, where they are not the thesis's

    def doubts(self, model: Model, format: Format) -> Floats:
        """[discipline]: what its misses in later seasons add to the ball model's standard deviation of a rate."""
        return np.array(tuned(self.name, model.gender, format)["doubt"])

    def notes(self, model: Model) -> tuple[str, ...]:
        """A classifier learns from the user's history, which may hold less than the model has seen."""
        return history_notes(model) if self.name in CLASSIFIERS else ()

    def classifiers(self, model: Model, format: Format) -> dict[str, Classifier]:
        key = (self, format)
        return kept(
            model, f"Training the {self.name}", key, lambda records: train(records, format, self.name, self.ahp)
        )

    def marks(self, model: Model, format: Format) -> tuple[RatingOffsets, int]:
        """And its place among them."""
        if self.name not in CLASSIFIERS:
            if self.name not in (fitted := model.marks.names.tolist()):
                raise SelectorError(f"The model was fitted without '{self.name}'. Run `selector update --refit`.")
            return model.marks, fitted.index(self.name)

        def make(records: Records) -> RatingOffsets:
            found = scores(records, format, self.classifiers(model, format), self.ahp)
            return mark(records, model.ball, {self.name: {format: found}})

        return kept(model, f"Rating by the {self.name}", (self, format), make), 0

    def scores(self, model: Model, format: Format) -> Floats | None:
        """[player in the directory, discipline], in the method's own terms, if it has any."""
        if self.name in (BALL, BLEND):
            return None
        marks, place = self.marks(model, format)
        return np.asarray(marks.scores[place, format.axis].T, float)

    def profiles(self, model: Model, players: Sequence[Player], format: Format, level: str, circuit: str) -> Profiles:
        """Newcomers are rated as newcomers to `level`, whatever the rating."""
        ball, spin = model.ball, np.array([player.style is Style.SPIN for player in players], float)
        rows = ball.rows(model.directory.people, players)
        own = ball.profiles(rows, spin, format, level)
        if self.name == BALL:
            return own
        known = rows[:, 0] < len(ball.batting) - SIDE
        typical = np.where(known[:, None], ball.typical(players), rows)
        base = own if self.name == BLEND else ball.profiles(typical, spin, format, level)
        shifts = self._shifts(model, rows[known, 0], format, circuit)
        for axis, (mine, odds) in enumerate(zip(own.odds, base.odds, strict=True)):
            usual = ball.usual[axis, format.axis]
            wanted = net_rate(mine[known] + usual, format) + SIGNS[axis] * shifts[axis]
            odds[known] = tilted(odds[known], usual, wanted, format)
        return base

    def _shifts(self, model: Model, rows: Ints, format: Format, circuit: str) -> Floats:
        marks, place = self.marks(model, format)
        centre = marks.centres[place, model.ball.circuit(circuit), :, None]
        return np.asarray(marks.shifts[place, format.axis][:, rows] * STEP - centre)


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
