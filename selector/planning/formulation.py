"""The integer programme that chooses players and, with its optional layers, their positions and overs, or a squad."""

from collections.abc import Iterable
from math import isfinite

import numpy as np

from selector.cricket.arrays import Flags, Floats
from selector.cricket.formats import SIDE
from selector.cricket.rules import LinearConstraint, Rules
from selector.cricket.side import Side
from selector.errors import SelectorError
from selector.planning.eligibility import ALL_PHASES, Eligibility
from solvers.dominance import contenders
from solvers.programme import ABSENT, SECONDS, Programme, Solution, Term, UnsolvedError, Variables

STRETCH = 200.0  # runs charged for each place or over beyond a player's reach: more than any could gain


def bound(programme: Programme, term: Term, limit: LinearConstraint) -> None:
    scale = np.abs(limit.weights).max() or 1  # rupees would swamp the solver's tolerances
    # No sum of scaled weights comes near a billion, and the solver drops a row whose bound it takes for infinite.
    least, most = (min(max(end / scale, -1e9), 1e9) if isfinite(end) else None for end in (limit.least, limit.most))
    programme.require((term[0], np.divide(term[1], scale)), least=least, most=most)


def choose_some(
    programme: Programme, available: Flags, size: int, limits: Iterable[LinearConstraint], most: int | None = None
) -> Variables:
    """The layer that picks a side or a squad: of this size, or from that up to `most`."""
    picked = programme.variables(available)
    programme.require((picked, 1), least=size, most=most or size)
    for limit in limits:
        bound(programme, (picked, limit.weights), limit)
    return picked


def solved(programme: Programme, terms: Iterable[Term], seed: int = 0, seconds: float = SECONDS) -> Solution | None:
    try:
        return programme.maximise(*terms, seed=seed, seconds=seconds)
    except UnsolvedError as error:
        raise SelectorError(f"The search found no side ({error}). Try a smaller pool.") from error


class SideProgramme:
    """With a `eligibility` it plans each over, and with `stretch` players may go beyond that, at a cost.

    With none it only picks a side that can be arranged. It counts each bowler's overs if the rules are about those,
    or if it is to be `outlined` all the same: within a quota, overs can always be spaced out.
    """

    def __init__(
        self, rules: Rules, eligibility: Eligibility | None = None, stretch: bool = False, outlined: bool = False
    ) -> None:
        self.programme, self.rules, self.costs = Programme(), rules, list[Term]()
        self.picked = choose_some(self.programme, rules.available, rules.size, rules.picking)
        if eligibility:
            self._order((eligibility.positions | stretch) & rules.positions)
            self._plan(eligibility, stretch)
        elif outlined or not rules.only_picking:
            self._order(rules.positions)
            self._count_overs()
        for limit in rules.arranging:
            bound(self.programme, self.term(limit), limit)

    def _order(self, positions: Flags) -> None:
        programme, rules, picked, available = self.programme, self.rules, self.picked, self.rules.available
        fields = self.fields = programme.variables(available) if rules.impact_player else picked
        keeps = self.keeps = programme.variables(rules.keepers & available)
        bats = self.bats = programme.variables(positions & available[:, None], follows=True)
        for chosen, count in ((fields, SIDE), *((one, 1) for one in (keeps, *bats.T))):
            programme.require((chosen, 1), least=count, most=count)
        for player in np.flatnonzero(available):
            programme.require((bats[player], 1), (picked[player], -1), most=0)
            if rules.keepers[player]:
                programme.require((keeps[player], 1), (fields[player], -1), most=0)
            if rules.impact_player:
                programme.require((fields[player], 1), (picked[player], -1), most=0)
                programme.require((bats[player], 1), (fields[player], 1), (picked[player], -1), least=0)

    def _count_overs(self) -> None:
        programme, available, (quota, longer_spells) = self.programme, self.rules.available, self.rules.quota
        self.bowls = programme.variables(available[:, None], most=quota + 1)
        longer = programme.variables(available & (longer_spells > 0))
        programme.require((self.bowls, 1), least=self.rules.overs, most=self.rules.overs)
        programme.require((longer, 1), most=longer_spells)
        for player in np.flatnonzero(available):
            duty = (self.fields[player], self.keeps[player])
            programme.require((self.bowls[player], 1), (duty, (-quota, quota)), (longer[player], -1), most=0)
            if longer_spells:
                programme.require((longer[player], 1), (duty, (-1, 1)), most=0)

    def _plan(self, eligibility: Eligibility, stretch: bool) -> None:
        programme, rules = self.programme, self.rules
        bowls = self.bowls = programme.variables((eligibility.bowls | stretch) & rules.available[:, None], follows=True)
        for over in bowls.T:
            programme.require((over, 1), least=1, most=1)
        beyond = _limit_overs(programme, bowls, np.column_stack([self.fields, self.keeps]), eligibility, stretch)
        extra_spin = programme.variables([True], most=rules.overs)
        programme.require((bowls[eligibility.spinners], 1), (extra_spin, -1), most=eligibility.most_spin)
        strays = [(self.bats, -STRETCH * eligibility.distance()), (bowls, -STRETCH * ~eligibility.spans)]
        self.costs = [*strays, beyond, (extra_spin, -STRETCH / 4)]

    def term(self, limit: LinearConstraint) -> Term:
        """The sum that a limit bounds."""
        if limit.on_picked:
            return self.picked, limit.weights
        block = self.bowls if limit.overs else self.bats[:, : limit.top]
        return block, np.broadcast_to(limit.weights[:, None], block.shape)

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
    return solved(SideProgramme(rules).programme, []) is not None


def solve_side(
    rules: Rules,
    eligibility: Eligibility,
    values: tuple[Floats, Floats],
    stretch: bool,
    seed: int,
    seconds: float = SECONDS,
) -> tuple[Side, float] | None:
    """The side with the most batting[player, position] and bowling[player, over] value, and the solver's gap."""
    model = SideProgramme(rules.among(_worth_trying(rules, eligibility, values, stretch)), eligibility, stretch)
    solution = solved(model.programme, [(model.bats, values[0]), (model.bowls, values[1]), *model.costs], seed, seconds)
    return (model.side(solution), solution.gap) if solution else None


def _worth_trying(rules: Rules, eligibility: Eligibility, values: tuple[Floats, Floats], stretch: bool) -> list[int]:
    """All but those whose place a whole side of others could each take, with no loss and under every rule."""
    bats, bowls = (eligibility.positions | stretch) & rules.positions, eligibility.bowls | stretch
    limits = [*rules.picking, *rules.arranging]
    merits = [
        np.where(bats, values[0] - STRETCH * eligibility.distance(), -np.inf),
        np.where(bowls, values[1] - STRETCH * ~eligibility.spans, -np.inf),
        eligibility.overs,
        rules.keepers,
        ~eligibility.spinners & bowls.any(axis=1),
        *(limit.weights for limit in limits if isfinite(limit.least)),
        *(-limit.weights for limit in limits if isfinite(limit.most)),
    ]
    available = np.flatnonzero(rules.available)
    return list(available[contenders(np.column_stack(merits)[available], rules.size)].tolist())


def _limit_overs(
    programme: Programme, bowls: Variables, duties: Variables, eligibility: Eligibility, stretch: bool
) -> Term:
    """`duties` is [player, (fields, keeps)]: their difference is 1 if he can bowl. Returns the cost of stretching."""
    (quota, longer_spells), bowlers = eligibility.quota, (bowls != ABSENT).any(axis=1)
    longer = programme.variables(bowlers & (longer_spells > 0))
    programme.require((longer, 1), most=longer_spells)
    beyond = programme.variables(np.broadcast_to(stretch & bowlers[:, None], eligibility.overs.shape), most=quota + 1)
    spans = [eligibility.phases == phase for phase in range(ALL_PHASES)] + [eligibility.phases >= 0]
    for player in np.flatnonzero(bowlers):
        overs, duty = bowls[player], duties[player]
        for over in np.flatnonzero(np.minimum(overs[1:], overs[:-1]) != ABSENT):
            programme.require((overs[over : over + 2], 1), (duty, (-1, 1)), most=0)
        programme.require((overs, 1), (duty, (-quota, quota)), (longer[player], -1), most=0)
        for span, most, extra in zip(spans, eligibility.overs[player].tolist(), beyond[player], strict=True):
            if (overs[span] != ABSENT).any():
                programme.require((overs[span], 1), (duty, (-most, most)), (extra, -1), most=0)
    # An extra over falls more readily to one who already bowls.
    return beyond, np.broadcast_to(-STRETCH * np.where(eligibility.overs[:, ALL_PHASES:] > 0, 1, 3), beyond.shape)
