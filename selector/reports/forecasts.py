"""Forecasts of matches and of players' innings."""

from selector.cricket.lineup import percent
from selector.cricket.score import overs_text
from selector.cricket.wording import data_span
from selector.reports.text import (
    Cell,
    Report,
    Table,
    chance,
    fixed,
    gender_and_format,
    labelled,
    note_facts,
    plain,
    share,
    signed,
    spreadsheet_only,
    table,
)
lazy from selector.forecasts.in_play import LiveForecast
lazy from selector.forecasts.markov_chain import BatterChain
lazy from selector.forecasts.matches import Prediction, Predictions
lazy from selector.forecasts.next_innings import PlayerForecast
lazy from selector.ratings.classes.weights import Weights

LEVEL_MARGIN = 0.5  # runs a match: a smaller gap between two divisions is not worth a name


def _chances(by_team: dict[str, float]) -> str:
    return " v ".join(f"{team} {percent(each)}" for team, each in by_team.items())


def _total(match: Prediction) -> str:
    return "{:.0f} ({}-{})".format(match.first_innings_total, *match.first_innings_interval)


def _one_match(match: Prediction, method: str) -> Report:
    first, second = match.win_probability
    toss = f" {match.batting_first} bat first." if match.batting_first else ""
    yield plain(f"{first} v {second}", "bold")
    yield plain(f"{gender_and_format(match.gender, match.format)}, {match.venue or 'a neutral venue'}.{toss}")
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
        stronger = "level" if abs(lead) < LEVEL_MARGIN else first if lead > 0 else second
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


def _widest_edge(match: Prediction) -> str:
    """The division in which the teams differ most, such as "India's spin"."""
    name, runs = max(match.divisions.items(), key=lambda each: max(each[1].values()) - min(each[1].values()))
    return f"{max(runs, key=runs.__getitem__)}'s {name}"


def _matches_table(predictions: Predictions, single: bool) -> Table:
    """A row for each match. A `single` match is described in full above, so its row is only for spreadsheets."""
    headings = ["Match", "Date", "Team", ">Wins", "Against", ">First innings", "~>Low", "~>High", "Widest edge"]
    rows = []
    for each in predictions.matches:
        (first, wins), (second, _) = each.win_probability.items()
        total = Cell(_total(each), each.first_innings_total)
        rows.append(
            [each.id, each.date, first, chance(wins), second, total, *each.first_innings_interval, _widest_edge(each)]
        )
    return table(spreadsheet_only(headings) if single else headings, rows, "Matches", main=True)


def predictions_report(predictions: Predictions) -> Report:
    if single := len(predictions.matches) == 1:
        yield from _one_match(predictions.matches[0], predictions.method)
    else:
        yield plain(f"{len(predictions.matches)} matches, forecast by the {predictions.method}", "bold")
        yield ""
    yield _matches_table(predictions, single)
    span = data_span(predictions.data_to, predictions.as_of)
    yield plain(f"Four totals in five fall in the range. Rating: {predictions.rating}. {span}", "dim")
    yield from (labelled("Skipped", f"{match}, {reason}") for match, reason in predictions.skipped.items())
    yield from note_facts(predictions.notes)


def live_report(live: LiveForecast) -> Report:
    span = data_span(live.data_to, live.as_of)
    chase = f", chasing {live.target}" if live.target else ""
    length = overs_text(live.length_balls)
    score = f"{live.batting} {live.runs}/{live.wickets}"
    yield plain(f"{score} after {live.overs} of {length} overs{chase}", "bold")
    yield plain(f"Against {live.bowling}, at {live.venue or 'a neutral venue'}. By the {live.method}. {span}")
    yield ""
    if live.blocks:
        yield table(
            ["Overs", ">Runs to come", "~>First over", "~>Last over"],
            [
                (
                    f"{b.first_over}-{b.last_over}" if b.first_over < b.last_over else b.last_over,
                    fixed(b.runs, 0),
                    b.first_over,
                    b.last_over,
                )
                for b in live.blocks
            ],
            "Runs to come",
            main=True,
        )
        yield ""
        yield labelled(
            "Total", "{:.0f} ({}-{}). Four totals in five fall in the range.".format(live.total, *live.total_interval)
        )
    if live.cluster:
        yield labelled("Kind of innings", live.cluster)
    if live.finished:
        winners = [team for team, chance in live.win_probability.items() if chance == 1]
        yield labelled("Result", f"{winners[0]} won" if winners else "a tie")
    else:
        yield labelled("Chance of winning", _chances(live.win_probability))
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
    state = [live.batting, live.bowling, live.runs, live.wickets, live.overs, live.target]
    outlook = [fixed(live.total, 0), *live.total_interval, share(live.win_probability[live.batting])]
    yield table(spreadsheet_only(headings), [[*state, *outlook]], "Outlook", main=True)
    yield from note_facts(live.notes)


def weights_report(ahp: Weights) -> Report:
    yield labelled(f"AHP weights for {ahp.discipline}", ", ".join(f"{name} {w:.4f}" for name, w in ahp.weights.items()))
    verdict = "within" if ahp.consistent else "so the judgements contradict one another: revise them to be within"
    yield labelled("Consistency ratio", f"{ahp.consistency_ratio:.3f}, {verdict} the usual limit of 0.1")
    yield table(["~Attribute", "~>Weight"], [(name, fixed(weight, 4)) for name, weight in ahp.weights.items()])


def _class_table(heading: str, rows: list[tuple[str, float, dict[str, float]]]) -> Report:
    """Each row is a rating, its expected runs or wickets, and its chance of each class."""
    if rows:
        cells = [[rating, fixed(mean), *map(chance, classes.values())] for rating, mean, classes in rows]
        yield ""
        yield plain(heading, "bold")
        yield table(
            ["Rating", ">Expected", *(f">{name}" for name in rows[0][2])], cells, heading.partition(",")[0], main=True
        )


def forecast_report(forecast: PlayerForecast) -> Report:
    yield plain(forecast.name + (f" ({forecast.team})" if forecast.team else "") + f" v {forecast.opponent}", "bold")
    yield plain(
        f"{forecast.format.name}, {forecast.venue or 'a neutral venue'}. {data_span(forecast.data_to, forecast.as_of)}"
    )
    runs = [(each.rating, each.expected_runs, each.run_classes) for each in forecast.forecasts]
    yield from _class_table(f"Runs, if batting at {forecast.position}", runs)
    wickets = [(e.rating, e.expected_wickets or 0, e.wicket_classes) for e in forecast.forecasts if e.wicket_classes]
    yield from _class_table("Wickets, if bowling", wickets)
    if known := {
        name: by_attribute for name, by_attribute in forecast.attributes.items() if any(by_attribute.values())
    }:
        grades = [
            [name, *("-" if grade is None else fixed(grade, 2) for grade in by_attribute.values())]
            for name, by_attribute in known.items()
        ]
        yield ""
        yield table(
            ["Out of 5", *(f">{name.capitalize()}" for name in forecast.attributes["batting"])], grades, "Attributes"
        )
    yield from note_facts(forecast.notes)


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
    yield from note_facts(chain.notes)
