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

NEIGHBOURS = 15  # peers; the five who vote have too few balls between them to measure anyone by
PRIOR_MATCHES = 3.0  # matches, at which his own habits count as much as his peers'
POSITION_RANGES = ((1, 3), (4, 5), (5, 8), (1, 8), (8, SIDE), (8, SIDE))  # by job
OUT_OF_PLACE = 0.1  # what a position, or a peer, outside the job counts for
CLUB_SPREAD = 2.0  # an assumption: clubmates differ this many times as much as professionals do
JOBS_OF = {Role.ALL_ROUNDER: slice(ALL_ROUNDER, PACE), Role.BOWLER: slice(PACE, None)}


@dataclass(frozen=True)
class Likeness:
    """One player, and the established players who are most like him."""

    own: Dossiers  # his one row
    peers: Peers
    point: Floats  # [feature]: where he lies in the peers' space
    circle: Ints  # places among the peers, the nearest first
    similarity: Floats  # the cosine with each of those

    @staticmethod
    def each(dossiers: Dossiers, peers: Peers, rows: list[int | None] | None = None) -> list[Likeness]:
        """A likeness for each dossier. `rows` are the players' rows in the directory, so that none is his own peer."""
        return [
            Likeness(dossiers.take([at]), peers, point, *peers.nearest(point, NEIGHBOURS, rows[at] if rows else None))
            for at, point in enumerate(peers.points(dossiers))
        ]

    def _shrunk_to_peers(self, his_shares: Floats, peers_shares: Floats, job: int | None) -> Floats:
        """His shares, shrunk towards the mean of his nearest peers', among whom those in the `job` count most."""
        weights = np.where((self.peers.jobs[self.circle] == job) | (job is None), 1, OUT_OF_PLACE)
        usual = np.average(np.nan_to_num(peers_shares[self.circle]), axis=0, weights=weights)
        matches = np.nan_to_num(self.own["matches"][0], nan=PRIOR_MATCHES)
        return np.where(
            np.isnan(his_shares[0]), usual, usual + matches / (matches + PRIOR_MATCHES) * (his_shares[0] - usual)
        )

    def positions(self, job: int | None = None) -> Floats:
        """[position]: the share of his innings to expect there, if he is given the `job`."""
        (highest, lowest), place = (1, SIDE) if job is None else POSITION_RANGES[job], np.arange(1, SIDE + 1)
        shares = self._shrunk_to_peers(self.own.positions, self.peers.known.positions, job) + 0.01
        shares *= np.where((highest <= place) & (place <= lowest), 1, OUT_OF_PLACE)
        return np.asarray(shares / shares.sum())

    def overs(self, format: Format, job: int | None = None) -> Floats:
        """[phase]: the overs to expect of him in a match. If only his total is known, it is split as his peers' is."""
        if job is not None and job < ALL_ROUNDER:
            return np.zeros(len(format.phase_lengths))
        quota, workload = bowling_quota(format.overs)[0], self.own.per("quotas", "matches")[0]
        overs = (self._shrunk_to_peers(self.own.overs, self.peers.known.overs, job) + 1e-3) * format.phase_lengths
        total = quota * workload if np.isnan(self.own.overs).any() and not np.isnan(workload) else overs.sum()
        return np.asarray(overs / overs.sum() * np.clip(total, 0 if job is None else BOWLS * quota, quota))

    def estimate(self, people: People, balls: Floats, club: bool, alone: bool) -> Estimate:
        """How his rates differ from his nearest peers', and how far to trust each difference.

        balls[rate] is the evidence behind each rate. `club` says that his figures are from club cricket, and `alone`
        that he is to be compared only with his clubmates.
        """
        neighbours, levels = self.peers.known.take(self.circle), self.peers.levels
        weights = np.array([neighbours["balls_faced"], neighbours["balls_bowled"]]) + 1e-6
        shares = weights / weights.sum(axis=1, keepdims=True)
        edges = self.own.rates(levels)[0] - (neighbours.rates(levels).T * shares.repeat(2, axis=0)).sum(axis=1)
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
    """The weight of a rate seen over so many balls. It rises towards `most`, and is half that at `half` balls."""
    return np.asarray(most * balls / (balls + half))


def given_role(chances: Floats, role: Role) -> Floats:
    """Chances[job], conditioned on a stated role: the jobs that it rules out get none."""
    allowed, jobs = np.zeros(len(JOBS)), JOBS_OF.get(role, slice(ALL_ROUNDER))
    allowed[jobs] = chances[jobs]
    return np.asarray(allowed / allowed.sum())
