"""Whether a change to the code has changed any answer: the JSON and the text of every command, before and after.

    python -m benchmarks.snapshot FOLDER

The first run saves the answers in FOLDER. Each later one names the commands whose answers differ, and fails if any do.
The commands are those of the tests, on a simulated league, and a few on the built-in model.
"""

import os
import re
import shlex
import sys
import tempfile
from contextlib import chdir
from pathlib import Path
from unittest.mock import patch

from typer.testing import CliRunner

import selector
from selector.cli.main import app
from tests import simulated
from tests.cli.test_every_command import EXAMPLES, lay_out

CLUB = Path(__file__).parents[1] / "examples" / "club_season.csv"
ON_THE_BUILT_IN_MODEL = (
    'xi CSK --vs MI --venue Chepauk --rule "spinners >= 2" --bat second',
    "xi India --format odi --vs England --top 2 --draws 10",
    'xi "Australia Women" --overs 7',
    f'xi "{CLUB}" --overs 16',
    "front RCB --objectives batting,bowling",
    "squad India --vs Australia",
    "whatif MI --vs CSK --injure Bumrah --form Tilak=+15",
    "pool Hampshire",
    "rank --competition ipl",
    "stats Virat",
    "similar Bumrah",
    f'role "{CLUB}" --level club',
    "predict England India",
    "live India --score 72/0 --overs 9 --target 86 --length 9.2",
    "auction value",
    "auction plan --purse 100cr --points 0",
    "auction bid Bumrah --purse 100cr",
)


def answers(line, scratch):
    """What a command prints with --json and without, each time in a new folder of its input files."""
    for flags in (["--json"], []):
        with tempfile.TemporaryDirectory(dir=scratch) as folder, chdir(folder), home_for(line, scratch, folder):
            lay_out(line)
            done = CliRunner().invoke(app, [*shlex.split(line), *flags], catch_exceptions=False)
            yield rounded(done.stdout.replace(folder, ".").replace(str(CLUB), CLUB.name))


def rounded(text):
    """Long decimals to six places, as adding the same numbers in another order changes their last digits."""
    return re.sub(r"-?\d+\.\d{7,}(e-\d+)?", lambda number: str(round(float(number[0]), 6) + 0.0), text)


def home_for(line, scratch, folder):
    on_league = line in EXAMPLES and not line.startswith(("auction", "update"))
    return patch.dict(os.environ, SELECTOR_HOME=str(Path(scratch, "league") if on_league else Path(folder, "home")))


def main(saved):
    saved.mkdir(exist_ok=True)
    changed = 0
    with tempfile.TemporaryDirectory() as scratch:
        with patch.dict(os.environ, SELECTOR_HOME=f"{scratch}/league"):
            selector.update(simulated.write_zip(Path(scratch, "league.zip"), simulated.league(480)), only=True)
        for number, line in enumerate((*EXAMPLES, *ON_THE_BUILT_IN_MODEL)):
            file, now = saved / f"{number}.txt", "".join(answers(line, scratch))
            if not file.exists():
                file.write_text(now, encoding="utf-8")
            elif file.read_text(encoding="utf-8") != now:
                changed += 1
                (new := file.with_suffix(".new")).write_text(now, encoding="utf-8")
                print(f"Changed: {line}\n  diff {file} {new}")
    print(f"{changed} of {number + 1} answers changed.")
    return bool(changed)


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]).resolve()))
