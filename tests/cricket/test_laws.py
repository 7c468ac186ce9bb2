"""The legality check and the rule strings."""

from dataclasses import replace

import pytest

from selector.cricket.formats import Format, Gender
from selector.cricket.language import parse_rules
from selector.cricket.money import amount, money_text
from selector.cricket.player import Pool, Role
from selector.cricket.rules import Rules
from selector.cricket.side import Side, breaches
from selector.history.roles import newcomer

PLAYERS = [newcomer(f"P{chr(97 + n)}", Role.KEEPER if n == 0 else Role.BOWLER, Format.T20) for n in range(12)]
POOL = Pool("", tuple(PLAYERS), Format.T20, Gender.MALE, "", "", "")
SIDE = Side(tuple(range(11)), (6, 7, 8, 9, 10) * 4, keeper=0)


def rules(overs=20, impact=False, texts=()):
    return Rules(PLAYERS, overs, impact, tuple(parse_rules(POOL, texts)))


def test_legal_sides_break_nothing():
    assert breaches(SIDE, rules()) == []
    assert breaches(replace(SIDE, plan=SIDE.plan[:18]), rules(18)) == []
    assert breaches(replace(SIDE, plan=(6, 7, 8, 9, 11) * 4, only_bats=1, only_fields=11), rules(20, True)) == []


@pytest.mark.parametrize(
    ("change", "given", "broken"),
    [
        ({"keeper": 1}, rules(), "a keeper must play"),
        ({"plan": (0, 7, 8, 9, 10) * 4}, rules(), "the keeper may not bowl"),
        ({"plan": (6, 6, 7, 7, 8, 8, 9, 9, 10, 10) * 2}, rules(), "nobody may bowl two overs in a row"),
        ({"plan": (6, 7, 8, 9) * 5}, rules(), "nobody may exceed the quota"),
        ({"plan": (6, 7, 8, 9) * 4 + (10, 5)}, rules(18), "nobody may exceed the quota"),
        ({"plan": (6, 7, 8, 9, 11) * 4}, rules(), "fielders must bowl all 20 overs"),
        ({"only_bats": 6, "only_fields": 11}, rules(20, True), "fielders must bowl all 20 overs"),
        ({"only_bats": 0, "only_fields": 11}, rules(20, True), "a keeper must play"),
    ],
)
def test_each_breach_is_named(change, given, broken):
    assert breaches(replace(SIDE, **change), given) == [broken]


@pytest.mark.parametrize(
    ("held", "broken"),
    [
        ("bowlers>=10", "Bowlers > 10"),
        (" bowlers = 10 ", "bowlers < 10"),
        ("bowlers at most 10", "bowler ≤ 9"),
        ("keepers in top 1 = 1", "bowlers in the top 3 >= 3"),
        ("include Pb, Pc", "include Pl"),
        ("EXCLUDE pl", "exclude Pa"),
        ("together Pb and Pc", "together Pb, Pl"),
        ("never together Pb, Pl", "never together Pl, Pb, Pc"),
        ("Pb opens", "Pc opens"),
        ("Pd bats at 4", "Pd bats 5 to 7"),
        ("Pl bats 1-2", "Pl bats 1"),
        ("Pg bowls 4 overs", "Pg overs <= 3"),
        ("keeper: Pa", "keeper Pb"),
        ("captain Pb", "captain Pl"),
        ("at most 1 change from Pa, Pl", "changes <= 0 from Pa, Pl"),
    ],
)
def test_a_rule_means_what_it_says(held, broken):
    assert (breaches(SIDE, rules(texts=held)), breaches(SIDE, rules(texts=broken))) == ([], [broken])


@pytest.mark.parametrize(
    ("text", "rupees"),
    [
        ("2 Cr", 2e7),
        ("₹75 lakh", 75e5),
        ("50,00,000", 5e6),
        ("Rs. 1.25cr", 125e5),
        ("30L", 3e6),
        ("9,5", 9.5),
        ("-3", -3),
    ],
)
def test_money_as_people_write_it(text, rupees):
    assert amount(text) == amount(money_text(rupees)) == rupees


def test_a_short_innings_keeps_a_powerplay_and_ends_at_the_death():
    assert Format.T20.equivalent_overs(10).tolist() == [3, 4, 5, 13, 14, 15, 16, 17, 18, 19]
    assert Format.ODI.equivalent_overs(50).tolist() == list(range(50))
