"""An auction day in a browser, with the command line at the same log."""

import pytest
from playwright.sync_api import expect

import selector
from tests.web.driving import choose, figure, press, running, select, settle, type_into, upload

pytestmark = [pytest.mark.browser, pytest.mark.xdist_group("web")]

OURS, THEIRS = "Mumbai Indians", "UP Warriorz"
ROLES = ["batter", "bowler", "keeper", "all-rounder", "bowler"]
NAMES = ["<b>Bold</b> Qzx", *(f"Zq{first}x Wq{second}z" for first in "abcdefgh" for second in "aeiou")]


@pytest.fixture
def sheet(tmp_path):
    rows = [f"{name},{ROLES[at % 5]},no,30 lakh" for at, name in enumerate(["Deepti Sharma", *NAMES])]
    (path := tmp_path / "list.csv").write_text("\n".join(["name,role,overseas,base price", *rows]))
    return path


def purse(page, team):
    return page.get_by_role("region", name="The purses").locator("tr", has_text=team).locator("td").nth(1)


def expect_price(page, log, name):
    room = selector.AuctionRoom(log)
    limit = room.bid(name).walk_away
    expect(page.locator(".podium h2")).to_have_text(name)
    expect(figure(page, "Walk away above")).to_have_text(room.money(limit) if limit else "Do not bid")


def test_an_auction_day(page, app, sheet, run):
    log = app.home / "auction.db"
    page.goto("/auction")
    select(page, "Rules", "the WPL 2026")
    choose(page, "Your team", OURS)
    press(page, "Upload the auction list")
    upload(page, sheet)
    press(page, "Use these players")
    type_into(page, THEIRS, "9cr")
    press(page, "Open the room")
    expect(page.locator("h1")).to_have_text(f"{OURS} at the WPL 2026")
    expect_price(page, log, "Deepti Sharma")

    # By touch: the price, and the team.
    page.get_by_label("Price", exact=True).fill("12cr")
    press(page, THEIRS)
    expect(page.locator(".error:visible")).to_contain_text("12 cr is more than the 9 cr in UP Warriorz's purse")
    expect(page.get_by_label("Price", exact=True)).to_have_value("12cr")
    page.get_by_label("Price", exact=True).fill("3.2")
    page.locator(".units").get_by_role("button", name="cr").click()
    press(page, THEIRS)
    expect(purse(page, THEIRS)).to_have_text("5.8 cr")
    expect_price(page, log, NAMES[0])
    press(page, THEIRS)
    expect(page.locator(".error:visible")).to_have_text("Give the price first, and then the buyer.")

    page.get_by_role("button", name="Unsold").dblclick()
    expect(page.locator(".subtitle")).to_have_text("1 sold, 1 unsold, 40 to come.")

    # By keyboard alone: the name, the price, the team.
    expect(page.get_by_role("combobox", name="On the block")).to_be_focused()
    for typed, field in ((NAMES[7], "Price"), ("50 lakh", "Sold to"), ("Mumbai", "On the block")):
        page.keyboard.type(typed)
        if field != "Sold to":
            page.locator(".offer[aria-selected=true]", has_text=typed).wait_for()
        page.keyboard.press("Enter")
        expect(page.get_by_label(field, exact=True).and_(page.locator("input"))).to_be_focused()
    expect(purse(page, OURS)).to_have_text("14.5 cr")
    sold = run("auction", "status", "--log", log, "--json").json["lots"]
    assert [(lot["row_name"], lot["team"], lot["price"]) for lot in sold if lot["team"]] == [
        ("Deepti Sharma", THEIRS, 32_000_000),
        (NAMES[7], OURS, 5_000_000),
    ]

    assert run("auction", "sell", NAMES[8], THEIRS, "80 lakh", "--log", log).status == 0
    expect(purse(page, THEIRS)).to_have_text("5 cr")
    expect(page.locator(".podium h2")).to_have_text(NAMES[9])
    press(page, "Undo")
    expect(purse(page, THEIRS)).to_have_text("5.8 cr")
    expect_price(page, log, NAMES[8])

    page.reload()
    expect_price(page, log, NAMES[8])
    planned = [pick.name for pick in selector.AuctionRoom(log).plan().lineup.picks]
    expect(page.get_by_role("region", name="The best XI within reach").locator(".name")).to_have_text(planned)
    page.set_viewport_size({"width": 768, "height": 1024})
    settle(page)
    assert page.evaluate("document.documentElement.scrollWidth") <= 768

    page.goto("/auction?log=../errors.txt")
    expect(page.locator(".error:visible")).to_have_text("There is no auction log called '../errors.txt'.")
    press(page, "Start another auction")
    press(page, "Open the room")
    expect(page.locator(".subtitle")).to_contain_text("0 sold")
    assert selector.AuctionRoom(log).revision == 5 and (app.home / "auction-2.db").exists()


def test_a_sale_outlasts_the_server(browser, sheet, tmp_path):
    log = tmp_path / "elsewhere.db"
    selector.AuctionRoom.start(log, sheet, league="wpl", team=OURS)
    with browser.new_page() as page:
        with running(tmp_path, "--log", log) as first:
            page.goto(f"{first.url}/auction")
            press(page, "At base")
            expect(page.get_by_label("Price", exact=True)).to_have_value("30 lakh")
            press(page, THEIRS)
            expect(purse(page, THEIRS)).to_have_text("14.7 cr")
            first.process.kill()
        with running(tmp_path, "--log", log) as second:
            page.goto(f"{second.url}/auction")
            expect(purse(page, THEIRS)).to_have_text("14.7 cr")
            expect(page.locator(".podium h2")).to_have_text(NAMES[0])
