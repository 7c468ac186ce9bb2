"""The ball model's structure: its factors, and the terms that each is made of. docs/method.md explains them."""

from datetime import date
from functools import reduce

import numpy as np
import pandas as pd
from scipy import sparse

from selector.cricket.arrays import Floats, Ints
from selector.cricket.formats import MOST_OVERS, PHASES, SIDE, WICKETS, Format
from selector.history import catalogue
from selector.ratings.ball.careers import CAREERS
from selector.ratings.ball.solver import Factor
from selector.ratings.ball.traits import Traits
from selector.ratings.circuits import format_of
from selector.ratings.matchups import BOWLING_KINDS, HANDS, left_handedness
from selector.ratings.profiles import PRESSURES

FORMATS = len(Format)
SPIN_LESS_PACE = np.array([[-0.5], [0.5]])
SETTLING = np.array([3, 6, 12])  # balls faced, after each of which a batter is more settled
POSITIONS = np.arange(1, SIDE + 0.1, 0.25)  # to which a usual batting position is rounded


def _each(size: int) -> sparse.csr_array:
    return sparse.eye_array(size, format="csr")


def _all(size: int) -> Floats:
    return np.ones((size, 1))


def _one_of(labels: Ints) -> sparse.csr_array:
    return _each(int(labels.max()) + 1)[labels]


def _smooth(values: Floats | Ints, low: float, high: float, width: float) -> Floats:
    """Overlapping bumps: a curve with a Gaussian prior of unit variance that bends over about `width`."""
    bumps = np.exp(-(((values[:, None] - np.arange(low - width, high + 1.5 * width, width)) / width) ** 2))
    bumps[bumps < 0.01] = 0
    return np.asarray(bumps / np.linalg.norm(bumps, axis=1, keepdims=True))


def _along(size: int, width: float) -> Floats:
    return _smooth(np.arange(size), 0, size - 1, width)


def grid(*axes: Floats | sparse.csr_array) -> sparse.csr_array:
    """A term over a grid of cells, from how it varies along each axis."""
    return reduce(lambda left, right: sparse.kron(left, right, format="csr"), map(sparse.csr_array, axes))


def _factor(shape: tuple[int, ...], index: tuple[Ints, ...], **terms: sparse.csr_array) -> Factor:
    return Factor(shape, np.ravel_multi_index(index, shape), terms)


def position_cell(position: Floats) -> Ints:
    return np.asarray(np.rint(np.interp(position, POSITIONS, np.arange(len(POSITIONS)))), int)


def situation_factor(rows: pd.DataFrame) -> Factor:
    through = np.concatenate([np.arange(MOST_OVERS).clip(max=format.overs) / format.overs for format in Format])
    stage = _smooth(through, 0, 1, 0.2)
    format = grid(_each(FORMATS), _all(MOST_OVERS))
    format_stage = sparse.hstack([format[:, [axis]].multiply(stage) for axis in range(FORMATS)])
    stages = len(SETTLING) + 1
    flat, each_wicket = _all(WICKETS * stages), grid(_along(WICKETS, 2), _all(stages))
    return _factor(
        (FORMATS, MOST_OVERS, WICKETS, stages),
        (rows["format"], rows["over"], rows["wickets"], rows["settled"]),
        format=grid(format, flat),
        stage=grid(format_stage, flat),
        over=grid(_each(FORMATS * MOST_OVERS), flat),
        wickets=grid(format, each_wicket),
        stage_wickets=grid(format_stage, each_wicket),
        settling=grid(format_stage, _all(WICKETS), np.eye(stages)[:, :-1]),
    )


def pressure_factor(rows: pd.DataFrame) -> Factor:
    stages, rates = PRESSURES
    chasing = np.array([[0.0], [1.0]])
    return _factor(
        (2, FORMATS, stages, rates),
        (rows["innings"], rows["format"], rows["stage"], rows["rate"]),
        rate=grid(chasing, _all(FORMATS), _along(stages, 5), _along(rates, 6)),
        stage_rate=grid(chasing, _each(FORMATS), _along(stages, 2), _along(rates, 3)),
    )


def circuit_factor(rows: pd.DataFrame, circuits: pd.Index, circuit: Ints, age: Floats, span: float) -> Factor:
    """Scoring levels drift as random walks. Year 0 is the one to come, and year 1 the last twelve months."""
    years, phases = int(np.ceil(span)) + 1, len(PHASES)
    steps_back = np.tril(np.ones((years, years)))[:, 2:]
    format = _each(FORMATS)[[format_of(name).axis for name in circuits]]
    each_circuit, flat, chasing = _each(len(circuits)), _all(phases * 2), np.array([[-0.5], [0.5]])
    return _factor(
        (len(circuits), years, phases, 2),
        (circuit[rows["match"]], age[rows["match"]].astype(int) + 1, rows["phase"], rows["innings"]),
        trend=grid(format, -np.arange(years, dtype=float)[:, None], flat),
        year=grid(format, steps_back, flat),
        year_phase=grid(format, steps_back, _each(phases), _all(2)),
        circuit=grid(each_circuit, _all(years), flat),
        circuit_year=grid(each_circuit, steps_back, flat),
        circuit_phase=grid(each_circuit, _all(years), _each(phases), _all(2)),
        circuit_chase=grid(each_circuit, _all(years), _all(phases), chasing),
    )


def ground_factor(place: Ints, spin: Ints, country: Ints) -> Factor:
    each_place, nation = _each(len(country)), _one_of(country)
    return _factor(
        (len(country), 2),
        (place, spin),
        country=grid(nation, _all(2)),
        country_turn=grid(nation, SPIN_LESS_PACE),
        ground=grid(each_place, _all(2)),
        ground_turn=grid(each_place, SPIN_LESS_PACE),
    )


def _before_impact_player(matches: pd.DataFrame) -> Floats:
    """[match, preset]: matches from before a league took on the Impact Player, once it has played with one.

    A twelfth player makes it a different game, so its earlier seasons say little about its scoring level.
    """
    columns, presets = [], map(catalogue.preset, catalogue.presets())
    for preset in (each for each in presets if each.impact_player_since < date.max):
        in_league = matches["competition"] == preset.competition
        earlier = matches["date"].dt.date < preset.impact_player_since
        columns.append(in_league & earlier & (in_league & ~earlier).any())
    return np.column_stack(columns).astype(float)


def match_factor(rows: pd.DataFrame, spin: Ints, matches: pd.DataFrame, weight: Floats) -> Factor:
    kind = matches["international"].to_numpy(int)
    home = sparse.diags_array(matches["home"].to_numpy(float)) @ _each(2)[kind]
    # An old match's balls count for less, and so must the prior on its conditions.
    each_match = sparse.diags_array(weight**-0.5)
    return _factor(
        (len(matches), 2, 2),
        (rows["match"], rows["side"], spin),
        home=grid(home, np.array([[1.0], [-1.0]]), _all(2)),
        old_rules=grid(_before_impact_player(matches), _all(4)),
        conditions=grid(each_match, _all(4)),
        conditions_turn=grid(each_match, _all(2), SPIN_LESS_PACE),
    )


def batter_factor(rows: pd.DataFrame, spin: Ints, traits: Traits, left_share: float) -> Factor:
    players, phases = len(traits.spin), len(PHASES)
    each_player, flat = grid(_each(players), _all(FORMATS)), _all(phases * 2)
    return _factor(
        (players, FORMATS, phases, 2),
        (rows["batter"], rows["format"], rows["phase"], spin),
        **{f"batter_{name}": grid(term, _all(FORMATS), flat) for name, term in traits.levels.items()},
        batter_hand=grid(left_handedness(left_share)[traits.hand, None], _all(FORMATS), flat),
        batter=grid(each_player, flat),
        batter_format=grid(_each(players * FORMATS), flat),
        batter_phase=grid(each_player, _each(phases), _all(2)),
        batter_spin=grid(each_player, _all(phases), SPIN_LESS_PACE),
    )


def batter_role_factor(rows: pd.DataFrame, spin: Ints, position: Ints) -> Factor:
    role, phases = _smooth(POSITIONS, 1, SIDE, 2), len(PHASES)
    return _factor(
        (FORMATS, len(POSITIONS), phases, 2),
        (rows["format"], position, rows["phase"], spin),
        batter_role=grid(_all(FORMATS), role, _all(phases * 2)),
        batter_role_phase=grid(_each(FORMATS), role, _each(phases), _all(2)),
        batter_role_spin=grid(_all(FORMATS), role, _all(phases), SPIN_LESS_PACE),
    )


def bowler_factor(rows: pd.DataFrame, traits: Traits) -> Factor:
    players, phases = len(traits.spin), len(PHASES)
    each_player, flat = grid(_each(players), _all(FORMATS)), _all(phases)
    known_kind = np.eye(len(BOWLING_KINDS))[traits.bowling_kind, 1:]
    return _factor(
        (players, FORMATS, phases),
        (rows["bowler"], rows["format"], rows["phase"]),
        **{f"bowler_{name}": grid(term, _all(FORMATS), flat) for name, term in traits.levels.items()},
        bowler_style=grid(_each(2)[traits.spin], _each(FORMATS), _each(phases)),
        bowler_kind=grid(known_kind, _all(FORMATS), flat),
        bowler=grid(each_player, flat),
        bowler_format=grid(_each(players * FORMATS), flat),
        bowler_phase=grid(each_player, _each(phases)),
    )


def kind_contrasts(rows: pd.DataFrame, balls: Floats, traits: Traits) -> Floats:
    """[kind, known kind]: each kind of bowler against the usual mix of them, so that the average attack has none."""
    bowled = np.bincount(traits.bowling_kind[rows["bowler"]], balls, len(BOWLING_KINDS))[1:]
    return np.pad(np.eye(len(bowled)) - bowled / max(bowled.sum(), 1), ((1, 0), (0, 0)))


def matchup_factor(rows: pd.DataFrame, balls: Floats, traits: Traits, left_share: float) -> Factor:
    """What a left-hander makes of each kind of bowler, and of each bowler, more than a right-hander does."""
    players, hands = len(traits.spin), left_handedness(left_share)[:, None]
    return _factor(
        (players, len(HANDS)),
        (rows["bowler"], traits.hand[rows["batter"]]),
        matchup=grid(kind_contrasts(rows, balls, traits)[traits.bowling_kind], hands),
        bowler_hand=grid(_each(players), hands),
    )


def career_factor(who: str, cell: Ints) -> Factor:
    def curve(axis: int, width: float) -> sparse.csr_array:
        return grid(*(_along(size, width) if at == axis else _all(size) for at, size in enumerate(CAREERS)))

    terms = {"career": sparse.hstack([curve(0, 2), curve(1, 2)], "csr"), "age": curve(2, 7), "workload": curve(3, 5)}
    return Factor(CAREERS, cell, {f"{who}_{name}": term for name, term in terms.items()})
