"""The one reader: from sheets to tables of rows, with how each column was understood."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from selector.cricket.errors import SelectorError
from selector.cricket.headings import BOWLING, MONEY, NAME_PARTS, OTHER, TRAITS, heading, label
from selector.cricket.money import UNITS, has_unit, number_text
from selector.cricket.names import squashed
from selector.sheets import prices
from selector.sheets.cells import FIGURES, NOT_STATED, readings
from selector.sheets.columns import columns_of, letter, mapped
from selector.sheets.grid import Grid, Sheet, name_of, read_grids
from selector.sheets.layout import NAMES, Block, blocks_of, header_of
from selector.sheets.rows import Row, completed, mark_locals

TEXTS = (*NAMES, "first_name")  # in which "Na" or "Nan" is a name


@dataclass(frozen=True)
class Column:
    sheet: str
    heading: str
    read_as: str  # a column of the table of headings, or "other"
    unit: str = ""  # of money: "rupees" once it is known, else "none"


@dataclass(frozen=True)
class Table:
    rows: list[Row]
    columns: list[Column]
    notes: list[str]


def _cleaned(cell: str) -> str:
    return " ".join(cell.split()).removeprefix("'")


def _with_teams(header: list[str], cells: list[list[str]], columns: list[str | None]) -> None:
    """A table pasted from a web page has each player's team on a line under his name."""
    if "name" in columns and "team" not in columns:
        names = cells[columns.index("name")]
        if 2 * sum("\n" in name for name in names) > len(names):
            names[:], _, teams = map(list, zip(*(name.partition("\n") for name in names), strict=True))
            header.append("team")
            columns.append("team")
            cells.append(teams)


def _stated(cells: Sequence[str], column: str | None) -> list[str]:
    tidy = {cell: _cleaned(cell) for cell in set(cells)}
    return ["" if column not in TEXTS and tidy[cell].lower() in NOT_STATED else tidy[cell] for cell in cells]


def _fact_name(text: str, column: str | None, given: Mapping[str, str]) -> str:
    """Its own heading, unless that would mean something else beside another table's, or in a rule."""
    head = heading(text)
    renamed = column == "team" or squashed(text) in given or (head.shared and column in BOWLING)
    return label(column) if column and renamed else head.name


def _fact(cell: str, value: Any, column: str | None, unit: str) -> str:
    if isinstance(value, int | float) and column in (*MONEY, *FIGURES) and column != "overs":
        return number_text(value)
    if column == "high_score":
        return cell.rstrip("*")
    return f"{cell} {unit}" if cell and unit and not has_unit(cell) and column not in MONEY else cell


def _check_layout(grid: Grid, block: Block, columns: Sequence[str | None], places: Sequence[str]) -> None:
    """Before any cell is read, so that a broken sheet is refused at its first bad row."""
    width = max(at for at, text in enumerate(block.header) if text or columns[at]) + 1
    names = [at for at, column in enumerate(columns) if column in TEXTS]
    for place, line in zip(places, block.lines.values(), strict=True):
        if grid.separator and any(line[width:]):
            raise SelectorError(f"{place}: it has more cells than the header. Is there a stray separator?")
        if not any(line[at] for at in names):
            raise SelectorError(f"{place}: it has no name. Give it one or delete it, and keep the header on one row.")


def _money(text: str, cells: list[str], unit: int | None, needed: bool, places: Sequence[str]) -> dict[str, Any] | None:
    """None for prices that have no unit, where a budget can do without one."""
    try:
        return prices.sums(cells, UNITS.get(heading(text).unit), unit)
    except prices.UnclearUnitError as error:
        if not needed and not any(map(has_unit, cells)):
            return None
        raise SelectorError(
            f"{places[cells.index(error.args[0])]}: the unit of '{error.args[0]}' under '{text}' is unclear."
            " Add --unit lakh, --unit crore or --unit rupees, or put the unit in the heading."
        ) from None


def _table(grid: Grid, block: Block, given: Mapping[str, str], unit: int | None) -> Table:
    header, places = list(map(_cleaned, block.header)), [f"{grid.name}, row {number}" for number in block.lines]
    raw = [[line[at] for line in block.lines.values()] for at in range(len(header))]
    columns = columns_of(grid.name, header, [_stated(own, None) for own in raw], given)
    _check_layout(grid, block, columns, places)
    _with_teams(header, raw, columns)
    year = max(
        (heading(text).year or 0 for text, c in zip(header, columns, strict=True) if c in ("set", *MONEY)), default=0
    )
    values: list[dict[str, Any]] = [{"year": year} if year else {} for _ in places]
    facts, understood, roles, faults = dict[str, list[str]](), [], [""] * len(places), []
    for at, (text, column) in enumerate(zip(header, columns, strict=True)):
        cells, text = _stated(raw[at], column), text or letter(at)
        if not header[at] and not any(cells):
            continue
        read = (
            _money(text, cells, unit, column != "price" or "base_price" in columns, places)
            if column in MONEY
            else readings(column, cells)
            if column
            else None
        )
        for row, cell in enumerate(cells if read and column else ()):
            if isinstance(value := read[cell], ValueError):
                faults.append((row, f"'{cell[:40]}' under '{text}' should be {value}.", text))
            elif value is not None:
                values[row][column] = value
        roles = cells if column == "role" else roles
        understood.append(Column(grid.name, text, column or OTHER, ("rupees" if read else "none") * (column in MONEY)))
        if column not in TRAITS | NAME_PARTS or (column == "team" and len(set(cells) - {""}) > 1):
            if squashed(name := _fact_name(text, column, given)) in map(squashed, facts) and squashed(name):
                raise SelectorError(f"{grid.name} has two columns for '{name}'. Remove or rename one.")
            facts[name] = [_fact(cell, (read or {}).get(cell), column, heading(text).unit) for cell in cells]
    if faults:
        row, fault, text = min(faults)
        raise SelectorError(
            f"{places[row]}: {fault} Correct it, or set the column aside with --column '{text}={OTHER}'."
        )
    rows = [
        completed(place, values[at], roles[at], tuple((name, own[at]) for name, own in facts.items()))
        for at, place in enumerate(places)
    ]
    if "overseas" not in columns:
        mark_locals(rows)
    skipped = "; ".join(f"{number} ('{cell[:30]}')" for number, cell in list(block.skipped.items())[:10])
    return Table(rows, understood, [f"In {grid.name}, these rows are not players: {skipped}."] * bool(skipped))


def read_tables(sheets: Sequence[Sheet], columns: Mapping[str, str], unit: str | None) -> list[Table]:
    """Every table of players in the sheets. `columns` maps headings to columns, and `unit` is that of bare prices."""
    given, rupees, tables = mapped(columns), prices.unit_named(unit), []
    for sheet in sheets:
        grids = read_grids(sheet, lambda lines: header_of(lines, given)[0])
        blocks = [blocks_of(grid.lines, given) for grid in grids]
        if not any(blocks):
            raise SelectorError(
                f"{name_of(sheet)} has no column headed 'name' or 'player'. Add one, or use --column 'HEADING=name'."
            )
        for grid, own in zip(grids, blocks, strict=True):
            tables += [_table(grid, block, given, rupees) for block in own]
            tables += [] if own else [Table([], [], [f"{grid.name} is left out, as it has no column of names."])]
    seen = Counter(squashed(column.heading) or column.heading for table in tables for column in table.columns)
    if missing := [text for text in map(str, columns) if not seen[squashed(text) or text]]:
        headings = ", ".join(dict.fromkeys(column.heading for table in tables for column in table.columns))
        raise SelectorError(f"No sheet has the heading '{missing[0][:40]}'. The headings are: {headings}.")
    return tables
