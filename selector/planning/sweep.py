"""Many scenarios: scored here while that is quicker, and else in batches on other cores or a cluster."""

from collections.abc import Callable, Sequence
from functools import partial
from time import thread_time
from typing import TypeVar

from selector.advice import Message
from selector.cricket.formats import Gender
from selector.cricket.scenario import Scenario
from selector.errors import SelectorError
from selector.history.progress import report
from selector.planning.parallel import Edition, cores_for, spread

SCORING = "Scoring the scenarios"
TRIAL_SECONDS = 1.5  # for which a sweep is timed
WORTH_SHARING = 8.0  # seconds of work left, which repay the start of other processes
BATCHES_A_CORE, CLUSTER_BATCHES, SMALLEST_BATCH = 2, 64, 4  # few, as each one sets the match up again

T = TypeVar("T")
Scorer = Callable[[Scenario], T]
Numbered = Sequence[tuple[int, Scenario]]  # from 1; or 0 for one that is alone


def swept[T](
    scenarios: Sequence[Scenario],
    score: Scorer[T],
    set_up: Callable[[], Scorer[T]],
    gender: Gender,
    jobs: int | None,
    scheduler: str | None,
) -> list[T]:
    """Each scenario's `score`. A worker gets the same function from `set_up`."""
    cores, numbered = cores_for(jobs), list(enumerate(scenarios, start=int(len(scenarios) > 1)))
    done = _score_locally(score, numbered, cores) if scheduler is None else []
    if rest := numbered[len(done) :]:
        count = BATCHES_A_CORE * cores if scheduler is None else CLUSTER_BATCHES
        size = max(-(-len(rest) // count), SMALLEST_BATCH)
        batches = [rest[start : start + size] for start in range(0, len(rest), size)]
        work = partial(_batch, Edition.here(gender), set_up)
        done += [each for batch in spread(work, batches, SCORING, jobs=jobs, scheduler=scheduler) for each in batch]
    return done


def _score_locally[T](score: Scorer[T], numbered: Numbered, cores: int) -> list[T]:
    """Scores the first scenarios in this process, until the rest look slow enough to be worth sharing out."""
    done = [_scored(score, *numbered[0])]
    start = thread_time()  # after the first, which may have had kernels to compile
    for number, scenario in numbered[1:]:
        spent, left = thread_time() - start, len(numbered) - len(done)
        if cores > 1 and left > SMALLEST_BATCH and spent >= TRIAL_SECONDS and spent / len(done) * left >= WORTH_SHARING:
            break
        done.append(_scored(score, number, scenario))
        report(SCORING, number, len(numbered))
    return done


def _batch[T](edition: Edition, set_up: Callable[[], Scorer[T]], batch: Numbered) -> list[T]:
    edition.check()
    score = set_up()
    return [_scored(score, *each) for each in batch]


def _scored[T](score: Scorer[T], number: int, scenario: Scenario) -> T:
    try:
        return score(scenario)
    except SelectorError as error:
        if number:
            error.args = (Message(f"In scenario {number}, '{(scenario.name or scenario.summary)[:60]}': ", error),)
        raise
