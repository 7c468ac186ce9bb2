"""Players at the start of a season or a career in a competition: what was known of them, and what they then did."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from selector.cricket.arrays import Floats, Ints
from selector.cricket.formats import Format
from selector.cricket.player import FULL_MEMBERS, Style
from selector.history import catalogue, habits
from selector.history.records import ROLE_MATCHES, Records
from selector.history.totals import FIGURES
from selector.ratings.model import Model
from selector.ratings.scouting.dossiers import QUOTA_BALLS, Dossiers, added_up, weighted, with_habits
from selector.ratings.scouting.jobs import Destination, job_of
from selector.ratings.scouting.levels import Levels, level_names, levels_of

FIRST_MATCHES = 10


@dataclass(frozen=True)
class Starts:
    """Players' starts of a season or a career in a competition. `asked` and `known` have one row for each start.

    A start's row number is called its `question`.
    """

    # Columns: player, day, competition, team, level, before (his earlier matches), there (those in the competition).
    asked: pd.DataFrame
    known: Dossiers
    step: Destination
    levels: Levels
    earlier: pd.DataFrame  # his cards before the start, each with the start's `question`
    later: pd.DataFrame  # his cards in his next FIRST_MATCHES in the competition, likewise


def top_cards(records: Records, format: Format) -> pd.DataFrame:
    """The format's cards, less those of Associates in internationals.

    Each gains its `year`, and `there`: the number of the player's earlier matches in that competition.
    """
    cards = records.cards.rows
    minor = (cards["competition"] == catalogue.INTERNATIONALS[format]) & ~cards["team"].isin(FULL_MEMBERS)
    cards = cards[(cards["format"] == format.axis) & ~minor]
    year = records.matches["date"].dt.year.to_numpy()[cards["match"]]
    return cards.assign(year=year, there=cards.groupby(["player", "competition"]).cumcount())


def jobs_played(cards: pd.DataFrame, spin: Floats) -> pd.Series:
    """The role that the `cards` show for each `question`, as an index into JOBS. spin[player] is 1 for a spinner."""
    jobs = cards.assign(
        at=cards["position"].replace(0, np.nan), load=cards["balls_bowled"] / QUOTA_BALLS[cards["format"]]
    )
    sums = jobs.groupby("question").agg(at=("at", "median"), load=("load", "mean"), player=("player", "first"))
    return pd.Series(job_of(sums["at"].to_numpy(), sums["load"].to_numpy(), spin[sums["player"]]), sums.index)


def jobs_before(starts: Starts, spin: Floats) -> pd.Series:
    """The role that each player had in his last ROLE_MATCHES before his start, by `question`."""
    return jobs_played(starts.earlier.groupby("question").tail(ROLE_MATCHES), spin)


def styles(records: Records, model: Model) -> pd.Series:
    """Each player's bowling style, by id: the attribute table's, which has no date, or else the model's inference."""
    people = model.directory.people
    inferred = pd.Series(people.style, people.id).reindex(records.players).fillna("")
    if records.attributes is None:
        return inferred
    stated = records.attributes.set_index("player")["style"].reindex(records.players).fillna("")
    return stated.where(stated != "", inferred)


def spinners(records: Records, model: Model) -> Floats:
    """[player]: 1 for a spinner, else 0."""
    return np.asarray(styles(records, model) == Style.SPIN, float)


def starts_of(records: Records, model: Model, format: Format, cards: pd.DataFrame, first: pd.DataFrame) -> Starts:
    """The `Starts` for `first`, the rows of `cards` that are starts. Levels and inferred styles are the model's."""
    asked = first[["player", "day", "competition", "team", "there"]].reset_index(drop=True)
    keys, levels = asked.reset_index(names="question"), levels_of(model, format)
    later = cards.merge(keys[["question", "player", "competition", "there"]], on=["player", "competition"])
    later = later[(later["there_x"] - later["there_y"]).between(0, FIRST_MATCHES - 1)]
    earlier = records.cards.rows.merge(keys[["question", "player", "day"]], on="player", suffixes=("", "_asked"))
    earlier = earlier[earlier["day"] < earlier["day_asked"]]

    def level_of(rows: pd.DataFrame, played: Ints) -> Ints:
        """[row]: the index of each row's level. A competition that the model has not seen gets the reference level."""
        found = pd.Index(levels.names).get_indexer(
            level_names(played, rows["competition"].to_numpy(str), rows["team"].to_numpy(str))
        )
        return np.where(found < 0, levels.reference, found)

    played, owner = earlier["format"].to_numpy(), earlier["question"].to_numpy()
    level, year = level_of(earlier, played), records.matches["date"].dt.year.to_numpy()[earlier["match"]]
    figures = {name: earlier[name].to_numpy(float) for name in FIGURES}
    rows = weighted(figures, levels.effects[level], levels.weights[level], played)
    known = with_habits(
        added_up(rows, owner, len(asked), year, played == format.axis),
        habits.position_shares(records, asked)[:, format.axis],
        habits.bowling_shares(records, asked)[:, format.axis],
        styles(records, model).to_numpy(str)[asked["player"]],
        np.bincount(owner, figures["stumpings"], len(asked)) > 0,
    )
    asked = asked.assign(
        level=level_of(asked, np.full(len(asked), format.axis)), before=np.bincount(owner, minlength=len(asked))
    )
    step = Destination(
        records.gender,
        format,
        levels.weights[asked["level"]],
        (asked["competition"] == catalogue.INTERNATIONALS[format]).to_numpy(),
        asked["there"].to_numpy(),
    )
    return Starts(asked, known, step, levels, earlier.assign(level=level), later)
