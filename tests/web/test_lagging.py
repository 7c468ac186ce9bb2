"""What is typed while the page is behind the server is still there, and still counts, once it has caught up."""

import pytest
from playwright.sync_api import expect

import selector
from selector.cricket.money import CRORE, LAKH
from tests.web.driving import PATIENCE, lagging, press, running, select, text_field, type_into, upload

pytestmark = [pytest.mark.browser, pytest.mark.xdist_group("web")]

MUMBAI, DELHI = "Mumbai Indians", "Delhi Capitals"
ROLES = ["batter", "bowler", "keeper", "all-rounder", "bowler"]
NAMES = ["Deepti Sharma", *(f"Zq{first}x Wq{second}z" for first in "abcdefgh" for second in "aeiou")]


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    """Apart from the other tests' app, whose home must begin with no auction."""
    with running(tmp_path_factory.mktemp("lagging")) as app:
        app.home.mkdir(exist_ok=True)
        yield app
    assert app.errors.read_text() == ""


@pytest.fixture
def page(browser, app):
    with browser.new_page(base_url=app.url) as page:
        page.set_default_timeout(PATIENCE)
        faults = []
        page.on("pageerror", faults.append)
        yield page
    assert faults == []


@pytest.fixture
def sheet(tmp_path):
    rows = [f"{name},{ROLES[at % 5]},no,30 lakh" for at, name in enumerate(NAMES)]
    (path := tmp_path / "list.csv").write_text("\n".join(["name,role,overseas,base price", *rows]))
    return path


@pytest.fixture
def room(page, app, sheet, tmp_path):
    """A new auction with no team chosen, open on the page."""
    room = selector.AuctionRoom.start(app.home / f"{tmp_path.name}.db", sheet, league="wpl")
    page.goto(f"/auction?log={room.path.name}")
    expect(page.locator(".subtitle")).to_contain_text("0 sold")
    return room


def test_a_purse_outlasts_a_change_of_rules(page):
    page.goto("/auction?new=true")
    type_into(page, "Punjab Kings", "50cr")  # which the WPL must ignore
    with lagging(page):
        select(page, "Rules", "the WPL 2026")
        type_into(page, DELHI, "9.")
    expect(text_field(page, "UP Warriorz")).to_be_visible()
    expect(text_field(page, "Punjab Kings")).to_be_hidden()
    page.keyboard.type("5cr")
    expect(text_field(page, DELHI)).to_have_value("9.5cr")
    press(page, "Open the room")
    expect(page.get_by_role("region", name="The purses").locator("tr", has_text=DELHI)).to_contain_text("9.5 cr")


def test_rules_typed_one_after_another_are_all_kept(page):
    page.goto("/")
    expect(page.locator(".order")).to_be_visible()
    with lagging(page):
        type_into(page, "Add a rule", "spinners >= 1\nseamers >= 2\nkeepers")
    expect(page.get_by_label("Your rules").locator("span")).to_have_text(["spinners >= 1", "seamers >= 2"])
    expect(text_field(page, "Add a rule")).to_have_value("keepers")


def test_a_refused_rule_comes_back_before_the_next(page):
    page.goto("/")
    expect(page.locator(".order")).to_be_visible()
    with lagging(page):
        type_into(page, "Add a rule", "wizards >= 2")
        press(page, "Add the rule")
        type_into(page, "Add a rule", "keepers")
    expect(text_field(page, "Add a rule")).to_have_value("wizards >= 2; keepers")
    page.keyboard.type(" >= 1")
    expect(text_field(page, "Add a rule")).to_have_value("wizards >= 2; keepers >= 1")


def test_a_name_outlasts_a_second_reading_of_the_sheet(page, sheet):
    page.goto("/auction?new=true")
    select(page, "Rules", "the WPL 2026")
    press(page, "Upload the auction list")
    upload(page, sheet)
    expect(page.get_by_role("button", name="Use these players")).to_be_visible()
    first_reading = page.get_by_role("dialog").locator("[aria-busy] p").first.element_handle()
    with lagging(page):
        select(page, "Unit", "Lakh")
        type_into(page, "Check or correct a match", "Deep")
    first_reading.wait_for_element_state("hidden")
    page.keyboard.type("ti")
    expect(text_field(page, "Check or correct a match")).to_have_value("Deepti")
    page.keyboard.press("Enter")
    expect(page.get_by_role("group", name=NAMES[0])).to_be_visible()


@pytest.mark.parametrize(("pressed", "count"), [(MUMBAI, "1 sold"), ("Unsold", "1 unsold")])
def test_the_next_price_outlasts_the_recording_of_the_last_lot(page, room, pressed, count):
    type_into(page, "Price", "1cr")
    with lagging(page):
        press(page, pressed)
        type_into(page, "Price", "2.")
    expect(page.locator(".subtitle")).to_contain_text(count)
    page.keyboard.type("5cr")
    expect(text_field(page, "Price")).to_have_value("2.5cr")
    press(page, DELHI)
    expect(page.locator(".subtitle")).to_contain_text("39 to come")
    assert [(lot.row_name, lot.price) for lot in room.status().lots if lot.team == DELHI] == [(NAMES[1], 2.5 * CRORE)]


def test_a_sale_at_the_base_price_needs_no_pause(page, room):
    with lagging(page):
        press(page, "At base")
        press(page, DELHI)
    expect(page.locator(".subtitle")).to_contain_text("1 sold")
    assert room.status().lots[0].price == 30 * LAKH


def test_a_price_refused_for_one_buyer_is_kept_for_another(page, room):
    room.sell("#2", DELHI, "9cr")
    expect(page.locator(".subtitle")).to_contain_text("1 sold")
    type_into(page, "Price", "8cr\nDelhi\n")
    expect(page.locator(".error:visible")).to_contain_text("8 cr is more than")
    expect(text_field(page, "Price")).to_have_value("8cr")
    page.keyboard.type("Mumbai\n")
    expect(page.locator(".subtitle")).to_contain_text("2 sold")
    assert (room.status().lots[0].team, room.status().lots[0].price) == (MUMBAI, 8 * CRORE)


def test_a_team_outlasts_a_sale_made_elsewhere(page, room):
    type_into(page, "Your team", "Mum")
    room.sell("#1", DELHI, "1cr")
    expect(page.locator(".subtitle")).to_contain_text("1 sold")
    expect(text_field(page, "Your team")).to_have_value("Mum")
    page.keyboard.type("bai\n")
    expect(page.locator("h1")).to_have_text(f"{MUMBAI} at the WPL 2026")


def test_a_price_is_not_carried_over_from_a_lot_sold_elsewhere(page, room):
    type_into(page, "Price", "1cr")
    expect(text_field(page, "Price")).to_have_value("1cr")
    room.sell("#1", DELHI, "1cr")
    expect(page.locator(".subtitle")).to_contain_text("1 sold")
    expect(text_field(page, "Price")).to_have_value("")
