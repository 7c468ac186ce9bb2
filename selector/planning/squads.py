"""A squad, which is worth the sides that it can field when players are unavailable.

Each player is missing from a match with the same small chance. For nobody, each one and each two missing, a fixture's
side is the best within two changes of its first choice. The integer programme gives a squad that survives any one
injury, and the best exchange of players is then made until none helps.
"""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import combinations

import numpy as np

from selector.cricket.arrays import Flags, Floats, Ints
from selector.cricket.errors import NoLegalTeamError
from selector.cricket.rules import Limit, Rule, Rules, Scope
from selector.history.progress import report
from selector.planning.conflicts import Attempt, no_legal_team, picked_meets
from selector.planning.estimate import swaps
from selector.planning.formulation import bound, can_pick, choose_some, solved
from selector.planning.task import Task
from solvers.batches import first_without
from solvers.programme import Programme

LARGEST = 30
SHORTLIST = 60  # of those left out, how many are tried in each round
RESERVE = 0.2  # of a player's worth: what the programme takes him to add from the bench
UNCOVERED = 1e3  # times the cost of an emergency call-up, for an injury that leaves no side


def in_scope(rules: Rules, *scopes: Scope) -> Rules:
    """Where a player may bat holds whenever he plays, whatever the scope of the rule that says so."""
    kept = (rule if rule.scope in scopes else Rule(rule.text, positions=rule.positions) for rule in rules.each)
    return replace(rules, each=tuple(rule for rule in kept if rule.limits or rule.positions))


def squad_limits(rules: Rules) -> list[Limit]:
    """Those on the squad itself, and a place in it for everyone whom the first side must have."""
    own = [limit for rule in rules.each if rule.scope is Scope.SQUAD for limit in rule.limits]
    needed = (limit for rule in rules.each if rule.scope is Scope.FIRST for limit in rule.limits)
    return own + [Limit(limit.weights, least=1) for limit in needed]


def spares(sides: Rules, spare: int = 1) -> list[Limit]:
    """Limits on a squad: each count that a side needs, with some to spare."""
    counts = (limit for limit in sides.picking if np.isin(limit.weights, (0, 1)).all())
    needs = (need for own in counts for need in ((own.weights, own.least), (1 - own.weights, sides.size - own.most)))
    return [Limit(weights, least=np.ceil(least) + spare) for weights, least in needs if least > 0]


def robust_squad(
    rules: Rules, size: int, aim: Callable[..., list[tuple[Ints, Floats]]], seed: int
) -> tuple[list[int], list[int]] | None:
    """A squad in which any one injury leaves a legal side, and its first side. `aim` gives the objective's terms.

    A layer for the side without a player is added only once a squad has failed for want of him.
    """
    programme, everyone, sides = Programme(), np.ones(len(rules.players), bool), in_scope(rules, Scope.SIDES)
    squad = choose_some(programme, everyone, size, squad_limits(rules))

    def add_side(own: Rules, injured: int | None) -> Ints:
        picked = choose_some(programme, np.arange(len(everyone)) != injured, own.size, own.picking)
        for player in range(len(everyone)):
            programme.require((picked[player], 1), (squad[player], -1), most=0)
        return picked

    first = add_side(in_scope(rules, Scope.SIDES, Scope.FIRST), None)
    for limit in spares(sides):
        bound(programme, (squad, limit.weights), limit)
    while solution := solved(programme, aim(squad, first), seed):
        members, side = (np.flatnonzero(solution[block]).tolist() for block in (squad, first))
        covers = swaps(np.array(side), np.setdiff1d(members, side))
        covered = sides.can_pick(covers).reshape(len(side), -1).sum(axis=1)
        doubtful = (player for player, own in zip(side, covered, strict=True) if not own)
        if (weak := next((p for p in doubtful if not can_pick(sides.among(set(members) - {p}))), None)) is None:
            return members, side
        add_side(sides, weak)
    return None


def _squad_attempt(size: int, rules: Rules) -> Attempt:
    def attempt(some: Sequence[Rule], aim: Limit | None, sign: int) -> tuple[Callable[[Rule], bool], float] | None:
        on_squad = any(aim in rule.limits for rule in rules.each if rule.scope is Scope.SQUAD)
        if aim and not on_squad:
            return None
        weights = aim.weights if aim else 0 * rules.flags(())
        found = robust_squad(
            replace(rules, each=tuple(some)),
            size,
            lambda squad, _: [(squad, sign * weights / (np.abs(weights).max() or 1))],
            0,
        )
        if found is None:
            return None
        meets = picked_meets(rules.flags(found[0]))
        return lambda rule: rule.scope is Scope.SQUAD and meets(rule), float(weights[found[0]].sum())

    return attempt


def refusal(rules: Rules, size: int) -> NoLegalTeamError:
    shortage = f"it takes more {'keepers' if rules.keepers.sum() < 2 else 'bowlers'} than the pool has"
    if len(rules.players) < size:
        shortage = f"only {len(rules.players)} players are available"
    return no_legal_team(
        rules, partial(_squad_attempt, size), f"squad of {size} that survives any one injury", shortage
    )


@cache
def _pairs(count: int) -> Ints:
    return np.array(list(combinations(range(count), 2)), int).reshape(-1, 2)


def _double_swaps(side: Ints, comers: Ints) -> Ints:
    """The side with each pair in comers[pair, 2] in each two places."""
    places = _pairs(len(side))
    sides = np.tile(side, (len(places), len(comers), 1))
    for end in range(2):
        sides[range(len(places)), :, places[:, end]] = comers[:, end]
    return sides.reshape(-1, len(side))


@dataclass(frozen=True)
class Depth:
    """The legal sides that a squad can field in one fixture, best first."""

    sides: Ints
    worth: Floats

    @staticmethod
    def among(task: Task, sides: Ints) -> "Depth":
        legal = sides[task.rules.can_pick(sides)]
        worth = task.worth(legal)
        order = np.argsort(-worth, kind="stable")
        return Depth(legal[order], worth[order])

    @staticmethod
    def around(task: Task, squad: Sequence[int], first: Ints) -> "Depth":
        while True:
            bench = np.setdiff1d(squad, first)
            depth = Depth.among(
                task, np.vstack([first, swaps(first, bench), _double_swaps(first, bench[_pairs(len(bench))])])
            )
            if set(depth.sides[0]) == set(first):
                return depth
            first = depth.sides[0]

    def joined_by(self, task: Task, squad: Sequence[int], comer: int) -> "Depth":
        first = self.sides[0]
        partners = np.column_stack(np.broadcast_arrays(comer, np.setdiff1d(squad, first)))
        new = Depth.among(task, np.vstack([swaps(first, np.array([comer])), _double_swaps(first, partners)]))
        sides, worth = np.vstack([self.sides, new.sides]), np.append(self.worth, new.worth)
        order = np.argsort(-worth, kind="stable")
        return Depth(sides[order], worth[order])

    def led_by(self, first: Sequence[int]) -> "Depth":
        """With the engine's choice first, which the estimates may have put just behind."""
        return Depth(np.vstack([first, self.sides]), np.append(self.worth[0], self.worth))

    def without(self, squad: Sequence[int], absent: Ints) -> Ints:
        """For bit masks over the squad's places: the row of the best side without them, or one past the last."""
        bits = np.zeros(max(squad) + 1, np.int64)
        bits[list(squad)] = 1 << np.arange(len(squad))
        return first_without(bits[self.sides].sum(axis=1), absent)


@cache
def absences(size: int) -> Ints:
    """Bit masks for nobody, for each one and for each two."""
    return np.concatenate([[0], 1 << np.arange(size), (1 << _pairs(size)).sum(axis=1)])


class SquadSearch:
    """`tasks` are the fixtures, each under the rules that bind every side."""

    def __init__(self, tasks: Sequence[Task], rules: Rules, size: int, absence: float) -> None:
        self.tasks, self.rules, self.size = tasks, rules, size
        self.alone = np.mean([task.alone for task in tasks], axis=0)
        missing = np.bitwise_count(absences(size))
        self.chances = (odds := (absence / (1 - absence)) ** missing) / odds.sum()
        # With two missing and no legal side, whoever is called up costs twice the worth of a typical starter.
        self.call_up = 2 * float(np.abs(np.sort(self.alone)[-rules.size :]).mean())
        self.failure = np.where(missing == 2, 1, UNCOVERED / self.chances.clip(1e-3)) * self.call_up

    def worth(self, depth: Depth, squad: Sequence[int], absent: Ints) -> Floats:
        """The mean over the last axis of `absent`, which is laid out as `absences`."""
        rows = depth.without(squad, absent)
        worth = np.where(rows < len(depth.worth), depth.worth.take(rows, mode="clip"), depth.worth[0] - self.failure)
        return np.asarray(worth @ self.chances)

    def value(self, depths: Sequence[Depth], squad: Sequence[int]) -> float:
        return float(np.mean([self.worth(depth, squad, absences(self.size)) for depth in depths]))

    def _best_exchange(self, squad: list[int], depths: Sequence[Depth]) -> tuple[float, list[int]]:
        limits, own = squad_limits(self.rules), absences(self.size)
        # With the comer in the last place: each member gone for good, and the absences of the rest.
        gone = 1 << np.arange(self.size)[:, None]
        absent = np.where(own & gone, own | 1 << self.size, own) | gone
        others = np.setdiff1d(range(len(self.alone)), squad)
        trials = swaps(np.array(squad), others).reshape(self.size, len(others), self.size)
        allowed = np.all(
            [np.ones(trials.shape[:2], bool), *(each.allows(each.weights[trials].sum(axis=2)) for each in limits)],
            axis=0,
        )
        best = -np.inf, squad
        for column in self._shortlist(others, allowed.any(axis=0)):
            wider = [*squad, int(others[column])]
            values = [
                self.worth(depth.joined_by(task, squad, wider[-1]), wider, absent)
                for task, depth in zip(self.tasks, depths, strict=True)
            ]
            value = np.where(allowed[:, column], np.mean(values, axis=0), -np.inf)
            best = max(best, (float(value.max()), trials[value.argmax(), column].tolist()), key=lambda each: each[0])
        return best

    def _shortlist(self, others: Ints, allowed: Flags) -> list[int]:
        """Places among the others: the best of each kind of player in turn."""
        kinds: dict[object, list[int]] = {}
        for column in sorted(np.flatnonzero(allowed).tolist(), key=lambda column: -self.alone[others[column]]):
            who = self.rules.players[others[column]]
            kinds.setdefault((who.role, who.bowls and who.style, who.overseas), []).append(column)
        return [column for _, column in sorted((turn, c) for own in kinds.values() for turn, c in enumerate(own))][
            :SHORTLIST
        ]

    def run(self, seconds: float, seed: int) -> tuple[list[int], list[Depth], bool]:
        """The squad, its depth in each fixture, and whether the search ran its course."""
        deadline, weights = time.monotonic() + seconds, self.alone / (np.abs(self.alone).max() or 1)
        found = robust_squad(
            self.rules, self.size, lambda squad, first: [(squad, RESERVE * weights), (first, weights)], seed
        )
        if found is None:
            raise refusal(self.rules, self.size)
        squad, depths = found[0], [Depth.around(task, found[0], np.array(found[1])) for task in self.tasks]
        while time.monotonic() < deadline:
            report("Trying exchanges in the squad", 0, None)
            value, better = self._best_exchange(squad, depths)
            if value <= self.value(depths, squad) + 1e-9:
                return squad, depths, True
            (comer,), moved = set(better) - set(squad), []
            for task, depth in zip(self.tasks, depths, strict=True):
                sides = depth.joined_by(task, squad, comer).sides
                moved.append(Depth.around(task, better, sides[np.isin(sides, better).all(axis=1)][0]))
            if self.value(moved, better) <= self.value(depths, squad):
                return squad, depths, True
            squad, depths = better, moved
        return squad, depths, False

    def plays(self, depths: Sequence[Depth], squad: Sequence[int]) -> Floats:
        """[player]: the share of matches that he plays."""
        shares = np.zeros(len(self.alone))
        for depth in depths:
            rows = depth.without(squad, absences(self.size))
            fielded = rows < len(depth.sides)
            np.add.at(shares, depth.sides[rows[fielded]], self.chances[fielded, None] / len(depths))
        return shares

    def ceiling(self) -> float:
        """No squad is worth more than the pool's best sides with nobody missing."""
        return float(np.mean([task.worth(np.array([task.chosen()[0].team_sheet])) for task in self.tasks]))
