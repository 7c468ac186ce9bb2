"""Where a player should bat and when he should bowl, from his own habits and those of the players most like him."""

from dataclasses import dataclass

import numpy as np

from selector.cricket.arrays import Floats, Ints
from selector.cricket.formats import SIDE, Format, bowling_quota
from selector.cricket.player import Estimate, Role
from selector.history.directory import People
from selector.ratings.scouting.dossiers import Dossiers
from selector.ratings.scouting.jobs import ALL_ROUNDER, BOWLS, JOBS, PACE, constants
from selector.ratings.scouting.peers import Peers

CIRCLE = 15  # peers; the five who vote have too few balls between them to measure anyone by
HALF_OWN = 3.0  # matches, at which his own habits count as much as his peers'
PLACES = ((1, 3), (4, 5), (5, 8), (1, 8), (8, SIDE), (8, SIDE))  # by job
OUT_OF_PLACE = 0.1  # what a position, or a peer, outside the job counts for
CLUB_SPREAD = 2.0  # an assumption: clubmates differ this many times as much as professionals do
JOBS_OF = {Role.ALL_ROUNDER: slice(ALL_ROUNDER, PACE), Role.BOWLER: slice(PACE, None)}


@dataclass(frozen=True)
class Likeness:
    """One player among the peers."""

    own: Dossiers
    peers: Peers
    point: Floats
    circle: Ints  # places among the peers, the nearest first
    similarity: Floats

    @staticmethod
    def each(who: Dossiers, peers: Peers, rows: list[int | None] | None = None) -> list["Likeness"]:
        """`rows` are their own in the directory, as nobody is his own peer."""
        return [
            Likeness(who.take([at]), peers, point, *peers.nearest(point, CIRCLE, rows[at] if rows else None))
            for at, point in enumerate(peers.points(who))
        ]

    def _mixed(self, own: Floats, theirs: Floats, job: int | None) -> Floats:
        weights = np.where((self.peers.jobs[self.circle] == job) | (job is None), 1, OUT_OF_PLACE)
        usual = np.average(np.nan_to_num(theirs[self.circle]), axis=0, weights=weights)
        matches = np.nan_to_num(self.own["matches"][0], nan=HALF_OWN)
        return np.where(np.isnan(own[0]), usual, usual + matches / (matches + HALF_OWN) * (own[0] - usual))

    def positions(self, job: int | None = None) -> Floats:
        """The share of his innings to expect at each."""
        (highest, lowest), place = (1, SIDE) if job is None else PLACES[job], np.arange(1, SIDE + 1)
        shares = self._mixed(self.own.positions, self.peers.known.positions, job) + 0.01
        shares *= np.where((highest <= place) & (place <= lowest), 1, OUT_OF_PLACE)
        return np.asarray(shares / shares.sum())

    def overs(self, format: Format, job: int | None = None) -> Floats:
        """[phase], in a match. Where only his total is known, his peers divide it."""
        if job is not None and job < ALL_ROUNDER:
            return np.zeros(len(format.phase_lengths))
        quota, workload = bowling_quota(format.overs)[0], self.own.per("quotas", "matches")[0]
        overs = (self._mixed(self.own.overs, self.peers.known.overs, job) + 1e-3) * format.phase_lengths
        total = quota * workload if np.isnan(self.own.overs).any() and not np.isnan(workload) else overs.sum()
        return np.asarray(overs / overs.sum() * np.clip(total, 0 if job is None else BOWLS * quota, quota))

    def estimate(self, people: People, balls: Floats, club: bool, alone: bool) -> Estimate:
        """`balls` is what each of his rates rests on."""
        theirs, levels = self.peers.known.take(self.circle), self.peers.levels
        weights = np.array([theirs["balls_faced"], theirs["balls_bowled"]]) + 1e-6
        shares = weights / weights.sum(axis=1, keepdims=True)
        edges = self.own.rates(levels)[0] - (theirs.rates(levels).T * shares.repeat(2, axis=0)).sum(axis=1)
        spread, fitted = CLUB_SPREAD if club else 1.0, constants()["trust"]
        # Among clubmates nothing is lost in a change of level.
        trust = trust_in(balls, 1 if alone else np.array(fitted["most"]), np.array(fitted["half"]) / spread**2)
        return Estimate(
            tuple(people.id[self.peers.rows[self.circle]].tolist()),
            tuple(map(tuple, shares.tolist())),
            tuple(np.nan_to_num(edges).tolist()),
            tuple((trust * ~np.isnan(edges)).tolist()),
            spread,
        )


def trust_in(balls: Floats, most: Floats | float, half: Floats | float) -> Floats:
    return np.asarray(most * balls / (balls + half))


def given_role(chances: Floats, role: Role) -> Floats:
    """The chances of those jobs that a stated role leaves open."""
    kept, jobs = np.zeros(len(JOBS)), JOBS_OF.get(role, slice(ALL_ROUNDER))
    kept[jobs] = chances[jobs]
    return np.asarray(kept / kept.sum())
