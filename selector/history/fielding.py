"""Catches, run-outs and stumpings above the usual. They show where a player fields as much as how well."""

import numpy as np
import pandas as pd

from selector.cricket.arrays import Floats
from selector.history.habits import kept_wicket
from selector.history.records import Records

HALF_LIFE = 3.0  # years


def fielding(records: Records) -> Floats:
    """[player, 2]: dismissals a match above the usual share of his side's, in the field and as keeper.

    Each is shrunk by as much as the spread between players is no more than chance would make it.
    """
    sheet = records.appearances[["match", "side", "player"]].assign(kept=kept_wicket(records))
    made = records.dismissals.groupby(["match", "fielder"]).size()
    sheet["made"] = made.reindex(pd.MultiIndex.from_frame(sheet[["match", "player"]]), fill_value=0).to_numpy()
    sheet["sides"] = sheet.groupby(["match", "side"])["made"].transform("sum")
    # Where the keeper is not known, he would pass for a marvellous outfielder.
    sheet = sheet[sheet.groupby(["match", "side"])["kept"].transform("sum") == 1]
    found = np.zeros((len(records.players), 2))
    for kept, rows in sheet.groupby("kept"):
        weight, player = 0.5 ** (records.age[rows["match"]] / HALF_LIFE), rows["player"]
        usual = rows["sides"] * rows["made"].sum() / max(rows["sides"].sum(), 1)
        above, matches = records.per_player(player, weight * (rows["made"] - usual)), records.per_player(player, weight)
        by_chance = records.per_player(player, weight**2 * (rows["made"] - usual) ** 2)
        between = max((above**2 - by_chance).sum() / (matches**2).sum(), 1e-9)
        found[:, int(kept)] = above / (matches + (np.var(rows["made"] - usual) + 1e-9) / between)
    return found
