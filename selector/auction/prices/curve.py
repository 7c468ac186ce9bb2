"""A price as a score: the log-odds of its share of the most that a team would spend on one player.

A player's score has a logistic spread about a mean that is linear in what is known of him. Bidding opens at his base
price, so a score under that is a sale at the base price (Tobin's censored regression).

Lists differ in what they say, so the forecast has three layers. The first reads his record, the second corrects that
by his base price, and the third by his set. Each player gets the last layer that his row allows.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated

import msgspec
import numpy as np

from selector.auction.prices.evidence import Evidence
from selector.auction.prices.features import STANDING, Columns
from selector.cricket.arrays import Flags, Floats
from selector.cricket.odds import logit
from selector.cricket.stored import stored_as

CEILING = 0.3  # of a purse; the IPL's highest share to 2024 was 0.25
USUAL_BASE = 0.005  # of a purse
LARGEST_SCORE, LARGEST_LOG_SPREAD = 15, 2
LAYERS = ("record", "base price", "set")

Weights = dict[str, Annotated[float, msgspec.Meta(ge=-100, le=100)]]  # by column


@stored_as("mean spread sale")
@dataclass(frozen=True)
class Layer:
    """Weights for what a layer adds to those before it. The column "mean" is the mean score so far."""

    mean: Weights
    spread: Weights  # its log
    sale: Weights  # the log-odds that anyone bids


@dataclass(frozen=True, eq=False)
class PriceScores:
    """One entry a player, at an auction with the usual amount of money."""

    mean: Floats
    spread: Floats
    sale: Floats


def untrained() -> dict[str, Layer]:
    """Each layer with the columns that it weighs, and every weight zero."""
    by_base, by_set = ("constant", "mean", "base price"), ("constant", "mean", "marquee", "late set")
    columns = ((STANDING, ("mean", *STANDING)), ((*by_base, "capped"), by_base), (by_set, by_set))
    return {
        name: Layer(dict.fromkeys(mean, 0.0), {"constant": 0.0}, dict.fromkeys(sale, 0.0))
        for name, (mean, sale) in zip(LAYERS, columns, strict=True)
    }


def score_of(price: Floats, purse: float) -> Floats:
    return logit(np.clip(price / (CEILING * purse), 1e-4, 0.95))


def weighted_sum(weights: Weights, columns: Columns) -> Floats:
    return np.asarray(sum((weight * columns[name] for name, weight in weights.items()), 0 * columns["constant"]))


def players_by_layer(evidence: Evidence) -> dict[str, Flags]:
    """[player]: whom each layer applies to."""
    everyone = np.ones(len(evidence.bases), bool)
    return dict(zip(LAYERS, (everyone, evidence.chose_base, evidence.in_set), strict=True))


def columns_after(layers: Mapping[str, Layer], evidence: Evidence, purse: float) -> Columns:
    """The evidence, and what these layers make of it: "mean", "spread" and "sale" are columns for the next."""
    base = np.log(np.where(evidence.chose_base, evidence.bases / (USUAL_BASE * purse), 1))
    columns = evidence.columns | {"base price": base} | dict.fromkeys(("mean", "spread", "sale"), 0 * base)
    for name, applies in players_by_layer(evidence).items():
        if layer := layers.get(name):
            for part, weights in (("mean", layer.mean), ("spread", layer.spread), ("sale", layer.sale)):
                columns[part] = columns[part] + applies * weighted_sum(weights, columns)
    return columns


def forecast(layers: Mapping[str, Layer], evidence: Evidence, purse: float) -> PriceScores:
    columns = columns_after(layers, evidence, purse)
    mean, sale = (columns[part].clip(-LARGEST_SCORE, LARGEST_SCORE) for part in ("mean", "sale"))
    return PriceScores(mean, np.exp(columns["spread"].clip(-LARGEST_LOG_SPREAD, LARGEST_LOG_SPREAD)), sale)
