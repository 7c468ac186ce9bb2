"""Fitting the ball model, and reducing it to the tables that forecasts need."""

from collections.abc import Mapping, Sequence

import numpy as np
from scipy import sparse

from selector.cricket import outcomes
from selector.cricket.arrays import Floats, Ints
from selector.cricket.formats import PHASES, SIDE, Format
from selector.history.directory import Directory
from selector.history.progress import report
from selector.history.records import Records
from selector.ratings.ball.averages import circuits_of, level_standards, one_run_direction, sensitivity
from selector.ratings.ball.design import Design, design
from selector.ratings.ball.factors import FORMATS, kind_contrasts, position_cell
from selector.ratings.ball.priors import Priors
from selector.ratings.ball.ratings import UNIT, BallRatings
from selector.ratings.ball.replay import with_season
from selector.ratings.ball.solver import Factor, Regression, information
from selector.ratings.profiles import plain_rates

SPAN = 12  # years; older balls have almost no weight
OWN_TERMS = (
    *("batter", "batter_format", "batter_phase", "batter_spin"),
    *("bowler", "bowler_format", "bowler_phase", "bowler_hand"),
)


def fit_ball_model(records: Records, directory: Directory, priors: Priors) -> BallRatings:
    stage = f"Fitting {records.gender.possessive} cricket"
    report(stage, 0, None)
    model = design(records, directory, priors.half_life, SPAN)
    regression = Regression(list(model.factors.values()), model.counts, priors.covariances)
    coefficients = regression.solve(lambda step: report(stage, step, None))
    tables = {name: factor.table(coefficients) for name, factor in model.factors.items()}

    situation, settling = _averaged_over_settling(model, tables["situation"])
    batting, against_spin, bowling = _player_odds(model, coefficients, settling)
    usual = _usual_odds(model, (batting, bowling))
    unseen = coefficients | {name: 0 * coefficients[name] for name in OWN_TERMS}
    presumed = _player_odds(model, unseen, settling)[::2]
    newcomer = len(records.players)
    rated_rows = newcomer + SIDE
    level_odds = [table[rated_rows:, 0, 0] - table[newcomer, 0, 0] for table in (batting, bowling)]
    formats, players = model.rows["format"].to_numpy(), len(model.traits.spin)
    covariance = [
        player_covariance(model.rows[who].to_numpy() * FORMATS + formats, players, regression, priors, who)[:rated_rows]
        for who in ("batter", "bowler")
    ]
    ratings = BallRatings(
        batting=in_units(batting[:rated_rows]),
        against_spin=in_units(against_spin[:rated_rows]),
        bowling=in_units(bowling[:rated_rows]),
        against_left=in_units(coefficients["bowler_hand"][:rated_rows]),
        covariance=np.stack(covariance, axis=1).astype(np.float16),
        usual=usual.astype(np.float32),
        presumed=plain_rates_of([odds[:newcomer] for odds in presumed], usual),
        balls=player_balls(model)[:newcomer],
        levels=model.traits.level_names.to_numpy(str),
        level_odds=np.stack(level_odds, axis=1).astype(np.float32),
        level_standard=level_standards(records, model, batting, bowling),
        circuits=circuits_of(
            records, model, priors, tables["circuit"][:, 0], tables["ground"], batting, against_spin, bowling
        ),
        places=model.places.to_numpy(str),
        ground=tables["ground"].astype(np.float32),
        ground_balls=ground_balls(model),
        run_rates=model.run_rates,
        situation=(situation + regression.intercept).astype(np.float32),
        pressure=tables["pressure"][1].astype(np.float32),
        home=coefficients["home"].astype(np.float32),
        matchups=kind_contrasts(model.rows, regression.balls, model.traits) @ coefficients["matchup"],
        left_share=np.array(model.left_share),
        one_run=np.array([one_run_direction(model, priors, format) for format in Format], np.float32),
    )
    report(stage, 1, 1)
    return with_season(ratings, records, model, np.arange(newcomer), priors.season, 0)


def _averaged_over_settling(model: Design, situation: Floats) -> tuple[Floats, Floats]:
    """From situation[format, over, wickets, settled, outcome]: the same without `settled`, and a part by role.

    The engine does not count a batter's balls. So what it costs to be new at the crease is shared out between the
    state of the innings and the batter's position, [format, position, outcome], by how often he is new in each.
    """
    states, stages = int(np.prod(situation.shape[:3])), situation.shape[3]
    role, cell = model.factors["batter_role"], model.factors["situation"].cell
    roles = role.shape[0] * role.shape[1]
    balls = np.zeros((states * stages, roles))
    np.add.at(balls, (cell, role.cell // np.prod(role.shape[2:])), model.counts.sum(axis=1))
    balls = balls.reshape(states, stages, roles)
    cost = (situation - situation[:, :, :, -1:]).reshape(states, stages, -1)
    together, by_role = balls.sum(axis=1), np.zeros((roles, outcomes.OUTCOMES))
    state_sums, role_sums = np.einsum("sbr,sbk->sk", balls, cost), np.einsum("sbr,sbk->rk", balls, cost)
    for _ in range(20):  # one ball of each stage is added, for the states that have hardly been seen
        by_state = (state_sums + cost.sum(axis=1) - together @ by_role) / (together.sum(axis=1)[:, None] + stages)
        by_role = (role_sums - together.T @ by_state) / (together.sum(axis=0)[:, None] + 1)
    settled = situation[:, :, :, -1]
    return settled + by_state.reshape(settled.shape), by_role.reshape(*role.shape[:2], -1)


def _player_odds(model: Design, coefficients: Mapping[str, Floats], settling: Floats) -> list[Floats]:
    """Batting, batting against spin, and bowling, [row, format, ...], in each one's present role and career."""
    batter, role, batter_career, bowler, bowler_career = (
        model.factors[name].table(coefficients)
        for name in ("batter", "batter_role", "batter_career", "bowler", "bowler_career")
    )
    batter = batter + (role + settling[:, :, None, None])[np.arange(FORMATS), position_cell(model.traits.position)]
    batting_career, bowling_career = (
        table.reshape(-1, 1, outcomes.OUTCOMES)[model.traits.career] for table in (batter_career, bowler_career)
    )
    return [batter.mean(axis=3) + batting_career, batter[:, :, 0, 1] - batter[:, :, 0, 0], bowler + bowling_career]


def plain_rates_of(odds: Sequence[Floats], usual: Floats) -> Floats:
    """[player, discipline, format, 2], from each discipline's odds[player, format, phase, outcome]."""
    rates = [
        [plain_rates(table[:, f.axis] + usual[axis, f.axis], f) for f in Format] for axis, table in enumerate(odds)
    ]
    return np.moveaxis(np.array(rates), 2, 0).round(1).astype(np.float16)


def _balls_in(factor: Factor, model: Design) -> Floats:
    """The balls in each of a factor's cells, the old ones faded."""
    balls = np.bincount(factor.cell, model.counts.sum(axis=1), int(np.prod(factor.shape)))
    return balls.reshape(factor.shape).astype(np.float32)


def player_balls(model: Design) -> Floats:
    """[row, discipline, format, phase]: the balls that each player is rated on, the old ones faded."""
    faced, bowled = (_balls_in(model.factors[who], model) for who in ("batter", "bowler"))
    return np.stack([faced.sum(axis=3), bowled], axis=1).round()


def ground_balls(model: Design) -> Floats:
    return _balls_in(model.factors["ground"], model).round()


def _usual_odds(model: Design, players: tuple[Floats, Floats]) -> Floats:
    """[discipline, format, phase, outcome]: the log-odds of all the balls on record, less the players' mean part."""
    rows, cells = model.rows, FORMATS * len(PHASES)
    cell = rows["format"].to_numpy(int) * len(PHASES) + rows["phase"].to_numpy()
    seen = _summing(cell, np.ones(len(cell)), cells) @ model.counts + 1
    weights = _summing(cell, model.counts.sum(axis=1) / seen.sum(axis=1)[cell], cells)
    means = [
        weights @ odds[rows[who], rows["format"], rows["phase"]]
        for who, odds in zip(("batter", "bowler"), players, strict=True)
    ]
    return np.reshape(np.log(seen) - means, (2, FORMATS, len(PHASES), -1))


def in_units(odds: Floats) -> Ints:
    return np.asarray(np.rint(odds / UNIT), np.int16)


def player_covariance(
    player_and_format: Ints, players: int, regression: Regression, priors: Priors, who: str
) -> Floats:
    """[player, format, 3]: the Laplace approximation to each player's uncertainty, given everyone else.

    `player_and_format` is a flat index for each row.
    """
    size = outcomes.OUTCOMES
    expected = _summing(player_and_format, regression.balls, players * FORMATS) @ regression.chance
    expected = expected.reshape(players, FORMATS, size)
    usual = expected.sum(axis=0) + np.exp(regression.intercept)
    chance = expected + usual / usual.sum(axis=1, keepdims=True)
    chance /= chance.sum(axis=2, keepdims=True)

    shared, covariances = np.ones((FORMATS, FORMATS)), priors.covariances
    prior = np.kron(shared, covariances[who] + covariances[f"{who}_phase"] / len(PHASES))
    prior += np.kron(np.eye(FORMATS), covariances[f"{who}_format"])
    seen = np.einsum("pf,pfij,fg->pfigj", expected.sum(axis=2), information(chance), np.eye(FORMATS))
    posterior = np.linalg.solve(np.eye(len(prior)) + prior @ seen.reshape(players, *prior.shape), prior[None])
    posterior = np.einsum("pfifj->pfij", posterior.reshape(players, FORMATS, size, FORMATS, size))
    runs = 100 * sensitivity(chance, outcomes.net_runs(0))
    outs = runs - 100 * sensitivity(chance, outcomes.net_runs(1))
    pairs = ((runs, runs), (runs, outs), (outs, outs))
    return np.stack([np.einsum("pfi,pfij,pfj->pf", left, posterior, right) for left, right in pairs], axis=2)


def _summing(group: Ints, weight: Floats, groups: int) -> sparse.csr_array:
    return sparse.csr_array((weight, (group, np.arange(len(group)))), (groups, len(group)))
