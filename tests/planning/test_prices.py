import json
from dataclasses import replace
from datetime import date

import numpy as np
import pytest

import selector
from selector.auction.prices.curve import CEILING, untrained
from selector.auction.prices.evidence import Evidence
from selector.auction.prices.features import STANDING
from selector.auction.prices.fit import PastAuction, fit_layers
from selector.auction.prices.model import Market, PriceModel
from selector.auction.prices.past_auctions import lots_by_year
from selector.cricket.formats import Format, Gender
from selector.cricket.listing import Listing
from selector.cricket.money import CRORE, LAKH
from selector.cricket.player import Role
from selector.errors import SelectorError
from selector.history.roles import newcomer
from selector.history.teams import team_member
from selector.ratings.loading import load_model
from selector.reports.catalogue import report

PURSE, FLOOR = 120 * CRORE, 30 * LAKH
ROOM = Market(600 * CRORE, 200, 70, PURSE)
EVERYONE = np.ones(500, bool)


def listed(player, **listing):
    return replace(player, listing=replace(player.listing, **listing))


def recent(gender, competition, count):
    """The most experienced of those who still play, half of them Indian, at the lowest base price."""
    directory = load_model(gender).directory
    people = directory.people
    rows = np.argsort(-people.matches * (people.last_played > np.datetime64("2023-06-01")), kind="stable")
    home = people.country[rows] == "India"
    chosen = [*rows[home][: count // 2], *rows[~home][: count // 2]]
    return [listed(team_member(directory, row, Format.T20, competition, ""), base_price=FLOOR) for row in chosen]


@pytest.fixture
def players():
    return recent(Gender.MALE, "ipl", len(EVERYONE))


def appeal_of(players, prices=None):
    return (prices or PriceModel.default()).appeal(players, load_model(Gender.MALE), "ipl")


def nearest(prices, price):
    return int(np.abs(prices - price).argmin())


@pytest.mark.parametrize("share", [1.0, 0.3])
def test_expected_sales_take_up_the_money_and_places_left(players, share):
    unsold = np.random.default_rng(0).random(len(players)) < max(share, 0.6)
    market = Market(int(400 * CRORE * share), int(120 * share), int(40 * share), PURSE)
    usual, prices = PriceModel.default().coefficients, appeal_of(players).prices(market, unsold)
    overseas = np.array([player.overseas for player in players])
    assert (prices.sold * prices.expected) @ unsold == pytest.approx(usual.spent * market.money, rel=0.01)
    assert prices.sold @ unsold == pytest.approx(usual.filled * market.places, rel=0.01)
    assert prices.sold @ (unsold & overseas) == pytest.approx(usual.filled * market.overseas_places, rel=0.01)


def test_draws_have_the_stated_mean_and_range(players):
    players[0] = listed(players[0], expected_price=40 * CRORE)
    players[-1] = listed(players[-1], expected_price=5 * CRORE)
    prices = appeal_of(players).prices(ROOM, EVERYONE)
    drawn = prices.draw(np.random.default_rng(0), 8000)
    assert drawn.min() == FLOOR
    assert drawn.mean(axis=0) == pytest.approx(prices.expected, rel=0.12)
    contested = prices.high > prices.expected
    held = ((prices.low <= drawn) & (drawn <= prices.high)).mean(axis=0)
    assert contested.sum() > 200
    assert held[contested] == pytest.approx(0.8, abs=0.02)
    assert held.min() > 0.78


def test_stars_are_dear_even_where_all_have_one_base_price(players):
    players[-1] = listed(newcomer("A Schoolboy", Role.BATTER, Format.T20), base_price=FLOOR)
    prices = appeal_of(players).prices(ROOM, EVERYONE)
    places = {player.id: place for place, player in enumerate(players)}
    stars = [places[each.id] for each in selector.rank(competition="ipl").players if each.id in places][:5]
    assert 5 * CRORE < np.median(prices.expected[stars]) <= prices.expected[stars].max() < CEILING * PURSE
    assert prices.expected[-1] < CRORE


def test_scarcity_and_money_raise_prices(players):
    appeal = appeal_of(players)
    usual = appeal.prices(ROOM, EVERYONE).expected
    star = nearest(usual, 12 * CRORE)
    assert appeal.prices(ROOM, usual < 5 * CRORE).expected[star] > 1.1 * usual[star]
    assert appeal.prices(replace(ROOM, money=ROOM.money // 2), EVERYONE).expected[star] < 0.9 * usual[star]


def test_a_short_list_does_not_take_all_the_money(players):
    appeal = appeal_of([players[nearest(appeal_of(players).prices(ROOM, EVERYONE).expected, 12 * CRORE)]])
    usual, richer = (appeal.prices(replace(ROOM, money=n * ROOM.money), EVERYONE[:1]).expected[0] for n in (1, 2))
    assert 12 * CRORE < usual < PURSE / 4  # dearer for having no rival, but by no share of the 600 crore
    assert richer == pytest.approx(usual, rel=0.01)


def test_a_crowd_of_unknowns_does_not_displace_the_stars(players):
    unknown = replace(listed(newcomer("Unknown", Role.BOWLER, Format.T20), base_price=FLOOR, age=30), overseas=True)
    crowded = appeal_of(players + [unknown] * 3000).prices(ROOM, np.ones(len(players) + 3000, bool))
    assert crowded.sold[len(players) :].sum() < 0.1 * ROOM.overseas_places


@pytest.mark.parametrize("market", [Market(0, 0, 0, PURSE), Market(CRORE, 3, 0, PURSE), Market(PURSE * 9, 1, 1, PURSE)])
@pytest.mark.parametrize("unsold", [EVERYONE, ~EVERYONE])
def test_the_end_of_an_auction_has_legal_prices(players, market, unsold):
    players[0] = listed(players[0], base_price=2 * CRORE)
    bases, overseas = np.array([(player.listing.base_price, player.overseas) for player in players]).T
    prices = appeal_of(players).prices(market, unsold)
    assert ((bases <= prices.low) & (prices.low <= prices.expected) & (prices.expected <= prices.high)).all()
    assert (prices.high <= np.maximum(bases, market.money) + 1).all()
    assert not prices.sold[(bases > market.money) | (overseas > market.overseas_places)].any()


def test_a_users_own_price_stands_in_any_market(players):
    players[:2] = listed(players[0], expected_price=9 * CRORE), listed(players[1], expected_price=LAKH)
    for market in (ROOM, replace(ROOM, money=20 * CRORE)):
        assert appeal_of(players).prices(market, EVERYONE).expected[:2].tolist() == [9 * CRORE, FLOOR]


def test_a_set_counts_only_where_it_is_named_like_the_ipls(players):
    twins = [listed(players[0], base_price=CRORE, set=name) for name in ("BA1", "BA5", "", "Batters")]
    twins.append(replace(players[0], listing=Listing(retained=True)))
    rest = [listed(player, base_price=FLOOR * (1 + at % 2)) for at, player in enumerate(players[5:])]
    early, late, none, unknown, retained = appeal_of([*twins, *rest]).prices(ROOM, EVERYONE).expected[:5]
    assert early > late
    assert none == unknown
    assert early / 2 < retained < early * 2


def test_prices_follow_the_purse():
    players = [listed(player, base_price=10 * LAKH) for player in recent(Gender.FEMALE, "wpl", 200)]
    appeal = PriceModel.default().appeal(players, load_model(Gender.FEMALE), "wpl")
    prices = appeal.prices(Market(41 * CRORE, 73, 23, 15 * CRORE), EVERYONE[:200])
    assert CRORE < prices.expected.max() < 4 * CRORE
    assert np.median(prices.expected) < 50 * LAKH


def test_the_fit_recovers_known_weights_from_censored_prices():
    rng, count, auctions = np.random.default_rng(0), 2500, []
    for level in (-0.5, 0.5):
        columns = dict.fromkeys((*STANDING, "marquee", "late set"), np.zeros(count))
        columns |= {"constant": np.ones(count), "value": rng.normal(size=count), "age": rng.normal(size=count)}
        score = level - 4 + 1.2 * columns["value"] - 0.4 * columns["age"] + rng.logistic(0, 0.5, count)
        sold = rng.logistic(size=count) < 1 + 0.7 * columns["age"]
        prices, no = np.maximum(CEILING * PURSE / (1 + np.exp(-score)), FLOOR), np.zeros(count, bool)
        assert (prices == FLOOR).mean() > 0.15
        auctions.append(PastAuction(date(2020, 1, 1), PURSE, Evidence(columns, 0.0 * no, no, no), prices * sold))
    layers = fit_layers(auctions, untrained(), 1)
    mean, spread, sale = vars(layers["record"]).values()
    assert [mean["constant"], mean["value"], mean["age"]] == pytest.approx([-4, 1.2, -0.4], abs=0.11)
    assert np.exp(spread["constant"]) == pytest.approx(0.5, abs=0.03)
    assert sale["age"] + sale["mean"] * mean["age"] == pytest.approx(0.7, abs=0.1)
    assert layers["set"] == untrained()["set"]


@pytest.mark.parametrize(
    ("as_of", "cutoff"),
    [(None, "2024-11-24"), ("2024-11-25", "2024-11-24"), ("2024-11-24", "2023-12-19"), ("2023-12-19", "2022-12-23")],
)
def test_the_default_has_seen_no_auction_from_the_day_on(as_of, cutoff):
    assert str(PriceModel.default(as_of and date.fromisoformat(as_of)).coefficients.cutoff) == cutoff


def test_a_day_before_every_fit_is_refused():
    with pytest.raises(SelectorError, match="has seen the auction of 2022-02-12"):
        PriceModel.default(date(2022, 2, 12))


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda text: text[:200], "not a price model"),
        (lambda text: text.replace('"version": 1', '"version": 2'), "newer Selector"),
        (lambda text: text.replace('"youth"', '"height"'), "columns"),
        (lambda text: json.dumps({"version": 1, "fits": []}), "not a price model"),
    ],
)
def test_a_file_is_read_back_unless_it_is_damaged(tmp_path, damage, message):
    PriceModel.default().write(path := tmp_path / "prices.json")
    assert PriceModel.read(path) == PriceModel.default()
    path.write_text(damage(path.read_text()))
    with pytest.raises(SelectorError, match=message):
        PriceModel.read(path)


def sheet(path, *lines):
    path.write_text("\n".join(lines))
    return path


def test_a_refit_learns_a_leagues_tastes(players, tmp_path):
    before = appeal_of(players).prices(ROOM, EVERYONE).expected
    keeper = np.array([player.role is Role.KEEPER for player in players])
    paid = np.minimum(before * np.where(keeper, 4, 1), 30 * CRORE)
    rows = [f"{each.id},{each.name},{price:.0f}" for each, price in zip(players, paid, strict=True)][::3]
    results = sheet(tmp_path / "sold.csv", "Id,Name,Price Paid", *rows)
    fit = selector.fit_prices(results, out=tmp_path / "own.json", year=2027, held="2026-12-15")
    (auction,) = fit.auctions
    assert (auction.purse, auction.sold, fit.cutoff) == (130 * CRORE, len(rows), date(2026, 12, 15))
    assert auction.after > auction.before
    rise = appeal_of(players, PriceModel.read(fit.path)).prices(ROOM, EVERYONE).expected / before
    assert np.median(rise[keeper]) > 1.3 * np.median(rise[~keeper])
    assert "own.json" in report(fit)[0].text


def test_one_sale_hardly_moves_the_default(players, tmp_path):
    results = sheet(tmp_path / "sold.csv", "Name,Price Paid,Year", "Jasprit Bumrah,30 lakh,2028")
    fit = selector.fit_prices(results, out=tmp_path / "own.json", purse="130cr")
    assert "2028-01-01" in fit.notes[0]
    after, before = (appeal_of(players, own).prices(ROOM, EVERYONE) for own in (PriceModel.read(fit.path), None))
    assert after.expected == pytest.approx(before.expected, rel=0.05)


def test_a_list_and_its_results_are_joined_across_spellings(tmp_path):
    lots = ["K. Gowtham,50 lakh", "Gurkeerat Singh,50 lakh", "Akash Singh,20 lakh", "Akash Singh,20 lakh"]
    sales = ["Krishnappa Gowtham,90 lakh,2022", "Akash Singh,25 lakh,2022", "Late Entrant,1cr,2022", "Undated,1cr,"]
    sheets = [
        sheet(tmp_path / "list.csv", "Name,Base Price", *lots),
        sheet(tmp_path / "sold.csv", "Name,Price Paid,Year", *sales),
    ]
    found, notes = lots_by_year(sheets, None, {}, None)
    assert [row.values.get("price") for row in found[2022]] == [90 * LAKH, None, 25 * LAKH, None, CRORE]
    assert "Undated is left out" in notes[0]


@pytest.mark.parametrize(
    ("lines", "options", "message"),
    [
        (["Name,Price Paid", "Virat Kohli,2cr"], {}, "which season"),
        (["Name,Base Price", "Virat Kohli,2cr"], {"year": 2027}, "No row of 2027 has a price"),
        (["Name,Price Paid,Year", "Virat Kohli,2cr,2026"], {"year": 2027}, "no sale of 2027"),
        (["Name,Price Paid", "Virat Kohli,20cr"], {"year": 2027, "purse": "15cr"}, "more than a whole purse"),
        (["Name,Price Paid,Year", "A B,2cr,2026", "C D,2cr,2027"], {"purse": "99cr"}, "Pick one with `year`"),
        (["Name,Price Paid", "Virat Kohli,2cr"], {"year": 2025}, "selector update"),
        (["Name,Price Paid", "Virat Kohli,2cr"], {"year": 2027, "overwrite": False}, "exists"),
    ],
)
def test_a_refused_fit_changes_nothing(tmp_path, lines, options, message):
    out = sheet(tmp_path / "own.json", "mine")
    with pytest.raises(SelectorError, match=message):
        selector.fit_prices(sheet(tmp_path / "sold.csv", *lines), out=out, **({"overwrite": True} | options))
    assert out.read_text() == "mine"


def test_real_lists_and_results_join_to_the_published_totals(shared):
    for year, names, listed, sold, crore in [
        (2022, ("list_2022.csv", "sold_2013_2022.csv"), 590, 204, 551.70),
        (2025, ("list_and_retained_2025.csv", "sold_2025.csv"), 577, 182, 639.15),
    ]:
        lots = lots_by_year([shared / "auctions" / name for name in names], year, {}, None)[0][year]
        paid = [row.values["price"] for row in lots if row.values.get("price")]
        assert (len(lots), len(paid), sum(paid)) == (listed, sold, round(crore * CRORE))
