"""The published measures of a batter and a bowler, from totals. A measure that is undefined is NaN.

- Jayanth et al., "A team recommendation system and outcome prediction for the game of cricket" (2018).
- Jhanwar and Pudi, "Predicting the Outcome of ODI Cricket Matches: A Team Composition Based Approach" (2016).
- Barr and Kantor's criterion (2004), and Lemmer's combined bowling rate.

docs/papers.md says which of the formulas are reconstructed.
"""

from collections.abc import Mapping

import numpy as np

from selector.cricket.arrays import Floats
from selector.cricket.formats import BALLS_PER_OVER, Format

Figures = Mapping[str, Floats]
"""Totals by their names in `history.totals.FIGURES`, with an entry for each player."""

SPEED_WEIGHT = {Format.T20: 0.6, Format.ODI: 0.5}  # Barr and Kantor's alpha
RECENT_MATCHES = 4


def ratio(top: Floats | float, bottom: Floats | float) -> Floats:
    return np.asarray(top / np.where(np.greater(bottom, 0), bottom, np.nan))


def batting_average(own: Figures) -> Floats:
    """For use in a score: one who was never out is credited with his runs, as if out once."""
    return ratio(own["runs"], np.maximum(own["dismissals"], own["innings"] > 0))


def ranking_index(own: Figures, everyone: Figures) -> dict[str, Floats]:
    """Runs above the generic player, with wickets priced at the tournament's average, and the index made of them.

    `everyone` is the tournament's totals. The terms in balls cancel, so the index is blind to the speed of scoring.
    """
    per_wicket = ratio(everyone["runs"], everyone["dismissals"]), ratio(everyone["runs_conceded"], everyone["wickets"])
    above = own["runs"] - per_wicket[0] * own["dismissals"], per_wicket[1] * own["wickets"] - own["runs_conceded"]
    found = {}
    for who, took_part, runs, average in zip(
        ("batting", "bowling"), (own["innings"], own["balls_bowled"]), above, per_wicket, strict=True
    ):
        found[f"{who}_runs_above"] = np.where(took_part > 0, runs, np.nan)
        found[f"{who}_index"] = ratio(found[f"{who}_runs_above"], 10 * average)
    return found


def barr_kantor(own: Figures, format: Format) -> Floats:
    speed = SPEED_WEIGHT[format]
    return np.asarray(ratio(100.0 * own["runs"], own["balls_faced"]) ** speed * batting_average(own) ** (1 - speed))


def combined_bowling_rate(own: Figures) -> Floats:
    """The harmonic mean of average, economy and strike rate, in a form that holds with no wicket. Lower is better."""
    runs, balls, wickets = 1.0 * own["runs_conceded"], own["balls_bowled"], own["wickets"]
    return ratio(3 * runs, wickets + balls / BALLS_PER_OVER + wickets * ratio(runs, balls))


def career_score(own: Figures) -> Floats:
    milestones = 20 * own["hundreds"] + 5 * own["fifties"]
    return np.asarray(np.sqrt(ratio(own["innings"], own["matches"])) * (0.3 * milestones + 0.7 * batting_average(own)))


def recent_score(last_matches: Figures) -> Floats:
    return ratio(last_matches["runs"], last_matches["matches"])


def batter_score(career: Floats, recent: Floats, best_career: Floats | float, best_recent: Floats | float) -> Floats:
    """Each part is taken as a share of the best among those compared."""
    return np.asarray(0.35 * ratio(career, best_career) + 0.65 * ratio(recent, best_recent))


def bowler_score(own: Figures) -> Floats:
    runs = np.maximum(own["runs_conceded"], 1.0)
    cost = ratio(runs, own["wickets"]) * ratio(BALLS_PER_OVER * runs, own["balls_bowled"])
    score = np.sqrt(ratio(own["innings_bowled"], own["matches"])) * (10 * own["five_fors"] + own["wickets"]) / cost
    return np.where((own["wickets"] == 0) & (own["balls_bowled"] > 0), 0, score)


def measures(own: Figures, everyone: Figures, format: Format) -> dict[str, Floats]:
    """Every measure that totals alone give."""
    return {
        "average": ratio(own["runs"], own["dismissals"]),
        "strike_rate": ratio(100.0 * own["runs"], own["balls_faced"]),
        "milestone_ability": ratio(own["hundreds"] + own["fifties"], own["innings"]),
        "out_rate": ratio(own["dismissals"], own["balls_faced"]),
        "boundary_runs": ratio(4 * own["fours"] + 6 * own["sixes"], own["innings"]),
        "bowling_average": ratio(own["runs_conceded"], own["wickets"]),
        "economy": ratio(BALLS_PER_OVER * own["runs_conceded"], own["balls_bowled"]),
        "bowling_strike_rate": ratio(own["balls_bowled"], own["wickets"]),
        **ranking_index(own, everyone),
        "barr_kantor": barr_kantor(own, format),
        "combined_bowling_rate": combined_bowling_rate(own),
        "career_score": career_score(own),
        "bowler_score": bowler_score(own),
    }
