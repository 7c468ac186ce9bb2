"""The integer programme for one side: who plays, who keeps, the batting order and the bowling plan."""

from math import isfinite

import numpy as np

from selector.cricket.rules import Rules
from selector.cricket.side import Side
from selector.match.contributions import Contributions
from selector.planning.eligibility import ALL_PHASES, Eligibility
from selector.planning.formulation import JobLayers, add_picking, solved
from solvers.dominance import contenders
from solvers.programme import SECONDS, Programme, Solution

STRETCH = 200.0  # runs charged for each place or over that a player is not eligible for: more than any could gain


class SideProgramme(JobLayers):
    """The programme for one side.

    Given an `eligibility` it plans each over, and with `stretch` players may go beyond that, at a penalty.

    With none it only picks a side that can be arranged. It counts each bowler's overs if the rules are about those, or
    if asked for `with_jobs`: within a quota, overs can always be spaced out.
    """

    def __init__(
        self, rules: Rules, eligibility: Eligibility | None = None, stretch: bool = False, with_jobs: bool = False
    ) -> None:
        programme = Programme()
        super().__init__(programme, add_picking(programme, rules.available, rules.size, rules.picking_constraints))
        if not (eligibility or with_jobs) and rules.binds_only_picking:
            return
        self.add_field(rules.keepers, rules.impact_player)
        if eligibility:
            self.add_positions((eligibility.positions | stretch) & rules.positions)
            self._plan_each_over(eligibility, stretch)
        else:
            self.add_positions(rules.positions)
            self.add_overs(self.available[:, None], np.array([rules.overs]), rules.quota.overs + 1)
        self.keep_to_quota(rules.quota)
        self.add_rules(rules.arranging_constraints)

    def _plan_each_over(self, eligibility: Eligibility, stretch: bool) -> None:
        self.add_overs(eligibility.bowls | stretch, np.ones_like(eligibility.phases), 1)
        self.forbid_consecutive_overs()
        extra_overs = self.limit_overs(eligibility.phases, eligibility.overs, stretch * (eligibility.quota.overs + 1))
        self.extra_spin = self.limit_spin(eligibility.spinners, eligibility.most_spin, len(eligibility.phases))
        # An extra over falls more readily to one who already bowls.
        reluctance = np.where(eligibility.overs[:, ALL_PHASES:] > 0, 1, 3)
        self.penalties += [
            (self.bats, -STRETCH * eligibility.distance()),
            (self.bowls, -STRETCH * ~eligibility.spans),
            (extra_overs, np.broadcast_to(-STRETCH * reluctance, extra_overs.shape)),
            (self.extra_spin, -STRETCH / 4),
        ]

    def members(self, solution: Solution) -> list[int]:
        return np.flatnonzero(solution[self.picked]).tolist()

    def side(self, solution: Solution) -> Side:
        only_bats, only_fields = (
            next(iter(np.flatnonzero(solution[self.picked] > does).tolist()), None)
            for does in (solution[self.fields], solution[self.bats].sum(axis=1))
        )
        order, plan = (tuple(solution[block].argmax(axis=0).tolist()) for block in (self.bats, self.bowls))
        return Side(order, plan, int(solution[self.keeps].argmax()), only_bats, only_fields)


def can_pick(rules: Rules) -> bool:
    """Whether any side is legal."""
    return solved(SideProgramme(rules).programme, []) is not None


def solve_side(
    rules: Rules,
    eligibility: Eligibility,
    contributions: Contributions,
    stretch: bool,
    seed: int,
    seconds: float = SECONDS,
) -> tuple[Side, float] | None:
    """The side with the greatest sum of contributions, and the solver's gap; None if there is no side."""
    model = SideProgramme(rules.among(_undominated(rules, eligibility, contributions, stretch)), eligibility, stretch)
    solution = solved(model.programme, [*model.runs_added(contributions), *model.penalties], seed, seconds)
    return (model.side(solution), solution.gap) if solution else None


def _undominated(rules: Rules, eligibility: Eligibility, contributions: Contributions, stretch: bool) -> list[int]:
    """The available players, less any whom a whole side of others could each replace, with no loss under any rule."""
    bats, bowls = (eligibility.positions | stretch) & rules.positions, eligibility.bowls | stretch
    limits = [*rules.picking_constraints, *rules.arranging_constraints]
    merits = [
        np.where(bats, contributions.batting - STRETCH * eligibility.distance(), -np.inf),
        np.where(bowls, contributions.bowling - STRETCH * ~eligibility.spans, -np.inf),
        contributions.fielding.in_field,
        np.where(rules.keepers, contributions.fielding.as_keeper, -np.inf),
        eligibility.overs,
        ~eligibility.spinners & bowls.any(axis=1),
        *(limit.weights for limit in limits if isfinite(limit.least)),
        *(-limit.weights for limit in limits if isfinite(limit.most)),
    ]
    available = np.flatnonzero(rules.available)
    return list(available[contenders(np.column_stack(merits)[available], rules.size)].tolist())
