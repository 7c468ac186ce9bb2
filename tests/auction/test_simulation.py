"""Simulated auctions are legal, seeded, and the same wherever they run."""

import numpy as np
import pytest

import selector
from selector.auction.simulation import Strategy
from selector.auction.simulation_summary import simulation_setup
from selector.cricket.money import CRORE, LAKH
from selector.reports.catalogue import report
from selector.reports.text import Table


@pytest.fixture
def auction(lots, rules):
    table = lots(5, 64).drop(columns="expected price (lakh)")
    return selector.Auction(table, league=rules(), team="Owls", rating="value", max_bids={"#1": "70 lakh"})


@pytest.mark.parametrize("rivals", [("market", "value"), ("sum", "planner")])
def test_every_bidder_ends_with_a_legal_squad(rivals, auction, lots):
    setup = simulation_setup(auction.adviser, [Strategy.parse(each) for each in ("planner", *rivals)])
    listed = lots(5, 64)
    for run in range(3):
        seats = setup.played((0, run)).seats
        assert len({lot for seat in seats for lot in seat.prices}) == sum(seat.size for seat in seats)
        assert seats[0].prices.get(0, 0) <= 70 * LAKH
        for seat in seats:
            squad, prices = listed.iloc[list(seat.prices)], np.array(list(seat.prices.values()))
            assert 12 <= len(squad) <= 13
            assert (squad["overseas"] == "yes").sum() <= 3
            assert (squad["role"] == "keeper").any()
            assert squad["role"].isin(["bowler", "all-rounder"]).sum() >= 5
            assert 0 <= seat.purse == 30 * CRORE - prices.sum()
            assert not (prices % np.where(prices > 2 * CRORE, 50 * LAKH, 10 * LAKH)).any()


def test_a_cluster_gives_the_same_auctions_for_a_seed(auction, scheduler):
    here = auction.simulate(6, jobs=1)
    assert auction.simulate(6, scheduler=scheduler) == here
    for player in here.players:
        assert player.chance == np.mean([any(p.lot == player.lot for p in run.bought) for run in here.runs])
    assert len(set(here.runs)) > 1


def test_a_few_auctions_are_shown_as_a_count_and_never_as_a_certainty(auction):
    found = auction.simulate(2, jobs=1)
    landed = next(part for part in report(found) if isinstance(part, Table)).texts
    assert (found.players[0].chance, landed[0][3]) == (1, "2 of 2")
