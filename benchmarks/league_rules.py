"""Each club competition's preset against its real XIs and its real short innings.

    python benchmarks/league_rules.py [--write]

It needs a history. `--write` first derives data/local_players.csv, the players who count as local in a country that
is not theirs in the records. Each has one of three bases:

- `capped`: the host is the nation that he last played for.
- `real XIs`: he is among the fewest who must be local for the XIs of the last three years to be within their limits.
  Those who have played most in the host's competitions are tried first. The review (below) overrules that, and without
  its word nobody is tried whom a Full Member has lately capped, or who plays franchise cricket in several countries.
- `review`: no XI proves it, but local_players_review.csv says that he is local. That file is model-labelled, from
  recall. It also names overseas players whom the search would otherwise choose.
"""

import sys
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd

from selector.cricket.formats import BALLS_PER_OVER, FEWEST_OVERS, SIDE, Format, Gender, bowling_quota, overs_begun
from selector.cricket.language import parse_rules
from selector.cricket.player import FULL_MEMBERS, Pool
from selector.history import catalogue, store
from selector.history.nationality import INVITATION_SIDES
from selector.history.overseas import is_overseas
from selector.history.records import load_records
from selector.history.teams import team_member
from selector.ratings.loading import load_model
from solvers.programme import Programme

REVIEW = Path(__file__).with_name("local_players_review.csv")
XI = ["gender", "match", "side"]
PLAYER = ["id", "host"]
RECENT, LATELY_CAPPED = pd.DateOffset(years=3), pd.DateOffset(years=5)
SEVERAL_COUNTRIES = 3
# Costs in the integer programme. Calling a player local costs from 1 to 2, and less the more he has played there.
REVIEWED_COST, BREACH_COST = 0.01, 3.0
SHORT = range(FEWEST_OVERS * BALLS_PER_OVER, 9 * BALLS_PER_OVER + 1)  # balls


def appearances(records):
    """A row for each player in each match, with his `country` in the model and the competition's `host`."""
    people, rows = load_model(records.gender).directory.people, records.appearances
    ids = records.players[rows["player"]]
    return rows.assign(
        gender=records.gender,
        id=ids,
        country=pd.Series(people.country, people.id)[ids].to_numpy(),
        host=[catalogue.competition(key).country for key in rows["competition"]],
        season=records.matches["season"].to_numpy()[rows["match"]],
    )


def terms_of(side):
    """The format and rules that a side played under, and how many of its names were substitutes outside those rules.

    A concussion substitute or the ILT20's Super Sub is a twelfth name in the list, but only eleven play at once.
    The list does not say who left, so a side has the benefit of the doubt.
    """
    first = side.iloc[0]
    format, day = list(Format)[first["format"]], first["date"].date()
    preset = catalogue.preset_for(first["competition"], format)
    return format, preset.rules_on(day), max(len(side) - SIDE - preset.has_impact_player(day), 0)


def most_overseas(rules):
    return next((int(rule.split()[-1]) for rule in rules if rule.startswith("overseas <=")), None)


def needed_locals(played, costs):
    """The cheapest (id, host) pairs to call local, of those with `costs`. An XI may stay over its limit, at a price."""
    programme = Programme()
    local = pd.Series(programme.variables(np.ones(len(costs), bool)), costs.index)
    terms = [(local.to_numpy(), -costs.to_numpy())]
    for _, side in played.groupby(XI):
        (_, rules, substitutes), foreign = terms_of(side), side[side["country"] != side["host"]]
        if (excess := len(foreign) - substitutes - most_overseas(rules)) > 0:
            breach = programme.variables([True], most=excess)
            candidates = local[local.index.isin(pd.MultiIndex.from_frame(foreign[PLAYER]))]
            programme.require((candidates.to_numpy(), 1), (breach, 1), least=excess)
            terms.append((breach, -BREACH_COST))
    return costs.index[programme.maximise(*terms)[local.to_numpy()] > 0]


def local_players(played):
    today = played["date"].max()
    caps = played[played["international"] & ~played["team"].isin(INVITATION_SIDES)].groupby("id").last()
    hosted = played[played["host"] != ""]
    matches, recent = hosted.groupby(PLAYER).size(), hosted[hosted["date"] > today - RECENT]
    franchises = [row["key"] for row in catalogue.table("competitions") if row["kind"] == "franchise"]
    countries = recent[recent["competition"].isin(franchises)].groupby("id")["host"].nunique()
    lately_capped = caps["team"].isin(FULL_MEMBERS) & (caps["date"] > today - LATELY_CAPPED)
    stars = caps.index[lately_capped].union(countries.index[countries >= SEVERAL_COUNTRIES])
    review = pd.read_csv(REVIEW, dtype=str, index_col=PLAYER)["status"]

    players = recent[recent["country"] != recent["host"]].groupby(PLAYER)[["name"]].last()
    ids, hosts = (players.index.get_level_values(level) for level in PLAYER)
    status = review.reindex(players.index)
    capped = caps["team"].reindex(ids).to_numpy() == hosts
    known = capped | (status == "local")
    costs = (1 + 1 / matches[players.index]).mask(known, REVIEWED_COST)
    needed = needed_locals(recent, costs[known | (~ids.isin(stars) & (status != "overseas"))])
    bases = {"capped": capped, "real XIs": players.index.isin(needed), "review": known}
    players["basis"] = np.select(list(bases.values()), list(bases), "")
    return players[players["basis"] != ""].reset_index().sort_values(["host", "name"])[["id", "name", "host", "basis"]]


@cache
def is_legal(gender, competition, format, ids, rules, substitutes):
    """Whether these players, less any substitutes, meet the rules by the code that picks a side."""
    directory = load_model(gender).directory
    players = tuple(team_member(directory, directory.people.row(id), format, competition, "") for id in ids)
    pool = Pool("", players, format, gender, "", competition, "")
    limits = [limit for rule in parse_rules(pool, rules) for limit in rule.constraints]
    return all(limit.allows(limit.weights.sum() - substitutes) for limit in limits)


def legal_shares(played):
    """For each competition's last two seasons."""
    rows = []
    for (competition, gender), own in played[~played["international"]].groupby(["competition", "gender"]):
        seasons, sides = own["season"].unique()[-2:], []
        for _, side in own[own["season"].isin(seasons)].groupby(XI):
            (format, rules, substitutes), ids = terms_of(side), tuple(sorted(side["id"]))
            overseas = sum(map(is_overseas, side["id"], side["country"], side["host"], strict=True)) - substitutes
            sides.append((is_legal(Gender(gender), competition, format, ids, rules, substitutes), overseas))
        legal, overseas = np.array(sides).T
        limit = most_overseas(rules)
        rows.append(
            {"competition": competition, "gender": gender, "seasons": " ".join(seasons), "limit": str(limit)}
            | {"most": overseas.max(), "at the limit": (overseas == limit).sum(), "XIs": len(sides)}
            | {"legal": legal.sum(), "share": f"{legal.mean():.1%}"}
        )
    return pd.DataFrame(rows)


def short_innings(records):
    """Each innings of 5 to 9 overs, and whether its spells were within a fifth, and within the preset's quota.

    Only matches in which both innings were short count, as a bowler may have had more before rain cut an innings.
    """
    innings = records.innings.join(records.matches[["competition", "format", "date"]], on="match")
    innings = innings[innings.groupby("match")["allowed"].transform("max").isin(SHORT)]
    balls = records.balls[records.balls["legal"] & records.balls["match"].isin(innings["match"])]
    spells = balls.groupby(["match", "innings", "bowler"]).size()
    for each in innings[innings["balls"] > 0].itertuples():
        preset = catalogue.preset_for(each.competition, list(Format)[each.format])
        overs = (spells[each.match, each.innings].to_numpy() - 1).clip(1)  # an umpire may count seven balls to an over
        overs, within = np.array(list(map(overs_begun, overs))), []
        for two_overs in (False, preset.has_two_over_minimum(each.date.date())):
            within.append((overs <= bowling_quota(overs_begun(each.allowed), two_overs).limits(overs)).all())
        yield each.competition, 1, *within


if __name__ == "__main__":
    histories = list(filter(None, (load_records(store.required("This benchmark"), gender) for gender in Gender)))
    played = pd.concat(map(appearances, histories), ignore_index=True)
    if "--write" in sys.argv:
        local_players(played).to_csv(catalogue.DATA / "local_players.csv", index=False, lineterminator="\n")
    shares = legal_shares(played)
    print(shares.to_string(index=False))
    print(f"\n{shares['legal'].sum()} of {shares['XIs'].sum()} real XIs are legal.\n")
    short = [row for records in histories for row in short_innings(records)]
    columns = ["competition", "innings of 5 to 9 overs", "within a fifth", "within the preset's quota"]
    print(pd.DataFrame(short, columns=columns).groupby("competition").sum().to_string())
