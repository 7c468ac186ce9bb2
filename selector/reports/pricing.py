"""The report of a refit of the price model."""

from selector.advice import Advice, Message
from selector.reports.text import Part, fixed, plain, table
lazy from selector.auction.prices.refit import PriceFit


def price_fit_report(fit: PriceFit) -> list[Part]:
    rows = [
        (
            auction.year,
            auction.held,
            auction.listed,
            auction.sold,
            *(
                None if correlation is None else fixed(correlation, 2)
                for correlation in (auction.before, auction.after)
            ),
        )
        for auction in fit.auctions
    ]
    return [
        plain(f"Saved the price model as {fit.path}", "bold"),
        plain(Message("Give it to an auction with ", Advice("price_model"), ".")),
        "",
        table(("Season", "Held", ">Listed", ">Sold", ">Default", ">Refit"), rows, "Auctions"),
        plain("Rank correlations with the prices paid. The refit has seen these sales, which flatters it.", "dim"),
        *(plain(note, "dim") for note in fit.notes),
    ]
