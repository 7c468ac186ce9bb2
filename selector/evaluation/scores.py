"""What a backtest finds."""

from dataclasses import dataclass

from selector.cricket.formats import Choice, Format, Gender
from selector.cricket.lineup import Tabular


class Question(Choice):
    INNINGS = "innings"
    PLAYERS = "players"
    RATINGS = "ratings"
    BALLS = "balls"
    WINNERS = "winners"
    TOTALS = "totals"
    LIVE = "live"
    SELECTION = "selection"


@dataclass(frozen=True)
class MethodScore:
    question: str
    sample: str
    method: str
    count: int
    value: float
    interval: tuple[float, float]  # 95%, by the bootstrap
    lead: float | None = None  # how much better the rating under test is than this method
    lead_interval: tuple[float, float] | None = None  # 95%, paired
    within_noise: bool | None = None  # whether that interval holds zero


@dataclass(frozen=True)
class Curve:
    """Forecasts in bins of equal size, beside how often the event then happened."""

    event: str
    method: str
    forecast: tuple[float, ...]
    happened: tuple[float, ...]
    count: int  # in each bin


@dataclass(frozen=True)
class Evaluation(Tabular):
    scores: tuple[MethodScore, ...]
    calibration: tuple[Curve, ...]
    rating: str  # the one under test
    years: tuple[int, ...]
    gender: Gender
    format: Format
    notes: tuple[str, ...]

    def _rows(self) -> tuple[MethodScore, ...]:
        return self.scores
