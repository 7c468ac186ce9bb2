"""A squad for a series as users see it: its members, its sides, and who covers for whom."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date

import numpy as np

from selector.advice import Message
from selector.cricket.fixture import Fixture
from selector.cricket.lineup import Lineup, Tabular
from selector.cricket.player import Basis, Player, Pool, Role, Style
from selector.cricket.rules import Scope
from selector.cricket.side import Side
from selector.cricket.wording import time_limit_note
from selector.errors import NoLegalTeamError, SelectorError
from selector.planning.depth import Depth, absences
from selector.planning.engine_problem import EngineProblem
from selector.planning.lineups import cost_of, lineup_of
from selector.planning.options import SelectionOptions, selection_problem
from selector.planning.problem import SelectionProblem
from selector.planning.recalls import with_fewest_recalls
from selector.planning.scopes import in_scope
from selector.planning.squad_programme import robust_squad
from selector.planning.squad_search import LARGEST, MOST_ABSENCE, SquadSearch

MOST_FIXTURES = 20
LEAST_GAIN = 0.5  # runs that a second change must gain to be named as cover


@dataclass(frozen=True)
class Member:
    id: str | None
    name: str
    scorecard_name: str | None
    role: Role
    style: Style | None
    basis: Basis
    keeper: bool
    overseas: bool
    starts: int  # in how many of the fixtures' first-choice sides
    plays: float  # the share of matches that he would play, allowing for absences


@dataclass(frozen=True)
class Cover:
    """What becomes of a side when one of its starters is unavailable."""

    id: str | None
    name: str
    scorecard_name: str | None
    comes_in: tuple[str, ...]  # in the first fixture that he starts
    also_out: tuple[str, ...]
    cost: float  # in the objective, over the fixtures that he starts
    stranded_with: tuple[str, ...]  # those whose absence as well would leave no legal side


@dataclass(frozen=True)
class Squad(Tabular):
    """A squad for a series: its members, its sides, and who covers for whom."""

    players: tuple[Member, ...]
    lineup: Lineup  # the first choice for the first fixture
    lineups: tuple[Lineup, ...]  # for each fixture
    cover: tuple[Cover, ...]  # the costliest first
    thinnest: Cover
    objective: float  # the mean over the fixtures, less what absences are expected to cost
    absence: float
    cost: float | None
    finished: bool  # False if the time ran out
    gap: float  # then: how much better a squad might be
    as_of: date
    notes: tuple[str, ...]

    def _rows(self) -> tuple[Member, ...]:
        return self.players


def best_squad(pool: Pool, fixtures: Sequence[Fixture], options: SelectionOptions, size: int, absence: float) -> Squad:
    if len(fixtures) > MOST_FIXTURES:
        raise SelectorError(f"A squad is chosen for at most {MOST_FIXTURES} fixtures, and this is {len(fixtures)}.")
    if not 0 < absence <= MOST_ABSENCE:
        raise SelectorError(f"The chance of a player's absence is above 0 and at most {MOST_ABSENCE}, not {absence:g}.")
    problems = [selection_problem(pool, fixture, options, covered=True) for fixture in fixtures]
    rules = problems[0].rules
    if any((problem.rules.size, problem.rules.overs) != (rules.size, rules.overs) for problem in problems):
        raise SelectorError("A squad's fixtures must all be of one length.")
    if not rules.size < size <= LARGEST:
        raise SelectorError(
            f"A squad that covers an injury has from {rules.size + 1} to {LARGEST} players, not {size}."
        )
    rules = with_fewest_recalls(
        rules, lambda limited: robust_squad(limited, size, lambda *_: [], options.seed) is not None
    )
    problems = [problem.restated(rules) for problem in problems]
    sides = [problem.with_rules(in_scope(rules, Scope.SIDES)) for problem in problems]
    search = SquadSearch(sides, rules, size, absence)
    members, depths, finished = search.run(options.seconds, options.seed)
    within_squad = [
        problem.with_rules(in_scope(rules, Scope.SIDES, Scope.FIRST).among(members)) for problem in problems
    ]
    chosen = [problem.chosen() for problem in within_squad]
    first_sides = [each.side for each in chosen]
    value = search.value(depths, members)
    loss = np.mean([depth.values[0] for depth in depths]) - value
    depths = [depth.led_by(side.team_sheet) for depth, side in zip(depths, first_sides, strict=True)]
    covers = _covers(sides, depths, members, first_sides)

    gap = 0.0 if finished else search.ceiling() - value
    timeout_notes = [] if finished else [time_limit_note("A squad", gap)]
    lineups = [
        lineup_of(problem, replace(each, runners_up=())) for problem, each in zip(within_squad, chosen, strict=True)
    ]
    plays = search.plays(depths, members)
    listed = [
        _member(rules.players[at], sum(at in side.picked for side in first_sides), float(plays[at]))
        for at in sorted(members)
    ]
    return Squad(
        tuple(listed),
        lineups[0],
        tuple(lineups),
        covers,
        covers[0],
        float(np.mean([lineup.objective for lineup in lineups]) - loss),
        absence,
        cost_of(members, rules),
        finished,
        gap,
        lineups[0].as_of,
        tuple(dict.fromkeys((*(note for lineup in lineups for note in lineup.notes), *timeout_notes))),
    )


def _member(person: Player, starts: int, plays: float) -> Member:
    return Member(
        person.id,
        person.name,
        person.scorecard_name,
        person.role,
        person.style,
        person.basis,
        person.keeper,
        person.overseas,
        starts,
        plays,
    )


def _stand_in(problem: SelectionProblem, depth: Depth, members: list[int], injured: int) -> Side:
    """The best of the leading sides without the injured player; or of any, if the rules on jobs bar those."""
    without_him, first = depth.sides[(depth.sides != injured).all(axis=1)], set(depth.sides[0].tolist())
    straight_swaps = without_him[np.isin(without_him, depth.sides[0]).sum(axis=1) == len(first) - 1]
    if arranged := [
        side for side in map(problem.arranged, [*straight_swaps[:2].tolist(), *without_him[:2].tolist()]) if side
    ]:
        change_cost = LEAST_GAIN * isinstance(problem, EngineProblem)
        return max(arranged, key=lambda side: problem.margin(side) - change_cost * len(side.picked - first))
    try:
        return problem.with_rules(problem.rules.among(set(members) - {injured})).chosen().side
    except NoLegalTeamError as error:
        name = problem.rules.players[injured].name
        raise NoLegalTeamError(
            Message(f"The best squad found has no side without {name}. ", error), error.conflict, error.mends
        ) from error


def _covers(
    problems: list[SelectionProblem], depths: list[Depth], members: list[int], first_sides: list[Side]
) -> tuple[Cover, ...]:
    players, covers = problems[0].rules.players, []
    masks = absences(len(members))
    stranding = masks[depths[0].without(members, masks) == len(depths[0].sides)].tolist()

    def names(group: frozenset[int] | list[int]) -> tuple[str, ...]:
        return tuple(players[player].name for player in sorted(group))

    for place, player in enumerate(members):
        started = [each for each in zip(problems, depths, first_sides, strict=True) if player in each[2].picked]
        if not started:
            continue
        stand_ins = [_stand_in(problem, depth, members, player) for problem, depth, _ in started]
        costs = [
            problem.margin(first) - problem.margin(side)
            for (problem, _, first), side in zip(started, stand_ins, strict=True)
        ]
        before, after = started[0][2].picked, stand_ins[0].picked
        partners = [other for at, other in enumerate(members) if at != place and (1 << at | 1 << place) in stranding]
        person, cost = players[player], max(float(np.mean(costs)), 0)
        covers.append(
            Cover(
                person.id,
                person.name,
                person.scorecard_name,
                names(after - before),
                names(before - after - {player}),
                cost,
                names(partners),
            )
        )
    return tuple(sorted(covers, key=lambda cover: -cover.cost))
