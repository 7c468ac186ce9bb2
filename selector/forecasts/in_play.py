"""Forecasts of a match in play."""

from dataclasses import dataclass, replace
from datetime import date
from pathlib import Path

import numpy as np

from selector.cricket.arguments import Names
from selector.cricket.fixture import Fixture
from selector.cricket.formats import BALLS_PER_OVER, Choice, Format, check_overs, overs_begun
from selector.cricket.lineup import Tabular
from selector.cricket.player import Pool
from selector.cricket.score import BLOCK, Outlook, Score, balls_in, overs_text, runs_and_wickets
from selector.errors import SelectorError
from selector.history.archive import open_matches
from selector.history.cricsheet import Match
from selector.identity.names import names_in
from selector.match.context import MatchContext
from selector.match.fixtures import UsualSide
from selector.match.live import LiveMatch, MatchAtToss
from selector.planning.match_setup import check_unseen, match_context, names_of, recorded, side_of
from selector.ratings.loading import history_notes, load_model
from selector.ratings.registry import Rating
lazy from selector.history.in_play import latest_score
lazy from selector.match.neighbours import neighbours_of


class LiveMethod(Choice):
    ENGINE = "engine"
    NEIGHBOURS = "neighbours"


@dataclass(frozen=True)
class OverBlock:
    first_over: int
    last_over: int
    runs: float  # still to come in it


@dataclass(frozen=True)
class LiveForecast(Tabular):
    """The rest of a match in play: the runs to come, the total and each side's chance of winning."""

    batting: str
    bowling: str
    runs: int
    wickets: int
    overs: str  # bowled, such as "10.2"
    length: int  # of the innings, in overs, counting a part of one as one
    length_balls: int  # the same exactly: 56 for 9.2 overs
    target: int | None
    blocks: tuple[OverBlock, ...]
    total: float  # a chase is counted as far as its target
    total_interval: tuple[int, int]  # an 80% interval
    win_probability: dict[str, float]  # by team; a tie counts as half
    finished: bool  # whether the match is over
    cluster: str | None  # the kind of innings, from the neighbours method
    method: LiveMethod
    format: Format
    venue: str | None
    as_of: date
    data_to: date  # the day of the latest match of this competition
    notes: tuple[str, ...]

    def _rows(self) -> tuple[OverBlock, ...]:
        return self.blocks


@dataclass(frozen=True)
class MatchInPlay:
    context: MatchContext
    sides: list[UsualSide]
    teams: tuple[str, str]
    batting: int  # the index in `sides` and `teams` of the side that is batting
    score: Score
    notes: tuple[str, ...] = ()


def with_length(fixture: Fixture, length: str | float | None) -> tuple[Fixture, int | None]:
    """The fixture with the innings' overs, counting a part of one as one; and its balls, if a length was given."""
    stated = {balls_in(overs) for overs in (length, fixture.overs) if overs is not None}
    if len(stated) > 1:
        raise SelectorError(f"The length is {length} overs, but the fixture's is {fixture.overs}. Give only one.")
    balls = next(iter(stated), None)
    return replace(fixture, overs=balls and overs_begun(balls)), balls


def _check_length(balls: int, format: Format) -> None:
    check_overs(float(overs_text(balls)), format)


def typed_score(score: str, overs: str | float, length: int | None, target: int | None, format: Format) -> Score:
    """A score from texts such as "87/3" and "10.2". `length` is in balls, or None for a full innings."""
    length = format.balls if length is None else length
    _check_length(length, format)
    return Score(*runs_and_wickets(score), balls_in(overs), length, target)


def from_score(pool: Pool, fixture: Fixture, rating: Rating, score: Score, batters: Names) -> MatchInPlay:
    """A match in which the pool's likely side is batting at this score, with the two `batters` in."""
    pair = names_in(batters)
    context, opponent = match_context(pool, fixture, rating)
    places = [pool.index(name) for name in pair] if pool.players else []
    if len(set(places)) < len(pair) or len(pair) > 2:
        raise SelectorError("The batters are the two who are in, from the batting side's players.")
    keys = tuple(pool.players[place].key for place in places)
    state = replace(score, pair=keys, striker=next(iter(keys), None))
    sides = [side_of(context, 0, pool, places), side_of(context, 1, opponent)]
    return MatchInPlay(
        context, sides, names_of(pool, opponent), 0, state, (*pool.notes, *(opponent.notes if opponent else ()))
    )


def from_file(path: Path, length: int | None, as_of: date | None, rating: Rating) -> MatchInPlay:
    """The match as it stands at the last ball of a Cricsheet file. `length` is the innings' balls, if given."""
    with open_matches(path) as (file, *_):
        try:
            match = file.decode(Match)
            if match.info.unsupported:
                raise SelectorError(f"its kind of match is not covered ({match.info.unsupported})")
            batting, score = latest_score(file, match, length)
            _check_length(score.length if length is None else length, match.info.format)
        except SelectorError as error:
            raise SelectorError(f"Cannot use {path.name}: {str(error).rstrip('.')}.") from error
    model = load_model(match.info.gender, as_of)
    check_unseen(model, file.id, match.info)
    outcome = match.info.outcome
    super_over = f", and {outcome.eliminator} won the super over" if outcome.eliminator else ""
    result = f"{outcome.winner} won" if outcome.winner else outcome.result + super_over
    notes = (f"The file records a result ({result}). Only its balls are used here.",) if result else ()
    context, sides = recorded(match.info, file.code, model, rating, overs_begun(score.length))
    return MatchInPlay(context, sides, match.info.teams, batting, score, notes)


def _by_neighbours(play: MatchInPlay) -> Outlook:
    context = play.context
    if play.score.length != context.format.balls:
        raise SelectorError("The neighbours know only innings of full length. Use the engine for a shortened one.")
    neighbours = neighbours_of(context.model, context.format)
    return neighbours.outlook(play.score, neighbours.teams.get(context.teams[play.batting], np.full(5, np.nan)))


def rest_of_match(play: MatchInPlay, method: LiveMethod) -> LiveForecast:
    context, score, batting = play.context, play.score, play.batting
    method = LiveMethod.ENGINE if score.ended else method  # an innings that is over has no neighbours
    if method is LiveMethod.NEIGHBOURS:
        outlook = _by_neighbours(play)
    else:
        at_toss = MatchAtToss.of(context, play.sides, batting ^ (score.target is not None), score.length)
        outlook = LiveMatch(at_toss, score).outlook()
    blocks = [
        OverBlock(max((end - 1) // BLOCK * BLOCK, score.balls) // BALLS_PER_OVER + 1, overs_begun(end), runs)
        for end, runs in zip(score.block_ends, outlook.blocks, strict=True)
    ]
    teams, chance = (play.teams[batting], play.teams[1 - batting]), outlook.win_probability
    return LiveForecast(
        *teams,
        score.runs,
        score.wickets,
        overs_text(score.balls),
        context.overs,
        score.length,
        score.target,
        tuple(blocks),
        score.runs + sum(outlook.blocks),
        outlook.interval,
        dict(zip(teams, (chance, 1 - chance), strict=True)),
        score.ended and score.target is not None,
        outlook.kind,
        method,
        context.format,
        context.venue.name,
        context.model.as_of,
        context.model.data_to(context.competition),
        play.notes
        + (history_notes(context.model) if method is LiveMethod.NEIGHBOURS else context.rating.notes(context.model)),
    )
