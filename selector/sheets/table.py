"""Reads sheets into tables of rows, with how each column was understood. Every sheet of players goes through here."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from selector.advice import Advice, Message
from selector.cricket.arguments import Sheet
from selector.cricket.headings import BATTING, BOWLING, MONEY, NAMES, OTHER, heading, label
from selector.errors import SelectorError
from selector.identity.names import squashed
from selector.sheets import prices
from selector.sheets.columns import column_letter, column_overrides, columns_of, heading_key
from selector.sheets.grid import Grid, name_of, read_grids
from selector.sheets.layout import RowBlock, blocks_of, header_of
from selector.sheets.rows import Row, build_row, mark_locals
from selector.sheets.values import ParsedColumn, cleaned, read_column, stated_cells


@dataclass(frozen=True)
class SheetColumn:
    sheet: str
    heading: str
    read_as: str  # a column of the table of headings, or "other"
    unit: str = ""  # of money: "rupees" once it is known, else "none"


@dataclass(frozen=True)
class SheetTable:
    rows: list[Row]
    columns: list[SheetColumn]
    notes: list[str]


def _split_teams_from_names(header: list[str], cells: list[list[str]], columns: list[str | None]) -> None:
    """Adds a column of teams, in place, if each is on a line under the name, as in a table pasted from a web page."""
    if "name" in columns and "team" not in columns:
        names = cells[columns.index("name")]
        if 2 * sum("\n" in name for name in names) > len(names):
            names[:], _, teams = map(list, zip(*(name.partition("\n") for name in names), strict=True))
            header.append("team")
            columns.append("team")
            cells.append(teams)


def _check_layout(grid: Grid, block: RowBlock, columns: Sequence[str | None], places: Sequence[str]) -> None:
    """Refuses a row with stray cells or no name. It runs before any cell is parsed, so as to name the first bad row."""
    width = max(at for at, text in enumerate(block.header) if text or columns[at]) + 1
    names = [at for at, column in enumerate(columns) if column in NAMES]
    for place, line in zip(places, block.lines.values(), strict=True):
        if grid.separator and any(line[width:]):
            raise SelectorError(f"{place}: it has more cells than the header. Is there a stray separator?")
        if not any(line[at] for at in names):
            raise SelectorError(f"{place}: it has no name. Give it one or delete it, and keep the header on one row.")


def _rows(name: str, parsed_columns: Sequence[ParsedColumn], places: Sequence[str]) -> list[Row]:
    """The table's rows, from its parsed columns. The first cell that failed to parse is an error."""
    if errors := list(filter(None, (parsed.first_error for parsed in parsed_columns))):
        row, message = min(errors)
        raise SelectorError(f"{places[row]}: ", message)
    facts: dict[str, list[str]] = {}
    for parsed in (parsed for parsed in parsed_columns if parsed.is_fact):
        if heading_key(parsed.fact_name) in map(heading_key, facts):
            raise SelectorError(f"{name} has two columns for '{parsed.fact_name}'. Remove or rename one.")
        facts[parsed.fact_name] = parsed.facts
    years = [heading(parsed.heading).year for parsed in parsed_columns if parsed.column in ("set", *MONEY)]
    dated = {"year": max(filter(None, years))} if any(years) else {}
    roles = next((parsed.cells for parsed in parsed_columns if parsed.column == "role"), [""] * len(places))
    rows = []
    for at, place in enumerate(places):
        values = {
            parsed.column: value
            for parsed in parsed_columns
            if (value := parsed.values.get(parsed.cells[at])) is not None
        }
        rows.append(
            build_row(
                place, dated | values, roles[at], tuple((fact_name, cells[at]) for fact_name, cells in facts.items())
            )
        )
    if all(parsed.column != "overseas" for parsed in parsed_columns):
        mark_locals(rows)
    return rows


def _discipline_notes(name: str, parsed_columns: Sequence[ParsedColumn], overrides: Mapping[str, str]) -> list[str]:
    """In a table of both batting and bowling, a note of how each heading that could be either was read."""
    heads, columns = (
        [heading(parsed.heading) for parsed in parsed_columns],
        {parsed.column for parsed in parsed_columns},
    )
    ambiguous = [
        f"'{parsed.heading}' as {label(parsed.column)}"
        for parsed, head in zip(parsed_columns, heads, strict=True)
        if head.shared and not columns.issuperset(head.columns) and squashed(parsed.heading) not in overrides
    ]
    mixed = ambiguous and columns & BATTING.keys() and columns & BOWLING.keys()
    return (
        [Message(f"In {name}, read {', '.join(ambiguous)}. If that is wrong, use ", Advice("columns"), ".")]
        if mixed
        else []
    )


def _table(grid: Grid, block: RowBlock, overrides: Mapping[str, str], unit: int | None) -> SheetTable:
    header, places = list(map(cleaned, block.header)), [f"{grid.name}, row {number}" for number in block.lines]
    cells = [[line[at] for line in block.lines.values()] for at in range(len(header))]
    columns = columns_of(grid.name, header, list(map(stated_cells, cells)), overrides)
    _check_layout(grid, block, columns, places)
    _split_teams_from_names(header, cells, columns)
    parsed_columns = [
        read_column(text or column_letter(at), columns[at] or OTHER, cells[at], places, unit, "base_price" in columns)
        for at, text in enumerate(header)
        if text or any(cells[at])
    ]
    understood = [
        SheetColumn(
            grid.name, parsed.heading, parsed.column, ("rupees" if parsed.values else "none") * (parsed.column in MONEY)
        )
        for parsed in parsed_columns
    ]
    skipped = "; ".join(f"{number} ('{cell[:30]}')" for number, cell in block.skipped.items())
    notes = [f"In {grid.name}, these rows are not players: {skipped}."] if skipped else []
    for parsed in parsed_columns:
        if (
            parsed.column == "base_price"
            and not (unit or heading(parsed.heading).unit)
            and prices.infer_unit(parsed.cells)
        ):
            notes.append(f"In {grid.name}, '{parsed.heading}' holds the IPL's base prices, so it is read in lakh.")
    return SheetTable(
        _rows(grid.name, parsed_columns, places),
        understood,
        notes + _discipline_notes(grid.name, parsed_columns, overrides),
    )


def read_tables(sheets: Sequence[Sheet], columns: Mapping[str, str], unit: str | None) -> list[SheetTable]:
    """Every table of players in the sheets. `columns` maps headings to columns, and `unit` is that of bare prices."""
    overrides, rupees, tables = column_overrides(columns), prices.unit_named(unit), []
    for sheet in sheets:
        grids = read_grids(sheet, lambda lines: header_of(lines, overrides)[0])
        blocks = [blocks_of(grid.lines, overrides) for grid in grids]
        if not any(blocks):
            raise SelectorError(
                f"{name_of(sheet)} has no column headed 'name' or 'player'. Add one, or use ",
                Advice("columns", {"HEADING": "name"}),
                ".",
            )
        for grid, grid_blocks in zip(grids, blocks, strict=True):
            tables += [_table(grid, block, overrides, rupees) for block in grid_blocks]
            tables += (
                [] if grid_blocks else [SheetTable([], [], [f"{grid.name} is left out, as it has no column of names."])]
            )
    seen = {heading_key(column.heading) for table in tables for column in table.columns}
    if missing := [text for text in map(str, columns) if heading_key(text) not in seen]:
        headings = ", ".join(dict.fromkeys(column.heading for table in tables for column in table.columns))
        raise SelectorError(f"No sheet has the heading '{missing[0][:40]}'. The headings are: {headings}.")
    return tables
