"""The integer programme that chooses players, positions and overs together."""

from collections.abc import Sequence

import numpy as np

from selector.cricket.arrays import Floats
from selector.cricket.formats import SIDE
from selector.cricket.player import Player
from selector.cricket.rules import Rules
from selector.cricket.side import Side
from selector.planning.reach import ALL_PHASES, Reach
from solvers.programme import ABSENT, Programme, Term, Variables

STRETCH = 200.0  # runs charged for each place or over beyond a player's reach: more than any could gain


def solve_side(
    players: Sequence[Player], rules: Rules, reach: Reach, values: tuple[Floats, Floats], stretch: bool, seed: int
) -> tuple[Side, bool] | None:
    """The side with the most batting[player, position] and bowling[player, over] value, and whether that is proven.

    With `stretch`, players may go beyond their reach, as little as possible.
    """
    programme, everyone = Programme(), np.ones(len(players), bool)
    picked = programme.variables(everyone)
    fields = programme.variables(everyone) if rules.impact_player else picked
    keeps = programme.variables([player.keeper for player in players])
    bats, bowls = (programme.variables(within | stretch, follows=True) for within in (reach.positions, reach.bowls))

    for chosen, count in ((picked, rules.size), (fields, SIDE), *((one, 1) for one in (keeps, *bats.T, *bowls.T))):
        programme.require((chosen, 1), least=count, most=count)
    for player in range(len(players)):
        programme.require((bats[player], 1), (picked[player], -1), most=0)
        if players[player].keeper:
            programme.require((keeps[player], 1), (fields[player], -1), most=0)
        if rules.impact_player:
            programme.require((fields[player], 1), (picked[player], -1), most=0)
            programme.require((bats[player], 1), (fields[player], 1), (picked[player], -1), least=0)
    for count_rule in rules.counts:
        programme.require((picked[sorted(count_rule.members)], 1), least=count_rule.least, most=count_rule.most)
    beyond = _limit_overs(programme, bowls, np.column_stack([fields, keeps]), reach, stretch)

    extra_spin = programme.variables([True], most=rules.overs)
    programme.require((bowls[reach.spinners], 1), (extra_spin, -1), most=reach.most_spin)

    batting, bowling = values
    objective = ((bats, batting - STRETCH * reach.distance()), (bowls, bowling - STRETCH * ~reach.spans), beyond)
    if (solution := programme.maximise(*objective, (extra_spin, -STRETCH / 4), seed=seed)) is None:
        return None
    only_bats, only_fields = (
        next(iter(np.flatnonzero(solution[picked] > does).tolist()), None)
        for does in (solution[fields], solution[bats].sum(axis=1))
    )
    order, plan = (tuple(solution[block].argmax(axis=0).tolist()) for block in (bats, bowls))
    return Side(order, plan, int(solution[keeps].argmax()), only_bats, only_fields), solution.proven


def _limit_overs(programme: Programme, bowls: Variables, duties: Variables, reach: Reach, stretch: bool) -> Term:
    """`duties` is [player, (fields, keeps)]: their difference is 1 if he can bowl. Returns the cost of stretching."""
    (quota, longer_spells), bowlers = reach.quota, (bowls != ABSENT).any(axis=1)
    longer = programme.variables(bowlers & (longer_spells > 0))
    programme.require((longer, 1), most=longer_spells)
    beyond = programme.variables(np.full(reach.overs.shape, stretch), most=quota + 1)
    spans = [reach.phases == phase for phase in range(ALL_PHASES)] + [reach.phases >= 0]
    for player in np.flatnonzero(bowlers):
        overs, duty = bowls[player], duties[player]
        for over in np.flatnonzero(np.minimum(overs[1:], overs[:-1]) != ABSENT):
            programme.require((overs[over : over + 2], 1), (duty, (-1, 1)), most=0)
        programme.require((overs, 1), (duty, (-quota, quota)), (longer[player], -1), most=0)
        for span, most, extra in zip(spans, reach.overs[player].tolist(), beyond[player], strict=True):
            if (overs[span] != ABSENT).any():
                programme.require((overs[span], 1), (duty, (-most, most)), (extra, -1), most=0)
    # An extra over falls more readily to one who already bowls.
    return beyond, np.broadcast_to(-STRETCH * np.where(reach.overs[:, ALL_PHASES:] > 0, 1, 3), beyond.shape)
