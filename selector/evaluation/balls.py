"""The outcome of each ball."""

import numpy as np
import pandas as pd

from selector.cricket.arrays import Floats
from selector.cricket.outcomes import FOUR, SIX, WICKET, scored_class
from selector.evaluation.trial import Findings, Trial, curve
from selector.evaluation.walk import BacktestYear
from selector.history.progress import report
from selector.ratings.indices.markov import cached_chains, earlier_balls


def _by_chains(year: BacktestYear) -> dict[str, Floats]:
    """[ball, class] by the batter's own Markov chain of each order, and by everyone's frequencies."""
    chains = cached_chains(year.model, year.format).with_newcomer()
    state = (year.model_rows[year.balls["batter"]], *earlier_balls(year.balls, "batter"))
    found = {f"Markov chain of order {order}": chains.chances(order)[state] for order in (1, 2)}
    return found | {"plain frequencies": chains.chances(0)[-1][state[1:]]}


def ball_outcomes(trial: Trial) -> Findings:
    events, numbers = [], [year.year for year in trial.years]
    for year, full, bare in zip(trial.years, trial.prototypes(numbers), trial.prototypes(numbers, False), strict=True):
        seen, losses, stage = scored_class(year.balls), {}, f"Scoring the balls of {year.year}"
        for done, rating in enumerate(trial.ratings, start=1):
            losses[rating.name] = year.ball_losses(rating)
            report(stage, done, len(trial.ratings))
        losses |= {name: -np.log(chances[range(len(seen)), seen]) for name, chances in _by_chains(year).items()}
        losses |= {"prototype": full.ball_losses, "without players": bare.ball_losses}
        yield from trial.means("Ball log loss", str(year.year), pd.DataFrame(losses), year.balls["match"])
        events.append((year.ball_chances(), seen))
    chances, seen = map(np.concatenate, zip(*events, strict=True))
    for event, classes in {"A boundary": [FOUR, SIX], "A wicket": [WICKET]}.items():
        yield curve(event, trial.rating.name, chances[:, classes].sum(axis=1), np.isin(seen, classes))
