"""Backtests of the product's forecasts."""

from collections.abc import Sequence

from selector.checking import public
from selector.cricket.arguments import Names
from selector.cricket.formats import Format, Gender
from selector.evaluation.backtest import Backtest
from selector.evaluation.scores import Evaluation, Question
from selector.identity.names import names_in
from selector.ratings.registry import Rating, rating_named


@public
def evaluate(
    years: Sequence[int] = (),
    *,
    questions: Names = (),
    format: str = "t20",
    gender: str = "male",
    rating: str | Rating | None = None,
    seed: int = 0,
    jobs: int | None = None,
    scheduler: str | None = None,
) -> Evaluation:
    """Score each year's forecasts, made by a model fitted on its 1 January, beside the baselines.

    Args:
        years: Those to test. By default, the last two of the history.
        questions: Any of innings, players, ratings, balls, winners, totals, live and selection. By default, all.
        format: "t20" or "odi".
        gender: "male" or "female".
        rating: The one that leads each table.
        seed: For the bootstrap's intervals.
        jobs: How many cores to use, here or on each worker. By default, all. The results are the same.
        scheduler: The address of a Dask cluster to run on.
    """
    test = Backtest(tuple(years), Format.parse(format), Gender.parse(gender), rating_named(rating), seed, jobs)
    return test.run([Question.parse(question) for question in names_in(questions)] or list(Question), scheduler)
