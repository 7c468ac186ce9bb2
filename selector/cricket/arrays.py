"""Names for array types, and tables that are made of arrays. A field's comment gives its axes."""

from dataclasses import dataclass, fields
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

type Floats = NDArray[np.floating[Any]]
type Ints = NDArray[np.integer[Any]]
type Flags = NDArray[np.bool_]
type Texts = NDArray[np.str_]
type Dates = NDArray[np.datetime64]


@dataclass(frozen=True)
class ArrayTable:
    """A dataclass whose fields are all arrays, with the same rows on their first axis."""

    def take(self, rows: Ints | Flags | list[int]) -> Self:
        return type(self)(*(getattr(self, field.name)[rows] for field in fields(self)))

    def followed_by(self, *others: Self) -> Self:
        tables = (self, *others)
        return type(self)(*(np.concatenate([getattr(table, field.name) for table in tables]) for field in fields(self)))
