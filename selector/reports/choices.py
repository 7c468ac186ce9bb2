"""Alternative sides, and fronts of them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from selector.cricket.groups import is_money
from selector.cricket.lineup import Comparison, Pick, changes
from selector.cricket.money import number_text
from selector.reports.lineup import assumptions, heading, lineup_report
from selector.reports.text import Cell, Report, chance, fixed, labelled, money, plain, share, signed, table

if TYPE_CHECKING:
    from selector.planning.fronts import Front, Point
    from selector.planning.top_sides import Selection

VERDICTS = {0.95: "a certainty", 0.7: "likely", 0.3: "a toss-up", 0.05: "an outside chance"}
MOST_POINTS, MOST_CHANGES = 25, 4


def changed(base: Sequence[Pick], side: Sequence[Pick]) -> list[str]:
    """Who is in, and who is out."""
    comes, goes = changes(base, side)
    return [", ".join(comes), ", ".join(goes)] if len(comes) <= MOST_CHANGES else [f"{len(comes)} changes", ""]


def names_of(side: Sequence[Pick]) -> str:
    return ", ".join(pick.name for pick in side)


def comparison_report(found: Comparison) -> Report:
    yield labelled("In", ", ".join(found.comes_in) or "nobody")
    yield labelled("Out", ", ".join(found.goes_out) or "nobody")
    if found.win_probability is None:
        yield labelled("Value", Cell(f"{found.runs:+g}", found.runs))
    else:
        yield labelled("Runs a match", signed(found.runs))
        yield labelled("Points of win chance", signed(100 * found.win_probability))


def selection_report(found: Selection) -> Report:
    best = found.lineups[0]
    yield from lineup_report(best)
    if len(found.lineups) > 1:
        engine, rows = best.win_probability is not None, []
        for place, lineup in enumerate(found.lineups, start=1):
            change = lineup.objective - best.objective
            figures = (
                [signed(change), chance(lineup.win_probability or 0)] if engine else [number_text(lineup.objective)]
            )
            rows.append([place, *figures, *changed(best.picks, lineup.picks), names_of(lineup.picks)])
        yield ""
        yield table(
            [">Side", *([">Runs", ">Win"] if engine else [">Value"]), "In", "Out", "~Players"], rows, "Sides", main=True
        )
    if shown := [each for each in found.pick_rates if each.rate >= min(VERDICTS) or each.in_best]:
        verdicts = (next((said for least, said in VERDICTS.items() if each.rate >= least), "") for each in shown)
        rows = [
            [each.name, share(each.rate), "yes" if each.in_best else "", said]
            for each, said in zip(shown, verdicts, strict=True)
        ]
        yield ""
        yield table(["Player", ">Picked", "In the best side", "Verdict"], rows, "How often picked")
        yield plain(f"Picked is the share of {found.draws} draws from the doubt in the ratings.", "dim")
    yield from (labelled("Note", note) for note in found.notes)


def figure_text(name: str, figure: float, point: Point) -> Cell:
    if figure == point.win_probability:
        return share(figure, 1)
    if is_money(name):
        return money(figure)
    return Cell(number_text(figure), figure) if point.runs_for is None else fixed(figure)


def front_report(found: Front, top: int = MOST_POINTS) -> Report:
    knee, count = found.front[found.knee], len(found.front)
    yield from heading(found.match)
    how = "proven" if found.method == "exact" and found.finished else "the best found"
    yield plain(f"The front has {count} sides, {how}. Changes are from its knee.")
    yield ""

    engine = knee.runs_for is not None
    with_chance = engine and knee.win_probability not in knee.objectives.values()

    def row(place: int | None, mark: str, point: Point) -> list[object]:
        figures = [figure_text(name, figure, point) for name, figure in point.objectives.items()]
        figures += [signed((point.runs_for or 0) - (point.runs_against or 0))] if engine else []
        return [
            Cell(f"{mark} {place or ''}".strip(), place),
            mark,
            *figures,
            *([chance(point.win_probability or 0)] if with_chance else []),
            *changed(knee.players, point.players),
            names_of(point.players),
        ]

    steps = min(top, count)
    shown = sorted({found.knee, *(round(step * (count - 1) / max(steps - 1, 1)) for step in range(steps))})
    rows = [row(place + 1, "knee" if place == found.knee else "", found.front[place]) for place in shown]
    rows += [row(None, "yours", found.mine.point)] if found.mine else []
    more = ([">Margin"] if engine else []) + ([">Win"] if with_chance else [])
    yield table([">#", "~Mark", *(f">{name}" for name in found.maximised), *more, "In", "Out", "~Players"], rows)
    if len(shown) < count:
        yield plain(f"These are {len(shown)} of the {count}; the JSON and a saved workbook have them all.", "dim")
    if engine:
        yield plain("Batting, bowling, fielding and risk are in runs a match. Margin is runs for, less against.", "dim")
    yield ""
    yield labelled("The knee", names_of(knee.players))
    if mine := found.mine:
        beaten = (
            f"{len(mine.beaten_by)} sides on the front are better all round, such as no. {mine.beaten_by[0] + 1}."
            if mine.beaten_by
            else "no side on the front is better all round."
        )
        yield labelled("Your side", beaten + (f" It breaks: {'; '.join(mine.breaks)}." if mine.breaks else ""))
    yield from assumptions(found.match, found.notes)
