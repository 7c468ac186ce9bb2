"""Rules, alternatives, fronts, squads and what-ifs on the default model, and their commands."""

import runpy
from dataclasses import replace
from itertools import combinations, permutations
from pathlib import Path

import numpy as np
import pytest

import selector
from selector import Fixture, Scenario
from selector.match.pitch import par_of
from selector.planning.frequency import pick_rates
from selector.planning.match_setup import match_context
from selector.planning.options import SelectionOptions, selection_problem
from tests import invented
from tests.planning.test_selection import WANKHEDE, assert_legal, names
from tests.squads import MUMBAI, mumbai, recent

EXAMPLES = Path(__file__).parents[2] / "examples"


def test_the_rules_on_order_and_overs_hold_with_an_impact_player():
    rules = [
        "Hardik bats 3",
        "Rohit bats 4-6",
        "Bumrah bowls <= 2",
        "spinners bowl at least 10",
        "overseas in top 4 >= 2",
    ]
    rules += ["captain Rohit", "keeper Rickelton"]
    lineup = selector.pick_xi(mumbai(), rules=rules, include=["Hardik", "Bumrah"])
    picks = {pick.name: pick for pick in lineup.picks}
    assert_legal(lineup, 20)
    assert (picks["Hardik Pandya"].position, picks["Ryan Rickelton"].keeper, lineup.captain) == (
        3,
        True,
        "Rohit Sharma",
    )
    assert picks["Rohit Sharma"].position in (4, 5, 6, None)
    assert sum(pick.overseas for pick in lineup.picks[:4]) >= 2
    assert sum(pick.overs for pick in lineup.picks if pick.style == "spin" and pick.role != "batter") >= 10
    assert picks["Jasprit Bumrah"].overs <= 2


def test_the_order_under_a_count_in_the_top_is_the_best_of_brute_force():
    best = selector.pick_xi(selector.team("England"))
    xi = selector.pool([pick.id for pick in best.picks], plays_for="England")
    fixed = [f"{pick.id} bats {pick.position}" for pick in best.picks[5:]]
    xi = replace(
        xi,
        players=tuple(
            replace(p, hand="left" if p.id in (best.picks[3].id, best.picks[4].id) else "right") for p in xi.players
        ),
    )
    lineup = selector.best_order(xi, free=True, rules=[*fixed, "left_handers in top 2 = 1"])
    evaluator, places = (
        selection_problem(xi, selector.Fixture(), SelectionOptions()).evaluator,
        [xi.index(pick.id) for pick in best.picks],
    )
    orders = [[*top, *places[5:]] for top in permutations(places[:5]) if len(set(top[:2]) & set(places[3:5])) == 1]
    assert lineup.runs_for == pytest.approx(max(map(evaluator.runs_for, orders)))


def test_a_flag_a_file_and_python_are_one_language(run, tmp_path):
    (tmp_path / "ours.toml").write_text('preset = "t20"\nrules = ["spinners >= 3", "never together Rohit, Tilak"]\n')
    by_file = run("xi", MUMBAI, "--rules", tmp_path / "ours.toml", "--json").json["lineups"][0]
    by_flag = run(
        "xi", MUMBAI, "--rules", "t20", "--rule", "spinners >= 3", "--rule", "never together Rohit, Tilak", "--json"
    )
    assert by_flag.json["lineups"][0] == by_file
    assert selector.pick_xi(mumbai(), rules=tmp_path / "ours.toml").objective == by_file["objective"]
    (tmp_path / "typo.toml").write_text('rule = ["spinners >= 3"]')
    assert "unknown field `rule`" in run("xi", MUMBAI, "--rules", tmp_path / "typo.toml").err


@pytest.mark.parametrize(
    ("rule", "said"),
    [
        ("wizards >= 1", "Unknown group 'wizards'"),
        ("budget 90cr", "no column 'price'"),
        ("(age < 25) >= 1", "no column 'age'"),
        ("Rohit bats 12", "positions run from 1 to 11"),
        ("together Rohit", "two players or more"),
        ("captain Nobody", "In the rule 'captain Nobody'"),
        ("spinners in top 0 >= 1", "from 1 to 11"),
        ("spinners", "Cannot read the rule"),
        ("a" * 10**6, "1000 characters"),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_rule_names_its_fault(run, rule, said):
    result = run("xi", MUMBAI, "--rule", rule)
    assert (result.status, said in result.err) == (2, True)


def test_a_sheets_columns_units_and_gaps(tmp_path):
    table = invented.sheet(np.random.default_rng(0), 14)
    plain = selector.pick_xi(invented.pool_of(table, tmp_path), rating="value", budget=330)
    for column, cells, budget in (
        ("Price (Cr)", table["price"], "330 crore"),
        ("Base price", [f"₹{n} lakh" for n in table["price"]], "3.3cr"),
        ("cost", [f"{n},00,000" for n in table["price"]], "3,30,00,000"),
        ("PRICE", [f"{n},0" for n in table["price"]], "330"),
    ):
        pool = invented.pool_of(table.drop(columns="price").assign(**{column: cells}), tmp_path)
        assert selector.pick_xi(pool, rating="value", budget=budget).objective == plain.objective
    for changed, options, said in (
        (table, {"budget": "330cr"}, "not in one unit"),
        (table.drop(columns="overseas"), {"rules": "overseas <= 4"}, "does not say who are overseas"),
        (table, {"rules": "left_handers >= 2"}, "does not say who are left_handers"),
        (table.assign(value=[""] + [1] * 13), {}, "Zqax has nothing under 'value'"),
        (table.assign(value="1,250"), {}, "could be a decimal point"),
    ):
        with pytest.raises(selector.SelectorError, match=said):
            selector.pick_xi(invented.pool_of(changed, tmp_path), rating="value", **options)


def test_a_sum_bypasses_the_engine(run, tmp_path):
    invented.pool_of(table := invented.sheet(np.random.default_rng(0), 14), tmp_path)
    (lineup,) = run("xi", tmp_path / "pool.csv", "--rating", "value", "--json").json["lineups"]
    assert (lineup["runs_for"], lineup["runs_against"], lineup["win_probability"]) == (None, None, None)
    assert (
        lineup["objective"] == table.set_index("name")["value"][[player["name"] for player in lineup["players"]]].sum()
    )
    for arguments in (
        ["xi", "--top", 3],
        ["squad", "--size", 13],
        ["front", "--objectives", "a,b"],
        ["whatif", "--injure", "Zqcx"],
    ):
        assert "Rating: value" in run(arguments[0], tmp_path / "pool.csv", "--rating", "value", *arguments[1:]).out


def test_alternatives_are_apart_and_the_same_for_a_seed(run):
    first, again = (
        run("xi", "RCB", "--top", 3, "--apart", 2, "--draws", 30, "--seed", 7, "--json").json for _ in range(2)
    )
    sides = [{p["name"] for p in [*each["players"], each["impact_player"]]} for each in first["lineups"]]
    assert first == again
    assert all(len(one - other) >= 2 for one, other in combinations(sides, 2))
    assert [each["objective"] for each in first["lineups"]] == sorted(
        (each["objective"] for each in first["lineups"]), reverse=True
    )
    assert sum(each["rate"] for each in first["pick_rates"]) == pytest.approx(12)
    assert "a certainty" in run("xi", "MI", "--draws", 30).out


def test_pick_rates_are_those_of_trying_every_side_in_each_draw():
    problem = selection_problem(recent("England", 15), selector.Fixture(), SelectionOptions())
    sides = np.array(list(combinations(range(15), 11)))
    sides, spread = sides[problem.rules.can_pick(sides)], problem.uncertainty
    luck = np.random.default_rng(0).standard_normal((40, 2, 15, 1))
    best = [
        sides[problem.estimator.shifted(bat * spread.batting, bowl * spread.bowling).jobs(sides).runs_added.argmax()]
        for bat, bowl in luck
    ]
    assert pick_rates(problem, sides[:1], 40) == pytest.approx(
        np.bincount(np.ravel(best), minlength=15) / 40, abs=0.051
    )


def test_the_evolved_front_is_the_exact_one_and_its_knee_is_an_xi(run, tmp_path):
    pool = recent("England", 16)
    exact, evolved = (selector.front(pool, method=method) for method in ("exact", "nsga2"))
    for point in exact.front:
        assert any(
            all(own.objectives[k] > point.objectives[k] - 0.3 for k in point.objectives) for own in evolved.front
        )
    assert selector.front(pool) == evolved
    knee = selector.knee_xi(pool)
    assert_legal(knee, 20)
    assert names(knee) == {pick.name for pick in evolved.front[evolved.knee].players}
    assert "knee of a front" in run("xi", "RR", "--method", "nsga2").out


def test_four_objectives_a_plot_and_the_users_own_side(run, tmp_path):
    mine = [pick.id or pick.name for pick in selector.pick_xi(selector.team("UP Warriorz")).picks][::-1]
    arguments = ["front", "UP Warriorz", "--objectives", "win chance,risk,fielding,bowling", "--mine", ",".join(mine)]
    found = run(*arguments, "--plot", tmp_path / "front.svg", "--json").json
    assert all(point["objectives"]["win chance"] == point["win_probability"] for point in found["front"])
    assert (found["maximised"]["risk"], found["mine"]["breaks"]) == (False, [])
    assert "Your side" in (tmp_path / "front.svg").read_text()
    assert "sides on the front are better" in run("front", "UP Warriorz", "--mine", ",".join(mine)).out
    assert "not a sum" in run(*arguments, "--method", "exact").err
    assert "two to four" in run("front", "MI", "--objectives", "batting").err


def test_a_search_that_runs_out_of_time_says_so():
    pool = selector.team("India")
    for found in (
        selector.front(pool, seconds=1e-6),
        selector.front(pool, method="exact", seconds=1e-6),
        selector.squad(pool, seconds=1e-6),
    ):
        assert (found.finished, found.gap >= 0, "stopped by its time limit" in found.notes[-1]) == (False, True, True)
    lineup = selector.pick_xi(pool, seconds=1e-6)
    assert_legal(lineup, 20)
    assert lineup.proven.programme == (lineup.proven.gap == 0) != any("time limit" in note for note in lineup.notes)


def test_a_squad_has_cover_for_everyone(run):
    arguments = [
        "squad",
        MUMBAI,
        "--vs",
        "GT",
        "--vs",
        "CSK",
        "--size",
        16,
        "--include",
        "Topley",
        "--rule",
        "overseas in squad <= 5",
    ]
    found = run(*arguments, "--json").json
    members, pool = {player["id"] for player in found["players"]}, mumbai()
    squad = replace(pool, players=tuple(player for player in pool.players if player.id in members))
    assert (len(members), len(found["lineups"]), sum(p.overseas for p in squad.players) <= 5) == (16, 2, True)
    assert "Reece Topley" in {player.name for player in squad.players}
    for cover in found["cover"][:2] + found["cover"][-1:]:
        assert_legal(selector.pick_xi(squad.without(cover["id"])), 20)
    assert sum(player["plays"] for player in found["players"]) == pytest.approx(12, abs=0.2)
    assert found["thinnest"]["cost"] == max(cover["cost"] for cover in found["cover"])
    assert "Thinnest spot" in run(*arguments).out


def test_a_squad_needs_a_second_keeper():
    with pytest.raises(selector.NoLegalTeamError, match=r"exclude Jonny Bairstow.*a keeper"):
        selector.squad(mumbai(), exclude="Bairstow")


@pytest.fixture(scope="module")
def study():
    return selector.WhatIf(mumbai(), WANKHEDE)


def reserve_of(study):
    """A bowler who is not in the best side."""
    return next(player.name for player in mumbai().players if player.bowls and player.name not in names(study.best))


def test_an_outcome_and_a_pool_show_well_in_a_notebook(study):
    moved = study.score(selector.Scenario(name="<b>", swap={"Bumrah": (reserve := reserve_of(study))}))
    assert str(moved).startswith(f"<b>: In: {reserve}. Out: Jasprit Bumrah. {moved.change:+.1f} runs")
    assert moved._repr_html_().startswith("<p>&lt;b&gt;")
    assert reserve in set(moved.to_frame()["name"])
    assert repr(selector.team("MI")).startswith("<Pool of Mumbai Indians: ")


def test_a_chart_is_not_replaced_unasked(run, tmp_path):
    (tmp_path / "front.png").write_text("mine")
    assert "--overwrite" in run("front", "MI", "--plot", tmp_path / "front.png").err
    assert (tmp_path / "front.png").read_text() == "mine"


def test_the_best_side_typed_is_no_change(study):
    same = study.score([pick.name for pick in study.best.picks])
    assert (same.change, same.win_change, same.change_doubt, same.breaks, same.behind) == (0, 0, 0, (), 0)
    assert (same.match.seed, same.match.rules, same.as_of) == (0, study.best.match.rules, study.best.as_of)


@pytest.mark.parametrize(
    ("scenario", "fixture", "without"),
    [
        (Scenario(injure="Bumrah"), WANKHEDE, ["Bumrah"]),
        (Scenario(venue="Chepauk", bat="second"), Fixture("CSK", "Chepauk", "second"), []),
        (Scenario(against="KKR", par=150, spin=12), Fixture("KKR", "Wankhede", par=150, spin=12), []),
    ],
)
def test_a_changed_match_is_picked_afresh(study, scenario, fixture, without):
    outcome, lineup = study.score(scenario), selector.pick_xi(mumbai().without(*without), fixture)
    assert (outcome.objective, outcome.win_probability) == pytest.approx(
        (lineup.objective, lineup.win_probability), abs=0.1
    )
    assert outcome.breaks == ()


def test_form_is_in_runs_per_100_balls(league):
    """At the usual rate of scoring, which in a history of one league is that league's."""
    study = selector.WhatIf(selector.team("Owls"))
    same = [pick.name for pick in study.best.picks]
    bowler = next(pick.name for pick in study.best.picks[::-1] if pick.overs == 4)
    bowling, batting = (study.score(Scenario(xi=same, form={f"{bowler} {job}": 25})) for job in ("bowling", "batting"))
    assert bowling.change == pytest.approx(25 * 0.24, rel=0.2)
    assert 0 <= batting.change < 1
    assert study.score(Scenario(xi=same, form={bowler: -5})).change == pytest.approx(-5 * 0.24, rel=0.3)


def test_a_pitch_has_its_par_and_its_help():
    pool = selector.team("India")
    assert par_of(match_context(pool, Fixture(venue="Chepauk", par=141, spin=10), None)[0]) == pytest.approx(141)
    spin = [
        sum(p.overs for p in selector.pick_xi(pool, Fixture(spin=help)).picks if p.style == "spin")
        for help in (-25, 25)
    ]
    assert spin[0] + 4 <= spin[1]


def test_an_illegal_side_is_scored_and_told_what_it_breaks(study):
    batters = "Rohit, Jacks, Tilak, Suryakumar, Naman Dhir, Virat Kohli, Santner, Boult, Topley, Gleeson, Mujeeb"
    outcome = study.score(batters)
    assert set(outcome.breaks) == {
        "a keeper must play",
        "overseas <= 4 (a rule of the IPL)",
        "Virat Kohli is not in the pool",
    }
    assert (sum(pick.overs for pick in outcome.players), outcome.change < 0 < outcome.change_doubt) == (20, True)


def test_swaps_and_promotions_from_the_command_line(run):
    study = selector.WhatIf(mumbai())
    reserve, fifth = reserve_of(study), study.best.players[4].name
    changes = ("--swap", f"Bumrah={reserve}", "--promote", f"{fifth}=1", "--change", "par=200")
    (own,) = run("whatif", MUMBAI, *changes, "--json").json["scenarios"]
    assert (own["comes_in"], own["goes_out"]) == ([reserve], ["Jasprit Bumrah"])
    assert (own["players"][0]["name"], own["match"]["par"]) == (fifth, 200)
    assert "A turning pitch" in run("whatif", "MI", "--scenarios", EXAMPLES / "scenarios.toml").out
    for option, text, said in (
        ("--swap", "Bumrah", "equals sign"),
        ("--swap", "", "equals sign"),
        ("--swap", f"Bumrah={fifth}", "already"),
        ("--form", "Hardik=hot", "numbers"),
        ("--xi", "Rohit, Hardik", "eleven"),
        ("--change", "par=5000", "60 to 280"),
    ):
        assert said in run("whatif", MUMBAI, option, text).err


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("committee_squad", "Toss-ups: "),
        ("what_if_study", "Suryakumar at 7"),
        ("what_if", "Out: "),
        ("auction_day", "Purse left: "),
    ],
)
def test_the_examples_run(name, said, capsys):
    runpy.run_path(str(EXAMPLES / f"{name}.py"))
    assert said in capsys.readouterr().out


def test_a_sheet_of_values_is_taken_at_its_word(tmp_path):
    table = invented.sheet(np.random.default_rng(0), 14).drop(columns="id")
    plain = selector.pick_xi(invented.pool_of(table, tmp_path), rating="value")
    names = ["Tom Brown", "Tim Brown", "Virat Kohli", "John Root", "Joe Root", "Ali Khan", *table["name"][6:]]
    pool = invented.pool_of(table.assign(name=names), tmp_path)
    lineup, renamed = selector.pick_xi(pool, rating="value"), dict(zip(table["name"], names, strict=True))
    assert {pick.name for pick in lineup.picks} == {renamed[pick.name] for pick in plain.picks}
    assert lineup.notes == plain.notes
    with pytest.raises(selector.SelectorError, match="does not say who are seamers"):
        selector.pick_xi(pool, rating="value", rules="seamers >= 3")


def test_the_mend_for_a_role_is_a_count_that_works(tmp_path):
    table = invented.sheet(np.random.default_rng(0), 14)
    pool = invented.pool_of(table.assign(role=["keeper/batter", *["batter"] * 6, *["bowler"] * 7]), tmp_path)
    with pytest.raises(selector.NoLegalTeamError, match="the most that batters can be is 5"):
        selector.pick_xi(pool, rating="value", rules="batters >= 6")


@pytest.mark.parametrize("captain", ["Rohit Sharma", "Jasprit Bumrah"])
def test_the_one_captain_is_not_substituted(captain):
    pool = mumbai()
    lineup = selector.pick_xi(pool, rules=f"captain {captain}")
    assert captain not in (lineup.impact_player.name, lineup.impact_player.replaces_name)
    with pytest.raises(selector.NoLegalTeamError, match="captain Tilak"):
        selector.pick_xi(pool, rules=[f"captain {captain}", "captain Tilak"])


def test_changes_in_one_scenario_all_hold(study):
    first, second, *_ = (pick.name for pick in study.best.players)
    order = [pick.name for pick in study.score(Scenario(promote={first: 3, second: 5})).players]
    assert (order[2], order[4]) == (first, second)
    reserve = reserve_of(study)
    outcome = study.score(Scenario(injure=first, swap={"Bumrah": reserve}))
    assert ({first, "Jasprit Bumrah"} <= set(outcome.goes_out), reserve in outcome.comes_in) == (True, True)
    for scenario, said in (
        (Scenario(promote={first: 3, second: 3}), "of his own"),
        (Scenario(form={"Virat Kohli": 5}), "neither"),
    ):
        with pytest.raises(selector.SelectorError, match=said):
            study.score(scenario)
