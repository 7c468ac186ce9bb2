"""Refit data/hyperparameters.json on the matches before 2023. Takes about 15 minutes.

It needs a history with the attribute table: run `selector update` first. Rebuild the default model afterwards.
"""

import json
import re
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from threadpoolctl import threadpool_limits

from selector.cricket.formats import Gender
from selector.evaluation.tuning import tune_ball_model, tune_style
from selector.history import store

PATH = Path(__file__).parents[1] / "data" / "hyperparameters.json"


def main():
    history = store.required("Tuning")
    # The ball model uses the inferred styles, so those are saved first and fresh processes read them.
    for stage in (partial(tune_style, history), partial(tune_ball_model, history, say=print)):
        with ProcessPoolExecutor(initializer=threadpool_limits, initargs=(1,)) as processes:
            tuned = list(processes.map(stage, Gender))
        stored = json.loads(PATH.read_text())
        text = json.dumps({gender: stored[gender] | new for gender, new in zip(Gender, tuned, strict=True)}, indent=1)
        PATH.write_text(re.sub(r"\[[^\[\]]*\]", lambda row: "".join(row[0].split()), text) + "\n")


if __name__ == "__main__":
    main()
