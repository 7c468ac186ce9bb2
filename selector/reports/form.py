"""A player's latest matches, his years and his phases."""

from __future__ import annotations

from typing import TYPE_CHECKING

from selector.cricket.wording import data_span
from selector.reports.text import Cell, Report, fixed, innings_score, labelled, plain, signed, table

if TYPE_CHECKING:
    from selector.analysis.form import Appearance, PlayerForm, YearTotals
    from selector.analysis.stats import Stats


def _year(own: YearTotals) -> list[object]:
    average, strike_rate, economy = (
        None if rate is None else fixed(rate, places)
        for rate, places in ((own.average, 1), (own.strike_rate, 1), (own.economy, 2))
    )
    bowling = [own.balls_bowled, own.wickets, economy] if own.balls_bowled else []
    return [own.year, own.matches, own.innings, own.runs, average, strike_rate, *bowling]


def _appearance(own: Appearance) -> list[object]:
    batting = [None] * 3 if own.runs is None else [Cell(innings_score(own.runs, own.out), own.runs), own.balls, own.out]
    bowling = [] if own.wickets is None else [own.balls_bowled, own.runs_conceded, own.wickets]
    return [own.date, own.opponent, *batting, *bowling]


def bowling_text(arm: str, kind: str | None) -> str:
    """Such as "left-arm finger spin"."""
    return f"{arm}-arm {kind}" if arm and kind else kind or ""


def biography(who: PlayerForm | Stats, has_bowled: bool) -> str:
    """Such as "India, right-hand bat, left-arm pace, born 1999.", with whatever is not known left out."""
    facts = (
        who.country,
        who.hand and f"{who.hand}-hand bat",
        has_bowled and bowling_text(who.bowling_arm, who.bowling_type),
        who.birth_year and f"born {who.birth_year}",
    )
    said = ", ".join(str(fact) for fact in facts if fact)
    return said and f"{said[0].upper()}{said[1:]}."


def form_report(found: PlayerForm) -> Report:
    yield plain(found.name, "bold")
    if about := biography(found, found.has_bowled):
        yield plain(about)
    span = data_span(found.data_to, found.as_of)
    yield plain(f"{found.gender.possessive.capitalize()} {found.format.name}: {found.role}. {span}")
    yield ""
    yield table(
        [">Year", ">Matches", ">Innings", ">Runs", ">Average", ">Strike rate", ">Balls bowled", ">Wickets", ">Economy"],
        map(_year, found.years),
        "Years",
    )
    yield ""
    rates = [
        (each.name, signed(each.batting, 0), None if each.bowling is None else signed(each.bowling, 0))
        for each in found.phases
    ]
    yield table(["Phase", ">Batting", ">Bowling"], rates, "Phases")
    yield plain(f"Runs per 100 balls better than average in {found.yardstick}, by {found.rating}.", "dim")
    if found.innings:
        yield ""
        headings = ["Date", "Against", ">Runs", ">Balls", "~Out", ">Balls bowled", ">Conceded", ">Wickets"]
        yield table(headings, map(_appearance, reversed(found.innings)), "Latest matches")
    yield from (labelled("Note", note) for note in found.notes)
