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
    """top / bottom, or NaN where the bottom is not positive."""
    return np.asarray(top / np.where(np.greater(bottom, 0), bottom, np.nan))


def batting_average(figures: Figures) -> Floats:
    """Runs a dismissal, for use in a score: one who was never out counts as out once."""
    return ratio(figures["runs"], np.maximum(figures["dismissals"], figures["innings"] > 0))


def ranking_index(figures: Figures, everyone: Figures) -> dict[str, Floats]:
    """Runs above the generic player, with wickets priced at the tournament's average, and the index made of them.

    `everyone` is the tournament's totals. The terms in balls cancel, so the index is blind to the speed of scoring.
    """
    per_wicket = ratio(everyone["runs"], everyone["dismissals"]), ratio(everyone["runs_conceded"], everyone["wickets"])
    above = (
        figures["runs"] - per_wicket[0] * figures["dismissals"],
        per_wicket[1] * figures["wickets"] - figures["runs_conceded"],
    )
    columns = {}
    for discipline, took_part, runs, average in zip(
        ("batting", "bowling"), (figures["innings"], figures["balls_bowled"]), above, per_wicket, strict=True
    ):
        columns[f"{discipline}_runs_above"] = np.where(took_part > 0, runs, np.nan)
        columns[f"{discipline}_index"] = ratio(columns[f"{discipline}_runs_above"], 10 * average)
    return columns


def barr_kantor(figures: Figures, format: Format) -> Floats:
    """The weighted geometric mean of strike rate and average."""
    speed = SPEED_WEIGHT[format]
    return np.asarray(
        ratio(100.0 * figures["runs"], figures["balls_faced"]) ** speed * batting_average(figures) ** (1 - speed)
    )


def combined_bowling_rate(figures: Figures) -> Floats:
    """The harmonic mean of average, economy and strike rate, in a form that holds with no wicket. Lower is better."""
    runs, balls, wickets = 1.0 * figures["runs_conceded"], figures["balls_bowled"], figures["wickets"]
    return ratio(3 * runs, wickets + balls / BALLS_PER_OVER + wickets * ratio(runs, balls))


def career_score(figures: Figures) -> Floats:
    """Jhanwar and Pudi's score of a batter's career, from his average, milestones and share of matches batted in."""
    milestones = 20 * figures["hundreds"] + 5 * figures["fifties"]
    return np.asarray(
        np.sqrt(ratio(figures["innings"], figures["matches"])) * (0.3 * milestones + 0.7 * batting_average(figures))
    )


def recent_score(last_matches: Figures) -> Floats:
    """Runs a match in his last few."""
    return ratio(last_matches["runs"], last_matches["matches"])


def batter_score(career: Floats, recent: Floats, best_career: Floats | float, best_recent: Floats | float) -> Floats:
    """Jhanwar and Pudi's blend of career and recent scores, each as a share of the best among those compared."""
    return np.asarray(0.35 * ratio(career, best_career) + 0.65 * ratio(recent, best_recent))


def bowler_score(figures: Figures) -> Floats:
    """Jhanwar and Pudi's score of a bowler: wickets and five-fors, over his average times his economy."""
    runs = np.maximum(figures["runs_conceded"], 1.0)
    cost = ratio(runs, figures["wickets"]) * ratio(BALLS_PER_OVER * runs, figures["balls_bowled"])
    score = (
        np.sqrt(ratio(figures["innings_bowled"], figures["matches"]))
        * (10 * figures["five_fors"] + figures["wickets"])
        / cost
    )
    return np.where((figures["wickets"] == 0) & (figures["balls_bowled"] > 0), 0, score)


def measures(figures: Figures, everyone: Figures, format: Format) -> dict[str, Floats]:
    """Every measure that totals alone give."""
    return {
        "average": ratio(figures["runs"], figures["dismissals"]),
        "strike_rate": ratio(100.0 * figures["runs"], figures["balls_faced"]),
        "milestone_ability": ratio(figures["hundreds"] + figures["fifties"], figures["innings"]),
        "out_rate": ratio(figures["dismissals"], figures["balls_faced"]),
        "boundary_runs": ratio(4 * figures["fours"] + 6 * figures["sixes"], figures["innings"]),
        "bowling_average": ratio(figures["runs_conceded"], figures["wickets"]),
        "economy": ratio(BALLS_PER_OVER * figures["runs_conceded"], figures["balls_bowled"]),
        "bowling_strike_rate": ratio(figures["balls_bowled"], figures["wickets"]),
        **ranking_index(figures, everyone),
        "barr_kantor": barr_kantor(figures, format),
        "combined_bowling_rate": combined_bowling_rate(figures),
        "career_score": career_score(figures),
        "bowler_score": bowler_score(figures),
    }
