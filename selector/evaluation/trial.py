"""What the questions of one backtest share, and the bootstrap that compares methods."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import TypeVar
from zlib import crc32

import numpy as np
import pandas as pd

from selector.cricket.arrays import Flags, Floats
from selector.errors import TooLittleHistoryError
from selector.evaluation.baselines import Prototype
from selector.evaluation.scores import Curve, MethodScore
from selector.evaluation.walk import BacktestYear, each, strong_competitions
from selector.history import catalogue
from selector.ratings.cache import records_of
from selector.ratings.registry import NAMES, Rating

RESAMPLES = 1000
FEWEST_MATCHES = 30
BINS = 8
MOST_FITS = 3  # at once, as each takes much memory

T = TypeVar("T")
Findings = Iterator[MethodScore | Curve]


def _interval(draws: Floats) -> tuple[float, float]:
    low, high = np.nanquantile(draws, [0.025, 0.975]).tolist()
    return low, high


def compared(question: str, sample: str, count: int, values: pd.Series, draws: pd.DataFrame, better: int) -> Findings:
    """The first method leads the rest. `better` is 1 where higher is better, -1 where lower is, and 0 for neither."""
    ours = values.index[0]
    for method in values.index:
        score = (question, sample, method, count, float(values[method]), _interval(draws[method]))
        if method == ours or not better:
            yield MethodScore(*score)
        else:
            low, high = _interval(better * (draws[ours] - draws[method]))
            yield MethodScore(*score, better * float(values[ours] - values[method]), (low, high), low <= 0 <= high)


def curve(event: str, method: str, chances: Floats, happened: Floats | Flags) -> Curve:
    bins = np.array_split(np.argsort(np.asarray(chances), kind="stable"), min(BINS, len(chances)))
    forecast, seen = (
        tuple(float(np.asarray(values)[places].mean()) for places in bins) for values in (chances, happened)
    )
    return Curve(event, method, forecast, seen, len(bins[-1]))


@dataclass
class Trial:
    years: list[BacktestYear]
    seed: int
    notes: set[str] = field(default_factory=set)
    _prototypes: dict[tuple[int, bool], Prototype] = field(default_factory=dict)
    _forecasts: dict[str, pd.DataFrame] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.records, self.format, self.rating = self.years[0].records, self.years[0].format, self.years[0].rating
        self._fits = min(self.years[0].jobs or MOST_FITS, MOST_FITS)

    def possible(self, stage: str, methods: Sequence[T], train: Callable[[T, BacktestYear], object]) -> list[T]:
        """The methods that can be trained for every year. For any other, a note says why not."""

        def attempt(year: BacktestYear, method: T) -> str:
            try:
                train(method, year)
            except TooLittleHistoryError as error:
                return f"Left out. {error}"
            return ""

        faults = []
        for year in self.years:
            _ = records_of(year.model, "A backtest").cards  # once, before the threads share them
            faults.append(each(f"{stage} for {year.year}", partial(attempt, year), methods, self._fits))
        self.notes |= {fault for entry in faults for fault in entry if fault}
        return [method for method, entry in zip(methods, zip(*faults, strict=True), strict=True) if not any(entry)]

    @cached_property
    def ratings(self) -> list[Rating]:
        """The rating under test, and then every other that can be trained."""
        for year in self.years:
            self.rating.scores(year.model, self.format)
        rest = [Rating(name) for name in NAMES if name != self.rating.name]
        return [
            self.rating,
            *self.possible("Training the ratings", rest, lambda rating, year: rating.scores(year.model, year.format)),
        ]

    def prototypes(self, years: Iterable[int], players: bool = True) -> list[Prototype]:
        wanted = [(year, players) for year in years]
        missing = [key for key in dict.fromkeys(wanted) if key not in self._prototypes]
        fit = partial(Prototype.fit, self.records, self.format)
        fitted = each("Fitting the prototype", lambda key: fit(*key), missing, self._fits)
        self._prototypes |= zip(missing, fitted, strict=True)
        return [self._prototypes[key] for key in wanted]

    def forecasts(self, rating: Rating) -> pd.DataFrame:
        """`BacktestYear.match_forecasts` for all the years."""
        if rating.name not in self._forecasts:
            self._forecasts[rating.name] = pd.concat(y.match_forecasts(rating).assign(year=y.year) for y in self.years)
        return self._forecasts[rating.name]

    @property
    def league(self) -> catalogue.Competition:
        return catalogue.competition(strong_competitions(self.records.gender, self.format)[0])

    def samples(self, match: pd.Series) -> Iterator[tuple[str, pd.Series]]:
        """For rows from the strong competitions: all of them, and the foremost league's if it is not all."""
        yield "strong competitions", match >= 0
        in_league = match.map(self.records.matches["competition"]) == self.league.key
        if match[in_league].nunique() >= FEWEST_MATCHES and not in_league.all():
            yield self.league.name, in_league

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
            frame.astype(float).groupby(match).sum() for frame in (table, table.notna() if over is None else over)
        )
        times = self.rng(question, sample).multinomial(len(sums), np.full(len(sums), 1 / len(sums)), RESAMPLES)
        draws = pd.DataFrame(times @ sums.to_numpy() / (times @ sizes.to_numpy()).clip(1e-9), columns=sums.columns)
        return compared(
            question, sample, len(table), (sums.sum() / sizes.sum().clip(1e-9)) ** power, draws**power, better
        )
