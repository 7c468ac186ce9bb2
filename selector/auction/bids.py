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

IDLE = 0.05  # the share of a purse, left unspent, from which money is no longer what limits a plan


def _for_sale(floor: AuctionState, lot: int) -> None:
    if lot in floor.owners:
        raise SelectorError(f"He is not for sale: {floor.bar(lot, 0)}.")


def _weighed(view: TeamAdviser, lot: int) -> tuple[BuyerState, list[str], Purchase | None, int, Purchase | None]:
    """The first hand that makes a squad, and its notes; plan B; the price that makes it even; the squad with him."""
    for hand, notes in view.hands:
        plan_b = view.best_without(hand, lot)
        even, with_him = view.planner.walk_away(hand, lot, view.valued[lot].base_price, plan_b) or (0, None)
        if plan_b or with_him:
            return hand, notes, plan_b, even, with_him
    raise view.refusal(hand)


def _why_not(view: TeamAdviser, lot: int) -> str:
    floor, base = view.floor, view.floor.lots[lot].base_price
    if view.desk.caps[lot] < base:
        return "Your own cap is under his base price."
    if floor.most_bid(floor.seats[view.ours]) < base:
        return "The purse cannot spare his base price."
    if any(own.most == 0 and own.weights[lot] > 0 for own in squad_limits(view.planner.worth.rules)):
        return "Your rules exclude him."
    return "Plan B is the stronger even at his base price."


def bid(view: TeamAdviser, lot: int) -> Bid:
    floor, seat, player = view.floor, view.floor.seats[view.ours], view.valued[lot]
    _for_sale(floor, lot)
    hand, notes, plan_b, even, with_him = _weighed(view, lot)
    limits = {
        "Above it, plan B is the stronger." if plan_b else "No legal squad is possible without him.": even,
        "It is all that the purse can spare for a legal squad.": floor.most_bid(seat),
        "It is your own cap on the bid.": int(view.desk.caps[lot]),
    }
    reason = min(reversed(limits), key=limits.__getitem__)
    if not (walk_away := int(floor.league.bid_within(limits[reason], player.base_price))):
        reason = _why_not(view, lot)
    if plan_b and walk_away > player.price_high and (idle := hand.purse - plan_b.spend) > IDLE * floor.league.purse:
        reason += (
            f" It is so high because plan B leaves {floor.league.text(idle)} unspent, with nobody else worth buying."
            " He should cost far less."
        )
    if bar := floor.bar(lot, view.ours):
        walk_away, reason = 0, f"{bar}."
    targets = view.targets(hand, plan_b) if plan_b else []
    return Bid(
        **view.heading(*notes),
        team=seat.team,
        purse=seat.purse,
        player=player,
        walk_away=walk_away,
        reason=reason,
        win_chance=float((view.draws[:, lot] <= walk_away).mean()),
        plan_b=view.signings(hand.without(lot), plan_b, plan_b.starters.tolist(), targets) if plan_b else (),
        instead=tuple(
            view.valued[at].row_name for at in targets if walk_away and with_him and at not in with_him.squad
        ),
    )


def right_to_match(view: TeamAdviser, lot: int, price: int) -> Decision:
    floor, text = view.floor, view.floor.league.text
    _for_sale(floor, lot)
    if bar := floor.bar(lot, view.ours) or floor.bar_to_match(lot, view.ours):
        raise SelectorError(f"That cannot be matched: {bar}.")
    if price < (base := floor.lots[lot].base_price):
        raise SelectorError(f"{text(price)} is under {floor.lots[lot].name}'s base price of {text(base)}.")
    hand, _, notes = view.best
    own = bid(view, lot)
    notes = notes if own.walk_away else [own.reason, *notes]
    with_him, without = view.planner.best(hand.having(lot, price)), view.best_without(hand, lot)
    if not with_him:
        notes = [f"{text(price)} would leave too little for a legal squad.", *notes]
    return Decision(
        **view.heading(*notes),
        team=view.team,
        question=f"Match {text(price)} for {floor.lots[lot].name}?",
        accept=price <= own.walk_away,
        runs=with_him.worth - without.worth if with_him and without else None,
        break_even=own.walk_away or None,
    )


def trade(view: TeamAdviser, give: Names, get: Names, typed_fee: str | float) -> Decision:
    """Players move with their contracts, and the fee comes from the purse. A negative fee is received."""
    floor, text = view.floor, str(typed_fee).strip()
    giving = [floor.lot_named(name, view.owned.tolist()) for name in names_in(give)]
    getting = [floor.lot_named(name, floor.owners.keys() - set(view.owned)) for name in names_in(get)]
    fee = floor.league.money(text.removeprefix("-")) * (-1 if text.startswith("-") else 1)
    planner, (before, now, notes) = view.planner, view.best
    after = before
    if not giving and not getting:
        raise SelectorError("Name a player to give, or one to get.")
    for lot in dict.fromkeys([*giving, *getting]):
        if lot not in floor.owners or (floor.owners[lot] == view.ours) != (lot in giving):
            raise SelectorError(
                f"{floor.lots[lot].name} is not under contract to {view.team if lot in giving else 'another team'}."
            )
        if not (price := floor.seats[floor.owners[lot]].prices[lot]):
            raise SelectorError(f"{floor.lots[lot].name}'s contract price is not given. Add a price to the squads.")
        after = replace(after.without(lot), purse=after.purse + price) if lot in giving else after.having(lot, price)
    # A gift, which the fee then takes back, lets the same search find a fee to pay or one to ask for.
    gift = floor.league.purse
    found = planner.spare_money(replace(after, purse=after.purse + gift, least_spend=0), now.worth)
    if (even := found[0] if found else None) is None:
        notes = ["No fee would make up for it.", *notes]
    else:
        notes = [
            "A fee counts only for what it would buy in this auction, so a small gap can take a large one.",
            *notes,
        ]
    then = planner.best(replace(after, purse=after.purse - fee))
    given, got = (" and ".join(floor.lots[lot].name for lot in own) or "nobody" for own in (giving, getting))
    money = f", and {'pay' if fee > 0 else 'take'} {floor.league.text(abs(fee))}" if fee else ""
    return Decision(
        **view.heading(*notes),
        team=view.team,
        question=f"Give {given} for {got}{money}?",
        accept=bool(then) and even is not None and fee <= even - gift,
        runs=then.worth - now.worth if then else None,
        break_even=None if even is None else even - gift,
    )
