"""The ball model's structure: its factors, and the terms that each is made of. docs/method.md explains them."""

from dataclasses import dataclass
from datetime import date
from functools import reduce

import numpy as np
import pandas as pd
from scipy import sparse

from selector.cricket import outcomes
from selector.cricket.arrays import Floats, Ints
from selector.cricket.formats import MOST_OVERS, PHASES, SIDE, WICKETS, Format
from selector.history import catalogue
from selector.history.directory import Directory
from selector.history.records import Records
from selector.ratings.ball.careers import CAREERS
from selector.ratings.ball.ratings import BallRatings
from selector.ratings.ball.solver import Factor
from selector.ratings.ball.traits import Traits, traits_of
from selector.ratings.circuits import circuit_of, format_of, match_circuits
from selector.ratings.matchups import BOWLING_KINDS, HANDS, left_handedness
from selector.ratings.profiles import PRESSURES, pressure_cell

FORMATS = len(Format)
PAR_MEMORY, PAR_PRIOR = 0.4, 300  # the weight of the year before; and balls at the format's own rate
KNOWN_PAR = 10_000  # balls that a par is worth when it comes from ratings that are being added to: about a season's
SPIN_LESS_PACE = np.array([[-0.5], [0.5]])
SETTLING = np.array([3, 6, 12])  # balls faced, after each of which a batter is more settled
POSITIONS = np.arange(1, SIDE + 0.1, 0.25)  # to which a usual batting position is rounded


@dataclass(frozen=True)
class Design:
    factors: dict[str, Factor]
    rows: pd.DataFrame  # balls that are alike in every factor share a row
    counts: Floats  # [row, outcome], the older balls counting for less
    traits: Traits
    circuits: pd.Index  # the first, one for each format, stand for competitions that have no record
    circuit: Ints  # [match]
    pars: Floats  # [circuit, year]
    run_rates: Floats  # [format]: what a par of 1 stands for
    places: pd.Index  # the directory's grounds, and then each country
    place: Ints  # [match]
    left_share: float  # of the balls faced by batters whose hand is known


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


def tally(balls: pd.DataFrame) -> tuple[Ints, Ints]:
    """Each delivery's outcome, or -1 for a wide or a no-ball, and its runs beyond that outcome's."""
    outcome = outcomes.OUTCOME_OF_RUNS[balls["runs"].clip(upper=6)]
    outcome[balls["run_out"] > 0] = outcomes.RUN_OUT
    outcome[~balls["legal"]] = -1
    outcome[balls["wicket"] > 0] = outcomes.WICKET
    return outcome, (balls["total"].to_numpy() - np.where(outcome < 0, 0, outcomes.RUNS[outcome])).clip(0)


def _pars(records: Records, circuits: pd.Index, circuit: Ints, known: BallRatings | None) -> tuple[Floats, Floats]:
    """[circuit, year]: its first-innings run rate, that year and less so before, over its format's; and those.

    Nine an over is a stiff chase in one competition and an ordinary one in another.
    """
    first = records.innings.query("innings == 0")
    runs, balls = np.zeros((2, len(circuits), int(records.age.max()) + 2))
    for total, column in ((runs, "runs"), (balls, "balls")):
        np.add.at(total, (circuit[first["match"]], records.age[first["match"]].astype(int) + 1), first[column])
    format = np.array([format_of(name).axis for name in circuits])
    rates = np.array([(runs[format == axis].sum() + 1) / (balls[format == axis].sum() + 1) for axis in range(FORMATS)])
    rates, years = known.run_rates if known else rates, np.arange(runs.shape[1])
    fading = np.tril(PAR_MEMORY ** np.subtract.outer(years, years).clip(0))
    usual = known.circuits.par[list(map(known.circuit, circuits)), None] if known else 1
    weight = PAR_PRIOR + (KNOWN_PAR * circuits.isin(known.circuits.name)[:, None] if known else 0)
    return (runs @ fading / rates[format, None] + weight * usual) / (balls @ fading + weight), rates


def _rows(records: Records, par: Floats, span: float) -> tuple[pd.DataFrame, Floats]:
    balls = records.balls[records.age[records.balls["match"]] < span]
    stage, rate = pressure_cell(balls["balls_left"].to_numpy(), balls["needed"].to_numpy() / par[balls["match"]])
    alike = balls[["match", "innings", "side", "format", "over", "phase", "wickets", "batter", "bowler"]]
    is_faced = (balls["wides"] == 0).astype(np.int16)
    faced = is_faced.groupby([balls["match"], balls["batter"]]).cumsum() - is_faced
    settled = np.searchsorted(SETTLING, faced, "right").astype(np.int8)
    alike = alike.assign(stage=stage * balls["innings"], rate=rate, settled=settled)
    keys = ["match", "innings", "over", "wickets", "batter", "bowler", "stage", "rate", "settled"]
    row = alike.groupby(keys, sort=False).ngroup().to_numpy()
    outcome, extra = tally(balls)
    counts = np.zeros((row.max() + 1, outcomes.OUTCOMES), np.float32)
    np.add.at(counts, (row[outcome >= 0], outcome[outcome >= 0]), np.float32(1))
    counts[:, outcomes.EXTRA] = np.bincount(row, extra)
    return alike.iloc[np.unique(row, return_index=True)[1]].reset_index(drop=True), counts


def design(
    records: Records, directory: Directory, half_life: float, span: float, known: BallRatings | None = None
) -> Design:
    """The model of the last `span` years, in which a ball's weight halves every `half_life` years.

    If the records are to be added to `known` ratings, chases are measured by those ratings' pars.
    """
    matches, weight = records.matches, 0.5 ** (records.age / half_life)
    traits = traits_of(records, directory.people, weight)
    named = match_circuits(matches)
    circuit, circuits = pd.Series([*(circuit_of("", format) for format in Format), *named]).factorize()
    circuit = circuit[FORMATS:]
    pars, run_rates = _pars(records, circuits, circuit, known)
    rows, counts = _rows(records, pars[circuit, records.age.astype(int) + 1], span)
    counts *= weight[rows["match"], None]

    grounds = directory.grounds
    countries = np.unique(grounds.country)
    place = np.searchsorted(grounds.name, matches["ground"].to_numpy(str))
    country = np.searchsorted(countries, np.concatenate([grounds.country, countries]))

    spin, balls = traits.spin[rows["bowler"]], counts.sum(axis=1)
    batter, bowler = (traits.careers.of(rows["match"], rows[who]) for who in ("batter", "bowler"))
    _, right, left = np.bincount(traits.hand[rows["batter"]], balls, len(HANDS))
    left_share = float(known.left_share if known else left / max(left + right, 1))
    factors = {
        "situation": _situation(rows),
        "pressure": _pressure(rows),
        "circuit": _circuit(rows, circuits, circuit, records.age, span),
        "ground": _ground(place[rows["match"]], spin, country),
        "match": _match(rows, spin, matches, weight),
        "batter": _batter(rows, spin, traits, left_share),
        "bowler": _bowler(rows, traits),
        "matchup": _matchup(rows, balls, traits, left_share),
        "batter_role": _batter_role(rows, spin, position_cell(batter["position"].to_numpy())),
        "batter_career": _career("batter", batter["career"].to_numpy(int)),
        "bowler_career": _career("bowler", bowler["career"].to_numpy(int)),
    }
    places = pd.Index([*grounds.name, *countries])
    return Design(factors, rows, counts, traits, circuits, circuit, pars, run_rates, places, place, left_share)


def _situation(rows: pd.DataFrame) -> Factor:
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


def _pressure(rows: pd.DataFrame) -> Factor:
    stages, rates = PRESSURES
    chasing = np.array([[0.0], [1.0]])
    return _factor(
        (2, FORMATS, stages, rates),
        (rows["innings"], rows["format"], rows["stage"], rows["rate"]),
        rate=grid(chasing, _all(FORMATS), _along(stages, 5), _along(rates, 6)),
        stage_rate=grid(chasing, _each(FORMATS), _along(stages, 2), _along(rates, 3)),
    )


def _circuit(rows: pd.DataFrame, circuits: pd.Index, circuit: Ints, age: Floats, span: float) -> Factor:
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


def _ground(place: Ints, spin: Ints, country: Ints) -> Factor:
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


def _match(rows: pd.DataFrame, spin: Ints, matches: pd.DataFrame, weight: Floats) -> Factor:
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


def _batter(rows: pd.DataFrame, spin: Ints, traits: Traits, left_share: float) -> Factor:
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


def _batter_role(rows: pd.DataFrame, spin: Ints, position: Ints) -> Factor:
    role, phases = _smooth(POSITIONS, 1, SIDE, 2), len(PHASES)
    return _factor(
        (FORMATS, len(POSITIONS), phases, 2),
        (rows["format"], position, rows["phase"], spin),
        batter_role=grid(_all(FORMATS), role, _all(phases * 2)),
        batter_role_phase=grid(_each(FORMATS), role, _each(phases), _all(2)),
        batter_role_spin=grid(_all(FORMATS), role, _all(phases), SPIN_LESS_PACE),
    )


def _bowler(rows: pd.DataFrame, traits: Traits) -> Factor:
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


def _matchup(rows: pd.DataFrame, balls: Floats, traits: Traits, left_share: float) -> Factor:
    """What a left-hander makes of each kind of bowler, and of each bowler, more than a right-hander does."""
    players, hands = len(traits.spin), left_handedness(left_share)[:, None]
    return _factor(
        (players, len(HANDS)),
        (rows["bowler"], traits.hand[rows["batter"]]),
        matchup=grid(kind_contrasts(rows, balls, traits)[traits.bowling_kind], hands),
        bowler_hand=grid(_each(players), hands),
    )


def _career(who: str, cell: Ints) -> Factor:
    def curve(axis: int, width: float) -> sparse.csr_array:
        return grid(*(_along(size, width) if at == axis else _all(size) for at, size in enumerate(CAREERS)))

    terms = {"career": sparse.hstack([curve(0, 2), curve(1, 2)], "csr"), "age": curve(2, 7), "workload": curve(3, 5)}
    return Factor(CAREERS, cell, {f"{who}_{name}": term for name, term in terms.items()})
