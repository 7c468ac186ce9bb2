"""Reports of what-if scenarios, each set against the best side."""

from collections.abc import Sequence

from selector.cricket.money import number_text
from selector.reports.choices import names_of
from selector.reports.lineup import assumptions, heading
from selector.reports.text import Cell, Report, chance, fixed, labelled, note_facts, plain, signed, table
lazy from selector.planning.whatifs import ScenarioOutcome, Study


def _outcome_row(each: ScenarioOutcome) -> list[object]:
    moves = "; ".join(
        f"{way} {', '.join(names)}" for way, names in (("in", each.comes_in), ("out", each.goes_out)) if names
    )
    side = [names_of(each.players), "; ".join(each.breaks)]
    if each.win_probability is None:
        return [each.name, number_text(each.objective), Cell(f"{each.change:+g}", each.change), moves, *side]
    uncertainties = [
        fixed(deviation) if deviation else None for deviation in (each.change_doubt, 100 * (each.win_change_doubt or 0))
    ]
    return [
        each.name,
        fixed(each.runs_for or 0, 0),
        fixed(each.runs_against or 0, 0),
        signed(each.change),
        uncertainties[0],
        chance(each.win_probability),
        signed(100 * (each.win_change or 0)),
        uncertainties[1],
        moves,
        *side,
    ]


def _outcomes(scenarios: Sequence[ScenarioOutcome], leading_rows: Sequence[Sequence[object]], engine: bool) -> Report:
    figures = [">For", ">Against", ">Runs", ">±", ">Win", ">Points", ">±"] if engine else [">Value", ">Change"]
    yield table(
        ["Scenario", *figures, "Changes", "~Players", "~Breaks"], [*leading_rows, *map(_outcome_row, scenarios)]
    )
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
    yield from note_facts(dict.fromkeys(note for each in scenarios for note in each.notes))


def outcome_report(outcome: ScenarioOutcome) -> Report:
    yield from heading(outcome.match)
    yield ""
    yield from _outcomes([outcome], [], engine=outcome.win_probability is not None)
    yield from assumptions(outcome.match, ())


def study_report(study: Study) -> Report:
    best = study.best
    yield from heading(best.match)
    yield labelled("The best side", names_of(best.picks))
    yield ""
    figures: list[object] = [number_text(best.objective), None]
    if best.win_probability is not None:
        runs = (fixed(each or 0, 0) for each in (best.runs_for, best.runs_against))
        figures = [*runs, None, None, chance(best.win_probability), None, None]
    leading_rows = ["The best side", *figures, None, names_of(best.picks)]
    yield from _outcomes(study.scenarios, [leading_rows], engine=best.win_probability is not None)
    yield from assumptions(best.match, best.notes)
