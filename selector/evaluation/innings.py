"""Backtests of each method's forecast of a batter's runs and a bowler's wickets in his next innings."""

import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression

from selector.cricket.arrays import Floats
from selector.cricket.formats import DISCIPLINES, SIDE
from selector.cricket.innings import CLASS_STARTS, ClassForecasts, class_of
from selector.evaluation.trial import Findings, Trial, curve
from selector.evaluation.walk import BacktestYear, each, strong_matches
from selector.match.fixtures import UsualSide, named_players
from selector.match.individual import batters_runs, bowlers_wickets, calibrated
from selector.ratings.classes.attributes import OUTCOMES, attributes, past_innings
from selector.ratings.indices.markov import cached_chains, innings_forecast
from selector.ratings.registry import CLASSIFIERS, Rating

PRIOR_INNINGS = 5  # innings at the overall mean that are added to each career, to shrink its mean
BASELINE_YEARS = 4


class NextInnings:
    """The year's innings in the strong competitions, in one discipline."""

    def __init__(self, year: BacktestYear, discipline: str) -> None:
        self.year, self.discipline = year, discipline
        innings = past_innings(year.records, year.format, discipline, ())
        strong = strong_matches(year.records, year.format)
        earlier = strong[strong["date"].dt.year.between(year.year - BASELINE_YEARS, year.year - 1)]
        self.rows = innings[innings["match"].isin(year.strong.index)]
        self.earlier = innings[innings["match"].isin(earlier.index)]

    def engine_means(self, rating: Rating) -> Floats:
        """[innings]: the engine's expected runs or wickets under a rating, before calibration."""
        year, rows = self.year, self.rows
        numbers, positions = rows["player"].to_numpy(), rows["position"].fillna(SIDE).clip(upper=SIDE).to_numpy(int)
        groups, means = rows.groupby(["match", "side"]).indices, np.zeros(len(rows))

        def fill(key: tuple[int, int]) -> None:
            (match, side), places = key, groups[key]
            context = year.context(match, rating)
            others = UsualSide.of(
                context, 1 - side, named_players(context, dict.fromkeys(year.named[match, 1 - side], ""))
            )
            players = list(map(year.player, numbers[places], positions[places], strict=True))
            if self.discipline == "batting":
                means[places] = batters_runs(context, side, players, positions[places].tolist(), others)
            else:
                means[places] = bowlers_wickets(context, side, players, others)

        each(f"Innings of {year.year} by {rating.name}", fill, groups, year.jobs)
        return means

    def by_rating(self, rating: Rating) -> ClassForecasts:
        """A rating's forecast of each innings.

        A classifier sees the records up to the day before. The other ratings know nothing after 1 January.
        """
        year, format, discipline = self.year, self.year.format, self.discipline
        if rating.name in CLASSIFIERS:
            table = attributes(year.records, self.rows, discipline, format, rating.ahp)
            return rating.classifiers(year.model, format)[discipline].forecast(table)
        if (rating.name, discipline) == ("markov", "batting"):
            return innings_forecast(cached_chains(year.model, format), year.model_rows[self.rows["player"]], order=2)
        chasing = self.rows["chasing"].to_numpy(float)
        return calibrated(self.engine_means(rating), chasing, year.records.gender, format, discipline)

    def baselines(self) -> dict[str, ClassForecasts]:
        """Each baseline's forecasts, by name, fitted on the strong competitions' last BASELINE_YEARS.

        A career mean is counted up to the day before the innings.
        """
        (outcome, played), both = OUTCOMES[self.discipline], pd.concat([self.earlier, self.rows])
        known, seen = len(self.earlier), self.earlier["outcome"].to_numpy()
        career = self.year.records.cards.before(both, ["player", "format"], [outcome, played])
        mean = ((career[outcome] + PRIOR_INNINGS * seen.mean()) / (career[played] + PRIOR_INNINGS)).to_numpy()
        terms = {"a constant": [], "career mean": [mean]}
        if self.discipline == "batting":
            terms["career mean and position"] = [mean, *(both["position"] == at for at in range(2, SIDE + 1))]
        found = {}
        for name, columns in terms.items():
            table = np.column_stack([np.ones(len(both)), *columns])
            classes = LogisticRegression(solver="newton-cholesky").fit(table[:known], class_of(seen, self.discipline))
            chances = np.zeros((len(self.rows), len(CLASS_STARTS[self.discipline])))
            chances[:, classes.classes_] = classes.predict_proba(table[known:])
            found[name] = ClassForecasts(table[known:] @ np.linalg.lstsq(table[:known], seen)[0], chances)
        return found


def next_innings(trial: Trial) -> Findings:
    """Each method's root mean square error and log loss for runs and for wickets, and calibration curves."""
    years = [year for year in trial.years if len(year.strong)]
    for discipline in DISCIPLINES if years else ():
        played, figure = [NextInnings(year, discipline) for year in years], OUTCOMES[discipline][0]
        rows = pd.concat(each.rows for each in played)
        made = [{rating.name: each.by_rating(rating) for rating in trial.ratings} | each.baselines() for each in played]
        forecasts = {
            name: ClassForecasts(*map(np.concatenate, zip(*(part[name] for part in made), strict=True)))
            for name in made[0]
        }
        seen = class_of(rows["outcome"].to_numpy(), discipline)
        errors = pd.DataFrame({name: (part.expected - rows["outcome"]) ** 2 for name, part in forecasts.items()})
        given = {name: part.chances[range(len(seen)), seen].clip(1e-4) for name, part in forecasts.items()}
        measures = {
            "root mean square error": (errors, 0.5),
            "log loss of the classes": (-np.log(pd.DataFrame(given, rows.index)), 1),
        }
        for name, (table, power) in measures.items():
            for sample, part in trial.samples(rows["match"]):
                yield from trial.means(
                    f"Next innings' {figure}: {name}", sample, table[part], rows["match"][part], power=power
                )
        for name in dict.fromkeys(name for name in (trial.rating.name, *CLASSIFIERS) if name in forecasts):
            yield curve(
                f"{CLASS_STARTS[discipline][1]} {figure} or more", name, 1 - forecasts[name].chances[:, 0], seen > 0
            )
