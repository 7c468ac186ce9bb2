"""The report of how a user's sheets were read, and whom their rows were matched to."""

from selector.cricket.headings import OTHER, label
from selector.cricket.money import money_text
from selector.reports.text import Report, labelled, note_facts, plain, starred, table
lazy from selector.sheets.understanding import SheetPlayer, Understanding


def _cells(player: SheetPlayer) -> dict[str, object]:
    prices = {">Base price": player.base_price, ">Price": player.price}
    totals = {">Runs": "runs", ">Balls": "balls_faced", ">Wickets": "wickets", ">Bowled": "balls_bowled"}
    figures = {heading: getattr(player.figures, total, None) for heading, total in totals.items()}
    return {
        "Player": starred(player.row_name, bool(player.overseas)),
        "~Overseas": player.overseas,
        "Record": player.name if player.id else "doubtful" if player.candidates else "none",
        "Id": player.id,
        "Role": player.role and player.role + (", keeps" if player.keeper and player.role != "keeper" else ""),
        "Team": player.team + (" (retained)" if player.retained else ""),
        ">Year": player.year,
        **{heading: price and money_text(price) for heading, price in prices.items()},
        **{heading: None if total is None else f"{total:g}" for heading, total in figures.items()},
    }


def sheet_report(understanding: Understanding) -> Report:
    players = understanding.players
    matched, doubtful = sum(bool(p.id) for p in players), [p for p in players if p.candidates]
    yield plain(understanding.title, "bold")
    yield plain(
        f"Rows: {len(players):,}. In the {understanding.gender.possessive} records: {matched:,}."
        f" Doubtful: {len(doubtful):,}. With no record: {len(players) - matched - len(doubtful):,}."
    )
    for sheet in dict.fromkeys(column.sheet for column in understanding.columns):
        read = (
            f"'{column.heading}' as {label(column.read_as)}" + (" (with no unit)" if column.unit == "none" else "")
            for column in understanding.columns
            if column.sheet == sheet and column.read_as != OTHER
        )
        yield labelled("Read", f"In {sheet}, {', '.join(read)}.")
    yield ""
    rows = list(map(_cells, players))
    headings = [heading for heading in rows[0] if any(row[heading] for row in rows)]
    yield table(headings, ([row[heading] for heading in headings] for row in rows))
    if any(player.overseas for player in players):
        yield plain("* Overseas.", "dim")
    for player in doubtful:
        yield labelled(
            "Doubtful", f"{player.row_name} ({player.place}) might be {' or '.join(map(str, player.candidates))}."
        )
    if doubtful:
        yield plain("These get nobody's rating. To settle one, write his id, or 'new', in a column headed 'id'.")
    yield from note_facts(understanding.notes)
