"""PageRank on the network of batters and bowlers, after Mukherjee (2012). The weights are reconstructed.

Each player passes his rank to those who got the better of him, so success against the successful counts for more.
"""

import networkx as nx
import numpy as np
import pandas as pd

from selector.cricket.arrays import Floats
from selector.cricket.formats import Format
from selector.history.records import Records
from selector.ratings.indices.measures import batting_average, ratio

DAMPING = 0.85
YEARS = 3


def rank_duels(duels: pd.DataFrame, batting_averages: Floats, bowling_averages: Floats) -> Floats:
    """PageRank[player, discipline], scaled to a mean of 1.

    `duels` has the `runs` and `wicket`s of each `batter` against each `bowler`.
    """
    players, runs, outs = len(batting_averages), duels["runs"].to_numpy(), duels["wicket"].to_numpy()
    batter, bowler = duels["batter"].to_numpy(), duels["bowler"].to_numpy()
    # A bowler's node comes after all the batters'.
    sources, targets = np.concatenate([bowler + players, batter]), np.concatenate([batter, bowler + players])
    batted = ratio(runs / outs.clip(1), bowling_averages[bowler])
    bowled = outs * batting_averages[batter] / runs.clip(1)
    weights = np.nan_to_num(np.concatenate([batted, bowled]))
    network = nx.DiGraph()
    network.add_nodes_from(np.unique(sources).tolist())
    network.add_weighted_edges_from(zip(*(a[weights > 0].tolist() for a in (sources, targets, weights)), strict=True))
    ranks = nx.pagerank(network, alpha=DAMPING, tol=1e-10, max_iter=500)
    table = np.full(2 * players, np.nan)
    table[list(ranks)] = np.fromiter(ranks.values(), float) * len(ranks)
    return table.reshape(2, players).T


def pagerank(records: Records, format: Format) -> Floats:
    duels = records.faced(format, YEARS).groupby(["batter", "bowler"], as_index=False)[["runs", "wicket"]].sum()
    career = records.figures(format)
    return rank_duels(duels, batting_average(career), ratio(career["runs_conceded"], career["wickets"].clip(lower=1)))
