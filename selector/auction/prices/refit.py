"""Refitting the price model on a user's own auction results."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date
from pathlib import Path

import numpy as np
from scipy.stats import spearmanr

from selector.advice import Advice, Message
from selector.auction.league_file import read_league
from selector.auction.prices.file import Coefficients
from selector.auction.prices.fit import PastAuction, fit_layers
from selector.auction.prices.model import Appeal, Market, PriceModel
from selector.auction.prices.past_auctions import past_auction
from selector.errors import SelectorError
from selector.history.files import destination
from selector.sheets.rows import Row
from selector.sheets.settings import is_settings

RIDGE, FEW_SALES = 15, 150  # the ridge towards the default's weights, and the number of sales at which it doubles
TOP_SHARE = 0.2  # of a purse: about what an auction's dearest player costs
MOST_AUCTIONS = 20


@dataclass(frozen=True)
class FittedAuction:
    year: int
    held: date
    purse: int
    listed: int
    sold: int
    before: float | None  # rank correlation of the default's prices with those paid; None if either are all alike
    after: float | None  # that of the refit, which has seen them


@dataclass(frozen=True)
class PriceFit:
    path: str
    cutoff: date  # the day of the latest auction that it has seen
    auctions: tuple[FittedAuction, ...]
    notes: tuple[str, ...]


def _rank_correlation(coefficients: Coefficients, auction: PastAuction) -> float | None:
    sold, paid = auction.prices > 0, auction.prices[auction.prices > 0]
    counts = len(paid), float(sold @ auction.evidence.columns["overseas"])
    places, overseas = (round(count / coefficients.filled) for count in counts)
    market = Market(round(paid.sum() / coefficients.spent), places, overseas, auction.purse)
    expected = Appeal(coefficients, auction.evidence, 0 * auction.prices).prices(market, sold | True).expected[sold]
    return float(spearmanr(expected, paid)[0]) if np.ptp(expected) and np.ptp(paid) else None


def _day_and_purse(
    league: str | Path, year: int, lots: Sequence[Row], held: date | None, purse: int | None, notes: list[str]
) -> tuple[date, int]:
    """An auction's day and purse: as given, or as that year's rules have them, or presumed."""
    dearest = max(lots, key=lambda row: row.values.get("price") or 0)
    if not (top := dearest.values.get("price")):
        raise SelectorError(
            f"No row of {year} has a price paid. Add the results, or name their column with ", Advice("columns"), "."
        )
    rules = read_league(league)
    if not is_settings(league):
        with suppress(SelectorError):  # the presets are of recent years only
            rules = read_league(league, year)
    if not (purse := purse or (rules.purse if rules.year == year else None)):
        purse = round(top / TOP_SHARE)
        notes.append(
            Message(
                f"The purse of {year} is taken as {rules.text(purse)}, from the highest price. See ",
                Advice("purse"),
                ".",
            )
        )
    if top > purse:
        raise dearest.error(
            f"{dearest.name} cost {rules.text(top)}, more than a whole purse of {rules.text(purse)}. Check ",
            Advice("purse"),
            ", ",
            Advice("league"),
            " and ",
            Advice("unit"),
            ".",
        )
    if not (held := held or (rules.held if rules.year == year else None)):
        held = date(year, 1, 1)
        notes.append(Message(f"The auction of {year} is taken to be on {held}. See ", Advice("held"), "."))
    return held, int(purse)


def model_path(out: str | Path, overwrite: bool) -> Path:
    """Refuses a name that the model could not be saved under, before any work is done."""
    path = Path(out).expanduser()
    if path.suffix.lower() != ".json":
        raise SelectorError(f"Cannot save a price model as '{path.name}': end the name in .json.")
    destination(path, overwrite)
    return path


def refit(
    lots: Mapping[int, Sequence[Row]],
    notes: list[str],
    path: Path,
    league: str | Path,
    year: int | None,
    held: date | None,
    purse: str | int | None,
) -> PriceFit:
    """Fits on each season's `lots`, shrunk towards the default model, and saves the result at `path`."""
    rules = read_league(league)
    if not 0 < len(lots) <= MOST_AUCTIONS:
        found = f"no sale of {year}" if year else f"{len(lots)}"
        raise SelectorError(f"A fit takes from 1 to {MOST_AUCTIONS} auctions, and the sheets have {found}.")
    if len(lots) > 1 and (held or purse):
        raise SelectorError(
            Advice("held"),
            " and ",
            Advice("purse"),
            " are of one auction, and the sheets have several. Pick one with ",
            Advice("year"),
            ".",
        )
    given = held, None if purse is None else rules.money(purse)
    days_and_purses = {season: _day_and_purse(league, season, rows, *given, notes) for season, rows in lots.items()}
    auctions = {season: past_auction(rows, rules, *days_and_purses[season]) for season, rows in lots.items()}
    prior = PriceModel.default().coefficients
    sales = [int(np.count_nonzero(auction.prices)) for auction in auctions.values()]
    fitted = replace(
        prior,
        cutoff=max(prior.cutoff, *(auction.held for auction in auctions.values())),
        sales=prior.sales + sum(sales),
        layers=fit_layers(list(auctions.values()), prior.layers, RIDGE * (1 + FEW_SALES / sum(sales))),
    )
    summaries = tuple(
        FittedAuction(
            season,
            auction.held,
            auction.purse,
            len(auction.prices),
            sold,
            _rank_correlation(prior, auction),
            _rank_correlation(fitted, auction),
        )
        for (season, auction), sold in zip(auctions.items(), sales, strict=True)
    )
    PriceModel(fitted).write(path)
    return PriceFit(str(path), fitted.cutoff, summaries, tuple(notes))
