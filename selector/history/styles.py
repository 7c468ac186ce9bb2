"""Pace or spin, from how a bowler is used and what happens to his deliveries."""

import numpy as np
import pandas as pd

from selector.cricket.arrays import Floats
from selector.cricket.formats import Format
from selector.history.catalogue import hyperparameters
from selector.history.records import Records

SPIN_COUNTRIES = ("Bangladesh", "India", "Nepal", "Pakistan", "Sri Lanka", "Thailand", "United Arab Emirates")
PRIOR_EVENTS = 2.0  # shrinks the rate of a rare event, such as a stumping, towards the usual


def style_clues(records: Records) -> pd.DataFrame:
    """[player, clue]: the log of how often an event happens in his bowling, over how often it would in anyone's.

    Stumpings and middle overs mark a spinner; leg byes, no-balls, edges to the keeper and the last overs, pace.
    One more clue is the share of his matches that were in Asia, where more bowlers are spinners.
    """
    balls, outs = records.balls, records.dismissals
    progress = (balls["over"].to_numpy() + 0.5) / np.array([f.overs for f in Format])[balls["format"]]
    usage = {f"tenth_{tenth}": (progress * 10).astype(int) == tenth for tenth in range(10)}
    events = {
        "wide": balls["wides"] > 0,
        "five_wides": balls["wides"] == 5,
        "run_wides": balls["wides"].between(2, 4),
        "no_ball": balls["noballs"] > 0,
        "bye": balls["byes"].between(1, 3),
        "leg_bye": balls["legbyes"] > 0,
        "four_leg_byes": balls["legbyes"] == 4,
        **{f"runs_{runs}": balls["runs"] == runs for runs in (0, 1, 2, 3, 4, 6)},
    }
    competition = records.matches["competition"].factorize()[0][balls["match"]]
    bowler, clues = balls["bowler"].to_numpy(), {}
    in_phase = competition * 3 + balls["phase"].to_numpy()
    for indicators, setting, prior in ((usage, competition, 6 * PRIOR_EVENTS), (events, in_phase, PRIOR_EVENTS)):
        exposure = np.zeros((len(records.players), setting.max() + 1))
        np.add.at(exposure, (bowler, setting), 1)
        for name, happened in indicators.items():
            rates = np.bincount(setting[happened], minlength=exposure.shape[1]) / exposure.sum(axis=0).clip(1)
            clues[name] = np.log((records.per_player(bowler[happened]) + prior) / (exposure @ rates + prior))
    stumpers = outs.loc[outs["kind"] == "stumped", "fielder"]
    to_keeper = (outs["kind"] == "caught") & outs["fielder"].isin(stumpers[stumpers >= 0])
    kinds = outs["kind"].mask(to_keeper, "caught behind")
    wickets = records.per_player(outs["bowler"].to_numpy())
    for kind in ("stumped", "caught behind", "caught", "caught and bowled", "lbw", "bowled"):
        seen = records.per_player(outs.loc[kinds == kind, "bowler"].to_numpy())
        usual = wickets * seen.sum() / max(len(outs), 1)
        clues[kind.replace(" ", "_")] = np.log((seen + PRIOR_EVENTS / 2) / (usual + PRIOR_EVENTS / 2))
    appearances = records.appearances
    in_asia = records.matches["country"].isin(SPIN_COUNTRIES).to_numpy(float)[appearances["match"]]
    players = appearances["player"]
    clues["in_asia"] = records.per_player(players, in_asia) / records.per_player(players).clip(1)
    return pd.DataFrame(clues)


def spin_log_odds(records: Records) -> Floats:
    """The log-odds that each player bowls spin, by logistic regression on the clues."""
    fitted = hyperparameters()[records.gender]["style"]
    weights = pd.Series(fitted["weights"])
    return np.asarray(style_clues(records)[weights.index] @ weights + fitted["intercept"])
