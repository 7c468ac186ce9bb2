"""The kinds of array that the solvers take."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

type Values = NDArray[np.floating[Any]]
type Numbers = NDArray[np.integer[Any]]
