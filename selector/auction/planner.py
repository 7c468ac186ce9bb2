"""The best squad for a buyer, and the price at which a player stops being worth having."""

import time
from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from selector.auction.branching_priorities import branching_priorities
from selector.auction.league import League
from selector.auction.programme import BuyerState, SquadProgramme
from selector.auction.valuation import BOWLERS, SquadValuation
from selector.cricket.arrays import Flags, Floats, Ints
from selector.planning.formulation import solved
from selector.planning.scopes import squad_limits
from solvers.branching import TIE, best_above
from solvers.programme import ABSENT, SECONDS, Solution, Term, UnsolvedError
from solvers.relaxation import Relaxation

FIRST_CANDIDATES = 30  # players tried first, of those who might be given a job
WHOLE_STEP = 0.999  # the least gain in an objective that is a whole number, less the solver's tolerance

ObjectiveBuilder = Callable[[SquadProgramme], list[Term]]
"""Adds any constraints of its own to a programme, and returns the terms to maximise."""


@dataclass(frozen=True)
class Purchase:
    """A squad as the programme chose it. Each array but `covers` lists players."""

    squad: Ints
    starters: Ints
    covers: dict[int, int]  # by reserve: the index of his slot
    kept: Ints  # retained
    spend: int
    strength: float  # runs a match above replacements
    objective: float  # the strength, plus a little for money left, less charges for missing cover
    money_value: float  # about what one more unit of currency would add to that
    gap: float  # how much better the best might be


@dataclass(frozen=True, eq=False)
class Planner:
    valuation: SquadValuation
    league: League
    seed: int = 0
    seconds: float = SECONDS

    def fillers(self, buyer: BuyerState, candidates: Flags) -> Flags:
        """[lot]: enough of the cheapest candidates of each kind to make up any squad.

        Players with no job differ only in their price and in which limits count them.
        """
        valuation, league, rule_limits = self.valuation, self.league, squad_limits(self.valuation.rules)
        traits = [
            valuation.overseas,
            valuation.availability > 0,
            *(limit.weights for limit in (*rule_limits, *valuation.needs(spare=1))),
        ]
        traits.append(buyer.prices * (buyer.least_spend > 0))
        kinds = np.unique(np.column_stack(traits), axis=0, return_inverse=True)[1]
        enough = max(league.least_players - valuation.rules.size, BOWLERS + 1)
        enough = (
            league.most_players if buyer.least_spend > 0 or any(limit.least > 1 for limit in rule_limits) else enough
        )
        order, chosen = np.lexsort((-valuation.player_values, buyer.prices)), np.zeros(len(candidates), bool)
        for kind in np.unique(kinds[candidates]):
            chosen[order[(candidates & (kinds == kind))[order]][:enough]] = True
        return chosen

    def losses(self, buyer: BuyerState, objective: ObjectiveBuilder) -> tuple[float, Floats, float] | None:
        """Solves the linear relaxation over every attainable lot; None if it is infeasible.

        Returns an upper bound on the objective; [2, lot] the least by which a squad falls short of that bound if the
        player starts, and if he has any job; and the objective's gain for each unit of currency.
        """
        formulation = SquadProgramme(self.valuation, self.league, buyer, buyer.attainable)
        relaxed = Relaxation(formulation.programme, objective(formulation))
        if (upper_bound := relaxed.solve()) == -np.inf:
            return None
        able = formulation.starts != ABSENT
        losses = relaxed.losses(
            formulation.player_variables,
            (formulation.starts, formulation.idle),
            (formulation.bought[able], formulation.idle[able]),
        )
        return upper_bound, np.where(able, losses, np.inf), relaxed.dual(formulation.bill) / formulation.unit

    def _better(
        self, formulation: SquadProgramme, objective: ObjectiveBuilder, incumbent: float, step: float
    ) -> tuple[Solution | None, list[Term]]:
        """The best solution, and the objective's terms. It may be None unless it beats the incumbent by a step."""
        deadline = time.monotonic() + self.seconds
        order = branching_priorities(formulation, self.league)
        terms = objective(formulation)
        try:
            return best_above(formulation.programme, terms, order, incumbent, step, self.seconds), terms
        except UnsolvedError:  # many squads are alike, which HiGHS's cuts deal with better
            return solved(formulation.programme, terms, self.seed, deadline - time.monotonic()), terms

    def _search(
        self, buyer: BuyerState, objective: ObjectiveBuilder, prove: bool, step: float = TIE
    ) -> tuple[SquadProgramme, Solution, float, float] | None:
        """Solves over the most promising players, and again over more if the relaxation cannot rule out the rest.

        Returns the programme, its solution, the gap, and the value of a unit of currency; or None if there is no legal
        squad.
        """
        if buyer.purse < 0 or (found := self.losses(buyer, objective)) is None:
            return None
        (upper_bound, losses, money_value), always_included = found, buyer.owned | buyer.retainable
        most_loss = np.sort(losses, axis=1)[:, :FIRST_CANDIDATES].max(axis=1, keepdims=True)
        best, incumbent = None, -np.inf
        while True:
            job_candidates = buyer.attainable & (always_included | (losses <= most_loss))
            candidates = always_included | job_candidates.any(axis=0)
            candidates |= self.fillers(buyer, buyer.attainable & ~candidates)
            formulation = SquadProgramme(self.valuation, self.league, buyer, candidates, job_candidates)
            (solution, terms), gap = self._better(formulation, objective, incumbent, step), 0.0
            if solution:
                if (total := solution.total(terms)) > incumbent:
                    best, incumbent = (formulation, solution), total
                gap = max(total + solution.gap - incumbent, 0) if solution.gap else 0
            shortfall = upper_bound - incumbent
            unproven = (~job_candidates & (losses < shortfall - step)).any()
            if not unproven or (best and (gap or not prove)):
                return (*best, shortfall if unproven else gap, money_value) if best else None
            most_loss = np.maximum(most_loss, shortfall - step)

    @staticmethod
    def _purchase(formulation: SquadProgramme, solution: Solution, gap: float, money_value: float) -> Purchase:
        squad, starters, kept = (
            np.flatnonzero(solution[block]) for block in (formulation.bought, formulation.starts, formulation.kept)
        )
        covers = {int(player): int(slot) for player, slot in np.argwhere(solution[formulation.covers])}
        spend = int(solution[formulation.spend][0]) * formulation.unit
        gained = solution.total(formulation.gains)
        strength = gained - solution.total(formulation.charges)
        return Purchase(squad, starters, covers, kept, spend, strength, gained + formulation.unspent, money_value, gap)

    def best(self, buyer: BuyerState, prove: bool = True) -> Purchase | None:
        """The best squad; None if the buyer can make no legal one. Unless `prove`, it is the first good one found."""

        def objective(formulation: SquadProgramme) -> list[Term]:
            formulation.programme.require((formulation.spend, 1), least=int(formulation.units(buyer.least_spend)))
            return formulation.gains

        found = self._search(buyer, objective, prove)
        return self._purchase(*found) if found else None

    def spare_money(self, buyer: BuyerState, least_value: float) -> tuple[int, Purchase] | None:
        """The most that the buyer could give up and still have a squad of `least_value`, and that squad."""

        def objective(formulation: SquadProgramme) -> list[Term]:
            paid = formulation.programme.variables([True], most=formulation.purse)
            outlay = (formulation.spend, 1), (paid, 1)
            formulation.programme.require(
                *outlay, least=int(formulation.units(buyer.least_spend)), most=formulation.purse
            )
            if least_value > -np.inf:
                formulation.programme.require(
                    *formulation.gains, (paid, -formulation.thrift), least=least_value - formulation.unspent - TIE
                )
            return [(paid, 1)]

        if (found := self._search(buyer, objective, True, WHOLE_STEP)) is None:
            return None
        return int(found[1].values[-2]) * self.league.unit, self._purchase(*found)  # `paid` is the last variable

    def walk_away(
        self, buyer: BuyerState, player: int, base_price: int, without: Purchase | None
    ) -> tuple[int, Purchase] | None:
        """The highest price at which the best plan with him is as good as the best `without`, and that plan."""
        found = self.spare_money(buyer.having(player, base_price), without.objective if without else -np.inf)
        return found and (base_price + found[0], found[1])

    def front(self, buyer: BuyerState, purses: list[int]) -> list[Purchase]:
        """Good squads for smaller purses. They are not proven best."""
        found = (self.best(replace(buyer, purse=purse, least_spend=0), prove=False) for purse in purses)
        return [each for each in found if each]
