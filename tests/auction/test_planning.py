"""Plans, walk-away prices, retentions and trades, against enumeration of every squad."""

from dataclasses import replace
from itertools import combinations
from types import SimpleNamespace

import numpy as np
import pytest

import selector
from selector.auction.league_file import read_league
from selector.auction.prices.market import fair_prices
from selector.auction.prices.model import Market
from selector.auction.programme import THRIFT, UNCOVERED, SquadProgramme
from selector.cricket.money import CRORE, LAKH

PLAIN = {"rating": "value", "absence": 0}


class Enumeration:
    """Every squad of a small list, with the worth of its best XI."""

    def __init__(self, table):
        value, size = table["value"].to_numpy(), len(table)
        abroad, keeps = (table["overseas"] == "yes").to_numpy(), (table["role"] == "keeper").to_numpy()
        bowls = table["role"].isin(["bowler", "all-rounder"]).to_numpy()

        def subsets(*sizes):
            return np.array([np.isin(range(size), own) for n in sizes for own in combinations(range(size), n)]) * 1

        sides, squads = subsets(11), subsets(12, 13)
        sides = sides[(sides @ abroad <= 2) & (sides @ keeps >= 1) & (sides @ bowls >= 5)]
        self.squads = squads[squads @ abroad <= 3]
        self.strength = np.where(self.squads @ sides.T == 11, sides @ value, -np.inf).max(axis=1)
        thin = sum((least - self.squads @ own).clip(0) for own, least in ((keeps, 2), (bowls, 6), (~abroad, 10)))
        self.worth, self.thrift = self.strength - UNCOVERED * value.max() * thin, THRIFT * value.max() / (30 * CRORE)
        self.prices = table["expected price (lakh)"].to_numpy() * LAKH

    def best(self, purse, prices=None, has=(), lacks=()):
        """With what the money left over is worth."""
        left = purse - self.squads @ (self.prices if prices is None else prices)
        legal = (left >= 0) & self.squads[:, list(has)].all(axis=1) & ~self.squads[:, list(lacks)].any(axis=1)
        return np.where(legal, self.worth + self.thrift * left, -np.inf).max()


@pytest.mark.parametrize("seed", range(4))
def test_the_plan_and_the_walk_away_price_are_those_of_enumeration(seed, lots, rules):
    table = lots(seed, 15)
    every = Enumeration(table)
    purse = int(np.quantile(every.squads @ every.prices, 0.5)) // (10 * LAKH) * 10 * LAKH
    auction = selector.Auction(table, league=rules(), purse=purse, **PLAIN)
    plan = auction.plan()
    row = (every.squads == np.isin(range(15), [p.lot - 1 for p in plan.squad])).all(axis=1).argmax()
    assert every.worth[row] + every.thrift * (purse - plan.spend) == pytest.approx(every.best(purse))
    assert plan.proven
    assert plan.strength == plan.lineup.objective == pytest.approx(every.strength[row])
    assert plan.spend == sum(p.price for p in plan.squad) == sum(plan.spend_by_role.values()) <= purse

    ladder = [*range(50 * LAKH, 2 * CRORE, 10 * LAKH), *range(2 * CRORE, 30 * CRORE, 50 * LAKH)]
    for lot in range(seed, 15, 5):
        without = every.best(purse, lacks=[lot])
        with_him = (every.best(purse, np.where(np.arange(15) == lot, bid, every.prices), has=[lot]) for bid in ladder)
        worthwhile = [bid for bid, worth in zip(ladder, with_him, strict=True) if -np.inf < worth >= without - 1e-9]
        assert auction.bid(f"#{lot + 1}").walk_away == max(worthwhile, default=0)


def test_ruling_players_out_by_the_relaxation_loses_nothing():
    adviser = selector.Auction(year=2026).adviser
    buyer = adviser.buyer_states[0][0]
    buyer = replace(buyer, purse=45 * CRORE, for_sale=np.arange(len(buyer.prices)) % 2 == 0)
    whole = SquadProgramme(adviser.planner.valuation, adviser.state.league, buyer, buyer.attainable)
    best = whole.programme.maximise(*whole.gains).total(whole.gains) + whole.unspent
    assert adviser.planner.best(buyer).objective == pytest.approx(best, abs=1e-5)


def test_highs_finishes_a_search_that_runs_out_of_nodes(lots, rules, monkeypatch):
    def answers():
        auction = selector.Auction(lots(1, 20), league=rules(), purse="20cr", **PLAIN)
        return auction.plan().strength, auction.plan().proven, auction.bid("#2").walk_away

    branched = answers()
    monkeypatch.setattr("solvers.branching.NODES", 0)
    assert answers() == pytest.approx(branched)


def test_a_star_who_cannot_play_is_worth_little(lots, rules):
    table = lots(0, 40)
    table.loc[[1, 4, 7], ["value", "expected price (lakh)"]] = 100, 100
    table.loc[5, ["value", "expected price (lakh)"]] = 100, 100
    table["retained"], table["team"], table["price (lakh)"] = "no", "", ""
    table.loc[[1, 4], ["retained", "team", "price (lakh)"]] = "yes", "Owls", "100"
    auction = selector.Auction(table, league=rules(), team="Owls", purse="14cr", rating="value")
    assert auction.bid("#8").walk_away < auction.bid("#6").walk_away / 2
    part_time = selector.Auction(
        table, league=rules(), team="Owls", purse="14cr", rating="value", availability={"#2": "30%"}
    )
    assert part_time.bid("#8").walk_away > auction.bid("#8").walk_away
    with pytest.raises(selector.SelectorError, match="not for sale: Owls already has"):
        auction.bid("#2")


def test_caps_rules_and_fallbacks(lots, rules):
    table, options = lots(1, 40), {"league": rules(), "purse": "20cr", "rating": "value"}
    plan = selector.Auction(table, **options).plan(3)
    star, other = (p.row_name for p in sorted(plan.squad, key=lambda p: -p.price)[:2])
    capped = selector.Auction(
        table, max_bids={star: "60 lakh"}, exclude=other, rules="keepers in squad >= 3", **options
    )
    assert not {star, other} & {p.row_name for p in capped.plan().squad}
    assert sum(p.keeper for p in capped.plan().squad) >= 3
    assert (capped.bid(star).walk_away, capped.bid(other).walk_away) == (60 * LAKH, 0)
    backs = [(p, table.iloc[back.lot - 1]) for p in plan.squad for back in p.fallbacks]
    assert backs
    for target, back in backs:
        assert back["name"] not in {p.row_name for p in plan.squad}
        assert sum(p.overseas for p in plan.squad) - target.overseas + (back["overseas"] == "yes") <= 3
    assert [each.strength for each in plan.front] == sorted(each.strength for each in plan.front)
    assert (plan.front[-1].spend, plan.fit_chance) == (plan.spend, 1)


def test_a_league_may_ask_for_a_least_spend(lots, rules):
    table = lots(2, 40).assign(value=10)
    assert selector.Auction(table, league=rules(), **PLAIN).plan().spend < 14 * CRORE
    assert selector.Auction(table, league=rules('least_spend = "14cr"'), **PLAIN).plan().spend == 14 * CRORE


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"purse": "5cr"}, r"the cheapest costs [0-9.]+ cr, and the purse has 5 cr"),
        ({"rules": "keepers in squad >= 3"}, "nothing meets the rule 'keepers in squad >= 3'"),
    ],
)
def test_no_legal_squad_is_explained(options, cause, lots, rules):
    with pytest.raises(selector.NoLegalTeamError, match=cause):
        selector.Auction(lots(0), league=rules(), **PLAIN, **options).plan()


def _contracted(table, owls, hawks=()):
    """As a sheet of squads, at 2 cr each."""
    teams = ["Owls"] * len(owls) + ["Hawks"] * len(hawks)
    squads = table.iloc[[*owls, *hawks]][["name", "id", "role", "overseas"]]
    return squads.assign(team=teams, capped="yes", **{"price (cr)": 2})


@pytest.mark.parametrize("slabs", [(), (1, 4, 0.5)])
def test_retentions_are_the_best_of_every_choice(slabs, lots, rules):
    table, own = lots(3, 15), [0, 2, 3, 5, 6]
    league = rules(f"capped_slabs = {[f'{slab}cr' for slab in slabs]}")
    found = selector.Auction(table, league=league, team="Owls", squads=_contracted(table, own), **PLAIN).retain()
    every = Enumeration(table)

    def worth(kept):
        charge = sum(slabs[: len(kept)]) if slabs else 2 * len(kept)
        return every.best((30 - charge) * CRORE, every.prices * ~np.isin(range(15), kept), has=kept)

    choices = [kept for count in range(len(slabs or own) + 1) for kept in combinations(own, count)]
    kept = [each.player.lot - 1 for each in found.players if each.verdict == "keep"]
    assert kept
    assert worth(kept) == pytest.approx(max(map(worth, choices)))
    assert found.charge == 30 * CRORE - found.purse == sum(each.cost_to_keep for each in found.players[: len(kept)])


def test_a_trade_is_even_at_its_break_even_fee(lots, rules):
    table = lots(4, 40)
    table.loc[[2, 5], "value"] = 20, 45
    auction = selector.Auction(
        table, league=rules(), team="Owls", purse="17cr", squads=_contracted(table, [2], [5]), **PLAIN
    )
    even = auction.trade("#3", "#6").break_even
    assert auction.trade("#3", "#6").runs > 0
    assert auction.trade("#3", "#6", even).runs >= 0 > auction.trade("#3", "#6", even + 10 * LAKH).runs
    assert auction.trade("#3", (), "-1cr").question == "Give Zqacx for nobody, and take 1 cr?"
    with pytest.raises(selector.SelectorError, match="not under contract to Owls"):
        auction.trade("#6", "#3")


def test_a_right_to_match_is_used_up_to_the_walk_away_price(lots, rules):
    table = lots(1, 40).assign(**{"former team": ["Owls"] * 20 + ["Hawks"] * 20})
    table.loc[2, "value"] = 70
    auction = selector.Auction(table, league=rules(), team="Owls", purse="15cr", **PLAIN)
    limit = auction.bid("#3").walk_away
    assert auction.match("#3", limit).accept
    assert not auction.match("#3", limit + 50 * LAKH).accept
    with pytest.raises(selector.SelectorError, match="only Hawks has a Right to Match"):
        auction.match("#30", "1cr")
    with pytest.raises(selector.SelectorError, match="base price"):
        auction.match("#3", "10 lakh")


@pytest.mark.parametrize(("value_for_sale", "fair"), [(2e-15, [10, 0, 0]), (1e-8, [980, 980, 0]), (2, [495, 980, 0])])
def test_fair_prices_ignore_rounding_errors_and_stay_within_the_money(value_for_sale, fair):
    """The first player is already sold, so his value is no part of the total that the money is divided by."""
    valuation = SimpleNamespace(
        player_values=np.array([1, value_for_sale, 0]), availability=1, overseas=np.zeros(3, bool)
    )
    market = Market(money=1000, places=3, overseas_places=0, purse=500)
    assert fair_prices(valuation, market, np.array([False, True, True]), 10) == pytest.approx(fair)


def test_the_ladder_has_the_published_steps():
    league, rungs = read_league("ipl", 2025), [30 * LAKH]
    while rungs[-1] < 6 * CRORE:
        rungs.append(int(league.next_bid(rungs[-1])))
    assert [rung // LAKH for rung in rungs] == [
        *(*range(30, 100, 5), *range(100, 200, 10), *range(200, 500, 20), *range(500, 601, 25))
    ]
    assert league.bid_within(np.array([124, 129, 131, 519]) * LAKH, 125 * LAKH).tolist() == [
        n * LAKH for n in (0, 125, 130, 500)
    ]


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        ("purce = 1", "unknown setting, 'purce'"),
        ('least_spend = "lots"', "Cannot read 'lots' as money"),
        ('least_spend = "31cr"', "the purse must cover"),
        ('like = "bbl"', "no auction rules for 'bbl'"),
    ],
)
def test_a_bad_league_is_refused(more, cause, rules):
    with pytest.raises(selector.SelectorError, match=cause):
        read_league(rules(more))


def test_the_real_list_gives_the_published_purses_and_a_legal_plan(shared, run):
    listed = shared / "auctions" / "list_and_retained_2025.csv"
    auction = selector.Auction(listed, team="RCB")
    purses = [seat.purse / CRORE for seat in auction.adviser.state.seats]
    assert purses == [55, 73, 69, 51, 69, 45, 110.5, 41, 83, 45]
    first = {p.lot - 1 for p in auction.plan().squad if p.job == "first choice"}
    assert first == set(auction.adviser.best[1].starters)  # whom the strength was reckoned on
    plan = run("auction", "plan", listed, "--team", "MI", "--points", 0, "--json").json
    squad, side = plan["squad"], [*plan["lineup"]["players"], plan["lineup"]["impact_player"]]
    assert 18 <= len(squad) <= 25
    assert sum(p["overseas"] for p in squad) <= 8
    assert sum(p["overseas"] for p in side) <= 4
    assert sum(p["keeper"] for p in squad) >= 2
    assert plan["spend"] == sum(p["price"] for p in squad if not p["owned"]) <= 45 * CRORE
    assert [p["lot"] <= 46 for p in squad] == [p["owned"] for p in squad]
    assert "Jasprit Bumrah" in {p["name"] for p in side}


def test_one_who_must_be_bought_is_counted_at_his_cap_and_nobody_else_is_cheaper(lots, rules):
    table = lots(1)
    prices, dearest = table["expected price (lakh)"] * LAKH, table["name"][table["expected price (lakh)"].idxmax()]
    options = {"league": rules(), "include": dearest, **PLAIN}
    plan = selector.Auction(table, max_bids={dearest: "60 lakh"}, **options).plan()
    assert {p.row_name: p.price for p in plan.squad if p.price != prices[p.lot - 1]} == {dearest: 60 * LAKH}
    with pytest.raises(selector.NoLegalTeamError, match="cap is under his base price"):
        selector.Auction(table, max_bids={dearest: "10 lakh"}, **options).plan()


def test_slabs_need_no_prices_but_a_plan_needs_the_purse(lots, rules):
    table = lots(3, 15)
    squad = _contracted(table, [0, 2]).drop(columns="price (cr)")
    auction = selector.Auction(table, league=rules('capped_slabs = ["50 lakh"]'), team="Owls", squads=squad, **PLAIN)
    assert auction.retain().purse == 30 * CRORE - 50 * LAKH
    with pytest.raises(selector.SelectorError, match=r"purses=..Owls"):
        auction.plan()


def test_a_walk_away_price_that_idle_money_inflates_says_so(lots, rules):
    table = lots(1)
    table.loc[2, "value"] = 200
    assert "unspent" in selector.Auction(table, league=rules(), purse="90cr", **PLAIN).bid("#3").reason


def test_a_league_reads_money_as_it_writes_it():
    league = replace(read_league("wpl"), currency="AUD")
    assert league.money(league.text(2_000_000)) == league.money("$2,000,000") == 2_000_000
    for unclear in ("2cr", "2", "lots"):
        with pytest.raises(selector.SelectorError, match="like 1,000,000 AUD"):
            league.money(unclear)


def test_an_auction_before_the_first_price_fit_is_priced_with_hindsight(lots):
    values = selector.Auction(lots(0), year=2022, rating="value").values()
    assert any("as_of='2022-02-12'" in note for note in values.notes)


def test_a_budget_is_not_passed_over_in_silence(lots, rules):
    table = lots(0).assign(**{"price (lakh)": 50})
    with pytest.raises(selector.SelectorError, match="with `purse`"):
        selector.Auction(table, league=rules(), rules="budget 9cr", **PLAIN).plan()
