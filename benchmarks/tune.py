"""Refit data/hyperparameters.json on the matches before 2025. Takes about an hour.

python benchmarks/tune.py [style] [priors] [half-life] [ratings] [adjustments] [forecasts] [--cache FOLDER]

Each stage rests on those before it; with none named, all are run. It needs a history with the attribute table: run
`selector update` first. With a cache, each year's fits serve later runs too. Rebuild the built-in model afterwards.
"""

import argparse
import json
import re
import tempfile
from pathlib import Path

from threadpoolctl import threadpool_limits

from selector.cricket.formats import Gender
from selector.evaluation import tuning
from selector.evaluation.origins import Origins
from selector.history import store
from selector.history.catalogue import DATA, hyperparameters

PATH = DATA / "hyperparameters.json"
STAGES = {
    "style": tuning.tune_style,
    "priors": tuning.tune_priors,
    "half-life": tuning.tune_half_life,
    "ratings": tuning.tune_ratings,
    "adjustments": tuning.tune_adjustments,
    "forecasts": tuning.tune_forecasts,
}


def save(gender, tuned):
    """Later stages read what this writes."""
    stored = json.loads(PATH.read_text())
    text = json.dumps(stored | {gender: stored[gender] | tuned}, indent=1)
    PATH.write_text(re.sub(r"\[[^\[\]]*\]", lambda row: "".join(row[0].split()), text) + "\n")
    hyperparameters.cache_clear()


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("stages", nargs="*", metavar="stage")
    parser.add_argument("--gender", type=Gender, action="append")
    parser.add_argument("--cache", type=Path)
    options = parser.parse_args()
    if unknown := set(options.stages) - set(STAGES):
        parser.error(f"unknown stage: {', '.join(sorted(unknown))}")
    with tempfile.TemporaryDirectory() as scratch, threadpool_limits(1):
        for gender in options.gender or Gender:
            origins = Origins(store.required("Tuning"), gender, options.cache or Path(scratch))
            for stage in options.stages or STAGES:
                save(gender, STAGES[stage](origins))
                print(f"Tuned {gender.possessive} {stage}.", flush=True)


if __name__ == "__main__":
    main()
