"""The keywords that several public functions share, for editors and for help().

Each family's are gathered in one options object, which has their defaults.
"""

from collections.abc import Mapping
from pathlib import Path
from typing import TypedDict

from selector.cricket.arguments import Day, Names, RuleTexts, Source
from selector.ratings.registry import Rating


class SelectionKeywords(TypedDict, total=False):
    """For `SelectionOptions`.

    Args:
        rules: Texts such as "spinners >= 2" or "Kohli bats 3", or TOML files of them.
        preset: A competition's own rules: "t20", "odi", a key such as "ipl", or a TOML file. By default, the pool's.
        include: Players who must be picked.
        exclude: Players who must not be.
        keeper: The player who keeps wicket.
        budget: The most that a sheet's prices may add up to, such as "90cr".
        free: Whether anyone may bat anywhere and bowl a full quota.
        rating: A rating's name, or one from `rating()`. With "value", a side is worth the sum of that column.
        seed: For the random parts of the search.
        seconds: The time limit of each search.
    """

    rules: RuleTexts
    preset: str | Path | None
    include: Names
    exclude: Names
    keeper: str | None
    budget: str | float | None
    free: bool
    rating: str | Rating | None
    seed: int
    seconds: float


class BidderKeywords(TypedDict, total=False):
    """For `AuctionOptions`: the user's own view, which may change while an auction is under way.

    Args:
        team: The user's team, which sets the purse and the retained players.
        rules: Texts such as "spinners in squad >= 4", or TOML files of them.
        include: Players who must be bought.
        exclude: Players who must not be.
        max_bids: By player, the most that you will bid.
        availability: By player, the share of the season that he is at hand for, such as 0.6 or "60%".
        prices: By player, your own forecast of his price.
        price_model: A file from `fit_prices`.
        absence: The chance that a player misses a match.
        rating: A rating's name. With "value", a side is worth the sum of that column.
        seed: For draws and simulations.
        seconds: The time limit of each search.
    """

    team: str | None
    rules: RuleTexts
    include: Names
    exclude: Names
    max_bids: Mapping[str, str | float]
    availability: Mapping[str, str | float]
    prices: Mapping[str, str | float]
    price_model: str | Path | None
    absence: float
    rating: str | None
    seed: int
    seconds: float


class AuctionKeywords(BidderKeywords, total=False):
    """For `AuctionOptions`: how an auction opens, as well as the user's view.

    Args:
        league: "ipl", "wpl" or a TOML file of an auction's rules.
        year: The season. By default, the list's, or else the latest.
        purse: What the user's team has left to spend, such as "45cr".
        purses: The same, by other team.
        squads: A sheet of the players whom the teams already have.
        as_of: Use nothing dated on or after this day.
        columns: What the list's unusual headings mean, such as {"Fee": "price"}.
        unit: That of bare prices: "crore", "lakh" or "rupees".
        level: Where the list's figures were made, such as "ipl".
        ids: By a row's name or number, a Cricsheet id or "new".
    """

    league: str | Path
    year: int | None
    purse: str | float | None
    purses: Mapping[str, str | float]
    squads: Source | None
    as_of: Day
    columns: Mapping[str, str] | None
    unit: str | None
    level: str | None
    ids: Mapping[str | int, str] | None
