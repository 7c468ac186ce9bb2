"""Plan an auction, then play its first lots: bid to the walk-away price, and record what happens.

With no list, the lots are the IPL's recent players. Pass your own list after the log's path.
"""

from pathlib import Path
from tempfile import TemporaryDirectory

import selector

TEAM, RIVALS = "Punjab Kings", ["CSK", "MI", "RCB"]

with TemporaryDirectory() as folder:
    room = selector.AuctionRoom.start(Path(folder) / "auction.db", team=TEAM, year=2026)
    plan = room.plan()
    print(plan.to_frame()[["row_name", "job", "price"]])
    print(f"It costs {room.money(plan.spend)}, and fits the purse {plan.fit_chance:.0%} of the time.")

    for target, rival in zip(plan.squad[:2], RIVALS, strict=False):
        advice = room.bid(target.row_name)
        going = target.price_high  # suppose that the room is keen
        buyer = TEAM if going <= advice.walk_away else rival
        status = room.sell(target.row_name, buyer, going)
        print(f"Walk away above {room.money(advice.walk_away)}. {status.events[-1].text}.")

    print(f"Purse left: {room.money(next(own.purse for own in status.teams if own.team == TEAM))}")
