"""Search boxes in a browser: every name finds its owner, and a fast typist loses no key and books no wrong sale."""

import pytest
from playwright.sync_api import expect

import selector
from tests.web.driving import PATIENCE, choose, figure, offers, press, running, search_box, settle, upload

pytestmark = [pytest.mark.browser, pytest.mark.xdist_group("web")]

CHENNAI, MUMBAI = "Chennai Super Kings", "Mumbai Indians"
ROLES = ["batter", "bowler", "keeper", "all-rounder", "bowler"]
STARS = ["Virat Singh", "Virat Kohli", "Jasprit Bumrah", "Sanju Samson"]
STRANGERS = [f"Zq{first}x Wq{second}z" for first in "abcdefghij" for second in "aeiou"]
LOTS = [*STARS, "Zoë Qzxñ", *STRANGERS]


@pytest.fixture(scope="module")
def sheet(tmp_path_factory):
    ids = {name: selector.search_players(name)[0].id for name in STARS}
    rows = [f"{name},{ids.get(name, '')},{ROLES[at % 5]},no,30 lakh" for at, name in enumerate(LOTS)]
    path = tmp_path_factory.mktemp("lots") / "list.csv"
    path.write_text("\n".join(["name,id,role,overseas,base price", *rows]), encoding="utf-8")
    return path


@pytest.fixture(scope="module")
def auction_app(tmp_path_factory):
    """Apart from the other tests' app, whose home must begin with no auction."""
    with running(tmp_path_factory.mktemp("searching")) as app:
        yield app
    assert app.errors.read_text() == ""


@pytest.fixture
def room(page, auction_app, sheet, tmp_path):
    """A new auction, open on the page."""
    auction_app.home.mkdir(exist_ok=True)
    room = selector.AuctionRoom.start(auction_app.home / f"{tmp_path.name}.db", sheet, team=MUMBAI)
    page.goto(f"{auction_app.url}/auction?log={room.path.name}")
    expect(search_box(page, "On the block")).to_have_value(f"{LOTS[0]} · batter · lot 1")
    expect(search_box(page, "On the block")).to_be_focused()
    return room


def sales(room):
    return {lot.row_name: (lot.team, lot.price) for lot in room.status().lots if lot.team}


def test_teams_and_grounds_are_found_by_any_of_their_names(page):
    page.goto("/")
    expect(offers(page, "Team", "India").first).to_have_text("India")
    expect(page.get_by_role("option", name=f"{MUMBAI} · IPL")).to_be_visible()
    expect(offers(page, "Team", "rcb women").first).to_have_text("Royal Challengers Bengaluru Women · WPL")
    expect(offers(page, "Team", "Kings XI")).to_have_text(["Punjab Kings · IPL"])
    expect(offers(page, "Ground", "MCG")).to_have_text(["Melbourne Cricket Ground"])
    expect(search_box(page, "Team")).to_have_value("India")
    for label, typed in (("Team", "CSK"), ("Opponent", "mi"), ("Ground", "Chepauk")):
        choose(page, label, typed)
    expect(page.locator("h1")).to_have_text(f"{CHENNAI} v {MUMBAI}")
    expect(page.locator(".subtitle")).to_contain_text("MA Chidambaram Stadium")


def test_a_list_can_be_browsed_to_its_end_by_mouse(page):
    page.goto("/")
    search_box(page, "Team").click()
    last = page.get_by_role("option").nth(len(selector.menu().teams) - 1)
    page.get_by_role("option").first.hover()
    while not last.count():
        page.get_by_role("option").last.scroll_into_view_if_needed()
    page.get_by_role("option", name="England", exact=True).click()
    expect(page.locator("h1")).to_contain_text("England v")


@pytest.mark.parametrize("delay", [0, 30, 70])
def test_enter_and_tab_wait_for_the_list_that_answers_the_text(page, delay):
    page.goto("/")
    expect(offers(page, "Team", "Australia").first).to_have_text("Australia")
    search_box(page, "Team").select_text()
    page.keyboard.type("CSK\n", delay=delay)
    page.keyboard.press("Tab")
    page.keyboard.type("KKR", delay=delay)
    page.keyboard.press("Tab")
    page.keyboard.type("Chepauk\n", delay=delay)
    expect(page.locator("h1")).to_have_text(f"{CHENNAI} v Kolkata Knight Riders")
    expect(page.locator(".subtitle")).to_contain_text("MA Chidambaram Stadium")


def test_the_rankings_find_players_and_countries(page):
    listed, field = page.locator("td a.name"), page.get_by_label("Find a player")
    page.goto("/players")
    choose(page, "Competition", "Indian Premier League")
    ranking = selector.rank(competition="ipl")
    expect(page.locator(".subtitle")).to_contain_text(f"Data to {ranking.data_to}")
    for typed, name in (
        ("Jasprit Bumrah", "Jasprit Bumrah"),
        ("Virat", "Virat Kohli"),
        ("jj BUMRAH", "Jasprit Bumrah"),
    ):
        field.clear()
        field.press_sequentially(typed)
        expect(listed.first).to_have_text(name)
        expect(field).to_have_value(typed)
    field.fill("New Zealand")
    expect(listed).to_have_text([player.name for player in ranking.players if player.country == "New Zealand"][:25])
    field.clear()
    expect(listed).to_have_text([player.name for player in ranking.players[:25]])


@pytest.mark.parametrize("name", ["Smriti Mandhana", "Sachin Tendulkar"])
def test_a_player_outside_the_ranking_has_a_link_to_a_page(page, name):
    page.goto("/players")
    page.get_by_label("Find a player").fill(name)
    expect(page.get_by_text("Nobody in this ranking fits.")).to_be_visible()
    page.get_by_role("region", name="Outside this ranking").get_by_role("link", name=name).click()
    form = selector.form(name)
    expect(page.locator("h1")).to_have_text(name)
    expect(figure(page, "Matches")).to_have_text(str(sum(year.matches for year in form.years)))
    expect(page.locator(".title").first).to_contain_text(f"Data to {form.data_to}")
    settle(page)
    expect(page.locator(".error:visible")).to_have_count(0)


def test_a_players_heading_says_how_he_bats_and_bowls(page):
    page.goto(f"/players/{selector.search_players('Axar Patel')[0].id}")
    expect(page.locator(".subtitle").first).to_contain_text("India, left-hand bat, left-arm finger spin, born 1994.")


def test_an_auctions_team_and_a_sheets_rows_are_found_by_other_names(page, sheet):
    page.goto("/auction?new=true")
    choose(page, "Your team", "SRH")
    expect(search_box(page, "Your team")).to_have_value("Sunrisers Hyderabad")
    press(page, "Upload the auction list")
    upload(page, sheet)
    choose(page, "Check or correct a match", "JJ Bumrah")
    expect(page.get_by_role("group", name="Jasprit Bumrah")).to_be_visible()
    expect(offers(page, "Level", "big bash").first).to_have_text("BBL")
    page.keyboard.press("Escape")
    expect(search_box(page, "Level")).to_have_value("Club, or as the sheet says")


class TestTheAuctionRoom:
    @pytest.fixture
    def page(self, browser):
        with browser.new_page() as page:
            page.set_default_timeout(PATIENCE)
            yield page

    def test_a_lot_is_found_by_any_name_or_its_number(self, page, room):
        for typed, lot in (("Virat", 2), ("JJ Bumrah", 3), ("zoe qzxn", 5), ("#12", 12), ("4", 4)):
            expect(offers(page, "On the block", typed).first).to_contain_text(f"{LOTS[lot - 1]} · ")
        assert offers(page, "On the block", "zq").count() < len(STRANGERS)

    @pytest.mark.parametrize("delay", [0, 30, 70])
    def test_sales_typed_without_a_pause_are_booked_as_typed(self, page, room, delay):
        page.keyboard.type("Jasprit Bumrah\n9cr\nCSK\n#12\n45 lakh\nrr\n\n50 lakh\nkolk\nSamso", delay=delay)
        expect(page.locator(".subtitle")).to_contain_text("3 sold")
        expect(search_box(page, "On the block")).to_have_value("Samso")
        assert sales(room) == {
            "Jasprit Bumrah": (CHENNAI, 90_000_000),
            LOTS[11]: ("Rajasthan Royals", 4_500_000),
            LOTS[12]: ("Kolkata Knight Riders", 5_000_000),
        }

    def test_enter_never_books_from_the_list_of_an_earlier_text(self, page, room):
        page.get_by_label("Price", exact=True).fill("1cr")
        expect(offers(page, "Sold to", "Delhi")).to_have_text(["Delhi Capitals"])
        search_box(page, "Sold to").select_text()
        page.keyboard.type("CSK\n")
        expect(page.locator(".subtitle")).to_contain_text("1 sold")
        assert sales(room) == {LOTS[0]: (CHENNAI, 10_000_000)}

    @pytest.mark.parametrize("doubtful", ["Kings", "Royal", "Chenai"])
    def test_an_ambiguous_or_misspelt_buyer_must_be_chosen_from_the_list(self, page, room, doubtful):
        page.keyboard.type(f"Kohli\n2cr\n{doubtful}\n\n")
        expect(page.locator(f"[data-for={doubtful}]")).to_be_visible()
        expect(page.get_by_text("Type more, or choose with ↓ and Enter.")).to_be_visible()
        first = page.get_by_role("option").first.inner_text()
        assert sales(room) == {}
        page.keyboard.press("ArrowDown")
        page.keyboard.press("Enter")
        expect(page.locator(".subtitle")).to_contain_text("1 sold")
        assert sales(room) == {"Virat Kohli": (first, 20_000_000)}
