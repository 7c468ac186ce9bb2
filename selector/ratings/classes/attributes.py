"""What the classifiers know of an innings before it is played: the four derived attributes, and its context.

The records have neither the captain nor the time of day. An opponent, a ground or a host is described by the runs or
wickets of its earlier innings, as a name has no place on the lines along which SMOTE makes rows.
"""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from selector.cricket.arrays import Floats
from selector.cricket.formats import Format
from selector.history.records import ROLE_MATCHES, Records
from selector.history.totals import FIGURES
from selector.ratings.classes.scales import DERIVED, batting_attribute, bowling_attribute
from selector.ratings.classes.weights import Weights
from selector.ratings.indices.measures import ratio

YEAR, LATELY = 365, 3 * 365  # days
RIVALRIES = ({"India", "Pakistan"}, {"Australia", "England"})
SPECIALISTS = {"batting": 7, "bowling": 5}  # how many of a side make up its strength
OUTCOMES = {"batting": ("runs", "innings"), "bowling": ("wickets", "innings_bowled")}
PRIOR_INNINGS = 50  # innings at the format's rate, which shrink the rate of an opponent, a ground or a host
CONTEXT = ["position", "stage", "pressure", "tournament", "home", "toss", "chasing", "strength"]


def derived(
    records: Records, queries: pd.DataFrame, name: str, discipline: str, format: Format, weights: Sequence[Weights]
) -> Floats:
    """One of the DERIVED attributes, for each query.

    A query has a `player`, `day` and `format`, and an `opponent` or a `ground` if the attribute needs it.
    """
    by = ["player", "format", *{"opposition": ["opponent"], "venue": ["ground"]}.get(name, [])]
    figures = records.cards.before(queries, by, FIGURES, days=YEAR if name == "form" else None)
    if name == "venue":
        figures["highest"] = records.cards.best_before(queries, by, "runs")
    attribute = batting_attribute if discipline == "batting" else bowling_attribute
    return attribute(name, figures, format, next((each for each in weights if each.discipline == discipline), None))


def stage_of(name: str) -> int:
    """The thesis's scale: 1 for an ordinary match, 3 for a quarter-final, 4 for a semi-final and 5 for a final."""
    name = name.lower().replace("-", " ")
    if name == "final":
        return 5
    if name.startswith("semi") or name in ("qualifier 1", "qualifier 2", "preliminary final", "challenger"):
        return 4
    return 3 if "quarter" in name or name.startswith("eliminat") or name == "knockout" else 1


def pressure_of(stage: int, *teams: str) -> int:
    """The stage's value, plus 1 if the teams are traditional rivals."""
    return stage + (set(teams) in RIVALRIES)


def side_strengths(
    records: Records, sides: pd.DataFrame, discipline: str, format: Format, weights: Sequence[Weights]
) -> pd.Series:
    """By `match` and `side`: the mean Consistency of those who will oppose an innings in this discipline."""
    opposing = "bowling" if discipline == "batting" else "batting"
    graded = sides[["match", "side"]].assign(grade=derived(records, sides, "consistency", opposing, format, weights))
    best = graded.sort_values("grade", ascending=False).groupby(["match", "side"]).head(SPECIALISTS[opposing])
    return best.groupby(["match", "side"])["grade"].mean()


def past_innings(records: Records, format: Format, discipline: str, weights: Sequence[Weights]) -> pd.DataFrame:
    """Every innings on record, in date order, with its CONTEXT and its `outcome`."""
    matches, cards = records.matches, records.cards.rows.query(f"format == {format.axis}")
    outcome, played = OUTCOMES[discipline]
    rows = cards[cards[played] > 0]
    match, side = rows["match"].to_numpy(), rows["side"].to_numpy()
    stages = list(map(stage_of, matches["stage"]))
    entrants = matches.melt(["event", "season"], ["team_0", "team_1"]).groupby(["event", "season"])["value"].nunique()
    teams = matches.join(entrants, on=["event", "season"])["value"].where(matches["event"] != "", 2)
    first = records.innings.query("innings == 0").set_index("match")["side"].reindex(match).to_numpy()
    strengths = side_strengths(records, cards, discipline, format, weights)
    return rows.assign(
        outcome=rows[outcome],
        position=rows["position"] if discipline == "batting" else np.nan,  # a bowler's would tell of the match
        stage=np.take(stages, match),
        pressure=np.take(list(map(pressure_of, stages, matches["team_0"], matches["team_1"], strict=True)), match),
        tournament=tournament_of(teams.to_numpy())[match],
        home=matches["home"].to_numpy()[match] * (1 - 2 * side),
        toss=matches["toss"].to_numpy()[match] == rows["team"],
        chasing=side != first,
        strength=strengths.reindex(pd.MultiIndex.from_arrays([match, 1 - side])).to_numpy(),
    )


def tournament_of(teams: Floats) -> Floats:
    """0 for two teams, 1 for three or four, and 2 for more."""
    return np.searchsorted([3, 5], teams, "right").astype(float)


def attributes(
    records: Records, queries: pd.DataFrame, discipline: str, format: Format, weights: Sequence[Weights]
) -> pd.DataFrame:
    """The classifier's input for each query, with NaN for what is unknown.

    A query has the CONTEXT, the columns that `derived` needs, and the host `country`.
    """
    cards, (outcome, played) = records.cards, OUTCOMES[discipline]
    table = queries[CONTEXT].astype(float)
    for name in DERIVED:
        table[name] = derived(records, queries, name, discipline, format, weights)

    lately = cards.before(
        queries, ["player", "format"], ["position", "innings", "matches", "balls_bowled"], last=ROLE_MATCHES
    )
    table["usual_position"] = ratio(lately["position"], lately["innings"])
    table["usual_balls"] = ratio(lately["balls_bowled"], lately["matches"])
    table["position"] = table["position"].fillna(table["usual_position"])
    table["keeper"] = cards.before(queries, ["player"], ["stumpings"], days=LATELY)["stumpings"] > 0
    if records.attributes is not None:
        stated = records.attributes.set_index("player")
        hands = pd.DataFrame({"left_handed": stated["hand"] == "left", "left_arm": stated["left_arm"]})
        table[list(hands)] = hands.reindex(records.players, fill_value=False).to_numpy()[queries["player"]]

    everywhere = cards.before(queries, ["format"], [outcome, played], days=LATELY)
    for name in ("opponent", "ground", "country"):
        earlier = cards.before(queries, ["format", name], [outcome, played], days=LATELY)
        prior = PRIOR_INNINGS * ratio(everywhere[outcome], everywhere[played])
        table[f"{name}_rate"] = (earlier[outcome] + prior) / (earlier[played] + PRIOR_INNINGS)
    return table.astype(float)
