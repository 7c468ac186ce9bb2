"""The chosen XI against every legal XI of ten real squads of fifteen. Needs no download.

A squad is the fifteen who played for the team most recently. Every XI from it gets its proven best order, and a
bowling plan from the exact integer programme, improved by exchanging overs on the engine until nothing helps.
"""

import time
from dataclasses import dataclass, replace
from datetime import date
from itertools import combinations, pairwise

import numpy as np

import selector
from selector.cricket.rules import Rules
from selector.history import catalogue
from selector.match.contributions import Contributions, Fielding
from selector.match.orders import search_orders
from selector.planning.eligibility import Eligibility
from selector.planning.options import SelectionOptions, selection_problem
from selector.planning.side_programme import solve_side

SQUADS = [
    *[{"name": name} for name in ("India", "England", "South Africa", "Pakistan", "Sri Lanka", "West Indies")],
    {"name": "Australia", "format": "odi"},
    {"name": "England", "gender": "female"},
    {"name": "Royal Challengers Bengaluru"},
    {"name": "Rajasthan Royals"},
]


@dataclass(frozen=True)
class Regret:
    legal: int
    runs: float


def polished(evaluator, eligibility, plan, bowlers):
    """The fewest runs against that exchanging two overs, or handing one over, can reach."""

    def allowed(trial):
        bowled = np.zeros_like(eligibility.overs)
        np.add.at(bowled, (trial, eligibility.phases), 1)
        bowled[:, -1] = bowled.sum(axis=1)
        within = (bowled <= eligibility.overs).all() and eligibility.spans[trial, range(len(trial))].all()
        return (
            within
            and eligibility.spinners[trial].sum() <= eligibility.most_spin
            and all(a != b for a, b in pairwise(trial))
        )

    def changed(**overs):
        return [overs.get(str(over), bowler) for over, bowler in enumerate(plan)]

    while True:
        trials = [changed(**{str(a): plan[b], str(b): plan[a]}) for a, b in combinations(range(len(plan)), 2)]
        trials += [changed(**{str(over): bowler}) for over in range(len(plan)) for bowler in bowlers]
        best = min(filter(allowed, trials), key=evaluator.runs_against)
        if evaluator.runs_against(best) > evaluator.runs_against(plan) - 1e-9:
            return evaluator.runs_against(plan)
        plan = best


def regret(pool):
    """How many runs the best legal XI, with no Impact Player, has over the one that `pick_xi` chooses."""
    players, overs = pool.players, pool.format.overs
    texts = catalogue.preset("ipl").rules if pool.competition == "ipl" else ()
    chosen = selector.pick_xi(pool, preset=pool.format, rules=texts)
    problem = selection_problem(pool, selector.Fixture(), SelectionOptions(texts, pool.format))
    evaluator, eligibility = problem.evaluator, problem.eligibility
    values = evaluator.bowling_values(eligibility.bowls)
    attacks, margins = {}, []

    def runs_against(xi, keeper):
        """The plan alone is solved for, so the programme is told that anyone can bat anywhere."""
        bowlers = tuple(p for p in xi if p != keeper and eligibility.overs[p, -1])
        if bowlers not in attacks:
            own = Eligibility(
                np.ones((11, 11), bool),
                eligibility.overs[xi],
                eligibility.spans[xi],
                eligibility.phases,
                eligibility.spinners[xi],
                eligibility.most_spin,
                eligibility.quota,
            )
            eleven = [replace(players[p], keeper=p == keeper) for p in xi]
            solved = solve_side(
                Rules(eleven, overs), own, Contributions(np.zeros((11, 11)), values[xi], Fielding.none(11)), False, 0
            )
            plan = [xi[p] for p in solved[0].plan] if solved else None
            within = plan and eligibility.spinners[plan].sum() <= eligibility.most_spin
            attacks[bowlers] = polished(evaluator, eligibility, plan, bowlers) if within else np.inf
        return attacks[bowlers]

    for xi in map(list, combinations(range(len(players)), 11)):
        keepers = [p for p in xi if players[p].keeper]
        if problem.rules.can_pick(np.array(xi)):
            order = search_orders(
                evaluator.steps.take(xi, axis=2), evaluator.batting_setting, eligibility.positions[xi]
            )
            keeper = min(keepers, key=lambda p: (runs_against(xi, p), -players[p].keeping))
            if order and (conceded := runs_against(xi, keeper)) < np.inf:
                saved = evaluator.fielding.in_field[xi].sum() + evaluator.fielding.as_keeper[keeper]
                margins.append(order.runs - conceded + saved)
    return Regret(len(margins), max(margins, default=np.nan) - chosen.objective)


def main():
    regrets = []
    for options in SQUADS:
        pool, start = selector.team(**options), time.perf_counter()
        latest = sorted(pool.players, key=lambda player: player.last_played or date.min)[-15:]
        found = regret(replace(pool, players=tuple(latest)))
        if found.legal:  # a squad may have no XI within its players' reach
            regrets.append(max(found.runs, 0))
        seconds = time.perf_counter() - start
        print(f"{pool.name} {pool.gender} {pool.format}: {found.legal} XIs, regret {found.runs:.3f} ({seconds:.0f} s)")
    print(f"Mean regret {np.mean(regrets):.3f} run; the target is at most 0.1.")


if __name__ == "__main__":
    main()
