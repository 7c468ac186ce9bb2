"""Fitting the ball model's priors by simulated moments.

If a term's prior is right, its fitted coefficients spread as widely on real balls as on balls simulated from the
priors. Each round stretches each prior by the ratio of the two spreads.
"""

from collections.abc import Mapping

import numpy as np

from selector.cricket.arrays import Floats
from selector.cricket.outcomes import OUTCOMES
from selector.ratings.ball.design import Design
from selector.ratings.ball.solver import Regression, information, root

CENTRING = np.eye(OUTCOMES) - 1 / OUTCOMES
FIRST_GUESS = 0.05  # a standard deviation in log-odds
FEW = 150  # a term with fewer coefficients than this says too little about its prior's shape

# Terms with a handful of well-measured coefficients keep a vague prior: this standard deviation in log-odds.
VAGUE = {
    "format": 0.5,
    "stage": 0.4,
    "wickets": 0.3,
    "rate": 0.4,
    "trend": 0.02,
    "home": 0.03,
    "old_rules": 0.5,
    "batter_tier": 0.2,
    "batter_role": 0.3,
    "batter_role_spin": 0.1,
    "batter_career": 0.07,
    "batter_age": 0.07,
    "batter_workload": 0.05,
    "batter_hand": 0.05,
    "settling": 0.3,
    "matchup": 0.15,
    "bowler_tier": 0.2,
    "bowler_workload": 0.1,
    "bowler_age": 0.05,
    "bowler_kind": 0.07,
    "bowler_style": 0.15,
    "bowler_career": 0.07,
}


def with_new_terms(design: Design, priors: Mapping[str, Floats]) -> dict[str, Floats]:
    """A prior for each of the design's terms: its VAGUE one, or the one given, or else a first guess."""
    names = [name for factor in design.factors.values() for name in factor.terms]
    guesses = {name: VAGUE.get(name, FIRST_GUESS) ** 2 * CENTRING for name in names}
    return {name: guess if name in VAGUE else priors.get(name, guess) for name, guess in guesses.items()}


def _power(matrix: Floats, exponent: float) -> Floats:
    values, axes = np.linalg.eigh(matrix)
    return np.asarray(axes * values.clip(1e-12) ** exponent @ axes.T)


def improve(design: Design, priors: Mapping[str, Floats], rng: np.random.Generator, pace: float) -> dict[str, Floats]:
    """One round. `pace` is the power of the ratio: above 1 to move quickly, below 1 to average out noise."""
    factors = list(design.factors.values())
    real = Regression(factors, design.counts, priors)
    fitted = real.solve()
    truth = np.asarray(rng.standard_normal(real.diagonal.shape))
    for name in VAGUE:
        truth[real.spans[name]] = fitted[name] @ np.linalg.pinv(real.loadings[name]).T
    real.evaluate(truth)
    chance = real.chance.astype(float)
    simulated = rng.multinomial(np.rint(real.balls).astype(int), chance / chance.sum(axis=1, keepdims=True))
    refitted = Regression(factors, simulated.astype(np.float32), priors).solve()

    improved, matters = dict(priors), information(np.exp(real.intercept))
    for name in set(priors) - set(VAGUE):
        loading = root(priors[name])
        whitened = (each[name] @ np.linalg.pinv(loading).T for each in (fitted, refitted))
        seen, expected = (white.T @ white for white in whitened)
        if np.count_nonzero(fitted[name].any(axis=1)) < FEW:
            weight = loading.T @ matters @ loading
            ratio = np.eye(len(seen)) * np.trace(weight @ seen) / np.trace(weight @ expected)
        else:
            ratio = _power(expected, -0.5) @ seen @ _power(expected, -0.5)
        values, axes = np.linalg.eigh(ratio)
        improved[name] = loading @ (axes * (values**pace).clip(0.3, 3) @ axes.T) @ loading.T
    return improved
