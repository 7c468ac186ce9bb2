"""The kinds of array that the solvers take."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Values: TypeAlias = NDArray[np.floating[Any]]
Numbers: TypeAlias = NDArray[np.integer[Any]]
