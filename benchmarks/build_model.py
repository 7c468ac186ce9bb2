"""Rebuild the default model, data/model.npz, from the match records alone.

python benchmarks/build_model.py all_json.zip
"""

import os
import sys
import tempfile
from pathlib import Path

from selector.cricket.formats import Gender
from selector.history import store
from selector.history.ingest import Intake
from selector.ratings.fitting import fit_models
from selector.ratings.model import save_models

PATH = Path(__file__).parents[1] / "data" / "model.npz"

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["SELECTOR_HOME"], store.drafting() as draft:
        intake = Intake(None)
        intake.read(Path(sys.argv[1]))
        intake.write(draft)
        save_models(PATH, fit_models(draft, list(Gender), None, {}))
    print(f"{intake.matches:,} matches, {PATH.stat().st_size / 1e6:.2f} MB")
