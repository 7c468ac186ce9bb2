"""Fitting the price model to past auctions, a layer at a time, by penalised likelihood."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from functools import partial

import numpy as np
from scipy.optimize import minimize

from selector.auction.prices.curve import (
    LARGEST_LOG_SPREAD,
    LAYERS,
    Layer,
    Weights,
    columns_after,
    players_by_layer,
    score_of,
)
from selector.auction.prices.evidence import Evidence
from selector.auction.prices.features import Columns
from selector.cricket.arrays import Flags, Floats

LEVEL_PENALTY = 1.0  # on each auction's own level
CONSTANT_FREEDOM = 20  # a constant is penalised this many times less than a column's weight
DECIMAL_PLACES = 4
ROUNDS = 2  # of fitting the mean and the spread in turn

Loss = Callable[[Floats], tuple[Floats, Floats]]  # each row's negative log-likelihood at its score, and the slope


@dataclass(frozen=True, eq=False)
class PastAuction:
    held: date
    purse: int  # one team's, in full
    evidence: Evidence  # as it stood that day
    prices: Floats  # [player]: 0 for one who was not sold

    def at_base(self, layer: str) -> Flags:
        """[player]: whether bidding ended where it began. A layer blind to base prices knows only the lowest."""
        return self.prices <= (self.prices[self.prices > 0].min() if layer == LAYERS[0] else self.evidence.bases)


def _censored(excess: Floats, log_spread: Floats, at_base: Flags) -> tuple[Floats, Floats, Floats]:
    """For a score's excess over its mean: the loss, and its slopes in the mean and in the log of the spread."""
    noise = excess / np.exp(log_spread)
    loss = np.logaddexp(0, -noise) + ~at_base * (np.logaddexp(0, noise) + log_spread)
    slope = np.tanh(noise / 2) - at_base * (1 + np.tanh(noise / 2)) / 2
    return loss, -slope / np.exp(log_spread), ~at_base - slope * noise


def _mean_loss(excess: Floats, log_spread: Floats, at_base: Flags, added: Floats) -> tuple[Floats, Floats]:
    return _censored(excess - added, log_spread, at_base)[:2]


def _spread_loss(excess: Floats, log_spread: Floats, at_base: Flags, added: Floats) -> tuple[Floats, Floats]:
    return _censored(excess, (log_spread + added).clip(-LARGEST_LOG_SPREAD, LARGEST_LOG_SPREAD), at_base)[::2]


def _sale_loss(sold: Flags, score: Floats, added: Floats) -> tuple[Floats, Floats]:
    losses = np.logaddexp(0, score + added)
    return losses - sold * (score + added), -np.expm1(-losses) - sold


def _ridge(loss: Loss, design: Floats, weights: Floats, prior: Floats, penalties: Floats) -> Floats:
    def objective(found: Floats) -> tuple[float, Floats]:
        losses, slopes = loss(design @ found)
        pull = penalties * (found - prior)
        return float(weights @ losses + pull @ (found - prior) / 2), (weights * slopes) @ design + pull

    return np.asarray(minimize(objective, prior, jac=True, method="L-BFGS-B").x)


class _Fitting:
    """A fit in progress, with a row for each player of each auction.

    Each auction has an intercept of its own, its level, which is not kept.
    """

    def __init__(self, auctions: Sequence[PastAuction], penalty: float) -> None:
        self.auctions, self.penalty, self.layers = auctions, penalty, dict[str, Layer]()
        self.indicators = np.repeat(np.eye(len(auctions)), [len(auction.prices) for auction in auctions], axis=0)
        self.sold = np.concatenate([auction.prices > 0 for auction in auctions])
        self.has_unsold = self.indicators @ [not auction.prices.all() for auction in auctions] > 0
        self.scores = np.concatenate([score_of(auction.prices, auction.purse) for auction in auctions])
        self.levels = np.zeros(len(self.sold))

    def columns(self, name: str, layer: Layer) -> Columns:
        every = [
            columns_after(self.layers | {name: layer}, auction.evidence, auction.purse) for auction in self.auctions
        ]
        return {column: np.concatenate([auction[column] for auction in every]) for column in every[0]}

    def solve(self, loss: Loss, columns: Columns, prior: Weights, rows: Flags, levels: bool) -> tuple[Weights, Floats]:
        """The fitted weights, and [row] the level of its auction."""
        indicators = self.indicators * levels
        design = np.column_stack([*(columns[name] for name in prior), indicators])
        start = np.pad(np.array([*prior.values()], float), (0, indicators.shape[1]))
        penalties = np.where(np.arange(len(start)) < len(prior), self.penalty, LEVEL_PENALTY)
        penalties[: len(prior)][[name == "constant" for name in prior]] /= CONSTANT_FREEDOM
        found = _ridge(loss, design, 1.0 * rows, start, penalties)
        return dict(zip(prior, found.round(DECIMAL_PLACES).tolist(), strict=False)), indicators @ found[len(prior) :]

    def add(self, name: str, prior: Layer) -> None:
        """Fits one more layer: its mean and its spread in turn, and then its chance of a sale."""
        rows = np.concatenate([players_by_layer(auction.evidence)[name] for auction in self.auctions])
        at_base = np.concatenate([auction.at_base(name) for auction in self.auctions])
        before, layer, sales = self.columns(name, Layer({}, {}, {})), prior, rows & self.sold
        excess = self.scores - before["mean"] - self.levels
        for _ in range(ROUNDS):
            log_spread = self.columns(name, layer)["spread"]
            mean, levels = self.solve(partial(_mean_loss, excess, log_spread, at_base), before, prior.mean, sales, True)
            now = self.columns(name, Layer(mean, {}, {}))
            left = self.scores - now["mean"] - self.levels - levels
            spread, _ = self.solve(partial(_spread_loss, left, now["spread"], at_base), now, prior.spread, sales, False)
            layer = Layer(mean, spread, {})
        now = self.columns(name, layer)
        sale, _ = self.solve(partial(_sale_loss, self.sold, now["sale"]), now, prior.sale, rows & self.has_unsold, True)
        self.layers[name], self.levels = Layer(mean, spread, sale), self.levels + rows * levels


def fit_layers(auctions: Sequence[PastAuction], prior: Mapping[str, Layer], penalty: float) -> dict[str, Layer]:
    """Weights for the prior's columns, held to the prior's by a ridge. What the auctions cannot show stays as it is."""
    fitting = _Fitting(auctions, penalty)
    for name in LAYERS:
        fitting.add(name, prior[name])
    return fitting.layers
