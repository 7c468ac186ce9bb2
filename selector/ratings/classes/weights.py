"""How much each traditional measure counts, by the analytic hierarchy process (AHP)."""

from dataclasses import dataclass

import numpy as np

from selector.cricket.arrays import Floats
from selector.cricket.innings import MEASURES
from selector.errors import SelectorError

RANDOM_INDEX = {5: 1.12, 6: 1.24}  # Saaty's mean consistency index of random matrices, by size
ACCEPTABLE_RATIO = 0.1
ROUNDING = 0.1  # how far a pair's product may be from 1, so that 0.14 passes for 1/7


@dataclass(frozen=True)
class Weights:
    """The weight of each of a discipline's measures, and how consistent the pairwise judgements behind them are."""

    discipline: str
    weights: dict[str, float]  # by measure; they add up to 1
    consistency_ratio: float  # 0 if the judgements agree exactly
    consistent: bool  # whether that is within Saaty's limit of 0.1


def weigh(matrix: Floats) -> Weights:
    """The weights from an AHP matrix, by its rows' geometric means.

    A cell says how many times more the row's measure matters than the column's. The size says whether the matrix is for
    batting or bowling. A NaN is filled from the cell opposite.
    """
    discipline = next((name for name, measures in MEASURES.items() if matrix.shape == (len(measures),) * 2), None)
    if discipline is None:
        sizes = "; or ".join(f"{len(names)} by {len(names)}, for {', '.join(names)}" for names in MEASURES.values())
        raise SelectorError(f"An AHP matrix is {sizes}. This is {' by '.join(map(str, matrix.shape))}.")
    names, size = MEASURES[discipline], len(matrix)
    with np.errstate(all="ignore"):
        matrix = np.where(np.isnan(matrix), np.where(np.eye(size), 1, 1 / matrix.T), matrix)
        faults = {
            "must be from 1/9 to 9": ~((matrix >= 0.1) & (matrix <= 10)),
            "must be the reciprocal of the cell opposite, and 1 on the diagonal": abs(matrix * matrix.T - 1) > ROUNDING,
        }
    for fault, cells in faults.items():
        for row, column in np.argwhere(cells):
            raise SelectorError(f"In the AHP matrix, {names[row]} against {names[column]} {fault}.")
    matrix = np.sqrt(matrix / matrix.T)
    means = np.exp(np.log(matrix).mean(axis=1))
    ratio = max(float(np.linalg.eigvals(matrix).real.max() - size) / (size - 1) / RANDOM_INDEX[size], 0)
    weights = dict(zip(names, (means / means.sum()).tolist(), strict=True))
    return Weights(discipline, weights, ratio, ratio <= ACCEPTABLE_RATIO)


def _thesis_matrix() -> Floats:
    matrix = np.full((6, 6), np.nan)
    matrix[np.triu_indices(6, 1)] = [3, 4, 5, 6, 7, 3, 4, 5, 6, 3, 4, 5, 2, 3, 3]
    return matrix


THESIS_BATTING = weigh(_thesis_matrix())

# The thesis gives no matrix for bowling, only weights. Those for Opposition add up to 1.07 as printed.
THESIS_BOWLING = {
    "consistency": (0.4174, 0.2634, 0.1602, 0.0975, 0.0615),
    "form": (0.3269, 0.2846, 0.1877, 0.1210, 0.0798),
    "opposition": (0.3177, 0.3177, 0.1933, 0.1465, 0.0943),
    "venue": (0.3018, 0.2783, 0.1836, 0.1391, 0.0972),
}
