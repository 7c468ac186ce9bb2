"""Backtests of the roles and values forecast for debutants in the IPL, WPL and Full Members' T20 internationals."""

from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np
import pandas as pd

from selector.cricket.arrays import Floats
from selector.cricket.formats import PHASES, SIDE, Format
from selector.cricket.listing import Figures
from selector.cricket.player import Player, Role, Style
from selector.evaluation.debuts import Starts, jobs_before, jobs_played, spinners, starts_of, top_cards
from selector.evaluation.walk import faced_balls
from selector.history.records import Records
from selector.history.roles import newcomer
from selector.history.teams import Venue
from selector.history.totals import FIGURES
from selector.match.context import MatchContext
from selector.match.fixtures import recorded_player
from selector.match.valuation import LinearValuation
from selector.ratings.circuits import with_associate
from selector.ratings.indices.measures import measures
from selector.ratings.model import Model
from selector.ratings.offsets import SIGNS
from selector.ratings.registry import rating_named
from selector.ratings.scouting.cosine import VOTERS, k_means, similarity, vote
from selector.ratings.scouting.jobs import JOBS, job_chances, with_style
from selector.ratings.scouting.peers import YEARS, peers_of
from selector.ratings.signals import above_par

FORMAT, COMPETITIONS = Format.T20, ("ipl", "wpl", "t20i")
PAPERS_MEASURES = (
    *("average", "strike_rate", "milestone_ability", "out_rate", "boundary_runs", "batting_runs_above"),
    *("batting_index", "bowling_average", "bowling_strike_rate", "economy", "bowling_runs_above", "bowling_index"),
)

Scout = Callable[[list[Player], Model, str], list[Player]]
"""A function that rates players from their figures alone for a competition, as is done for a sheet's players."""


def debuts(records: Records, model: Model) -> Starts:
    """The debuts in the COMPETITIONS in the calendar year after the model's last match."""
    cards = top_cards(records, FORMAT)
    first = cards[(cards["there"] == 0) & (cards["year"] == model.as_of.year + 1)]
    return starts_of(records, model, FORMAT, cards, first[first["competition"].isin(COMPETITIONS)])


def _papers_chances(starts: Starts, model: Model) -> Floats:
    """[debutant, job]: the chance of each role by the paper's method.

    It compares the paper's twelve measures unscaled, and takes the shares of roles in the cluster that wins the vote.
    """
    peers, totals = peers_of(model, FORMAT), model.totals
    lately = (totals.periods.year > model.as_of.year - YEARS) & (totals.periods.format == FORMAT.axis)
    theirs = pd.DataFrame(totals.figures.T.astype(float), totals.player, FIGURES)[lately[totals.period]]
    theirs = theirs.groupby(level=0).sum().reindex(peers.rows, fill_value=0)
    cards, alpha = starts.earlier[list(FIGURES)].astype(float), starts.levels.weights[starts.earlier["level"]]
    cards[["runs", "fours", "sixes", "wickets"]] *= alpha[:, None]
    careers = cards.groupby(starts.earlier["question"]).sum().reindex(starts.asked.index, fill_value=0)
    established, newcomers = (
        pd.DataFrame(measures(each, theirs.sum(), FORMAT))[list(PAPERS_MEASURES)].fillna(0).to_numpy()
        for each in (theirs, careers)
    )
    clusters, chances = k_means(established, len(JOBS)), []
    for point in newcomers:
        voters = np.argsort(-similarity(point, established))[:VOTERS]
        members = clusters == vote(point, established[voters], clusters[voters])
        chances.append(np.bincount(peers.jobs[members], minlength=len(JOBS)) / members.sum())
    return with_style(np.array(chances), starts.known.spin)


def role_places(records: Records, starts: Starts, model: Model, latest: Model) -> pd.DataFrame:
    """A row for each debutant: the rank, from 0, of the role that he played among each method's suggestions.

    The `latest` model only says whether he turned out to bowl spin.
    """
    known, played = starts.known, jobs_played(starts.later, spinners(records, latest)).to_numpy()
    figures = replace(known, positions=known.positions * np.nan, overs=known.overs * np.nan)
    chances = {
        "selector": job_chances(known, starts.levels, starts.step),
        "from figures alone": job_chances(figures, starts.levels, starts.step),
        "the paper's method": _papers_chances(starts, model),
    }
    places = {
        name: (np.argsort(-chance, kind="stable") == played[:, None]).argmax(1) for name, chance in chances.items()
    }
    same = jobs_before(starts, spinners(records, model)).reindex(starts.asked.index) == played
    return pd.DataFrame(places | {"same role as before": np.where(same, 0, len(JOBS))}).assign(
        before=starts.asked["before"],
        after=starts.later.groupby("question").size(),
        competition=starts.asked["competition"],
        confidence=chances["selector"].max(axis=1),
    )


def _listed(starts: Starts) -> list[Player]:
    """Each debutant as a sheet would list him: position, style, and the last YEARS' totals at his most played level."""
    cards = starts.earlier[starts.earlier["day"] > starts.earlier["day_asked"] - 365 * YEARS]
    sums = cards.groupby(["question", "level"])[list(FIGURES)].sum().sort_values("matches", kind="stable")
    main = sums.reset_index().drop_duplicates("question", keep="last").set_index("question")
    players = []
    for at, (position, spin) in enumerate(zip(starts.known.position, starts.known.spin, strict=True)):
        player = newcomer(str(at), Role.BATTER, FORMAT, None if np.isnan(position) else min(position, SIDE))
        if at in main.index:
            figures = {name: main.at[at, name] for name in FIGURES if name in Figures.__annotations__}
            level = starts.levels.names[main.at[at, "level"]]
            usual = None if np.isnan(position) else position
            player = replace(player, figures=Figures(level.split(":")[1], position=usual, **figures))
        players.append(replace(player, style=Style.SPIN if spin == 1 else Style.PACE))
    return players


def _played(records: Records, starts: Starts, prices: Floats) -> Iterator[Floats]:
    """Yields sums[2, debutant, phase] over his first matches, for batting and then bowling: balls, net runs above par.

    Matches against Associates are left out, as runs there say more about the opponent.
    """
    matches = records.matches[records.matches["format"] == FORMAT.axis]
    balls = faced_balls(records, matches[~with_associate(matches)])
    balls = balls.assign(net=above_par(records, balls, balls["runs"] - prices[balls["phase"]] * balls["wicket"]))
    for who, sign in zip(("batter", "bowler"), SIGNS, strict=True):
        later_balls = balls.merge(starts.later[["match", "player", "question"]].rename(columns={"player": who}))
        sums = np.zeros((2, len(starts.asked), len(PHASES)))
        for total, values in zip(sums, (1, sign * later_balls["net"]), strict=True):
            np.add.at(total, (later_balls["question"], later_balls["phase"]), values)
        yield sums


def contributions(records: Records, starts: Starts, model: Model, scout: Scout) -> pd.DataFrame:
    """A row for each debutant: what he added and each projection, in runs a match above a replacement in his role.

    Projections are for the balls that he went on to face and bowl, which no method is asked to foresee.
    """
    listed, rates = _listed(starts), np.zeros((3, 2, len(starts.asked), len(PHASES)))
    for (competition, team), team_debuts in starts.asked.groupby(["competition", "team"]):
        valuation = LinearValuation(
            MatchContext(model, rating_named(None), FORMAT, FORMAT.overs, competition, (team, ""), Venue())
        )
        spare = [listed[at] for at in team_debuts.index]
        known = [recorded_player(model, id, FORMAT) for id in records.players[team_debuts["player"]]]
        rated = [player or other for player, other in zip(known, spare, strict=True)]
        for method, players in zip(rates, (spare, rated, scout(spare, model, competition)), strict=True):
            method[:, team_debuts.index] = valuation.by_phase(players)
    balls, net = np.stack(list(_played(records, starts, valuation.wicket_price)), axis=1)
    counted = ~with_associate(records.matches.iloc[starts.later["match"]])
    matches = np.bincount(starts.later["question"], counted)
    flat, record, sheet = (rates * balls).sum(axis=(1, 3)) / 100 / matches.clip(1)
    added = net.sum(axis=(0, 2)) / matches.clip(1)
    columns = {"added": added - flat, "from his record": record - flat, "from figures alone": sheet - flat}
    return pd.DataFrame(columns | {"replacement level": 0.0, "matches": matches, "before": starts.asked["before"]})
