"""Picking a side."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from selector.api.arguments import names_in
from selector.api.pools import pool as pool_of
from selector.cricket.errors import SelectorError
from selector.cricket.fixture import AVERAGE, NEUTRAL, Bat, Fixture, Home
from selector.cricket.formats import SIDE, check_overs
from selector.cricket.lineup import Lineup, Occasion
from selector.cricket.names import words
from selector.cricket.player import Pool
from selector.cricket.rules import Count, Preset, Rules, parse_count
from selector.history import catalogue
from selector.history.teams import find_venue
from selector.match.stage import Stage
from selector.planning.explain import Explainer
from selector.planning.matchup import contest_for, likely_opponent
from selector.planning.reach import Reach
from selector.planning.search import choose
from selector.ratings.registry import rating_named
from selector.ratings.shelf import load_model

HOSTS = {Home.US: 1, Home.THEM: -1, Home.NEITHER: 0}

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
    rating: str | None = None,
    seed: int = 0,
) -> Lineup:
    """The side with the most expected runs for, less runs against, with its batting order and bowling plan.

    `rules` are counts such as "spinners >= 2". `preset` is "t20", "odi", "ipl" or "wpl", and by default follows the
    pool's competition. `free` lets anyone bat anywhere and bowl a full quota.
    """
    pool, chosen = _with_keeper(pool, keeper), _preset(pool, preset)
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
    rating: str | None = None,
    seed: int = 0,
) -> Lineup:
    """The batting order and bowling plan for a given XI, and whom to send in next by over and wickets.

    Twelve may be given where the preset allows an Impact Player.
    """
    chosen = _preset(xi, preset)
    if len(xi.players) not in (SIDE, _rules(xi, chosen, SIDE, ()).size):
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


def _preset(pool: Pool, name: str | None) -> Preset:
    preset = catalogue.preset(name or (pool.competition if pool.competition in catalogue.presets() else pool.format))
    if preset.format is not pool.format:
        raise SelectorError(
            f"The rules of {preset.title} are for {preset.format.name}, and the pool is for {pool.format.name}."
        )
    return preset


def _rules(pool: Pool, preset: Preset, overs: int, counts: Sequence[Count]) -> Rules:
    own = [parse_count(text, pool.players) for text in preset.rules]
    own = [replace(count, text=f"{count.text} (a rule of {preset.title})") for count in own]
    available = len(pool.players) - len({p for count in counts if count.most == 0 for p in count.members})
    impact = preset.impact_player_since <= (pool.as_of or date.today()) and available > SIDE
    return Rules(overs, impact, (*own, *counts))


def _opponents(pool: Pool, fixture: Fixture) -> Pool | None:
    against = fixture.against
    if isinstance(against, str) and words(against) == (AVERAGE,):
        return None
    if not isinstance(against, Pool):
        against = pool_of(
            against, format=pool.format, gender=pool.gender, as_of=pool.as_of, competition=pool.competition
        )
    if (against.format, against.gender, against.as_of) != (pool.format, pool.gender, pool.as_of):
        raise SelectorError(f"{pool.name} and {against.name} must have the same format, gender and as-of date.")
    return against


def _plan(
    pool: Pool,
    fixture: Fixture,
    preset: Preset,
    counts: list[Count],
    free: bool,
    rating: str | None,
    seed: int,
    given: bool,
) -> Lineup:
    model, rate = load_model(pool.gender, pool.as_of), rating_named(rating)
    overs = pool.format.overs if fixture.overs is None else fixture.overs
    check_overs(overs, pool.format)
    bat, host = (
        Bat.parse(fixture.bat) if fixture.bat else None,
        HOSTS[Home.parse(fixture.home)] if fixture.home else None,
    )
    rules, rivals = _rules(pool, preset, overs, counts), _opponents(pool, fixture)
    venue = find_venue(model.directory, fixture.venue, pool.competition)
    stage = Stage(model, pool.format, overs, pool.competition, (pool.team, rivals.team if rivals else ""), venue, host)

    opponent, their_names = None, tuple[str, ...]()
    if rivals:
        theirs = _rules(rivals, preset, overs, ())
        if len(rivals.players) <= theirs.size:  # a named side is taken as it is
            theirs = replace(theirs, counts=())
        opponent, their_names = likely_opponent(stage, rivals.players, theirs, rate, seed)
    reach = Reach.of(pool.players, stage, free)
    choice = choose(contest_for(stage, 0, pool.players, rate, opponent), rules, reach, seed)

    match = Occasion(
        team=pool.name,
        pool=pool.label,
        opponent=rivals.name if rivals else "an average side",
        opponent_players=their_names,
        venue=venue.name or NEUTRAL,
        home=next(home for home, sign in HOSTS.items() if sign == stage.home),
        gender=pool.gender,
        format=pool.format,
        overs=overs,
        bat=bat,
        rules=tuple(count.text for count in rules.counts),
    )
    notes = (*pool.notes, *(rivals.notes if rivals else ()))
    return Explainer(choice, stage).lineup(match, reach, notes, with_next_in=given)
