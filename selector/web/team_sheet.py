"""A side on the screen: its scoreboard and its batting order."""

from collections.abc import Callable, Collection, Sequence
from typing import Any

from selector.cricket.fixture import Bat
from selector.cricket.lineup import Lineup, MatchAssumptions, Pick, percent
from selector.cricket.money import money_text, number_text
from selector.cricket.player import Basis
from selector.reports.lineup import is_even, job_of, toss_chances
from selector.reports.text import signed
from selector.web.elements import box, button, grid, player_link, text, tile
lazy from selector import ScenarioOutcome

BASIS_TAGS = {Basis.ESTIMATE: "estimate", Basis.REPLACEMENT: "no figures"}


def scoreboard(lineup: Lineup) -> None:
    with box("scoreboard"):
        if lineup.toss and lineup.runs_for_interval and lineup.runs_against_interval:
            toss, when = lineup.toss, f"batting {lineup.match.bat}" if lineup.match.bat else "before the toss"
            tile("Chance of winning", percent(lineup.win_probability or 0), when, "lead")
            tile("Runs for", f"{lineup.runs_for:.0f}", "usually {} to {}".format(*lineup.runs_for_interval))
            tile("Runs against", f"{lineup.runs_against:.0f}", "usually {} to {}".format(*lineup.runs_against_interval))
            choice = "Bat" if toss.choice is Bat.FIRST else "Bowl"
            tile("At the toss", "Either" if is_even(toss) else choice, toss_chances(toss))
        else:
            tile("Value", number_text(lineup.objective), "the sum of the sheet's values", "lead")
        if lineup.cost is not None:
            tile("Cost", money_text(lineup.cost))


def verdict(outcome: ScenarioOutcome | None, on_reset: Callable[[], Any]) -> None:
    """A banner with the cost of the user's changes. Its height is fixed, so that the rows below do not move."""
    with box("verdict" + (" changed" if outcome else ""), role="status"):
        if not outcome:
            text("This is the best side found. Move or swap anyone to see what it would cost.")
            return
        with box():
            if outcome.win_change is None:
                text(f"{'+' if outcome.change > 0 else ''}{number_text(outcome.change)} in value", tag="b")
            else:
                text(f"{signed(outcome.change)} runs, {signed(100 * outcome.win_change)}% to win", tag="b")
            uncertainty = f" (±{outcome.change_doubt:.1f} runs)" if outcome.change_doubt else ""
            text(f"against the best side{uncertainty}")
            if outcome.breaks:
                text(f"It breaks: {'; '.join(outcome.breaks)}.", "breaks")
        button("Back to the best", on_reset, "quiet", "undo")


def duties(lineup: Lineup, pick: Pick) -> list[str]:
    """A player's tags as captain, Impact Player or the one whom he replaces. Those that do not apply are empty."""
    marks = ["captain" if pick.name == lineup.captain else ""]
    if impact := lineup.impact_player:
        marks += [
            "Impact Player" if pick is impact else "",
            "makes way" if (pick.id or pick.name) == impact.replaces else "",
        ]
    return marks


def _tags(pick: Pick, more: Sequence[str]) -> None:
    job = job_of(pick)
    marks = [
        job,
        "overseas" if pick.overseas else "",
        BASIS_TAGS.get(pick.basis),
        "only fields" if pick.position is None else "",
        *more,
    ]
    if joined := " · ".join(filter(None, marks)):
        text(joined, "tags", "span")


def _value_cell(pick: Pick, largest: float) -> None:
    """A player's runs added, over a bar whose length is his share of the `largest`."""
    with box("number value-bar", "td") as cell:
        if pick.doubt is None:
            text(number_text(pick.runs_added or 0), tag="b")
        else:
            text(signed(pick.runs_added or 0), tag="b")
            text(f"±{pick.doubt:.1f}", "uncertainty", "span")
    cell.style(f"--share: {max(pick.runs_added or 0, 0) / largest:.0%}")


def batting_order(
    picks: Sequence[Pick],
    match: MatchAssumptions,
    *,
    new: Collection[str] = (),
    tags: Callable[[Pick], Sequence[str]] = lambda _: (),
    tools: Callable[[Pick], None] | None = None,
) -> None:
    """The side as a table. Players named in `new` are shaded, and `tools` fills each row's last cell."""
    figures = [pick.runs_added for pick in picks if pick.runs_added is not None]
    value_heading = [">Value" if picks[0].doubt is None else ">Runs added"] if figures else []
    with grid([">#", "Player", ">Overs", *value_heading, *(["Change"] if tools else [])], "order"):
        for pick in picks:
            with box("new" if pick.name in new else "", "tr"):
                text(pick.position or "", "number position", "td")
                with box("who", "td"):
                    player_link(pick.name, pick.id, format=match.format, gender=match.gender)
                    _tags(pick, tags(pick))
                text(pick.overs or "", "number", "td")
                if figures:
                    _value_cell(pick, max(*figures, 1e-9))
                if tools:
                    with box("tools", "td"):
                        tools(pick)
