"""Setting a pool against an opponent whose side is fixed beforehand."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from selector.advice import Message
from selector.cricket.formats import SIDE
from selector.cricket.language import parse_rules
from selector.cricket.player import Player, Pool
from selector.cricket.rules import Preset, Rule, Rules
from selector.cricket.side import Side
from selector.errors import NoLegalTeamError, SelectorError
from selector.match.context import MatchContext
from selector.match.fixtures import UsualSide
from selector.planning.conflicts import no_legal_team, side_attempt
from selector.planning.eligibility import Eligibility
from selector.planning.evaluator import LineupEvaluator, Opponent
from selector.planning.recalls import with_fewest_recalls
from selector.planning.search import ChosenSide, choose, propose


def rules_for(pool: Pool, preset: Preset, overs: int, users_rules: Sequence[Rule] = ()) -> Rules:
    """The preset's rules as they stood on the pool's day, or stand now, with the user's own."""
    fixed = [
        replace(rule, text=f"{rule.text} (a rule of {preset.title})", fixed=True)
        for rule in parse_rules(pool, preset.rules_on(pool.as_of))
    ]
    rules = Rules(
        pool.players, overs, False, (*fixed, *users_rules), two_over_minimum=preset.has_two_over_minimum(pool.as_of)
    )
    impact = preset.has_impact_player(pool.as_of) and rules.available.sum() > SIDE
    return with_fewest_recalls(replace(rules, impact_player=bool(impact)))


def evaluator_for(
    context: MatchContext, side: int, players: Sequence[Player], opponent: Opponent | None = None
) -> LineupEvaluator:
    """The players of `context.teams[side]` against an opponent, or else against the circuit's average side."""
    settings = context.setting(side), context.setting(1 - side)
    return LineupEvaluator(
        players,
        context.profiles(players, side),
        context.replacements(side),
        context.average,
        context.fielding(players),
        opponent or Opponent.average(context.average, settings[0]),
        settings,
    )


def with_any_keeper(rules: Rules) -> Rules:
    """If nobody is known to keep, anyone may. Who keeps changes no forecast."""
    return rules if rules.keepers.any() else replace(rules, players=[replace(p, keeper=True) for p in rules.players])


def _likely(
    context: MatchContext, side: int, rules: Rules, seed: int, search: Callable[..., ChosenSide | None]
) -> tuple[LineupEvaluator, Side]:
    """A team's best side against an average one. A named side is taken as it is, whatever rules it breaks."""
    if len(rules.players) < SIDE:
        raise SelectorError(
            f"A side needs eleven players, and {('the first', 'the opposing')[side]} one has {len(rules.players)}."
        )
    rules = with_any_keeper(rules if len(rules.players) > rules.size else rules.only(()))
    evaluator, eligibility = evaluator_for(context, side, rules.players), Eligibility.of(rules, context)
    if choice := search(evaluator, rules, eligibility, seed):
        return evaluator, choice.side
    who = context.teams[side] or ("The first team", "The opponent")[side]
    raise NoLegalTeamError(Message(f"{who} cannot field a side. ", no_legal_team(rules, side_attempt)))


def likely_opponent(context: MatchContext, rules: Rules, seed: int) -> tuple[Opponent, tuple[str, ...]]:
    """The programme's side for the second team, and its players' names."""
    evaluator, side = _likely(context, 1, rules, seed, propose)
    attack = evaluator.attack(side)
    names = tuple(rules.players[player].name for player in side.team_sheet)
    return Opponent(evaluator.batting.take(list(side.order)), attack, evaluator.as_usual(side, context, 1)), names


def likely_side(context: MatchContext, side: int, rules: Rules, seed: int = 0) -> UsualSide:
    evaluator, chosen = _likely(context, side, rules, seed, choose)
    return evaluator.as_usual(chosen, context, side)
