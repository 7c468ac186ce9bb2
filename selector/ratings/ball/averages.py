"""What is usual in each circuit and at each level: the average side, the typical ground and the conditions."""

import numpy as np
from scipy import sparse

from selector.cricket import outcomes
from selector.cricket.arrays import Floats, Ints
from selector.cricket.formats import PHASES, SIDE, Format
from selector.history.records import Records
from selector.ratings.ball.design import Design
from selector.ratings.ball.factors import FORMATS
from selector.ratings.ball.priors import Priors, by_circuit
from selector.ratings.ball.ratings import Circuits
from selector.ratings.ball.solver import information
from selector.ratings.circuits import format_of, level_of

RECENT_HALF_LIFE = 0.7  # years, for the matches that make up a circuit's average side


def sensitivity(chance: Floats, worth: Floats) -> Floats:
    """How the expected `worth` of a ball changes with its log-odds."""
    return np.asarray(information(chance) @ worth)


def _net_per_log_odds(model: Design, format: Format) -> Floats:
    """[outcome]: the `sensitivity` of an ordinary ball's net runs."""
    seen = model.counts[model.rows["format"] == format.axis].sum(axis=0, dtype=float) + 1
    return sensitivity(seen / seen.sum(), outcomes.net_runs(outcomes.WICKET_PRICE[format]))


def _conditions(model: Design, covariance: Floats, format: Format) -> Floats:
    """The way in which a match's log-odds move when its conditions are one standard deviation better for batting."""
    towards = _net_per_log_odds(model, format)
    return np.asarray(covariance @ towards / np.sqrt(towards @ covariance @ towards))


def one_run_direction(model: Design, priors: Priors, format: Format) -> Floats:
    direction = _conditions(model, priors.covariances["conditions"], format)
    return np.asarray(direction / (100 * direction @ _net_per_log_odds(model, format)))


def circuits_of(
    records: Records,
    model: Design,
    priors: Priors,
    level: Floats,
    ground: Floats,
    batting: Floats,
    against_spin: Floats,
    bowling: Floats,
) -> Circuits:
    """Each circuit's scoring level, typical ground and average side. `level` is [circuit, phase, innings, outcome]."""
    count, recency = len(model.circuits), 0.5 ** (records.age / RECENT_HALF_LIFE)
    formats = np.array([format_of(name).axis for name in model.circuits])

    def means(match: Ints, slot: Ints, slots: int, table: Floats, entry: Ints, weight: Floats | float = 1) -> Floats:
        """[circuit, slot, ...]: recent means of table[entry]. What a circuit lacks, its format's other matches fill."""
        cells = (model.circuit[match] * slots + slot, entry)
        used = sparse.csr_array((recency[match] * weight, cells), (count * slots, len(table)))
        flat = np.column_stack([table.reshape(len(table), -1), np.ones(len(table))])
        sums = (used @ flat).reshape(count, slots, -1)
        overall = np.stack([sums[formats == axis].sum(axis=0) for axis in range(FORMATS)])[formats]
        sums += 1e-9 * overall + 1e-18 * sums.sum(axis=0)
        mean = sums[..., :-1] / np.maximum(sums[..., -1:], 1e-300)
        return np.asarray(mean.reshape(count, slots, *table.shape[1:]), np.float32)

    batted = records.appearances.query("position > 0")
    by_position = (batted["match"].to_numpy(), batted["position"].to_numpy().clip(max=SIDE) - 1, SIDE)
    batter = batted["player"].to_numpy() * FORMATS + batted["format"].to_numpy()
    rows, phases, balls = model.rows, len(PHASES), model.counts.sum(axis=1)
    standards = _standards(records, model, batting, bowling, model.circuit[:, None].repeat(2, axis=1), count)
    by_phase = (rows["match"].to_numpy(), rows["phase"].to_numpy(), phases)
    every = np.arange(len(records.matches))
    conditions = np.array([_conditions(model, priors.covariances["conditions"], f) for f in Format])[formats]
    return Circuits(
        name=model.circuits.to_numpy(str),
        odds=level[:, :, 0].astype(np.float32),
        par=model.pars[:, 1].astype(np.float32),
        chasing=np.diff(level[:, 0], axis=1)[:, 0].astype(np.float32),
        ground=means(every, every * 0, 1, ground, model.place)[:, 0],
        conditions=(conditions * by_circuit(model.circuits, priors.spread)[:, None]).astype(np.float32),
        carry=by_circuit(model.circuits, priors.carry),
        batting=means(*by_position, batting.reshape(-1, *batting.shape[2:]), batter),
        against_spin=means(*by_position, against_spin.reshape(-1, outcomes.OUTCOMES), batter),
        bowling=means(*by_phase, bowling.reshape(-1, outcomes.OUTCOMES), model.factors["bowler"].cell, balls),
        spin=means(*by_phase, model.traits.spin.astype(float), rows["bowler"].to_numpy(), balls),
        standard=np.nan_to_num(standards[np.arange(count), formats]),
        season=np.zeros(count, np.float32),
    )


def level_standards(records: Records, model: Design, batting: Floats, bowling: Floats) -> Floats:
    matches, names = records.matches, model.traits.level_names
    sides = [
        names.get_indexer(map(level_of, matches["competition"], matches[team], strict=True))
        for team in ("team_0", "team_1")
    ]
    return _standards(records, model, batting, bowling, np.column_stack(sides), len(names))


def _standards(records: Records, model: Design, batting: Floats, bowling: Floats, group: Ints, groups: int) -> Floats:
    """[group, format, discipline, outcome]: its recent players' log-odds, less their format's in the same jobs.

    `group` is by match and side. One with no balls in a format has NaN there.
    """
    rows, found = model.rows, []
    weight = model.counts.sum(axis=1) * 0.5 ** (records.age / RECENT_HALF_LIFE)[rows["match"]]
    format, role = rows["format"].to_numpy(int), model.factors["batter_role"]
    for odds, who, side, job in (
        (batting, "batter", rows["side"], role.cell // role.shape[-1]),
        (bowling, "bowler", 1 - rows["side"], format * len(PHASES) + rows["phase"].to_numpy()),
    ):
        table = odds.reshape(-1, outcomes.OUTCOMES)
        entry = np.ravel_multi_index((rows[who], format, rows["phase"]), odds.shape[:3])
        cell, cells, jobs = group[rows["match"], side] * FORMATS + format, groups * FORMATS, int(job.max()) + 1
        in_job = sparse.csr_array((weight, (job, entry)), (jobs, len(table)))
        usual = in_job @ table / in_job.sum(axis=1).clip(1e-300)[:, None]
        players = sparse.csr_array((weight, (cell, entry)), (cells, len(table)))
        above = players @ table - sparse.csr_array((weight, (cell, job)), (cells, jobs)) @ usual
        balls = players.sum(axis=1)[:, None]
        found.append(above / np.where(balls > 0, balls, np.nan))
    return np.stack(found, axis=1).reshape(groups, FORMATS, 2, -1).astype(np.float32)
