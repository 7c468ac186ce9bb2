"""Reports that are mostly one table: pools, a player's figures, rankings, measures and updates."""

from selector.cricket.player import DAYS_A_YEAR
from selector.cricket.wording import data_span
from selector.reports.form import biography, bowling_text
from selector.reports.text import Report, fixed, gender_and_format, labelled, note_facts, plain, signed, starred, table
lazy from selector.analysis.measures import Measures
lazy from selector.analysis.ranking import Ranking
lazy from selector.analysis.stats import Stats
lazy from selector.cricket.player import Pool
lazy from selector.ratings.updating import Update

# measure -> its heading and decimal places
MEASURES = {
    "batting": {
        "runs": ("Runs", 0),
        "average": ("Avg", 1),
        "strike_rate": ("SR", 1),
        "milestone_ability": ("50+/inn", 2),
        "out_rate": ("Outs/ball", 3),
        "boundary_runs": ("Bdy/inn", 1),
        "batting_runs_above": ("AGR", 0),
        "batting_index": ("Index", 2),
        "barr_kantor": ("Barr-Kantor", 1),
        "career_score": ("Career", 1),
    },
    "bowling": {
        "wickets": ("Wickets", 0),
        "bowling_average": ("Avg", 1),
        "economy": ("Econ", 2),
        "bowling_strike_rate": ("SR", 1),
        "bowling_runs_above": ("AGR", 0),
        "bowling_index": ("Index", 2),
        "combined_bowling_rate": ("Combined rate", 2),
        "bowler_score": ("Bowler score", 3),
    },
}


def pool_report(pool: Pool) -> Report:
    yield plain(f"{pool.name}, {pool.gender.possessive} {pool.format.name}", "bold")
    yield plain(f"The pool is {pool.label}.")
    yield ""
    rows = [
        (
            starred(p.name, p.overseas),
            p.role,
            "yes" if p.keeper else "",
            p.hand,
            bowling_text(p.bowling_arm, p.bowling_type or p.style) if p.most_overs else None,
            f"{p.highest_position}-{p.lowest_position}",
            p.most_overs or None,
            p.birth_year and str(p.birth_year),
            p.last_played,
            "yes" if p.lapsed else "",
            p.overseas,
            p.id,
        )
        for p in pool.players
    ]
    lapsed = any(player.lapsed for player in pool.players)
    headings = ["Player", "Role", "Keeps", "Hand", "Bowls", ">Bats", ">Most overs", "Born", "Last played"]
    yield table([*headings, "Lapsed" if lapsed else "~Lapsed", "~Overseas", "~Id"], rows)
    if lapsed:
        yield plain("A lapsed player is out of the present side, and is picked only if named or needed.", "dim")
    if any(player.overseas for player in pool.players):
        yield plain("* Overseas.", "dim")
    yield from note_facts(pool.notes)


def _ratio(top: float, bottom: float) -> str:
    return fixed(top / bottom, 2) if bottom else "-"


def stats_report(stats: Stats) -> Report:
    yield plain(f"{stats.name} ({stats.team}): {stats.scope}", "bold")
    if about := biography(stats, bool(stats.balls_bowled)):
        yield plain(about)
    yield plain(f"Matches: {stats.matches}. Id: {stats.id}. {data_span(stats.data_to, stats.as_of)}")
    yield ""
    batting = [
        stats.innings,
        stats.runs,
        stats.balls_faced,
        stats.dismissals,
        _ratio(stats.runs, stats.dismissals),
        _ratio(100 * stats.runs, stats.balls_faced),
    ]
    headings = [
        ">Innings",
        ">Runs",
        ">Balls",
        ">Outs",
        ">Average",
        ">Strike rate",
        ">4s",
        ">6s",
        ">Catches",
        ">Stumpings",
    ]
    yield table(headings, [[*batting, stats.fours, stats.sixes, stats.catches, stats.stumpings]], "Batting", main=True)
    if stats.balls_bowled:
        rates = [_ratio(stats.runs_conceded, stats.wickets), _ratio(6 * stats.runs_conceded, stats.balls_bowled)]
        yield ""
        yield table(
            [">Balls bowled", ">Runs", ">Wickets", ">Average", ">Economy"],
            [[stats.balls_bowled, stats.runs_conceded, stats.wickets, *rates]],
            "Bowling",
            main=True,
        )
    yield from note_facts(stats.notes)


def ranking_report(ranking: Ranking, top: int) -> Report:
    yield plain(
        f"{gender_and_format(ranking.gender, ranking.format)} players, measured in {ranking.yardstick}",
        "bold",
    )
    shown, span = min(top, len(ranking.players)), data_span(ranking.data_to, ranking.as_of)
    yield plain(f"The best {shown} of {len(ranking.players):,}, by {ranking.rating}. {span}")
    yield ""
    rows = [
        (
            place,
            p.name,
            p.country,
            signed(p.value),
            fixed(p.value_doubt),
            signed(p.batting_rate, 0),
            signed(p.bowling_rate, 0) if p.overs >= 0.5 else None,
            p.last_played,
            p.id,
        )
        for place, p in enumerate(ranking.players[:top], start=1)
    ]
    yield table([">#", "Player", "Country", ">Value", ">±", ">Bat", ">Bowl", "Last played", "~Id"], rows)
    yield plain(
        "Value is runs a match above a stand-in, and ± its standard deviation."
        " Bat and Bowl are runs per 100 balls better than average, net of wickets.",
        "dim",
    )
    yield from note_facts(ranking.notes)


def measures_report(measures: Measures, top: int) -> Report:
    yield plain(
        f"{gender_and_format(measures.gender, measures.format)} {measures.discipline}: {measures.scope}", "bold"
    )
    enough = f", of those with {measures.fewest_balls} balls" if measures.fewest_balls else ""
    yield plain(f"The best by {measures.by.replace('_', ' ')}{enough}. {data_span(measures.data_to, measures.as_of)}")
    yield ""
    columns = MEASURES[measures.discipline]
    columns = (
        columns if measures.by in columns else columns | {measures.by: (measures.by.replace("_", " ").capitalize(), 0)}
    )
    rows = [
        [place, p["name"], *("-" if p[key] is None else fixed(p[key], places) for key, (_, places) in columns.items())]
        for place, p in enumerate(measures.players[:top], start=1)
    ]
    yield table([">#", "Player", *(f">{heading}" for heading, _ in columns.values())], rows)
    yield plain("AGR is runs above the generic player of these matches, and Index is the ranking index.", "dim")
    yield from note_facts(measures.notes)


def update_report(update: Update) -> Report:
    if update.matches:
        withdrawn = f" {update.withdrawn:,} that Cricsheet has withdrawn were dropped." if update.withdrawn else ""
        yield plain(
            f"The history has {update.matches:,} matches, to {update.as_of}:"
            f" {update.new:,} new and {update.revised:,} revised.{withdrawn}"
        )
        yield plain("The model was refitted." if update.refitted else "Nothing changed, so the model stands.")
    if update.only:
        yield plain("Answers rest on this history alone. `selector update --reset` goes back to the built-in model.")
    else:
        whose = "these and the built-in model's" if update.matches else "the built-in model's"
        yield plain(f"Answers rest on {update.model_matches:,} matches: {whose}.")
    recent = [each for each in update.coverage if (update.coverage[0].data_to - each.data_to).days < 2 * DAYS_A_YEAR]
    yield ""
    yield table(
        ["Competition", "Gender", "Data to"], [(each.competition, each.gender, each.data_to) for each in recent]
    )
    if update.skipped:
        yield labelled(
            "Skipped", ", ".join(f"{count:,} {reason}" for reason, count in update.skipped_by_reason.items())
        )
    yield from (labelled("Corrupt", f"{match}: {fault}") for match, fault in update.corrupt.items())
    yield from note_facts(update.notes)
