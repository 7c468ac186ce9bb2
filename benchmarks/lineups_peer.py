"""pydfs-lineup-optimizer's best XIs, for `choosing.py`. It pins an old PuLP, so it has its own environment."""

import csv
import json
import sys
import time

from pydfs_lineup_optimizer import LineupOptimizer, Player
from pydfs_lineup_optimizer.settings import BaseSettings, LineupPosition

ROLES = ("keeper", "batter", "all-rounder", "bowler")

if __name__ == "__main__":
    sheet, money, count = sys.argv[1], float(sys.argv[2]), int(sys.argv[3])
    slots = [
        ("keeper",),
        *[("batter",)] * 3,
        ("all-rounder",),
        *[("bowler",)] * 3,
        ("all-rounder", "bowler"),
        ROLES,
        ROLES,
    ]

    class Settings(BaseSettings):
        site, sport, budget = "bench", "cricket", money
        positions = [LineupPosition("/".join(slot), slot) for slot in slots]  # noqa: RUF012

    with open(sheet) as file:  # noqa: PTH123
        players = [
            Player(row["name"], row["name"], "", [row["role"]], "all", float(row["price"]), float(row["value"]))
            for row in csv.DictReader(file)
        ]
    start, optimiser = time.perf_counter(), LineupOptimizer(Settings)
    optimiser.player_pool.load_players(players)
    values = [sum(player.fppg for player in lineup.players) for lineup in optimiser.optimize(count)]
    print(json.dumps({"seconds": time.perf_counter() - start, "values": values}))
