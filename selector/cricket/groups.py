"""The groups of players, and the columns of figures, that rules and objectives can name."""

import operator
import re
from collections.abc import Callable, Sequence

import numpy as np

from selector.cricket.arrays import Flags, Floats
from selector.cricket.headings import MONEY, heading
from selector.cricket.money import amount, comma_is_decimal
from selector.cricket.player import FULL_MEMBERS, Player, Role, Style
from selector.errors import SelectorError
from selector.identity.names import squashed

PRICE = "price"
YES, NO = ("y", "yes", "true", "1", "x", "capped"), ("", "n", "no", "false", "0", "na", "uncapped", "associate")
COMPARISONS = {
    "<=": operator.le,
    ">=": operator.ge,
    "<": operator.lt,
    ">": operator.gt,
    "=": operator.eq,
    "!=": operator.ne,
}
ROLE_GROUPS = {"batters": Role.BATTER, "keepers": Role.KEEPER, "all_rounders": Role.ALL_ROUNDER, "bowlers": Role.BOWLER}


def _style(style: Style) -> Callable[[Player], bool | None]:
    return lambda p: None if p.bowls and p.style is None else p.bowls and p.style is style


# name -> the sheet's column that would settle it, and whether a player belongs; None where that is not known
GROUPS: dict[str, tuple[str, Callable[[Player], bool | None]]] = {
    **{name: ("role", lambda p, role=role: role in p.roles) for name, role in ROLE_GROUPS.items()},
    "seamers": ("style", _style(Style.PACE)),
    "spinners": ("style", _style(Style.SPIN)),
    "overseas": ("overseas", lambda p: p.overseas if p.overseas_known else None),
    "full_member_overseas": (
        "overseas",
        lambda p: p.overseas and (not p.country or p.country in FULL_MEMBERS) if p.overseas_known else None,
    ),
    "lapsed": ("lapsed", lambda p: p.lapsed),
    "left_handers": ("hand", lambda p: p.hand == "left" if p.hand else None),
    "right_handers": ("hand", lambda p: p.hand == "right" if p.hand else None),
}


def _one_of(name: str, names: Sequence[str]) -> str | None:
    """The one of `names` that `name` means, in the singular or the plural, or None."""
    return next((each for each in names if squashed(each).removesuffix("s") == squashed(name).removesuffix("s")), None)


def columns_of(players: Sequence[Player]) -> list[str]:
    """The headings of the sheet's columns that the players have as facts."""
    return list(dict.fromkeys(column for player in players for column, _ in player.facts))


def column_named(players: Sequence[Player], name: str) -> str | None:
    """The heading of the column that `name` means, or None.

    That is the same heading, or else another for the same thing. With no price, a base price stands in.
    """
    headings, meant = columns_of(players), heading(name).columns if name.strip() else ()
    synonyms = (
        each
        for column in (*meant, *(["base_price"] if PRICE in meant else []))
        for each in sorted(headings, key=lambda text: heading(text).loose)
        if heading(each).columns[:1] == (column,) and heading(name).year in (None, heading(each).year)
    )
    return _one_of(name, headings) or next(synonyms, None)


def cells(players: Sequence[Player], column: str) -> list[str]:
    return [dict(player.facts).get(column, "") for player in players]


def is_money(column: str) -> bool:
    return not MONEY.keys().isdisjoint(heading(column).columns)


def _no_such_column(players: Sequence[Player], name: str) -> SelectorError:
    headings = columns_of(players)
    hint = f"Its columns are: {', '.join(headings)}." if headings else "Give a sheet that has one."
    return SelectorError(f"The pool has no column '{name[:40]}'. {hint}")


def figures(players: Sequence[Player], name: str) -> Floats:
    """[player]: the numbers in a column, which every player must fill."""
    if (column := column_named(players, name)) is None:
        raise _no_such_column(players, name)
    texts, numbers = cells(players, column), []
    if (decimal_comma := comma_is_decimal(texts)) is None and not is_money(column):
        unclear = next(cell for cell in texts if "," in cell)
        raise SelectorError(
            f"Under '{column}', the comma in '{unclear}' could be a decimal point or not. Remove it, or use a point."
        )
    for player, cell in zip(players, texts, strict=True):
        try:
            numbers.append(amount(cell, decimal_comma))
        except ValueError:
            problem = f"'{cell[:40]}', which is not a number," if cell else "nothing"
            raise SelectorError(f"{player.name} has {problem} under '{column}'.") from None
    return np.array(numbers)


def _tags(player: Player) -> list[str]:
    return [
        tag.strip() for column, cell in player.facts if _one_of(column, ["tags"]) for tag in re.split("[,;|]", cell)
    ]


def _compared(players: Sequence[Player], name: str, sign: str, value: str) -> Flags:
    """[player]: whether his cell in the column `name` meets the comparison."""
    if sign not in ("=", "!=") or re.fullmatch(r"[-0-9.,]+", value):
        try:
            return np.asarray(COMPARISONS[sign](figures(players, name), amount(value)))
        except ValueError:
            raise SelectorError(f"'{value[:40]}' is not a number.") from None
    column = column_named(players, name)
    if column is None and not (squashed(name) == "country" and any(player.country for player in players)):
        raise _no_such_column(players, name)
    texts = cells(players, column) if column else [player.country for player in players]
    same = np.array([squashed(cell) == squashed(value) for cell in texts])
    if not same.any():
        raise SelectorError(
            f"Nobody has '{value[:40]}' under '{name}'. It holds: {', '.join(sorted(set(texts) - {''})[:12])}."
        )
    return same if sign == "=" else ~same


def built_in(name: str) -> str | None:
    """The key in GROUPS that `name` means, or None."""
    return _one_of(name, list(GROUPS))


def members(players: Sequence[Player], name: str) -> tuple[Flags, list[str]] | None:
    """Who is in a group, and the names of any whose membership is not known. None if there is no such group.

    A group is built in, a yes-or-no column, a tag, or a comparison such as "(age < 25)".
    """
    if parts := re.fullmatch(r"\(([^<>=!]+)(<=|>=|!=|==|=|<|>)([^<>=!]+)\)", name):
        return _compared(players, parts[1].strip(), parts[2].replace("==", "="), parts[3].strip()), []
    if group := built_in(name):
        column, belongs = GROUPS[group]
        membership = [belongs(player) for player in players]
        unknown = [player.name for player, is_member in zip(players, membership, strict=True) if is_member is None]
        if unknown and len(unknown) == (sum(player.bowls for player in players) if column == "style" else len(players)):
            raise SelectorError(f"The pool does not say who are {group}. Give a sheet with the column '{column}'.")
        return np.array(membership, bool), unknown
    if column_heading := column_named(players, name):
        answers = [squashed(cell) for cell in cells(players, column_heading)]
        if other := next((cell for cell in answers if cell not in YES + NO), None):
            raise SelectorError(
                f"'{column_heading}' is not a column of yes and no."
                f' Compare it, like "({column_heading} = {other[:20]}) >= 1".'
            )
        return np.isin(answers, YES), []
    tagged = np.array([bool(_one_of(name, _tags(player))) for player in players])
    return (tagged, []) if tagged.any() else None


def group_names(players: Sequence[Player]) -> list[str]:
    return list(
        filter(None, dict.fromkeys([*GROUPS, *columns_of(players), *(tag for p in players for tag in _tags(p))]))
    )
