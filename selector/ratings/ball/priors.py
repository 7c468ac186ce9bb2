"""The ball model's hyperparameters, as tuning stored them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from selector.cricket.arrays import Floats
from selector.ratings.ball.season import Season
from selector.ratings.circuits import format_of, kind_of, spread_group


@dataclass(frozen=True)
class Priors:
    half_life: float  # years
    covariances: Mapping[str, Floats]  # term -> [outcome, outcome]
    spread: Mapping[str, float]  # spread group -> the conditions' spread in forecasts over their spread in the fit
    carry: Mapping[str, float]  # spread group -> the chance that both innings have the same conditions
    season: Season

    @staticmethod
    def read(stored: Mapping[str, Any]) -> Priors:
        roots = {name: np.array(rows) for name, rows in stored["prior_roots"].items()}
        covariances = {name: root @ root.T for name, root in roots.items()}
        return Priors(stored["half_life"], covariances, stored["spread"], stored["carry"], Season(**stored["season"]))


def by_circuit(circuits: Iterable[str], by_group: Mapping[str, float]) -> Floats:
    return np.array([by_group[spread_group(kind_of(name), format_of(name))] for name in circuits], np.float32)
