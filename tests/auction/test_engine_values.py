"""The programme that values a squad by its positions, overs and reserves, against enumeration of every squad.

The enumeration shares only the tables of what each player adds in each job. It fills the jobs by its own means.
"""

from functools import cache
from itertools import combinations, product

import numpy as np
import pytest
from scipy.optimize import linear_sum_assignment

import selector
from selector.auction.programme import THRIFT, UNCOVERED
from selector.cricket.money import CRORE, LAKH
from selector.planning.eligibility import STRAY

LOTS = 14


def best_assignment(values):
    return values[linear_sum_assignment(values, maximize=True)].sum()


class Enumeration:
    """Every legal squad of the test league, with the worth of its best side and reserves together."""

    def __init__(self, worth, prices, side_size):
        self.worth, self.tables, self.prices = worth, worth.estimator, prices
        self.plays = worth.availability * (1 - worth.absence)
        self.attacks = cache(self._attacks)
        abroad, keeps, bowls = (
            np.array([getattr(player, trait) for player in worth.rules.players])
            for trait in ("overseas", "keeper", "bowls")
        )
        sides = {
            side: self.batting(list(side)) + self.bowling(side) + self.fielding(list(side), keeps)
            for side in combinations(range(LOTS), side_size)
            if abroad[list(side)].sum() <= 2 and keeps[list(side)].any()
        }
        scale = np.abs(worth.player_values).max()
        self.thrift, self.strengths, self.charges = THRIFT * scale / (30 * CRORE), {}, {}
        for squad in (*combinations(range(LOTS), 12), *combinations(range(LOTS), 13)):
            members, own = list(squad), [side for side in combinations(squad, side_size) if side in sides]
            if own and abroad[members].sum() <= 3:
                self.strengths[squad] = max(sides[side] + self.cover(squad, side) for side in own)
                wanted = (keeps, 2), (bowls, 6), (~abroad, side_size - 1)
                self.charges[squad] = UNCOVERED * scale * sum(max(n - kind[members].sum(), 0) for kind, n in wanted)

    def batting(self, side):
        """A position that nobody fills within his reach costs two strays."""
        runs = self.tables.contributions.batting[side] * self.plays[side, None]
        return best_assignment(np.where(self.tables.distance[side] == 0, runs.clip(-2 * STRAY), -2 * STRAY))

    def fielding(self, side, keeps):
        saved, plays = self.tables.contributions.fielding, self.plays[side]
        return saved.in_field[side] @ plays + (saved.as_keeper[side] * plays)[keeps[side]].max()

    def _attacks(self, bowlers):
        """[powerplay overs, middle overs, death overs, overs of spin]: the most that the bowlers save in so many."""
        tables = self.tables
        saved = np.full((*(tables.lengths + 1), tables.most_spin + 1), -np.inf)
        if not bowlers:
            saved[0, 0, 0, 0] = 0
            return saved
        others, bowler = self.attacks(bowlers[:-1]), bowlers[-1]
        *by_phase, in_all = tables.most[bowler]
        for spell in product(*(range(most + 1) for most in by_phase)):
            if sum(spell) <= in_all:
                steps = (*spell, sum(spell) * tables.spinners[bowler])
                before = tuple(slice(size - step) for size, step in zip(saved.shape, steps, strict=True))
                after = tuple(slice(step, None) for step in steps)
                runs = self.plays[bowler] * tables.contributions.bowling[bowler] @ spell
                saved[after] = np.maximum(saved[after], others[before] + runs)
        return saved

    def bowling(self, side):
        """An over that nobody bowls costs one stray."""
        saved = self.attacks(tuple(player for player in side if self.tables.most[player, -1])).max(axis=-1)
        return (saved - STRAY * (20 - np.indices(saved.shape).sum(axis=0))).max()

    def cover(self, squad, side):
        """Each reserve takes one slot at most. A part-timer's slot is there only if he starts."""
        copies = [len(set(slot.opened_by) & set(side)) if slot.opened_by else 1 for slot in self.worth.slots]
        reserves = sorted(set(squad) - set(side))
        return best_assignment(np.repeat(self.worth.as_cover[reserves], copies, axis=1).clip(0))

    def worths(self, purse, prices):
        """Of each squad that the purse can buy, with what the money left over is worth."""
        return {
            squad: strength - self.charges[squad] + self.thrift * left
            for squad, strength in self.strengths.items()
            if (left := purse - prices[list(squad)].sum()) >= 0
        }


def with_real_players(table, seed):
    """Each lot becomes a rated player of its role."""
    luck = np.random.default_rng(seed)
    known = {p.id: p for team in ("India", "Australia", "England", "South Africa") for p in selector.team(team).players}
    players = [known[id] for id in luck.permutation(sorted(known))]
    by_role = {role: iter([p for p in players if p.role == role]) for role in set(table["role"])}
    chosen = [next(by_role[role]) for role in table["role"]]
    return table.drop(columns="value").assign(name=[p.name for p in chosen], id=[p.id for p in chosen])


@pytest.mark.parametrize(
    ("seed", "side_size", "options"),
    [
        (0, 11, {"absence": 0}),
        (1, 11, {"absence": 0.2}),
        (2, 11, {"absence": 0.1, "availability": {"#1": "50%", "#3": "70%", "#4": "70%", "#14": "5%"}}),
        (3, 12, {"absence": 0.2}),
    ],
)
def test_the_plan_and_the_walk_away_prices_are_those_of_enumeration(seed, side_size, options, lots, rules):
    table = with_real_players(lots(seed, LOTS), seed)
    table.loc[10, "overseas"] = "no"  # so that a side of twelve has enough who are not
    league = rules('preset = "ipl"' if side_size == 12 else "")  # which has an Impact Player
    prices = table["expected price (lakh)"].to_numpy() * LAKH
    every = Enumeration(selector.Auction(table, league=league, **options).adviser.planner.valuation, prices, side_size)
    costs = sorted(int(prices[list(squad)].sum()) for squad in every.strengths)

    for purse in (costs[0], costs[len(costs) // 4], costs[-1], costs[len(costs) // 2]):
        auction, worths = selector.Auction(table, league=league, purse=purse, **options), every.worths(purse, prices)
        found = auction.adviser.best[1]
        squad = tuple(found.squad.tolist())
        assert (found.objective, worths[squad]) == pytest.approx([max(worths.values())] * 2, abs=1e-5)
        assert (found.strength, found.gap) == pytest.approx((every.strengths[squad], 0), abs=1e-5)

    ladder = [*range(50 * LAKH, 2 * CRORE, 10 * LAKH), *range(2 * CRORE, 30 * CRORE, 50 * LAKH)]
    for lot in range(seed, LOTS, 5):
        without = max((worth for squad, worth in worths.items() if lot not in squad), default=-np.inf)
        worthwhile = [
            bid
            for bid in ladder
            for squad, worth in every.worths(purse, np.where(np.arange(LOTS) == lot, bid, prices)).items()
            if lot in squad and worth >= without - 1e-9
        ]
        assert auction.bid(f"#{lot + 1}").walk_away == max(worthwhile, default=0)
