"""All that the user says of an auction, besides its list."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from selector.cricket.arguments import Day, Names, RuleTexts, Source
from selector.errors import SelectorError
from selector.planning.squad_search import MOST_ABSENCE
from solvers.programme import SECONDS


@dataclass(frozen=True)
class AuctionOptions:
    """The keywords of `selector.Auction`, which `api/keywords.py` describes."""

    league: str | Path = "ipl"
    year: int | None = None
    purse: str | float | None = None
    purses: Mapping[str, str | float] = field(default_factory=dict)
    squads: Source | None = None
    as_of: Day = None
    columns: Mapping[str, str] | None = None
    unit: str | None = None
    level: str | None = None
    ids: Mapping[str | int, str] | None = None
    team: str | None = None
    rules: RuleTexts = ()
    include: Names = ()
    exclude: Names = ()
    max_bids: Mapping[str, str | float] = field(default_factory=dict)
    availability: Mapping[str, str | float] = field(default_factory=dict)
    prices: Mapping[str, str | float] = field(default_factory=dict)
    price_model: str | Path | None = None
    absence: float = 0.1
    rating: str | None = None
    seed: int = 0
    seconds: float = SECONDS

    def __post_init__(self) -> None:
        if not 0 <= self.absence <= MOST_ABSENCE:
            raise SelectorError(f"The chance of a player's absence is from 0 to {MOST_ABSENCE}, not {self.absence:g}.")
