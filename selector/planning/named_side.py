"""A side that the user names, which may break any rule."""

from collections.abc import Sequence
from dataclasses import replace

from selector.cricket.formats import SIDE
from selector.cricket.player import Pool
from selector.cricket.rules import Rules
from selector.cricket.side import Side
from selector.errors import SelectorError
from selector.identity.names import names_in
from selector.planning.arrange import Arranger
from selector.planning.problem import SelectionProblem


def places_of(pool: Pool, names: str | Sequence[str], rules: Rules) -> list[int]:
    """The pool's index of each name. Raises unless they are a whole side, each named once."""
    places = list(map(pool.index, names_in(names)))
    for place in (place for place in places if places.count(place) > 1):
        raise SelectorError(f"{pool.players[place].name} is named twice.")
    if len(places) not in (SIDE, rules.size):
        or_twelve = ", or twelve with the one who only fields last" if rules.impact_player else ""
        raise SelectorError(f"Name eleven players in batting order{or_twelve}; this is {len(places)}.")
    return places


def given_side(problem: SelectionProblem, team_sheet: Sequence[int], like: Side | None = None) -> tuple[Side, Rules]:
    """These players in this order, with the best plan found; and the rules as they apply to a side of that size.

    The plan keeps to the rules' limits on overs if it can. With no keeper, whoever bowls least has the gloves. The
    plan of the side `like` is kept if these players can bowl it and have none better.
    """
    rules, arranger = problem.rules, problem.arranger
    if rules.impact_player and len(team_sheet) == SIDE:
        rules = replace(rules, impact_player=False)
    keepers = [player for player in team_sheet if rules.keepers[player]] or [
        player for player in team_sheet if rules.players[player].keeper
    ]
    keeper = min(keepers or team_sheet, key=lambda p: (rules.players[p].most_overs, -rules.players[p].keeping))
    only_fields = team_sheet[SIDE] if len(team_sheet) > SIDE else None
    side = Side(tuple(team_sheet[:SIDE]), (), keeper, None, only_fields)
    if like and like.picked == side.picked and like.only_fields == only_fields:
        return replace(like, order=side.order), rules
    bowlers = sorted(set(team_sheet) - {keeper})
    if only_fields is not None:  # one who bats must be free to make way
        resting = rules.replaced_by_impact_player(player for player in side.order if player != keeper)
        side, bowlers = replace(side, only_bats=resting), [player for player in bowlers if player != resting]
    found = arranger.any_plan(bowlers) or Arranger(
        rules.only(()), arranger.eligibility, arranger.contributions, arranger.seed
    ).any_plan(bowlers)
    assert found is not None
    plans = [found, like.plan] if like and set(like.plan) <= set(bowlers) else [found]
    return max((replace(side, plan=plan) for plan in plans), key=problem.margin), rules
