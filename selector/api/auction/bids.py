"""What a player, a Right to Match or a trade is worth to one team, and whom it should retain."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from selector.api.auction.view import View
from selector.cricket.auction import Bid, Decision, Retentions, Verdict
from selector.cricket.errors import SelectorError
from selector.cricket.sales import Floor
from selector.planning.auction.programme import Retention

BUYING_BACK = 0.75  # the quantile of his price


def _for_sale(floor: Floor, lot: int) -> None:
    if lot in floor.owners:
        raise SelectorError(f"He is not for sale: {floor.bar(lot, 0)}.")


def bid(view: View, lot: int) -> Bid:
    floor, seat, player = view.floor, view.floor.seats[view.ours], view.valued[lot]
    _for_sale(floor, lot)
    for hand, notes in view.hands:  # noqa: B007
        plan_b = view.best_without(hand, lot)
        even, with_him = view.planner.walk_away(hand, lot, player.base_price, plan_b) or (0, None)
        if plan_b or with_him:
            break
    else:
        raise view.refusal(hand)
    limits = {
        "Above it, plan B is the stronger." if plan_b else "No legal squad is possible without him.": even,
        "It is all that the purse can spare for a legal squad.": floor.most_bid(seat),
        "It is your own cap on the bid.": int(view.desk.caps[lot]),
    }
    reason = min(reversed(limits), key=limits.__getitem__)
    if not (walk_away := int(floor.league.bid_within(limits[reason], player.base_price))):
        reason = (
            "Plan B is the stronger even at his base price."
            if limits[reason] == even
            else f"The limit is under his base price. {reason}"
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


def right_to_match(view: View, lot: int, price: int) -> Decision:
    floor, text = view.floor, view.floor.league.text
    _for_sale(floor, lot)
    floor.sold(lot, view.ours, floor.lots[lot].base_price, matched=True)  # which raises if it has no such right
    limit, (hand, _, notes) = bid(view, lot).walk_away, view.best
    with_him, without = view.planner.best(hand.having(lot, price)), view.planner.best(hand.without(lot))
    if not with_him:
        notes = [f"{text(price)} would leave too little for a legal squad.", *notes]
    return Decision(
        **view.heading(*notes),
        team=view.team,
        question=f"Match {text(price)} for {floor.lots[lot].name}?",
        accept=floor.lots[lot].base_price <= price <= limit,
        runs=with_him.worth - without.worth if with_him and without else None,
        break_even=limit,
    )


def trade(view: View, giving: Sequence[int], getting: Sequence[int], fee: int) -> Decision:
    """Players move with their contracts, and the fee comes from the purse."""
    floor, planner, (before, now, notes) = view.floor, view.planner, view.best
    after, names = before, [" and ".join(floor.lots[lot].name for lot in own) or "nobody" for own in (giving, getting)]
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
    then = planner.best(replace(after, purse=after.purse - fee))
    return Decision(
        **view.heading(*notes),
        team=view.team,
        question=f"Give {names[0]} for {names[1]}"
        + f", and {'pay' if fee > 0 else 'take'} {floor.league.text(abs(fee))}" * bool(fee)
        + "?",
        accept=bool(then) and even is not None and fee <= even - gift,
        runs=then.worth - now.worth if then else None,
        break_even=None if even is None else even - gift,
    )


def _retention(floor: Floor, number: int) -> Retention:
    league, seat = floor.league, floor.seats[number]
    if not league.capped_slabs:
        if unpriced := [floor.lots[lot].name for lot, price in seat.prices.items() if not price]:
            raise SelectorError(f"{unpriced[0]}'s contract price is not given. Add a price to the squad's sheet.")
        return Retention(dict(seat.prices), (), league.most_kept)
    own = [*seat.prices, *(lot for lot in floor.to_come if floor.lots[lot].former_team == seat.team)]
    if not league.uncapped_slabs:
        return Retention(dict.fromkeys(own, 0), ((tuple(own), league.capped_slabs),), league.most_kept)
    if unknown := [floor.lots[lot].name for lot in own if floor.lots[lot].capped is None]:
        raise SelectorError(f"The slabs depend on whether {unknown[0]} is capped. Add a column 'capped' to the sheet.")
    kinds = ((True, league.capped_slabs), (False, league.uncapped_slabs))
    slabs = tuple((tuple(lot for lot in own if floor.lots[lot].capped is kind), charges) for kind, charges in kinds)
    return Retention(dict.fromkeys(own, 0), slabs, league.most_kept)


def retentions(view: View) -> Retentions:
    """Everyone whom the team has goes back on the market, and the plan chooses whom to keep instead."""
    floor, league, seat = view.floor, view.floor.league, view.floor.seats[view.ours]
    if crowded := [
        s.team for s in floor.seats if s is not seat and league.capped_slabs and len(s.prices) > league.most_kept
    ]:
        raise SelectorError(f"{crowded[0]} cannot keep so many. Give your own squad, and only the others' retentions.")
    if not (keep := _retention(floor, view.ours)).contracts:
        raise SelectorError("There is nobody to retain. Give your team with --team, and its players with --squads.")
    purse = league.purse if league.capped_slabs else seat.purse + sum(seat.prices.values())
    view = replace(view, floor=floor.with_seat(view.ours, replace(seat, purse=purse, prices={}, kept=())))
    # One who is let go may be bid far beyond his expected price, so buying back is reckoned at the dearer side of it.
    hand, notes = view.hands[0]
    dear = view.desk.on_ladder(np.quantile(view.draws, BUYING_BACK, axis=0))
    hand = replace(hand, retention=keep)
    hand = replace(hand, prices=np.where(hand.keepable, np.maximum(dear, hand.prices), hand.prices))
    if (found := view.planner.best(hand)) is None:
        raise view.refusal(hand)
    by_worth, costs = sorted(keep.contracts, key=lambda lot: -view.valued[lot].value), dict(keep.contracts)
    for players, slabs in keep.slabs:
        kept = [lot for lot in by_worth if lot in players and lot in found.kept]
        costs |= dict(zip(kept, sorted(slabs[: len(kept)], reverse=True), strict=True))
    said = {lot: "keep" if lot in found.kept else "buy back" if lot in found.squad else "release" for lot in by_worth}
    charge, targets = sum(costs[lot] for lot in found.kept.tolist()), view.targets(hand, found)
    return Retentions(
        **view.heading(*notes),
        team=seat.team,
        players=tuple(
            Verdict(view.valued[lot], said[lot], int(costs[lot]) or None, int(hand.prices[lot]))
            for lot in sorted(by_worth, key=lambda lot: (lot not in found.kept, lot not in found.squad))
        ),
        charge=int(charge),
        purse=int(purse - charge),
        targets=view.signings(hand, found, found.starters.tolist(), targets),
        strength=found.strength,
        rights_to_match=(league.most_kept - len(found.kept)) * league.right_to_match,
    )
