"""Picking sides, squads and trade-offs in a browser. What is on the screen must be what Python gives."""

import csv

import openpyxl
import pytest
from playwright.sync_api import expect

import selector
from selector.cricket.lineup import percent
from selector.reports.text import signed
from tests.web.driving import choose, download, figure, order, press, select, settle

pytestmark = [pytest.mark.browser, pytest.mark.xdist_group("web")]

AUSTRALIA = selector.Fixture("Australia")


def names(picks):
    return [pick.name for pick in picks]


def add_rule(page, rule):
    page.get_by_label("Add a rule").fill(rule)
    page.keyboard.press("Enter")


def test_the_first_screen_needs_no_set_up_and_downloads_what_it_shows(page, tmp_path):
    best = selector.pick_xi(selector.team("India"), AUSTRALIA)
    page.goto("/")
    expect(order(page)).to_have_text(names(best.picks))
    expect(figure(page, "Chance of winning")).to_have_text(percent(best.win_probability))
    expect(page.locator(".chart:has(svg) h2")).to_have_count(3)
    expect(page.get_by_role("region", name="Close calls").locator(".name")).to_have_text(names(best.close_calls))

    rows = list(csv.DictReader(download(page, "CSV").path().read_text("utf-8-sig").splitlines()))
    assert [row["Player"] for row in rows] == names(best.picks)
    download(page, "Excel").save_as(tmp_path / "side.xlsx")
    cells = {cell for sheet in openpyxl.load_workbook(tmp_path / "side.xlsx") for row in sheet.values for cell in row}
    assert set(names(best.picks)) <= cells
    printed = download(page, "Page to print")
    assert "india-v-australia" in printed.suggested_filename and "<svg" in printed.path().read_text("utf-8")


def test_the_chosen_match_is_played_and_outlasts_a_reload(page):
    fixture = selector.Fixture("Chennai Super Kings", "Wankhede", bat="second")
    best = selector.pick_xi(selector.team("Mumbai Indians"), fixture, rating="ball")
    page.goto("/")
    choose(page, "Team", "Mumbai Indians")
    expect(page.locator("h1")).to_have_text("Mumbai Indians v an average side")
    choose(page, "Opponent", "Chennai")
    choose(page, "Ground", "Wankhede")
    select(page, "Toss", "Chasing")
    select(page, "Rating", "ball")
    for _ in range(2):
        expect(page.locator(".small-print")).to_contain_text("Rating: ball")
        expect(order(page)).to_have_text(names(best.picks))
        expect(figure(page, "Chance of winning")).to_have_text(percent(best.win_probability))
        expect(page.locator("tr", has_text="Impact Player")).to_contain_text(best.impact_player.name)
        page.reload()
    choose(page, "Team", "Australia Women")
    select(page, "Format", "ODI")
    expect(page.locator(".subtitle")).to_contain_text("Women's ODI, a neutral venue")


def test_moves_and_swaps_by_keyboard_show_what_they_cost(page):
    what_if = selector.WhatIf(selector.team("India"), AUSTRALIA)
    best, verdict = names(what_if.best.picks), page.locator(".verdict")
    page.goto("/")
    page.get_by_label(f"Move {best[0]} down").focus()
    for step in (1, 2):
        page.keyboard.press("Enter")
        expect(order(page).nth(step)).to_have_text(best[0])
        expect(page.get_by_label(f"Move {best[0]} down")).to_be_focused()
    moved = what_if.score([*best[1:3], best[0], *best[3:]])
    expect(verdict).to_contain_text(f"{signed(moved.change)} runs, {signed(100 * moved.win_change)}% to win")

    press(page, "Back to the best")
    expect(order(page)).to_have_text(best)
    keeper = next(pick.name for pick in what_if.best.picks if pick.keeper)
    bowler = next(p.name for p in selector.team("India").players if p.role == "bowler" and p.name not in best)
    press(page, f"Swap {keeper}")
    choose(page, "Who comes in?", bowler)
    swapped = what_if.score(selector.Scenario(swap={keeper: bowler}))
    expect(order(page)).to_have_text(names(swapped.players))
    expect(verdict).to_contain_text(f"{signed(swapped.change)} runs")
    expect(figure(page, "Chance of winning")).to_have_text(percent(swapped.win_probability))
    expect(verdict).to_contain_text("a keeper must play")


def test_locks_drops_and_rules_bind_and_a_clash_is_named(page):
    india = selector.team("India")
    best = names(selector.pick_xi(india, AUSTRALIA).picks)
    spare, rules = next(p.name for p in india.players if p.name not in best), page.get_by_label("Your rules")
    page.goto("/")
    press(page, f"Drop {best[0]}")
    expect(page.get_by_label(f"Drop {best[0]}")).to_have_attribute("aria-pressed", "true")
    press(page, f"Lock in {spare}")
    expect(order(page)).to_have_text(names(selector.pick_xi(india, AUSTRALIA, exclude=best[0], include=spare).picks))

    add_rule(page, "wizards >= 2")
    expect(page.locator(".error:visible")).to_contain_text("Unknown group 'wizards'")
    expect(page.get_by_label("Add a rule")).to_have_value("wizards >= 2")
    expect(rules.locator("li")).to_have_count(2)

    add_rule(page, "spinners >= 5; spinners <= 1")
    expect(rules.locator(".clash span")).to_have_text(["spinners >= 5", "spinners <= 1"])
    expect(page.locator(".error:visible")).to_contain_text("To fix it")
    expect(page.locator(".order")).to_be_hidden()
    press(page, "Remove the rule spinners >= 5")
    expect(page.locator(".order")).to_be_visible()
    expect(page.locator(".error:visible")).to_have_count(0)


@pytest.mark.parametrize("path", ["/", "/squad", "/trade-offs"])
def test_a_rule_that_a_note_suggests_is_added_by_its_button(page, path):
    page.goto(path)
    press(page, "Add the rule 'lapsed <= 2'")
    expect(page.get_by_label("Remove the rule lapsed <= 2")).to_be_focused()
    expect(page.get_by_text("Rules: lapsed <= 2.")).to_be_visible()
    expect(page.get_by_role("button", name="Add the rule 'lapsed <= 2'")).to_have_count(0)


def test_a_squad_is_chosen_for_a_series(page):
    squad = selector.squad(selector.team("India"), [AUSTRALIA, selector.Fixture("England")], size=16)
    page.goto("/squad")
    press(page, "Add a match to the series")
    choose(page, "Against", "England")
    press(page, "Add the match")
    select(page, "Squad of", "16")
    expect(page.locator("h1")).to_have_text("India: a squad of 16")
    expect(figure(page, "Matches")).to_have_text("2")
    expect(page.locator("table").first.locator("td:first-child")).to_have_text(names(squad.players))
    expect(page.get_by_role("region", name="The depth chart").locator("svg")).to_contain_text(squad.thinnest.name)


def test_a_point_of_the_front_shows_its_team(page):
    found = selector.front(selector.team("India"), AUSTRALIA)
    page.goto("/trade-offs")
    expect(order(page)).to_have_text(names(found.front[found.knee].players))
    settle(page)
    page.locator(f"[data-point='{len(found.front) - 1}']").click()
    expect(order(page)).to_have_text(names(found.front[-1].players))
    settle(page)
    page.locator("[data-point='0']").press("Enter")
    expect(order(page)).to_have_text(names(found.front[0].players))
    press(page, "Next")
    expect(order(page)).to_have_text(names(found.front[1].players))
    select(page, "Against", "risk")
    expect(page.locator(".tile .label")).to_have_text(["Batting", "Risk", "To win"])
    select(page, "Weigh", "risk")
    expect(page.locator(".tile .label")).to_have_text(["Risk", "Batting", "To win"])


@pytest.mark.parametrize("path", ["/", "/players", "/uncapped"])
def test_nothing_spills_off_a_tablet(page, path):
    page.set_viewport_size({"width": 768, "height": 1024})
    page.goto(path)
    page.locator("main :is(td, .empty)").first.wait_for()
    settle(page)
    spilling = "[...document.querySelectorAll('html, nav, .scrolls')].filter(e => e.scrollWidth > e.clientWidth).length"
    assert page.evaluate(spilling) == 0
