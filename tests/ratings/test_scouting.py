"""Roles, similar players, and estimates of those who have only figures."""

import runpy
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import selector
from selector.cricket.formats import Format, Gender
from selector.cricket.listing import Figures
from selector.cricket.player import Basis, Role
from selector.evaluation import debutants
from selector.history import store
from selector.history.records import load_records
from selector.history.roles import newcomer
from selector.match.pitch import par_of
from selector.match.valuation import LinearValuation
from selector.planning.match_setup import match_context
from selector.ratings.loading import load_model
from selector.ratings.profiles import plain_rates, shift_to
from selector.ratings.registry import INDICES
from selector.ratings.scouting.cosine import k_means, similarity, vote
from selector.ratings.scouting.jobs import JOBS, job_of
from selector.ratings.scouting.levels import level_factors, levels_of
from selector.sheets.estimates import with_estimates
from tests.squads import MUMBAI

EXAMPLES = Path(__file__).parents[2] / "examples"
CLUB = EXAMPLES / "club_season.csv"
OPENER = {"matches": 14, "innings": 14, "not_outs": 1, "runs": 560, "balls_faced": 380, "overs": 0, "level": "smat"}
BOWLER = {"matches": 14, "innings": 3, "runs": 9, "overs": "53.2", "runs_conceded": 370, "wickets": 21, "level": "smat"}


def at(*degrees):
    return np.column_stack([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))])


def test_clusters_go_by_direction_and_not_by_length():
    rng = np.random.default_rng(0)
    truth = rng.integers(3, size=90)
    points = at(*(120 * truth + rng.normal(0, 8, 90))) * rng.lognormal(0, 2, (90, 1))
    assert len(set(zip(truth, k_means(points, 3), strict=True))) == 3 == len(set(k_means(points, 3)))


def test_similarity_is_the_cosine_over_what_is_known():
    assert similarity(np.array([2, 0, np.nan]), np.array([[1, 1, 9.0], [-3, 0, 1]])) == pytest.approx([0.5**0.5, -1])


@pytest.mark.parametrize(
    ("angles", "clusters", "winner"),
    [
        ((1, 2, 30, 31, 32), (0, 0, 1, 1, 1), 1),  # most neighbours
        ((1, 10, -11, 40, 50), (0, 1, 1, 0, 2), 1),  # then the nearer average
        ((-5, 10, -20, 25, 60), (1, 0, 0, 1, 2), 0),
        ((5, -10, -20, 25, 60), (1, 0, 0, 1, 2), 1),  # the averages are both 15 degrees away: then the nearest
        ((5, -10, -20, 25, 60), (0, 1, 1, 0, 2), 0),
    ],
)
def test_the_vote_and_its_tie_breaks(angles, clusters, winner):
    assert vote(at(0)[0], at(*angles), np.array(clusters)) == winner


def test_level_weights_are_recovered_though_the_best_players_play_highest():
    rng, truth = np.random.default_rng(1), np.array([1.3, 1.0, 0.75])
    skill, player = rng.normal(0, 0.3, 600), np.repeat(np.arange(600), 6)
    level = np.digitize(skill[player] + rng.normal(0, 0.25, len(player)), [-0.15, 0.15])
    runs, balls = rng.poisson(200 * np.exp(skill[player]) * truth[level]), np.full(len(player), 200.0)
    assert runs[level == 2].mean() > 0.9 * runs[level == 0].mean()  # so plain averages would find no gap
    found = level_factors(1.0 * runs, balls, level, player)
    assert found / found[1] == pytest.approx(truth, rel=0.02)


def test_the_ipl_outweighs_internationals_and_those_outweigh_domestic_and_associate_cricket():
    levels = levels_of(load_model(Gender.MALE), Format.T20)
    weights = [levels.weights[levels.named(name, Format.T20)] for name in ("IPL", "t20i", "smat", "associate")]
    assert weights == sorted(weights, reverse=True) and weights[1] == 1


def test_a_stated_weight_is_what_an_average_is_worth():
    runs, outs, conceded, wickets = levels_of(load_model(Gender.MALE), Format.T20).stated(0.5, np.zeros(2))
    assert (np.exp(outs - runs), np.exp(wickets - conceded)) == pytest.approx((0.5, 2))


def test_jobs_follow_their_definition():
    position, load = np.array([3, 3.5, 6, 7, 7.5, np.nan, 2]), np.array([0, 0.2, 0, 0.25, 1, 1, 0.9])
    jobs = [JOBS[job] for job in job_of(position, load, np.array([0, 0, 0, 1, 0, 1, 0]))]
    assert jobs == ["top order", "middle order", "finisher", "all-rounder", "pace", "spin", "all-rounder"]


@pytest.mark.parametrize(
    ("name", "role", "kind"),
    [
        ("Jasprit Bumrah", "pace", "seamer"),
        ("YS Chahal", "spin", "spinner"),
        ("Hardik Pandya", "all-rounder", "all-rounder"),
        ("YBK Jaiswal", "top order", "top-order"),
    ],
)
def test_stars_get_the_roles_that_they_play(name, role, kind):
    (found,) = selector.role(name, competition="ipl").players
    assert found.role == role and kind in found.kind
    assert sum(found.chances.values()) == pytest.approx(1) and found.confidence == max(found.chances.values())
    cosines = [each.similarity for each in found.neighbours]
    assert len(cosines) == 5 and cosines == sorted(cosines, reverse=True)
    assert found.id not in {each.id for each in found.neighbours}
    assert found.overs <= 4 and (found.overs > 1) == (role != "top order")


def test_typed_figures_get_a_role_positions_and_overs():
    (opener,), (spinner,) = (selector.role(each).players for each in (OPENER, BOWLER | {"style": "spin"}))
    assert (opener.role, opener.overs, opener.basis) == ("top order", 0, "estimate") and opener.positions[1] <= 3
    assert spinner.role == "spin" and spinner.positions[0] >= 8 and spinner.overs == pytest.approx(53.33 / 14, abs=0.2)
    assert max(spinner.phase_overs, key=spinner.phase_overs.get) == "middle"
    assert selector.role({"wickets": 20, "runs_conceded": 400}).players[0].role in ("pace", "spin")


@pytest.mark.parametrize(
    ("figures", "options", "said"),
    [
        ({}, {}, "no figures"),
        ({"runs": -1}, {}, "'runs' should be a number"),
        ({"runs": "nan"}, {}, "'runs' should be a number"),
        ({"rusn": 1}, {}, "no figure 'rusn'"),
        ({"innings": 2, "not_outs": 3}, {}, "more not outs than innings"),
        ({"runs": 10, "sixes": 2}, {}, "more than the runs"),
        (OPENER | {"level": "village"}, {}, "Unknown level 'village'"),
        (OPENER, {"level_weight": float("nan")}, "weight is from"),
        (OPENER, {"competition": "club"}, "whole club"),
        ("Jasprit Bumrah", {"level_weight": 0.5}, "describes a sheet"),
    ],
)
def test_bad_figures_are_refused(figures, options, said):
    with pytest.raises(selector.SelectorError, match=said):
        selector.role(figures, **options)


def test_the_most_like_bumrah_are_available_seamers(run):
    asked = ("similar", "Jasprit Bumrah", "--among", MUMBAI, "--top", 2, "--json")
    first = run(*asked).json["players"]
    assert all(each["style"] == "pace" and each["overs"] > 3 and each["name"] != "Jasprit Bumrah" for each in first)
    assert run(*asked, "--exclude", first[0]["name"]).json["players"][0] == first[1]
    assert "powerplay seamer" in run("similar", "Jasprit Bumrah").out
    assert "Shafali Verma" in {each.name for each in selector.similar("Smriti Mandhana", "India", top=3).players}


def test_odds_are_shifted_to_the_wanted_rates():
    odds, wanted = load_model(Gender.MALE).ball.usual[0, 0].astype(float), np.array([70.0, 11.0])
    assert plain_rates(odds + shift_to(odds, wanted, Format.T20), Format.T20) == pytest.approx(wanted, rel=1e-3)


def rated(figures, rating=None, weight=None):
    """Newcomers to Mumbai with these figures: the players, and their rates."""
    new = [replace(newcomer(f"New {n}", Role.BATTER, Format.T20), figures=own) for n, own in enumerate(figures)]
    mumbai = selector.team("Mumbai Indians")
    pool = with_estimates(replace(mumbai, players=(*mumbai.players, *new)), weight)
    players = [pool.players[pool.index(player.name)] for player in new]
    return players, LinearValuation(match_context(pool, selector.Fixture(), rating)[0]).rates(players)


def batted(runs, level="smat", share=1.0):
    return Figures(level, 20 * share, 20 * share, 17 * share, runs * share, 400 * share, position=2)


@pytest.mark.parametrize("rating", ["blend", "ball", *INDICES])
def test_under_every_rating_better_figures_and_levels_give_better_estimates(rating):
    players, rates = rated([batted(680, "ipl"), batted(680), batted(680, "club"), batted(450, "club"), None], rating)
    assert [player.basis for player in players] == [Basis.ESTIMATE] * 4 + [Basis.REPLACEMENT]
    assert (np.diff(rates.batting[:4]) < 0).all() and rates.value[0] > 0 > rates.value[3]
    assert -3 < rates.value[4] < 0  # one with no figures is a little below a stand-in


def test_a_few_balls_move_an_estimate_little_and_never_narrow_its_doubt():
    _, rates = rated([batted(900), batted(900, share=0.02), batted(900, "club"), batted(400, share=0.02)])
    assert 0 < rates.value[1] - rates.value[3] < (rates.value[0] - rates.value[3]) / 5
    assert rates.batting_uncertainty[2] > rates.batting_uncertainty[0] == rates.batting_uncertainty[1]
    assert rated([batted(900, "club")], weight=0.9)[1].batting[0] > rates.batting[2]


@pytest.mark.parametrize("overs", [8, 20, 40])
def test_a_club_gets_a_sensible_side_for_any_length(overs):
    lineup = selector.pick_xi(selector.pool(CLUB, overs=overs), selector.Fixture(overs=overs))
    picks = {pick.name: pick for pick in lineup.picks}
    assert picks["Arlo Fennimore"].position <= 3 and picks["Lorcan Whitlebury"].overs >= overs // 5
    assert [name for name, pick in picks.items() if pick.keeper] == ["Tobias Quillfeather"]
    assert not picks["Arlo Fennimore"].overs and "Milo Ashgrovely" not in picks
    assert {pick.basis for pick in lineup.picks} == {Basis.ESTIMATE}


def test_a_club_is_its_own_standard():
    table = pd.read_csv(CLUB)
    slow = table.assign(**{name: table[name] * 0.5 for name in ("Runs", "4s", "6s", "Runs conceded")}).round(1)
    pools = [selector.pool(each.round({"Runs": 0, "4s": 0, "6s": 0, "Runs conceded": 0})) for each in (table, slow)]
    edges = [[np.multiply(p.estimate.edges, p.estimate.trust) for p in pool.players[:5]] for pool in pools]
    assert np.array(edges[0]) == pytest.approx(np.array(edges[1]), abs=0.05)
    rate = (table["Runs"].sum() / table["Balls faced"].sum() + table["Runs conceded"].sum() / 1889) / 2
    pars = [par_of(match_context(pool, selector.Fixture(), None)[0]) for pool in pools]
    assert pars == pytest.approx([120 * rate, 60 * rate], rel=0.08)
    with pytest.raises(selector.SelectorError, match="level_weight"):
        selector.pick_xi(pools[0], selector.Fixture(against="India"))
    assert selector.pick_xi(selector.team("India"), selector.Fixture(against=pools[0])).win_probability > 0.8


def test_with_only_a_batting_table_anyone_keeps_and_bowls(run, tmp_path):
    pd.read_csv(CLUB).iloc[:, :7].to_csv(sheet := tmp_path / "batting.csv", index=False)
    shown = " ".join(run("xi", sheet, "--keeper", "Osric Pemberdale").out.split())
    assert "Osric Pemberdale ~ keeper" in shown and "all bowl alike" in shown and "~ Estimated" in shown


@pytest.mark.parametrize(("sheets", "star"), [("cricheroes_*", "Player 08"), ("play_cricket_*", "Player 41")])
def test_real_club_exports_give_a_side(shared, sheets, star):
    pool = selector.pool(sorted((shared / "exports").glob(sheets)))
    assert max(selector.pick_xi(pool).picks, key=lambda pick: pick.runs_added).name == star
    assert len(selector.role(pool, competition="club").players) > 30


def test_the_backtest_knows_nothing_from_the_debut_on(league):
    whole, model = load_records(store.current(), Gender.MALE), load_model(Gender.MALE)
    cards = debutants.top_cards(whole, Format.T20)
    first = cards[cards["there"] == 12].head(1)
    day, id = whole.matches["date"][first["match"].item()].date(), whole.players[first["player"].item()]
    past = load_records(store.current(), Gender.MALE, day)
    seen, blind = (
        debutants.starts_of(own, model, Format.T20, cards, first.assign(player=own.players.get_loc(id))).known
        for own in (whole, past)
    )
    for name, values in vars(seen).items():
        assert values == pytest.approx(getattr(blind, name), nan_ok=True)
    assert seen["matches"][0] > 5


def test_the_example_runs(capsys):
    runpy.run_path(str(EXAMPLES / "scouting.py"))
    assert "nearest thing to Bumrah: Lorcan Whitlebury" in capsys.readouterr().out


def test_a_history_of_one_league_is_its_own_reference(league):
    (found,) = selector.role(BOWLER | {"level": "club"}).players
    assert found.role in ("pace", "spin") and all(each.overs > 1 for each in found.neighbours)
