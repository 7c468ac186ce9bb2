"""Reports of alternative sides: comparisons, the top few, and Pareto fronts."""

from collections.abc import Sequence

from selector.cricket.groups import is_money
from selector.cricket.lineup import Comparison, Pick, changes
from selector.cricket.money import number_text
from selector.reports.lineup import assumptions, heading, lineup_report
from selector.reports.text import Cell, Report, chance, fixed, labelled, money, note_facts, plain, share, signed, table
lazy from selector.planning.fronts import Front, Point
lazy from selector.planning.top_sides import Selection

VERDICTS = {0.95: "a certainty", 0.7: "likely", 0.3: "a toss-up", 0.05: "an outside chance"}
MOST_POINTS, MOST_CHANGES = 25, 4


def change_cells(base: Sequence[Pick], side: Sequence[Pick]) -> list[str]:
    """The "In" and "Out" cells of a side against the `base`; or a count, if the changes are many."""
    comes_in, goes_out = changes(base, side)
    return (
        [", ".join(comes_in), ", ".join(goes_out)]
        if len(comes_in) <= MOST_CHANGES
        else [f"{len(comes_in)} changes", ""]
    )


def names_of(side: Sequence[Pick]) -> str:
    return ", ".join(pick.name for pick in side)


def comparison_report(comparison: Comparison) -> Report:
    yield labelled("In", ", ".join(comparison.comes_in) or "nobody")
    yield labelled("Out", ", ".join(comparison.goes_out) or "nobody")
    if comparison.win_probability is None:
        yield labelled("Value", Cell(f"{comparison.runs:+g}", comparison.runs))
    else:
        yield labelled("Runs a match", signed(comparison.runs))
        yield labelled("Points of win chance", signed(100 * comparison.win_probability))


def selection_report(selection: Selection) -> Report:
    best = selection.lineups[0]
    yield from lineup_report(best)
    if len(selection.lineups) > 1:
        engine, rows = best.win_probability is not None, []
        for place, lineup in enumerate(selection.lineups, start=1):
            change = lineup.objective - best.objective
            figures = (
                [signed(change), chance(lineup.win_probability or 0)] if engine else [number_text(lineup.objective)]
            )
            rows.append([place, *figures, *change_cells(best.picks, lineup.picks), names_of(lineup.picks)])
        yield ""
        yield table(
            [">Side", *([">Runs", ">Win"] if engine else [">Value"]), "In", "Out", "~Players"], rows, "Sides", main=True
        )
    if shown := [each for each in selection.pick_rates if each.rate >= min(VERDICTS) or each.in_best]:
        verdicts = (next((verdict for least, verdict in VERDICTS.items() if each.rate >= least), "") for each in shown)
        rows = [
            [each.name, share(each.rate), "yes" if each.in_best else "", verdict]
            for each, verdict in zip(shown, verdicts, strict=True)
        ]
        yield ""
        yield table(["Player", ">Picked", "In the best side", "Verdict"], rows, "How often picked")
        yield plain(f"Picked is the share of {selection.draws} draws from the uncertainty in the ratings.", "dim")
    yield from note_facts(selection.notes)


def figure_text(name: str, figure: float, point: Point) -> Cell:
    """The value of the objective `name` at a point, as a percentage, money or a number."""
    if figure == point.win_probability:
        return share(figure, 1)
    if is_money(name):
        return money(figure)
    return Cell(number_text(figure), figure) if point.runs_for is None else fixed(figure)


def front_report(front: Front, top: int = MOST_POINTS) -> Report:
    knee, count = front.front[front.knee], len(front.front)
    yield from heading(front.match)
    how = "proven" if front.method == "exact" and front.finished else "the best found"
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
            *change_cells(knee.players, point.players),
            names_of(point.players),
        ]

    steps = min(top, count)
    shown = sorted({front.knee, *(round(step * (count - 1) / max(steps - 1, 1)) for step in range(steps))})
    rows = [row(place + 1, "knee" if place == front.knee else "", front.front[place]) for place in shown]
    rows += [row(None, "yours", front.mine.point)] if front.mine else []
    more = ([">Margin"] if engine else []) + ([">Win"] if with_chance else [])
    yield table([">#", "~Mark", *(f">{name}" for name in front.maximised), *more, "In", "Out", "~Players"], rows)
    if len(shown) < count:
        yield plain(f"These are {len(shown)} of the {count}; the JSON and a saved workbook have them all.", "dim")
    if engine:
        yield plain("Batting, bowling, fielding and risk are in runs a match. Margin is runs for, less against.", "dim")
    yield ""
    yield labelled("The knee", names_of(knee.players))
    if mine := front.mine:
        beaten = (
            f"{len(mine.beaten_by)} sides on the front are better all round, such as no. {mine.beaten_by[0] + 1}."
            if mine.beaten_by
            else "no side on the front is better all round."
        )
        yield labelled("Your side", beaten + (f" It breaks: {'; '.join(mine.breaks)}." if mine.breaks else ""))
    yield from assumptions(front.match, front.notes)
