"""The established players, the kinds that they fall into, and who among them is like whom."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from selector.cricket.arrays import Floats, Ints, Texts
from selector.cricket.formats import Format
from selector.errors import TooLittleHistoryError
from selector.history import catalogue
from selector.ratings.model import Model
from selector.ratings.scouting.cosine import VOTERS, k_means, similarity, vote
from selector.ratings.scouting.dossiers import Dossiers, recorded_dossiers
from selector.ratings.scouting.jobs import BOWLS, LOWEST_ALL_ROUNDER, job_of
from selector.ratings.scouting.levels import Levels, levels_of, levels_of_totals

YEARS, MATCHES = 3, 15  # in franchise leagues and Full Members' internationals, which make a player established
FEWEST = 60  # a short history makes up this many with those who have played most
CLUSTERS = 14
FURTHEST = 2.5  # standard deviations, at which a feature is clipped

# What each feature counts for. How a player is used says more of his role than how well he has done.
WEIGHTS = {"position": 1.5, "stay": 1.0, "batted": 0.6, "keeper": 1.0, "workload": 1.6, "spin": 1.3}
WEIGHTS |= dict.fromkeys(("powerplay", "middle", "death"), 0.8)
WEIGHTS |= dict.fromkeys(("scoring", "economy"), 0.7) | dict.fromkeys(("outs", "boundaries", "wickets"), 0.5)


def features(dossiers: Dossiers, levels: Levels) -> Floats:
    """[player, feature], in the order of WEIGHTS.

    Each skill counts as far as he uses it, so that bowlers are not matched on their batting.
    """
    stay, workload = np.sqrt(dossiers.per("stay", "matches")), dossiers.per("quotas", "matches").clip(max=1)
    bats, bowls = (np.where(np.isnan(each), 0.7, each) for each in ((stay / 0.4).clip(max=1), np.sqrt(workload)))
    columns = dict(zip(("scoring", "outs", "economy", "wickets"), dossiers.rates(levels).T, strict=True))
    columns |= {name: columns[name] * bats for name in ("scoring", "outs")}
    columns |= {name: columns[name] * bowls for name in ("economy", "wickets")}
    columns |= dict(zip(("powerplay", "middle", "death"), dossiers.overs.T, strict=True))
    columns |= {"position": dossiers.position, "stay": stay, "batted": dossiers.per("innings", "matches", 0.7)}
    columns |= {
        "keeper": dossiers.keeper,
        "workload": workload,
        "spin": np.where(workload == 0, 0, (dossiers.spin - 0.5) * bowls),
    }
    columns |= {"boundaries": (dossiers.per("boundary_runs", "runs", 0.55, 50) - 0.55) * bats}
    return np.column_stack([columns[name] for name in WEIGHTS])


def kind_of(members: Dossiers, levels: Levels) -> str:
    """A name for what a cluster's members do."""
    position, workload = np.median(np.nan_to_num(members.position, nan=11)), members.per("quotas", "matches").mean()
    if workload >= BOWLS:
        spin, (powerplay, middle, death) = np.nan_to_num(members.spin).mean() > 0.5, members.overs.mean(axis=0)
        if position <= LOWEST_ALL_ROUNDER + 0.5:
            return "batting all-rounder" if workload < 0.5 else f"{'spin' if spin else 'seam'}-bowling all-rounder"
        if spin:
            return "powerplay spinner" if powerplay > 0.7 * middle else "middle-overs spinner"
        return f"{('powerplay', 'middle-overs', 'death')[int(np.argmax([powerplay, 1.3 * middle, death]))]} seamer"
    keeps = members.keeper.mean() > 0.5
    if position > 5:
        return "keeper and finisher" if keeps else "finisher"
    order = "top-order" if position < 3.2 else "middle-order"
    if keeps:
        return f"{order} keeper"
    speed = members.rates(levels)[:, 0].mean()
    return f"{order} {'hitter' if speed > 0.06 else 'anchor' if speed < -0.03 else 'batter'}"


@dataclass(frozen=True)
class Peers:
    """The established players, with whom others are compared."""

    rows: Ints  # in the directory
    known: Dossiers
    levels: Levels

    @cached_property
    def _scale(self) -> tuple[Floats, Floats]:
        """The mean and the standard deviation of each feature among the peers."""
        values = np.ma.masked_invalid(features(self.known, self.levels))
        return values.mean(axis=0).filled(0), values.std(axis=0).filled(1).clip(1e-3)

    def points(self, dossiers: Dossiers) -> Floats:
        """[player, feature]: standardised and weighted features, with NaN for what is not known."""
        mean, spread = self._scale
        return np.asarray(
            ((features(dossiers, self.levels) - mean) / spread).clip(-FURTHEST, FURTHEST) * list(WEIGHTS.values())
        )

    @cached_property
    def peer_points(self) -> Floats:
        return np.nan_to_num(self.points(self.known))

    @cached_property
    def kinds(self) -> Texts:
        """[peer]: the name of his cluster. Clusters that get the same name are one kind."""
        cluster = k_means(self.peer_points, CLUSTERS)
        names = {each: kind_of(self.known.take(cluster == each), self.levels) for each in set(cluster.tolist())}
        return np.array([names[each] for each in cluster.tolist()])

    @cached_property
    def jobs(self) -> Ints:
        return job_of(self.known.position.round(), self.known.per("quotas", "matches"), self.known.spin)

    def nearest(self, point: Floats, count: int = VOTERS, himself: int | None = None) -> tuple[Ints, Floats]:
        """The peers nearest to a point, nearest first, and their similarities. `himself` is a directory row to skip."""
        cosines = similarity(point, self.peer_points)
        order = np.argsort(-cosines, kind="stable")
        order = order[self.rows[order] != himself][:count]
        return order, cosines[order]

    def kind(self, point: Floats, voters: Ints) -> str:
        """The kind of the player at `point`, by a vote of the peers numbered in `voters`."""
        names, clusters = np.unique(self.kinds[voters], return_inverse=True)
        return str(names[vote(point, self.peer_points[voters], clusters)])


@lru_cache(maxsize=8)
def peers_of(model: Model, format: Format) -> Peers:
    totals, levels, everyone = model.totals, levels_of(model, format), len(model.directory.people.id)
    top = np.array([catalogue.competition(name.split(":")[1]).kind == "franchise" for name in levels.names.tolist()])
    top[levels.reference] = True
    lately = (totals.periods.year > model.as_of.year - YEARS) & (totals.periods.format == format.axis)
    matches = totals.figure("matches")
    at_top = np.bincount(totals.player, matches * lately[totals.period] * top[levels_of_totals(model)[1]], everyone)
    order = np.lexsort((-model.directory.people.matches, -at_top))
    rows = np.sort(order[: max(int((at_top >= MATCHES).sum()), FEWEST)])
    if len(rows) <= VOTERS:
        raise TooLittleHistoryError("Your history has too few players to compare anyone with. Run `selector update`.")
    return Peers(rows, recorded_dossiers(model, format).take(rows), levels)
