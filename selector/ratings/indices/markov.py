"""A player's balls as a first- or second-order Markov chain.

After "Data-Driven Probabilistic System for Batsman Performance Prediction in a Cricket Match". Most rows of
one player's counts are thin, so each is shrunk towards his chain of the order below. The paper has batters only; a
bowler's chain runs likewise over his balls from one wicket to the next.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from selector.cricket.arrays import Floats, Ints
from selector.cricket.formats import ORDER_DIVISIONS, SIDE, Format
from selector.cricket.innings import CLASS_STARTS, ClassForecasts
from selector.cricket.outcomes import RUNS, WICKET, WICKET_PRICE, scored_class
from selector.history.records import Records
from selector.ratings.cache import cached
from selector.ratings.model import Model

YEARS = 3
STATES = WICKET + 1
FRESH = WICKET  # as an earlier ball: there was none, as he has just come in
PRIOR_BALLS = (200, 400, 800)  # the weight of the order below in a row of order 0, 1 and 2
MOST_RUNS = 300


def earlier_balls(balls: pd.DataFrame, player_column: str) -> tuple[Ints, Ints]:
    """For each ball, the outcomes of the same player's two previous balls: (last but one, last)."""
    outcomes = pd.Series(scored_class(balls), balls.index).groupby([balls["match"], balls[player_column]])
    before_last, last = (outcomes.shift(back, fill_value=FRESH).to_numpy() for back in (2, 1))
    return np.where(last == FRESH, FRESH, before_last), last


def _shares(counts: Floats) -> Floats:
    return np.asarray(counts / counts.sum(axis=-1, keepdims=True))


@dataclass(frozen=True)
class Chains:
    """Each player's counts of transitions from one ball's outcome to the next."""

    counts: Ints  # [player, last but one, last, next]
    unbeaten: Ints  # [player]: innings that ended without a bowler's wicket
    peers: Ints  # [player]: his part of the batting order, whose pooled chain is his prior; or -1

    @staticmethod
    def count(balls: pd.DataFrame, player_column: str, peers: Ints) -> Chains:
        """Count the transitions in the balls faced, which are in order. `player_column` is "batter" or "bowler"."""
        shape, outcome = (len(peers), STATES, STATES, STATES), scored_class(balls)
        cells = np.ravel_multi_index((balls[player_column], *earlier_balls(balls, player_column), outcome), shape)
        unbeaten = ~balls.duplicated(["match", player_column], keep="last") & (outcome != WICKET)
        counts = np.bincount(cells, minlength=np.prod(shape)).reshape(shape)
        return Chains(counts.astype(np.int32), np.bincount(balls[player_column][unbeaten], minlength=len(peers)), peers)

    def with_newcomer(self) -> Chains:
        """The chains with one more player, who has no balls and so gets the pooled chain."""
        counts = np.vstack([self.counts, 0 * self.counts[:1]])
        return Chains(counts, np.append(self.unbeaten, 0), np.append(self.peers, -1))

    def _of_peers(self, counts: Ints) -> Floats:
        """Counts[player, ...], added up over each one's peers, or over everyone for a player who has none."""
        groups = [counts[self.peers == group].sum(axis=0) for group in range(self.peers.max() + 1)]
        return np.array([*groups, counts.sum(axis=0)], float)[self.peers]

    def chances(self, order: int) -> Floats:
        """Transition probabilities[player, last but one, last, next]. Below order 2 they repeat on unused axes."""
        counts = self.counts.sum(axis=(1, 2), keepdims=True)
        usual = _shares(counts.sum(axis=0) + 1.0)
        personal = _shares(counts + PRIOR_BALLS[0] * _shares(self._of_peers(counts) + usual))
        for transitions, weight in zip(
            [self.counts.sum(axis=1, keepdims=True), self.counts][:order], PRIOR_BALLS[1:], strict=False
        ):
            lower, usual = usual, _shares(transitions.sum(axis=0) + STATES * usual)
            # The prior is his lower-order chain, moved as everyone's is by knowing one more ball.
            personal = _shares(transitions + weight * _shares(personal * usual / lower))
        return np.broadcast_to(personal, self.counts.shape)

    def stopping(self) -> Floats:
        """[player]: the chance, after a ball that he survives, that his innings ends all the same."""
        survived = self.counts[..., :WICKET].sum(axis=(1, 2, 3))
        usual = self._of_peers(self.unbeaten) / self._of_peers(survived).clip(1)
        return np.asarray((self.unbeaten + PRIOR_BALLS[0] * usual) / (survived + PRIOR_BALLS[0]))


def expected_balls(chances: Floats) -> Floats:
    """[..., outcome]: the expected number of balls with each outcome, from coming in until the next wicket."""
    shape, onward = chances.shape[:-3], np.zeros((*chances.shape[:-1], STATES, STATES))
    for last in range(STATES):
        onward[..., last, last, :WICKET] = chances[..., last, :WICKET]
    size = STATES * STATES
    flow = np.eye(size) - onward.reshape(*shape, size, size).swapaxes(-1, -2)
    visits = np.linalg.solve(flow, np.eye(size)[:, -1:])  # from (FRESH, FRESH)
    return np.asarray((visits * chances.reshape(*shape, size, STATES)).sum(axis=-2))


def innings_chances(chances: Floats, stopping: float) -> Floats:
    """[runs]: the chance of each score, for one player. The last entry stands for that many or more."""
    arrived = np.zeros((MOST_RUNS + RUNS.max(), STATES, STATES))
    arrived[0, FRESH, FRESH], ended, goes_on = 1, np.zeros(len(arrived)), 1 - stopping
    dots = chances[..., 0] * goes_on
    for runs, present in enumerate(arrived[:MOST_RUNS]):
        # Dot balls leave the score as it is: one leads to (last, dot), and any more to (dot, dot).
        present[1:, 0] += (present * dots).sum(axis=0)[1:]
        present[0, 0] += present[1:, 0] @ dots[1:, 0] / (1 - dots[0, 0])
        played = (present[..., None] * chances).sum(axis=0)
        ended[runs] += played[:, WICKET].sum()
        for outcome in range(WICKET):
            ended[runs + RUNS[outcome]] += stopping * played[:, outcome].sum()
            if outcome:
                arrived[runs + RUNS[outcome], :, outcome] += goes_on * played[:, outcome]
    return np.append(ended[:MOST_RUNS], max(1 - ended[:MOST_RUNS].sum(), 0))


def innings_forecast(chains: Chains, players: Ints, order: int) -> ClassForecasts:
    """The forecast of each player's next innings. One with no record, numbered -1, gets the pooled chain."""
    distinct, inverse = np.unique(players, return_inverse=True)
    chains = chains.with_newcomer()
    chances, stopping = chains.chances(order), chains.stopping()
    scores, runs = (
        np.array([innings_chances(chances[p], stopping[p]) for p in distinct])[inverse],
        np.arange(MOST_RUNS + 1),
    )
    return ClassForecasts(scores @ runs, np.add.reduceat(scores, CLASS_STARTS["batting"], axis=1))


def chains_of(records: Records, format: Format, player_column: str) -> Chains:
    """Everyone's chains as "batter" or "bowler", from the format's last YEARS years."""
    peers = np.full(len(records.players), -1)
    if player_column == "batter":
        recent = records.cards.before(
            records.everyone(format), ["player", "format"], ["position", "innings"], 365 * YEARS
        )
        batted = recent[recent["innings"] > 0]
        peers[batted.index] = ORDER_DIVISIONS[
            (batted["position"] / batted["innings"]).round().clip(1, SIDE).astype(int) - 1
        ]
    return Chains.count(records.faced(format, YEARS), player_column, peers)


def cached_chains(model: Model, format: Format) -> Chains:
    """The batters' chains as of the model's date, cached on disk."""
    return cached(model, "Counting the Markov chains", format, lambda records: chains_of(records, format, "batter"))


def markov(records: Records, format: Format) -> Floats:
    """Runs per 100 balls in the long run of the second-order chain, less the price of the wickets."""
    scores = np.full((len(records.players), 2), np.nan)
    for axis, player_column in enumerate(("batter", "bowler")):
        chains = chains_of(records, format, player_column)
        seen = chains.counts.any(axis=(1, 2, 3))
        balls = expected_balls(chains.chances(2)[seen])
        scores[seen, axis] = 100 * (balls @ RUNS[:STATES] - WICKET_PRICE[format]) / balls.sum(axis=1) * (-1) ** axis
    return scores
