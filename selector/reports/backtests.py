"""A backtest for the terminal."""

from __future__ import annotations

from itertools import groupby
from typing import TYPE_CHECKING

from selector.reports.text import Report, labelled, plain, signed, table

if TYPE_CHECKING:
    from selector.evaluation.scores import Curve, Evaluation, Score

WIDTH = 41  # characters across a calibration plot


def _rows(scores: list[Score]) -> list[list[object]]:
    question, rows = scores[0].question, []
    places = 4 if question.startswith("Ball") else 2 if max(abs(score.value) for score in scores) > 3 else 3
    for _, sample in groupby(scores, lambda score: score.sample):
        for place, score in enumerate(sample):
            span, lead = (
                "{:.{n}f} to {:.{n}f}".format(*own, n=places) if own else ""
                for own in (score.interval, score.lead_interval)
            )
            if score.lead is not None:
                lead = f"{signed(score.lead, places)} ({lead}){', within noise' * bool(score.within_noise)}"
            elif "beyond" in question and score.interval[0] <= 0 <= score.interval[1]:
                lead = "within noise of none"
            named = [None, None] if place else [score.sample, f"{score.count:,}"]
            rows.append([*named, score.method, f"{score.value:.{places}f}", span, lead])
    return rows


def _plot(curve: Curve) -> list[list[str]]:
    top, rows = max(*curve.forecast, *curve.happened, 1e-9), []
    for said, seen in zip(curve.forecast, curve.happened, strict=True):
        line = [" "] * WIDTH
        line[round(said / top * (WIDTH - 1))] = "|"
        line[round(seen / top * (WIDTH - 1))] = "o"
        rows.append([f"{said:.1%}", f"{seen:.1%}", "".join(line)])
    return rows


def evaluation_report(found: Evaluation) -> Report:
    years = ", ".join(map(str, found.years))
    yield plain(
        f"{found.gender.possessive.capitalize()} {found.format.name} in {years}, each from its 1 January", "bold"
    )
    yield plain(f"A lead is how much better {found.rating} did, with a paired interval. Intervals are 95%.")
    for question, scores in groupby(found.scores, lambda score: score.question):
        yield ""
        yield plain(question, "bold")
        yield table(["Sample", ">Count", "Method", ">Value", "Interval", "Lead"], _rows(list(scores)))
    for curve in found.calibration:
        if curve.method == found.rating:
            yield ""
            yield plain(f"Calibration. {curve.event}, in bins of {curve.count:,}", "bold")
            yield table([">Forecast", ">Happened", "| forecast, o happened"], _plot(curve))
    yield from (labelled("Note", note) for note in found.notes)
