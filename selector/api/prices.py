"""Refitting the model of auction prices."""

from collections.abc import Mapping
from pathlib import Path

from selector.api.inputs import check_not_an_input
from selector.auction.prices.past_auctions import lots_by_year
from selector.auction.prices.refit import PriceFit, model_path, refit
from selector.checking import public
from selector.cricket.arguments import Day, Source, day
from selector.errors import SelectorError
from selector.sheets.pools import sheets_in


@public
def fit_prices(
    results: Source,
    *,
    out: str | Path,
    league: str | Path = "ipl",
    year: int | None = None,
    held: Day = None,
    purse: str | int | None = None,
    columns: Mapping[str, str] | None = None,
    unit: str | None = None,
    overwrite: bool = False,
) -> PriceFit:
    """Move the default price model towards past auctions' results. Players are rated as of each auction's day.

    Args:
        results: Sheets with names and prices paid, and perhaps the lists, whose other players went unsold.
        out: The .json file to save the model in.
        league: "ipl", "wpl" or a TOML file of an auction's rules.
        year: Picks one season, or dates sheets that give none.
        held: The day of a single auction. By default, as in the league's rules for its year.
        purse: A team's full purse in that auction, with the same default.
        columns: What unusual headings mean, such as {"Fee": "price"}.
        unit: That of bare prices: "crore", "lakh" or "rupees".
        overwrite: Whether to replace `out` if it exists.
    """
    check_not_an_input(out, [results, league])
    path = model_path(out, overwrite)
    if not (sheets := sheets_in(results)):
        raise SelectorError("Give the results as one or more sheets, ending in .csv, .tsv or .xlsx.")
    return refit(*lots_by_year(sheets, year, columns or {}, unit), path, league, year, day(held), purse)
