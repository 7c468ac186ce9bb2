"""A backtest: each question, with every method beside the simple baselines."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import partial
from threading import Lock

from selector.cricket.formats import Format, Gender
from selector.errors import SelectorError
from selector.evaluation import balls, calibration, in_play, innings, matches, players, selection
from selector.evaluation.scores import Curve, Evaluation, MethodScore, Question
from selector.evaluation.trial import Findings, Trial
from selector.evaluation.walk import BacktestYear, year_matches
from selector.history import store
from selector.history.records import load_records
from selector.planning.parallel import Edition, cores_for, spread
from selector.ratings.loading import load_model
from selector.ratings.registry import Rating

QUESTIONS: dict[Question, Callable[[Trial], Findings]] = {
    Question.INNINGS: innings.next_innings,
    Question.PLAYERS: players.next_year,
    Question.RATINGS: calibration.calibration,
    Question.BALLS: balls.ball_outcomes,
    Question.WINNERS: matches.winners,
    Question.TOTALS: matches.totals,
    Question.LIVE: in_play.in_play,
    Question.SELECTION: selection.selection,
}
# The questions in a part share their fits or their forecasts, and so are best asked of one worker.
PARTS = (
    (Question.INNINGS,),
    (Question.PLAYERS, Question.RATINGS, Question.BALLS),
    (Question.WINNERS, Question.TOTALS),
    (Question.LIVE,),
    (Question.SELECTION,),
)
_ONE_PART = Lock()  # at a time in a Dask worker, whose threads would otherwise each hold the history


@dataclass(frozen=True)
class Backtest:
    years: tuple[int, ...]  # none for the last two of the history
    format: Format
    gender: Gender
    rating: Rating  # that leads each table
    seed: int
    jobs: int | None

    def run(self, questions: Sequence[Question], scheduler: str | None) -> Evaluation:
        """Here, or in parts on the workers of a Dask `scheduler`."""
        cores_for(self.jobs)
        store.required("A backtest")
        if scheduler is None:
            return backtest(self._years(), questions, self.seed)
        work = partial(self._on_worker, Edition.here(self.gender))
        return joined(spread(work, parts_of(questions), "Testing", scheduler=scheduler))

    def _on_worker(self, edition: Edition, questions: Sequence[Question]) -> Evaluation:
        edition.check()
        with _ONE_PART:
            return self.run(questions, None)

    def _years(self) -> list[BacktestYear]:
        whose, format = self.gender.possessive, self.format
        if (records := load_records(store.required("A backtest"), self.gender)) is None:
            raise SelectorError(f"Your history has no {whose} matches. Add some with `selector update`.")
        years = sorted(set(self.years)) or [records.last_date.year - 1, records.last_date.year]
        for year in years:
            if any(year_matches(records, format, each).empty for each in range(year - 2, year + 1)):
                raise SelectorError(
                    f"Testing {year} needs {whose} {format.name} matches in it and the two years before."
                )
        models = {year: load_model(self.gender, date(year, 1, 1)) for year in years}
        return [BacktestYear(records, format, year, model, self.rating, self.jobs) for year, model in models.items()]


def backtest(years: list[BacktestYear], questions: Sequence[Question], seed: int) -> Evaluation:
    trial = Trial(years, seed)
    found = [finding for question, ask in QUESTIONS.items() if question in questions for finding in ask(trial)]
    return Evaluation(
        tuple(each for each in found if isinstance(each, MethodScore)),
        tuple(each for each in found if isinstance(each, Curve)),
        trial.rating.name,
        tuple(year.year for year in years),
        trial.records.gender,
        trial.format,
        tuple(sorted(trial.notes)),
    )


def parts_of(questions: Sequence[Question]) -> list[list[Question]]:
    return [wanted for part in PARTS if (wanted := [question for question in part if question in questions])]


def joined(parts: Sequence[Evaluation]) -> Evaluation:
    """The backtest of all the questions, from those of `parts_of` them."""
    return replace(
        parts[0],
        scores=tuple(score for part in parts for score in part.scores),
        calibration=tuple(curve for part in parts for curve in part.calibration),
        notes=tuple(sorted({note for part in parts for note in part.notes})),
    )
