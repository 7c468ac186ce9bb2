"""The balls that the model is fitted on, gathered into rows, with each row's cell in every factor."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from selector.cricket import outcomes
from selector.cricket.arrays import Floats, Ints
from selector.cricket.formats import Format
from selector.history.directory import Directory
from selector.history.records import Records
from selector.ratings.ball import factors
from selector.ratings.ball.factors import FORMATS, SETTLING, position_cell
from selector.ratings.ball.ratings import BallRatings
from selector.ratings.ball.solver import Factor
from selector.ratings.ball.traits import Traits, traits_of
from selector.ratings.circuits import circuit_of, format_of, match_circuits
from selector.ratings.matchups import HANDS
from selector.ratings.profiles import pressure_cell

PAR_MEMORY, PAR_PRIOR = 0.4, 300  # the weight of the year before; and balls at the format's own rate
KNOWN_PAR = 10_000  # balls that a par is worth when it comes from ratings that are being added to: about a season's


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
    by_name = {
        "situation": factors.situation_factor(rows),
        "pressure": factors.pressure_factor(rows),
        "circuit": factors.circuit_factor(rows, circuits, circuit, records.age, span),
        "ground": factors.ground_factor(place[rows["match"]], spin, country),
        "match": factors.match_factor(rows, spin, matches, weight),
        "batter": factors.batter_factor(rows, spin, traits, left_share),
        "bowler": factors.bowler_factor(rows, traits),
        "matchup": factors.matchup_factor(rows, balls, traits, left_share),
        "batter_role": factors.batter_role_factor(rows, spin, position_cell(batter["position"].to_numpy())),
        "batter_career": factors.career_factor("batter", batter["career"].to_numpy(int)),
        "bowler_career": factors.career_factor("bowler", bowler["career"].to_numpy(int)),
    }
    places = pd.Index([*grounds.name, *countries])
    return Design(by_name, rows, counts, traits, circuits, circuit, pars, run_rates, places, place, left_share)
