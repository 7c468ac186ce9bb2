"""What a player, a Right to Match or a trade is worth to one team."""

from dataclasses import replace

from selector.auction.adviser import TeamAdviser
from selector.auction.planner import Purchase
from selector.auction.programme import BuyerState
from selector.auction.results import Bid, Decision
from selector.auction.state import AuctionState
from selector.cricket.arguments import Names
from selector.errors import SelectorError
from selector.identity.names import names_in
from selector.planning.scopes import squad_limits

UNSPENT_SHARE = 0.05  # the share of a purse, left unspent, from which money is no longer what limits a plan


def _check_for_sale(state: AuctionState, lot: int) -> None:
    if lot in state.owners:
        raise SelectorError(f"He is not for sale: {state.obstacle(lot, 0)}.")


def _break_even(adviser: TeamAdviser, lot: int) -> tuple[BuyerState, list[str], Purchase | None, int, Purchase | None]:
    """Weighs a lot against plan B, which is the best squad without him.

    Returns the first buyer state that makes a legal squad, its notes, plan B, the price at which buying him is as good
    as plan B, and the best squad with him at that price.
    """
    for buyer, notes in adviser.buyer_states:
        plan_b = adviser.best_without(buyer, lot)
        found = adviser.planner.walk_away(buyer, lot, adviser.valued[lot].base_price, plan_b)
        break_even, with_him = found or (0, None)
        if plan_b or with_him:
            return buyer, notes, plan_b, break_even, with_him
    raise adviser.refusal(buyer)


def _reason_not_to_bid(adviser: TeamAdviser, lot: int) -> str:
    state, base = adviser.state, adviser.state.lots[lot].base_price
    if adviser.model.caps[lot] < base:
        return "Your own cap is under his base price."
    if state.most_bid(state.seats[adviser.our_seat]) < base:
        return "The purse cannot spare his base price."
    if any(limit.most == 0 and limit.weights[lot] > 0 for limit in squad_limits(adviser.planner.valuation.rules)):
        return "Your rules exclude him."
    return "Plan B is the stronger even at his base price."


def bid(adviser: TeamAdviser, lot: int) -> Bid:
    """The lot's walk-away price, what sets it, and plan B."""
    state, seat, player = adviser.state, adviser.state.seats[adviser.our_seat], adviser.valued[lot]
    _check_for_sale(state, lot)
    buyer, notes, plan_b, break_even, with_him = _break_even(adviser, lot)
    limits = {
        "Above it, plan B is the stronger." if plan_b else "No legal squad is possible without him.": break_even,
        "It is all that the purse can spare for a legal squad.": state.most_bid(seat),
        "It is your own cap on the bid.": int(adviser.model.caps[lot]),
    }
    reason = min(reversed(limits), key=limits.__getitem__)
    if not (walk_away := int(state.league.bid_within(limits[reason], player.base_price))):
        reason = _reason_not_to_bid(adviser, lot)
    if (
        plan_b
        and walk_away > player.price_high
        and (unspent := buyer.purse - plan_b.spend) > UNSPENT_SHARE * state.league.purse
    ):
        reason += (
            f" It is so high because plan B leaves {state.league.text(unspent)} unspent, with nobody else worth buying."
            " He should cost far less."
        )
    if obstacle := state.obstacle(lot, adviser.our_seat):
        walk_away, reason = 0, f"{obstacle}."
    targets = adviser.targets(buyer, plan_b) if plan_b else []
    return Bid(
        **adviser.common_fields(*notes),
        team=seat.team,
        purse=seat.purse,
        player=player,
        walk_away=walk_away,
        reason=reason,
        win_chance=float((adviser.draws[:, lot] <= walk_away).mean()),
        plan_b=adviser.signings(buyer.without(lot), plan_b, plan_b.starters.tolist(), targets) if plan_b else (),
        instead=tuple(
            adviser.valued[at].row_name for at in targets if walk_away and with_him and at not in with_him.squad
        ),
    )


def right_to_match(adviser: TeamAdviser, lot: int, price: int) -> Decision:
    state, text = adviser.state, adviser.state.league.text
    _check_for_sale(state, lot)
    if obstacle := state.obstacle(lot, adviser.our_seat) or state.obstacle_to_matching(lot, adviser.our_seat):
        raise SelectorError(f"That cannot be matched: {obstacle}.")
    if price < (base := state.lots[lot].base_price):
        raise SelectorError(f"{text(price)} is under {state.lots[lot].name}'s base price of {text(base)}.")
    buyer, _, notes = adviser.best
    advice = bid(adviser, lot)
    notes = notes if advice.walk_away else [advice.reason, *notes]
    with_him, without = adviser.planner.best(buyer.having(lot, price)), adviser.best_without(buyer, lot)
    if not with_him:
        notes = [f"{text(price)} would leave too little for a legal squad.", *notes]
    return Decision(
        **adviser.common_fields(*notes),
        team=adviser.team,
        question=f"Match {text(price)} for {state.lots[lot].name}?",
        accept=price <= advice.walk_away,
        runs=with_him.objective - without.objective if with_him and without else None,
        break_even=advice.walk_away or None,
    )


def trade(adviser: TeamAdviser, give: Names, get: Names, typed_fee: str | float) -> Decision:
    """Players move with their contracts, and the fee comes from the purse. A negative fee is received."""
    state, text = adviser.state, str(typed_fee).strip()
    giving = [state.lot_named(name, adviser.owned.tolist()) for name in names_in(give)]
    getting = [state.lot_named(name, state.owners.keys() - set(adviser.owned)) for name in names_in(get)]
    fee = state.league.money(text.removeprefix("-")) * (-1 if text.startswith("-") else 1)
    planner, (before, current_plan, notes) = adviser.planner, adviser.best
    after = before
    if not giving and not getting:
        raise SelectorError("Name a player to give, or one to get.")
    for lot in dict.fromkeys([*giving, *getting]):
        if lot not in state.owners or (state.owners[lot] == adviser.our_seat) != (lot in giving):
            raise SelectorError(
                f"{state.lots[lot].name} is not under contract to {adviser.team if lot in giving else 'another team'}."
            )
        if not (price := state.seats[state.owners[lot]].prices[lot]):
            raise SelectorError(f"{state.lots[lot].name}'s contract price is not given. Add a price to the squads.")
        after = replace(after.without(lot), purse=after.purse + price) if lot in giving else after.having(lot, price)
    # A loan, which is then taken off the result, lets the same search find a fee to pay or one to ask for.
    loan = state.league.purse
    found = planner.spare_money(replace(after, purse=after.purse + loan, least_spend=0), current_plan.objective)
    if (break_even := found[0] if found else None) is None:
        notes = ["No fee would make up for it.", *notes]
    else:
        notes = [
            "A fee counts only for what it would buy in this auction, so a small gap can take a large one.",
            *notes,
        ]
    traded_plan = planner.best(replace(after, purse=after.purse - fee))
    names_out, names_in_return = (
        " and ".join(state.lots[lot].name for lot in lots) or "nobody" for lots in (giving, getting)
    )
    money = f", and {'pay' if fee > 0 else 'take'} {state.league.text(abs(fee))}" if fee else ""
    return Decision(
        **adviser.common_fields(*notes),
        team=adviser.team,
        question=f"Give {names_out} for {names_in_return}{money}?",
        accept=bool(traded_plan) and break_even is not None and fee <= break_even - loan,
        runs=traded_plan.objective - current_plan.objective if traded_plan else None,
        break_even=None if break_even is None else break_even - loan,
    )
