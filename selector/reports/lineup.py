"""The report of a lineup, and the parts of it that other reports share."""

from collections.abc import Iterable
from itertools import groupby

from selector.cricket.fixture import NEUTRAL, Bat, Home
from selector.cricket.lineup import Lineup, MatchAssumptions, NextIn, Pick, Toss, percent
from selector.cricket.money import number_text
from selector.cricket.player import Basis
from selector.cricket.wording import data_span
from selector.reports.text import (
    Cell,
    Report,
    fixed,
    gender_and_format,
    labelled,
    money,
    note_facts,
    plain,
    signed,
    starred,
    table,
)

EVEN_TOSS = 0.02  # a smaller difference in the chance of winning is within the calibration's noise
MARKS = {Basis.RECORD: "", Basis.ESTIMATE: " ~", Basis.REPLACEMENT: " ?"}
BASES = {Basis.ESTIMATE: "Estimated from a sheet's figures.", Basis.REPLACEMENT: "No figures: a newcomer in that role."}


def marked_name(name: str, basis: Basis, overseas: bool = False) -> Cell:
    """The name, with "*" if he is overseas, and "~" or "?" if his rating is not from a record."""
    return Cell(starred(name, overseas) + MARKS[basis], name)


def basis_legend(bases: Iterable[Basis]) -> list[str]:
    """What each mark means, for those of these bases that have one."""
    present = set(bases)
    return [f"{MARKS[basis].strip()} {meaning}" for basis, meaning in BASES.items() if basis in present]


def _spells(overs: tuple[int, ...]) -> str:
    """A bowler's overs. If he has more than four, a spell from one end such as 11, 13 and 15 is shown as 11-15."""
    spells = [[over for _, over in run] for _, run in groupby(enumerate(overs), lambda pair: pair[1] - 2 * pair[0])]
    if len(overs) <= 4:
        return " ".join(map(str, overs))
    return " ".join(f"{spell[0]}-{spell[-1]}" if len(spell) > 2 else " ".join(map(str, spell)) for spell in spells)


def job_of(pick: Pick) -> str | None:
    if pick.keeper:
        return "keeper"
    return pick.style if pick.overs else None


def is_even(toss: Toss) -> bool:
    return abs(toss.batting_first - toss.batting_second) < EVEN_TOSS


def toss_chances(toss: Toss) -> str:
    return f"{percent(toss.batting_first)} batting first, {percent(toss.batting_second)} chasing"


def _row(pick: Pick) -> list[object]:
    """A player's row. A side picked by a sheet's values has one figure, in place of the engine's five."""
    job = job_of(pick)
    named = [pick.position or "-", marked_name(pick.name, pick.basis, pick.overseas), job, _spells(pick.over_numbers)]
    spreadsheet_cells = [pick.overs, pick.overseas, pick.keeper, pick.basis, pick.id]
    if pick.doubt is None:
        named[1] = starred(pick.name, pick.overseas)  # his value is the sheet's, whatever else is known of him
        return [*named, Cell(number_text(pick.runs_added or 0), pick.runs_added), *spreadsheet_cells]
    bats = signed(pick.batting_runs or 0) if pick.position else None
    bowls = signed(pick.bowling_runs or 0) if pick.overs else None
    figures = [bats, bowls, signed(pick.fielding_runs or 0), signed(pick.runs_added or 0), fixed(pick.doubt)]
    return [*named, *figures, *spreadsheet_cells]


def impact(lineup: Lineup) -> Report:
    if player := lineup.impact_player:
        innings = "chase" if player.position else "bowling innings"
        text = f"{player.name} replaces {player.replaces_name} for the {innings}."
        if lineup.match.bat is None:
            text += f" If bowling first, {player.name} starts and {player.replaces_name} comes in for him."
        yield labelled("Impact Player", f"{text} Any batter with no other job could sit out at no cost in runs.")


def _outlook(lineup: Lineup) -> Report:
    if lineup.captain:
        yield labelled("Captain", lineup.captain)
    if lineup.cost is not None:
        yield labelled("Cost", money(lineup.cost))
    if not (lineup.toss and lineup.runs_for_interval and lineup.runs_against_interval and lineup.win_probability):
        yield labelled("Value", number_text(lineup.objective))
        return
    toss, (low, high), (their_low, their_high) = (lineup.toss, lineup.runs_for_interval, lineup.runs_against_interval)
    runs = f"{lineup.runs_for:.0f} for ({low}-{high}), {lineup.runs_against:.0f} against ({their_low}-{their_high})"
    yield labelled("Expected runs", f"{runs}, each batting first. Four totals in five fall in the range.")
    when = f" batting {lineup.match.bat}" if lineup.match.bat else ""
    yield labelled("Chance of winning", Cell(f"{percent(lineup.win_probability)}{when}", lineup.win_probability))
    choice = "bat first" if toss.choice is Bat.FIRST else "bowl first"
    close = ", but there is little in it" if is_even(toss) else ""
    chances = toss_chances(toss)
    yield labelled("Toss", f"{choice}{close} ({chances})")


def _when(advice: NextIn) -> str:
    first, last = advice.first_over, advice.last_over
    return f"{advice.name} (over {first})" if first == last else f"{advice.name} (overs {first}-{last})"


def _advice(lineup: Lineup) -> Report:
    if lineup.close_calls:
        yield ""
        rows = [
            (
                call.name,
                call.for_name,
                fixed(call.runs),
                fixed(call.doubt),
                "a toss-up" if call.toss_up else "",
            )
            for call in lineup.close_calls
        ]
        yield table(["Close calls", "for", ">Costs, runs", ">±", ""], rows, "Close calls")
    if lineup.next_in:
        yield ""
        spans = {wickets: list(advice) for wickets, advice in groupby(lineup.next_in, lambda each: each.wickets)}
        choices = [
            (wickets, "; ".join(map(_when, advice)) if len(advice) > 1 else advice[0].name)
            for wickets, advice in spans.items()
        ]
        yield table([">Wickets down", "Send in next"], choices, "Next in")


def heading(match: MatchAssumptions) -> Report:
    length = f", {match.overs} overs" if match.overs != match.format.overs else ""
    kind = f"{gender_and_format(match.gender, match.format)}{length}"
    if match.rating == "value":
        yield plain(match.team, "bold")
        yield plain(f"{kind}, by the sheet's own figures.")
        return
    place = "a neutral venue" if match.venue == NEUTRAL else match.venue
    host = {Home.US: " (home)", Home.THEM: " (away)", Home.NEITHER: ""}[match.home]
    pitch = f", par {match.par:g}" if match.par else ""
    if match.spin:
        pitch += f", help for spin {match.spin:+g}"
    yield plain(f"{match.team} v {match.opponent}", "bold")
    yield plain(f"{kind}, {place}{host}{pitch}. {data_span(match.data_to, match.as_of)}")


def side_table(lineup: Lineup) -> Report:
    summed = lineup.runs_for is None
    figures = [">Value"] if summed else [">Bat", ">Bowl", ">Field", ">Adds", ">±"]
    spreadsheet_headings = ["~>Overs bowled", "~Overseas", "~Keeper", "~Basis", "~Id"]
    yield table([">#", "Player", "Job", "Overs", *figures, *spreadsheet_headings], map(_row, lineup.picks))
    legend = ["Runs added are above a stand-in's in the same job; ± is one standard deviation."] if not summed else []
    if any(pick.overseas for pick in lineup.picks):
        legend.append("* Overseas.")
    legend += basis_legend(pick.basis for pick in lineup.picks if not summed)
    if any("-" in _spells(pick.over_numbers) for pick in lineup.picks):
        legend.append("Overs 11-15 are a spell from one end.")
    if legend:
        yield plain(" ".join(legend), "dim")


def assumptions(match: MatchAssumptions, notes: tuple[str, ...], opponents: bool = True) -> Report:
    """The notes and the small print: the pool, rating, seed, opponents and rules."""
    yield ""
    yield from note_facts(notes)
    yield plain(f"Pool: {match.pool}. Rating: {match.rating}. Seed: {match.seed}.", "dim")
    if opponents and match.opponent_players:
        yield plain(f"Opponents assumed: {', '.join(match.opponent_players)}.", "dim")
    if match.rules:
        yield plain(f"Rules: {'; '.join(match.rules)}.", "dim")


def lineup_report(lineup: Lineup) -> Report:
    yield from heading(lineup.match)
    yield ""
    yield from side_table(lineup)
    yield ""
    yield from impact(lineup)
    yield from _outlook(lineup)
    yield from _advice(lineup)
    yield from assumptions(lineup.match, lineup.notes)
    if lineup.given:
        yield plain("This is your own side and order; the bowling plan is the best found.", "dim")
        return
    if lineup.runs_for is None:
        side = "proven best" if lineup.proven.programme else "the best found"
        yield plain(f"The side is {side}. Its order and its overs are legal, and follow the players' roles.", "dim")
        return
    order = "proven best of those allowed" if lineup.proven.order else "the best found in the time"
    searched = "bowling plan is" if lineup.next_in else "side and its bowling plan are"
    yield plain(f"The batting order is {order}. The {searched} the best found.", "dim")
