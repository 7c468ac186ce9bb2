"""An auction's answers, in words and tables."""

from collections.abc import Iterable, Sequence

from selector.auction import results
from selector.auction.league import sum_text
from selector.auction.results import Answer, Signing, Valued
from selector.cricket.lineup import percent
from selector.cricket.player import Basis
from selector.reports.lineup import basis_legend, marked_name, side_table
from selector.reports.text import Cell, Report, Table, chance, fixed, labelled, plain, signed, starred, table

RECENT = 5
STRENGTH = "Strength is runs a match above a side of stand-ins, over a season with its absences."


def _money(answer: Answer, money: int | None) -> Cell | None:
    return None if money is None else Cell(sum_text(money, answer.currency), money)


def _title(answer: Answer, title: str) -> Report:
    yield plain(title, "bold")
    data = f" Latest match on record: {answer.as_of}." if answer.as_of else ""
    yield plain(f"The auction of {answer.league}.{data}")
    yield ""


def _notes(answer: Answer) -> Report:
    yield from (plain(note, "dim") for note in answer.notes)


def _legend(bases: Iterable[Basis], *more: str) -> Report:
    yield plain(" ".join(("* Overseas.", *basis_legend(bases), *more)), "dim")


def _values_table(answer: Answer, players: Sequence[Valued], title: str) -> Table:
    headings = (
        ">Lot",
        "Player",
        "Role",
        ">Value",
        ">±",
        ">Base",
        ">Expected",
        ">From",
        ">To",
        ">Sold",
        ">Fair",
        "Team",
    )
    rows = (
        (
            *(p.lot, marked_name(p.row_name, p.basis, p.overseas), p.role, signed(p.value), fixed(p.doubt)),
            *(_money(answer, money) for money in (p.base_price, p.expected_price, p.price_low, p.price_high)),
            *(
                None if p.team else chance(p.sold_chance),
                _money(answer, p.fair_price or None),
                p.team,
                p.overseas,
                p.basis,
                p.id,
            ),
        )
        for p in players
    )
    return table((*headings, "~Overseas", "~Basis", "~Id"), rows, title)


def values_report(values: results.Values, top: int = 30) -> Report:
    yield from _title(values, "Values and prices")
    shown = values.players if top >= len(values.players) else [p for p in values.players if not p.team][:top]
    yield _values_table(values, shown, "Players")
    yield from _legend(
        (p.basis for p in (*shown, *values.bargains)),
        "Value is runs a match above a stand-in. Four prices in five fall in the range.",
        "A fair price is his share of the room's money, if that went by value.",
    )
    if values.bargains:
        yield from ("", plain("Bargains", "bold"), _values_table(values, values.bargains, "Bargains"))
    yield from _notes(values)


def _signings_table(answer: Answer, squad: Sequence[Signing], title: str) -> Table:
    rows = (
        (
            marked_name(p.row_name, p.basis, p.overseas),
            *(p.role, p.job, signed(p.value), _money(answer, p.price or None)),
            None if p.owned else _money(answer, p.price_high),
            "(yours)" if p.owned else ", ".join(f"{b.row_name} {_money(answer, b.price)}" for b in p.fallbacks),
            *(p.lot, p.overseas, p.keeper, p.owned, p.id),
        )
        for p in squad
    )
    headings = ("Player", "Role", "Job", ">Value", ">Price", ">Up to", "Fallbacks")
    return table((*headings, "~>Lot", "~Overseas", "~Keeper", "~Owned", "~Id"), rows, title, main=True)


def plan_report(plan: results.Plan) -> Report:
    yield from _title(plan, f"{plan.team}: the plan for {_money(plan, plan.purse)}")
    yield _signings_table(plan, plan.squad, "Squad")
    yield from _legend((p.basis for p in plan.squad), "'Up to' is the top of a range that holds four prices in five.")
    yield ""
    yield labelled("Squad", f"{len(plan.squad)} players, {sum(p.overseas for p in plan.squad)} overseas")
    roles = ", ".join(f"{role}s {_money(plan, money)}" for role, money in plan.spend_by_role.items() if money)
    by_role = f" ({roles})" if roles else ""
    yield labelled("Spend", Cell(f"{_money(plan, plan.spend)}{by_role}", plan.spend))
    yield labelled("Chance that it fits the purse", Cell(percent(plan.fit_chance), plan.fit_chance))
    yield labelled("Strength", fixed(plan.strength))
    yield from ("", plain("First side", "bold"), *side_table(plan.lineup))
    if plan.lineup.win_probability:
        yield labelled("Against an average side", f"{percent(plan.lineup.win_probability)} to win")
    if plan.front:
        rows = ((_money(plan, each.spend), fixed(each.strength), chance(each.fit_chance)) for each in plan.front)
        yield from ("", plain("Cost against strength", "bold"), table((">Spend", ">Strength", ">Fits"), rows, "Front"))
    yield plain(STRENGTH + (" No squad is stronger at these prices." if plan.proven else ""), "dim")
    yield from _notes(plan)


def bid_report(bid: results.Bid) -> Report:
    who = bid.player
    advice = f"bid up to {_money(bid, bid.walk_away)}" if bid.walk_away else "do not bid"
    yield from _title(bid, f"{who.row_name}: {advice}")
    yield labelled(
        "Walk-away price",
        Cell(f"{_money(bid, bid.walk_away) if bid.walk_away else 'none'}. {bid.reason}", bid.walk_away),
    )
    ends = f"{_money(bid, who.price_low)} to {_money(bid, who.price_high)}"
    yield labelled("Expected price", Cell(f"{_money(bid, who.expected_price)} ({ends})", who.expected_price))
    if bid.walk_away:
        yield labelled("Chance that it is enough", Cell(percent(bid.win_chance), bid.win_chance))
    yield labelled("Value", Cell(f"{who.value:+.1f} ± {who.doubt:.1f} runs a match", who.value))
    yield labelled("Your purse", _money(bid, bid.purse))
    if bid.instead:
        yield labelled("Without him, buy", ", ".join(bid.instead))
    row = (who.row_name, bid.walk_away, who.expected_price, bid.win_chance, bid.reason)
    yield table(("~Player", "~>Walk-away price", "~>Expected", "~>Enough", "~Reason"), [row], "Bid", main=True)
    if bid.plan_b:
        yield from ("", plain("Plan B", "bold"), _signings_table(bid, bid.plan_b, "Plan B"))
        yield from _legend(p.basis for p in bid.plan_b)
    yield from _notes(bid)


def retentions_report(retentions: results.Retentions) -> Report:
    yield from _title(retentions, f"{retentions.team}: whom to retain")
    rows = []
    for each in retentions.players:
        player, prices = each.player, (each.cost_to_keep, each.player.expected_price, each.cost_to_buy_back)
        name = marked_name(player.row_name, player.basis, player.overseas)
        rows.append((name, player.role, each.verdict, signed(player.value), *(_money(retentions, p) for p in prices)))
    yield table(
        ("Player", "Role", "Verdict", ">Value", ">To keep", ">Expected", ">To buy back"), rows, "Verdicts", main=True
    )
    yield from _legend(
        (each.player.basis for each in retentions.players), "Three prices in four are within the cost to buy back."
    )
    yield ""
    yield labelled("Charge", _money(retentions, retentions.charge))
    yield labelled("Purse left", _money(retentions, retentions.purse))
    if retentions.rights_to_match:
        yield labelled("Rights to Match left", retentions.rights_to_match)
    yield labelled("Strength after the auction", fixed(retentions.strength))
    yield from ("", plain("Then buy", "bold"), _signings_table(retentions, retentions.targets, "Targets"))
    yield from _notes(retentions)


def decision_report(decision: results.Decision) -> Report:
    yield from _title(decision, f"{decision.question} {'Yes' if decision.accept else 'No'}.")
    runs = None if decision.runs is None else signed(decision.runs)
    row = (decision.question, decision.accept, decision.team, runs, _money(decision, decision.break_even))
    yield table(("~Question", "~Accept", "Team", ">Runs a match", ">Even at"), [row], "Decision")
    if decision.break_even is not None:
        yield plain("It is even at that price or fee; a negative fee is one to ask for.", "dim")
    yield from _notes(decision)


def simulation_report(simulation: results.Simulation, top: int = 25) -> Report:
    runs = "one auction" if len(simulation.runs) == 1 else f"{len(simulation.runs)} auctions"
    yield from _title(simulation, f"{simulation.team}: {runs} against {simulation.rivals} bidders")
    shown = [each for at, each in enumerate(simulation.players) if each.target or at < top]
    rows = (
        (
            starred(p.row_name, p.overseas),
            p.role,
            "target" if p.target else "",
            Cell(simulation.landed(p), p.chance),
            _money(simulation, p.price),
        )
        for p in shown
    )
    yield table(("Player", "Role", "In the plan", ">Landed", ">Usual price"), rows, "Chances")
    yield ""
    yield labelled("The plan's strength", fixed(simulation.planned_strength))
    for name, run in simulation.likely.items():
        strength = "no legal side" if run.strength is None else f"strength {run.strength:.1f}"
        bought = ", ".join(f"{p.row_name} {_money(simulation, p.price)}" for p in run.bought)
        yield labelled(f"A {name} auction", f"{strength}, for {_money(simulation, run.spend)}. {bought}")
    yield plain(
        f"* Overseas. {STRENGTH} One auction in ten is worse than the poor one. Seed: {simulation.seed}.", "dim"
    )
    yield from _notes(simulation)


def status_report(status: results.Status, top: int = RECENT) -> Report:
    yield from _title(status, status.events[-1].text if status.events else "The auction is open")
    rows = (
        (
            Cell(f"{buyer.team} (you)" if buyer.team == status.team else buyer.team, buyer.team),
            _money(status, buyer.purse),
            buyer.size,
            buyer.overseas,
            status.most_players - buyer.size,
            _money(status, buyer.most_bid),
        )
        for buyer in status.teams
    )
    yield table(("Team", ">Purse", ">Players", ">Overseas", ">Places", ">Highest bid"), rows, "Teams")
    states = [lot.state for lot in status.lots]
    yield labelled("Lots", ", ".join(f"{states.count(state)} {state}" for state in ("sold", "passed", "to come")))
    for buyer in (buyer for buyer in status.teams if buyer.team == status.team and buyer.players):
        yield labelled("Yours", ", ".join(f"{p.row_name} {_money(status, p.price)}" for p in buyer.players))
    if status.events:
        events = ((e.number, e.text, "yes" if e.stands else "no") for e in status.events[-top:])
        yield from ("", table((">Event", "What happened", "Can undo"), events, "Events"))
    lots = ((p.lot, p.row_name, p.role, p.overseas, p.base_price, p.state, p.team, p.price) for p in status.lots)
    yield table(
        ("~>Lot", "~Player", "~Role", "~Overseas", "~>Base price", "~State", "~Team", "~>Price"),
        lots,
        "Lots",
        main=True,
    )
    yield from _notes(status)
