"""What a backtest finds."""

from dataclasses import dataclass

from selector.cricket.formats import Format, Gender
from selector.cricket.lineup import Tabular


@dataclass(frozen=True)
class Score:
    question: str
    sample: str
    method: str
    count: int
    value: float
    interval: tuple[float, float]  # 95%, by the bootstrap
    lead: float | None = None  # how much better Selector is than this method
    lead_interval: tuple[float, float] | None = None  # 95%, paired


@dataclass(frozen=True)
class Evaluation(Tabular):
    scores: tuple[Score, ...]
    years: tuple[int, ...]
    gender: Gender
    format: Format

    def _rows(self) -> tuple[Score, ...]:
        return self.scores
