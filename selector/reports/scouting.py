"""Recommended roles, and the players most like someone."""

from collections.abc import Sequence

from selector.cricket.lineup import percent
from selector.cricket.player import Basis
from selector.cricket.scouting import Alike, Neighbour, Recommendation, Scouting
from selector.cricket.wording import data_span
from selector.reports.lineup import basis_legend, marked_name
from selector.reports.text import (
    Report,
    Table,
    chance,
    fixed,
    gender_and_format,
    labelled,
    note_facts,
    plain,
    spreadsheet_only,
    table,
)

WHEN = {"powerplay": "in the powerplay", "middle": "in the middle", "death": "at the death"}
LEAST_CHANCE_SHOWN = 0.05  # the chance of a role


def _positions(recommendation: Recommendation) -> str:
    highest, lowest = recommendation.positions
    return str(highest) if highest == lowest else f"{highest} to {lowest}"


def _overs(recommendation: Recommendation) -> str:
    if not recommendation.overs:
        return "not as a regular"
    parts = [f"{overs:.1f} {WHEN[phase]}" for phase, overs in recommendation.phase_overs.items() if overs >= 0.05]
    return f"{recommendation.overs:.1f} overs a match: {', '.join(parts)}"


def _neighbours(players: Sequence[Neighbour], heading: str) -> Table:
    rows = [
        (
            marked_name(p.name, p.basis),
            p.country,
            p.kind,
            fixed(p.similarity, 2),
            fixed(p.position),
            fixed(p.overs),
            p.last_played,
            p.id,
            p.basis,
        )
        for p in players
    ]
    headings = [heading, "Country", "Kind", ">Similarity", ">Bats", ">Overs", "Last played", "~Id", "~Basis"]
    return table(headings, rows, heading)


def _one_player(recommendation: Recommendation) -> Report:
    others = [
        f"{job} {percent(probability)}"
        for job, probability in list(recommendation.chances.items())[1:]
        if probability >= LEAST_CHANCE_SHOWN
    ]
    yield labelled(
        "Role",
        f"{recommendation.role} ({percent(recommendation.confidence)})"
        + (f"; or {', '.join(others)}" if others else ""),
    )
    yield labelled("Bats", _positions(recommendation))
    yield labelled("Bowls", _overs(recommendation))
    yield labelled(
        "Kind", f"{recommendation.kind}, by {recommendation.votes} of the {len(recommendation.neighbours)} nearest"
    )
    source = "the record" if recommendation.basis is Basis.RECORD else "the figures given"
    yield labelled("Based on", f"{source}, weighted {recommendation.level_weight:.2f} for level")
    yield ""
    yield _neighbours(recommendation.neighbours, "Nearest")


def _row(recommendation: Recommendation) -> list[object]:
    nearest = recommendation.neighbours[0]
    return [
        *(
            recommendation.name,
            recommendation.role,
            chance(recommendation.confidence),
            list(recommendation.chances)[1],
            _positions(recommendation),
        ),
        *(
            fixed(recommendation.overs) if recommendation.overs else None,
            recommendation.kind,
            nearest.name,
            fixed(nearest.similarity, 2),
        ),
        *(*map(fixed, recommendation.phase_overs.values()), recommendation.id, recommendation.basis),
    ]


def scouting_report(scouting: Scouting) -> Report:
    single = len(scouting.players) == 1
    yield plain(scouting.players[0].name if single else f"Roles for {len(scouting.players)} players", "bold")
    span = data_span(scouting.data_to, scouting.as_of)
    yield plain(f"{scouting.gender.possessive.capitalize()} {scouting.competition}. {span}")
    yield ""
    headings = ["Player", "Role", ">Chance", "~Or", "Bats", ">Overs", "Kind", "Most like", ">Similarity"]
    headings += ["~>Powerplay overs", "~>Middle overs", "~>Death overs", "~Id", "~Basis"]
    if single:
        yield from _one_player(scouting.players[0])
        headings = spreadsheet_only(headings)
    yield table(headings, map(_row, scouting.players), "Roles", main=True)
    yield ""
    yield from note_facts(scouting.notes)
    yield plain("A role is the job that a side would give, not a judgment that the player deserves a place.", "dim")


def alike_report(alike: Alike) -> Report:
    yield plain(f"Most like {alike.name}, {alike.kind}", "bold")
    yield plain(f"{gender_and_format(alike.gender, alike.format)}. Latest match on record: {alike.as_of}.")
    yield ""
    yield _neighbours(alike.players, "Player")
    yield ""
    yield from note_facts(alike.notes)
    legend = [
        "Similarity is of role first, and of results second; 1 is the most.",
        *basis_legend(p.basis for p in alike.players),
    ]
    yield plain(f"Among {alike.among}. {' '.join(legend)}", "dim")
