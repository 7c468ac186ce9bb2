"""The one place where a `Side`, which is places in a pool, becomes the `Lineup` that users see."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import fields, replace
from functools import lru_cache
from typing import Any

from selector.cricket import groups, wording
from selector.cricket.arrays import Floats
from selector.cricket.fixture import Bat
from selector.cricket.lineup import UNPROVEN, ImpactPlayer, Lineup, Pick, Proven
from selector.cricket.rules import Rules
from selector.cricket.side import Side, breaches
from selector.errors import SelectorError
from selector.planning.engine_problem import EngineProblem
from selector.planning.explain import Explainer
from selector.planning.problem import SelectionProblem
from selector.planning.search import ChosenSide


def checked(side: Side, rules: Rules) -> Side:
    """The side, once the independent legality check has passed it."""
    if broken := breaches(side, rules):
        raise AssertionError(f"the chosen side breaks: {'; '.join(broken)}")
    return side


def pick_of(side: Side, player: int, rules: Rules) -> Pick:
    person = rules.players[player]
    overs = tuple(over for over, bowler in enumerate(side.plan, start=1) if bowler == player)
    position = side.order.index(player) + 1 if player in side.order else None
    keeps = player == side.keeper
    return Pick(
        person.id,
        person.name,
        person.scorecard_name,
        position,
        len(overs),
        overs,
        keeps,
        person.overseas,
        person.role,
        person.style,
        person.basis,
        runs_added=None,
    )


def picks_of(side: Side, rules: Rules) -> tuple[Pick, ...]:
    return tuple(pick_of(side, player, rules) for player in side.team_sheet)


def _starting_side(
    side: Side, picks: Mapping[int, Pick], bat: Bat | None
) -> tuple[tuple[Pick, ...], ImpactPlayer | None]:
    """The starting XI, and the Impact Player."""
    if side.only_fields is None or side.only_bats is None:
        return tuple(picks[player] for player in side.order), None
    comes, goes = (side.only_bats, side.only_fields) if bat is Bat.SECOND else (side.only_fields, side.only_bats)
    pick_fields = {field.name: getattr(picks[comes], field.name) for field in fields(Pick)}
    impact = ImpactPlayer(**pick_fields, replaces=picks[goes].id or picks[goes].name, replaces_name=picks[goes].name)
    return tuple(picks[player] for player in side.team_sheet if player != comes), impact


def _captain(side: Side, rules: Rules) -> str | None:
    return rules.players[rules.captain].name if rules.captain is not None and rules.captain in side.picked else None


@lru_cache(maxsize=4)
def _prices(rules: Rules) -> Floats | None:
    with suppress(SelectorError):
        return groups.figures(rules.players, groups.PRICE)
    return None


def cost_of(picked: Collection[int], rules: Rules) -> float | None:
    """The players' total price; None unless everyone in the pool has a price."""
    prices = _prices(rules)
    return None if prices is None else float(prices[sorted(picked)].sum())


def lineup_of(problem: SelectionProblem, chosen: ChosenSide, breaks: Sequence[str] | None = None) -> Lineup:
    """The lineup of a side that the search chose; or of one that the user gave, with the rules that it `breaks`."""
    side, rules, given = chosen.side, problem.rules, breaks is not None
    explainer = Explainer(problem, chosen) if isinstance(problem, EngineProblem) else None
    picks = {}
    for player in (side if given else checked(side, rules)).picked:
        figures: dict[str, Any] = (
            explainer.contribution(player) if explainer else {"runs_added": float(problem.player_values[player])}
        )
        picks[player] = replace(pick_of(side, player, rules), **figures)
    notes = [f"This side breaks: {'; '.join(breaks)}."] if breaks else []
    notes += [*problem.notes, *(explainer.notes(given) if explainer else ())]
    notes += [wording.time_limit_note("The best side", chosen.gap)] if chosen.gap else []
    return Lineup(
        *_starting_side(side, picks, problem.match.bat),
        objective=problem.margin(side),
        proven=UNPROVEN if given else Proven(bool(explainer and explainer.order_proven), not chosen.gap, chosen.gap),
        captain=_captain(side, rules),
        cost=cost_of(side.picked, rules),
        match=problem.match,
        as_of=problem.match.as_of,
        notes=tuple(notes),
        given=given,
        **(explainer.figures() if explainer else {}),
    )


def best_lineup(problem: SelectionProblem) -> Lineup:
    return lineup_of(problem, problem.chosen())


def ordered_lineup(problem: SelectionProblem) -> Lineup:
    """For a pool that is just one side: its best order and plan, with whom to send in next."""
    if len(problem.pool.players) != problem.rules.size:
        raise SelectorError(
            f"Give eleven players, or twelve under rules with an Impact Player; this is {len(problem.pool.players)}."
            " To choose among more, use `selector xi`."
        )
    chosen = problem.chosen()
    next_in = Explainer(problem, chosen).next_in() if isinstance(problem, EngineProblem) else ()
    return replace(lineup_of(problem, chosen), next_in=next_in)
