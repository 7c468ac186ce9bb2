"""Users' own tables: how a sheet of players is read, a pool saved as one, and AHP matrices."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from selector.api.inputs import check_not_an_input
from selector.checking import public
from selector.cricket.arguments import Day, Source
from selector.cricket.player import Pool
from selector.ratings.classes.weights import THESIS_BATTING, Weights, weigh
from selector.ratings.registry import Rating, rating_named
from selector.sheets.matrix import Matrix, matrix_of
from selector.sheets.players import write_pool
from selector.sheets.pools import as_pool, pool_options
from selector.sheets.understanding import Understanding, understand


@public
def players(
    source: Source,
    *,
    format: str | None = None,
    gender: str | None = None,
    as_of: Day = None,
    plays_for: str | None = None,
    competition: str = "",
    preset: str | Path | None = None,
    columns: Mapping[str, str] | None = None,
    unit: str | None = None,
    level: str | None = None,
    ids: Mapping[str | int, str] | None = None,
) -> Understanding:
    """Every row of the sheets as it was read, even where a player has several, and what each column was taken for.

    Args:
        source: One or more sheets or DataFrames.
        format: "t20" or "odi".
        gender: "male" or "female".
        as_of: Use nothing dated on or after this day.
        plays_for: The players' team. Of a sheet of several teams, only its rows are kept.
        competition: Where players of no one team play, such as "ipl".
        preset: The match's rules, which settle a format, a gender or a competition that is not given.
        columns: What unusual headings mean, such as {"Fee": "price"}.
        unit: That of bare prices: "crore", "lakh" or "rupees".
        level: Where the figures were made, such as "club".
        ids: By a row's name or its `row`, a Cricsheet id or "new".
    """
    context = pool_options(format, gender, as_of, plays_for, competition, preset, level)
    return understand(source, context, columns or {}, unit, ids or {})


@public
def save_pool(pool: Pool | Source, path: str | Path, *, overwrite: bool = False) -> None:
    """Write a pool as a sheet, to edit and pass back.

    Args:
        pool: A pool, a team's name, sheets or players' names.
        path: A .csv or .xlsx file.
        overwrite: Whether to replace the file if it exists.
    """
    pool = as_pool(pool)
    check_not_an_input(path, pool.sheets)
    write_pool(pool, Path(path).expanduser(), overwrite)


@public
def ahp(matrix: Matrix | None = None) -> Weights:
    """The weights and the consistency ratio that the analytic hierarchy process gives.

    Args:
        matrix: Pairwise comparisons, as a sheet or as rows of numbers. By default, the thesis's for batting.
    """
    return THESIS_BATTING if matrix is None else weigh(matrix_of(matrix))


@public
def rating(name: str | None = None, matrices: Sequence[Matrix] = ()) -> Rating:
    """A rating to pass as `rating=`.

    Args:
        name: Such as "blend", "ball" or "forest".
        matrices: For a classifier, your own AHP matrix for batting, for bowling or for each.
    """
    return rating_named(name, [ahp(each) for each in matrices])
