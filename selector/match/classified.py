"""One player's next innings by a classifier, in a fixture."""

from itertools import product

import numpy as np
import pandas as pd

from selector.cricket.formats import DISCIPLINES
from selector.cricket.innings import ClassForecasts
from selector.cricket.player import Player
from selector.match.context import MatchContext
from selector.match.fixtures import UsualSide
from selector.ratings.cache import cards_of
from selector.ratings.classes.attributes import attributes, pressure_of, side_strengths, stage_of, tournament_of
from selector.ratings.classes.scales import DERIVED

LEAGUE_TEAMS = 8


def by_classifier(
    context: MatchContext, player: Player, position: int, chasing: int | None, round: str, opponents: UsualSide
) -> tuple[list[ClassForecasts], dict[str, dict[str, float | None]]]:
    """A classifier's forecasts of a player's next innings, and his four derived attributes, both by discipline.

    Each forecast has a row for each way in which the toss could go.
    """
    classifiers, records = context.rating.classifiers(context.model, context.format), cards_of(context.model)
    today, level = {"format": context.format.axis, "day": records.today}, stage_of(round)
    theirs = records.players.get_indexer([each.id for each in opponents.players])
    sides = pd.DataFrame({"player": theirs, "match": 0, "side": 1, **today})
    tosses = product((0, 1), (0, 1) if chasing is None else (chasing,))
    asked = pd.DataFrame(tosses, columns=["toss", "chasing"]).assign(
        player=records.players.get_loc(player.id),
        opponent=context.teams[1] or "?",
        ground=context.venue.name or "?",
        country=context.venue.country or "?",
        home=context.home,
        stage=level,
        pressure=pressure_of(level, *context.teams),
        tournament=tournament_of(np.array(2 if context.international and level == 1 else LEAGUE_TEAMS)),
        **today,
    )
    forecasts, derived = [], {}
    for discipline in DISCIPLINES:
        strength = side_strengths(records, sides, discipline, context.format, context.rating.ahp).mean()
        queries = asked.assign(strength=strength, position=position if discipline == "batting" else np.nan)
        table = attributes(records, queries, discipline, context.format, context.rating.ahp)
        forecasts.append(classifiers[discipline].forecast(table))
        derived[discipline] = {name: None if np.isnan(v := table[name].iloc[0]) else float(v) for name in DERIVED}
    return forecasts, derived
