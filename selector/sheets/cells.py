"""Parsers of cells, for each kind of column. One raises ValueError with what the cell should have been."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import date, timedelta
from typing import Any

lazy import pandas as pd

from selector.cricket.formats import MOST_OVERS, PHASES, SIDE, Gender
from selector.cricket.headings import BATTING, BOWLING, FIELDING
from selector.cricket.money import amount, comma_is_decimal, share_of
from selector.cricket.player import Role, Style
from selector.identity.names import squashed

Parser = Callable[[str], Any]

NOT_STATED = frozenset(
    {
        *("", "-", "--", "\u2013", "\u2014", "?", "n/a", "na", "n.a.", "nan", "null", "none", "unknown", "tbc", "tbd"),
        *("not mentioned", "not available", "dnb", "tdnb", "inf", "∞", "#n/a", "#div/0!"),
    }
)
PHASE_COLUMNS = tuple(f"most_{phase}_overs" for phase in PHASES)
RATES = ("batting_average", "batting_strike_rate", "bowling_average", "economy", "bowling_strike_rate")
# Nothing is worked out from these, and spreadsheets turn best figures such as 5/18 into dates.
UNREAD = ("high_score", "best_bowling", "hundreds", "fifties", "ducks", "maidens")
FIGURES = tuple(column for column in BATTING | BOWLING | FIELDING if column not in UNREAD)
RETAINED, SOLD, UNSOLD = "retained", "sold", "unsold"
SPREADSHEET_EPOCH, A_CENTURY = date(1899, 12, 30), timedelta(36525)

# Each pattern is searched for in the cell's letters, run together. The first that is found wins.
ANSWERS = {"^(y|yes|true|10?|x)$": True, "^(n|no|false|00?)$": False}
TICKS = "✓✔✅☑✈†"
ROLES = {
    "keep|^wk|wk$": Role.KEEPER,
    "allround|^(ar|all?)$": Role.ALL_ROUNDER,
    "bat": Role.BATTER,
    "bowl|spin|pace|seam|fast": Role.BOWLER,
    "open|order$|finisher": Role.BATTER,
}
HANDS = {"^(l$|lh|left(?!arm))|lefthand": "left", "^(r$|rh|right(?!arm))|righthand": "right"}
STYLES = {
    "spin|break|orthodox|googly|chinaman|slow(?!medium)|^(ob|lbg?|sl[aoc]|lws|os|ls)$": Style.SPIN,
    "pace|fas|medium|seam|cutter|^[rl]a?(f|m|fm|mf)$": Style.PACE,
    "^(right|left)arm(bowler)?$|^(doesnot|doesnt)bowl$|keep": None,
}
GENDERS = {"^(f|w|female|wom[ae]ns?|girls?|ladies)$": Gender.FEMALE, "^(m|male|m[ae]ns?|boys?)$": Gender.MALE}
CAPS = {"^(uncapped|u|associate|a)$": False, "^(capped|c)$": True}
STATUSES = {"^(retained|retention|traded)$": RETAINED, "^(unsold|notsold)$": UNSOLD, "^(sold|rtm|bought)$": SOLD}
ORIGINS = {"^(overseas|foreign|foreigner|os)$": True, "^(indian|india|domestic|local|home)$": False}


def meaning(meanings: dict[str, Any], cell: str) -> Any:
    """The value of the first pattern that is found in the cell's letters, or None if none is."""
    return next((value for pattern, value in meanings.items() if re.search(pattern, squashed(cell))), None)


def _word_parser(meanings: dict[str, Any], choices: str) -> Parser:
    """A parser of one of several words. `choices` lists them for the error."""

    def parse(cell: str) -> Any:
        if not any(re.search(pattern, squashed(cell)) for pattern in meanings):
            raise ValueError(choices)
        return meaning(meanings, cell)

    return parse


def _yes_no_parser(others: dict[str, bool], choices: str = "yes or no") -> Parser:
    """A parser of yes or no, which also takes a tick and the words in `others`."""
    return lambda cell: cell[0] in TICKS or _word_parser(ANSWERS | others, choices)(cell)


def _parse_style(cell: str) -> Any:
    """A bowling style. Where a cell lists several, the first is his usual one."""
    with suppress(ValueError):
        return _word_parser(STYLES, "")(re.split("[,;]", cell)[0]) or meaning(STYLES, cell)
    return _word_parser(STYLES, "pace or spin")(cell)


def _integer_parser(least: int, most: int) -> Parser:
    def parse(cell: str) -> int:
        if (digits := re.fullmatch(r"([0-9]{1,2})([.,]0{1,2})?", cell)) and least <= int(digits[1]) <= most:
            return int(digits[1])
        raise ValueError(f"a whole number from {least} to {most}")

    return parse


def _parse_number(text: str, least: float, most: float, expected: str, decimal_comma: bool | None = True) -> float:
    with suppress(ValueError):
        if least <= (number := amount(text, decimal_comma)) <= most:
            return number
    raise ValueError(expected)


def _parse_overs(cell: str) -> float:
    """Overs such as "30.4", as a number of balls."""
    if not (parts := re.fullmatch(r"([0-9]{1,3}(?:,?[0-9]{3})?)(?:[.,]([0-5])0?)?", cell)):
        raise ValueError("overs and balls, such as 30.4")
    return 6.0 * int(parts[1].replace(",", "")) + int(parts[2] or 0)


def _parse_share(cell: str) -> float:
    answer = meaning(ANSWERS | {"^(full|available)$": True, "^unavailable$": False}, cell)
    if answer is not None and not re.search("[0-9]", cell):
        return float(answer)
    with suppress(ValueError):
        return share_of(cell)
    raise ValueError("a share of the season, such as 0.6 or 60%")


def _parse_year(cell: str) -> int:
    if not (found := re.fullmatch(r"(?:[A-Za-z]+ )?((?:19|20)[0-9]{2})(?:[.,]0+|[-/][0-9]{2,4})?", cell)):
        raise ValueError("a year, such as 2025 or 2024/25")
    return int(found[1])


def _birth_date_parser(cells: Sequence[str]) -> Parser:
    """A parser for this column's dates.

    An ambiguous date is read with the day first; the matching of names allows for the other order.
    """
    days = {cell: SPREADSHEET_EPOCH + timedelta(int(cell)) for cell in cells if re.fullmatch("[0-9]{5}", cell)}
    for year_first in (True, False):
        texts = [cell for cell in set(cells) - days.keys() if len(cell) > 5 and cell[:4].isdigit() == year_first]
        parsed = pd.to_datetime(texts, format="mixed", dayfirst=not year_first, errors="coerce", utc=True)
        days |= {cell: day.date() for cell, day in zip(texts, parsed, strict=True) if day.year > 1800}

    def born(cell: str) -> date:
        if cell not in days:
            raise ValueError("a date, such as 1997-01-31 or 31/01/1997")
        day = days[cell]
        return day - A_CENTURY if day > date.today() else day  # a year of two digits

    return born


PARSERS: dict[str, Parser] = {
    "role": _word_parser(ROLES, "batter, keeper, all-rounder or bowler"),
    "hand": _word_parser(HANDS, "left or right"),
    "style": _parse_style,
    "keeper": _yes_no_parser({"keeper$|^wk$": True}),
    "overseas": _yes_no_parser(ORIGINS),
    "lapsed": _yes_no_parser({}),
    "retained": _yes_no_parser({"^retained$": True, "^released$": False}),
    "capped": _yes_no_parser(CAPS, "capped or uncapped"),
    "gender": _word_parser(GENDERS, "male or female"),
    "status": _word_parser(STATUSES, "sold, unsold or retained"),
    **dict.fromkeys(("highest_position", "lowest_position"), _integer_parser(1, SIDE)),
    **dict.fromkeys(("most_overs", *PHASE_COLUMNS), _integer_parser(0, MOST_OVERS // 5)),
    **dict.fromkeys(("earliest_over", "latest_over"), _integer_parser(1, MOST_OVERS)),
    **dict.fromkeys(RATES, lambda cell: _parse_number(cell.rstrip("*"), 0, 10_000, "a number, not below 0")),
    "position": lambda cell: _parse_number(cell, 1, SIDE, f"a position from 1 to {SIDE}"),
    "age": lambda cell: _parse_number(re.sub(r"(?i) ?y.*", "", cell), 0, 100, "an age in years"),
    "overs": _parse_overs,
    "availability": _parse_share,
    "year": _parse_year,
}


def _total_parser(cells: Sequence[str]) -> Parser:
    """A parser for this column's totals. Among whole numbers, a comma or point before three digits marks thousands."""
    grouped = all(re.fullmatch(r"[0-9]+\*?|[1-9][0-9]{0,2}[.,][0-9]{3}", cell) for cell in cells if cell)
    comma = comma_is_decimal(cells)
    return lambda cell: _parse_number(
        re.sub("[.,*]" if grouped else r"\*$", "", cell), 0, 10**6, "a number, not below 0", comma
    )


def _parser(column: str, cells: Sequence[str]) -> Parser:
    if column == "born":
        return _birth_date_parser(cells)
    return PARSERS.get(column) or (_total_parser(cells) if column in FIGURES else str)


def parse_cells(column: str, cells: Sequence[str]) -> dict[str, Any]:
    """Each distinct cell's value, or the ValueError from parsing it. An empty cell's value is None."""
    parse, values = _parser(column, cells), dict[str, Any]({"": None})
    for cell in set(cells) - {""}:
        try:
            values[cell] = parse(cell)
        except ValueError as error:
            values[cell] = error
    return values
