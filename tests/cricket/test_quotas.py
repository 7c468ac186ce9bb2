"""The bowling quota of a short innings, in the legality check, the searches and the forecasts."""

from datetime import date
from itertools import product

import numpy as np
import pytest

import selector
from selector.cricket.formats import Format, bowling_quota
from selector.cricket.player import Role
from selector.cricket.rules import Rules
from selector.cricket.score import Score
from selector.cricket.side import Side, breaches
from selector.history import catalogue
from selector.history.roles import newcomer
from selector.match.fixtures import UsualSide
from selector.planning.match_setup import match_context
from selector.planning.side_programme import can_pick

PLAYERS = [newcomer(f"P{n}", Role.KEEPER if n == 0 else Role.BOWLER, Format.T20) for n in range(11)]


@pytest.mark.parametrize(
    ("overs", "fifth", "with_minimum"),
    [(5, (1, 0), (2, 0)), (7, (1, 2), (2, 0)), (9, (1, 4), (2, 0)), (10, (2, 0), (2, 0)), (18, (3, 3), (3, 3))],
)
def test_the_minimum_changes_only_innings_under_ten_overs(overs, fifth, with_minimum):
    assert (bowling_quota(overs), bowling_quota(overs, True)) == (fifth, with_minimum)


@pytest.mark.parametrize(("overs", "minimum"), list(product((5, 6, 7), (False, True))))
def test_the_fewest_bowlers_are_those_of_the_legal_plans(overs, minimum):
    """Against every way to share the overs among five, as the playing conditions word it."""
    spells = [each for each in product(range(4), repeat=5) if sum(each) == overs]
    legal = [each for each in spells if max(each) <= 2 and (minimum or each.count(2) <= overs - 5)]
    fewest = min(np.count_nonzero(each) for each in legal)
    assert bowling_quota(overs, minimum).fewest_bowlers(overs) == fewest
    for bowlers in (fewest - 1, fewest):
        cover = np.isin(range(11), range(1, bowlers + 1)) * 1.0
        assert can_pick(Rules(PLAYERS, overs, cover=cover, two_over_minimum=minimum)) == (bowlers == fewest)


def test_four_bowlers_may_share_seven_overs_only_with_the_minimum():
    side, greedy = (Side(tuple(range(11)), plan, 0) for plan in ((1, 2, 3, 4, 1, 2, 3), (1, 2, 1, 2, 1, 3, 4)))
    assert breaches(side, Rules(PLAYERS, 7, two_over_minimum=True)) == []
    assert breaches(side, Rules(PLAYERS, 7)) == ["nobody may exceed the quota"]
    assert breaches(greedy, Rules(PLAYERS, 7, two_over_minimum=True)) == ["nobody may exceed the quota"]


@pytest.mark.parametrize(
    ("team", "preset", "most"), [("India", None, 2), ("Surrey", None, 2), ("MI", None, 1), ("India", "ipl", 1)]
)
def test_a_five_over_plan_keeps_to_its_competitions_quota(team, preset, most):
    lineup = selector.pick_xi(selector.team(team), selector.Fixture(overs=5), preset=preset)
    assert max(pick.overs for pick in lineup.picks) == most


def test_a_rule_may_ask_for_two_overs_only_where_they_are_allowed():
    pool, short = selector.team("India"), selector.Fixture(overs=5)
    bowler = max(pool.players, key=lambda player: player.most_overs)
    rule = f"{bowler.name} bowls >= 2"
    assert {pick.id: pick.overs for pick in selector.pick_xi(pool, short, rules=rule).picks}[bowler.id] == 2
    with pytest.raises(selector.NoLegalTeamError):
        selector.pick_xi(pool, short, rules=rule, preset="ipl")


def test_internationals_kept_to_a_fifth_until_2017():
    days = date(2016, 3, 6), date(2024, 6, 1), None
    assert [catalogue.preset("t20").has_two_over_minimum(day) for day in days] == [False, True, True]


@pytest.mark.parametrize(("team", "may_bowl_again"), [("India", True), ("MI", False)])
def test_in_play_a_bowler_has_what_is_left_of_his_quota(team, may_bowl_again):
    context, _ = match_context(selector.team(team), selector.Fixture(overs=5), None)
    side = UsualSide.of(context, 0, PLAYERS, np.outer(np.isin(range(11), range(1, 6)), np.ones(3)))
    later = side._after(Score(20, 0, 12, 30, bowled={"P1": 6, "P2": 6}), context.setting(1))
    assert (3 * later.shares[1, -1] > 0.3) == may_bowl_again  # of the three overs to come, all at the death


def test_a_planned_side_keeps_its_spells_in_a_short_game():
    context, _ = match_context(selector.team("India"), selector.Fixture(overs=5), None)
    overs = np.zeros((11, 3))
    overs[1:4] = [(1, 0, 1), (1, 0, 1), (0, 0, 1)]
    assert UsualSide.of(context, 0, PLAYERS, overs).shares @ (2, 0, 3) == pytest.approx(overs.sum(axis=1), abs=0.02)


def test_a_side_is_picked_for_whole_overs():
    with pytest.raises(selector.SelectorError, match="whole number"):
        selector.pick_xi(selector.team("India"), selector.Fixture(overs=9.2))
