"""The report of a backtest: each method's scores, and calibration plots in text."""

from itertools import groupby

from selector.reports.text import (
    Cell,
    Report,
    fixed,
    gender_and_format,
    note_facts,
    plain,
    share,
    signed,
    table,
)
lazy from selector.evaluation.scores import Curve, Evaluation, MethodScore

PLOT_WIDTH = 41  # characters across a calibration plot
HEADINGS = ("Sample", ">Count", "Method", ">Value", "Interval", "Lead")
BOUNDS = ("~>Low", "~>High", "~>Lead, low", "~>Lead, high", "~Within noise")


def _rows(scores: list[MethodScore]) -> list[list[object]]:
    """One question's scores. A sample's name and count show on its first row only, except in a spreadsheet."""
    question, rows = scores[0].question, []
    places = 4 if question.startswith("Ball") else 2 if max(abs(score.value) for score in scores) > 3 else 3
    for _, sample in groupby(scores, lambda score: score.sample):
        for place, score in enumerate(sample):
            span, lead = (
                "{:.{n}f} to {:.{n}f}".format(*value, n=places) if value else ""
                for value in (score.interval, score.lead_interval)
            )
            if score.lead is not None:
                lead = f"{signed(score.lead, places)} ({lead}){', within noise' if score.within_noise else ''}"
            elif "beyond" in question and score.interval[0] <= 0 <= score.interval[1]:
                lead = "within noise of none"
            sample_cells = [
                Cell(text * (not place), value)
                for text, value in ((score.sample, score.sample), (f"{score.count:,}", score.count))
            ]
            bounds = [*score.interval, *(score.lead_interval or (None, None)), score.within_noise]
            rows.append(
                [*sample_cells, score.method, fixed(score.value, places), span, Cell(lead, score.lead), *bounds]
            )
    return rows


def _calibration_rows(curve: Curve) -> list[list[str]]:
    top, rows = max(*curve.forecast, *curve.happened, 1e-9), []
    for forecast, observed in zip(curve.forecast, curve.happened, strict=True):
        line = [" "] * PLOT_WIDTH
        line[round(forecast / top * (PLOT_WIDTH - 1))] = "|"
        line[round(observed / top * (PLOT_WIDTH - 1))] = "o"
        rows.append([share(forecast, 1), share(observed, 1), "".join(line)])
    return rows


def evaluation_report(evaluation: Evaluation) -> Report:
    years = ", ".join(map(str, evaluation.years))
    yield plain(
        f"{gender_and_format(evaluation.gender, evaluation.format)} in {years}, each from its 1 January", "bold"
    )
    yield plain(f"A lead is how much better {evaluation.rating} did, with a paired interval. Intervals are 95%.")
    for question, scores in groupby(evaluation.scores, lambda score: score.question):
        yield ""
        yield plain(question, "bold")
        yield table([*HEADINGS, *BOUNDS], _rows(list(scores)), question, main=True)
    for curve in evaluation.calibration:
        if curve.method == evaluation.rating:
            yield ""
            yield plain(f"Calibration. {curve.event}, in bins of {curve.count:,}", "bold")
            yield table([">Forecast", ">Happened", "!| forecast, o happened"], _calibration_rows(curve), curve.event)
    yield from note_facts(evaluation.notes)
