"""Many simulated auctions, and what they say of the user's chances."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from selector.advice import Advice
from selector.auction.adviser import TeamAdviser
from selector.auction.model import NO_CAP
from selector.auction.prices.market import base_prices, hand_of
from selector.auction.results import Landing, Run, Simulation
from selector.auction.simulation import SimulationSetup, Strategy
from selector.auction.state import AuctionState
from selector.errors import SelectorError
from selector.planning.parallel import spread

MOST_RUNS, BATCH = 10_000, 4
LIKELY = {"poor": 0.1, "typical": 0.5, "good": 0.9}


def table_of(view: TeamAdviser, strategies: Sequence[Strategy]) -> SimulationSetup:
    """The user's rules and caps are his alone."""
    ours, seats, rules = view.planner, range(len(view.floor.seats)), view.planner.worth.rules
    theirs = replace(ours, worth=replace(ours.worth, rules=rules.only([rule for rule in rules.each if rule.fixed])))
    caps = np.array([view.desk.caps if seat == view.ours else np.full_like(view.desk.caps, NO_CAP) for seat in seats])
    sets = [player.listing.set or lot for lot, player in enumerate(view.desk.players)]
    firsts = {name: at for at, name in reversed(list(enumerate(sets)))}
    planners = [ours if seat == view.ours else theirs for seat in seats]
    return SimulationSetup(
        view.floor, view.desk.appeal, planners, strategies, caps, np.array([firsts[name] for name in sets])
    )


def _played(
    table: SimulationSetup, seat: int, seed: int, runs: Sequence[int]
) -> list[tuple[float | None, dict[int, int]]]:
    """For each run, the team's strength and its prices."""

    def outcome(floor: AuctionState) -> tuple[float | None, dict[int, int]]:
        hand = hand_of(floor, seat, base_prices(floor))
        found = table.planners[seat].best(replace(hand, for_sale=hand.for_sale & False, least_spend=0))
        return found.strength if found else None, dict(floor.seats[seat].prices)

    return [outcome(table.played((seed, run))) for run in runs]


def simulate(view: TeamAdviser, runs: int, rivals: str, jobs: int | None, scheduler: str | None) -> Simulation:
    if not 1 <= runs <= MOST_RUNS:
        raise SelectorError(f"The number of auctions is from 1 to {MOST_RUNS:,}, not {runs}.")
    strategy, (hand, plan, notes), seed = Strategy.parse(rivals), view.best, view.desk.terms.seed
    seats = view.floor.seats
    if strategy in (Strategy.PLANNER, Strategy.SUM) and any(seat.unnamed[0] for seat in seats):
        raise SelectorError("Rivals can plan only if their squads are known. Give them with ", Advice("squads"), ".")
    table = table_of(view, [Strategy.PLANNER if seat == view.ours else strategy for seat in range(len(seats))])
    batches = [range(runs)[start : start + BATCH] for start in range(0, runs, BATCH)]
    played = spread(
        partial(_played, table, view.ours, seed), batches, "Simulating auctions", jobs=jobs, scheduler=scheduler
    )
    targets, paid, outcomes = view.targets(hand, plan), defaultdict[int, list[int]](list), []
    for strength, prices in (each for batch in played for each in batch):
        bought = sorted((lot for lot in prices if not hand.owned[lot]), key=lambda lot: -prices[lot])
        outcomes.append(
            Run(strength, sum(prices[lot] for lot in bought), tuple(view.priced(lot, prices[lot]) for lot in bought))
        )
        for lot in bought:
            paid[lot].append(prices[lot])
    if broken := sum(run.strength is None for run in outcomes):
        notes = [*notes, f"In {broken} of the auctions, the squad could not meet the rules."]
    landings = []
    for lot in sorted({*targets, *paid}, key=lambda lot: (-len(paid.get(lot, ())), lot)):
        who, own = view.valued[lot], sorted(paid[lot])
        price = own[len(own) // 2] if own else None
        landings.append(Landing(who.lot, who.row_name, who.role, who.overseas, lot in targets, len(own) / runs, price))
    ranked = sorted(outcomes, key=lambda run: -np.inf if run.strength is None else run.strength)
    return Simulation(
        **view.heading(*notes),
        team=view.team,
        rivals=str(strategy),
        seed=seed,
        players=tuple(landings),
        planned_strength=plan.strength,
        runs=tuple(outcomes),
        likely={name: ranked[int(share * runs)] for name, share in LIKELY.items()},
    )
