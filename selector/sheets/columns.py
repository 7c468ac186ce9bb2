"""Which column each heading of a table stands for, from the table of headings, its neighbours and its cells."""

from collections.abc import Mapping, Sequence

from selector.advice import Advice
from selector.cricket.headings import HEADINGS, MONEY, NAMES, OTHER, Heading, heading, label
from selector.errors import SelectorError
from selector.history.countries import countries_named
from selector.identity.names import squashed
from selector.sheets.cells import ORIGINS, meaning, readings
from selector.sheets.disciplines import Cells, Columns, share_out

SUITS = 0.8  # the share of a loosely headed column's cells that must read


def mapped(columns: Mapping[str, str]) -> dict[str, str]:
    """The user's own headings, squashed, with the columns that they stand for."""
    own = {squashed(label(column)): column for column in (*HEADINGS, OTHER)}
    found = {}
    for text, meant in columns.items():
        if not (column := own.get(squashed(meant)) or next(iter(heading(meant).columns if meant else ()), None)):
            raise SelectorError(f"There is no column '{meant[:40]}' to map to. Use: {', '.join(own.values())}.")
        found[squashed(str(text)) or str(text)] = column
    return found


def letter(at: int) -> str:
    """What a column with no heading is called."""
    return f"column {chr(64 + at // 26) * (at >= 26)}{chr(65 + at % 26)}"


def _suits(column: str, head: Heading, cells: Sequence[str], at: int, found: Columns) -> bool:
    filled = list(filter(None, cells))
    if column in ("not_outs", "position") and at < next((at for at, each in enumerate(found) if each in NAMES), 0):
        return False  # "No." or "Pos" before the name numbers the rows
    if column == "matches" and "overs" in found[:at][-1:]:
        return False  # O M R W
    if column == "country" and head.columns[0] != column:
        return any(filled) and all(countries_named(cell) or meaning(ORIGINS, cell) for cell in filled)
    if column in MONEY:
        return not filled or any(character.isdigit() for cell in filled for character in cell)
    read = readings(column, filled)
    good = sum(not isinstance(read[cell], ValueError) for cell in filled)
    return good >= SUITS * len(filled) and bool(filled or head.name)


def _place_loose(heads: Sequence[Heading], cells: Cells, found: Columns) -> None:
    loose = [at for at, head in enumerate(heads) if head.loose and not found[at]]
    # A plain heading comes before a dated one, the latest season first, and a total after its parts.
    order = sorted(loose, key=lambda at: (-(heads[at].year or 9999), not heads[at].name, len(heads[at].name)))
    for at in order:
        head, options = heads[at], heads[at].columns
        if head.year and options == ("team",) and {"team", "base_price"} & set(found):
            options = ("former_team",)
        if options == ("name",) and {"first_name", "surname"} <= set(found):
            continue
        free = (column for column in options if column not in found)
        found[at] = next((column for column in free if _suits(column, head, cells[at], at, found)), None)


def columns_of(name: str, header: Sequence[str], cells: Cells, given: Mapping[str, str]) -> Columns:
    """None for one that is only a fact. Those `given` by the user come first."""
    heads = [heading(text) for text in header]
    found: Columns = [given.get(squashed(text or letter(at)) or text) for at, text in enumerate(header)]
    chosen = set(found)
    for at, head in enumerate(heads):
        if not found[at] and head.columns and not head.shared and not head.loose and head.columns[0] not in chosen:
            found[at] = head.columns[0]
    _place_loose(heads, cells, found)
    share_out(heads, cells, found)
    found = [None if column == OTHER else column for column in found]
    for at, column in enumerate(found):
        if column and (first := found.index(column)) < at:
            raise SelectorError(
                f"{name} has two columns for '{label(column)}': '{header[first]}' and '{header[at]}'. ",
                "Remove or rename one, or add ",
                Advice("columns", {header[at]: OTHER}),
                ".",
            )
    return found
