"""Figures as of a day, against filtering the rows one question at a time."""

import numpy as np
import pandas as pd
import pytest

from selector.history.ledger import Ledger


@pytest.mark.parametrize(("days", "last"), [(None, None), (30, None), (None, 3), (60, 2)])
def test_only_earlier_days_count(days, last):
    rng = np.random.default_rng(0)

    def table(count, players):
        grounds = rng.choice(["Oval", "Basin"], count)
        return pd.DataFrame(
            {
                "player": rng.integers(0, players, count),
                "ground": grounds,
                "day": np.sort(rng.integers(-50, 200, count)),
            }
        )

    rows, asked = table(300, 5).assign(runs=rng.integers(0, 150, 300)), table(60, 6)
    ledger, by = Ledger(rows), ["player", "ground"]
    sums, best = ledger.before(asked, by, ["runs"], days, last)["runs"], ledger.best_before(asked, by, "runs")
    for index, (player, ground, day) in asked.iterrows():
        earlier = rows[(rows["player"] == player) & (rows["ground"] == ground) & (rows["day"] < day)]
        assert best[index] == max(earlier["runs"], default=0)
        assert sums[index] == earlier[earlier["day"] >= day - (days or 999)]["runs"].tail(last or 999).sum()
