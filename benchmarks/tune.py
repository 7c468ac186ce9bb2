"""Refit data/hyperparameters.json on the matches before 2023. Takes about 25 minutes.

python benchmarks/tune.py [style] [ball] [ratings] [forecasts]

Each stage rests on those before it; with none named, all are run. It needs a history with the attribute table: run
`selector update` first. Rebuild the default model afterwards.
"""

import json
import re
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from threadpoolctl import threadpool_limits

from selector.cricket.formats import Gender
from selector.evaluation.tuning import tune_ball_model, tune_forecasts, tune_ratings, tune_style
from selector.history import store

PATH = Path(__file__).parents[1] / "data" / "hyperparameters.json"
STAGES = {
    "style": tune_style,
    "ball": partial(tune_ball_model, say=print),
    "ratings": tune_ratings,
    "forecasts": tune_forecasts,
}


def main():
    history = store.required("Tuning")
    # Each stage's results are saved, and fresh processes read them for the next.
    for stage in (partial(STAGES[name], history) for name in sys.argv[1:] or STAGES):
        with ProcessPoolExecutor(initializer=threadpool_limits, initargs=(1,)) as processes:
            tuned = list(processes.map(stage, Gender))
        stored = json.loads(PATH.read_text())
        text = json.dumps({gender: stored[gender] | new for gender, new in zip(Gender, tuned, strict=True)}, indent=1)
        PATH.write_text(re.sub(r"\[[^\[\]]*\]", lambda row: "".join(row[0].split()), text) + "\n")


if __name__ == "__main__":
    main()
