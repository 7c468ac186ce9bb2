"""Numbers and sums of money as people write them."""

import re
from collections.abc import Sequence

CRORE, LAKH = 10**7, 10**5
LONGEST_AMOUNT = 100  # characters
LARGEST_AMOUNT = 10**13  # a squad's sum stays under 1e15, the most that the solver takes
UNITS = {
    **dict.fromkeys(("cr", "crore", "crores"), CRORE),
    **dict.fromkeys(("l", "lakh", "lakhs", "lac", "lacs"), LAKH),
}

AMOUNT = re.compile(r"([-+]?)(?:₹|rs\.?|inr|\$|£|€)? ?([0-9.,]{1,24}(?:e[-+]?[0-9]{1,2})?) ?(?:([a-z]{1,6})\.?|₹)?")
GROUPED = re.compile(r"[1-9][0-9]{0,2}(,[0-9]{2,3})*,[0-9]{3}(\.[0-9]+)?")
# As in 20.000.000 or 20 000. A single point is a decimal point.
OTHER_GROUPING = re.compile(r"(?<![0-9.,])[0-9]{1,3}(?:(?:\.[0-9]{2,3})+\.|(?:[ '][0-9]{2,3})*[ '])[0-9]{3}(?![0-9])")
DECIMAL_COMMA = re.compile(r"[0-9]+,[0-9]+")


def _parts(text: str) -> tuple[str, str, str]:
    """An amount's sign, digits and unit, all empty if the text is no amount."""
    if len(text) > LONGEST_AMOUNT:
        return "", "", ""
    text = " ".join(text.lower().replace("\u2212", "-").split()).removesuffix("/-")
    parts = AMOUNT.fullmatch(OTHER_GROUPING.sub(lambda found: re.sub(r"\D", "", found[0]), text))
    return (parts[1], parts[2], parts[3] or "") if parts else ("", "", "")


def has_unit(text: str) -> bool:
    return _parts(text)[2] in UNITS


def comma_is_decimal(cells: Sequence[str]) -> bool | None:
    """Whether a column writes 9.5 as 9,5. None if it has commas, and they could as well mark thousands."""
    digits = [found for cell in cells if "," in (found := _parts(cell)[1])]
    if any(DECIMAL_COMMA.fullmatch(each) and not GROUPED.fullmatch(each) for each in digits):
        return True
    return None if digits and all(DECIMAL_COMMA.fullmatch(each) for each in digits) else False


def amount(text: str, decimal_comma: bool | None = None) -> float:
    """Parses a number or a sum in rupees, such as 61.5, "2 Cr", "₹75 lakh" or "50,00,000". Raises ValueError."""
    sign, digits, unit = _parts(text)
    if DECIMAL_COMMA.fullmatch(digits) and (decimal_comma or not GROUPED.fullmatch(digits)):
        digits = digits.replace(",", ".")
    elif GROUPED.fullmatch(digits):
        digits = digits.replace(",", "")
    if unit and unit not in UNITS:
        raise ValueError(unit)
    number = float(sign + digits)
    if abs(number := float(round(number * UNITS[unit])) if unit else number) >= LARGEST_AMOUNT:
        raise ValueError(number)
    return number


def share_of(text: str) -> float:
    """Parses a share from 0 to 1, such as 0.6 or "60%". Raises ValueError."""
    share = amount(text.rstrip("% "), decimal_comma=True) / (100 if text.endswith("%") else 1)
    if not 0 <= share <= 1:
        raise ValueError(text)
    return share


def number_text(number: float) -> str:
    return f"{number:.4f}".rstrip("0").rstrip(".")


def money_text(money: float) -> str:
    if abs(money) >= CRORE:
        return f"{number_text(money / CRORE)} cr"
    return f"{number_text(money / LAKH)} lakh" if abs(money) >= LAKH else number_text(money)
