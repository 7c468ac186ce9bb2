"""Selection rules as data. One definition feeds the integer programme, the repair in NSGA-II and the legality check."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from enum import Enum
from functools import cached_property
from itertools import combinations
from math import inf
from typing import Self

import numpy as np

from selector.cricket.arrays import Flags, Floats, Ints
from selector.cricket.formats import SIDE, Format, Gender, Quota, bowling_quota
from selector.cricket.player import Player, Role

SLACK = 1e-9  # as a share of a constraint's largest weight, for rounding error in a sum


@dataclass(frozen=True, eq=False)
class LinearConstraint:
    """Bounds on a weighted sum over the players picked, or over the `top` batters, or over the `overs` bowled."""

    weights: Floats  # [player]
    least: float = -inf
    most: float = inf
    top: int | None = None
    overs: bool = False

    @property
    def on_picked(self) -> bool:
        """Whether it depends only on who is picked, and not on the order or the overs."""
        return self.top is None and not self.overs

    def allows(self, total: Floats | float) -> Flags:
        slack = SLACK * np.abs(self.weights).max()
        return np.asarray((self.least - slack <= total) & (total <= self.most + slack))


class Scope(Enum):
    """What a rule binds when a squad is chosen. For one side, all are the same."""

    SIDES = "every side that the squad fields"
    FIRST = "its first-choice side"
    SQUAD = "the squad"


@dataclass(frozen=True, eq=False)
class Rule:
    """One rule as the user wrote it, with the constraints that it makes. Players are indices in the pool."""

    text: str  # in the user's words
    constraints: tuple[LinearConstraint, ...] = ()
    scope: Scope = Scope.SIDES
    positions: dict[int, range] = field(default_factory=dict)  # where a player may bat, counted from 0
    role: tuple[Role, float, float] | None = None  # for a count of a role, with its least and most
    keeper: int | None = None
    captain: int | None = None
    nearest: Callable[[float, str], str] | None = None  # words for the closest sum possible in an "XI" or a "squad"
    restated: Callable[[int], Rule] | None = None  # remakes a count of a role with another number
    fixed: bool = False  # a competition's own, which the user cannot relax
    note: str = ""
    named: tuple[int, ...] = ()  # the players whom it names


@dataclass(frozen=True, eq=False)
class Rules:
    """Every rule and law that binds one pool in one match. A keeper is always needed, and does not bowl."""

    players: Sequence[Player]
    overs: int
    impact_player: bool = False
    each: tuple[Rule, ...] = ()
    cover: Floats | None = None  # [player]: the share of a quota that he counts for, if quotas must cover the overs
    two_over_minimum: bool = False  # whether each bowler may have two overs, however short the innings

    @property
    def quota(self) -> Quota:
        return bowling_quota(self.overs, self.two_over_minimum)

    @property
    def size(self) -> int:
        return SIDE + self.impact_player

    def plus(self, *more: Rule) -> Self:
        return replace(self, each=(*self.each, *more))

    def only(self, kept: Collection[Rule]) -> Self:
        return replace(self, each=tuple(rule for rule in self.each if rule in kept))

    def flags(self, players: Collection[int]) -> Floats:
        """[player]: how many times each occurs in `players`."""
        return np.bincount(np.fromiter(players, int), minlength=len(self.players)).astype(float)

    def among(self, players: Collection[int]) -> Self:
        """These rules, with nobody but `players` available."""
        return self.plus(Rule("only the players given", (LinearConstraint(1 - self.flags(players), most=0),)))

    def of(self, members: Sequence[int]) -> Self:
        """These rules for a pool of just `members`, in that order. They must include any named keeper or captain."""
        new_index, kept = {player: at for at, player in enumerate(members)}, list(members)
        each = (
            replace(
                rule,
                constraints=tuple(
                    replace(constraint, weights=constraint.weights[kept]) for constraint in rule.constraints
                ),
                positions={
                    new_index[player]: positions for player, positions in rule.positions.items() if player in new_index
                },
                keeper=None if rule.keeper is None else new_index[rule.keeper],
                captain=None if rule.captain is None else new_index[rule.captain],
                restated=None,
                named=tuple(new_index[player] for player in rule.named if player in new_index),
            )
            for rule in self.each
        )
        cover = None if self.cover is None else self.cover[kept]
        return replace(self, players=[self.players[player] for player in kept], each=tuple(each), cover=cover)

    @cached_property
    def keepers(self) -> Flags:
        """[player]: whether he may keep wicket."""
        if named := [rule.keeper for rule in self.each if rule.keeper is not None]:
            return np.asarray(self.flags(named) == len(named))
        return np.array([player.keeper for player in self.players])

    @cached_property
    def captain(self) -> int | None:
        return next((rule.captain for rule in self.each if rule.captain is not None), None)

    def replaced_by_impact_player(self, batters: Iterable[int]) -> int | None:
        """Who makes way for the Impact Player: no captain, spare bowler or keeper if possible; the poorest catcher."""
        players = self.players
        return min(
            batters,
            key=lambda p: (p == self.captain, players[p].most_overs, players[p].keeper, players[p].fielding[0]),
            default=None,
        )

    @cached_property
    def positions(self) -> Flags:
        """[player, position]: where the rules let him bat."""
        allowed = np.ones((len(self.players), SIDE), bool)
        for rule in self.each:
            for player, places in rule.positions.items():
                allowed[player] &= np.isin(range(SIDE), places)
        return allowed

    @cached_property
    def arranging_constraints(self) -> list[LinearConstraint]:
        """The constraints on the batting order and on the overs."""
        bats = self.impact_player and self.captain is not None  # so that he is not the one who only fields
        starting = [LinearConstraint(self.flags([self.captain or 0]), least=1, top=SIDE)] if bats else []
        return starting + [
            constraint for rule in self.each for constraint in rule.constraints if not constraint.on_picked
        ]

    @property
    def binds_only_picking(self) -> bool:
        """Whether the rules bind only who is picked, so that any side that meets those constraints can be arranged."""
        return not self.arranging_constraints and bool(self.positions.all())

    @cached_property
    def laws(self) -> dict[str, list[LinearConstraint]]:
        """The constraints on who is picked that come from the game and not from one rule, by their wording."""
        laws = {"a keeper must play": [LinearConstraint(1.0 * self.keepers, least=1)]}
        if self.cover is not None:
            # With no keeper to spare from the attack, one more quota is needed.
            spare, bowlers = self.keepers & (self.cover == 0), self.quota.fewest_bowlers(self.overs)
            laws["bowlers must cover the overs"] = [
                LinearConstraint(self.cover, least=bowlers),
                LinearConstraint(self.cover + spare, least=bowlers + 1),
            ]
        captains = {rule.captain for rule in self.each} - {None}
        laws["a side has one captain"] = [LinearConstraint(self.flags(()), least=1)] if len(captains) > 1 else []
        return laws | {"a player fills one role at a time": self._role_constraints()}

    def _role_constraints(self) -> list[LinearConstraint]:
        """Hall's conditions: roles can be assigned if and only if each set of them has enough players and places."""
        bounds = {role: (float(role is Role.KEEPER), inf) for role in Role}
        counts = [rule.role for rule in self.each if rule.role]
        for role, least, most in counts:
            bounds[role] = (max(bounds[role][0], least), min(bounds[role][1], most))
        roles = [
            p.roles | ({Role.KEEPER} if keeps else set()) for p, keeps in zip(self.players, self.keepers, strict=True)
        ]
        constraints = [LinearConstraint(self.flags(()), least=1) for least, most in bounds.values() if least > most]
        for size in range(2, len(Role) + 1) if counts and any(len(player_roles) > 1 for player_roles in roles) else ():
            for subset in map(set, combinations(Role, size)):
                least, most = (sum(bounds[role][end] for role in subset) for end in (0, 1))
                can_fill = np.array([bool(player_roles & subset) for player_roles in roles], float)
                must_fill = np.array([player_roles <= subset for player_roles in roles], float)
                constraints += [LinearConstraint(can_fill, least=least), LinearConstraint(must_fill, most=most)]
        return [constraint for constraint in constraints if constraint.least > 0 or constraint.most < inf]

    @cached_property
    def picking_constraints(self) -> list[LinearConstraint]:
        """Every constraint on who is picked, including those that the constraints on the order and overs imply."""
        constraints = [constraint for rule in self.each for constraint in rule.constraints if constraint.on_picked]
        for constraint in self.arranging_constraints:
            places, per_player = (constraint.top, 1) if constraint.top else (self.overs, self.quota.most)
            others = 1 - constraint.weights  # at most so many of a group means at least the remainder from the others
            for weights, least in ((constraint.weights, constraint.least), (others, places - constraint.most)):
                constraints += [LinearConstraint(weights, least=np.ceil(least / per_player))] if least > 0 else []
        return [*constraints, *(constraint for law in self.laws.values() for constraint in law)]

    @cached_property
    def available(self) -> Flags:
        """[player]: False for one whom a constraint bars outright."""
        barred = [each.weights > 0 for each in self.picking_constraints if each.most == 0 and each.weights.min() >= 0]
        return np.asarray(~np.any([np.zeros(len(self.players), bool), *barred], axis=0))

    def can_pick(self, sides: Ints) -> Flags:
        """[...]: whether each of sides[..., member] meets every constraint on who is picked."""
        allowed = [constraint.allows(constraint.weights[sides].sum(axis=-1)) for constraint in self.picking_constraints]
        return np.asarray(np.all(allowed, axis=0))

    def allowed_prefixes(self, members: Sequence[int]) -> Flags:
        """[subset of `members`, as a bit mask]: whether a batting order may start with exactly those players."""
        sets = np.arange(1 << len(members))
        allowed = np.ones(len(sets), bool)
        for constraint in (constraint for constraint in self.arranging_constraints if constraint.top):
            counted = sum(1 << place for place, member in enumerate(members) if constraint.weights[member])
            totals = 1.0 * np.bitwise_count(sets & counted)
            allowed &= (np.bitwise_count(sets) != constraint.top) | constraint.allows(totals)
        return allowed


@dataclass(frozen=True)
class EarlierRules:
    """What a competition's rules were before a day."""

    before: date
    rules: tuple[str, ...]


@dataclass(frozen=True)
class Preset:
    """A competition's own rules. It has no `gender` if men and women both play it."""

    title: str
    format: Format
    gender: Gender | None = None
    competition: str = ""
    rules: tuple[str, ...] = ()
    impact_player_since: date = date.max
    two_over_minimum_since: date = date.max  # from when each bowler may have two overs in an innings of 5 to 9
    earlier: tuple[EarlierRules, ...] = ()

    @property
    def most_overseas(self) -> int:
        """The most overseas players in an XI, as the rules now stand."""
        limits = (rule.removeprefix("overseas <= ") for rule in self.rules)
        return next((int(limit) for limit in limits if limit.isdigit()), SIDE)

    def rules_on(self, day: date | None) -> tuple[str, ...]:
        """The rules as they stood on a day, or stand now."""
        ended_later = [each for each in self.earlier if day and day < each.before]
        return min(ended_later, key=lambda each: each.before).rules if ended_later else self.rules

    def has_impact_player(self, day: date | None) -> bool:
        return self.impact_player_since <= (day or date.today())

    def has_two_over_minimum(self, day: date | None) -> bool:
        return self.two_over_minimum_since <= (day or date.today())
