"""Where a player stood in his career at each match: his experience, his age, and the role that he had been given.

Each is as it was before the match. A role taken from the whole record would leak luck: a bowler whose first spell went
well is given more overs, and his workload would then seem to explain that spell.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from selector.cricket.arrays import Floats, Ints
from selector.cricket.formats import SIDE, Format
from selector.history.directory import People, in_years
from selector.history.habits import HALF_LIFE, idle_years
from selector.history.records import Records, per_appearance

MATCHES_PLAYED = np.array([2, 6, 15, 35, 80, 180])
YEARS_PLAYED = np.array([1, 3, 6, 9, 12, 15, 18])
AGES = np.arange(18, 42)
WORKLOADS = np.arange(0.05, 1, 0.1)  # shares of a full quota
EDGES = (MATCHES_PLAYED, YEARS_PLAYED, AGES, WORKLOADS)
CAREERS = tuple(len(edges) + 1 for edges in EDGES)

NEWCOMERS_MATCHES = 3  # a newcomer is rated as he would be a few matches into his first season
NEWCOMERS_WORKLOAD = 0.75
DEBUT_AGE = 24  # presumed, where a birth is not known
YEAR_AHEAD = 0.5  # a rating is for the middle of the year to come
OTHER_FORMAT = 0.2  # the weight of a match in the other format, for a role
UNBATTED_POSITION = 9
BOWLERS = 5  # full quotas in an innings


def career_cell(matches: Floats | float, years: Floats | float, age: Floats | float, workload: Floats | float) -> Ints:
    """The flat place in a grid of CAREERS."""
    figures = np.broadcast_arrays(matches, years, age, workload)
    bands = [np.searchsorted(edges, each, "right") for edges, each in zip(EDGES, figures, strict=True)]
    return np.asarray(np.ravel_multi_index(bands, CAREERS))


@dataclass(frozen=True)
class Careers:
    at_match: pd.DataFrame  # by match and player: his `career` cell and his usual `position`
    ahead: Ints  # [player, format]: his career cell over the year to come

    def of(self, match: Ints, player: Ints) -> pd.DataFrame:
        """A row of `at_match` for each pair. One who is on no team sheet is taken for a newcomer in the tail."""
        found = self.at_match.reindex(pd.MultiIndex.from_arrays([match, player]))
        return found.fillna({"career": int(newcomers_career()), "position": SIDE})


def newcomers_career() -> Ints:
    return career_cell(NEWCOMERS_MATCHES, 0, DEBUT_AGE, NEWCOMERS_WORKLOAD)


def years_since_debut(records: Records) -> Floats:
    years = np.zeros(len(records.players))
    np.maximum.at(years, records.appearances["player"], records.age[records.appearances["match"]])
    return years


def ages(records: Records, people: People) -> Floats:
    """Each player's on the day of the last match. An unknown one is guessed from his debut."""
    known = in_years(np.datetime64(records.last_date)) - people.births
    return np.where(np.isnan(known), DEBUT_AGE + years_since_debut(records), known)


def _usual_role(sums: Floats) -> tuple[Floats, Floats]:
    """Position and workload, from sums[..., 4]: of positions, innings, quotas bowled and innings fielded.

    One match's worth of the workload that goes with his position is added, so a single short spell says little.
    """
    positions, innings, quotas, fielded = np.moveaxis(sums, -1, 0)
    position = np.where(innings > 0, positions / innings.clip(1e-300), UNBATTED_POSITION)
    return position, (quotas + np.interp(position, [5, 9], [0.15, 0.8])) / (fielded + 1)


def _jobs(records: Records, sheet: pd.DataFrame) -> Floats:
    """[appearance, 4]: what each match adds to the sums of `_usual_role`."""
    balls = per_appearance(sheet, records.balls[records.balls["legal"]], "bowler")
    innings = balls.groupby([sheet["match"], sheet["side"]]).transform("sum")
    full = np.array([format.balls for format in Format])[sheet["format"]]
    position = sheet["position"].clip(upper=SIDE)
    return np.column_stack([position, position > 0, balls * BOWLERS / full, innings / full])


def careers_of(records: Records, people: People) -> Careers:
    sheet = records.appearances.drop_duplicates(["match", "player"], ignore_index=True)
    player, ago = sheet["player"].to_numpy(), records.age[sheet["match"]]
    debut, idle, age = years_since_debut(records), idle_years(records), ages(records, people)

    jobs, recency = _jobs(records, sheet), 0.5 ** (ago / HALF_LIFE)[:, None]
    before, workload_ahead = np.zeros(jobs.shape), np.zeros((len(debut), len(Format)))
    for format in Format:
        in_format = sheet["format"].to_numpy() == format.axis
        weighted = jobs * recency * np.where(in_format, 1, OTHER_FORMAT)[:, None]
        so_far = pd.DataFrame(weighted).groupby(player).cumsum().to_numpy(copy=True)
        so_far[:, 2:] -= weighted[:, 2:]  # his position is known before he bats, but not how much he will bowl
        before[in_format] = (so_far / recency)[in_format]
        in_all = np.column_stack([records.per_player(player, column) for column in weighted.T])
        workload_ahead[:, format.axis] = _usual_role(in_all / 0.5 ** (idle / HALF_LIFE)[:, None])[1]
    position, workload = _usual_role(before)

    career = career_cell(sheet.groupby("player").cumcount(), debut[player] - ago, age[player] - ago, workload)
    at_match = sheet[["match", "player"]].assign(career=career, position=position)
    matches, years = records.per_player(player) + NEWCOMERS_MATCHES, debut + YEAR_AHEAD
    ahead = career_cell(matches[:, None], years[:, None], age[:, None] + YEAR_AHEAD, workload_ahead)
    return Careers(at_match.set_index(["match", "player"]), ahead)
