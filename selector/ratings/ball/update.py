"""Bringing fitted ratings up to date with new matches, when the matches that they were fitted on are not at hand.

The ratings are the prior, and what is fitted is the change to each. How firmly a rating is held is put to the
regression as imaginary balls: as many as it rests on, faded for age, which went exactly as it expects. That is the
Laplace approximation to the first fit, so a long record moves little and a short one much. The shape of an innings,
the pressure of a chase and the worth of a role are known from millions of balls, and stay as they are.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from selector.cricket.arrays import Flags, Floats, Ints
from selector.cricket.formats import PHASES, SIDE
from selector.cricket.outcomes import OUTCOMES
from selector.history import catalogue
from selector.history.directory import Directory, People, in_years
from selector.history.progress import report
from selector.history.records import Records
from selector.history.totals import Periods
from selector.ratings.ball import fit
from selector.ratings.ball.averages import circuits_of
from selector.ratings.ball.design import Design, design
from selector.ratings.ball.factors import FORMATS, grid
from selector.ratings.ball.priors import Priors
from selector.ratings.ball.ratings import UNIT, BallRatings, Circuits
from selector.ratings.ball.replay import expected_odds, with_season
from selector.ratings.ball.solver import CLOSE_ENOUGH, Factor, Regression
from selector.ratings.circuits import NATIONS, format_of, wider_level

LEVEL_TERMS = ("batter_level", "batter_club", "bowler_level", "bowler_club")
NEW_CIRCUIT_TERMS = ("circuit", "circuit_phase", "circuit_chase")
LEAST_DRIFT = 0.25  # years' worth, which stands for the uncertainty in a scoring level that was measured only lately


@dataclass(frozen=True)
class Known:
    """The ratings to start from, with the people and the periods of matches that they were fitted on."""

    ratings: BallRatings
    people: People
    periods: Periods


def updated_ratings(known: Known, records: Records, directory: Directory, priors: Priors) -> BallRatings:
    """The ratings of everyone in `directory`, which holds the known people and those of the new `records`."""
    stage = f"Adding to {records.gender.possessive} cricket"
    report(stage, 0, None)
    played = np.searchsorted(directory.people.id, records.players.to_numpy(str))
    of_new_matches = replace(directory, people=directory.people.take(played))
    model = design(
        records, of_new_matches, priors.half_life, max(fit.SPAN, float(records.age.max()) + 1), known.ratings
    )
    idle = in_years(np.datetime64(records.last_date)) - in_years(known.periods.last_day.max())
    start, is_new = _starting_point(known, model, directory, played, 0.5 ** (float(idle) / priors.half_life))

    drift, forecast_years = _drift(known, records, model)
    real = {
        "batter": _changeable(model.factors["batter"], model, known.ratings, is_new),
        "bowler": _changeable(model.factors["bowler"], model, known.ratings, is_new),
        "matchup": _only(model.factors["matchup"], "bowler_hand"),
        "ground": _only(model.factors["ground"], "ground", "ground_turn"),
        "match": _only(model.factors["match"], "conditions", "conditions_turn"),
        "circuit": drift,
    }
    imaginary = _imaginary_balls(start, played)
    regression = Regression(
        [_with_imaginary_rows(name, factor, imaginary) for name, factor in real.items()],
        np.vstack([model.counts, *(balls.counts for balls in imaginary.values())]),
        {**priors.covariances, "drift": priors.covariances["circuit_year"] + priors.covariances["year"]},
        np.vstack([expected_odds(start, records, model, played), *(balls.odds for balls in imaginary.values())]),
    )
    coefficients = regression.solve(lambda step: report(stage, step, None), CLOSE_ENOUGH * float(model.counts.sum()))
    changes = {name: factor.table(coefficients) for name, factor in real.items()}
    ratings = _with_players(start, model, changes, played)
    ratings.against_left[played] += fit.in_units(coefficients["bowler_hand"][: len(played)])
    ratings.covariance[played] = np.stack(
        [_covariance(who, real[who], imaginary, regression, priors)[: len(played)] for who in ("batter", "bowler")],
        axis=1,
    )
    ratings = replace(
        ratings,
        ground=(start.ground + changes["ground"]).astype(np.float32),
        ground_balls=start.ground_balls + fit.ground_balls(model),
        **_levels(known.ratings, model, changes),
    )
    report(stage, 1, 1)
    ratings = replace(ratings, circuits=_circuits(ratings, records, model, priors, changes, played, forecast_years))
    return with_season(ratings, records, model, played, priors.season, int(known.periods.last_day.max().astype(int)))


def _level_odds(ratings: BallRatings, level: str) -> Floats:
    """[discipline, outcome]. A competition that has no record is presumed to be like the others of its kind."""
    names = ratings.levels.tolist()
    if known_level := next((name for name in (level, wider_level(level)) if name in names), None):
        return np.asarray(ratings.level_odds[names.index(known_level)])
    kind = catalogue.competition(level.split(":")[0]).kind
    leagues = [(name.split(":")[0], name.endswith(":")) for name in names]
    alike = [whole and key != NATIONS and catalogue.competition(key).kind == kind for key, whole in leagues]
    return np.asarray(ratings.level_odds[alike].mean(axis=0) if any(alike) else 0 * ratings.level_odds[0])


def _starting_point(
    known: Known, model: Design, directory: Directory, played: Ints, fading: float
) -> tuple[BallRatings, Flags]:
    """The known ratings, for all the directory's people and places; and which of those who `played` are new.

    One who is new starts as a newcomer in his role, at the levels where he plays.
    """
    old, traits, count = known.ratings, model.traits, len(played)
    is_new = ~np.isin(directory.people.id[played], known.people.id)
    rows = np.searchsorted(known.people.id, directory.people.id).clip(max=len(known.people.id) - 1)
    start, new = old.take(rows), played[is_new]
    lift = traits.level_shares[:count][is_new] @ np.array(
        [_level_odds(old, name).ravel() for name in traits.level_names]
    )
    lift = lift.reshape(-1, 2, 1, 1, OUTCOMES)
    formats, newcomer = np.arange(FORMATS), len(known.people.id)
    position = newcomer + traits.position[:count][is_new].round().astype(int).clip(1, SIDE) - 1
    start.batting[new] = old.batting[position, formats] + fit.in_units(lift[:, 0])
    start.against_spin[new] = old.against_spin[position, formats]
    start.bowling[new] = old.bowling[newcomer + traits.spin[:count][is_new]] + fit.in_units(lift[:, 1])
    start.balls[new] = start.against_left[new] = 0
    start.presumed[new] = fit.plain_rates_of([start.batting[new] * UNIT, start.bowling[new] * UNIT], old.usual)

    # A new ground starts as its country, and a new country as neutral.
    places = pd.Index(old.places).drop_duplicates()
    first = np.unique(old.places, return_index=True)[1]
    ground, balls = (
        np.concatenate([known_place[np.sort(first)], 0 * known_place[:1]])
        for known_place in (old.ground, old.ground_balls)
    )
    countries = [*directory.grounds.country, *model.places[len(directory.grounds.name) :]]
    known_place = places.get_indexer(model.places)
    return replace(
        start,
        balls=(start.balls * fading).astype(np.float32),
        places=model.places.to_numpy(str),
        ground=ground[np.where(known_place < 0, places.get_indexer(countries), known_place)],
        ground_balls=balls[known_place] * fading,
    ), is_new


def _only(factor: Factor, *terms: str) -> Factor:
    return replace(factor, terms={name: term for name, term in factor.terms.items() if name in terms})


def _within(term: sparse.csr_array, factor: Factor, first_axis: Flags) -> sparse.csr_array:
    """The term, for only some places on the first axis of the factor's cells."""
    return sparse.csr_array(term.multiply(np.repeat(first_axis, np.prod(factor.shape[1:]))[:, None]))


def _changeable(factor: Factor, model: Design, old: BallRatings, is_new: Flags) -> Factor:
    """Each player's own terms; and for new players of teams that were unknown, the standard that they share."""
    traits = model.traits
    at_new_level = traits.level_shares @ ~traits.level_names.isin(old.levels) > 0.5
    at_new_level[: len(is_new)] &= is_new
    shared = {name: _within(term, factor, at_new_level) for name, term in _only(factor, *LEVEL_TERMS).terms.items()}
    return replace(factor, terms={**_only(factor, *fit.OWN_TERMS).terms, **shared})


def _drift(known: Known, records: Records, model: Design) -> tuple[Factor, Ints]:
    """How far each circuit's scoring level was from its known one, year by year; and the year that now stands for it.

    It drifts as a random walk from the day of the circuit's last known match. Year 0 has no matches, and so no drift.
    """
    factor, periods, count = model.factors["circuit"], known.periods, len(model.circuits)
    is_new, today = ~model.circuits.isin(known.ratings.circuits.name), in_years(np.datetime64(records.last_date))
    circuit_periods = [
        (periods.competition == name.split(":")[1]) & (periods.format == format_of(name).axis)
        for name in model.circuits
    ]
    known_age = np.array(
        [today - in_years(periods.last_day[each].max()) if each.any() else np.inf for each in circuit_periods]
    )
    years, year = np.ones(factor.shape[:2]), records.age.astype(int) + 1
    years[model.circuit, year] = np.where(is_new[model.circuit], 1, np.abs(records.age - known_age[model.circuit]))
    drift = grid(sparse.diags_array(np.sqrt(years.ravel().clip(LEAST_DRIFT))), np.ones((len(PHASES) * 2, 1)))
    terms = {name: _within(term, factor, is_new) for name, term in _only(factor, *NEW_CIRCUIT_TERMS).terms.items()}
    latest, is_later = np.zeros(count, int), is_new[model.circuit] | (records.age <= known_age[model.circuit])
    latest[model.circuit[is_later]] = year[is_later]  # the matches are in date order, so each circuit's last stands
    return replace(factor, terms={"drift": drift, **terms}), latest


@dataclass(frozen=True)
class _Imaginary:
    """Balls that bear on one factor alone."""

    cell: Ints
    odds: Floats  # [row, outcome]
    counts: Floats


def _imaginary_balls(start: BallRatings, played: Ints) -> dict[str, _Imaginary]:
    def as_expected(balls: Floats, odds: Floats) -> _Imaginary:
        cells = np.flatnonzero(balls)
        table = np.broadcast_to(odds, (*balls.shape, OUTCOMES)).reshape(-1, OUTCOMES)[cells]
        odds_of = np.exp(table)
        return _Imaginary(cells, table, balls.ravel()[cells, None] * odds_of / odds_of.sum(axis=1, keepdims=True))

    faced, bowled = start.balls[played].swapaxes(0, 1)
    by_hand = np.array([0, 1 - start.left_share, start.left_share])
    batting, bowling = (
        table[played] * UNIT + start.usual[axis] for axis, table in enumerate((start.batting, start.bowling))
    )
    return {
        "batter": as_expected(np.stack([faced / 2, faced / 2], axis=-1), batting[..., None, :]),
        "bowler": as_expected(bowled, bowling),
        "matchup": as_expected(np.outer(bowled.sum(axis=(1, 2)), by_hand), start.usual.mean(axis=(0, 1, 2))),
        "ground": as_expected(start.ground_balls, start.usual.mean(axis=(0, 1, 2))),
    }


def _with_imaginary_rows(name: str, factor: Factor, imaginary: Mapping[str, _Imaginary]) -> Factor:
    """The factor with rows for the imaginary balls. Those of other factors fall in a new cell, which adds nothing."""
    cells = int(np.prod(factor.shape))
    added = [
        balls.cell if balls_factor == name else np.full(len(balls.cell), cells)
        for balls_factor, balls in imaginary.items()
    ]
    terms = {
        key: sparse.vstack([term, sparse.csr_array((1, term.shape[1]))], "csr") for key, term in factor.terms.items()
    }
    return Factor((cells + 1,), np.concatenate([factor.cell, *added]), terms)


def _covariance(
    who: str, factor: Factor, imaginary: Mapping[str, _Imaginary], regression: Regression, priors: Priors
) -> Floats:
    """Each player's uncertainty, from the imaginary balls and the real ones together."""
    player_and_format = _with_imaginary_rows(who, factor, imaginary).cell // int(np.prod(factor.shape[2:]))
    return fit.player_covariance(player_and_format, factor.shape[0] + 1, regression, priors, who)


def _with_players(start: BallRatings, model: Design, changes: Mapping[str, Floats], played: Ints) -> BallRatings:
    ratings, (batter, bowler) = (
        start.take(np.arange(len(start.presumed))),
        (changes[who][: len(played)] for who in ("batter", "bowler")),
    )
    ratings.batting[played] += fit.in_units(batter.mean(axis=3))
    ratings.against_spin[played] += fit.in_units(batter[:, :, 0, 1] - batter[:, :, 0, 0])
    ratings.bowling[played] += fit.in_units(bowler)
    ratings.balls[played] += fit.player_balls(model)[: len(played)]
    return ratings


def _levels(old: BallRatings, model: Design, changes: Mapping[str, Floats]) -> dict[str, Any]:
    """The known levels as they were, and then the new ones, whose standard is taken to be their circuit's."""
    names = model.traits.level_names
    learnt = np.stack([changes["batter"][-len(names) :, 0, 0, 0], changes["bowler"][-len(names) :, 0, 0]], axis=1)
    odds, is_new = learnt + [_level_odds(old, name) for name in names], ~names.isin(old.levels)
    unknown = np.full((is_new.sum(), *old.level_standard.shape[1:]), np.nan, np.float32)
    return {
        "levels": np.concatenate([old.levels, names[is_new].to_numpy(str)]),
        "level_odds": np.concatenate([old.level_odds, odds[is_new]], dtype=np.float32),
        "level_standard": np.concatenate([old.level_standard, unknown]),
    }


def _circuits(
    ratings: BallRatings,
    records: Records,
    model: Design,
    priors: Priors,
    changes: Mapping[str, Floats],
    played: Ints,
    forecast_years: Ints,
) -> Circuits:
    """The known circuits at their new scoring levels, and then the new ones."""
    old, theirs = ratings.circuits, ratings.take(played)
    rows = np.array([ratings.circuit(name) for name in model.circuits])
    level = changes["circuit"][np.arange(len(rows)), forecast_years] + old.odds[rows][:, :, None]
    level[:, :, 1] += old.chasing[rows][:, None]
    players = [
        np.resize(table, (len(model.traits.spin), *table.shape[1:])) * UNIT
        for table in (theirs.batting, theirs.against_spin, theirs.bowling)
    ]
    seen = circuits_of(records, model, priors, level, ratings.ground, *players)
    is_new = ~model.circuits.isin(old.name)
    both = old.followed_by(seen.take(is_new))
    both.odds[rows[~is_new]] = seen.odds[~is_new]
    return both
