"""Times the engine and the commands, each beside its peer where there is one.

    python benchmarks/speed.py [all_json.zip]

With Cricsheet's zip, `selector update` is timed too. Peak memory is read as Linux reports it.
"""

import os
import subprocess
import sys
import tempfile
import time
import timeit
import zipfile
from functools import partial
from pathlib import Path
from statistics import median

import numpy as np

import selector
from selector.cricket.outcomes import EXTRA, RUNS, WICKET, chances
from selector.history.ingest import Intake
from selector.history.teams import Venue
from selector.match.chain import expected_runs
from selector.match.context import MatchContext
from selector.match.fixtures import usual_innings, usual_sides
from selector.match.forecast import forecast
from selector.match.innings import steps_of
from selector.match.orders import search_orders
from selector.ratings.loading import load_model
from selector.ratings.registry import CLASSIFIERS, rating_named

TEAMS = ["India", "Australia", "England", "South Africa", "New Zealand", "Pakistan", "Sri Lanka", "Ireland"]
MAIN_JOB = ["xi", "Mumbai Indians", "--vs", "Chennai Super Kings", "--venue", "Wankhede"]
COMMANDS = [
    MAIN_JOB,
    ["xi", "Punjab Kings", "--vs", "KKR", "--venue", "Eden Gardens"],
    ["xi", "Australia", "--gender", "female"],
    ["xi", "India", "--format", "odi"],
    ["xi", "England", "--vs", "Pakistan", "--format", "odi", "--venue", "Lahore"],
    ["order", "Kohli, Salt, Padikkal, Patidar, Livingstone, Jitesh, David, Krunal, Bhuvneshwar, Hazlewood, Dayal"],
    ["rank"],
    ["rank", "--rating", "pagerank"],
    ["predict", "England", "Pakistan", "--venue", "Lahore"],
    ["live", "RR", "--vs", "GT", "--score", "92/4", "--overs", "11.3", "--target", "176"],
    ["forecast", "Jos Buttler", "--vs", "India"],
    ["measures", "--competition", "bbl"],
    ["stats", "Virat Kohli"],
    ["pool", "India"],
]
WITH_HISTORY = [
    *(["rank", "--rating", name] for name in CLASSIFIERS),
    ["forecast", "Jos Buttler", "--vs", "India"],
    ["markov", "Jos Buttler"],
    ["predict", "England", "Pakistan", "--method", "svm"],
    ["live", "England", "--score", "92/4", "--overs", "11.3", "--method", "neighbours"],
]


def seconds(job, number=1):
    job()
    return median(timeit.repeat(job, number=number, repeat=5)) / number


def simulate(innings, count=50_000):
    """The published way to score a plan: vectorised simulation. This peer is given no run-outs or chase to model."""
    rng, chance = np.random.default_rng(0), chances(innings.odds[:, 1])
    below = chance[..., : EXTRA - 1].cumsum(axis=-1).astype(np.float32)
    striker, partner, down, runs = (np.full(count, start) for start in (0, 1, 0, 0))
    for ball in range(6 * len(chance)):
        table = below[ball // 6, striker.clip(max=10), down.clip(max=9)]
        outcome = (rng.random((count, 1), np.float32) > table).sum(axis=1) * (down < 10)
        runs += RUNS[outcome]
        down += outcome >= WICKET
        striker = np.where(outcome >= WICKET, down + 1, striker)
        crossed = (RUNS[outcome] % 2 == 1) ^ (ball % 6 == 5)
        striker, partner = np.where(crossed, partner, striker), np.where(crossed, striker, partner)
    return runs.mean()


def time_engine(format):
    """Each side's chosen XI against the next side's. The order search is over all 11! orders."""
    pools = [selector.team(name, format=format) for name in TEAMS]
    sides = [{pick.id: pick.name for pick in selector.pick_xi(pool).players} for pool in pools]
    model, rows = load_model(pools[0].gender), []
    for ours, pool in enumerate(pools):
        context = MatchContext(
            model,
            rating_named(None),
            pool.format,
            pool.format.overs,
            pool.competition,
            (pool.team, TEAMS[ours - 1]),
            Venue(),
        )
        first, second = usual_innings(context, usual_sides(context, [sides[ours], sides[ours - 1]]))
        steps = steps_of(first.batting, first.attack, first.setting)
        search = partial(search_orders, steps, first.setting, np.ones((11, 11), bool))
        assert search().proven
        score, win = (
            partial(expected_runs, steps, first.setting, np.arange(11)),
            partial(forecast, first, second, context.calibration),
        )
        rows.append([seconds(search), seconds(score, 500), seconds(win, 5)])
    for job, times in zip(
        ("proven best order", "one order's expected runs", "one win chance"), np.array(rows).T, strict=True
    ):
        print(f"{format} {job}: median {np.median(times) * 1e3:.3f} ms, slowest {times.max() * 1e3:.3f} ms")
    print(f"{format} peer, 50,000 simulated innings: {seconds(partial(simulate, first)) * 1e3:.0f} ms")


def process(arguments, **environment):
    """A whole command's seconds and peak MB. A small go-between starts it, as a child inherits its parent's peak."""
    launcher = (
        "import resource, subprocess, sys, time; start = time.perf_counter();"
        "subprocess.run(sys.argv[1:], check=True, capture_output=True);"
        "print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024)"
    )
    command = [sys.executable, "-c", launcher, sys.executable, "-m", "selector", *arguments]
    return tuple(map(float, subprocess.check_output(command, env=os.environ | environment).split()))


def time_commands(scratch):
    print("first run, compiling: {:.1f} s, {:.0f} MB".format(*process(MAIN_JOB, NUMBA_CACHE_DIR=f"{scratch}/cache")))
    for arguments in COMMANDS:
        times, peaks = zip(*(process(arguments) for _ in range(6)), strict=True)
        print(f"{' '.join(arguments)[:70]}: {median(times[1:]):.2f} s, {max(peaks[1:]):.0f} MB")


def orjson_into_pandas(path):
    import orjson
    import pandas as pd

    with zipfile.ZipFile(path) as archive:
        matches = ((name, orjson.loads(archive.read(name))) for name in archive.namelist() if name.endswith(".json"))
        return pd.DataFrame(
            (
                name,
                number,
                over["over"],
                b["batter"],
                b["bowler"],
                b["runs"]["batter"],
                b["runs"]["total"],
                "wickets" in b,
            )
            for name, match in matches
            for number, innings in enumerate(match["innings"])
            for over in innings.get("overs", ())
            for b in over["deliveries"]
        )


def time_update(path, scratch):
    for job in ("update, fitting included", "update with nothing new"):
        taken = process(
            ["update", "--only", "--from", path], SELECTOR_HOME=f"{scratch}/updated", NUMBA_CACHE_DIR=f"{scratch}/cache"
        )
        print("{}: {:.1f} s, {:.0f} MB".format(job, *taken))
    for arguments in WITH_HISTORY:
        first, again = (process(arguments, SELECTOR_HOME=f"{scratch}/updated") for _ in range(2))
        print("{}: first {:.1f} s, {:.0f} MB; then {:.2f} s, {:.0f} MB".format(" ".join(arguments), *first, *again))
    for job, parse in (("parsing and checking", Intake(None).read), ("peer, orjson into pandas", orjson_into_pandas)):
        start = time.perf_counter()
        parse(Path(path))
        print(f"{job}: {time.perf_counter() - start:.1f} s")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["SELECTOR_HOME"] = f"{scratch}/fresh"
        time_engine("t20")
        time_engine("odi")
        time_commands(scratch)
        for path in sys.argv[1:]:
            time_update(path, scratch)
