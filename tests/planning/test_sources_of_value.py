"""A source of value that the valuation adds reaches every search, with no change to any of them."""

import numpy as np
import pytest

import selector
from selector.match.context import MatchContext
from selector.match.contributions import Fielding

SAVED = 40.0  # runs a match: more than any difference between players


@pytest.fixture
def reserve(monkeypatch):
    """A home player whom India would leave out of their squad, and who is then found to save many runs."""
    india = selector.team("India")
    chosen = {member.id for member in selector.squad(india).players}
    player = next(each for each in india.players if each.id not in chosen and not each.lapsed)

    def fielding(context, players):
        return Fielding(SAVED * np.array([each.id == player.id for each in players]), np.zeros(len(players)))

    monkeypatch.setattr(MatchContext, "fielding", lambda context, players: Fielding.none(len(players)))
    before = selector.pick_xi(india, include=player.id)
    monkeypatch.setattr(MatchContext, "fielding", fielding)
    return player, before


def test_the_xi_and_its_forecast(reserve):
    player, before = reserve
    after = selector.pick_xi("India")
    added = [next(pick.runs_added for pick in side.picks if pick.id == player.id) for side in (before, after)]
    assert added[1] - added[0] == pytest.approx(SAVED, abs=1)
    assert before.runs_against - after.runs_against == pytest.approx(SAVED, abs=1)
    assert after.win_probability > before.win_probability + 0.1


def test_the_squad_the_front_the_ranking_and_the_auction(reserve):
    player, _ = reserve
    assert next(each.starts for each in selector.squad("India").players if each.id == player.id) == 1
    assert player.id in [pick.id for pick in selector.front("India", objectives="win,risk").front[0].players]
    assert selector.rank().players[0].id == player.id
    plan = selector.Auction(purse="125cr").plan()
    assert player.id in [pick.id for pick in plan.lineup.picks]
