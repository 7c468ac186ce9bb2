"""Each kind of rule: how it is written, and the constraints that it makes. The first form that fits is taken."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from math import inf

import numpy as np

from selector.cricket import groups
from selector.cricket.arrays import Floats
from selector.cricket.formats import SIDE
from selector.cricket.money import LAKH, amount, has_unit, money_text, number_text
from selector.cricket.player import Pool
from selector.cricket.rules import LinearConstraint, Rule, Scope
from selector.cricket.wording import abridged_list
from selector.errors import SelectorError
from selector.identity.names import names_in

SIGN, COUNT = r" ?(<=|>=|==|=|<|>) ?", r"([0-9]{1,3})"


def _indicator(pool: Pool, *players: int) -> Floats:
    """[player]: 1 for each of `players`, else 0."""
    return np.isin(range(len(pool.players)), players).astype(float)


def _must_play(pool: Pool, player: int) -> LinearConstraint:
    return LinearConstraint(_indicator(pool, player), least=1)


def _bounds(sign: str, number: float, step: float = 1) -> tuple[float, float]:
    """The least and the most that a comparison allows. A strict one moves its bound by `step`."""
    return -inf if "<" in sign else number + step * (sign == ">"), inf if ">" in sign else number - step * (sign == "<")


def _nearest_wording(
    subject: str, sign: str, show: Callable[[float], str] = number_text
) -> Callable[[float, str], str]:
    """A rule's `nearest`: words for the closest that its sum can come to the bound."""
    end = "least" if "<" in sign else "most" if ">" in sign else "nearest"
    return lambda total, _: f"the {end} that {subject} can be is {show(total)}"


def _group_members(pool: Pool, name: str, text: str) -> tuple[Floats, str]:
    """[player]: 1 for each member of the group. Also a note of any players whose membership is not known."""
    if (found := groups.members(pool.players, name)) is None:
        raise SelectorError(
            f"Unknown group '{name}' in the rule '{text}'. Use: {', '.join(groups.group_names(pool.players))}."
        )
    members, unknown = found
    listed = abridged_list(unknown, most=10)
    return (
        1.0 * members,
        f"The pool does not say whether these are {name}, so they are taken not to be: {listed}." if unknown else "",
    )


def _count_rule(
    pool: Pool, text: str, name: str, top: str | None, squad: str | None, sign: str, number: str
) -> Iterator[Rule]:
    """A count of a group, such as "spinners >= 2", "left_handers in top 6 >= 2" or "keepers in squad = 2"."""
    (members, note), (least, most) = _group_members(pool, name, text), _bounds(sign, int(number))
    if top and not 1 <= int(top) <= SIDE:
        raise SelectorError(f"In the rule '{text}', the top is from 1 to {SIDE} batters.")
    rule = Rule(
        text,
        (LinearConstraint(members, least, most, int(top) if top else None),),
        Scope.SQUAD if squad else Scope.SIDES,
        note=note,
    )
    rule = replace(rule, nearest=_nearest_wording(f"{name} in top {top}" if top else name, sign))
    if (role := groups.ROLE_GROUPS.get(groups.built_in(name) or "")) and not top and not squad:
        # One who has another role as well need not count against the upper bound.
        only_this_role = np.array([player.roles == {role} for player in pool.players], float)
        if not np.array_equal(only_this_role, members):
            constraints = (LinearConstraint(members, least=least), LinearConstraint(only_this_role, most=most))
            rule = replace(
                rule, constraints=tuple(each for each in constraints if (each.least, each.most) != (-inf, inf))
            )
        inclusive_sign = sign if "=" in sign else f"{sign}="
        rule = replace(
            rule,
            role=(role, least, most),
            restated=lambda n: next(_count_rule(pool, text, name, None, None, inclusive_sign, str(n))),
        )
    yield rule


def _overs_rule(pool: Pool, text: str, name: str, sign: str | None, number: str) -> Iterator[Rule]:
    """The overs of a player or a group, such as "Hardik bowls <= 2"."""
    sign, note, scope, named = sign or "=", "", Scope.SIDES, tuple[int, ...]()
    least, most = _bounds(sign, int(number))
    if groups.members(pool.players, name):
        members, note = _group_members(pool, name, text)
    else:
        named = (pool.index(name),)
        members, scope = _indicator(pool, *named), Scope.FIRST if least > 0 else Scope.SIDES
    yield Rule(
        text,
        (LinearConstraint(members, least, most, overs=True),),
        scope,
        nearest=_nearest_wording(f"the overs of {name}", sign),
        note=note,
        named=named,
    )


def _total_rule(pool: Pool, text: str, name: str, squad: str | None, sign: str, bound: str) -> Iterator[Rule]:
    """The sum of a column, such as "total age <= 300"."""
    figures, column = groups.figures(pool.players, name), groups.column_named(pool.players, name) or name
    try:
        number = amount(bound)
    except ValueError:
        raise SelectorError(
            f"Cannot read '{bound[:40]}' in the rule '{text}'. Write it like 90cr, 75 lakh or 100."
        ) from None
    in_rupees = figures.max() >= LAKH
    if groups.is_money(column) and figures.any() and (0 < number < LAKH if in_rupees else has_unit(bound)):
        raise SelectorError(
            f"The rule '{text}' and the column '{column}' are not in one unit."
            " Give each its unit, like 90cr or a heading 'Price (cr)'."
        )
    show = money_text if groups.is_money(column) else number_text
    constraint = LinearConstraint(figures, *_bounds(sign, number, 1e-5 * max(np.abs(figures).max(), 1)))
    yield Rule(
        text,
        (constraint,),
        Scope.SQUAD if squad else Scope.SIDES,
        nearest=_nearest_wording(f"the total {column}", sign, show),
    )


def _budget_rule(pool: Pool, text: str, money: str) -> Iterator[Rule]:
    for rule in _total_rule(pool, text, groups.PRICE, "squad", "<=", money):
        yield replace(rule, nearest=lambda total, what: f"the cheapest legal {what} costs {money_text(total)}")


def _changes_rule(pool: Pool, text: str, number: str, names: str) -> Iterator[Rule]:
    """A limit on the changes from a named side, such as "<= 2 changes from Rohit, Gill, ..."."""
    named = tuple(map(pool.index, names_in(names)))
    in_side, count = _indicator(pool, *named), len(set(named))
    constraint = LinearConstraint(-in_side, most=int(number) - count)  # a change is one of them left out
    yield Rule(
        text,
        (constraint,),
        Scope.SQUAD,
        nearest=lambda total, _: f"it takes {number_text(total + count)} changes",
        named=named,
    )


def including(pool: Pool, player: int) -> Rule:
    """The rule that a player must be picked."""
    return Rule(f"include {pool.players[player].name}", (_must_play(pool, player),), Scope.SQUAD, named=(player,))


def _include_or_exclude_rules(pool: Pool, text: str, verb: str, names: str) -> Iterator[Rule]:
    """A rule for each player in "include A, B" or "exclude A, B"."""
    for player in map(pool.index, names_in(names)):
        if verb.lower() == "include":
            yield including(pool, player)
        else:
            yield Rule(
                f"exclude {pool.players[player].name}",
                (LinearConstraint(_indicator(pool, player), most=0),),
                Scope.SQUAD,
            )


def _together_rule(pool: Pool, text: str, never: str | None, names: str) -> Iterator[Rule]:
    """All of the players or none, for "together A, B"; at most one, for "never together A, B"."""
    players = list(dict.fromkeys(map(pool.index, names_in(re.sub(" and ", ",", names)))))
    if len(players) < 2:
        raise SelectorError(f"The rule '{text}' needs two players or more, with commas between.")
    all_or_none = (
        LinearConstraint(_indicator(pool, one) - _indicator(pool, other), 0, 0) for one, other in pairwise(players)
    )
    yield Rule(
        text,
        (LinearConstraint(_indicator(pool, *players), most=1),) if never else tuple(all_or_none),
        named=tuple(players),
    )


def _duty_rule(pool: Pool, text: str, duty: str, name: str) -> Iterator[Rule]:
    """Who captains or keeps wicket, such as "captain Rohit"."""
    player, keeps = pool.index(name), duty.lower() == "keeper"
    yield Rule(
        text,
        (_must_play(pool, player),),
        Scope.FIRST,
        keeper=player if keeps else None,
        captain=None if keeps else player,
        named=(player,),
    )


def _position_rule(pool: Pool, text: str, name: str, first: str | None, last: str | None) -> Iterator[Rule]:
    """Where a player bats, such as "Kohli bats 3", "Kohli bats 3-5" or "Gill opens"."""
    player, (highest, lowest) = pool.index(name), (int(first), int(last or first)) if first else (1, 2)
    if not 1 <= highest <= lowest <= SIDE:
        raise SelectorError(f"In the rule '{text}', positions run from 1 to {SIDE}, the smaller first.")
    places = {player: range(highest - 1, lowest)}
    if last:  # a range only says where he may bat if he plays
        yield Rule(text, positions=places, named=(player,))
    else:
        yield Rule(
            text, (LinearConstraint(_indicator(pool, player), least=1, top=SIDE),), Scope.FIRST, places, named=(player,)
        )


@dataclass(frozen=True)
class Form:
    """A kind of rule. `make` is given the pool, the rule's text and the pattern's groups."""

    pattern: str
    make: Callable[..., Iterator[Rule]]
    commas: bool = False  # whether its text may hold commas; otherwise a comma starts the next rule


FORMS = (
    Form(r"(include|exclude):? (.+)", _include_or_exclude_rules, commas=True),
    Form(r"(never )?together:? (.+)", _together_rule, commas=True),
    Form(rf"(?:changes ?)?<= ?{COUNT}(?: changes?)? from:? (.+)", _changes_rule, commas=True),
    Form(r"budget ?(?:<=|=|:)? ?(.+)", _budget_rule, commas=True),
    Form(rf"total (.+?)( in (?:the )?squad)?{SIGN}(.+)", _total_rule, commas=True),
    Form(rf"(.+?) (?:bowls?|overs)(?:{SIGN}| ){COUNT}(?: overs?)?", _overs_rule),
    Form(r"(.+?) (?:opens|bats (?:at )?([0-9]{1,2})(?: ?(?:-|to) ?([0-9]{1,2}))?)", _position_rule),
    Form(rf"(\(.+\)|[^<>=]+?)(?: in (?:the )?(?:top {COUNT}|(squad)))?{SIGN}{COUNT}", _count_rule),
    Form(r"(captain|keeper)(?: ?[:=])? (.+)", _duty_rule),
)
