"""Pools, figures, rankings, forecasts, updates and backtests for the terminal."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby
from typing import TYPE_CHECKING

from rich.console import RenderableType

from selector.cricket.lineup import percent
from selector.reports.text import labelled, plain, signed, table

if TYPE_CHECKING:
    from selector.api.figures import Stats
    from selector.api.predicting import Predictions
    from selector.api.ranking import Ranking
    from selector.api.updating import Update
    from selector.cricket.player import Pool
    from selector.evaluation.scores import Evaluation, Score

Report = Iterator[RenderableType]


def pool_report(pool: Pool) -> Report:
    yield plain(f"{pool.name}, {pool.gender.possessive} {pool.format.name}", "bold")
    yield plain(f"The pool is {pool.label}.")
    yield ""
    rows = [
        (
            p.name + " *" * p.overseas,
            p.role,
            "yes" * p.keeper,
            p.style if p.most_overs else None,
            f"{p.highest_position}-{p.lowest_position}",
            p.most_overs or None,
            p.last_played,
        )
        for p in pool.players
    ]
    yield table(["Player", "Role", "Keeps", "Bowls", ">Bats", ">Most overs", "Last played"], rows)
    if any(player.overseas for player in pool.players):
        yield plain("* Overseas.", "dim")
    yield from (labelled("Note", note) for note in pool.notes)


def _ratio(top: float, bottom: float) -> str:
    return f"{top / bottom:.2f}" if bottom else "-"


def stats_report(s: Stats) -> Report:
    yield plain(f"{s.name} ({s.team}): {s.scope}", "bold")
    yield plain(f"Matches: {s.matches}. Id: {s.id}. Data to {s.as_of}.")
    yield ""
    batting = [
        s.innings,
        s.runs,
        s.balls_faced,
        s.dismissals,
        _ratio(s.runs, s.dismissals),
        _ratio(100 * s.runs, s.balls_faced),
    ]
    headings = [
        ">Innings",
        ">Runs",
        ">Balls",
        ">Outs",
        ">Average",
        ">Strike rate",
        ">4s",
        ">6s",
        ">Catches",
        ">Stumpings",
    ]
    yield table(headings, [[*batting, s.fours, s.sixes, s.catches, s.stumpings]])
    if s.balls_bowled:
        rates = [_ratio(s.runs_conceded, s.wickets), _ratio(6 * s.runs_conceded, s.balls_bowled)]
        yield ""
        yield table(
            [">Balls bowled", ">Runs", ">Wickets", ">Average", ">Economy"],
            [[s.balls_bowled, s.runs_conceded, s.wickets, *rates]],
        )


def ranking_report(ranking: Ranking, top: int) -> Report:
    yield plain(
        f"{ranking.gender.possessive.capitalize()} {ranking.format.name} players, measured in {ranking.yardstick}",
        "bold",
    )
    yield plain(f"The best {min(top, len(ranking.players))} of {len(ranking.players):,}. Data to {ranking.as_of}.")
    yield ""
    rows = [
        (
            place,
            p.name,
            p.country,
            signed(p.value),
            f"{p.value_doubt:.1f}",
            signed(p.batting_rate, 0),
            signed(p.bowling_rate, 0) if p.overs >= 0.5 else None,
            p.last_played,
        )
        for place, p in enumerate(ranking.players[:top], start=1)
    ]
    yield table([">#", "Player", "Country", ">Value", ">±", ">Bat", ">Bowl", "Last played"], rows)
    yield plain(
        "Value is runs a match above a newcomer, and ± its standard deviation."
        " Bat and Bowl are runs per 100 balls better than average, net of wickets.",
        "dim",
    )


def predictions_report(made: Predictions) -> Report:
    rows = [
        (
            match.id,
            match.date,
            " v ".join(f"{team} {percent(chance)}" for team, chance in match.win_probability.items()),
            "{:.0f} ({}-{})".format(match.first_innings_total, *match.first_innings_interval),
        )
        for match in made.matches
    ]
    yield table(["Match", "Date", "Chance of winning", "First innings"], rows)
    yield plain(f"Four totals in five fall in the range. Data to {made.as_of}.", "dim")
    yield from (labelled("Skipped", f"{match}, {reason}") for match, reason in made.skipped.items())


def update_report(done: Update) -> Report:
    yield plain(
        f"The history has {done.matches:,} matches, to {done.as_of}: {done.new:,} new and {done.revised:,} revised."
    )
    yield plain("The model was refitted." if done.refitted else "Nothing changed, so the model stands.")
    if done.skipped:
        yield labelled("Skipped", ", ".join(f"{count:,} {reason}" for reason, count in done.skipped_by_reason.items()))
    yield from (labelled("Corrupt", f"{match}: {fault}") for match, fault in done.corrupt.items())
    yield from (labelled("Note", note) for note in done.notes)


def _score_row(score: Score, places: int) -> list[object]:
    low, high = score.lead_interval or score.interval
    span = f"{low:.{places}f} to {high:.{places}f}"
    if score.lead is None:
        return [score.sample, f"{score.count:,}", score.method, f"{score.value:.{places}f}", span]
    lead = f"{signed(score.lead, places)} ({'within noise: ' * (low <= 0 <= high)}{span})"
    return [None, None, score.method, f"{score.value:.{places}f}", lead]


def evaluation_report(found: Evaluation) -> Report:
    years = ", ".join(map(str, found.years))
    yield plain(
        f"{found.gender.possessive.capitalize()} {found.format.name} in {years}, each forecast from its 1 January",
        "bold",
    )
    for question, group in groupby(found.scores, lambda score: score.question):
        scores = list(group)
        places = 1 if question.endswith(("bias", "error")) else 4 if question.startswith("Ball") else 3
        yield ""
        yield plain(question, "bold")
        headings = ["Sample", ">Count", "Method", ">Value", "95% interval, or Selector's lead"]
        yield table(headings, (_score_row(score, places) for score in scores))
