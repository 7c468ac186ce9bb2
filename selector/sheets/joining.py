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


def who(row: Row) -> Hashable:
    return squashed(row.name), row.values.get("year")


def _key(row: Row) -> str:
    key = str(row.values.get("key") or row.values.get("id", "")).lower()
    return "" if key == NEW else key


def _keys_agree(rows: Sequence[Row], others: Sequence[Row]) -> bool:
    """Whether the tables' ids are of the same people, and not just each table's own numbering of its rows."""
    names = {_key(row): squashed(row.name) for row in rows if _key(row)}
    same = [names[_key(row)] == squashed(row.name) for row in others if _key(row) in names]
    return 2 * sum(same) >= len(same) > 0


def _differ(row: Row, other: Row, column: str) -> bool:
    own = row.values.get(column), other.values.get(column)
    return None not in own and squashed(str(own[0])) != squashed(str(own[1]))


def _merged(row: Row, other: Row, notes: list[str]) -> Row:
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
    index = defaultdict[Hashable, list[int]](list)
    for at, row in enumerate(rows):
        index[squashed(row.name)].append(at)
        if _key(row):
            index["key", _key(row)].append(at)
    return index


def joined(tables: Sequence[SheetTable]) -> tuple[list[Row], list[str]]:
    """By id where the tables share ids, else by name. Namesakes are told apart by team, or else left unjoined."""
    rows, notes, seen = list[Row](), list[str](), list[set[str]]()
    for table in tables:
        kind = {column.read_as for column in table.columns}
        by_key, earlier, own = _keys_agree(rows, table.rows), _index(rows), _index(table.rows)
        for row in table.rows:
            keyed = ("key", _key(row)) if by_key and ("key", _key(row)) in earlier else squashed(row.name)
            fits = [at for at in earlier.get(keyed, ()) if not _differ(rows[at], row, "year")]
            rivals = [at for at in own[keyed] if not _differ(table.rows[at], row, "year")] if fits else []
            if isinstance(keyed, str) and by_key:
                fits = [at for at in fits if not (_key(row) and _key(rows[at]))]
            if len(fits) > 1 or len(rivals) > 1 or kind in seen:
                fits = [at for at in fits if not _differ(rows[at], row, "team")]
                rivals = [at for at in rivals if not _differ(table.rows[at], row, "team")]
            if len(fits) == len(rivals) == 1:
                rows[fits[0]] = _merged(rows[fits[0]], row, notes)
                continue
            if fits:
                notes.append(f"{row.place} is not joined to another table, as several are called {row.name}.")
            rows.append(row)
        seen.append(kind)
    return rows, notes


def repeats(rows: Sequence[Row]) -> dict[int, int]:
    """Rows that only list a retained player again, with the row that stands for him: his last with a team."""
    held = defaultdict[Hashable, list[int]](list)
    for at, row in enumerate(rows):
        if row.values.get("retained"):
            held[who(row), row.values.get("id"), row.values.get("born")].append(at)
    mains = ((max(own, key=lambda at: ("team" in rows[at].values, at)), own) for own in held.values())
    return {at: main for main, own in mains for at in own if at != main}
