"""What the questions of one backtest share, and the bootstrap that compares methods."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from zlib import crc32

import numpy as np
import pandas as pd

from selector.cricket.arrays import Flags, Floats
from selector.cricket.errors import TooLittleHistoryError
from selector.evaluation.baselines import Prototype
from selector.evaluation.scores import Curve, Score
from selector.evaluation.walk import Year, strong_competitions
from selector.history import catalogue
from selector.history.progress import report
from selector.ratings.registry import NAMES, Rating

RESAMPLES = 1000
FEWEST_MATCHES = 30
BINS = 8

Findings = Iterator[Score | Curve]


def _interval(draws: Floats) -> tuple[float, float]:
    low, high = np.nanquantile(draws, [0.025, 0.975]).tolist()
    return low, high


def compared(question: str, sample: str, count: int, values: pd.Series, draws: pd.DataFrame, better: int) -> Findings:
    """The first method leads the rest. `better` is 1 where higher is better, -1 where lower is, and 0 for neither."""
    ours = values.index[0]
    for method in values.index:
        own = (question, sample, method, count, float(values[method]), _interval(draws[method]))
        if method == ours or not better:
            yield Score(*own)
        else:
            low, high = _interval(better * (draws[ours] - draws[method]))
            yield Score(*own, better * float(values[ours] - values[method]), (low, high), low <= 0 <= high)


def curve(event: str, method: str, chances: Floats, happened: Floats | Flags) -> Curve:
    bins = np.array_split(np.argsort(np.asarray(chances), kind="stable"), min(BINS, len(chances)))
    forecast, seen = (tuple(float(np.asarray(each)[own].mean()) for own in bins) for each in (chances, happened))
    return Curve(event, method, forecast, seen, len(bins[-1]))


@dataclass
class Trial:
    years: list[Year]
    seed: int
    notes: dict[str, None] = field(default_factory=dict)  # in order, each once
    _prototypes: dict[int, Prototype] = field(default_factory=dict)
    _forecasts: dict[str, pd.DataFrame] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.records, self.format, self.rating = self.years[0].records, self.years[0].format, self.years[0].rating

    def possible(self, attempt: Callable[[Year], object]) -> bool:
        """Whether a method can be trained for every year. If not, a note says why."""
        try:
            for year in self.years:
                attempt(year)
        except TooLittleHistoryError as error:
            self.notes[f"Left out. {error}"] = None
            return False
        return True

    @cached_property
    def ratings(self) -> list[Rating]:
        """The one under test, and then the rest."""
        for year in self.years:
            self.rating.scores(year.model, self.format)
        rest = [Rating(name) for name in NAMES if name != self.rating.name]
        return [self.rating, *(each for each in rest if self.possible(lambda y: each.scores(y.model, y.format)))]  # noqa: B023

    def prototype(self, year: int) -> Prototype:
        if year not in self._prototypes:
            report(f"Fitting the prototype for {year}", 0, None)
            self._prototypes[year] = Prototype.fit(self.records, self.format, year)
            report(f"Fitting the prototype for {year}", 1, 1)
        return self._prototypes[year]

    def forecasts(self, rating: Rating) -> pd.DataFrame:
        """`Year.match_forecasts` for all the years."""
        if rating.name not in self._forecasts:
            self._forecasts[rating.name] = pd.concat(y.match_forecasts(rating).assign(year=y.year) for y in self.years)
        return self._forecasts[rating.name]

    @property
    def league(self) -> catalogue.Competition:
        return catalogue.competition(strong_competitions(self.records.gender, self.format)[0])

    def samples(self, match: pd.Series) -> Iterator[tuple[str, pd.Series]]:
        """For rows from the strong competitions: all of them, and the foremost league's if it is not all."""
        yield "strong competitions", match >= 0
        own = match.map(self.records.matches["competition"]) == self.league.key
        if match[own].nunique() >= FEWEST_MATCHES and not own.all():
            yield self.league.name, own

    def rng(self, *subject: str) -> np.random.Generator:
        """The same draws for the same table, whatever else is asked."""
        return np.random.default_rng([self.seed, crc32(" ".join(subject).encode())])

    def means(
        self,
        question: str,
        sample: str,
        table: pd.DataFrame,
        match: pd.Series | pd.Index,
        better: int = -1,
        over: pd.DataFrame | None = None,
        power: float = 1,
    ) -> Findings:
        """Each method's mean, or its sum over the sum of `over`, to a power. Whole matches are resampled."""
        sums, sizes = (
            each.astype(float).groupby(match).sum() for each in (table, table.notna() if over is None else over)
        )
        times = self.rng(question, sample).multinomial(len(sums), np.full(len(sums), 1 / len(sums)), RESAMPLES)
        draws = pd.DataFrame(times @ sums.to_numpy() / (times @ sizes.to_numpy()).clip(1e-9), columns=sums.columns)
        return compared(
            question, sample, len(table), (sums.sum() / sizes.sum().clip(1e-9)) ** power, draws**power, better
        )
