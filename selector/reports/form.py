"""A player's latest matches, his years and his phases."""

from selector.cricket.player import Player, Role
from selector.cricket.wording import data_span
from selector.reports.text import (
    Cell,
    Report,
    fixed,
    gender_and_format,
    innings_score,
    note_facts,
    plain,
    signed,
    table,
)
lazy from selector.analysis.form import Appearance, PlayerForm, YearTotals
lazy from selector.analysis.stats import Stats
lazy from selector.auction.results import Valued
lazy from selector.planning.squads import Member


def _year(year: YearTotals) -> list[object]:
    average, strike_rate, economy = (
        None if rate is None else fixed(rate, places)
        for rate, places in ((year.average, 1), (year.strike_rate, 1), (year.economy, 2))
    )
    bowling = [year.balls_bowled, year.wickets, economy] if year.balls_bowled else []
    return [year.year, year.matches, year.innings, year.runs, average, strike_rate, *bowling]


def _appearance(appearance: Appearance) -> list[object]:
    batting = (
        [None] * 3
        if appearance.runs is None
        else [Cell(innings_score(appearance.runs, appearance.out), appearance.runs), appearance.balls, appearance.out]
    )
    bowling = (
        [] if appearance.wickets is None else [appearance.balls_bowled, appearance.runs_conceded, appearance.wickets]
    )
    return [appearance.date, appearance.opponent, *batting, *bowling]


def bowling_text(arm: str, kind: str | None) -> str:
    """Such as "left-arm finger spin"."""
    return f"{arm}-arm {kind}" if arm and kind else kind or ""


def role_text(player: Player | PlayerForm | Valued | Member) -> str:
    """Such as "spin all-rounder" or "keeper"."""
    bowls = player.style and player.role in (Role.ALL_ROUNDER, Role.BOWLER)
    return f"{player.style} {player.role}" if bowls else str(player.role)


def biography(who: PlayerForm | Stats, has_bowled: bool) -> str:
    """Such as "India, right-hand bat, left-arm pace, born 1999.", with whatever is not known left out."""
    facts = (
        who.country,
        who.hand and f"{who.hand}-hand bat",
        has_bowled and bowling_text(who.bowling_arm, who.bowling_type),
        who.birth_year and f"born {who.birth_year}",
    )
    sentence = ", ".join(str(fact) for fact in facts if fact)
    return sentence and f"{sentence[0].upper()}{sentence[1:]}."


def form_report(form: PlayerForm) -> Report:
    yield plain(form.name, "bold")
    if about := biography(form, form.has_bowled):
        yield plain(about)
    span = data_span(form.data_to, form.as_of)
    yield plain(f"{gender_and_format(form.gender, form.format)}: {form.role}. {span}")
    yield ""
    yield table(
        [">Year", ">Matches", ">Innings", ">Runs", ">Average", ">Strike rate", ">Balls bowled", ">Wickets", ">Economy"],
        map(_year, form.years),
        "Years",
    )
    yield ""
    rates = [
        (each.name, signed(each.batting, 0), None if each.bowling is None else signed(each.bowling, 0))
        for each in form.phases
    ]
    yield table(["Phase", ">Batting", ">Bowling"], rates, "Phases")
    yield plain(f"Runs per 100 balls better than average in {form.yardstick}, by {form.rating}.", "dim")
    if form.innings:
        yield ""
        headings = ["Date", "Against", ">Runs", ">Balls", "~Out", ">Balls bowled", ">Conceded", ">Wickets"]
        yield table(headings, map(_appearance, reversed(form.innings)), "Latest matches")
    yield from note_facts(form.notes)
