"""The questions that a backtest asks, each beside its baselines, with bootstrap intervals."""

from collections.abc import Callable, Iterator
from functools import cache

import numpy as np
import pandas as pd
from scipy.stats import rankdata
from sklearn.linear_model import LogisticRegression

from selector.cricket.arrays import Floats
from selector.evaluation.baselines import Prototype, shrunk_career_rates
from selector.evaluation.players import DISCIPLINES, next_year, strong_competitions
from selector.evaluation.scores import Evaluation, Score
from selector.evaluation.walk import Year, faced_balls, results, year_matches
from selector.history import catalogue
from selector.history.progress import report

RESAMPLES = 1000
FEWEST_MATCHES = 30
OURS = "selector"
KIND_NAMES = {
    "international": "full members",
    "associate": "with Associates",
    "franchise": "franchise leagues",
    "domestic": "domestic",
}

Prototypes = Callable[[int], Prototype]


def _interval(draws: Floats) -> tuple[float, float]:
    low, high = np.nanquantile(draws, [0.025, 0.975]).tolist()
    return low, high


def _compared(
    question: str, sample: str, count: int, values: pd.Series, draws: pd.DataFrame, better: int
) -> Iterator[Score]:
    """`better` is 1 where a higher value is better, and -1 where a lower is."""
    yield Score(question, sample, OURS, count, float(values[OURS]), _interval(draws[OURS]))
    for method in values.index.drop(OURS):
        lead, leads = better * float(values[OURS] - values[method]), better * (draws[OURS] - draws[method])
        yield Score(
            question, sample, method, count, float(values[method]), _interval(draws[method]), lead, _interval(leads)
        )


def _means(
    question: str, sample: str, losses: pd.DataFrame, match: pd.Series | pd.Index, rng: np.random.Generator
) -> Iterator[Score]:
    """The mean of each method's column, resampling whole matches."""
    sums, sizes = losses.groupby(match).sum(), losses.groupby(match).size().to_numpy()
    times = rng.multinomial(len(sums), np.full(len(sums), 1 / len(sums)), RESAMPLES)
    draws = pd.DataFrame(times @ sums.to_numpy() / (times @ sizes)[:, None], columns=sums.columns)
    return _compared(question, sample, len(losses), losses.mean(), draws, -1)


def _balls(years: list[Year], prototype: Prototypes, rng: np.random.Generator) -> Iterator[Score]:
    for year in years:
        bare = Prototype.fit(year.records, year.format, year.year, players=False)
        losses = pd.DataFrame(
            {
                OURS: year.ball_losses(),
                "prototype": prototype(year.year).ball_losses,
                "without players": bare.ball_losses,
            }
        )
        yield from _means("Ball log loss", str(year.year), losses, year.records.balls["match"][losses.index], rng)


def _match_table(year: Year, prototype: Prototypes) -> pd.DataFrame:
    """The year's forecasts, with the baselines' chances. The prototype's weights are fitted on the year before."""
    records, format, last = year.records, year.format, year.year - 1
    won = results(records, year_matches(records, format, last))["won"].dropna()
    weights = LogisticRegression().fit(prototype(last).match_features(records, format, last).loc[won.index], won)
    features = prototype(year.year).match_features(records, format, year.year)
    rivals = {
        "prototype with Elo": weights.predict_proba(features)[:, 1],
        "Elo": 1 / (1 + np.exp(-features.iloc[:, -1])),
        "a coin": 0.5,
    }
    return year.match_forecasts().rename(columns={"chance": OURS}).assign(year=year.year, **rivals)


def _matches(years: list[Year], prototype: Prototypes, rng: np.random.Generator) -> Iterator[Score]:
    table = pd.concat(_match_table(year, prototype) for year in years)
    league = catalogue.competition(strong_competitions(years[0].records.gender, years[0].format)[0])
    in_league = table[table["competition"] == league.key]
    yearly = {str(year): rows for year, rows in table.groupby("year")}
    kinds = {KIND_NAMES[kind]: rows for kind, rows in table.groupby("kind")}
    leagues = {f"{league.name} {year}": rows for year, rows in in_league.groupby("year")} | {league.name: in_league}

    def samples(groups: dict[str, pd.DataFrame], needed: str) -> Iterator[tuple[str, pd.DataFrame]]:
        known = {sample: rows.dropna(subset=needed) for sample, rows in groups.items()}
        return ((sample, rows) for sample, rows in known.items() if len(rows) >= FEWEST_MATCHES)

    for sample, rows in samples(yearly | leagues, "won"):
        chances = rows[[OURS, "prototype with Elo", "Elo", "a coin"]]
        yield from _means(
            "Winner log loss", sample, -np.log(chances.where(rows["won"] == 1, 1 - chances, axis=0)), rows.index, rng
        )
    for sample, rows in samples(kinds | {league.name: in_league}, "won"):
        favourite = rows[OURS] > 0.5
        excess = rows[OURS].where(favourite, 1 - rows[OURS]) - (rows["won"] == favourite)
        yield from _means("Favourite's chance less its share of wins", sample, excess.to_frame(OURS), rows.index, rng)
    measures = {
        "First-innings total: bias": lambda rows: rows["mean"] - rows["total"],
        "First-innings total: mean error": lambda rows: (rows["mean"] - rows["total"]).abs(),
        "First-innings total: share in the 80% interval": lambda rows: rows["total"].between(rows["low"], rows["high"]),
    }
    for question, measure in measures.items():
        for sample, rows in samples({"all": table} | leagues, "total"):
            yield from _means(question, sample, measure(rows).to_frame(OURS), rows.index, rng)  # type: ignore[no-untyped-call]


def _spearman(table: Floats) -> Floats:
    """The rank correlation of each later column of table[..., player, column] with the first."""
    ranks = rankdata(table, axis=-2)
    ranks -= ranks.mean(axis=-2, keepdims=True)
    ranks /= np.linalg.norm(ranks, axis=-2, keepdims=True).clip(1e-9)
    return np.asarray((ranks[..., :1] * ranks[..., 1:]).sum(axis=-2))


def _players(years: list[Year], prototype: Prototypes, rng: np.random.Generator) -> Iterator[Score]:
    def rivals(year: Year) -> dict[str, Floats]:
        matches = year.records.matches
        past = matches[(matches["format"] == year.format.axis) & (matches["date"].dt.year < year.year)]
        career = shrunk_career_rates(year.records, faced_balls(year.records, past))
        return {"prototype": prototype(year.year).rates, "shrunk career rate": career}

    table = pd.concat(next_year(year, rivals(year)) for year in years)
    methods, found = [OURS, "prototype", "shrunk career rate"], []
    for (discipline, _), rows in table.groupby(["discipline", "year"]):
        figures = rows[["result", *methods]].to_numpy()
        found.append(
            (discipline, len(rows), _spearman(figures), _spearman(rng.choice(figures, (RESAMPLES, len(rows)))))
        )
    for sample, disciplines in {**{each: [each] for each in DISCIPLINES}, "both": DISCIPLINES}.items():
        if chosen := [each[1:] for each in found if each[0] in disciplines]:
            counts, values, draws = zip(*chosen, strict=True)
            means = (pd.Series(np.mean(values, axis=0), methods), pd.DataFrame(np.mean(draws, axis=0), columns=methods))
            yield from _compared("Next year's players: rank correlation", sample, sum(counts), *means, 1)


def backtest(years: list[Year], seed: int) -> Evaluation:
    records, format, rng = years[0].records, years[0].format, np.random.default_rng(seed)
    prototype = cache(lambda year: Prototype.fit(records, format, year))
    questions, scores = (_balls, _matches, _players), list[Score]()
    for done, question in enumerate(questions):
        report("Scoring", done, len(questions))
        scores += question(years, prototype, rng)
    return Evaluation(tuple(scores), tuple(year.year for year in years), records.gender, format)
