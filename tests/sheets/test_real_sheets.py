"""Sheets as people saved them, against their published totals."""

from collections import Counter

import pytest

import selector
from selector.sheets.joining import join_tables
from selector.sheets.table import read_tables
from selector.sheets.totals import figures_of

LAKH = 10**5


def rows_of(*paths, unit=None):
    return join_tables(read_tables(paths, {}, unit))[0]


@pytest.mark.parametrize(
    ("name", "year", "sales", "lakhs"),
    [
        ("sold_2022.csv", None, 204, 55170),
        ("sold_2022_2023.csv", 2022, 204, 55170),
        ("sold_2022_2023.csv", 2023, 80, 16700),
        ("sold_2013_2022.csv", 2022, 204, 55170),
        ("list_and_sold_2024.csv", None, 72, 23045),
        ("sold_2025.csv", None, 182, 63915),
    ],
)
def test_sales_add_up(shared, name, year, sales, lakhs):
    rows = (row.values for row in rows_of(shared / "auctions" / name))
    prices = [row["price"] for row in rows if row.get("price") and row.get("year") == year]
    assert (len(prices), sum(prices)) == (sales, lakhs * LAKH)


@pytest.mark.parametrize(("name", "count"), [("list_2022.csv", 590), ("list_2026.xlsx", 350)])
def test_every_lot_has_a_role_and_a_base_price(shared, name, count):
    rows = [row.values for row in rows_of(shared / "auctions" / name)]
    assert (len(rows), max(row["base_price"] for row in rows), all(row["role"] for row in rows)) == (
        count,
        200 * LAKH,
        True,
    )


def test_the_2025_list_has_its_retentions_and_namesakes(shared):
    players = selector.pool(shared / "auctions" / "list_and_retained_2025.csv").players
    kept = [player.listing for player in players if player.listing.retained]
    assert (len(players), len({player.key for player in players}), len(kept)) == (620, 620, 46)
    assert all(each.team and each.price and each.base_price is None for each in kept)
    assert Counter(Counter(player.listing.name for player in players).values())[2] == 2


def test_the_list_converted_from_a_pdf_is_refused_at_its_first_bad_row(shared):
    with pytest.raises(selector.SelectorError, match=r"list_2025_from_pdf\.csv, row 5"):
        selector.pool(shared / "auctions" / "list_2025_from_pdf.csv")


def test_a_squad_of_a_league(shared):
    pool = selector.pool(shared / "squads" / "wpl_2026.csv", plays_for="RCB")
    assert (pool.gender, pool.competition, {p.listing.team for p in pool.players}) == ("female", "wpl", {"RCBW"})


@pytest.mark.parametrize(
    ("pattern", "count", "name", "totals"),
    [
        ("cricheroes_*", 37, "Player 08", {"balls_bowled": 184, "runs_conceded": 116, "wickets": 15, "catches": 3}),
        ("statsguru_*", 20, "Babar Azam", {"runs": 4223, "balls_faced": 3268, "dismissals": 106}),
        ("pasted_*", 167, "Virat Kohli", {"runs": 741, "balls_faced": 479, "dismissals": 12}),
        ("play_cricket_*", 56, "Player 41", {"runs": 449, "balls_faced": 359, "dismissals": 9}),
    ],
)
def test_exports_give_each_players_totals(shared, pattern, count, name, totals):
    figures = {row.name: figures_of(row, "") for row in rows_of(*sorted((shared / "exports").glob(pattern)))}
    assert (len(figures), {total: getattr(figures[name], total) for total in totals}) == (count, totals)
