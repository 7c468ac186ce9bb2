"""A column of money, in whole rupees. A unit is never guessed."""

from collections.abc import Sequence
from typing import Any

from selector.cricket.money import CRORE, LAKH, UNITS, amount, comma_is_decimal, has_unit
from selector.errors import SelectorError
from selector.identity.names import squashed
from selector.sheets.cells import STATUSES, meaning

RUPEES = dict.fromkeys(("rupees", "rupee", "rs", "inr"), 1)
IN_LAKH = {"20", "30", "40", "50", "75", "100", "125", "150", "200"}  # the IPL's base prices
HIGHEST_PRICE = 1000 * CRORE


class UnclearUnitError(ValueError):
    """Its argument is a cell that has no unit, and is too small to be rupees for certain."""


def unit_named(text: str | None) -> int | None:
    """The rupees in the unit that the user names, or None if he names none."""
    if text and squashed(text) not in UNITS | RUPEES:
        raise SelectorError(f"Unknown unit '{text[:40]}'. Use crore, lakh or rupees.")
    return (UNITS | RUPEES)[squashed(text)] if text else None


def infer_unit(base_prices: Sequence[str]) -> int | None:
    """Lakh, if the column holds several of the IPL's own base prices and nothing else."""
    return LAKH if len(distinct := set(base_prices) - {""}) >= 4 and distinct <= IN_LAKH else None


def parse_prices(cells: Sequence[str], heading_unit: int | None, default_unit: int | None) -> dict[str, Any]:
    """Each distinct cell's value: rupees, a status such as "retained", None, or the ValueError from parsing it.

    A cell's own unit comes first, then `heading_unit`. Bare numbers of a lakh or more are rupees; a column with
    smaller ones is in `default_unit`. Units are in rupees.
    """
    comma, values, bare = comma_is_decimal(cells), dict[str, Any]({"": None}), {}
    for cell in dict.fromkeys(filter(None, cells)):
        try:
            # Nobody bids thousands of crores, so there the comma of "2,125" is a decimal point.
            number = amount(cell, comma or (comma is None and heading_unit == CRORE))
            values[cell] = round(number) if number >= 0 else ValueError("a sum of money, not below 0")
            if number > 0 and not has_unit(cell):
                bare[cell] = number
        except ValueError:
            values[cell] = meaning(STATUSES, cell) or ValueError("a sum of money, such as 2 Cr, 75 lakh or 50,00,000")
    small = next((cell for cell, number in bare.items() if number < LAKH), None)
    if (unit := heading_unit or (default_unit if small else 1)) is None:
        raise UnclearUnitError(small)
    for cell, number in bare.items():
        rupees = round(number * unit)
        values[cell] = rupees if unit == 1 or rupees <= HIGHEST_PRICE else ValueError("in the same unit as its column")
    return values
