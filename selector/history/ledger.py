"""Figures as they stood before a day. Every method that needs a past record asks here."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from selector.cricket.arrays import Ints

GROUP_STRIDE = 2**20  # more days than any record spans, so that (group, day) makes one sortable number


def _group_start(keys: Ints) -> Ints:
    return keys // GROUP_STRIDE * GROUP_STRIDE


class Ledger:
    """Dated rows of figures. A query is a row with a `day` and the columns to match; that day is not counted."""

    def __init__(self, rows: pd.DataFrame) -> None:
        self.rows = rows

    def _sort_keys(self, queries: pd.DataFrame, by: Sequence[str]) -> tuple[Ints, Ints, Ints]:
        """The order that sorts the rows by group and day, the rows' keys in that order, and the queries' keys."""
        both = pd.concat([self.rows[list(by)], queries[list(by)]])
        keys = both.groupby(list(by), sort=False).ngroup().to_numpy(np.int64) * GROUP_STRIDE + GROUP_STRIDE // 2
        row_keys, query_groups = keys[: len(self.rows)] + self.rows["day"].to_numpy(), keys[len(self.rows) :]
        order = np.argsort(row_keys, kind="stable")
        return order, row_keys[order], query_groups + queries["day"].to_numpy()

    def before(
        self,
        queries: pd.DataFrame,
        by: Sequence[str],
        figures: Sequence[str],
        days: int | None = None,
        last: int | None = None,
    ) -> pd.DataFrame:
        """Each query's sums of the earlier rows that agree on `by`: all, those within `days`, or the `last` few."""
        order, row_keys, query_keys = self._sort_keys(queries, by)
        end = np.searchsorted(row_keys, query_keys)
        start = np.searchsorted(row_keys, query_keys - days if days else _group_start(query_keys))
        start = np.maximum(start, end - last) if last else start
        running = {name: np.append(0, self.rows[name].to_numpy()[order].cumsum()) for name in figures}
        return pd.DataFrame({name: sums[end] - sums[start] for name, sums in running.items()}, queries.index)

    def best_before(self, queries: pd.DataFrame, by: Sequence[str], figure: str) -> pd.Series:
        """For each query, the largest `figure` in the earlier rows that agree on `by`, or 0 if there is none."""
        order, row_keys, query_keys = self._sort_keys(queries, by)
        # Each group starts above all that the last reached, so one running maximum serves them all.
        best = np.append(0, np.maximum.accumulate(_group_start(row_keys) + self.rows[figure].to_numpy()[order]))
        return pd.Series(
            (best[np.searchsorted(row_keys, query_keys)] - _group_start(query_keys)).clip(0),
            queries.index,
        )
