"""Times the best N sides, NSGA-II, squads, what-ifs and conflicts, each beside its peer. Needs no download.

python benchmarks/choosing.py [--peer PYTHON] [--seed N] [lineups] [fronts] [squads] [whatifs] [conflicts]

PYTHON is an interpreter that has pydfs-lineup-optimizer 3.6.1. The seed makes new pools.
"""

import argparse
import json
import subprocess
import tempfile
import time
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from pymoo.algorithms.moo.nsga2 import NSGA2
from pymoo.core.problem import Problem
from pymoo.core.repair import Repair
from pymoo.indicators.hv import HV
from pymoo.operators.crossover.ux import UniformCrossover
from pymoo.operators.mutation.bitflip import BitflipMutation

import selector
from selector.planning.options import SelectionOptions, selection_problem
from solvers.variation import repaired

ROLE_RULES = ["keepers >= 1", "batters >= 3", "all_rounders >= 1", "bowlers >= 3"]
PEER_SECONDS = 60


def timed(job):
    start = time.perf_counter()
    return job(), time.perf_counter() - start


def invented_sheet(folder, size, rng):
    """Better players cost more, so that a budget binds."""
    roles = np.resize(["batter", "bowler", "all-rounder", "keeper", "batter", "bowler", "batter", "bowler"], size)
    bat = rng.gamma(6, 5, size) * np.where(roles == "bowler", 0.35, 1)
    bowl = rng.gamma(6, 5, size) * np.isin(roles, ["bowler", "all-rounder"])
    price = ((bat + bowl) / 5 * rng.lognormal(0, 0.25, size)).round(1).clip(0.3)
    table = {
        "name": [f"Player {n}" for n in range(size)],
        "role": roles,
        "value": (bat + bowl).round(2),
        "price": price,
    }
    path = Path(folder) / f"pool-{size}.csv"
    pd.DataFrame(table | {"bat": bat.round(1), "bowl": bowl.round(1)}).to_csv(path, index=False)
    return path


def lineups(folder, rng, peer):
    def best():
        found = selector.pick_xis(selector.pool(sheet), top=100, rating="value", budget=90, rules=ROLE_RULES)
        return [lineup.objective for lineup in found.lineups]

    for turn in range(4):
        sheet = invented_sheet(folder, 200, rng)
        values, seconds = timed(best)
        if turn:  # the first loads the kernels
            print(f"Best 100 of 200, reading the sheet included: {seconds:.2f} s")
        if turn and peer:
            theirs = json.loads(
                subprocess.check_output([peer, Path(__file__).with_name("lineups_peer.py"), sheet, "90", "100"])
            )
            same = np.allclose(values, theirs["values"], atol=1e-6, rtol=0)
            times = theirs["seconds"] / seconds
            print(f"  pydfs: {theirs['seconds']:.1f} s, {times:.0f} times as long; the same values: {same}")


def pymoo_seconds(limits, scores, share_of, wanted, seed):
    """How long pymoo's NSGA-II, with the same repair, takes to reach a hypervolume over all that it has met."""
    rng, count = np.random.default_rng(seed), scores.shape[1]
    guide = scores / scores.std(axis=1, keepdims=True)

    class Sides(Problem):
        def _evaluate(self, flags, out, *args, **kwargs):
            sums = flags @ limits.weights.T
            out["F"], out["G"] = (
                -(flags @ scores.T),
                np.maximum(limits.least - sums, sums - limits.most).max(axis=1) - 1e-6,
            )

    class Mend(Repair):
        def _do(self, _, flags, **kwargs):
            members = np.argsort(rng.random(flags.shape) - flags, axis=1)[:, : limits.size]
            mended, _ = repaired(members, limits, rng.dirichlet([0.7, 0.7], len(flags)) @ guide)
            flags = np.zeros(flags.shape, bool)
            np.put_along_axis(flags, mended, True, axis=1)
            return flags

    first = rng.random((100, count)).argsort(axis=1) < limits.size
    search = NSGA2(100, sampling=first, crossover=UniformCrossover(), mutation=BitflipMutation(), repair=Mend())
    search.setup(Sides(n_var=count, n_obj=2, n_ieq_constr=1, vtype=bool), termination=("n_gen", 10**6), seed=seed)
    spent, met = 0, np.empty((0, 2))
    while spent < PEER_SECONDS and search.has_next():
        spent += timed(search.next)[1]
        met = np.unique(np.vstack([met, -search.opt.get("F")[search.opt.get("feas")]]), axis=0)
        if share_of(met) >= wanted - 1e-12:
            break
    return spent, share_of(met)


def front_of(size, folder, rng):
    pool, options = selector.pool(invented_sheet(folder, size, rng)), {"objectives": "bat,bowl", "budget": 80}

    def searched(**how):
        return np.array([list(point.objectives.values()) for point in selector.front(pool, **how, **options).front])

    exact, seconds = timed(partial(searched, method="exact", seconds=600))
    volume = HV(ref_point=-exact.min(axis=0))

    def share_of(found):
        return volume(-found) / volume(-exact) if len(found) else 0

    print(f"Pool of {size}: the exact front has {len(exact)} sides, in {seconds:.1f} s")
    selector.front(pool, **options)
    limits, rows = selection_problem(pool, selector.Fixture(), SelectionOptions(budget=80), engine=False).limits, []
    scores = np.array([[float(dict(player.facts)[name]) for player in pool.players] for name in ("bat", "bowl")])
    for seed in range(10):
        found, seconds = timed(partial(searched, seed=seed))
        theirs = (
            pymoo_seconds(limits, scores, share_of, share_of(found), seed) if seed < 3 or size < 100 else (np.nan,) * 2
        )
        rows.append(
            (
                share_of(found),
                seconds,
                *theirs,
                pymoo_seconds(limits, scores, share_of, 0.995, seed)[0] if seed < 3 else np.nan,
            )
        )
    share, ours, theirs, reached, to_target = np.nanmean(rows, axis=0)
    print(f"  ours {share:.3%} in {ours:.2f} s; pymoo {reached:.3%} in {theirs:.1f} s, 99.5% in {to_target:.1f} s")


def fronts(folder, rng, peer):
    for size in (30, 130, 600):
        front_of(size, folder, rng)


def squads(folder, rng, peer):
    for format, teams in (("t20", ("England", "Australia")), ("odi", ("South Africa", "New Zealand"))):
        both = [selector.team(team, format=format) for team in teams]
        players = rng.permutation(np.array([*both[0].players, *both[1].players], object))[:60]
        pool, fixtures = (
            replace(both[0], players=tuple(players)),
            [selector.Fixture(rivals) for rivals in ("India", "Pakistan", "Sri Lanka")],
        )
        selector.squad(both[0], size=12)  # which loads the kernels
        _, seconds = timed(partial(selector.squad, pool, fixtures))
        print(f"{format} squad of 15 from {len(pool.players)}, three opponents: {seconds:.1f} s")


def whatifs(folder, rng, peer):
    pool = selector.team("Sunrisers Hyderabad")
    sides = [[pool.players[place].key for place in rng.permutation(len(pool.players))[:11]] for _ in range(1000)]

    def study(fixture):
        return list(map(selector.WhatIf(pool, fixture).score, sides))

    for fixture in (selector.Fixture("RR", "Jaipur"), selector.Fixture("RR", "Jaipur", bat="first")):
        _, seconds = timed(partial(study, fixture))
        print(f"1,000 random lineups, {'toss known' if fixture.bat else 'before the toss'}: {seconds:.1f} s")


def conflicts(folder, rng, peer):
    harmless = ["batters >= 2", "bowlers >= 2", "all_rounders <= 4", "keepers <= 2"]
    club = selector.team("RCB")
    cases = {
        "a budget, 600 players": (
            selector.pool(invented_sheet(folder, 600, rng)),
            {"rating": "value", "budget": 12, "rules": harmless},
        ),
        "overseas players": (
            club,
            {"include": [player.name for player in club.players if player.overseas][:5], "rules": harmless},
        ),
        "positions and overs": (
            selector.team("England", format="odi"),
            {
                "rules": [
                    *harmless,
                    "Root bats 3",
                    "Brook bats 4",
                    "Rashid bowls 10",
                    "Duckett bats 3-4",
                    "include Duckett",
                ]
            },
        ),
    }
    for name, (pool, options) in cases.items():
        for _ in range(2):
            start = time.perf_counter()
            with suppress(selector.NoLegalTeamError):
                selector.pick_xi(pool, **options)
                raise AssertionError("there was no conflict")
        print(f"A conflict of {name}: {time.perf_counter() - start:.2f} s")


if __name__ == "__main__":
    jobs, parser = (
        {job.__name__: job for job in (lineups, fronts, squads, whatifs, conflicts)},
        argparse.ArgumentParser(),
    )
    parser.add_argument("jobs", nargs="*")
    parser.add_argument("--peer")
    parser.add_argument("--seed", type=int, default=0)
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        for job in asked.jobs or jobs:
            jobs[job](scratch, np.random.default_rng(asked.seed), asked.peer)
