"""An update adds to what the built-in model knows, and comes near to a fit of all the matches together."""

import json
import zipfile
from datetime import date, timedelta

import numpy as np
import pandas as pd
import pytest

import selector
from selector.cricket.formats import Format, Gender
from selector.history import store
from selector.history.records import load_records
from selector.ratings import loading
from selector.ratings.adding import with_matches
from selector.ratings.fitting import fit_model
from selector.ratings.profiles import net_of
from tests import simulated
from tests.simulated import EVERYONE, LAST_DAY, play, write_zip

BUMRAH = "462411b3"


def recast(match, team, players):
    """A simulated match with real players, given as names by id, in one side and that side renamed."""
    text, club = json.dumps(match), match["info"]["teams"][0]
    for old, (id, name) in zip(match["info"]["players"][club], players.items(), strict=True):
        text = text.replace(match["info"]["registry"]["people"][old], id).replace(old, name)
    return json.loads(text.replace(club, team))


@pytest.fixture(scope="module")
def _few(tmp_path_factory):
    """Five matches after the built-in model's last, in which Bumrah's side plays an invented one."""
    folder, last = tmp_path_factory.mktemp("few"), loading.built_in_model(Gender.MALE).as_of
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SELECTOR_HOME", str(folder / "home"))
        mates = [each for each in selector.team("India").players if each.id != BUMRAH][:10]
        side = {each.id: each.scorecard_name for each in mates} | {BUMRAH: "JJ Bumrah"}
        matches = {f"few{n}": recast(play(n, last + timedelta(n + 1)), "Guest XI", side) for n in range(5)}
        selector.update(write_zip(folder / "few.zip", matches))
    return folder / "home", matches


@pytest.fixture
def before_and_after(_few, home, monkeypatch):
    """Asks a question of the built-in model, and again with the five matches added."""

    def ask(question):
        monkeypatch.setenv("SELECTOR_HOME", str(home))
        before = question()
        monkeypatch.setenv("SELECTOR_HOME", str(_few[0]))
        return before, question()

    return ask


def test_a_few_matches_leave_every_team_and_rating_nearly_as_it_was(before_and_after):
    before, after = before_and_after(lambda: {each.id: each for each in selector.rank(competition="ipl").players})
    assert after.keys() == before.keys()
    assert all(abs(after[id].value - own.value) <= own.value_doubt for id, own in before.items())
    assert after[BUMRAH].name == "Jasprit Bumrah"
    assert after[BUMRAH].bowling_rate != before[BUMRAH].bowling_rate
    for team in ("India", "India Women", "Chennai Super Kings", "Surrey"):
        before, after = before_and_after(lambda team=team: {each.key for each in selector.team(team).players})
        assert after == before


def test_their_figures_add_to_the_built_in_totals(before_and_after, _few):
    balls = [b for m in _few[1].values() for i in m["innings"] for over in i["overs"] for b in over["deliveries"]]
    conceded = sum(ball["runs"]["total"] for ball in balls if ball["bowler"] == "JJ Bumrah")
    before, after = before_and_after(lambda: selector.stats(BUMRAH))
    assert (after.matches, after.runs_conceded) == (before.matches + 5, before.runs_conceded + conceded)
    assert (after.team, after.hand, after.birth_year) == ("Guest XI", "right", 1993)


def test_what_worked_without_a_history_still_does_and_the_rest_says_what_it_rests_on(before_and_after):
    before, after = before_and_after(lambda: selector.forecast(BUMRAH, competition="ipl"))
    assert [each.rating for each in after.forecasts] == [each.rating for each in before.forecasts]
    assert selector.menu().ratings == before_and_after(selector.menu)[0].ratings
    form, recent = selector.form(BUMRAH), selector.measures(since="2020-01-01")
    assert len(form.innings) == 5
    assert next(each["matches"] for each in recent.players if each["id"] == BUMRAH) == 5
    assert all("which holds 5 of" in each.notes[-1] for each in (form, recent))
    with pytest.raises(selector.SelectorError, match="no women's matches"):
        selector.markov("Smriti Mandhana")


def test_a_running_auction_keeps_its_prices(before_and_after, tmp_path):
    selector.AuctionRoom.start(tmp_path / "auction.db", team="RCB", purse="120cr")
    before, after = before_and_after(lambda: selector.AuctionRoom(tmp_path / "auction.db").bid(BUMRAH))
    assert before.walk_away > 0
    assert after.walk_away == pytest.approx(before.walk_away, rel=0.3)


def test_only_rests_on_the_history_until_a_reset_which_spares_the_auction_log(tmp_path, run):
    first, later = (write_zip(tmp_path / f"{n}.zip", {str(n): play(n, LAST_DAY)}) for n in (1, 2))
    built_in = sum(loading.built_in_model(gender).matches for gender in Gender)
    assert run("update", "--from", first, "--from", later, "--json").json["model_matches"] == built_in + 2
    assert selector.update(only=True).model_matches == selector.update(first).model_matches == 2
    with pytest.raises(selector.UnknownNameError):
        selector.team("India")
    (log := store.home() / "auction.db").write_text("an auction")
    assert run("update", "--reset", "--json").json["model_matches"] == built_in
    assert (store.current(), log.read_text(), selector.team("India").name) == (None, "an auction", "India")


def test_a_reset_mends_a_damaged_store_and_no_advice_is_to_delete_it(home):
    home.mkdir()
    (home / store.POINTER).write_text("{")
    with pytest.raises(selector.SelectorError, match="update --reset"):
        selector.team("India")
    selector.update(reset=True)
    assert selector.team("India").name == "India"


@pytest.fixture(scope="module")
def fits(_league):
    """Models of the simulated league: without its last year, with that year added, and fitted on it all."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SELECTOR_HOME", str(_league.home))
        history = store.current()
        stale = fit_model(load_records(history, Gender.MALE, LAST_DAY - timedelta(365)))
        added = with_matches(stale, load_records(history, Gender.MALE, without=stale.match_ids.tolist()))
        return stale, added, fit_model(load_records(history, Gender.MALE))


def test_adding_a_year_comes_near_to_fitting_afresh(fits):
    stale, added, afresh = (net_of(model.ball.plain_rates(Format.T20), Format.T20) for model in fits)
    regular = fits[2].ball.balls[:, :, 0].sum(axis=2) > 300

    def gap(rates):
        """Leaving out what a whole discipline has in common, which is only a scoring level."""
        return np.mean([np.std((rates - afresh)[regular[:, axis], axis]) for axis in (0, 1)])

    assert gap(added) < gap(stale) / 2
    doubts = [np.sqrt(model.ball.covariance[: len(regular), :, 0, 0][regular], dtype=float) for model in fits[1:]]
    assert doubts[0] == pytest.approx(doubts[1], rel=0.1)


def test_the_totals_and_the_teams_are_those_of_a_fresh_fit(fits):
    _, added, afresh = fits
    for table in ("teams", "grounds"):
        ours, theirs = (pd.DataFrame(vars(getattr(model.directory, table))) for model in (added, afresh))
        assert sorted(ours.to_numpy().tolist()) == sorted(theirs.to_numpy().tolist())
    assert added.directory.caps.in_latest_season.sum() == afresh.directory.caps.in_latest_season.sum()
    assert np.array_equal(added.totals.figures, afresh.totals.figures)
    ours, theirs = added.directory.people, afresh.directory.people
    assert np.array_equal(ours.matches, theirs.matches)
    assert np.array_equal(ours.keeper, theirs.keeper)
    assert ours.bowling[:, 0] == pytest.approx(theirs.bowling[:, 0], abs=0.05)
    assert ours.positions[:, 0] == pytest.approx(theirs.positions[:, 0], abs=0.1)


def test_a_new_league_is_learnt_from_its_own_matches(league):
    records = load_records(store.current(), Gender.MALE)
    model = with_matches(loading.built_in_model(Gender.MALE), records)
    batters = [each for each in EVERYONE if each.number < 4]
    rates = model.ball.plain_rates(Format.T20)[[model.directory.people.row(each.id) for each in batters], 0, 0]
    assert np.corrcoef(rates, [each.hitting for each in batters])[0, 1] > 0.85


def test_a_club_keeps_last_seasons_players_while_its_new_season_is_young(tmp_path):
    matches = simulated.league(40) | {"new": play(3, date(2022, 3, 1))}
    selector.update(write_zip(tmp_path / "all.zip", matches), only=True)
    pool = selector.team(matches["new"]["info"]["teams"][0])
    assert len(pool.players) == len(simulated.SURNAMES)
    assert "the season before" in pool.label


def test_a_friendly_or_another_nations_match_changes_no_pool_and_no_rule(tmp_path):
    def pools():
        chennai = selector.team("CSK")
        return (
            chennai.competition,
            chennai.label,
            [{p.key for p in selector.team(team).players} for team in ("CSK", "Australia")],
        )

    before, day = pools(), loading.built_in_model(Gender.MALE).as_of + timedelta(200)
    friendly, international = (
        recast(play(n, day), team, dict([(p.id, p.scorecard_name) for p in selector.team(team).players if p.id][:11]))
        for n, team in enumerate(("Chennai Super Kings", "India"))
    )
    international["info"]["team_type"] = "international"
    assert (
        selector.update(write_zip(tmp_path / "two.zip", {"friendly": friendly, "international": international})).new
        == 2
    )
    assert pools() == before


def test_a_copy_of_a_match_under_another_name_counts_once(tmp_path, shared):
    with zipfile.ZipFile(shared / "cricsheet/downloads/2026_json.zip") as real:
        seen = next(text for name in real.namelist() if b'"T20"' in (text := real.read(name))).decode()
    new = play(1, LAST_DAY)
    done = selector.update(write_zip(tmp_path / "copies.zip", {"seen (1)": seen, "new": new, "new (1)": new}))
    assert done.model_matches == sum(loading.built_in_model(gender).matches for gender in Gender) + 1


def test_a_recent_file_does_not_make_a_stale_copy_of_cricsheet_current(tmp_path):
    write_zip(tmp_path / "site/downloads/all_json.zip", {"old": play(1, LAST_DAY)})
    write_zip(tmp_path / "site/downloads/recently_added_30_json.zip", {"new": play(2, date(2026, 10, 1))})
    selector.update(tmp_path / "site", only=True)
    assert store.current().complete_to == LAST_DAY
