"""A lineup for the terminal."""

from collections.abc import Iterator
from itertools import groupby

from rich.console import RenderableType

from selector.cricket.fixture import NEUTRAL, Bat, Home
from selector.cricket.lineup import Lineup, NextIn, Pick, percent
from selector.reports.text import labelled, plain, signed, table

EVEN_TOSS = 0.02  # a smaller difference in the chance of winning is within the calibration's noise


def _spells(overs: tuple[int, ...]) -> str:
    """A spell of three or more from one end, such as overs 11, 13 and 15, is shown as 11-15."""
    spells = [[over for _, over in run] for _, run in groupby(enumerate(overs), lambda pair: pair[1] - 2 * pair[0])]
    if len(overs) <= 4:
        return " ".join(map(str, overs))
    return " ".join(f"{spell[0]}-{spell[-1]}" if len(spell) > 2 else " ".join(map(str, spell)) for spell in spells)


def _row(pick: Pick) -> list[object]:
    job = "keeper" if pick.keeper else pick.style if pick.overs else None
    bats, bowls = (
        signed(pick.batting_runs) if pick.position else None,
        signed(pick.bowling_runs) if pick.overs else None,
    )
    name = pick.name + " *" * pick.overseas
    return [
        pick.position or "-",
        name,
        job,
        _spells(pick.over_numbers),
        bats,
        bowls,
        signed(pick.runs_added),
        f"{pick.doubt:.1f}",
    ]


def _impact(lineup: Lineup) -> Iterator[RenderableType]:
    if impact := lineup.impact_player:
        innings = "chase" if impact.position else "bowling innings"
        text = f"{impact.name} replaces {impact.replaces_name} for the {innings}."
        if lineup.match.bat is None:
            text += f" If bowling first, {impact.name} starts and {impact.replaces_name} comes in for him."
        yield labelled("Impact Player", f"{text} Fielding is not rated, so any batter with no other job could sit out.")


def _outlook(lineup: Lineup) -> Iterator[RenderableType]:
    toss, (low, high), (their_low, their_high) = (lineup.toss, lineup.runs_for_interval, lineup.runs_against_interval)
    runs = f"{lineup.runs_for:.0f} for ({low}-{high}), {lineup.runs_against:.0f} against ({their_low}-{their_high})"
    yield labelled("Expected runs", f"{runs}, each batting first. Four totals in five fall in the range.")
    when = f" batting {lineup.match.bat}" if lineup.match.bat else ""
    yield labelled("Chance of winning", f"{percent(lineup.win_probability)}{when}")
    choice = "bat first" if toss.choice is Bat.FIRST else "bowl first"
    close = ", but there is little in it" if abs(toss.batting_first - toss.batting_second) < EVEN_TOSS else ""
    chances = f"{percent(toss.batting_first)} batting first, {percent(toss.batting_second)} chasing"
    yield labelled("Toss", f"{choice}{close} ({chances})")


def _when(advice: NextIn) -> str:
    first, last = advice.first_over, advice.last_over
    return f"{advice.name} (over {first})" if first == last else f"{advice.name} (overs {first}-{last})"


def _advice(lineup: Lineup) -> Iterator[RenderableType]:
    if lineup.close_calls:
        yield ""
        rows = [
            (
                call.name,
                call.for_name,
                f"{call.runs:.1f}",
                f"{call.doubt:.1f}",
                "a toss-up" if call.runs < call.doubt / 2 else "",
            )
            for call in lineup.close_calls
        ]
        yield table(["Close calls", "for", ">Costs, runs", ">±", ""], rows)
    if lineup.next_in:
        yield ""
        spans = {wickets: list(advice) for wickets, advice in groupby(lineup.next_in, lambda each: each.wickets)}
        choices = [
            (wickets, "; ".join(map(_when, advice)) if len(advice) > 1 else advice[0].name)
            for wickets, advice in spans.items()
        ]
        yield table([">Wickets down", "Send in next"], choices)


def lineup_report(lineup: Lineup) -> Iterator[RenderableType]:
    match = lineup.match
    place = "a neutral venue" if match.venue == NEUTRAL else match.venue
    host = {Home.US: " (home)", Home.THEM: " (away)", Home.NEITHER: ""}[match.home]
    length = f", {match.overs} overs" * (match.overs != match.format.overs)
    yield plain(f"{match.team} v {match.opponent}", "bold")
    yield plain(
        f"{match.gender.possessive.capitalize()} {match.format.name}{length}, {place}{host}. Data to {lineup.as_of}."
    )
    yield ""
    yield table([">#", "Player", "", "Overs", ">Bat", ">Bowl", ">Adds", ">±"], map(_row, lineup.picks))
    key = "Runs added are above a newcomer's in the same job; ± is one standard deviation."
    key += " * Overseas." * any(pick.overseas for pick in lineup.picks)
    yield plain(
        key + " Overs 11-15 are a spell from one end." * any("-" in _spells(p.over_numbers) for p in lineup.picks),
        "dim",
    )
    yield ""
    yield from _impact(lineup)
    yield from _outlook(lineup)
    yield from _advice(lineup)
    yield ""
    yield from (labelled("Note", note) for note in lineup.notes)
    yield plain(f"Pool: {match.pool}. Rating: {match.rating}.", "dim")
    if match.opponent_players:
        yield plain(f"Opponents assumed: {', '.join(match.opponent_players)}.", "dim")
    if match.rules:
        yield plain(f"Rules: {'; '.join(match.rules)}.", "dim")
    order = "proven best of those allowed" if lineup.proven.order else "the best found in the time"
    found = "bowling plan is" if lineup.next_in else "side and its bowling plan are"
    yield plain(f"The batting order is {order}. The {found} the best found.", "dim")
