"""Teams, grounds, competitions and lots, as a search box offers them."""

from selector.auction.results import LotState, Status
from selector.cricket.formats import Gender
from selector.web.search_box import Option
lazy from selector.api.menus import CompetitionChoice, Ground, Menu, Team


def plain_option(label: str, aliases: tuple[str, ...] = ()) -> Option:
    return Option(label, label, aliases)


def _names(choice: Team | CompetitionChoice) -> list[str]:
    """The name and aliases, each with "Women" for a women's side, so that "India" alone finds the men's."""
    women = choice.gender is Gender.FEMALE
    return [f"{name} Women" if women and "Women" not in name else name for name in (choice.name, *choice.aliases)]


def team_option(team: Team) -> Option:
    name, *aliases = _names(team)
    return (
        Option(f"{name} · {team.league}", name, (*aliases, team.league))
        if team.league
        else Option(name, name, (*aliases,))
    )


def ground_option(ground: Ground) -> Option:
    return Option(
        ground.name if ground.city in ground.name else f"{ground.name}, {ground.city}", ground.name, ground.aliases
    )


def competition_options(menu: Menu) -> dict[CompetitionChoice, Option]:
    options = {}
    for each in menu.competitions:
        label = each.name[:1].upper() + each.name[1:] + (" · women" if each.gender is Gender.FEMALE else "")
        name, *aliases = _names(each)
        options[each] = Option(label, name, tuple(aliases))
    return options


def level_options(menu: Menu, unstated: str) -> dict[str, Option]:
    """The options for a level, by competition key. The first, labelled `unstated`, is for none."""
    return {
        "": plain_option(unstated),
        **{each.key: plain_option(each.name, each.aliases) for each in menu.competitions},
    }


def auction_team_options(status: Status) -> dict[str, Option]:
    return {buyer.team: plain_option(buyer.team, buyer.aliases) for buyer in status.teams}


def lot_option(lot: LotState) -> Option:
    label = f"{lot.row_name} · {lot.role} · lot {lot.lot}" + (" · unsold" if lot.state == "passed" else "")
    return Option(label, lot.row_name, player_id=lot.id, number=lot.lot)
