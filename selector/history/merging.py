"""Adding what new matches show to a directory and totals whose own matches are not at hand."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from selector.cricket.arrays import Dates, Floats, Ints
from selector.cricket.formats import Format
from selector.history import catalogue, fielding, habits
from selector.history.directory import (
    FAME_HALF_LIFE,
    SETTLED_SEASON,
    Caps,
    Directory,
    Grounds,
    People,
    Teams,
    in_years,
    joined,
    texts,
    with_columns,
)
from selector.history.totals import FIGURES, Periods, Totals

OTHER_FORMAT = 0.01  # the weight of a match in the other format: enough to decide only where this one has none


@dataclass(frozen=True)
class Survey:
    """The directory and the totals of one set of matches: all that they show except ratings."""

    directory: Directory
    totals: Totals


def merged(known: Survey, new: Survey) -> Survey:
    """The survey of both sets of matches together. The totals are exact, and the directory is approximate."""
    parts = (known, new)
    ids = np.union1d(*(part.directory.people.id for part in parts))
    player_rows: list[Ints] = [np.searchsorted(ids, part.directory.people.id) for part in parts]
    teams, team_rows = _teams(known.directory.teams, new.directory.teams)
    return Survey(
        Directory(
            _people(parts, player_rows, team_rows),
            teams,
            _caps(parts, teams, player_rows, team_rows),
            _grounds(known.directory.grounds, new.directory.grounds),
            known.directory.most_spin,
        ),
        _totals([part.totals for part in parts], player_rows, team_rows),
    )


def _frame(*tables: Teams | Caps | Grounds | Periods) -> pd.DataFrame:
    return pd.concat([pd.DataFrame(vars(table)) for table in tables], ignore_index=True)


def _union(cells: Iterable[str]) -> str:
    return joined(each for cell in cells for each in catalogue.listed(cell))


def _teams(known: Teams, new: Teams) -> tuple[Teams, list[Ints]]:
    """The merged teams, and the merged row of each known team and of each new one."""
    both = _frame(known, new).sort_values("last_played", ascending=False, kind="stable")
    both["row"] = both.groupby(["name", "format", "international"], sort=False).ngroup()
    is_regular = both.groupby(["row", "competition"])["season_matches"].transform("sum") >= SETTLED_SEASON
    is_established = is_regular | both["competition"].map(catalogue.is_listed).astype(bool)
    both = both.iloc[np.argsort(~is_established, kind="stable")]
    teams = both.groupby("row").first().assign(last_played=both.groupby("row")["last_played"].max())
    teams["season_matches"] = (
        both.groupby(["row", "competition", "season"], sort=False)["season_matches"].sum().groupby("row").first()
    )
    teams["homes"] = teams["name"].map(both.groupby("name")["homes"].agg(_union))
    return with_columns(known, teams), np.split(both["row"].sort_index().to_numpy(), [len(known.name)])


def _caps(parts: tuple[Survey, Survey], teams: Teams, player_rows: list[Ints], team_rows: list[Ints]) -> Caps:
    renumbered = []
    for part, players, rows in zip(parts, player_rows, team_rows, strict=True):
        caps, part_teams = part.directory.caps, part.directory.teams
        still_latest = (part_teams.season == teams.season[rows]) & (part_teams.competition == teams.competition[rows])
        renumbered.append(
            Caps(
                players[caps.player], rows[caps.team], caps.last_played, caps.in_latest_season & still_latest[caps.team]
            )
        )
    return with_columns(parts[0].directory.caps, _frame(*renumbered).groupby(["player", "team"], as_index=False).max())


def _grounds(known: Grounds, new: Grounds) -> Grounds:
    """The merged grounds. A few matches say little of a new one's country, so it takes its city's if that is known."""
    by_city = {
        city: country
        for cell, country in zip(known.cities, known.country, strict=True)
        for city in catalogue.listed(cell)
    }
    countries = (
        by_city.get(cell.split("|")[0], country) for cell, country in zip(new.cities, new.country, strict=True)
    )
    both = _frame(known, replace(new, country=texts(countries))).groupby("name", as_index=False)
    return with_columns(known, both.agg({"cities": _union, "country": "first", "competitions": _union}))


def _totals(parts: list[Totals], player_rows: list[Ints], team_rows: list[Ints]) -> Totals:
    grouped = _frame(*(part.periods for part in parts)).groupby(["competition", "format", "season", "year"])
    period_rows = np.split(grouped.ngroup().to_numpy(), [len(parts[0].periods.year)])
    rows = pd.concat(
        pd.DataFrame(part.figures.T, columns=FIGURES).assign(
            player=players[part.player],
            period=periods[part.period],
            team=np.append(teams, -1)[part.team],
            day=part.periods.last_day[part.period],
        )
        for part, players, periods, teams in zip(parts, player_rows, period_rows, team_rows, strict=True)
    )
    sums = rows.sort_values("day", kind="stable").groupby(["player", "period"], as_index=False)
    sums = sums.agg(dict.fromkeys(FIGURES, "sum") | {"team": "last"})
    return replace(
        with_columns(parts[0], sums[["player", "period", "team"]]),
        periods=with_columns(parts[0].periods, grouped["last_day"].max().reset_index()),
        figures=np.ascontiguousarray(sums[list(FIGURES)].to_numpy(np.int16).T),
    )


def _decay(since: Dates | np.datetime64, until: Dates | np.datetime64, half_life: float) -> Floats:
    return np.asarray(0.5 ** ((in_years(until) - in_years(since)) / half_life))


def _weighted_total(part: Survey, figure: str, until: Dates, half_life: float) -> Floats:
    """[player, format]: the total of a figure, with each period weighted down by its age at until[player]."""
    totals, people = part.totals, part.directory.people
    days = np.minimum(totals.periods.last_day[totals.period], people.last_played[totals.player])
    sums = np.zeros((len(people.id), len(Format)))
    weights = totals.figure(figure) * _decay(days, until[totals.player], half_life)
    np.add.at(sums, (totals.player, totals.periods.format[totals.period]), weights)
    return sums


def _people(parts: tuple[Survey, Survey], player_rows: list[Ints], team_rows: list[Ints]) -> People:
    """The merged players. One who is in both keeps his known facts, and his habits are weighted by recent matches."""
    known, new = (
        replace(part.directory.people, team=rows[part.directory.people.team].astype(np.int32))
        for part, rows in zip(parts, team_rows, strict=True)
    )
    today = max(known.last_played.max(), new.last_played.max())
    known, new = (_decayed_to(today, people) for people in (known, new))
    _, in_known, in_new = np.intersect1d(known.id, new.id, return_indices=True)
    before, after = known.take(in_known), new.take(in_new)
    latest = np.full(max(rows.max() for rows in player_rows) + 1, known.last_played.min())
    for people, rows in zip((known, new), player_rows, strict=True):
        latest[rows] = np.maximum(latest[rows], people.last_played)

    def new_share(figure: str, half_life: float, by_format: bool) -> Floats:
        """[player in both, ...]: how much of his recent `figure` is in the new matches."""
        old, fresh = (
            _weighted_total(part, figure, latest[rows], half_life)[shared]
            for part, rows, shared in zip(parts, player_rows, (in_known, in_new), strict=True)
        )
        old, fresh = (
            total + OTHER_FORMAT * total[:, ::-1] if by_format else total.sum(axis=1) for total in (old, fresh)
        )
        return np.asarray(fresh / np.maximum(old + fresh, 1e-9))[..., None]

    def mean(field: str, share: Floats) -> Floats:
        return np.asarray((1 - share) * getattr(before, field) + share * getattr(after, field), np.float16)

    is_later, mostly_new = after.last_played >= before.last_played, new_share("balls_bowled", np.inf, False)[:, 0] > 0.5
    capped_since = parts[1].directory.last_capped[in_new] > parts[0].directory.last_capped[in_known]
    takes_new_style = (after.style != "") & (mostly_new | (before.style == ""))
    both = replace(
        before,
        scorecard_name=np.where(is_later, after.scorecard_name, before.scorecard_name),
        aliases=texts(map(_union, zip(before.aliases, after.aliases, strict=True))),
        country=np.where(capped_since, after.country, before.country),
        style=np.where(takes_new_style, after.style, before.style),
        spin_log_odds=np.where(mostly_new, after.spin_log_odds, before.spin_log_odds),
        keeper=before.keeper | after.keeper,
        keeping=before.keeping + after.keeping,
        fielding=mean("fielding", new_share("matches", fielding.HALF_LIFE, False)),
        matches=before.matches + after.matches,
        fame=before.fame + after.fame,
        team=np.where(is_later, after.team, before.team),
        first_played=np.minimum(before.first_played, after.first_played),
        last_played=np.maximum(before.last_played, after.last_played),
        positions=mean("positions", new_share("innings", habits.HALF_LIFE, True)),
        bowling=mean("bowling", new_share("matches", habits.HALF_LIFE, True)),
        spans=np.where(new_share("balls_bowled", habits.HALF_LIFE, True) > 0.5, after.spans, before.spans),
    )
    everyone = both.followed_by(known, new)
    return everyone.take(np.unique(everyone.id, return_index=True)[1])


def _decayed_to(today: np.datetime64, people: People) -> People:
    """The people, with their recent fame and keeping decayed from their last match to `today`."""
    fame, keeping = (_decay(people.last_played.max(), today, life) for life in (FAME_HALF_LIFE, habits.HALF_LIFE))
    return replace(
        people, fame=(people.fame * [1, fame]).astype(np.float16), keeping=(people.keeping * keeping).astype(np.float16)
    )
