"""The fitted price model, and its file: JSON, with a fit for each cutoff date."""

from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import Annotated

import msgspec

from selector.auction.prices.curve import Layer, untrained
from selector.cricket.stored import from_json, stored_as, to_json
from selector.errors import SelectorError
from selector.history.catalogue import DATA
from selector.history.files import saving

FORMAT_VERSION = 1
DEFAULT_PRICES = DATA / "prices.json"
LARGEST_FILE = 1 << 20

Share = Annotated[float, msgspec.Meta(gt=0, le=1)]


@stored_as("cutoff sales spent filled layers")
@dataclass(frozen=True)
class Coefficients:
    cutoff: date  # the day of the latest auction that they have seen
    sales: int
    spent: Share  # of the money in the room
    filled: Share  # of the places
    layers: dict[str, Layer]

    def __post_init__(self) -> None:
        if _names(self.layers) != _names(untrained()):
            raise ValueError("its layers or their columns are not those of this version")


def _names(layers: dict[str, Layer]) -> set[tuple[str, str, str]]:
    return {
        (name, part, column)
        for name, layer in layers.items()
        for part, weights in vars(layer).items()
        for column in weights
    }


@stored_as("version")
@dataclass(frozen=True)
class _Header:
    version: int


@stored_as("version fits")
@dataclass(frozen=True)
class _File(_Header):
    fits: Annotated[list[Coefficients], msgspec.Meta(min_length=1)]


def read_coefficients(path: Path, as_of: date | None) -> Coefficients:
    """The latest fit that has seen no auction on or after `as_of`."""
    try:
        with path.open("rb") as file:
            content = file.read(LARGEST_FILE)
        if from_json(content, _Header).version > FORMAT_VERSION:
            raise SelectorError(f"{path} was written by a newer Selector: upgrade to read it, or fit it again.")
        fits: list[Coefficients] = from_json(content, _File).fits
    except OSError as error:
        raise SelectorError(f"Cannot read {path}: {error.strerror}.") from error
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise SelectorError(f"{path} is not a price model ({error}). `selector auction fit` writes one.") from error
    if not (early := [fit for fit in fits if as_of is None or fit.cutoff < as_of]):
        raise SelectorError(
            f"The price model in {path.name} has seen the auction of {min(fit.cutoff for fit in fits)}, so it cannot "
            f"give prices as of {as_of}. Choose a later day."
        )
    return max(early, key=lambda fit: fit.cutoff)


def write_coefficients(path: Path, fits: list[Coefficients]) -> None:
    with saving(path, overwrite=True) as draft:
        draft.write_bytes(msgspec.json.format(to_json(_File(FORMAT_VERSION, fits))) + b"\n")
