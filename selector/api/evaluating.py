"""Backtests of the product's forecasts."""

from collections.abc import Sequence
from datetime import date

from selector.cricket.errors import SelectorError
from selector.cricket.formats import Format, Gender
from selector.cricket.names import names_in
from selector.evaluation.backtest import backtest
from selector.evaluation.scores import Evaluation, Question
from selector.evaluation.walk import Year, year_matches
from selector.history import store
from selector.history.records import load_records
from selector.ratings.registry import Rating, rating_named
from selector.ratings.shelf import load_model


def evaluate(
    years: Sequence[int] = (),
    *,
    questions: str | Sequence[str] = (),
    format: str = "t20",
    gender: str = "male",
    rating: str | Rating | None = None,
    seed: int = 0,
) -> Evaluation:
    """Score each year's forecasts, made by a model fitted on its 1 January, beside the baselines.

    The default is the last two years of the history, and every question. `rating` is the one that leads each table.
    """
    chosen, sex, rate = Format.parse(format), Gender.parse(gender), rating_named(rating)
    asked = [Question.parse(question) for question in names_in(questions)] or list(Question)
    records = load_records(store.required("A backtest"), sex)
    if records is None:
        raise SelectorError(f"Your history has no {sex.possessive} matches. Add some with `selector update`.")
    years = sorted(set(years)) or [records.last_date.year - 1, records.last_date.year]
    for year in years:
        if any(year_matches(records, chosen, each).empty for each in range(year - 2, year + 1)):
            raise SelectorError(
                f"Testing {year} needs {sex.possessive} {chosen.name} matches in it and the two years before."
            )
    return backtest(
        [Year(records, chosen, year, load_model(sex, date(year, 1, 1)), rate) for year in years], asked, seed
    )
