"""Which column each heading of a table stands for, from the table of headings, its neighbours and its cells."""

from collections.abc import Mapping, Sequence

from selector.advice import Advice
from selector.cricket.headings import HEADINGS, MONEY, NAMES, OTHER, Heading, heading, label
from selector.errors import SelectorError
from selector.history.countries import countries_named
from selector.identity.names import squashed
from selector.sheets.cells import ORIGINS, meaning, parse_cells
from selector.sheets.disciplines import Cells, Columns, assign_disciplines

LEAST_PARSED = 0.8  # the share of a loosely headed column's cells that must parse


def heading_key(text: str) -> str:
    """A heading in the form that is compared: its letters and digits, or itself if it has none."""
    return squashed(text) or text


def column_overrides(columns: Mapping[str, str]) -> dict[str, str]:
    """Checks the user's mapping of headings to columns, and keys it by `heading_key`."""
    known = {squashed(label(column)): column for column in (*HEADINGS, OTHER)}
    overrides = {}
    for text, target in columns.items():
        column = known.get(squashed(target)) or next(iter(heading(target).columns if target else ()), None)
        if not column:
            raise SelectorError(f"There is no column '{target[:40]}' to map to. Use: {', '.join(known.values())}.")
        overrides[heading_key(str(text))] = column
    return overrides


def column_letter(at: int) -> str:
    """The name of a column that has no heading, as a spreadsheet letters it: "column C"."""
    return f"column {chr(64 + at // 26) * (at >= 26)}{chr(65 + at % 26)}"


def _fits_column(column: str, head: Heading, cells: Sequence[str], at: int, columns: Columns) -> bool:
    """Whether the cells at index `at`, and the columns around them, fit the meaning `column`."""
    filled = list(filter(None, cells))
    if column in ("not_outs", "position") and at < next((at for at, each in enumerate(columns) if each in NAMES), 0):
        return False  # "No." or "Pos" before the name numbers the rows
    if column == "matches" and "overs" in columns[:at][-1:]:
        return False  # O M R W
    if column == "country" and head.columns[0] != column:
        return any(filled) and all(countries_named(cell) or meaning(ORIGINS, cell) for cell in filled)
    if column in MONEY:
        return not filled or any(character.isdigit() for cell in filled for character in cell)
    values = parse_cells(column, filled)
    good = sum(not isinstance(values[cell], ValueError) for cell in filled)
    return good >= LEAST_PARSED * len(filled) and bool(filled or head.name)


def _assign_loose_headings(heads: Sequence[Heading], cells: Cells, columns: Columns) -> None:
    """Fills in `columns` for headings with several meanings: each takes the first that is free and fits its cells."""
    loose = [at for at, head in enumerate(heads) if head.loose and not columns[at]]
    # A plain heading comes before a dated one, the latest season first, and a total after its parts.
    order = sorted(loose, key=lambda at: (-(heads[at].year or 9999), not heads[at].name, len(heads[at].name)))
    for at in order:
        head, options = heads[at], heads[at].columns
        if head.year and options == ("team",) and {"team", "base_price"} & set(columns):
            options = ("former_team",)
        if options == ("name",) and {"first_name", "surname"} <= set(columns):
            continue
        free = (column for column in options if column not in columns)
        columns[at] = next((column for column in free if _fits_column(column, head, cells[at], at, columns)), None)


def columns_of(name: str, header: Sequence[str], cells: Cells, overrides: Mapping[str, str]) -> Columns:
    """The column that each heading stands for, or None for one that is only a fact. The user's `overrides` win."""
    heads = [heading(text) for text in header]
    columns: Columns = [overrides.get(heading_key(text or column_letter(at))) for at, text in enumerate(header)]
    overridden = set(columns)
    for at, head in enumerate(heads):
        has_one_meaning = head.columns and not head.shared and not head.loose
        if not columns[at] and has_one_meaning and head.columns[0] not in overridden:
            columns[at] = head.columns[0]
    _assign_loose_headings(heads, cells, columns)
    assign_disciplines(heads, cells, columns)
    columns = [None if column == OTHER else column for column in columns]
    for at, column in enumerate(columns):
        if column and (first := columns.index(column)) < at:
            raise SelectorError(
                f"{name} has two columns for '{label(column)}': '{header[first]}' and '{header[at]}'. ",
                "Remove or rename one, or add ",
                Advice("columns", {header[at]: OTHER}),
                ".",
            )
    return columns
