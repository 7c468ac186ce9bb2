"""The legality check and the rule strings."""

from dataclasses import replace

import pytest

from selector.cricket.errors import SelectorError
from selector.cricket.formats import Format
from selector.cricket.player import Role
from selector.cricket.rules import Count, Rules, parse_count
from selector.cricket.side import Side, breaches
from selector.history.roles import newcomer

PLAYERS = [newcomer(str(n), Role.KEEPER if n == 0 else Role.BOWLER, Format.T20) for n in range(12)]
SIDE = Side(tuple(range(11)), (6, 7, 8, 9, 10) * 4, keeper=0)


def test_legal_sides_break_nothing():
    assert breaches(SIDE, PLAYERS, Rules(20)) == []
    assert breaches(replace(SIDE, plan=SIDE.plan[:18]), PLAYERS, Rules(18)) == []
    assert (
        breaches(replace(SIDE, plan=(6, 7, 8, 9, 11) * 4, only_bats=1, only_fields=11), PLAYERS, Rules(20, True)) == []
    )


@pytest.mark.parametrize(
    ("change", "rules", "broken"),
    [
        ({"keeper": 1}, Rules(20), "a keeper is in the field"),
        ({"plan": (0, 7, 8, 9, 10) * 4}, Rules(20), "the keeper does not bowl"),
        ({"plan": (6, 6, 7, 7, 8, 8, 9, 9, 10, 10) * 2}, Rules(20), "nobody bowls two overs in a row"),
        ({"plan": (6, 7, 8, 9) * 5}, Rules(20), "nobody exceeds the quota"),
        ({"plan": (6, 7, 8, 9) * 4 + (10, 5)}, Rules(18), "nobody exceeds the quota"),
        ({"plan": (6, 7, 8, 9, 11) * 4}, Rules(20), "fielders bowl all 20 overs"),
        ({"only_bats": 6, "only_fields": 11}, Rules(20, True), "fielders bowl all 20 overs"),
        ({"only_bats": 0, "only_fields": 11}, Rules(20, True), "a keeper is in the field"),
        ({}, Rules(20, counts=(Count("include 11", frozenset({11}), 1),)), "include 11"),
    ],
)
def test_each_breach_is_named(change, rules, broken):
    assert breaches(replace(SIDE, **change), PLAYERS, rules) == [broken]


@pytest.mark.parametrize(
    ("text", "passing"), [("bowlers>=2", {2, 3}), ("Bowlers > 2", {3}), ("bowlers < 2", {0, 1}), (" bowlers = 1 ", {1})]
)
def test_a_count_rule_means_what_it_says(text, passing):
    assert {size for size in range(4) if parse_count(text, PLAYERS).holds(range(size + 1))} == passing


@pytest.mark.parametrize("text", ["wizards >= 1", "bowlers", "bowlers >= two", "", "a" * 10**6])
def test_a_bad_rule_is_an_error(text):
    with pytest.raises(SelectorError, match="rule"):
        parse_count(text, PLAYERS)


def test_a_short_innings_keeps_a_powerplay_and_ends_at_the_death():
    assert Format.T20.like_overs(10).tolist() == [3, 4, 5, 13, 14, 15, 16, 17, 18, 19]
    assert Format.ODI.like_overs(50).tolist() == list(range(50))
