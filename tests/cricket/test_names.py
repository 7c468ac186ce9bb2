"""Players, teams and grounds as people type them, on the default model."""

import pytest

import selector
from selector.cricket.errors import AmbiguousNameError, UnknownNameError
from selector.cricket.formats import Gender
from selector.cricket.names import Entry, person_fit, words
from selector.history import catalogue
from selector.history.teams import find_venue
from selector.ratings.shelf import load_model


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("Jasprit Bumrah", "JJ Bumrah"),
        (" bumrah ", "JJ Bumrah"),
        ("J. Bumrah", "JJ Bumrah"),
        ("462411B3", "JJ Bumrah"),
        ("Rohit Sharma", "RG Sharma"),
        ("rohit", "RG Sharma"),
        ("Trent Boult", "TA Boult"),
        ("SKY", "SA Yadav"),
        ("Tilák", "Tilak Varma"),
    ],
)
def test_a_player_is_found_within_the_pool(typed, name):
    pool = selector.team("MI")
    assert pool.players[pool.index(typed)].name == name


def test_an_ambiguous_name_gets_the_candidates():
    with pytest.raises(AmbiguousNameError) as error:
        selector.team("MI").index("Sharma")
    assert sorted(candidate.split(" (")[0] for candidate in error.value.candidates) == ["KV Sharma", "RG Sharma"]


@pytest.mark.parametrize(
    ("typed", "offered"), [("Jasprit Bumra", "JJ Bumrah"), ("Rahul Sharma", "RG Sharma"), ("Boutl", "TA Boult")]
)
def test_a_near_miss_is_offered_and_never_taken(typed, offered):
    with pytest.raises(UnknownNameError, match=offered):
        selector.team("MI").index(typed)


def test_the_star_is_not_confused_with_his_namesake():
    with pytest.raises(AmbiguousNameError, match="RG Sharma"):
        selector.stats("Rohit Sharma")
    assert selector.stats("Rohit Sharma", competition="ipl").name == "RG Sharma"
    with pytest.raises(AmbiguousNameError) as error:
        selector.stats("Harmeet Singh", competition="ipl")
    assert len(error.value.candidates) == 2


@pytest.mark.parametrize(
    ("typed", "name", "gender"),
    [
        ("csk", "Chennai Super Kings", "male"),
        ("Chennai", "Chennai Super Kings", "male"),
        ("Kings XI Punjab", "Punjab Kings", "male"),
        ("Royal Challengers Bangalore", "Royal Challengers Bengaluru", "male"),
        ("australia", "Australia", "male"),
        ("India Women", "India", "female"),
        ("UP Warriorz", "UP Warriorz", "female"),
    ],
)
def test_a_team_is_found_by_any_of_its_names(typed, name, gender):
    pool = selector.team(typed)
    assert (pool.name, pool.gender) == (name, gender)


def test_an_opponent_is_looked_for_in_the_same_competition_first():
    assert selector.team("Delhi").competition == "smat"
    assert selector.team("Delhi", competition="ipl").name == "Delhi Capitals"


@pytest.mark.parametrize(
    ("typed", "name", "country"),
    [
        ("Chepauk", "MA Chidambaram Stadium", "India"),
        ("wankhede stadium, mumbai", "Wankhede Stadium", "India"),
        ("Feroz Shah Kotla", "Arun Jaitley Stadium", "India"),
        ("Lords", "Lord's", "England"),
        ("The Oval", "Kennington Oval", "England"),
        ("MCG", "Melbourne Cricket Ground", "Australia"),
        ("sri lanka", "Sri Lanka", "Sri Lanka"),
        ("UAE", "United Arab Emirates", "United Arab Emirates"),
        ("Neutral", None, ""),
    ],
)
def test_a_venue_is_found(typed, name, country):
    venue = find_venue(load_model(Gender.MALE).directory, typed, "ipl")
    assert (venue.name, venue.country) == (name, country)


def test_a_name_that_many_grounds_share_gets_the_candidates():
    with pytest.raises(AmbiguousNameError, match="Bristol"):
        find_venue(load_model(Gender.MALE).directory, "County Ground", "blast")


@pytest.mark.parametrize("table", ["aliases", "corrections", "retirements"])
def test_every_row_of_a_table_names_its_own_player(table):
    known = {
        entry.id: {entry.name, *entry.aliases} for gender in Gender for entry in load_model(gender).directory.everyone
    }
    assert [row for row in catalogue.table(table) if row["name"] not in known.get(row["id"], ())] == []


def test_a_middle_initial_alone_finds_nobody_among_everyone():
    with pytest.raises(UnknownNameError, match="may not be RS Gavaskar"):
        selector.stats("Sunil Gavaskar")


def test_an_obscure_namesake_does_not_hide_a_player_known_by_initials():
    with pytest.raises(AmbiguousNameError, match="6b19d823"):
        selector.stats("Amit Mishra")


def test_a_teams_former_players_come_before_strangers():
    xi = selector.pool("Rohit Sharma, Virat Kohli, Jadeja, Bumrah", plays_for="India")
    assert {player.name for player in xi.players} == {"RG Sharma", "V Kohli", "RA Jadeja", "JJ Bumrah"}


def test_a_pet_name_fits_the_formal_one_whatever_its_initial():
    with pytest.raises(AmbiguousNameError, match="AAP Atkinson"):
        selector.stats("Gus Atkinson")
    neesham = Entry(0, "JDS Neesham", ("James Neesham",))
    assert person_fit(words("Jimmy Neesham"), neesham)
    assert not person_fit(words("Jack Neesham"), neesham)


def test_a_scorecards_name_among_the_aliases_is_no_first_name():
    assert person_fit(words("Matthew Short"), Entry(0, "MW Short", ("MW Short",)))


def test_the_records_are_searched_by_sound_when_no_spelling_fits():
    assert selector.stats("Mohammad Shammi").name == "Mohammed Shami"
    assert {player.name for player in selector.pool("Jasprit Bumra, Joe Root").players} == {"JJ Bumrah", "JE Root"}


def test_a_name_that_the_records_lack_gets_a_way_out():
    with pytest.raises(UnknownNameError, match="give its country"):
        find_venue(load_model(Gender.MALE).directory, "Narnia", "ipl")
    with pytest.raises(UnknownNameError, match="a sheet of his figures"):
        selector.role("Xqz Wvq")
