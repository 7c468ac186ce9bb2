"""Converts between chances and log-odds. SciPy can, but importing it adds a tenth of a second to every command."""

import numpy as np

from selector.cricket.arrays import Floats


def logistic(log_odds: Floats | float) -> Floats:
    return np.asarray(1 / (1 + np.exp(-log_odds)))


def logit(chance: Floats | float) -> Floats:
    return np.asarray(np.log(chance / (1 - chance)))
