"""Forecasts of matches and of players' innings."""

from __future__ import annotations

from typing import TYPE_CHECKING

from selector.cricket.lineup import percent
from selector.cricket.score import overs_text
from selector.cricket.wording import data_span
from selector.reports.text import Cell, Report, Table, chance, fixed, labelled, plain, share, signed, table

if TYPE_CHECKING:
    from selector.forecasts.in_play import LiveForecast
    from selector.forecasts.markov_chain import BatterChain
    from selector.forecasts.matches import Prediction, Predictions
    from selector.forecasts.next_innings import PlayerForecast
    from selector.ratings.classes.weights import Weights

LEVEL = 0.5  # runs a match: a smaller gap between two divisions is not worth a name


def _chances(by_team: dict[str, float]) -> str:
    return " v ".join(f"{team} {percent(each)}" for team, each in by_team.items())


def _total(match: Prediction) -> str:
    return "{:.0f} ({}-{})".format(match.first_innings_total, *match.first_innings_interval)


def _one_match(match: Prediction, method: str) -> Report:
    first, second = match.win_probability
    toss = f" {match.batting_first} bat first." if match.batting_first else ""
    yield plain(f"{first} v {second}", "bold")
    yield plain(
        f"{match.gender.possessive.capitalize()} {match.format.name}, {match.venue or 'a neutral venue'}.{toss}"
    )
    yield ""
    yield labelled("Chance of winning", f"{_chances(match.win_probability)}, by the {method}")
    if match.methods:
        yield labelled(
            f"{first}, by each", ", ".join(f"{name} {percent(each)}" for name, each in match.methods.items())
        )
    yield labelled("First innings", _total(match))
    yield ""
    indexed, rows = match.divisions.keys() <= match.features.keys(), []
    for name, runs in match.divisions.items():
        lead = runs[first] - runs[second]
        stronger = "level" if abs(lead) < LEVEL else first if lead > 0 else second
        rows.append(
            [name, *map(signed, runs.values()), stronger, *([signed(match.features[name], 2)] if indexed else [])]
        )
    yield table(
        ["Division", f">{first}", f">{second}", "Stronger", *([">Index lead"] if indexed else [])], rows, "Divisions"
    )
    key = f" The index lead is {first}'s, in mean ranking index, which is what the SVM sees." if indexed else ""
    yield plain(f"Figures are runs a match better than an average side's.{key}", "dim")
    if "strength" in match.features:
        yield plain(f"Relative strength of {first}: {signed(match.features['strength'], 2)}.", "dim")
    for team, names in match.players.items():
        if names:
            yield plain(f"{team}: {', '.join(names)}.", "dim")


def _edge(match: Prediction) -> str:
    name, runs = max(match.divisions.items(), key=lambda each: max(each[1].values()) - min(each[1].values()))
    return f"{max(runs, key=runs.__getitem__)}'s {name}"


def _matches(made: Predictions, alone: bool) -> Table:
    """A match `alone` has been told in full, so its row is only for spreadsheets."""
    headings = ["Match", "Date", "Team", ">Wins", "Against", ">First innings", "~>Low", "~>High", "Widest edge"]
    rows = []
    for each in made.matches:
        (first, wins), (second, _) = each.win_probability.items()
        total = Cell(_total(each), each.first_innings_total)
        rows.append([each.id, each.date, first, chance(wins), second, total, *each.first_innings_interval, _edge(each)])
    return table(["~" + each.removeprefix("~") for each in headings] if alone else headings, rows, "Matches", main=True)


def predictions_report(made: Predictions) -> Report:
    if alone := len(made.matches) == 1:
        yield from _one_match(made.matches[0], made.method)
    else:
        yield plain(f"{len(made.matches)} matches, forecast by the {made.method}", "bold")
        yield ""
    yield _matches(made, alone)
    yield plain(
        f"Four totals in five fall in the range. Rating: {made.rating}. {data_span(made.data_to, made.as_of)}", "dim"
    )
    yield from (labelled("Skipped", f"{match}, {reason}") for match, reason in made.skipped.items())
    yield from (labelled("Note", note) for note in made.notes)


def live_report(now: LiveForecast) -> Report:
    span = data_span(now.data_to, now.as_of)
    chase = f", chasing {now.target}" if now.target else ""
    length = overs_text(now.length_balls)
    yield plain(f"{now.batting} {now.runs}/{now.wickets} after {now.overs} of {length} overs{chase}", "bold")
    yield plain(f"Against {now.bowling}, at {now.venue or 'a neutral venue'}. By the {now.method}. {span}")
    yield ""
    if now.blocks:
        yield table(
            ["Overs", ">Runs to come", "~>First over", "~>Last over"],
            [
                (
                    f"{b.first_over}-{b.last_over}" if b.first_over < b.last_over else b.last_over,
                    fixed(b.runs, 0),
                    b.first_over,
                    b.last_over,
                )
                for b in now.blocks
            ],
            "Runs to come",
            main=True,
        )
        yield ""
        yield labelled(
            "Total", "{:.0f} ({}-{}). Four totals in five fall in the range.".format(now.total, *now.total_interval)
        )
    if now.cluster:
        yield labelled("Kind of innings", now.cluster)
    if now.finished:
        winners = [team for team, chance in now.win_probability.items() if chance == 1]
        yield labelled("Result", f"{winners[0]} won" if winners else "a tie")
    else:
        yield labelled("Chance of winning", _chances(now.win_probability))
    headings = [
        "Batting",
        "Bowling",
        ">Runs",
        ">Wickets",
        "Overs bowled",
        ">Target",
        ">Total",
        ">Low",
        ">High",
        ">Wins",
    ]
    score = [now.batting, now.bowling, now.runs, now.wickets, now.overs, now.target]
    outlook = [fixed(now.total, 0), *now.total_interval, share(now.win_probability[now.batting])]
    yield table([f"~{each}" for each in headings], [[*score, *outlook]], "Outlook", main=True)
    yield from (labelled("Note", note) for note in now.notes)


def weights_report(found: Weights) -> Report:
    yield labelled(
        f"AHP weights for {found.discipline}", ", ".join(f"{name} {w:.4f}" for name, w in found.weights.items())
    )
    verdict = "within" if found.consistent else "so the judgements contradict one another: revise them to be within"
    yield labelled("Consistency ratio", f"{found.consistency_ratio:.3f}, {verdict} the usual limit of 0.1")
    yield table(["~Attribute", "~>Weight"], [(name, fixed(weight, 4)) for name, weight in found.weights.items()])


def _classes(heading: str, rows: list[tuple[str, float, dict[str, float]]]) -> Report:
    if rows:
        cells = [[rating, fixed(mean), *map(chance, classes.values())] for rating, mean, classes in rows]
        yield ""
        yield plain(heading, "bold")
        yield table(
            ["Rating", ">Expected", *(f">{name}" for name in rows[0][2])], cells, heading.partition(",")[0], main=True
        )


def forecast_report(made: PlayerForecast) -> Report:
    yield plain(made.name + (f" ({made.team})" if made.team else "") + f" v {made.opponent}", "bold")
    yield plain(f"{made.format.name}, {made.venue or 'a neutral venue'}. {data_span(made.data_to, made.as_of)}")
    runs = [(each.rating, each.expected_runs, each.run_classes) for each in made.forecasts]
    yield from _classes(f"Runs, if batting at {made.position}", runs)
    wickets = [(e.rating, e.expected_wickets or 0, e.wicket_classes) for e in made.forecasts if e.wicket_classes]
    yield from _classes("Wickets, if bowling", wickets)
    if known := {name: own for name, own in made.attributes.items() if any(own.values())}:
        grades = [
            [name, *("-" if grade is None else fixed(grade, 2) for grade in own.values())]
            for name, own in known.items()
        ]
        yield ""
        yield table(
            ["Out of 5", *(f">{name.capitalize()}" for name in made.attributes["batting"])], grades, "Attributes"
        )
    yield from (labelled("Note", note) for note in made.notes)


def chain_report(chain: BatterChain) -> Report:
    yield plain(f"{chain.name}: a Markov chain of order {chain.order}", "bold")
    yield plain(f"His {chain.format.name} balls of the {chain.years} years to {chain.as_of}.")
    yield ""
    rows = [
        [", ".join(row.after), sum(row.counts.values()), *(share(p, 1) for p in row.chances.values())]
        for row in chain.matrix
    ]
    yield table(["After", ">Balls", *(f">{outcome}" for outcome in chain.next_ball.chances)], rows)
    yield plain("A row with few balls is mostly that of the order below. 'new' is before his first ball.", "dim")
    yield ""
    chances = ", ".join(f"{outcome}: {each:.1%}" for outcome, each in chain.next_ball.chances.items())
    yield labelled(f"Next ball, after {', '.join(chain.next_ball.after)}", chances)
    classes = ", ".join(f"{name}: {percent(each)}" for name, each in chain.run_classes.items())
    yield labelled(
        "An innings",
        "{:.1f} runs, and {}-{} four times in five. ".format(chain.expected_runs, *chain.runs_interval) + classes,
    )
    yield from (labelled("Note", note) for note in chain.notes)
