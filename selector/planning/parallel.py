"""Long jobs, spread over cores or a cluster."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date
from functools import partial

from selector.advice import Advice
from selector.cricket.formats import Gender
from selector.errors import SelectorError
from selector.history.progress import report
from selector.ratings.loading import load_model
from solvers.parallel import Item, ParallelError, Result, cores, parallel_map


@contextmanager
def _user_errors() -> Iterator[None]:
    try:
        yield
    except ParallelError as error:
        raise SelectorError(str(error)) from error


def cores_for(jobs: int | None) -> int:
    with _user_errors():
        return cores(jobs)


def spread(
    function: Callable[[Item], Result],
    items: Iterable[Item],
    doing: str,
    *,
    jobs: int | None = None,
    scheduler: str | None = None,
) -> list[Result]:
    """`solvers.parallel.mapped`, with the user's errors and a progress bar that says what it is `doing`."""
    with _user_errors():
        return parallel_map(function, items, jobs=jobs, scheduler=scheduler, progress=partial(report, doing))


@dataclass(frozen=True)
class Edition:
    """Which matches a machine's model rests on. A worker reads its own model, which must be like the caller's."""

    gender: Gender
    as_of: date
    matches: int

    @staticmethod
    def here(gender: Gender) -> Edition:
        model = load_model(gender)
        return Edition(gender, model.as_of, model.matches)

    def check(self) -> None:
        if (local := Edition.here(self.gender)) != self:
            raise SelectorError(
                f"A worker has {local.matches:,} {self.gender.possessive} matches to {local.as_of}, ",
                f"and you have {self.matches:,} to {self.as_of}. ",
                "Start the workers with SELECTOR_HOME at your data folder or a copy of it, or use ",
                Advice("jobs", 1),
                " and no scheduler.",
            )
