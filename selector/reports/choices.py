"""Alternative sides, fronts, squads and what-ifs."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from selector.cricket.groups import is_money
from selector.cricket.lineup import Comparison, Pick, changes
from selector.cricket.money import number_text
from selector.reports.lineup import assumptions, basis_key, heading, lineup_report, marked, side_table
from selector.reports.text import Cell, Report, chance, fixed, labelled, money, plain, share, signed, starred, table

if TYPE_CHECKING:
    from selector.api.selection import Selection
    from selector.api.squads import Squad
    from selector.api.trading import Front, Point
    from selector.api.whatifs import Outcome, Study

VERDICTS = {0.95: "a certainty", 0.7: "likely", 0.3: "a toss-up", 0.05: "an outside chance"}
MOST_POINTS, MOST_CHANGES = 25, 4


def _changes(base: Sequence[Pick], side: Sequence[Pick]) -> list[str]:
    """Who is in, and who is out."""
    comes, goes = changes(base, side)
    return [", ".join(comes), ", ".join(goes)] if len(comes) <= MOST_CHANGES else [f"{len(comes)} changes", ""]


def _names(side: Sequence[Pick]) -> str:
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
            rows.append([place, *figures, *_changes(best.picks, lineup.picks), _names(lineup.picks)])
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
            *_changes(knee.players, point.players),
            _names(point.players),
        ]

    steps = min(top, count)
    shown = sorted({found.knee, *(round(step * (count - 1) / max(steps - 1, 1)) for step in range(steps))})
    rows = [row(place + 1, "knee" if place == found.knee else "", found.front[place]) for place in shown]
    rows += [row(None, "yours", found.mine.point)] if found.mine else []
    more = ([">Margin"] if engine else []) + ([">Win"] if with_chance else [])
    yield table([">#", "~Mark", *(f">{name}" for name in found.maximised), *more, "In", "Out", "~Players"], rows)
    if len(shown) < count:
        yield plain(f"These are {len(shown)} of the {count}; --json and --out FILE.xlsx have them all.", "dim")
    if engine:
        yield plain("Batting, bowling, fielding and risk are in runs a match. Margin is runs for, less against.", "dim")
    yield ""
    yield labelled("The knee", _names(knee.players))
    if mine := found.mine:
        beaten = (
            f"{len(mine.beaten_by)} sides on the front are better all round, such as no. {mine.beaten_by[0] + 1}."
            if mine.beaten_by
            else "no side on the front is better all round."
        )
        yield labelled("Your side", beaten + (f" It breaks: {'; '.join(mine.breaks)}." if mine.breaks else ""))
    yield from assumptions(found.match, found.notes)


def squad_report(squad: Squad) -> Report:
    match, fixtures = squad.lineup.match, len(squad.lineups)
    yield plain(f"{match.team}: a squad of {len(squad.players)}", "bold")
    yield plain(f"{match.gender.possessive.capitalize()} {match.format.name}. Data to {squad.as_of}.")
    yield ""
    rated = squad.lineup.runs_for is not None
    covers, rows = {cover.id or cover.name: cover for cover in squad.cover}, []
    for member in squad.players:
        cover = covers.get(member.id or member.name)
        role = (
            f"{member.style} {member.role}"
            if member.style and member.role in ("bowler", "all-rounder")
            else member.role
        )
        stand_in = cover and ", ".join(cover.comes_in) + (
            f" (and {', '.join(cover.also_out)} out)" if cover.also_out else ""
        )
        starts = f"{member.starts} of {fixtures}" if fixtures > 1 else "yes"
        rows.append(
            [
                marked(member.name, member.basis, member.overseas) if rated else starred(member.name, member.overseas),
                role,
                Cell(starts * bool(member.starts), member.starts),
                share(member.plays),
                stand_in,
                cover and fixed(cover.cost),
                member.overseas,
                member.keeper,
                member.id,
            ]
        )
    yield table(["Player", "Role", "Starts", ">Plays", "Covered by", ">Costs", "~Overseas", "~Keeper", "~Id"], rows)
    unit = "value" if squad.lineup.runs_for is None else "runs a match"
    yield plain(
        f"Plays allows for each missing {squad.absence:.0%} of matches. Costs is the {unit} lost without him.", "dim"
    )
    yield from (plain(key, "dim") for key in basis_key(member.basis for member in squad.players if rated))
    yield ""
    thin = squad.thinnest
    yield labelled("Thinnest spot", f"{thin.name}, whose cover is {thin.cost:.1f} worse in {unit}.")
    if pairs := sorted(
        {" and ".join(sorted((cover.name, other))) for cover in squad.cover for other in cover.stranded_with}
    ):
        more = f"; and {len(pairs) - 4} more pairs" if len(pairs) > 4 else ""
        yield labelled("No legal side without both", "; ".join(pairs[:4]) + more)
    if squad.cost is not None:
        yield labelled("Cost", money(squad.cost))
    yield ""
    yield plain(f"The first XI, against {match.opponent}", "bold")
    yield from side_table(squad.lineup)
    if squad.lineup.win_probability is not None:
        rows = [
            [
                each.match.opponent,
                each.match.venue,
                signed(each.objective),
                chance(each.win_probability or 0),
                *_changes(squad.lineup.picks, each.picks),
            ]
            for each in squad.lineups
        ]
        yield ""
        yield table(["Against", "At", ">Margin", ">Win", "In", "Out"], rows, "Fixtures")
    yield from assumptions(match, squad.notes, opponents=False)
    yield plain("The squad is the best found.", "dim")


def _outcome_row(each: Outcome) -> list[object]:
    moves = "; ".join(
        f"{way} {', '.join(names)}" for way, names in (("in", each.comes_in), ("out", each.goes_out)) if names
    )
    side = [_names(each.players), "; ".join(each.breaks)]
    if each.win_probability is None:
        return [each.name, number_text(each.objective), Cell(f"{each.change:+g}", each.change), moves, *side]
    doubts = [fixed(doubt) if doubt else None for doubt in (each.change_doubt, 100 * (each.win_change_doubt or 0))]
    return [
        each.name,
        fixed(each.runs_for or 0, 0),
        fixed(each.runs_against or 0, 0),
        signed(each.change),
        doubts[0],
        chance(each.win_probability),
        signed(100 * (each.win_change or 0)),
        doubts[1],
        moves,
        *side,
    ]


def _outcomes(scenarios: Sequence[Outcome], first: Sequence[Sequence[object]], engine: bool) -> Report:
    figures = [">For", ">Against", ">Runs", ">±", ">Win", ">Points", ">±"] if engine else [">Value", ">Change"]
    yield table(["Scenario", *figures, "Changes", "~Players", "~Breaks"], [*first, *map(_outcome_row, scenarios)])
    if engine:
        yield plain("Runs and Points are changes in the margin and the chance; ± is one standard deviation.", "dim")
    yield ""
    if len(scenarios) == 1:
        (only,) = scenarios
        yield labelled(
            "The side", ", ".join(pick.name + (f" ({pick.overs})" if pick.overs else "") for pick in only.players)
        )
        if only.behind and abs(only.behind + only.change) > 0.05:
            yield labelled("Against the best side in that match", signed(-only.behind))
    yield from (
        labelled("Illegal", f"'{each.name}' breaks: {'; '.join(each.breaks)}.") for each in scenarios if each.breaks
    )


def outcome_report(outcome: Outcome) -> Report:
    yield from heading(outcome.match)
    yield ""
    yield from _outcomes([outcome], [], engine=outcome.win_probability is not None)
    yield from assumptions(outcome.match, ())


def study_report(study: Study) -> Report:
    best = study.best
    yield from heading(best.match)
    yield labelled("The best side", _names(best.picks))
    yield ""
    figures: list[object] = [number_text(best.objective), None]
    if best.win_probability is not None:
        runs = (fixed(each or 0, 0) for each in (best.runs_for, best.runs_against))
        figures = [*runs, None, None, chance(best.win_probability), None, None]
    first = ["The best side", *figures, None, _names(best.picks)]
    yield from _outcomes(study.scenarios, [first], engine=best.win_probability is not None)
    yield from assumptions(best.match, best.notes)
