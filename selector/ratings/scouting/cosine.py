"""Clusters, neighbours and their vote under cosine similarity: Jayanth et al. (2018), Appendix 2."""

import numpy as np

from selector.cricket.arrays import Floats, Ints

VOTERS = 5
STARTS, MOST_ROUNDS = 8, 50


def unit(points: Floats) -> Floats:
    return np.asarray(points / np.linalg.norm(points, axis=-1, keepdims=True).clip(1e-12))


def similarity(point: Floats, others: Floats) -> Floats:
    """The cosine with each of others[row, feature], over the features that are not NaN in `point`."""
    known = ~np.isnan(point)
    return unit(others[:, known]) @ unit(point[known])


def k_means(points: Floats, k: int) -> Ints:
    """Each point's cluster, from the best of several starts. The libraries' k-means is Euclidean only."""
    points, rng, found = unit(points), np.random.default_rng(0), []
    for _ in range(STARTS):
        cluster = (points @ rng.permutation(points)[:k].T).argmax(axis=1)
        for _ in range(MOST_ROUNDS):
            cosines = points @ unit(np.eye(k)[cluster].T @ points).T
            cluster, before = cosines.argmax(axis=1), cluster
            if (cluster == before).all():
                break
        found.append((cosines.max(axis=1).sum(), cluster))
    return np.asarray(max(found, key=lambda each: each[0])[1])


def vote(point: Floats, neighbours: Floats, clusters: Ints) -> int:
    """The cluster with most of the neighbours, who come nearest first.

    A tie goes to the one whose neighbours' average is nearest, and a further tie to that of the nearest neighbour.
    """

    def support(cluster: int) -> tuple[int, float]:
        members = neighbours[clusters == cluster]
        return len(members), round(float(similarity(point, members.mean(axis=0, keepdims=True))[0]), 9)

    return int(max(clusters.tolist(), key=support))  # of equals, `max` takes the first
