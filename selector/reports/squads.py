"""The report of a squad: its players, their cover, and its first sides."""

from selector.cricket.fixture import NEUTRAL
from selector.cricket.wording import abridged_list, data_span
from selector.reports.choices import change_cells
from selector.reports.form import role_text
from selector.reports.lineup import assumptions, basis_legend, marked_name, side_table
from selector.reports.text import (
    Cell,
    Report,
    chance,
    fixed,
    gender_and_format,
    labelled,
    money,
    plain,
    share,
    signed,
    starred,
    table,
)
lazy from selector.planning.squads import Cover, Member, Squad


def _stand_in(cover: Cover) -> str:
    also = f" (and {', '.join(cover.also_out)} out)" if cover.also_out else ""
    return ", ".join(cover.comes_in) + also


def _member_row(member: Member, cover: Cover | None, fixtures: int, rated: bool) -> list[object]:
    starts = f"{member.starts} of {fixtures}" if fixtures > 1 else "yes"
    return [
        marked_name(member.name, member.basis, member.overseas) if rated else starred(member.name, member.overseas),
        role_text(member),
        Cell(starts if member.starts else "", member.starts),
        share(member.plays),
        cover and _stand_in(cover),
        cover and fixed(cover.cost),
        member.overseas,
        member.keeper,
        member.id,
    ]


def squad_report(squad: Squad) -> Report:
    match, fixtures = squad.lineup.match, len(squad.lineups)
    yield plain(f"{match.team}: a squad of {len(squad.players)}", "bold")
    yield plain(f"{gender_and_format(match.gender, match.format)}. {data_span(match.data_to, match.as_of)}")
    yield ""
    rated = squad.lineup.runs_for is not None
    covers = {cover.id or cover.name: cover for cover in squad.cover}
    rows = [_member_row(member, covers.get(member.id or member.name), fixtures, rated) for member in squad.players]
    yield table(["Player", "Role", "Starts", ">Plays", "Covered by", ">Costs", "~Overseas", "~Keeper", "~Id"], rows)
    unit = "value" if squad.lineup.runs_for is None else "runs a match"
    yield plain(
        f"Plays allows for each missing {squad.absence:.0%} of matches. Costs is the {unit} lost without him.", "dim"
    )
    yield from (plain(legend, "dim") for legend in basis_legend(member.basis for member in squad.players if rated))
    yield ""
    thin = squad.thinnest
    yield labelled("Thinnest spot", f"{thin.name}, whose cover is {thin.cost:.1f} worse in {unit}.")
    if pairs := sorted(
        {" and ".join(sorted((cover.name, other))) for cover in squad.cover for other in cover.stranded_with}
    ):
        yield labelled("No legal side without both", abridged_list(pairs, "; ", most=4))
    if squad.cost is not None:
        yield labelled("Cost", money(squad.cost))
    yield ""
    ground = f" at {match.venue}" if match.venue not in ("", None, NEUTRAL) else ""
    yield plain(f"The first XI, against {match.opponent}{ground}", "bold")
    yield from side_table(squad.lineup)
    if squad.lineup.win_probability is not None:
        rows = [
            [
                each.match.opponent,
                each.match.venue,
                signed(each.objective),
                chance(each.win_probability or 0),
                *change_cells(squad.lineup.picks, each.picks),
            ]
            for each in squad.lineups
        ]
        yield ""
        yield table(["Against", "At", ">Margin", ">Win", "In", "Out"], rows, "Fixtures")
    yield from assumptions(match, squad.notes, opponents=False)
    yield plain("The squad is the best found.", "dim")
