"""What the user asks of a selection, and the problem that it makes for a pool in a fixture."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property
from pathlib import Path

import numpy as np

from selector.cricket import groups
from selector.cricket.arguments import Names, RuleTexts
from selector.cricket.arrays import Floats
from selector.cricket.fixture import NEUTRAL, Bat, Fixture
from selector.cricket.formats import PHASES, SIDE, bowling_quota
from selector.cricket.language import parse_rules
from selector.cricket.lineup import MatchAssumptions
from selector.cricket.player import Player, Pool
from selector.cricket.rules import Rules
from selector.errors import SelectorError
from selector.identity.names import names_in
from selector.match.context import MatchContext
from selector.planning.additive_problem import AdditiveProblem
from selector.planning.eligibility import Eligibility
from selector.planning.engine_problem import EngineProblem
from selector.planning.match_setup import AVERAGE_SIDE, HOSTS, match_context, opponents_preset, preset_notes, preset_of
from selector.planning.matchup import evaluator_for, likely_opponent, rules_for
from selector.planning.problem import SelectionProblem
from selector.ratings.registry import BALL, VALUE, Rating, is_value
from selector.sheets.estimates import with_volunteers
from selector.sheets.settings import Rulebook, is_settings, read_settings
from solvers.programme import SECONDS


@dataclass(frozen=True)
class SelectionOptions:
    """The keywords of every function that chooses players, which `api/keywords.py` describes; and changes of form."""

    rules: RuleTexts = ()
    preset: str | Path | None = None
    include: Names = ()
    exclude: Names = ()
    keeper: str | None = None
    budget: str | float | None = None
    free: bool = False
    rating: str | Rating | None = None
    seed: int = 0
    seconds: float = SECONDS
    form: Mapping[str, tuple[float, float]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if not self.seconds > 0:
            raise SelectorError("A time limit must be more than zero seconds.")

    @cached_property
    def rulebook(self) -> tuple[str | None, list[str]]:
        """The preset's name and the texts of the rules, with those of any TOML files."""
        sources = [self.rules] if isinstance(self.rules, str | Path) else list(self.rules)
        if self.preset and is_settings(self.preset):
            preset, sources = None, [self.preset, *sources]
        else:
            preset = str(self.preset) if self.preset else None
        texts: list[str] = []
        for each in sources:
            book = read_settings(each, Rulebook) if is_settings(each) else Rulebook(str(each))
            preset = preset or book.preset
            texts += [book.rules] if isinstance(book.rules, str) else book.rules
        for verb, names in (("include", self.include), ("exclude", self.exclude)):
            texts += [f"{verb} {name}" for name in names_in(names)]
        return preset, texts + [
            f"{word} {value}" for word, value in (("keeper", self.keeper), ("budget", self.budget)) if value is not None
        ]


def selection_problem(
    pool: Pool, fixture: Fixture, options: SelectionOptions, engine: bool = True, covered: bool = False
) -> SelectionProblem:
    """Without the `engine`, all sides are worth alike. If `covered`, eligible bowlers must cover the overs."""
    additive = is_value(options.rating) or not engine
    if additive and not fixture.plain:
        raise SelectorError("A sum of columns is the same in any match. Leave out the opponent, ground and pitch.")
    if additive:
        pool = replace(pool, players=tuple(_at_face_value(p.as_listed, pool) for p in pool.players), notes=())
    else:
        pool = with_volunteers(pool)
    preset, texts = options.rulebook
    context, rivals = match_context(pool, fixture, BALL if is_value(options.rating) else options.rating, preset)
    context = replace(context, form=options.form)
    league = preset_of(pool, preset)
    if is_value(options.rating) and pool.competition_inferred and not preset:  # a fantasy side is of eleven
        league = replace(league, impact_player_since=date.max)
    rules = rules_for(pool, league, context.overs, parse_rules(pool, texts))
    notes = (*pool.notes, *(rivals.notes if rivals else ()), *(rule.note for rule in rules.each if rule.note))
    notes += (*preset_notes(pool, preset, rules), *context.rating.notes(context.model))
    if rivals and rivals.own_par:
        notes += ("Each club is rated against itself, so the two are taken to be of one standard.",)
    match = _assumptions(pool, fixture, context, rules, options.seed)
    if additive:
        rules = replace(rules, cover=_quota_shares(rules.players, pool))
        column = groups.figures(pool.players, VALUE) if engine else np.zeros(len(pool.players))
        eligibility = replace(Eligibility.of(rules, context), most_spin=context.overs)
        return AdditiveProblem(pool, rules, eligibility, replace(match, rating=VALUE), notes, options.seconds, column)
    opponent = None
    if rivals:
        their_rules = rules_for(rivals, opponents_preset(pool, rivals, preset), context.overs)
        opponent, names = likely_opponent(context, their_rules, options.seed)
        match = replace(match, opponent=rivals.name, opponent_players=names)
    rules = replace(rules, cover=_quota_shares(pool.players, pool, options.free)) if covered else rules
    return EngineProblem(
        pool,
        rules,
        Eligibility.of(rules, context, options.free),
        match,
        notes,
        options.seconds,
        evaluator_for(context, 0, pool.players, opponent),
        context,
    )


def _assumptions(pool: Pool, fixture: Fixture, context: MatchContext, rules: Rules, seed: int) -> MatchAssumptions:
    return MatchAssumptions(
        team=pool.name,
        pool=pool.label,
        opponent=AVERAGE_SIDE,
        opponent_players=(),
        venue=context.venue.name or NEUTRAL,
        home=next(home for home, sign in HOSTS.items() if sign == context.home),
        gender=pool.gender,
        format=pool.format,
        overs=context.overs,
        bat=Bat.parse(fixture.bat) if fixture.bat else None,
        par=fixture.par,
        spin=fixture.spin,
        rating=context.rating.name,
        rules=tuple(rule.text for rule in rules.each),
        seed=seed,
        as_of=context.model.as_of,
        data_to=context.model.data_to(pool.competition),
    )


def _at_face_value(player: Player, pool: Pool) -> Player:
    """The player as a sheet alone describes him: he may bat anywhere, and only a bowler bowls, a full quota."""
    quota = bowling_quota(pool.format.overs)[0] * player.bowls
    if not player.overs_stated:
        player = replace(
            player,
            most_overs=quota,
            most_phase_overs=(quota,) * len(PHASES),
            earliest_over=1,
            latest_over=pool.format.overs,
        )
    return player if player.positions_stated else replace(player, highest_position=1, lowest_position=SIDE)


def _quota_shares(players: Sequence[Player], pool: Pool, free: bool = False) -> Floats:
    """[player]: the share of a full quota that he can bowl."""
    quota = bowling_quota(pool.format.overs)[0]
    return np.array(
        [1.0 if (free or p.bowls) and not p.overs_stated else min(p.most_overs / quota, 1) for p in players]
    )
