"""The one reader: from sheets to tables of rows, with how each column was understood."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from selector.advice import Advice, Message
from selector.cricket.arguments import Sheet
from selector.cricket.headings import BATTING, BOWLING, MONEY, NAMES, OTHER, heading, label
from selector.errors import SelectorError
from selector.identity.names import squashed
from selector.sheets import prices
from selector.sheets.columns import columns_of, letter, mapped
from selector.sheets.grid import Grid, name_of, read_grids
from selector.sheets.layout import RowBlock, blocks_of, header_of
from selector.sheets.rows import Row, completed, mark_locals
from selector.sheets.values import Read, cleaned, read_column, stated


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


def _with_teams(header: list[str], cells: list[list[str]], columns: list[str | None]) -> None:
    """A table pasted from a web page has each player's team on a line under his name."""
    if "name" in columns and "team" not in columns:
        names = cells[columns.index("name")]
        if 2 * sum("\n" in name for name in names) > len(names):
            names[:], _, teams = map(list, zip(*(name.partition("\n") for name in names), strict=True))
            header.append("team")
            columns.append("team")
            cells.append(teams)


def _check_layout(grid: Grid, block: RowBlock, columns: Sequence[str | None], places: Sequence[str]) -> None:
    """Before any cell is read, so that a broken sheet is refused at its first bad row."""
    width = max(at for at, text in enumerate(block.header) if text or columns[at]) + 1
    names = [at for at, column in enumerate(columns) if column in NAMES]
    for place, line in zip(places, block.lines.values(), strict=True):
        if grid.separator and any(line[width:]):
            raise SelectorError(f"{place}: it has more cells than the header. Is there a stray separator?")
        if not any(line[at] for at in names):
            raise SelectorError(f"{place}: it has no name. Give it one or delete it, and keep the header on one row.")


def _rows(name: str, reads: Sequence[Read], places: Sequence[str]) -> list[Row]:
    if faults := list(filter(None, (read.first_fault for read in reads))):
        row, fault = min(faults)
        raise SelectorError(f"{places[row]}: ", fault)
    facts: dict[str, list[str]] = {}
    for read in (read for read in reads if read.is_fact):
        if any((squashed(other) or other) == (squashed(read.fact_name) or read.fact_name) for other in facts):
            raise SelectorError(f"{name} has two columns for '{read.fact_name}'. Remove or rename one.")
        facts[read.fact_name] = read.facts
    years = [heading(read.heading).year for read in reads if read.column in ("set", *MONEY)]
    dated = {"year": max(filter(None, years))} if any(years) else {}
    roles = next((read.cells for read in reads if read.column == "role"), [""] * len(places))
    rows = []
    for at, place in enumerate(places):
        values = {read.column: value for read in reads if (value := read.said.get(read.cells[at])) is not None}
        rows.append(
            completed(place, dated | values, roles[at], tuple((own, cells[at]) for own, cells in facts.items()))
        )
    if all(read.column != "overseas" for read in reads):
        mark_locals(rows)
    return rows


def _discipline_notes(name: str, reads: Sequence[Read], given: Mapping[str, str]) -> list[str]:
    """In a table of both batting and bowling, how a heading that could be either was taken."""
    heads, columns = [heading(read.heading) for read in reads], {read.column for read in reads}
    taken = [
        f"'{read.heading}' as {label(read.column)}"
        for read, head in zip(reads, heads, strict=True)
        if head.shared and not columns.issuperset(head.columns) and squashed(read.heading) not in given
    ]
    mixed = taken and columns & BATTING.keys() and columns & BOWLING.keys()
    return (
        [Message(f"In {name}, read {', '.join(taken)}. If that is wrong, use ", Advice("columns"), ".")]
        if mixed
        else []
    )


def _table(grid: Grid, block: RowBlock, given: Mapping[str, str], unit: int | None) -> SheetTable:
    header, places = list(map(cleaned, block.header)), [f"{grid.name}, row {number}" for number in block.lines]
    cells = [[line[at] for line in block.lines.values()] for at in range(len(header))]
    columns = columns_of(grid.name, header, list(map(stated, cells)), given)
    _check_layout(grid, block, columns, places)
    _with_teams(header, cells, columns)
    reads = [
        read_column(text or letter(at), columns[at] or OTHER, cells[at], places, unit, "base_price" in columns)
        for at, text in enumerate(header)
        if text or any(cells[at])
    ]
    understood = [
        SheetColumn(grid.name, read.heading, read.column, ("rupees" if read.said else "none") * (read.column in MONEY))
        for read in reads
    ]
    skipped = "; ".join(f"{number} ('{cell[:30]}')" for number, cell in block.skipped.items())
    notes = [f"In {grid.name}, these rows are not players: {skipped}."] if skipped else []
    for read in reads:
        if read.column == "base_price" and not (unit or heading(read.heading).unit) and prices.evident_unit(read.cells):
            notes.append(f"In {grid.name}, '{read.heading}' holds the IPL's base prices, so it is read in lakh.")
    return SheetTable(_rows(grid.name, reads, places), understood, notes + _discipline_notes(grid.name, reads, given))


def read_tables(sheets: Sequence[Sheet], columns: Mapping[str, str], unit: str | None) -> list[SheetTable]:
    """Every table of players in the sheets. `columns` maps headings to columns, and `unit` is that of bare prices."""
    given, rupees, tables = mapped(columns), prices.unit_named(unit), []
    for sheet in sheets:
        grids = read_grids(sheet, lambda lines: header_of(lines, given)[0])
        blocks = [blocks_of(grid.lines, given) for grid in grids]
        if not any(blocks):
            raise SelectorError(
                f"{name_of(sheet)} has no column headed 'name' or 'player'. Add one, or use ",
                Advice("columns", {"HEADING": "name"}),
                ".",
            )
        for grid, own in zip(grids, blocks, strict=True):
            tables += [_table(grid, block, given, rupees) for block in own]
            tables += [] if own else [SheetTable([], [], [f"{grid.name} is left out, as it has no column of names."])]
    seen = {squashed(column.heading) or column.heading for table in tables for column in table.columns}
    if missing := [text for text in map(str, columns) if (squashed(text) or text) not in seen]:
        headings = ", ".join(dict.fromkeys(column.heading for table in tables for column in table.columns))
        raise SelectorError(f"No sheet has the heading '{missing[0][:40]}'. The headings are: {headings}.")
    return tables
