"""Match-ups, age and a change of scoring level are recovered from a league that was played with known ones."""

from dataclasses import replace
from datetime import date, timedelta
from math import exp
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest

import selector
from selector.cricket.formats import Format, Gender
from selector.cricket.outcomes import DOT, FOUR
from selector.history import store
from selector.history.catalogue import hyperparameters
from selector.history.records import load_records
from selector.history.survey import survey
from selector.ratings.ball.careers import CAREERS, careers_of
from selector.ratings.ball.fit import fit_ball_model
from selector.ratings.ball.priors import Priors
from selector.ratings.ball.ratings import UNIT
from selector.ratings.ball.season import Season
from selector.ratings.matchups import bowling_kinds
from tests.simulated import EVERYONE, FIRST_BOWLER, LAST_DAY, SPINNERS, play, write_zip

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("effects")]

MATCHES, DAYS_APART = 400, 5
TURNING_AWAY = -0.5  # an off-spinner's effect on a left-hander's odds of a boundary
DECLINE = -0.1  # a year's effect on a veteran's


def is_left_handed(player):
    return player.number % 3 == 1


def is_veteran(player):
    return player.number % 2 == 0


@pytest.fixture(scope="module")
def fitted(tmp_path_factory):
    def effect_at(years_ago):
        return lambda batter, bowler: (
            TURNING_AWAY * (is_left_handed(batter) and bowler.number in SPINNERS)
            - DECLINE * is_veteran(batter) * (years_ago - 2.5)
        )

    days = [DAYS_APART * n for n in range(MATCHES)]
    matches = {str(n): play(n, LAST_DAY - timedelta(n), effect=effect_at(n / 365)) for n in days}
    folder = tmp_path_factory.mktemp("effects")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SELECTOR_HOME", str(folder / "home"))
        selector.update(write_zip(folder / "league.zip", matches), only=True)
        records = load_records(store.current(), Gender.MALE)
        earlier = load_records(store.current(), Gender.MALE, date(2019, 1, 1))
    directory, players = survey(records), sorted(EVERYONE, key=lambda player: player.id)
    people = replace(
        directory.people,
        hand=np.array(["left" if is_left_handed(p) else "right" for p in players]),
        bowling_arm=np.full(len(players), "right"),
        bowling_type=np.array(["finger spin" if p.number in SPINNERS else "pace" for p in players]),
        birth_year=np.array([LAST_DAY.year - (39 if is_veteran(p) else 29) for p in players]),
    )
    priors = Priors.read(hyperparameters()[Gender.MALE])
    ball = fit_ball_model(records, replace(directory, people=people), priors)
    return SimpleNamespace(records=records, earlier=earlier, people=people, players=players, ball=ball)


def test_a_match_up_is_recovered_for_the_kind_of_bowler(fitted):
    off_spin, pace = fitted.ball.matchups[bowling_kinds(["right", "right"], ["finger spin", "pace"])]
    # Luck moves it by about 0.06, and the prior draws it in by a fifth.
    assert 1.2 * TURNING_AWAY < (off_spin - pace)[FOUR] - (off_spin - pace)[DOT] < TURNING_AWAY / 2
    bowlers = [player.number >= FIRST_BOWLER for player in fitted.players]
    assert np.abs(fitted.ball.against_left[: len(bowlers)][bowlers] * UNIT).mean() < 0.03  # none differs from his kind


def test_a_veteran_is_rated_for_the_year_to_come_and_not_for_his_past(fitted):
    """The same fit without ages would rate him as he was about two years ago."""
    rows = [row for row, player in enumerate(fitted.players) if player.number < FIRST_BOWLER]
    odds = fitted.ball.batting[rows, Format.T20.axis].mean(axis=1) * UNIT
    above = pd.Series(odds[:, FOUR] - odds[:, DOT] - [fitted.players[row].hitting for row in rows])
    younger, veterans = above.groupby([is_veteran(fitted.players[row]) for row in rows]).mean()
    assert 3.5 * DECLINE < veterans - younger < 1.3 * DECLINE


def test_a_role_at_a_match_rests_on_no_later_match(fitted):
    then, now = (careers_of(records, fitted.people).at_match for records in (fitted.earlier, fitted.records))
    np.testing.assert_allclose(then["position"], now["position"][then.index])
    workloads = [np.unravel_index(cells, CAREERS)[-1] for cells in (then["career"], now["career"][then.index])]
    assert np.mean(workloads[0] == workloads[1]) > 0.999  # rounding may tip one over an edge
    assert np.ptp(workloads[0]) > 5


def test_the_season_closes_a_fixed_share_of_the_gap_and_fades():
    matches = pd.DataFrame({"circuit": [0, 0, 1, 0], "day": [10, 10, 10, 11], "surprise": 20.0, "length": 1.0})
    before, after = Season(gain=0.5, half_life=1).follow(matches, np.array([0.0, 8.0]), 9, 12)
    assert before.tolist() == [0, 0, 4, 7.5]  # a match knows nothing of another on its own day
    assert after.tolist() == [13.75 / 2, 12 / 4]


def test_an_update_in_mid_season_moves_the_totals(tmp_path):
    """Boundaries become half as likely again, for twenty matches."""

    def league(days, boost):
        return {str(n): play(n, LAST_DAY + timedelta(n), effect=lambda *_: boost) for n in days}

    def mean_total(matches):
        innings = (match["innings"][0]["overs"] for match in matches.values())
        return np.mean([sum(b["runs"]["total"] for o in overs for b in o["deliveries"]) for overs in innings])

    def forecast():
        return np.mean([match.first_innings_total for match in selector.predict(fixtures).matches])

    future = league(range(21, 121), 0.4)
    fixtures = write_zip(tmp_path / "fixtures.zip", dict(list(future.items())[:20]))
    selector.update(write_zip(tmp_path / "past.zip", league(range(-600, 0, 2), 0)), only=True)
    before = forecast()
    selector.update(write_zip(tmp_path / "new.zip", league(range(20), 0.4)))
    assert mean_total(future) / before > exp(0.1)
    assert 0.35 < (forecast() - before) / (mean_total(future) - before) < 1.2
