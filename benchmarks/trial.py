"""Try a change to the ball model on the two years before the test years. It takes about two minutes.

python benchmarks/trial.py --save before.pickle
python benchmarks/trial.py --against before.pickle [--scale TERM=0.5] [--half-life YEARS]

A new term in `ratings/ball/factors.py` starts with a guessed prior. A scale multiplies a prior's standard
deviation, so 0 leaves its term out. It needs a history with the attribute table: run `selector update` first.
"""

import argparse
import pickle
from dataclasses import replace
from itertools import chain
from pathlib import Path

import pandas as pd

from selector.cricket.formats import Format, Gender
from selector.evaluation.calibration import calibration
from selector.evaluation.origins import Origins
from selector.evaluation.players import rank_correlations
from selector.evaluation.priors import with_new_terms
from selector.evaluation.trial import Trial
from selector.evaluation.tuning import CHOOSING_YEARS
from selector.history import store
from selector.history.survey import survey
from selector.ratings.ball.design import design


def priors_of(origins, options):
    early = origins.before(CHOOSING_YEARS[0] - 5)  # enough to list the design's terms
    covariances = with_new_terms(design(early, survey(early), 1, 1), origins.priors.covariances)
    for term, scale in (pair.split("=") for pair in options.scale):
        covariances[term] = covariances[term] * float(scale) ** 2
    return replace(origins.priors, covariances=covariances, half_life=options.half_life or origins.priors.half_life)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--gender", type=Gender, default=Gender.MALE)
    parser.add_argument("--format", type=Format, default=Format.T20)
    parser.add_argument("--scale", action="append", default=[])
    parser.add_argument("--half-life", type=float)
    parser.add_argument("--save", type=Path)
    parser.add_argument("--against", type=Path)
    options = parser.parse_args()
    origins = Origins(store.required("A trial"), options.gender, None)
    years = origins.backtests(origins.ball_models(CHOOSING_YEARS, priors_of(origins, options)))
    trial = Trial([year for year in years if year.format is options.format], 0)

    found = (pd.concat(year.ball_losses() for year in trial.years), [year.player_rates() for year in trial.years])
    if options.save:
        options.save.write_bytes(pickle.dumps(found))
    runs = {"ball": found} | ({"before": pickle.loads(options.against.read_bytes())} if options.against else {})
    losses = pd.DataFrame({name: run[0] for name, run in runs.items()})
    rates = [{name: run[1][at] for name, run in runs.items()} for at in range(len(trial.years))]
    balls = trial.means("Ball log loss", "all", losses, trial.records.balls["match"][losses.index])
    for score in chain(balls, rank_correlations(trial, rates), calibration(trial)):
        low, high = score.lead_interval or score.interval
        figure = f"{score.value:.5g}" if score.lead is None else f"behind by {score.lead:.2g}"
        print(f"{score.question}, {score.sample}, {score.method}: {figure} ({low:.3g} to {high:.3g})")


if __name__ == "__main__":
    main()
