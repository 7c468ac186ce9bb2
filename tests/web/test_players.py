"""Rankings, a player's page, an uncapped player's role, and the user's own sheets."""

import pytest
from playwright.sync_api import expect

import selector
from selector.reports.text import signed
from tests.web.driving import choose, figure, order, press, select, upload

pytestmark = [pytest.mark.browser, pytest.mark.xdist_group("web")]

MARKUP = "<img src=x onerror=alert(1)> {{ 7*7 }} `${7*7}`"
ROLES = ["keeper", *["batter"] * 4, "all-rounder", *["bowler"] * 4]


def test_rankings_sort_and_lead_to_a_players_page(page):
    ranked = selector.rank(competition="ipl", rating="pagerank").players
    listed = page.locator("td a.name")
    page.goto("/players")
    choose(page, "Competition", "IPL")
    select(page, "Rating", "pagerank")
    expect(listed).to_have_text([player.name for player in ranked[:25]])
    page.evaluate("() => { window.sent = []; socket.onAnyOutgoing((_, event) => sent.push(JSON.stringify(event))); }")
    page.get_by_role("columnheader", name="Bowling").press("Enter")
    assert sum("sortBy" in event for event in page.evaluate("sent")) == 1  # a second would reverse the order
    expect(listed.first).to_have_text(max(ranked, key=lambda player: player.bowling_rate).name)
    page.get_by_label("Find a player").fill("bumrah")
    expect(listed).to_have_text(["Jasprit Bumrah"])

    listed.click()
    expect(figure(page, "Runs a match")).to_have_text(signed(next(p.value for p in ranked if "Bumrah" in p.name)))
    expect(page.locator(".chart:has(svg) h2")).to_contain_text(["Form", "By phase", "Runs, if", "Wickets, if"])
    alike = [player.name for player in selector.similar("JJ Bumrah", format="t20").players]
    expect(page.get_by_role("region", name="Similar players").locator("a")).to_have_text(alike)


def test_an_unknown_player_is_a_sentence(page):
    page.goto("/players/zzzzqqqq")
    expect(page.locator(".error:visible")).to_contain_text("'zzzzqqqq' is not a player in the match records.")


def test_an_uncapped_players_figures_give_his_role(page):
    typed = {"Name": MARKUP, "Matches": "20", "Innings": "25", "Overs": "70.4", "Runs conceded": "400", "Wickets": "31"}
    page.goto("/uncapped")
    for label, value in typed.items():
        page.get_by_label(label, exact=True).fill(value)
    select(page, "Bowls", "Spin")
    press(page, "Find the role")
    expect(page.locator(".error:visible")).to_have_text(f"{MARKUP} cannot have more innings than matches.")

    page.get_by_label("Innings").fill("6")
    page.keyboard.press("Enter")
    figures = {"matches": 20, "innings": 6, "overs": "70.4", "runs_conceded": 400, "wickets": 31, "style": "spin"}
    (advice,) = selector.role(figures, competition="t20i").players
    expect(figure(page, "Role")).to_have_text(advice.role.capitalize())
    expect(page.locator("td:first-child")).to_have_text([player.name for player in advice.neighbours])
    expect(page.locator("h1")).to_have_text(MARKUP)


def test_a_sheet_is_read_settled_and_picked_from(page, tmp_path):
    strangers = [MARKUP, "=1+1", '"Quill, Zed"', *(f"Zq{letter}x Wq{letter}z" for letter in "abcdefg")]
    rows = [f"{name},{role},{at + 1}" for at, (name, role) in enumerate(zip(strangers, ROLES, strict=True))]
    sheet, stray = tmp_path / "club.csv", tmp_path / "notes.pdf"
    sheet.write_text("\n".join(["Who we have,role,value", *rows, "Rashid Khan,bowler,20", "Zqyx Wqyz,batter,0"]))
    stray.write_text("not a sheet")
    page.goto("/")
    press(page, "Upload a sheet")
    upload(page, stray)
    expect(page.locator(".error:visible")).to_contain_text("That was not taken.")
    upload(page, sheet)
    expect(page.locator(".error:visible")).to_contain_text("club.csv has no column headed 'name'")
    page.get_by_label("Column").fill("Who we have=name")
    page.keyboard.press("Tab")

    doubtful = next(p for p in selector.players(sheet, columns={"Who we have": "name"}).players if p.candidates)
    meant = doubtful.candidates[0]
    page.get_by_role("group", name="Rashid Khan").get_by_role("button", name=meant.detail).click()
    press(page, "Use these players")
    expect(page.locator(".order").get_by_role("link", name="Rashid Khan")).to_be_visible()
    expect(page.locator("h1")).to_have_text("club v an average side")
    assert meant.id in page.locator(".order a").get_attribute("href")

    select(page, "Rating", "value")
    expect(figure(page, "Value")).to_have_text(str(sum(range(1, 11)) + 20))
    press(page, f"Swap {MARKUP}")
    page.get_by_role("dialog").get_by_role("button", name="Zqyx Wqyz").click()
    expect(page.locator(".verdict")).to_contain_text("-1 in value")
    press(page, f"Lock in {MARKUP}")
    expect(order(page).filter(has_text=MARKUP)).to_have_count(1)
    press(page, "Move Quill Zed down")
    expect(page.locator(".verdict")).to_contain_text("0 in value")
    expect(page.locator("img")).to_have_count(0)
