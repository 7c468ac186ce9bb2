"""What-ifs: any side in any match, against the best."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date
from functools import lru_cache, partial
from html import escape
from pathlib import Path
from typing import Any

import numpy as np

from selector.advice import Advice
from selector.cricket.arrays import Floats
from selector.cricket.fixture import Fixture
from selector.cricket.formats import DISCIPLINES
from selector.cricket.lineup import Comparison, Lineup, MatchAssumptions, Pick, Tabular, changes
from selector.cricket.player import Player, Pool, Role
from selector.cricket.scenario import MATCH_FIELDS, Scenario, Scenarios
from selector.cricket.side import Side, breaches
from selector.errors import AmbiguousNameError, SelectorError, UnknownNameError
from selector.identity.names import names_in
from selector.planning.changes import promoted, ruled_out, swapped
from selector.planning.engine_problem import EngineProblem
from selector.planning.lineups import lineup_of, picks_of
from selector.planning.named_side import given_side, places_of
from selector.planning.options import SelectionOptions, selection_problem
from selector.planning.problem import SelectionProblem
from selector.planning.search import ChosenSide
from selector.planning.sweep import swept
from selector.sheets.pools import player_from_records
from selector.sheets.settings import read_settings

DISCIPLINE = re.compile(r"\s(batting|bowling)\s*$", re.IGNORECASE)
MOST_FORM, MOST_SCENARIOS = 100, 10_000


@dataclass(frozen=True)
class ScenarioOutcome(Tabular):
    """The side that a scenario leads to, and what it gains or loses.

    Each change is from the best side in the match as first given, and its `_doubt` is one standard deviation of it.
    """

    name: str
    players: tuple[Pick, ...]  # in batting order; with an Impact Player, the twelfth only fields
    comes_in: tuple[str, ...]
    goes_out: tuple[str, ...]
    breaks: tuple[str, ...]
    objective: float
    change: float
    behind: float | None  # the best legal side in this scenario's match, if there is one
    match: MatchAssumptions
    as_of: date
    change_doubt: float | None = None  # these are None where the engine is bypassed
    runs_for: float | None = None
    runs_against: float | None = None
    win_probability: float | None = None
    win_change: float | None = None
    win_change_doubt: float | None = None
    notes: tuple[str, ...] = ()

    def _rows(self) -> tuple[Pick, ...]:
        return self.players

    def __str__(self) -> str:
        effect = Comparison(self.comes_in, self.goes_out, self.change, self.win_change)
        return " ".join((f"{self.name}:", str(effect), *(f"Breaks: {each}." for each in self.breaks)))

    def _repr_html_(self) -> str:
        return f"<p>{escape(str(self))}</p>{super()._repr_html_()}"


@dataclass(frozen=True)
class Study(Tabular):
    """Each scenario's outcome, beside the best side."""

    best: Lineup
    scenarios: tuple[ScenarioOutcome, ...]
    as_of: date

    def _rows(self) -> tuple[dict[str, object], ...]:
        return tuple({k: v for k, v in vars(each).items() if k not in ("players", "match")} for each in self.scenarios)


@dataclass(frozen=True)
class _SolvedMatch:
    """A scenario's match, and its best legal side if it has one."""

    problem: SelectionProblem
    best: Side | None


class ScenarioScorer:
    """Scores scenarios for one pool and fixture. Each match that they make is set up, and its best side found, once."""

    def __init__(self, pool: Pool, fixture: Fixture, options: SelectionOptions) -> None:
        self._fixture, self._options = fixture, options
        problem = selection_problem(pool, fixture, options)
        self._pool, chosen = problem.pool, problem.chosen()
        self.best, self._best_players = lineup_of(problem, chosen), chosen.side.team_sheet
        self._base, self._solved_match = _SolvedMatch(problem, chosen.side), lru_cache(maxsize=16)(self._set_up)
        self._exposure = self._exposures(self._base, chosen.side)

    def _player(self, name: str) -> Player:
        return self._find_player(name)[0]

    def _find_player(self, name: str) -> tuple[Player, tuple[str, ...]]:
        """The player, from the pool or else from the records, with any note of how the name was read."""
        try:
            return self._pool.players[self._pool.index(name)], ()
        except AmbiguousNameError:
            raise
        except UnknownNameError as error:
            with suppress(SelectorError):
                return player_from_records(self._pool, name)
            raise error from None

    def _form_player(self, text: str) -> Player:
        """The player in a key of a scenario's form, such as "Kohli batting"."""
        return self._player(DISCIPLINE.sub("", text))

    def _form_change(self, text: str, change: float) -> tuple[str, tuple[float, ...]]:
        """The player's key, and the changes to his batting and bowling rates."""
        if not abs(change) <= MOST_FORM:
            raise SelectorError(f"Form is in runs per 100 balls, from -{MOST_FORM} to {MOST_FORM}, not {change:g}.")
        player, disciplines = self._form_player(text), DISCIPLINE.findall(text)
        affected = (
            [disciplines[0].lower() == each for each in DISCIPLINES]
            if disciplines
            else [player.role is not Role.BOWLER, player.bowls]
        )
        return player.key, tuple(change * applies for applies in affected)

    def _set_up(
        self,
        match: tuple[tuple[str, Any], ...],
        form: tuple[tuple[str, tuple[float, ...]], ...],
        injured: tuple[Player, ...],
        outsiders: tuple[Player, ...],
    ) -> _SolvedMatch:
        if not (match or form or injured or outsiders):
            return self._base
        rates: dict[str, tuple[float, float]] = {}
        for key, change in form:
            rates[key] = tuple(np.add(rates.get(key, 0), change).tolist())
        pool, altered = replace(self._pool, players=self._pool.players + outsiders), dict(match)
        altered = {"home": None} | altered if "venue" in altered else altered
        problem = selection_problem(pool, replace(self._fixture, **altered), replace(self._options, form=rates))
        problem = ruled_out(ruled_out(problem, injured, "is injured"), outsiders, "is not in the pool")
        return _SolvedMatch(problem, found.side if (found := problem.best()) else None)

    def _exposures(self, solved: _SolvedMatch, side: Side) -> dict[str, Floats]:
        """By key, each picked player's `EngineProblem.exposure`; empty if the engine is bypassed."""
        if not isinstance(solved.problem, EngineProblem):
            return {}
        exposure = solved.problem.exposure(side)
        return {solved.problem.pool.players[player].key: exposure[:, player] for player in side.picked}

    def _team_sheet(self, scenario: Scenario, solved: _SolvedMatch) -> list[int]:
        """The scenario's players in batting order, as indices into its pool."""
        pool, rules = solved.problem.pool, solved.problem.rules

        def index_of(name: str) -> int:
            if (player := self._player(name)).key not in {each.key for each in pool.players}:
                raise UnknownNameError(f"{player.name} is not in the {pool.name} pool. Swap him in first.")
            return pool.index(player.key)

        first = [pool.index(self._pool.players[player].key) for player in self._best_players]
        injured = set(map(index_of, names_in(scenario.injure))) - set(map(index_of, scenario.swap))
        if scenario.xi:
            sheet = places_of(pool, [self._player(name).key for name in names_in(scenario.xi)], rules)
        elif (scenario.swap or scenario.promote) and injured.isdisjoint(first):
            sheet = first
        elif solved.best:
            sheet = list(solved.best.team_sheet)
        else:
            raise solved.problem.refusal()
        sheet = swapped(sheet, scenario.swap, index_of)
        if scenario.swap and not scenario.xi:
            sheet = solved.problem.best_sheet(sheet)
        return promoted(sheet, scenario.promote, index_of)

    def score(self, scenario: Scenario | str | Sequence[str]) -> ScenarioOutcome:
        """A scenario, or simply an XI in batting order."""
        return self._scored(scenario)[0]

    def explain(self, scenario: Scenario | str | Sequence[str]) -> tuple[ScenarioOutcome, Lineup]:
        """As `score`, with the side in full: what each player adds, the totals and the divisions."""
        outcome, problem, side = self._scored(scenario)
        return outcome, lineup_of(problem, ChosenSide(side, problem.arranger), outcome.breaks)

    def _scored(self, scenario: Scenario | str | Sequence[str]) -> tuple[ScenarioOutcome, SelectionProblem, Side]:
        scenario = scenario if isinstance(scenario, Scenario) else Scenario(xi=scenario)
        match_fields = ((name, getattr(scenario, name)) for name in MATCH_FIELDS)
        match = tuple(
            (name, tuple(value) if isinstance(value, list) else value)
            for name, value in match_fields
            if value is not None
        )
        form = tuple(self._form_change(*each) for each in scenario.form.items())
        injured = tuple(self._pool.players[self._pool.index(name)] for name in names_in(scenario.injure))
        found = list(map(self._find_player, [*names_in(scenario.xi), *scenario.swap.values()]))
        named = {player.key: player for player, _ in found}
        outsiders = tuple(player for _, player in sorted(named.items()) if player not in self._pool.players)
        solved = self._solved_match(match, form, injured, outsiders)
        playing = {player.name for player in solved.problem.pool.players} | set(solved.problem.match.opponent_players)
        if irrelevant := [
            player.name for player in map(self._form_player, scenario.form) if player.name not in playing
        ]:
            raise SelectorError(
                f"{irrelevant[0]}'s form changes nothing: he is in neither the pool nor the opposing side."
            )
        side, rules = given_side(solved.problem, self._team_sheet(scenario, solved), solved.best)
        outcome = self._outcome(scenario.name or scenario.summary, solved, side, breaches(side, rules))
        return replace(outcome, notes=tuple(note for _, notes in found for note in notes)), solved.problem, side

    def _outcome(self, name: str, solved: _SolvedMatch, side: Side, breaks: list[str]) -> ScenarioOutcome:
        problem, margin = solved.problem, solved.problem.margin(side)
        picks = picks_of(side, problem.rules)
        comes, goes = changes(self.best.picks, picks)
        behind = problem.margin(solved.best) - margin if solved.best else None
        outcome = ScenarioOutcome(
            name,
            picks,
            comes,
            goes,
            tuple(breaks),
            margin,
            margin - self.best.objective,
            behind,
            problem.match,
            problem.match.as_of,
        )
        if not isinstance(problem, EngineProblem):
            return outcome
        forecasts, exposure = problem.forecast(side), self._exposures(solved, side)
        shifts = [exposure.get(key, 0) - self._exposure.get(key, 0) for key in sorted(exposure | self._exposure)]
        chance, uncertainty = forecasts.chance(problem.match.bat), float(np.linalg.norm(np.array(shifts)))
        return replace(
            outcome,
            change_doubt=uncertainty,
            runs_for=problem.evaluator.runs_for(side.order),
            runs_against=problem.evaluator.runs_conceded(side),
            win_probability=chance,
            win_change=chance - (self.best.win_probability or 0),
            win_change_doubt=uncertainty * forecasts.setting.chance_per_run,
        )


def read_scenarios(scenarios: str | Path | Sequence[Scenario | str | Path]) -> list[Scenario]:
    """The scenarios, with those of any TOML files."""
    listed: list[Scenario] = []
    for each in [scenarios] if isinstance(scenarios, str | Path) else scenarios:
        listed += [each] if isinstance(each, Scenario) else read_settings(each, Scenarios).each
    if not 0 < len(listed) <= MOST_SCENARIOS:
        raise SelectorError(
            f"Give from 1 to {MOST_SCENARIOS:,} scenarios: a TOML file, or a change such as ",
            Advice("swap"),
            " or ",
            Advice("injure"),
            ".",
        )
    return listed


def study(
    pool: Pool,
    fixture: Fixture,
    options: SelectionOptions,
    scenarios: Sequence[Scenario],
    jobs: int | None,
    scheduler: str | None,
) -> Study:
    scorer, set_up = ScenarioScorer(pool, fixture, options), partial(_score_on_worker, pool, fixture, options)
    outcomes = swept(scenarios, scorer.score, set_up, pool.gender, jobs, scheduler)
    return Study(scorer.best, tuple(outcomes), scorer.best.as_of)


def _score_on_worker(pool: Pool, fixture: Fixture, options: SelectionOptions) -> Callable[[Scenario], ScenarioOutcome]:
    return ScenarioScorer(pool, fixture, options).score
