"""One row for each player, from several tables: batting, bowling and fielding, or a list and its results."""

from collections import defaultdict
from collections.abc import Hashable, Sequence

from selector.advice import Advice
from selector.cricket.headings import label
from selector.cricket.listing import NEW
from selector.identity.names import squashed
from selector.sheets.cells import FIGURES
from selector.sheets.rows import Row
from selector.sheets.table import SheetTable

SAME_FIGURES = tuple(column for column in FIGURES if column != "matches")


def _key(row: Row) -> str:
    """The row's id in its sheet, or else ""."""
    key = str(row.values.get("key") or row.values.get("id", "")).lower()
    return "" if key == NEW else key


def _keys_agree(rows: Sequence[Row], others: Sequence[Row]) -> bool:
    """Whether the tables' ids are of the same people, and not just each table's own numbering of its rows."""
    names = {_key(row): squashed(row.name) for row in rows if _key(row)}
    same = [names[_key(row)] == squashed(row.name) for row in others if _key(row) in names]
    return 2 * sum(same) >= len(same) > 0


def _differ(row: Row, other: Row, column: str) -> bool:
    """Whether both rows fill the column, with different values."""
    values = row.values.get(column), other.values.get(column)
    return None not in values and squashed(str(values[0])) != squashed(str(values[1]))


def _merged(row: Row, other: Row, notes: list[str]) -> Row:
    """One player's two rows as one. Conflicting figures are an error; for a role or a price, `row` wins with a note."""
    if clash := next((column for column in SAME_FIGURES if _differ(row, other, column)), None):
        raise other.error(
            f"{other.name} has other {label(clash)} in {row.place}. Give one table of each kind, ",
            "or a column 'season'. If a heading was misread, map it with ",
            Advice("columns"),
            ".",
        )
    for column in ("role", "base_price", "price"):
        if _differ(row, other, column):
            notes.append(f"{other.place} gives {row.name} another {label(column)}; that of {row.place} is used.")
    values, facts = other.values | row.values, dict(row.facts)
    if "matches" in values:  # a bowling table may count only those in which he bowled
        values["matches"] = max(each.values.get("matches", 0) for each in (row, other))
    for name, cell in other.facts:
        clashes = facts.get(name) and cell and facts[name] != cell
        facts[f"{name} in {other.place.rpartition(',')[0]}" if clashes else name] = cell or facts.get(name, "")
    return Row(row.place, values, tuple(facts.items()))


def _index(rows: Sequence[Row]) -> dict[Hashable, list[int]]:
    """The indices of the rows, by squashed name and by ("key", id)."""
    index = defaultdict[Hashable, list[int]](list)
    for at, row in enumerate(rows):
        index[squashed(row.name)].append(at)
        if _key(row):
            index["key", _key(row)].append(at)
    return index


def join_tables(tables: Sequence[SheetTable]) -> tuple[list[Row], list[str]]:
    """A row for each player, and notes.

    Tables are joined by id where they share ids, else by name. Namesakes are told apart by team, or left unjoined.
    """
    rows, notes, earlier_columns = list[Row](), list[str](), list[set[str]]()
    for table in tables:
        table_columns = {column.read_as for column in table.columns}
        by_key, earlier, current = _keys_agree(rows, table.rows), _index(rows), _index(table.rows)
        for row in table.rows:
            lookup = ("key", _key(row)) if by_key and ("key", _key(row)) in earlier else squashed(row.name)
            fits = [at for at in earlier.get(lookup, ()) if not _differ(rows[at], row, "year")]
            namesakes = [at for at in current[lookup] if not _differ(table.rows[at], row, "year")] if fits else []
            if isinstance(lookup, str) and by_key:
                fits = [at for at in fits if not (_key(row) and _key(rows[at]))]
            if len(fits) > 1 or len(namesakes) > 1 or table_columns in earlier_columns:
                fits = [at for at in fits if not _differ(rows[at], row, "team")]
                namesakes = [at for at in namesakes if not _differ(table.rows[at], row, "team")]
            if len(fits) == len(namesakes) == 1:
                rows[fits[0]] = _merged(rows[fits[0]], row, notes)
                continue
            if fits:
                notes.append(f"{row.place} is not joined to another table, as several are called {row.name}.")
            rows.append(row)
        earlier_columns.append(table_columns)
    return rows, notes


def repeats(rows: Sequence[Row]) -> dict[int, int]:
    """For each row that only lists a retained player again, the index of his main row: his last with a team."""
    retained = defaultdict[Hashable, list[int]](list)
    for at, row in enumerate(rows):
        if row.values.get("retained"):
            player = squashed(row.name), *map(row.values.get, ("year", "id", "born"))
            retained[player].append(at)
    mains = ((max(indices, key=lambda at: ("team" in rows[at].values, at)), indices) for indices in retained.values())
    return {at: main for main, indices in mains for at in indices if at != main}
