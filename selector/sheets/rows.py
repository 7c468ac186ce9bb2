"""A row of a sheet as values, and what its cells imply beyond their own columns."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from selector.cricket.headings import MONEY
from selector.cricket.player import Role, Style
from selector.errors import SelectorError
from selector.history.countries import countries_named
from selector.identity.names import LONGEST_NAME, squashed, words
from selector.sheets.cells import ORIGINS, RETAINED, ROLES, STATUSES, STYLES, UNSOLD, meaning

Values = dict[str, Any]

PLANE, DAGGER = "✈", "†"
SIGNS = re.compile(f"[{PLANE}{DAGGER}\ufe0f]|\\*+$")
BRACKETS = re.compile(r" ?[(\[]([^()\[\]]{1,40})[)\]]")
MARKS: dict[str, Values] = {
    "^(c|vc|capt|captain)$": {},
    "^(c?wk|wkc|w|keeper|wicketkeeper)$": {"keeper": True},
    "^(os|overseas)$": {"overseas": True},
}
# The IPL's sets are numbered within each kind of player, with a U before the uncapped.
SET = re.compile(r"(U?)(BA|AL|WK|FA|SP) ?[0-9]{1,2}", re.IGNORECASE)
SETS: dict[str, Values] = {
    "BA": {"role": Role.BATTER},
    "AL": {"role": Role.ALL_ROUNDER},
    "WK": {"role": Role.KEEPER, "keeper": True},
    "FA": {"role": Role.BOWLER, "style": Style.PACE},
    "SP": {"role": Role.BOWLER, "style": Style.SPIN},
}


@dataclass(frozen=True)
class Row:
    place: str  # the file and the row's number, for messages; empty for a typed name
    values: Values  # by column, for those that are stated
    facts: tuple[tuple[str, str], ...] = ()  # the headings and cells that rules and objectives can name

    @property
    def name(self) -> str:
        return str(self.values["name"])

    def error(self, *problem: object) -> SelectorError:
        return SelectorError(f"{self.place}: " if self.place else "", *problem)


def _pop_name(values: Values) -> Values:
    """Takes the name's columns out of `values`. Returns the name, and what is implied by any marks beside it.

    Examples are "Babar Azam (PAK)" and "MS Dhoni (c) †".
    """
    first, surname = values.pop("name", "") or values.pop("first_name", ""), values.pop("surname", "")
    name = first if surname and words(first)[-len(words(surname)) :] == words(surname) else f"{first} {surname}"
    marked: Values = {column: True for sign, column in ((PLANE, "overseas"), (DAGGER, "keeper")) if sign in name}

    def strip_mark(bracketed: re.Match[str]) -> str:
        mark = meaning(MARKS, bracketed[1])
        if mark is None and not countries_named(bracketed[1]):
            return bracketed[0]
        marked.update({"country": bracketed[1]} if mark is None else mark)
        return ""

    return marked | {"name": " ".join(SIGNS.sub("", BRACKETS.sub(strip_mark, name).strip()).split())}


def _settle_status(values: Values) -> None:
    """Settles in `values` whether he is retained or unsold.

    Words such as "Retained" and "Unsold" turn up in the columns for prices, sets and teams too.
    """
    statuses = {values.get("status"), RETAINED if values.pop("retained", False) else None}
    statuses |= {values.pop(column) for column in MONEY if isinstance(values.get(column), str)}
    for column in ("set", "team"):
        if status := meaning(STATUSES, values.get(column, "")):
            statuses.add(status)
            del values[column]
    if RETAINED in statuses:
        values["retained"] = True
        charged = values.pop("base_price", None)
        implied = {"price": charged, "team": values.get("former_team")}
        values.update({column: value for column, value in implied.items() if value and not values.get(column)})
    elif UNSOLD in statuses and not values.get("price"):
        values.pop("team", None)


def _implied_values(values: Values, role: str) -> Values:
    """Values that other cells imply: from the auction set, the `role` as written, or "Overseas" as a country."""
    implied: Values = {}
    if parts := SET.fullmatch(values.get("set", "")):
        implied = {"capped": not parts[1]} | ({} if role else SETS[parts[2].upper()] | {"by_set": True})
    if style := meaning(STYLES, role):
        implied["style"] = style
    if meaning(ORIGINS, values.get("country", "")) is not None and not countries_named(values["country"]):
        implied["overseas"] = meaning(ORIGINS, values.pop("country"))
    roles = (meaning(ROLES, part) for part in re.split(r"[/,;|+&]| or ", role.lower()))
    if others := tuple(each for each in dict.fromkeys(roles) if each and each is not values.get("role")):
        implied["other_roles"] = others
    return implied


def build_row(place: str, values: Values, role: str, facts: tuple[tuple[str, str], ...]) -> Row:
    """Builds a row from its columns' values and its `role` as written, adding what they imply."""
    named = _pop_name(values)
    _settle_status(values)
    row = Row(place, _implied_values(values, role) | named | values, facts)
    if not squashed(row.name):
        raise row.error("it has no name.")
    if len(row.name) > LONGEST_NAME or len(re.findall("[,;|]", row.name)) > 2:
        raise row.error(f"'{row.name[:40]}' is too much for a name. Check the separators and quotation marks.")
    return row


def mark_locals(rows: Sequence[Row]) -> None:
    """Where a table with no column for it marks some players as overseas, the rest are not."""
    if any(row.values.get("overseas") for row in rows):
        for row in rows:
            row.values.setdefault("overseas", False)
