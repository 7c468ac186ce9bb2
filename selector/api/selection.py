"""Picking a side."""

from collections.abc import Sequence
from dataclasses import replace

from selector.api.arguments import names_in
from selector.api.staging import AVERAGE_SIDE, HOSTS, preset_of, staged
from selector.cricket.errors import SelectorError
from selector.cricket.fixture import NEUTRAL, Bat, Fixture
from selector.cricket.formats import SIDE
from selector.cricket.lineup import Lineup, Occasion
from selector.cricket.player import Pool
from selector.cricket.rules import Count, Preset, parse_count
from selector.planning.explain import Explainer
from selector.planning.matchup import contest_for, likely_opponent, rules_for
from selector.planning.reach import Reach
from selector.planning.search import choose
from selector.ratings.registry import Rating

Names = str | Sequence[str]


def pick_xi(
    pool: Pool,
    fixture: Fixture | None = None,
    *,
    rules: Names = (),
    preset: str | None = None,
    include: Names = (),
    exclude: Names = (),
    keeper: str | None = None,
    free: bool = False,
    rating: str | Rating | None = None,
    seed: int = 0,
) -> Lineup:
    """The side with the most expected runs for, less runs against, with its batting order and bowling plan.

    `rules` are counts such as "spinners >= 2". `preset` is "t20", "odi", "ipl" or "wpl", and by default follows the
    pool's competition. `free` lets anyone bat anywhere and bowl a full quota.
    """
    pool, chosen = _with_keeper(pool, keeper), preset_of(pool, preset)
    counts = [parse_count(text, pool.players) for text in names_in(rules)]
    for verb, names, times in (
        ("include", [*names_in(include), *filter(None, [keeper])], 1),
        ("exclude", names_in(exclude), 0),
    ):
        counts += [
            Count(f"{verb} {pool.players[p].name}", frozenset({p}), times, times) for p in map(pool.index, names)
        ]
    return _plan(pool, fixture or Fixture(), chosen, counts, free, rating, seed, given=False)


def best_order(
    xi: Pool,
    fixture: Fixture | None = None,
    *,
    preset: str | None = None,
    keeper: str | None = None,
    free: bool = False,
    rating: str | Rating | None = None,
    seed: int = 0,
) -> Lineup:
    """The batting order and bowling plan for a given XI, and whom to send in next by over and wickets.

    Twelve may be given where the preset allows an Impact Player.
    """
    chosen = preset_of(xi, preset)
    if len(xi.players) not in (SIDE, rules_for(xi.players, chosen, SIDE, xi.as_of).size):
        raise SelectorError(
            f"Give eleven players, or twelve under rules with an Impact Player; this is {len(xi.players)}."
            " To choose among more, use `selector xi`."
        )
    return _plan(_with_keeper(xi, keeper), fixture or Fixture(), chosen, [], free, rating, seed, given=True)


def _with_keeper(pool: Pool, keeper: str | None) -> Pool:
    if keeper is None:
        return pool
    named = pool.index(keeper)
    return replace(pool, players=tuple(replace(p, keeper=i == named) for i, p in enumerate(pool.players)))


def _plan(
    pool: Pool,
    fixture: Fixture,
    preset: Preset,
    counts: list[Count],
    free: bool,
    rating: str | Rating | None,
    seed: int,
    given: bool,
) -> Lineup:
    stage, rivals = staged(pool, fixture, rating)
    bat, overs = Bat.parse(fixture.bat) if fixture.bat else None, stage.overs
    rules, opponent, their_names = rules_for(pool.players, preset, overs, pool.as_of, counts), None, tuple[str, ...]()
    if rivals:
        theirs = rules_for(rivals.players, preset, overs, rivals.as_of)
        opponent, their_names = likely_opponent(stage, rivals.players, theirs, seed)
    reach = Reach.of(pool.players, stage, free)
    choice = choose(contest_for(stage, 0, pool.players, opponent), rules, reach, seed)

    match = Occasion(
        team=pool.name,
        pool=pool.label,
        opponent=rivals.name if rivals else AVERAGE_SIDE,
        opponent_players=their_names,
        venue=stage.venue.name or NEUTRAL,
        home=next(home for home, sign in HOSTS.items() if sign == stage.home),
        gender=pool.gender,
        format=pool.format,
        overs=overs,
        bat=bat,
        rating=stage.rating.name,
        rules=tuple(count.text for count in rules.counts),
    )
    notes = (*pool.notes, *(rivals.notes if rivals else ()))
    return Explainer(choice, stage).lineup(match, reach, notes, with_next_in=given)
