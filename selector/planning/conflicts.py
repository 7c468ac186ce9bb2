"""Saying why no side is legal."""

from collections.abc import Sequence

from selector.cricket.player import Player
from selector.cricket.rules import Rules


def obvious_conflict(players: Sequence[Player], rules: Rules) -> str | None:
    """A cause that counting alone reveals."""
    everyone = set(range(len(players)))
    included = {p for count in rules.counts if count.least == len(count.members) for p in count.members}
    excluded = {p for count in rules.counts if count.most == 0 for p in count.members}

    def named(group: set[int]) -> str:
        return ", ".join(players[player].name for player in sorted(group))

    available = everyone - excluded
    if len(available) < rules.size:
        return f"only {len(available)} players are available"
    if not any(players[player].keeper for player in available):
        return "no available player is known to keep wicket. Name one with --keeper"
    if len(included) > rules.size:
        return f"you included {len(included)} players, and a side has {rules.size}"
    for count in rules.counts:
        if forced := included & count.members if len(included & count.members) > count.most >= 0 else None:
            return f"you included {len(forced)} ({named(forced)}) against {count.text}"
        if len(able := available & count.members) < count.least:
            return f"{count.text} needs {count.least}, and {f'only {named(able)}' if able else 'nobody'} can count"
        if len(others := available - count.members) + count.most < rules.size:
            return f"{count.text} leaves {len(others)} others to fill {rules.size - count.most} places"
    if len(included) == rules.size and not any(players[player].keeper for player in included):
        return "the players that you included fill the side, and none keeps wicket"
    return None


def rules_conflict(rules: Rules) -> str:
    return f"no side with a keeper meets all of: {'; '.join(count.text for count in rules.counts)}. Relax one"
