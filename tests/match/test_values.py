"""A run of value means the same in every job, and match-ups reach the choice of a side."""

from dataclasses import replace
from datetime import timedelta

import numpy as np
import pandas as pd
import pytest

import selector
from selector.cricket.formats import SIDE, Format, Gender
from selector.cricket.player import BowlingType
from selector.history.catalogue import hyperparameters
from selector.history.teams import Venue
from selector.match.context import MatchContext
from selector.match.fixtures import recorded_player
from selector.match.pitch import par_of
from selector.match.valuation import LinearValuation
from selector.planning.matchup import evaluator_for
from selector.ratings.loading import load_model
from selector.ratings.registry import Rating


def context_of(gender, format, competition, team=""):
    return MatchContext(load_model(gender), Rating("blend"), format, format.overs, competition, (team, ""), Venue())


@pytest.mark.parametrize(
    ("gender", "format", "competition"),
    [(Gender.MALE, Format.T20, "ipl"), (Gender.FEMALE, Format.T20, "wpl"), (Gender.MALE, Format.ODI, "odi")],
)
def test_an_attack_of_stand_ins_concedes_their_measured_gap(gender, format, competition):
    """The engine plays the innings out, where the gap was measured ball by ball at a round price for a wicket."""
    players = selector.team("India", gender=gender, format=format).players[:1]
    evaluator = evaluator_for(context_of(gender, format, competition), 0, players)
    stand_in, average = (evaluator.runs_against([bowler] * format.overs) for bowler in (1, 2))
    gap = hyperparameters()[gender]["stand_ins"][format]["bowling"]
    assert stand_in - average == pytest.approx(-gap * format.balls / 100, rel=0.35, abs=0.5)


def test_a_stronger_nation_has_stronger_stand_ins():
    def batting_values(team):
        return LinearValuation(context_of(Gender.MALE, Format.T20, "t20i", team)).contributions(players).batting

    players = selector.team("India").players[:1]
    assert (batting_values("India") < batting_values("Zimbabwe"))[0, : SIDE - 3].all()


def test_no_role_fills_the_top_of_a_ranking():
    top = selector.rank(competition="ipl").to_frame().head(30)
    assert 5 <= (top["role"] == "bowler").sum() <= 18


def test_a_thin_record_is_less_certain_than_a_thick_one_in_any_role():
    ranked, people = selector.rank(competition="ipl").to_frame(), load_model(Gender.MALE).directory.people
    matches = people.matches[np.searchsorted(people.id, ranked["id"].to_numpy(str))]
    assert ranked["value_doubt"][matches <= 3].min() > ranked["value_doubt"][matches >= 150].median()


def test_finger_spin_is_bowled_at_those_from_whom_it_turns_away():
    """Two spinners are made alike but for their arm, and the opponents are given one hand and then the other."""
    india, rivals = selector.team("India"), selector.team("Australia")
    spinner = india.players[india.index("Axar Patel")]
    twins = [replace(spinner, bowling_arm=arm, bowling_type=BowlingType.FINGER_SPIN) for arm in ("right", "left")]

    def conceded(hand):
        context = context_of(Gender.MALE, Format.T20, "t20i")
        batting = context.profiles([replace(player, hand=hand) for player in rivals.players[:SIDE]], 1).batting
        opponent = replace(evaluator_for(context, 0, twins).opponent, batting=batting)
        return [evaluator_for(context, 0, twins, opponent).runs_against([bowler] * 20) for bowler in (0, 1)]

    (off_spin_to_left, left_arm_to_left), (off_spin_to_right, left_arm_to_right) = conceded("left"), conceded("right")
    assert off_spin_to_left < left_arm_to_left - 5
    assert left_arm_to_right < off_spin_to_right - 5


def test_fielding_counts_in_the_default_value():
    side = selector.pick_xi("India")
    assert 0.05 < max(abs(pick.fielding_runs) for pick in side.picks) < 3
    for pick in side.picks:
        assert pick.runs_added == pytest.approx(pick.batting_runs + pick.bowling_runs + pick.fielding_runs)


def test_a_rating_moves_a_teams_stand_ins_with_its_players():
    """Otherwise the blend, which narrows the gaps between nations, would flatter every player of a weak one."""

    def mean_value(team, rating):
        context = replace(context_of(Gender.MALE, Format.T20, "t20i", team), rating=Rating(rating))
        return LinearValuation(context).rates([p for p in selector.team(team).players if not p.lapsed]).value.mean()

    for team in ("India", "Zimbabwe"):
        assert mean_value(team, "blend") == pytest.approx(mean_value(team, "ball"), abs=0.45)


def test_the_seasons_correction_fades_to_the_day_of_the_match():
    context = context_of(Gender.MALE, Format.T20, "ipl")
    half_life = timedelta(hyperparameters()[Gender.MALE]["season"]["half_life"])
    now, later = (replace(context, day=context.model.as_of + wait) for wait in (timedelta(0), half_life))
    assert later.season_correction == pytest.approx(now.season_correction / 2, abs=0.75)
    assert par_of(replace(now, day=now.day + 20 * half_life)) == par_of(replace(now, season=0))
    assert par_of(replace(now, season=10)) - par_of(replace(now, season=0)) == pytest.approx(12, rel=0.4)


def test_fielding_favours_neither_batters_nor_bowlers():
    context = context_of(Gender.MALE, Format.T20, "ipl")
    players = [recorded_player(context.model, each.id, Format.T20) for each in selector.rank(competition="ipl").players]
    by_role = pd.Series(context.fielding(players).in_field).groupby([str(player.role) for player in players]).mean()
    assert by_role["batter"] == pytest.approx(by_role["bowler"], abs=0.35)
