"""From a pool and a fixture, as users give them, to the context and the sides that the engine plays."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from selector.advice import Advice, Message
from selector.cricket.fixture import Fixture, Home
from selector.cricket.formats import check_overs
from selector.cricket.forms import including
from selector.cricket.player import Basis, Pool
from selector.cricket.rules import Preset, Rules
from selector.errors import SelectorError
from selector.history import catalogue
from selector.history.cricsheet import Info
from selector.history.teams import find_venue, recorded_venue
from selector.match.context import MatchContext
from selector.match.fixtures import UsualSide, usual_sides
from selector.match.pitch import with_pitch
from selector.match.valuation import LinearValuation
from selector.planning.matchup import likely_side, rules_for
from selector.ratings.loading import load_model
from selector.ratings.model import Model
from selector.ratings.profiles import shift_to
from selector.ratings.registry import Rating, rating_named
from selector.ratings.scouting.levels import CLUB_WEIGHT
from selector.sheets.clubs import FEWEST_COUNTRIES
from selector.sheets.estimates import with_estimates, with_volunteers
from selector.sheets.pools import pool as pool_of

AVERAGE_SIDE = "an average side"
USUAL_OVERSEAS_LIMIT = 4
HOSTS = {Home.US: 1, Home.THEM: -1, Home.NEITHER: 0}


def preset_of(pool: Pool, name: str | None = None) -> Preset:
    """The preset of that name; or else the pool's own, less any limit on overseas players that cannot be checked."""
    if not name:
        usual = catalogue.preset_for(pool.competition, pool.format)
        return usual if any(player.overseas_known for player in pool.players) else replace(usual, rules=(), earlier=())
    if (preset := catalogue.preset(name)).format is not pool.format:
        raise SelectorError(
            f"The rules of {preset.title} are for {preset.format.name}, and the pool is for {pool.format.name}."
        )
    return preset


def preset_notes(pool: Pool, name: str | None, rules: Rules) -> tuple[str, ...]:
    """A note, if the pool has many overseas players and nothing limits them, or if a limit had to be left out."""
    usual = catalogue.preset_for(pool.competition, pool.format)
    if name or any("overseas" in rule.text.lower() for rule in rules.each):
        return ()
    if preset_of(pool) != usual:
        return (
            f"The pool does not say who is overseas, so nothing holds it to the limit in {usual.title}."
            " Give the sheet a column 'overseas' or 'country'.",
        )
    if not pool.team and not usual.competition and (count := _from_abroad(pool)) > USUAL_OVERSEAS_LIMIT:
        can_count = any(player.overseas_known for player in pool.players)
        limit = f"overseas <= {USUAL_OVERSEAS_LIMIT}"
        rule = Message(", or add ", Advice("rules", limit)) if can_count else ""
        return (
            Message(
                f"{count} of the players are from overseas, but no league can be told, so no limit on them applies. ",
                "To set one, name the league, as in ",
                Advice("preset", "ipl"),
                rule,
                ".",
            ),
        )
    return ()


def _from_abroad(pool: Pool) -> int:
    """How many are overseas: as the pool says, or else from outside its commonest of several countries."""
    if any(player.overseas_known for player in pool.players):
        return sum(player.overseas for player in pool.players)
    countries = Counter(player.country for player in pool.players if player.country)
    return countries.total() - max(countries.values()) if len(countries) >= FEWEST_COUNTRIES else 0


def opponents_preset(pool: Pool, rivals: Pool, name: str | None) -> Preset:
    """The match is played under the pool's rules, but unless those are named, the opponent keeps its own limits."""
    match, theirs = preset_of(pool, name), preset_of(rivals, name)
    return replace(match, title=theirs.title, rules=theirs.rules, earlier=theirs.earlier)


def opponents(pool: Pool, fixture: Fixture) -> Pool | None:
    against = fixture.against
    if fixture.against_average:
        return None
    if not isinstance(against, Pool):
        against = pool_of(
            against, format=pool.format, gender=pool.gender, as_of=pool.as_of, competition=pool.competition
        )
    if (against.format, against.gender, against.as_of) != (pool.format, pool.gender, pool.as_of):
        raise SelectorError(f"{pool.name} and {against.name} must have the same format, gender and as-of date.")
    if pool.own_par and any(player.basis is Basis.RECORD for player in against.players):
        raise SelectorError(
            f"{pool.name} is rated against itself, which says nothing of how it would do against {against.name}. ",
            "Give ",
            Advice("level_weight"),
            f", such as {CLUB_WEIGHT}.",
        )
    if against.own_par and not pool.own_par and pool.players:
        against = with_estimates(replace(against, own_par=None, notes=()), CLUB_WEIGHT)
    return with_volunteers(against)


def _at_par(context: MatchContext, par: tuple[float, float]) -> MatchContext:
    """The context on pitches where the average side makes a club's usual runs and wickets in 100 balls."""
    ordinary = LinearValuation(replace(context, host=0)).ordinary
    return replace(context, season=0, pace=shift_to(ordinary, np.array(par), context.format)[0])


def match_context(
    pool: Pool, fixture: Fixture, rating: str | Rating | None, preset: str | None = None
) -> tuple[MatchContext, Pool | None]:
    """The match's context, with the pool as its first team; and the opponent, or None for the average side."""
    rate, model = rating_named(rating), load_model(pool.gender, pool.as_of)
    overs = pool.format.overs if fixture.overs is None else fixture.overs
    check_overs(overs, pool.format)
    if overs % 1:
        raise SelectorError(f"Give whole overs, not {overs}: only a match in play can end in the middle of one.")
    host, rivals = HOSTS[Home.parse(fixture.home)] if fixture.home else None, opponents(pool, fixture)
    venue, teams = (
        find_venue(model.directory, fixture.venue, pool.competition),
        (pool.team, rivals.team if rivals else ""),
    )
    two_overs = preset_of(pool, preset).has_two_over_minimum(pool.as_of)
    context = MatchContext(
        model,
        rate,
        pool.format,
        overs,
        pool.competition,
        teams,
        venue,
        host,
        two_over_minimum=two_overs,
        day=pool.as_of,
    )
    own_par = pool.own_par or (rivals and rivals.own_par)
    context = _at_par(context, own_par) if own_par and fixture.par is None else context
    return with_pitch(context, fixture.par, fixture.spin), rivals


def names_of(pool: Pool, rivals: Pool | None) -> tuple[str, str]:
    """What to call the two sides, which is never the same."""
    ours, theirs = pool.name, rivals.name if rivals else AVERAGE_SIDE
    return (f"{ours} (1)", f"{theirs} (2)") if ours == theirs else (ours, theirs)


def side_of(context: MatchContext, side: int, pool: Pool | None, included: Sequence[int] = ()) -> UsualSide:
    """A pool's likely side, with the players at the `included` places; or with no players, the average side."""
    if pool is None or not pool.players:
        return UsualSide.average(context)
    rules = rules_for(pool, preset_of(pool), context.overs, [including(pool, p) for p in included])
    return likely_side(context, side, replace(rules, two_over_minimum=context.two_over_minimum))


def check_unseen(model: Model, match: str, info: Info) -> None:
    """Refuses a match if the model has seen any of its players on or after its first day."""
    people, first = model.directory.people, min(info.dates)
    ids = [info.registry.people[name] for names in info.players.values() for name in names]
    if (people.last_played[np.isin(people.id, ids)] >= np.datetime64(first)).any():
        raise SelectorError(
            f"The model has seen matches to {model.as_of}, so {match} is not new to it: use ",
            Advice("as_of", str(first)),
            ".",
        )


def recorded(
    info: Info, code: str, model: Model, rating: Rating, overs: int | None = None
) -> tuple[MatchContext, list[UsualSide]]:
    """The context and the sides of a match file. `code` is its competition's, if known."""
    competition = catalogue.competition_of(info.team_type == "international", info.format, code, info.event.name)
    venue = recorded_venue(model.directory, catalogue.ground_name(info.venue, info.city), info.city)
    home, away = (catalogue.team_name(team, info.event.name) for team in info.teams)
    two_overs = catalogue.preset_for(competition, info.format).has_two_over_minimum(min(info.dates))
    overs = overs or info.format.overs
    context = MatchContext(
        model,
        rating,
        info.format,
        overs,
        competition,
        (home, away),
        venue,
        two_over_minimum=two_overs,
        day=min(info.dates),
    )
    return context, usual_sides(
        context, [{info.registry.people[name]: name for name in info.players[t]} for t in info.teams]
    )
