"""Sheets of past auctions, as the price model is fitted on them: each player as he stood on the day."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date

import numpy as np
from rapidfuzz import fuzz, process
from scipy.optimize import linear_sum_assignment

from selector.advice import Advice
from selector.auction.league import League
from selector.auction.prices.evidence import evidence_of
from selector.auction.prices.fit import PastAuction
from selector.cricket.arguments import Sheet
from selector.errors import SelectorError
from selector.identity.names import words
from selector.identity.resolver import NEAR_MISS
from selector.ratings.loading import load_model
from selector.sheets.assembly import roster_of, sheet_rows
from selector.sheets.pools import pool_options
from selector.sheets.rows import Row

MOST_LOTS = 5000
BY_INITIAL = 0.85  # what a likeness of initial and surname counts for, beside one of whole names


def _likeness(rows: Sequence[Row], others: Sequence[Row]) -> np.ndarray:
    """[row, other]: how alike their names are, to about 100; zero if they are unlike or their prices differ."""
    names = [[words(row.name) for row in each] for each in (rows, others)]
    whole = [[" ".join(name) for name in each] for each in names]
    short = [[f"{name[0][0]} {name[-1]}" for name in each] for each in names]
    by_initial = process.cdist(short[0], short[1], scorer=fuzz.ratio) * BY_INITIAL
    in_full = process.cdist(whole[0], whole[1], scorer=fuzz.token_sort_ratio)
    within = process.cdist(whole[0], whole[1], scorer=fuzz.token_set_ratio) * BY_INITIAL
    likeness = np.maximum.reduce([by_initial, in_full, within]) + in_full / 100
    for column in ("base_price", "price"):
        prices, other_prices = (np.array([row.values.get(column) for row in each], float) for each in (rows, others))
        likeness[np.abs(prices[:, None] - other_prices) > 0] = 0
    return np.asarray(likeness * (likeness >= NEAR_MISS))


def _joined(rows: list[Row], others: list[Row]) -> list[Row]:
    """The rows of two sheets of one auction, with each player's merged.

    A list and its results spell many names differently. Of namesakes, the earlier lot is the one that was sold.
    """
    likeness, rows = _likeness(rows, others), list(rows)
    pairs = zip(
        *linear_sum_assignment(likeness * (1 - 1e-7 * np.arange(len(rows))[:, None]), maximize=True), strict=True
    )
    same = {other: index for index, other in pairs if likeness[index, other]}
    for other, index in same.items():
        rows[index] = replace(rows[index], values=others[other].values | rows[index].values)
    return rows + [row for at, row in enumerate(others) if at not in same]


def lots_by_year(
    sheets: Sequence[Sheet], year: int | None, columns: Mapping[str, str], unit: str | None
) -> tuple[dict[int, list[Row]], list[str]]:
    """Everyone who was for sale, and notes. A sheet with no years is of `year`, or of the one that the others give."""
    tables = [sheet_rows([each], columns, unit, {})[0] for each in sheets]
    stated = {row.values["year"] for rows in tables for row in rows if row.values.get("year")}
    default_year, lots, notes = year or (min(stated) if len(stated) == 1 else None), dict[int, list[Row]](), []
    for rows in tables:
        by_season, dated = defaultdict[int, list[Row]](list), any(row.values.get("year") for row in rows)
        for row in (row for row in rows if not row.values.get("retained")):
            if season := row.values.get("year") if dated else default_year:
                by_season[season].append(replace(row, values=row.values | {"year": season}))
            elif dated:
                notes.append(f"{row.place} gives no year, so {row.name} is left out.")
            else:
                raise row.error(
                    "it does not say which season's auction it is from. Add a column 'year', or ", Advice("year"), "."
                )
        for season, found in by_season.items():
            if len(found) > MOST_LOTS:
                raise SelectorError(f"An auction has at most {MOST_LOTS:,} lots, and {season}'s lists {len(found):,}.")
            lots[season] = _joined(lots[season], found) if season in lots else found
    return {season: lots[season] for season in sorted(lots) if year in (None, season)}, notes


def past_auction(lots: Sequence[Row], league: League, held: date, purse: int) -> PastAuction:
    """An auction to fit on. Names are matched, and players rated, on the matches before its day."""
    rows = [replace(row, values=row.values | {"row": at}) for at, row in enumerate(lots)]
    found = roster_of(rows, pool_options(None, None, held, None, league.competition, league.preset, None), "")
    evidence = evidence_of(found.players, load_model(found.pool.gender, held), found.pool.competition)
    return PastAuction(held, purse, evidence, np.array([p.listing.price or 0 for p in found.players], float))
