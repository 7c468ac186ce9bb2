"""Figures as they stood before a day. Every method that needs a past record asks here."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from selector.cricket.arrays import Ints

ERA = 2**20  # more days than any record spans, so that (group, day) makes one sortable number


class Ledger:
    """Dated rows of figures. A question is a row with a `day` and the columns to match; that day is not counted."""

    def __init__(self, rows: pd.DataFrame) -> None:
        self.rows = rows

    def _spans(self, asked: pd.DataFrame, by: Sequence[str]) -> tuple[Ints, Ints, Ints]:
        """The order of the rows by group and day, and the sorted keys of the rows and of the questions."""
        both = pd.concat([self.rows[list(by)], asked[list(by)]])
        keys = both.groupby(list(by), sort=False).ngroup().to_numpy(np.int64) * ERA + ERA // 2
        own, wanted = keys[: len(self.rows)] + self.rows["day"].to_numpy(), keys[len(self.rows) :]
        order = np.argsort(own, kind="stable")
        return order, own[order], wanted + asked["day"].to_numpy()

    def before(
        self,
        asked: pd.DataFrame,
        by: Sequence[str],
        figures: Sequence[str],
        days: int | None = None,
        last: int | None = None,
    ) -> pd.DataFrame:
        """The sums of the earlier rows that agree on `by`: all of them, those within `days`, or the `last` few."""
        order, own, wanted = self._spans(asked, by)
        end = np.searchsorted(own, wanted)
        start = np.searchsorted(own, wanted - days if days else wanted // ERA * ERA)
        start = np.maximum(start, end - last) if last else start
        running = {name: np.append(0, self.rows[name].to_numpy()[order].cumsum()) for name in figures}
        return pd.DataFrame({name: sums[end] - sums[start] for name, sums in running.items()}, asked.index)

    def best_before(self, asked: pd.DataFrame, by: Sequence[str], figure: str) -> pd.Series:
        """The greatest of the earlier rows that agree on `by`, or 0 if there is none."""
        order, own, wanted = self._spans(asked, by)
        # Each group starts above all that the last reached, so one running maximum serves them all.
        best = np.append(0, np.maximum.accumulate(own // ERA * ERA + self.rows[figure].to_numpy()[order]))
        return pd.Series((best[np.searchsorted(own, wanted)] - wanted // ERA * ERA).clip(0), asked.index)
