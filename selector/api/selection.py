"""Choosing players: an XI, a front of XIs, a squad, and what-ifs."""

from collections.abc import Sequence
from pathlib import Path
from typing import Unpack

from selector.api.keywords import SelectionKeywords
from selector.checking import public, public_with
from selector.cricket.arguments import Names, Source
from selector.cricket.fixture import Fixture
from selector.cricket.lineup import Lineup
from selector.cricket.player import Pool
from selector.cricket.scenario import Scenario
from selector.planning import fronts, squads, top_sides, whatifs
from selector.planning.fronts import USUAL_OBJECTIVES, Front, FrontMethod
from selector.planning.lineups import best_lineup, ordered_lineup
from selector.planning.options import SelectionOptions, selection_problem
from selector.planning.squads import Squad
from selector.planning.top_sides import Selection
from selector.planning.whatifs import ScenarioOutcome, Study
from selector.sheets.pools import as_pool

with_selection_keywords = public_with(SelectionOptions, SelectionKeywords)


def _resolved(
    pool: Pool | Source, fixture: Fixture | None, keywords: SelectionKeywords
) -> tuple[Pool, Fixture, SelectionOptions]:
    fixture, options = fixture or Fixture(), SelectionOptions(**keywords)
    return as_pool(pool, fixture, options.preset), fixture, options


@with_selection_keywords
def pick_xi(pool: Pool | Source, fixture: Fixture | None = None, **options: Unpack[SelectionKeywords]) -> Lineup:
    """The side with the most expected runs for, less runs against, with its batting order and bowling plan.

    Args:
        pool: The players to pick from: a pool, a team's name, sheets or players' names.
        fixture: The match. By default, against an average side at a neutral ground.
    """
    return best_lineup(selection_problem(*_resolved(pool, fixture, options)))


@with_selection_keywords
def pick_xis(
    pool: Pool | Source,
    fixture: Fixture | None = None,
    *,
    top: int = 5,
    apart: int = 1,
    draws: int | None = None,
    **options: Unpack[SelectionKeywords],
) -> Selection:
    """The best few sides, and how often each player is picked when the ratings are varied within their uncertainty.

    Args:
        pool: The players to pick from: a pool, a team's name, sheets or players' names.
        fixture: The match.
        top: How many sides to give.
        apart: The fewest changes between any two of them.
        draws: How many times the ratings are varied. By default, 200 if `top` is more than 1.
    """
    top_sides.check_counts(top, apart, draws)
    return top_sides.best_few(selection_problem(*_resolved(pool, fixture, options)), top, apart, draws)


@with_selection_keywords
def best_order(xi: Pool | Source, fixture: Fixture | None = None, **options: Unpack[SelectionKeywords]) -> Lineup:
    """The batting order and bowling plan for a given XI, and whom to send in next by over and wickets.

    Args:
        xi: Eleven players as a pool, a sheet or names; or twelve where the rules allow an Impact Player.
        fixture: The match.
    """
    return ordered_lineup(selection_problem(*_resolved(xi, fixture, options)))


@with_selection_keywords
def front(
    pool: Pool | Source,
    fixture: Fixture | None = None,
    *,
    objectives: Names = USUAL_OBJECTIVES,
    method: str = "nsga2",
    mine: Names = (),
    **options: Unpack[SelectionKeywords],
) -> Front:
    """The Pareto front: the legal sides that no other beats in every objective, and their knee.

    Args:
        pool: The players to pick from: a pool, a team's name, sheets or players' names.
        fixture: The match.
        objectives: Two to four of batting, bowling, fielding, cost, win, risk and a sheet's columns. "min:" before a
            column makes it a cost.
        method: "nsga2"; or "exact", which proves the front where every objective is a sum.
        mine: Your own XI in batting order, to place against the front.
    """
    return fronts.find_front(*_resolved(pool, fixture, options), objectives, FrontMethod.parse(method), mine)


@with_selection_keywords
def knee_xi(
    pool: Pool | Source,
    fixture: Fixture | None = None,
    *,
    objectives: Names = USUAL_OBJECTIVES,
    **options: Unpack[SelectionKeywords],
) -> Lineup:
    """The side at the knee of NSGA-II's front, with its best order and plan.

    Args:
        pool: The players to pick from: a pool, a team's name, sheets or players' names.
        fixture: The match.
        objectives: Two to four, as for `front`.
    """
    return fronts.knee_lineup(*_resolved(pool, fixture, options), objectives)


@with_selection_keywords
def squad(
    pool: Pool | Source,
    fixtures: Fixture | Sequence[Fixture] = (),
    *,
    size: int = 15,
    absence: float = 0.1,
    **options: Unpack[SelectionKeywords],
) -> Squad:
    """The squad that fields the best sides across a series, and a legal one after any one injury.

    Args:
        pool: The players to pick from: a pool, a team's name, sheets or players' names.
        fixtures: The matches of the series.
        size: How many players.
        absence: The chance that a player misses a match.
    """
    series = [fixtures] if isinstance(fixtures, Fixture) else list(fixtures) or [Fixture()]
    players, _, selection_options = _resolved(pool, series[0], options)
    return squads.best_squad(players, series, selection_options, size, absence)


@with_selection_keywords
class WhatIf:
    """Scores scenarios against `best`, the best side for one pool and fixture. It is quick to ask many.

    Args:
        pool: The players to pick from: a pool, a team's name, sheets or players' names.
        fixture: The match that the scenarios change.
    """

    def __init__(
        self, pool: Pool | Source, fixture: Fixture | None = None, **options: Unpack[SelectionKeywords]
    ) -> None:
        self._scorer = whatifs.ScenarioScorer(*_resolved(pool, fixture, options))
        self.best = self._scorer.best

    @public
    def score(self, scenario: Scenario | Names) -> ScenarioOutcome:
        """The side that a scenario leads to, and what it gains or loses.

        Args:
            scenario: A scenario, or simply an XI in batting order.
        """
        return self._scorer.score(scenario)

    @public
    def explain(self, scenario: Scenario | Names) -> tuple[ScenarioOutcome, Lineup]:
        """As `score`, with the side in full: what each player adds, the totals and the divisions.

        Args:
            scenario: A scenario, or simply an XI in batting order.
        """
        return self._scorer.explain(scenario)


@with_selection_keywords
def whatif(
    pool: Pool | Source,
    fixture: Fixture | None = None,
    *,
    scenarios: str | Path | Sequence[Scenario | str | Path],
    jobs: int | None = None,
    scheduler: str | None = None,
    **options: Unpack[SelectionKeywords],
) -> Study:
    """Each scenario against the best side.

    Args:
        pool: The players to pick from: a pool, a team's name, sheets or players' names.
        fixture: The match that the scenarios change.
        scenarios: Scenarios, or TOML files of them.
        jobs: How many cores a long sweep uses. By default, all.
        scheduler: The address of a Dask cluster, whose workers then score the scenarios.
    """
    listed = whatifs.read_scenarios(scenarios)
    return whatifs.study(*_resolved(pool, fixture, options), listed, jobs, scheduler)
