"""The same results in this process, in others and on a Dask cluster on the loopback address."""

import os
import socket
import sys
from dataclasses import replace
from datetime import date

import pytest
from joblib import effective_n_jobs

import selector
from selector.cricket.formats import Gender
from selector.planning import sweep
from selector.planning.parallel import Edition, spread
from solvers.parallel import ParallelError, cores, parallel_map
from tests.squads import mumbai

MOVES = [selector.Scenario(promote={"Hardik": position}) for position in range(1, 4)]


def test_results_come_in_order_wherever_they_are_made(scheduler):
    for place in ({"jobs": 1}, {"threads": True}, {"scheduler": scheduler}):
        assert parallel_map(abs, range(0, -20, -1), **place) == list(range(20))
        assert parallel_map(abs, [], **place) == []
        assert parallel_map(effective_n_jobs, [None] * 2, **place) == [1, 1]  # as a library within the work would ask
        with pytest.raises(ValueError, match="'six'"):
            parallel_map(int, ["4", "six"], **place)


def test_one_job_stays_in_this_process_and_more_leave_it():
    assert parallel_map(lambda _: os.getpid(), range(2), jobs=1) == [os.getpid()] * 2
    assert (os.getpid() in parallel_map(lambda _: os.getpid(), range(2))) == (cores(None) == 1)


@pytest.mark.parametrize("listening", [False, True])
def test_a_scheduler_that_does_not_answer_is_given_up(monkeypatch, listening):
    pytest.importorskip("distributed")
    monkeypatch.setattr("solvers.cluster.PATIENCE", 0.1)
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        if listening:
            silent.listen()
        with pytest.raises(ParallelError, match="No Dask scheduler answers"):
            parallel_map(abs, [1], scheduler=f"tcp://127.0.0.1:{silent.getsockname()[1]}")


def test_a_worker_that_lacks_a_module_says_which(scheduler):
    with pytest.raises(ParallelError, match="lacks the module no_such_module"):
        parallel_map(__import__, ["no_such_module"], scheduler=scheduler)


def test_bad_places_are_the_users_errors(monkeypatch):
    with pytest.raises(selector.SelectorError, match="1 or more"):
        selector.evaluate(jobs=0)
    with pytest.raises(ParallelError, match=r"empty|needs Dask"):
        parallel_map(abs, [1], scheduler=" ")
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(selector.SelectorError, match=r"cricket-selector\[dask\]"):
        spread(abs, [1], "Working", scheduler=" ")


def test_a_worker_with_other_matches_is_refused():
    with pytest.raises(selector.SelectorError, match="SELECTOR_HOME"):
        replace(Edition.here(Gender.MALE), as_of=date(2020, 1, 1)).check()


def test_a_sweep_is_the_same_on_a_cluster(scheduler):
    pool, listed = mumbai(), [*MOVES, selector.Scenario(injure=["Bumrah"], par=160), *MOVES]
    alone = selector.whatif(pool, scenarios=listed, seed=3, jobs=1)
    assert selector.whatif(pool, scenarios=listed, seed=3, scheduler=scheduler).scenarios == alone.scenarios
    with pytest.raises(selector.UnknownNameError, match="In scenario 4"):
        selector.whatif(pool, scenarios=[*MOVES, selector.Scenario(injure=["Zqcx"])], scheduler=scheduler)


@pytest.mark.parametrize(("seconds_each", "shared_out"), [(0.001, False), (0.1, False), (1.0, True)])
def test_only_a_long_sweep_starts_other_processes(monkeypatch, seconds_each, shared_out):
    scored, sent = [], []
    monkeypatch.setattr(sweep, "thread_time", lambda: seconds_each * len(scored))
    monkeypatch.setattr(sweep, "cores_for", lambda jobs: 2)
    monkeypatch.setattr(sweep, "spread", lambda work, batches, *_, **__: sent.extend(batches) or map(work, batches))

    def score(scenario):
        scored.append(scenario)
        return scenario.name

    names = list(map(str, range(50)))
    listed = [selector.Scenario(name=name) for name in names]
    assert sweep.swept(listed, score, lambda: score, Gender.MALE, None, None) == names
    assert bool(sent) == shared_out


def test_a_backtest_is_the_same_on_a_cluster(league, scheduler, monkeypatch):
    monkeypatch.setattr("selector.evaluation.trial.NAMES", ("blend",))  # the other ratings only take longer
    asked = {"questions": "totals, balls", "seed": 3}
    alone = selector.evaluate([2021], **asked, jobs=1)
    assert {score.question for score in alone.scores} >= {"First-innings total: bias", "Ball log loss"}
    assert selector.evaluate([2021], **asked, scheduler=scheduler) == alone
