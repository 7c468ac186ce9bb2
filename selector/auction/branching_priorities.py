"""The order in which branch and bound fixes a squad's variables. It affects the speed, never the optimum."""

import numpy as np

from selector.auction.league import League
from selector.auction.programme import SquadProgramme
from selector.cricket.arrays import Flags
from solvers.programme import ABSENT, Term, Variables

STARTING_WEIGHT = 0.9  # of a player's price: whether he starts matters a little less than whether he is bought
STAR_WEIGHT = 1 / 8  # of a purse: what is added for the best player's starting, as he may be cheap or already owned
LEAST_COUNTED = 3  # players at one price for it to get a count, whose priority is that many times the price
SIZE_WEIGHT = 5  # base prices: how much the squad's size matters


def branching_priorities(formulation: SquadProgramme, league: League) -> list[Term]:
    """Each variable's priority: about how much money depends on it.

    Exclude one cheap reserve and the relaxation takes a fraction of the next, of hundreds. So this also adds a variable
    to the programme for how many are bought at each common price: fixing it excludes all those fractions.
    """
    programme, offered = formulation.programme, formulation.bought != ABSENT

    def count(players: Flags) -> Variables:
        total = programme.variables([True], most=league.most_players)
        programme.require((formulation.bought[players], 1), (total, -1), least=0, most=0)
        return total

    prices, counts = np.unique(formulation.prices[offered & (formulation.prices > 0)], return_counts=True)
    merit = (
        STAR_WEIGHT * formulation.units(league.purse) * np.abs(formulation.valuation.player_values) / formulation.scale
    )
    return [
        *formulation.costs,
        (formulation.starts, STARTING_WEIGHT * formulation.prices + merit),
        *((count(formulation.prices == price), LEAST_COUNTED * price) for price in prices[counts >= LEAST_COUNTED]),
        (count(offered), SIZE_WEIGHT * formulation.units(league.base_price)),
    ]
