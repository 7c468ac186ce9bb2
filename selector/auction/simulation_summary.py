"""Many simulated auctions, and what they say of the user's chances."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from selector.advice import Advice
from selector.auction.adviser import TeamAdviser
from selector.auction.model import NO_CAP
from selector.auction.prices.market import base_prices, buyer_state
from selector.auction.results import Landing, Run, Simulation
from selector.auction.simulation import SimulationSetup, Strategy
from selector.auction.state import AuctionState
from selector.errors import SelectorError
from selector.planning.parallel import spread

MOST_RUNS, BATCH = 10_000, 4
LIKELY = {"poor": 0.1, "typical": 0.5, "good": 0.9}


def simulation_setup(adviser: TeamAdviser, strategies: Sequence[Strategy]) -> SimulationSetup:
    """The setup of a simulation with these strategies, by seat. The user's rules and caps bind only his team."""
    our_planner, seats, rules = adviser.planner, range(len(adviser.state.seats)), adviser.planner.valuation.rules
    rival_planner = replace(
        our_planner,
        valuation=replace(our_planner.valuation, rules=rules.only([rule for rule in rules.each if rule.fixed])),
    )
    caps = np.array(
        [adviser.model.caps if seat == adviser.our_seat else np.full_like(adviser.model.caps, NO_CAP) for seat in seats]
    )
    sets = [player.listing.set or lot for lot, player in enumerate(adviser.model.players)]
    set_starts = {name: at for at, name in reversed(list(enumerate(sets)))}
    planners = [our_planner if seat == adviser.our_seat else rival_planner for seat in seats]
    return SimulationSetup(
        adviser.state, adviser.model.appeal, planners, strategies, caps, np.array([set_starts[name] for name in sets])
    )


def _play_batch(
    setup: SimulationSetup, seat: int, seed: int, runs: Sequence[int]
) -> list[tuple[float | None, dict[int, int]]]:
    """For each run, the team's final strength, and by lot the prices that it paid."""

    def outcome(state: AuctionState) -> tuple[float | None, dict[int, int]]:
        buyer = buyer_state(state, seat, base_prices(state))
        found = setup.planners[seat].best(replace(buyer, for_sale=buyer.for_sale & False, least_spend=0))
        return found.strength if found else None, dict(state.seats[seat].prices)

    return [outcome(setup.played((seed, run))) for run in runs]


def simulate(adviser: TeamAdviser, runs: int, rivals: str, jobs: int | None, scheduler: str | None) -> Simulation:
    if not 1 <= runs <= MOST_RUNS:
        raise SelectorError(f"The number of auctions is from 1 to {MOST_RUNS:,}, not {runs}.")
    strategy, (buyer, plan, notes), seed = Strategy.parse(rivals), adviser.best, adviser.model.options.seed
    seats = adviser.state.seats
    if strategy in (Strategy.PLANNER, Strategy.SUM) and any(seat.unnamed[0] for seat in seats):
        raise SelectorError("Rivals can plan only if their squads are known. Give them with ", Advice("squads"), ".")
    setup = simulation_setup(
        adviser, [Strategy.PLANNER if seat == adviser.our_seat else strategy for seat in range(len(seats))]
    )
    batches = [range(runs)[start : start + BATCH] for start in range(0, runs, BATCH)]
    played = spread(
        partial(_play_batch, setup, adviser.our_seat, seed),
        batches,
        "Simulating auctions",
        jobs=jobs,
        scheduler=scheduler,
    )
    targets, paid, outcomes = adviser.targets(buyer, plan), defaultdict[int, list[int]](list), []
    for strength, prices in (each for batch in played for each in batch):
        bought = sorted((lot for lot in prices if not buyer.owned[lot]), key=lambda lot: -prices[lot])
        outcomes.append(
            Run(strength, sum(prices[lot] for lot in bought), tuple(adviser.priced(lot, prices[lot]) for lot in bought))
        )
        for lot in bought:
            paid[lot].append(prices[lot])
    if illegal := sum(run.strength is None for run in outcomes):
        notes = [*notes, f"In {illegal} of the auctions, the squad could not meet the rules."]
    landings = []
    for lot in sorted({*targets, *paid}, key=lambda lot: (-len(paid.get(lot, ())), lot)):
        player, prices_paid = adviser.valued[lot], sorted(paid[lot])
        price = prices_paid[len(prices_paid) // 2] if prices_paid else None
        landings.append(
            Landing(
                player.lot,
                player.row_name,
                player.role,
                player.overseas,
                lot in targets,
                len(prices_paid) / runs,
                price,
            )
        )
    ranked = sorted(outcomes, key=lambda run: -np.inf if run.strength is None else run.strength)
    return Simulation(
        **adviser.common_fields(*notes),
        team=adviser.team,
        rivals=str(strategy),
        seed=seed,
        players=tuple(landings),
        planned_strength=plan.strength,
        runs=tuple(outcomes),
        likely={name: ranked[int(share * runs)] for name, share in LIKELY.items()},
    )
