"""Backtests of in-play forecasts of totals and chases in the strong competitions."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from selector.cricket.arrays import Floats
from selector.cricket.formats import BALLS_PER_OVER, WICKETS, Format
from selector.cricket.score import Score
from selector.evaluation.trial import FEWEST_MATCHES, Findings, Trial, curve
from selector.evaluation.walk import BacktestYear, each, strong_matches, with_positions
from selector.history.in_play import score_after
from selector.history.records import Records
from selector.history.results import full_matches, progress_at
from selector.match.live import LiveMatch, MatchAtToss
from selector.match.neighbours import Neighbours, neighbours_of, team_records

STOPS = (0, 0.3, 0.5, 0.75, 0.9)  # shares of the first innings: after 0, 6, 10, 15 and 18 overs of twenty
CHASE_STOPS = 10  # how many times a chase is forecast, evenly spaced from the first ball
RECENT_MATCHES = 100


def _states(records: Records, format: Format) -> pd.DataFrame:
    """The score at each stop reached in each full match, with the first innings' `total` and whether its side `won`."""
    played = full_matches(records, strong_matches(records, format))
    balls = records.balls[records.balls["match"].isin(played.index)]
    stops = [(0, round(share * format.overs)) for share in STOPS]
    stops += [(1, over) for over in range(0, format.overs, format.overs // CHASE_STOPS)]
    states = [
        progress_at(balls[balls["innings"] == turn], over * BALLS_PER_OVER).assign(over=over) for turn, over in stops
    ]
    table = pd.concat(states).reset_index().join(played, on="match").join(records.matches[["date", "day"]], on="match")
    return table.sort_values(["match", "innings", "over"], ignore_index=True)


def _score(year: BacktestYear, state: Any, balls: pd.DataFrame, outs: pd.DataFrame) -> Score:
    """A state's `Score`, as a match file would give it. `balls` and `outs` are the match's, with players' ids."""
    now, innings_balls = state.over * BALLS_PER_OVER, balls[balls["innings"] == state.innings]
    come_in = (
        innings_balls[innings_balls["position"] <= state.wickets + 2]
        .sort_values("position")["batter"]
        .unique()
        .tolist()
    )
    out = outs["player"][outs["innings"] == state.innings].head(state.wickets).tolist()
    target = int(state.total) + 1 if state.innings else None
    return score_after(
        innings_balls[innings_balls["ball"] < now], come_in, out, int(state.runs), now, year.format.balls, target
    )


def _forecasts(year: BacktestYear, states: pd.DataFrame, neighbours: Neighbours | None) -> pd.DataFrame:
    """A row a state and a column a method: the final total in a first innings, or the chance that a chase succeeds."""
    records, matches, ids = year.records, year.records.matches, np.array(year.ids, object)
    balls = with_positions(records, records.balls[records.balls["match"].isin(year.strong.index)])
    by_match = balls.assign(batter=ids[balls["batter"]], bowler=ids[balls["bowler"]]).groupby("match")
    outs = records.dismissals.assign(player=ids[records.dismissals["player"]])
    teams = matches[["team_0", "team_1"]].to_numpy()[states["match"], states["first"] ^ states["innings"]]
    past = pd.DataFrame(team_records(year.records, year.format, states.assign(team=teams)), states.index)

    def play(rows: pd.DataFrame) -> pd.DataFrame:
        match, first = rows.iloc[0][["match", "first"]]
        opening, made = MatchAtToss.of(year.context(match), year.sides(match), first), []
        tables = by_match.get_group(match), outs[outs["match"] == match]
        for state in rows.itertuples():
            score = _score(year, state, *tables)
            live, end = LiveMatch(opening, score), year.format.balls
            made.append(
                {year.rating.name: live.win_probability() if score.target else score.runs + live.runs_to_come(end)}
            )
            if neighbours:
                outlook = neighbours.outlook(score, past.loc[state.Index].to_numpy())
                made[-1]["neighbours"] = outlook.win_probability if score.target else score.runs + sum(outlook.blocks)
        return pd.DataFrame(made, rows.index)

    each_match = (rows for _, rows in states.groupby("match"))
    return pd.concat(each(f"Matches in play in {year.year}", play, each_match, year.jobs))


def _regressed(known: pd.DataFrame, asked: pd.DataFrame) -> Floats:
    terms, wanted = (np.column_stack([np.ones(len(rows)), rows["runs"], rows["wickets"]]) for rows in (known, asked))
    return np.asarray(wanted @ np.linalg.lstsq(terms, known["total"].to_numpy())[0])


def _chase_terms(rows: pd.DataFrame, format: Format) -> Floats:
    left, in_hand = format.overs - rows["over"], WICKETS - rows["wickets"]
    return np.column_stack([rows["needed"], left, in_hand, rows["needed"] / left, in_hand * left])


def _baselines(year: BacktestYear, states: pd.DataFrame, asked: pd.DataFrame) -> Iterator[tuple[str, pd.Series]]:
    """Yields each baseline's name and its forecasts for a group of the `asked` states.

    Each is fitted on the competition's own earlier matches, or on all the strong competitions' if those are few.
    """
    for (turn, competition), group in asked.groupby(["innings", "competition"]):
        alike = states[states["innings"] == turn]
        same = alike[alike["competition"] == competition]
        alike = same if same["match"][same["date"].dt.year < year.year].nunique() >= FEWEST_MATCHES else alike
        known = alike[alike["date"].dt.year < year.year]
        if turn:
            fitted = make_pipeline(StandardScaler(), LogisticRegression()).fit(
                _chase_terms(known, year.format), known["won"]
            )
            yield "logistic", pd.Series(fitted.predict_proba(_chase_terms(group, year.format))[:, 0], group.index)
            continue
        for over, rows in group.groupby("over"):
            yield "regression", pd.Series(_regressed(known[known["over"] == over], rows), rows.index)
            at_over = alike[alike["over"] == over]
            for day, row in rows.groupby("day"):
                recent = at_over[at_over["day"] < day].tail(RECENT_MATCHES)
                yield "regression on recent matches", pd.Series(_regressed(recent, row), row.index)


def in_play(trial: Trial) -> Findings:
    """Each method's mean error in runs for first-innings totals, and its Brier score and calibration for chases."""
    states, made = _states(trial.records, trial.format), []
    with_neighbours = trial.possible(
        "Gathering past innings", [trial.format], lambda subset, year: neighbours_of(year.model, subset)
    )
    for year in trial.years:
        asked, earlier = (states[when(states["date"].dt.year, year.year)] for when in (np.equal, np.less))
        if len(asked) and earlier["match"].nunique() >= FEWEST_MATCHES:
            table = _forecasts(year, asked, neighbours_of(year.model, year.format) if with_neighbours else None)
            for name, values in _baselines(year, states, asked):
                table.loc[values.index, name] = values
            made.append(table)
    if not made:
        return
    table = pd.concat(made)
    rows = states.loc[table.index]
    for sample, subset in trial.samples(rows["match"]):
        for over, first in rows[subset & (rows["innings"] == 0)].groupby("over"):
            errors = table.loc[first.index].dropna(axis=1).sub(first["total"], axis=0).abs()
            yield from trial.means("Total in play: mean error", f"{sample}, {over} overs", errors, first["match"])
    chases = rows[rows["innings"] == 1]
    chances = table.loc[chases.index].dropna(axis=1)
    for sample, subset in trial.samples(chases["match"]):
        errors = chances[subset].sub(1 - chases["won"][subset], axis=0) ** 2
        yield from trial.means("Chase in play: Brier score", sample, errors, chases["match"][subset])
    yield from (curve("The chase succeeds", method, chances[method], 1 - chases["won"]) for method in chances)
