"""A backtest: each question, with every method beside the simple baselines."""

from collections.abc import Callable, Sequence

from selector.evaluation import balls, in_play, innings, matches, players, selection
from selector.evaluation.scores import Curve, Evaluation, Question, Score
from selector.evaluation.trial import Findings, Trial
from selector.evaluation.walk import Year

QUESTIONS: dict[Question, Callable[[Trial], Findings]] = {
    Question.INNINGS: innings.next_innings,
    Question.PLAYERS: players.next_year,
    Question.BALLS: balls.ball_outcomes,
    Question.WINNERS: matches.winners,
    Question.TOTALS: matches.totals,
    Question.LIVE: in_play.in_play,
    Question.SELECTION: selection.selection,
}


def backtest(years: list[Year], questions: Sequence[Question], seed: int) -> Evaluation:
    trial = Trial(years, seed)
    found = [finding for question, ask in QUESTIONS.items() if question in questions for finding in ask(trial)]
    return Evaluation(
        tuple(each for each in found if isinstance(each, Score)),
        tuple(each for each in found if isinstance(each, Curve)),
        trial.rating.name,
        tuple(year.year for year in years),
        trial.records.gender,
        trial.format,
        tuple(trial.notes),
    )
