"""Saying why no side is legal: a smallest set of rules that conflict, and the least change that fixes it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from math import inf, isfinite

import numpy as np

from selector.advice import Advice, Message
from selector.cricket.arrays import Floats
from selector.cricket.formats import SIDE
from selector.cricket.rules import LinearConstraint, Rule, Rules
from selector.errors import NoLegalTeamError
from selector.planning.formulation import solved
from selector.planning.side_programme import SideProgramme
from solvers.conflict import smallest_conflict

Attempted = tuple[Callable[[Rule], bool], float] | None
"""A test of which other rules a solution is known to meet, and its target's sum; or None if there is no solution."""

Attempt = Callable[[Sequence[Rule], LinearConstraint | None, int], Attempted]
"""Solves under just these rules, maximising (sign 1) or minimising (-1) the sum of any target constraint."""


def side_attempt(rules: Rules) -> Attempt:
    """The `Attempt` for one side. Usual positions and overs are only preferences, so it ignores them."""

    def attempt(subset: Sequence[Rule], target: LinearConstraint | None, sign: int) -> Attempted:
        model = SideProgramme(replace(rules, each=tuple(subset)), with_jobs=target is not None and not target.on_picked)
        terms = []
        if target:
            variables, weights = model.term(target)
            terms.append((variables, sign * np.divide(weights, np.abs(target.weights).max() or 1)))
        if (solution := solved(model.programme, terms)) is None:
            return None
        return picked_meets(1.0 * solution[model.picked]), solution.total([model.term(target)]) if target else 0

    return attempt


def picked_meets(picked: Floats) -> Callable[[Rule], bool]:
    """A test of whether picked[player] is certain to meet a rule. It is False for any rule on jobs."""

    def meets(rule: Rule) -> bool:
        simple = not rule.positions and rule.role is None and rule.keeper is None and rule.captain is None
        return simple and all(limit.on_picked and limit.allows(limit.weights @ picked) for limit in rule.constraints)

    return meets


def _shortage(rules: Rules, size: int) -> str:
    """Why there is no side even with no rules."""
    if len(rules.players) < size:
        return f"only {len(rules.players)} players are available"
    if not rules.keepers.any():
        return Message("no available player is known to keep wicket. Name one with ", Advice("keeper"))
    return "the pool has too few bowlers to cover the overs"


def _nearest(rule: Rule, others: Sequence[Rule], attempt: Attempt) -> float | None:
    """The feasible value of the rule's sum that is nearest to its bounds, under the other rules; None if none."""
    if rule.restated and rule.role:
        requested = next(end for end in rule.role[1:] if isfinite(end))
        counts = sorted(range(SIDE + 2), key=lambda count: abs(count - requested))
        return next((count for count in counts if attempt([*others, rule.restated(count)], None, 0)), None)
    (limit,), reached = rule.constraints, []
    below, above = replace(limit, least=-inf, most=limit.least), replace(limit, least=limit.most, most=inf)
    for end, outside, sign in ((limit.least, below, 1), (limit.most, above, -1)):
        if isfinite(end) and (found := attempt([*others, Rule("", (outside,), rule.scope)], limit, sign)):
            reached.append((abs(found[1] - end), found[1]))
    return min(reached)[1] if reached else None


def _fixes(rules: Sequence[Rule], conflict: Sequence[Rule], attempt: Attempt, what: str) -> Iterator[str]:
    """Each change to one rule of the conflict that leaves a legal side under all these rules."""
    dropped = []
    for rule in (rule for rule in conflict if not rule.fixed):
        others = [each for each in rules if each is not rule]
        if attempt(others, None, 0) is None:
            continue
        if rule.nearest and (total := _nearest(rule, others, attempt)) is not None:
            yield f"relax '{rule.text}' ({rule.nearest(total, what.split()[0])})"
        else:
            dropped.append(f"'{rule.text}'")
    if dropped:
        yield f"drop {'any one of ' if len(dropped) > 1 else ''}{', '.join(dropped)}"


def no_legal_team(
    rules: Rules, attempt_under: Callable[[Rules], Attempt], what: str = "XI", shortage: str = ""
) -> NoLegalTeamError:
    """The error for rules that have no solution. `shortage` is the cause to give if no rule is to blame."""
    attempt = attempt_under(rules)

    def met_with(subset: frozenset[int]) -> frozenset[int] | None:
        found = attempt([rules.each[number] for number in sorted(subset)], None, 0)
        return found and frozenset(number for number, rule in enumerate(rules.each) if found[0](rule))

    conflict = (
        [rules.each[number] for number in sorted(smallest_conflict(len(rules.each), met_with))] if rules.each else []
    )
    if not conflict:
        return NoLegalTeamError(Message(f"No legal {what}: ", shortage or _shortage(rules.only(()), rules.size), "."))
    texts, fixes, more = tuple(rule.text for rule in conflict), tuple(_fixes(rules.each, conflict, attempt, what)), ""
    if not fixes:
        fixes, more = tuple(_fixes(conflict, conflict, attempt, what)), " Other rules conflict as well."
    lifted = {
        "a keeper": replace(rules, players=[replace(player, keeper=True) for player in rules.players]),
        "bowlers for every over": replace(rules, cover=None),
    }
    needs = [
        law
        for law, without_law in lifted.items()
        if not any(rule.role for rule in conflict) and attempt_under(without_law)(conflict, None, 0)
    ]
    cause = f"these rules conflict: {'; '.join(texts)}" if len(texts) > 1 else f"nothing meets the rule '{texts[0]}'"
    cause += f", as a side needs {' and '.join(needs)}" if needs else ""
    fixes += (Message("name another keeper with ", Advice("keeper")),) if "a keeper" in needs else ()
    way_out = Message(" To fix it, ", Message.joined("; or ", fixes), ".", more) if fixes else ""
    return NoLegalTeamError(Message(f"No legal {what}: {cause}.", way_out), texts, fixes)
