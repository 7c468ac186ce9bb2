"""Small random innings, and a ball-by-ball simulation of them that shares no code with the engine."""

import numpy as np

from selector.cricket.formats import OverShape
from selector.match.innings import Attack
from selector.ratings.profiles import PRESSURES, RATE_EDGES, STAGE_ENDS, Batting, InningsConditions

USUAL = np.log([0.33, 0.36, 0.07, 0.01, 0.11, 0.05, 0.06, 0.02, 0.07])


def random_innings(rng, batters=11, overs=20, over=None):
    """Batters, an attack and a setting, which differ more than real ones do."""

    def noise(spread, *shape):
        return rng.normal(0, spread, (*shape, len(USUAL)))

    setting = InningsConditions(
        odds=USUAL + noise(0.15, batters - 1, overs),
        phases=np.arange(overs) * 3 // overs,
        turn=noise(0.1),
        conditions=np.outer([-1, 0, 1], noise(0.2)),
        weights=np.array([0.2, 0.5, 0.3]),
        carry=0.6,
        pressure=noise(0.3, *PRESSURES),
        over=over or OverShape(),
    )
    return (
        Batting(noise(0.35, batters, 3), noise(0.2, batters), rng.choice([-0.3, 0.7], batters)),
        Attack(noise(0.2, overs), rng.random(overs), noise(0.2, overs)),
        setting,
    )


def simulate(rng, batting, attack, setting, condition, target=None, start=(0, 0, 1)):
    """The runs of one innings for each entry of `condition`, from a ball, the wickets down and who faces."""
    count, size, (first_ball, fallen, earlier_faces) = len(condition), len(batting.odds), start
    striker, partner, down, runs = (
        np.full(count, each) for each in (fallen + 1 - earlier_faces, fallen + earlier_faces, fallen, 0)
    )
    balls, per_end = setting.over
    for ball in range(first_ball, balls * setting.overs):
        over, left = ball // balls, balls * setting.overs - ball
        live = (down < size - 1) & (True if target is None else runs < target)
        facing = striker.clip(max=size - 1)
        plain = batting.odds[facing, setting.phases[over]] + attack.odds[over] + setting.conditions[condition]
        plain += setting.odds[down.clip(max=size - 2), over]
        plain += (attack.spin[over] - 0.5) * (batting.against_spin[facing] + setting.turn)
        plain += batting.left_handed[facing, None] * attack.against_left[over]
        for drawing in ("extra", "ball"):
            odds = plain.copy()
            if target is not None:
                live &= runs < target
                odds += setting.pressure[
                    (left > STAGE_ENDS).sum(), np.digitize((target - runs) / left, RATE_EDGES, right=True)
                ]
            odds = np.exp(odds)
            odds /= odds[:, :8].sum(axis=1, keepdims=True)
            if drawing == "extra":
                runs += live & (rng.random(count) < odds[:, 8])
        outcome = (rng.random(count)[:, None] > odds[:, :7].cumsum(axis=1)).sum(axis=1) * live
        runs += np.array([0, 1, 2, 3, 4, 6, 0, 0])[outcome]
        # Crossing before a run-out decides which of the two it is.
        crossed = np.isin(outcome, (1, 3)) | ((outcome == 7) & (rng.random(count) < 0.5))
        striker, partner = np.where(crossed, partner, striker), np.where(crossed, striker, partner)
        down += outcome >= 6
        striker = np.where(outcome >= 6, down + 1, striker)
        if (ball + 1) % (balls * per_end) == 0:
            striker, partner = partner, striker
    return runs
