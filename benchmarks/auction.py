"""The auction planner's speed, its bidding against rivals, the 2025 auction replayed, and its search against HiGHS.

    python benchmarks/auction.py AUCTIONS speed|rivals|replay|branching [--runs 200] [--teams 3] [--seed 1]

AUCTIONS is the folder of real lists and results. `rivals` and `replay` need the history, from `selector update`.
"""

import argparse
import resource
import time
from copy import copy, deepcopy
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

import selector
from selector.auction.branching_priorities import branching_priorities
from selector.auction.lots import in_order
from selector.auction.planner import Planner
from selector.auction.plans import plan as plan_of
from selector.auction.simulation import Strategy
from selector.auction.simulation_summary import simulation_setup
from selector.auction.state import Seat
from selector.cricket.formats import Format
from selector.cricket.money import CRORE
from selector.cricket.player import Role
from selector.history.roles import newcomer
from selector.history.totals import FIGURES
from selector.identity.names import squashed
from selector.planning.parallel import spread
from selector.ratings.loading import load_model

LIST, SOLD, HELD = "list_and_retained_2025.csv", "sold_2025.csv", "2024-11-24"
MATCHES = 14
LISTS = {2025: LIST, 2026: "list_2026.xlsx"}
SOLVERS = ("branching", "HiGHS", "HiGHS with counts")


def timed(job, clock=time.perf_counter):
    start = clock()
    return job(), clock() - start


def spread_of(seconds):
    return f"median {np.median(seconds):.2f} s, longest {max(seconds):.2f} s"


def large_list(size, luck):
    """The most recently active players on record, at random base prices."""
    people = load_model("male", None).directory.people
    rows = np.argsort(people.last_played, kind="stable")[-size:]
    base = luck.choice([30, 40, 50, 75, 100, 150, 200], size)
    return pd.DataFrame({"name": people.name[rows], "id": people.id[rows], "base price (lakh)": base})


def speed(folder, seed):
    luck, plans, replans, bids, checked = np.random.default_rng(seed), [], [], [], 0
    selector.Auction(folder / LIST, year=2025).plan()  # loads the kernels
    for team in selector.Auction(year=2025).adviser.state.league.teams:
        auction = selector.Auction(folder / LIST, team=team, year=2025)
        plan, seconds = timed(auction.plan)
        assert plan.proven
        plans.append(seconds)
        adviser = auction.adviser
        state, planner, buyer = adviser.state, adviser.planner, adviser.best[0]
        for lot in luck.choice(state.to_come[:150], 30, replace=False).tolist():
            if not state.obstacle(lot, seat := int(luck.integers(10))) and adviser.prices[lot] <= state.most_bid(
                state.seats[seat]
            ):
                state = state.sold(lot, seat, int(adviser.prices[lot]))
        replans.append(timed(partial(plan_of, replace(adviser, state=state), 0))[1])
        for lot in (luck.choice(adviser.targets(buyer, adviser.best[1])), luck.choice(adviser.state.to_come[:100])):
            auction._adviser = replace(adviser)  # with no plan at hand
            bid, seconds = timed(partial(auction.bid, f"#{lot + 1}"))
            bids.append(seconds)
            above = int(state.league.next_bid(bid.walk_away)) if bid.walk_away else bid.player.base_price
            without, at, over = (
                planner.best(own)
                for own in (buyer.without(lot), *map(partial(buyer.having, lot), (bid.walk_away, above)))
            )
            checked += (not bid.walk_away or at.objective >= without.objective - 1e-5) and (
                not over or over.objective < without.objective
            )
    print(f"Plan, 574 for sale, ten teams, each proven: {spread_of(plans)}")
    print(f"Replan after some sales: {spread_of(replans)}")
    print(f"Walk-away price: {spread_of(bids)}; {checked} of {len(bids)} hold when solved on both sides")
    auction, reading = timed(partial(selector.Auction, large_list(5000, luck), year=2025, purse="120cr"))
    plan, seconds = timed(auction.plan)
    memory = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(f"5,000 players: read in {reading:.1f} s, planned in {seconds:.1f} s, proven {plan.proven}, {memory:.0f} MB")


def true_strengths(table, problem, seed, runs):
    """[run, bidder]: the engine picks each squad's twelve on the ratings, and drawn skills then move its margin."""
    found = []
    for run in runs:
        state = table.played((seed, run))
        skills, margins = np.random.default_rng((seed, run, 1)).standard_normal((2, len(state.lots))), []
        for seat in state.seats[:3]:
            own = problem.of(squad := sorted(seat.prices))
            margin = own.margin(side := own.chosen().side)
            margins.append((margin + (own.exposure(side) * skills[:, squad]).sum(), margin, seat.purse))
        found.append(margins)
    return found


def rivals(folder, seed, runs):
    """Nobody is retained: ten equal purses bid for all 620 players. Seven teams pay the price model's prices."""
    adviser = selector.Auction(folder / LIST, team="MI", year=2025, as_of=HELD).adviser
    league = adviser.state.league
    adviser = replace(
        adviser, state=replace(adviser.state, seats=tuple(Seat(team, league.purse) for team in league.teams)), seat=0
    )
    table = simulation_setup(adviser, [Strategy.PLANNER, Strategy.VALUE, Strategy.SUM, *[Strategy.MARKET] * 7])
    batches = np.array_split(np.arange(runs), max(runs // 10, 1))
    found, seconds = timed(
        lambda: spread(partial(true_strengths, table, adviser.model.problem, seed), batches, "Bidding")
    )
    true, rated, left = np.concatenate(found).transpose(2, 1, 0)
    print(f"{runs} auctions in {seconds:.0f} s. The planner leaves {left[0].mean() / CRORE:.1f} cr.")
    for rival, name in ((1, "value per crore"), (2, "sum of the squad")):
        wins = (true[0] > true[rival]).mean()
        print(
            f"Against {name}: stronger in {wins:.1%} (± {1.96 * np.sqrt(wins * (1 - wins) / runs):.1%}), by"
            f" {(true[0] - true[rival]).mean():.1f} runs; as rated, in {(rated[0] > rated[rival]).mean():.1%}."
            f" It leaves {left[rival].mean() / CRORE:.1f} cr."
        )


def season(adviser):
    """By id: runs a team's match in IPL 2025, net of wickets, above a newcomer's from the same balls."""
    model, valuation = load_model("male", None), adviser.model.problem.valuation
    totals = model.totals
    own = ((totals.periods.competition == "ipl") & (totals.periods.year == 2025))[totals.period]
    figures = dict(zip(FIGURES, totals.figures[:, own].astype(float), strict=True))
    price = valuation.wicket_price @ valuation.balls / valuation.balls.sum()
    spare = valuation.rates([newcomer("", role, Format.T20) for role in (Role.BATTER, Role.BOWLER)])
    made = figures["runs"] - price * figures["dismissals"]
    saved = price * figures["wickets"] - figures["runs_conceded"]
    above = sum(
        runs - balls * (runs.sum() / balls.sum() + rate / 100)
        for runs, balls, rate in (
            (made, figures["balls_faced"], spare.batting[0]),
            (saved, figures["balls_bowled"], spare.bowling[1]),
        )
    )
    return dict(zip(model.directory.people.id[totals.player[own]], above / MATCHES, strict=True))


def replay(folder):
    """A player who went unsold costs his base price, and scores nothing unless he was called up later."""
    start = selector.Auction(folder / LIST, year=2025, as_of=HELD).adviser
    state, league, did = start.state, start.state.league, season(start)
    scores = np.array([did.get(p.id, 0) for p in in_order(selector.pool(folder / LIST, preset="ipl"))])
    prices, real = {f"#{lot + 1}": state.lots[lot].base_price for lot in state.to_come}, {}
    for sale in in_order(selector.pool(folder / SOLD, preset="ipl", as_of=HELD)):
        if not sale.listing.price:
            continue
        names = {
            lot: squashed(start.model.players[lot].listing.name.split("(")[0])
            for lot in state.to_come
            if lot not in real
        }
        fits = [lot for lot in names if sale.id and state.lots[lot].id == sale.id]
        if fits := fits or [lot for lot in names if names[lot] == squashed(sale.listing.name)]:
            real[fits[0]], prices[f"#{fits[0] + 1}"] = sale.listing.team, int(league.next_bid(sale.listing.price))
    print(f"{len(real)} of the 182 sales are found in the list. Runs a match: forecast for the twelve; then in 2025,")
    print("by that twelve, and by the best twelve of the squad in hindsight; and how many of that twelve played.")
    rows = []
    for number, seat in enumerate(state.seats[:10]):
        auction = selector.Auction(folder / LIST, team=seat.team, year=2025, as_of=HELD, prices=prices)
        bought = [lot for lot, team in real.items() if state.seat_named(team) == number]
        row = {"team": seat.team}
        for name, squad in (("plan", [p.lot - 1 for p in auction.plan().squad]), ("real", [*seat.prices, *bought])):
            squad = np.array(sorted(squad))
            problem = start.model.problem.of(squad.tolist())
            side = problem.chosen().side
            first, abroad = squad[sorted(side.picked)], start.model.valuation.overseas[squad]
            hindsight = np.sort([*np.sort(scores[squad[abroad]])[-4:], *scores[squad[~abroad]]])[-12:].sum()
            figures = (problem.margin(side), scores[first].sum(), hindsight, np.count_nonzero(scores[first]))
            row |= dict(zip((f"{name} {each}" for each in ("forecast", "did", "best", "played")), figures, strict=True))
        rows.append(row)
    table = pd.DataFrame(rows).set_index("team").astype(float)
    table.loc["mean"] = table.mean()
    print(table.round(1).to_string())


@dataclass(frozen=True, eq=False)
class ComparingPlanner(Planner):
    """Gives HiGHS each programme that it solves, both as written and with the counts that the search branches on.

    The time of the branch and bound includes that of any solve which it hands over to HiGHS.
    """

    solves: list = field(default_factory=list)

    def _by_highs(self, model, aim, incumbent, step, with_counts):
        if with_counts:
            branching_priorities(model, self.league)
        terms = aim(model)
        if incumbent > -np.inf:  # so that HiGHS, too, may discard whatever does not beat the best so far
            model.programme.require(*terms, least=incumbent + step)
        return model.programme.maximise(*terms, seed=self.seed, seconds=self.seconds), terms

    def _better(self, model, aim, incumbent, step):
        jobs = [partial(super()._better, model, aim, incumbent, step)]
        for with_counts in (False, True):
            twin = copy(model)
            twin.programme = deepcopy(model.programme)
            jobs.append(partial(self._by_highs, twin, aim, incumbent, step, with_counts))
        answers, seconds = zip(*(timed(job, time.process_time) for job in jobs), strict=True)
        optima = [max(solution.total(terms), incumbent) if solution else incumbent for solution, terms in answers]
        gaps = [solution.gap if solution else 0 for solution, _ in answers]
        # A solve that ran out of time gives only a range, which must hold the others' optimum.
        agree = max(optima) <= min(np.add(optima, gaps)) + 1e-4
        self.solves.append(
            dict(zip(SOLVERS, seconds, strict=True)) | {"optimum": optima[0], "agree": agree, "proven": not any(gaps)}
        )
        return answers[0]


def branching(folder, seed, teams):
    """For some teams of each list, with all of the purse and with 60%: a plan, and its dearest target's price."""
    luck, rows = np.random.default_rng(seed), []
    for year, file in LISTS.items():
        for team in luck.choice(selector.Auction(year=year).adviser.state.league.teams, teams, replace=False).tolist():
            adviser = selector.Auction(folder / file, team=team, year=year).adviser
            whole = adviser.best[0]
            planner = ComparingPlanner(adviser.planner.valuation, adviser.planner.league, seed, seconds=120)
            for share in (1, 0.6):
                buyer = replace(whole, purse=int(share * whole.purse), least_spend=0)
                if not (plan := planner.best(buyer)):
                    continue
                planning, star = len(planner.solves), max(adviser.targets(buyer, plan), key=buyer.prices.__getitem__)
                without = adviser.planner.best(buyer.without(star))
                planner.walk_away(buyer, star, adviser.state.lots[star].base_price, without)
                case = {"list": year, "team": team, "purse (cr)": buyer.purse / CRORE}
                rows += [
                    case | {"job": "plan" if at < planning else "price"} | own for at, own in enumerate(planner.solves)
                ]
                planner.solves.clear()
            print(f"Solved {team}, {year}.", flush=True)
    table = pd.DataFrame(rows)
    print("CPU seconds for each programme:", table.round(2).to_string(index=False), sep="\n")
    for job, own in table.groupby("job"):
        print(f"{len(own)} programmes for a {job}:")
        for solver in SOLVERS:
            ratios = own[solver] / own["branching"]
            against = f"; times as long: median {ratios.median():.1f}, {ratios.min():.1f} to {ratios.max():.1f}"
            print(f"  {solver}: {own[solver].sum():.1f} s in all, {spread_of(own[solver])}", end="")
            print(against * (solver != "branching"))
    print(f"The optima agree in {table['agree'].sum()} of {len(table)}; all proved {table['proven'].sum()}.")
    if not table["agree"].all():
        raise SystemExit("The solvers disagree.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("part", choices=["speed", "rivals", "replay", "branching"])
    parser.add_argument("--teams", type=int, default=3)
    parser.add_argument("--runs", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()
    if given.part == "speed":
        speed(given.folder, given.seed)
    elif given.part == "rivals":
        rivals(given.folder, given.seed, given.runs)
    elif given.part == "branching":
        branching(given.folder, given.seed, given.teams)
    else:
        replay(given.folder)
