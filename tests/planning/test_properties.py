"""On random small pools and rules, every answer is legal and equals brute force, and every conflict is minimal."""

from itertools import combinations

import numpy as np
import pytest

import selector
from tests import invented
from tests.planning.test_selection import assert_plan_is_legal


def problem(seed, folder, size=14, count=None, duals=True):
    rng = np.random.default_rng(seed)
    table = invented.sheet(rng, size, duals)
    rules = invented.rules(rng, table, seed % 6 if count is None else count)
    return table, invented.pool_of(table, folder), rules


@pytest.mark.parametrize("seed", range(90))
def test_the_best_sides_or_a_smallest_conflict(seed, tmp_path):
    table, pool, rules = problem(seed, tmp_path)
    sides = invented.legal_sides(table, rules.values())
    if len(sides):
        found = selector.pick_xis(pool, rating="value", rules=list(rules), top=6).lineups
        assert [each.objective for each in found] == sorted(table["value"].to_numpy()[sides].sum(axis=1))[::-1][:6]
        assert len({tuple(invented.rows_of(table, each.picks)) for each in found}) == len(found)
        assert all(invented.rows_of(table, each.picks) in sides.tolist() for each in found)
        assert selector.pick_xi(pool, rating="value", rules=list(rules)).objective == found[0].objective
        assert_plan_is_legal(found[-1], 20)
        return
    with pytest.raises(selector.NoLegalTeamError) as refusal:
        selector.pick_xi(pool, rating="value", rules=list(rules))
    conflict = refusal.value.conflict
    assert not len(invented.legal_sides(table, map(rules.get, conflict)))
    assert all(
        len(invented.legal_sides(table, map(rules.get, fewer))) for fewer in combinations(rules, len(conflict) - 1)
    )


@pytest.mark.parametrize("seed", range(4))
def test_sides_some_changes_apart(seed, tmp_path):
    table, pool, _ = problem(seed, tmp_path, 15, 0)
    left, values = invented.legal_sides(table, ()).tolist(), table["value"].to_numpy()
    for lineup in selector.pick_xis(pool, rating="value", top=50, apart=3).lineups:
        assert lineup.objective == max(values[rows].sum() for rows in left)
        left = [rows for rows in left if len(set(rows) - set(invented.rows_of(table, lineup.picks))) >= 3]
    assert not left


def test_the_cheapest_legal_side_is_what_mends_a_budget(tmp_path):
    table, pool, _ = problem(1, tmp_path)
    cheapest = table["price"].to_numpy()[invented.legal_sides(table, ())].sum(axis=1).min()
    with pytest.raises(selector.NoLegalTeamError, match=f"the cheapest legal XI costs {cheapest}\\)"):
        selector.pick_xi(pool, rating="value", budget=cheapest - 1)
    assert selector.pick_xi(pool, rating="value", budget=cheapest).cost == cheapest


@pytest.mark.parametrize("method", ["exact", "nsga2"])
@pytest.mark.parametrize(
    ("seed", "names"), [(0, "a,b"), (1, "a,cost"), (2, "min:age,b"), (6, "a,b,c"), (7, "a,b,c,price")]
)
def test_a_front_is_that_of_brute_force(method, seed, names, tmp_path):
    table, pool, rules = problem(seed, tmp_path, 15 if names.count(",") < 2 else 13)
    signed = table.assign(cost=-table["price"], price=-table["price"], **{"min:age": -table["age"]})[names.split(",")]
    sides = invented.legal_sides(table, rules.values())
    scores = signed.to_numpy()[sides].sum(axis=1)
    best = {tuple(own) for own in scores if not ((scores >= own).all(axis=1) & (scores > own).any(axis=1)).any()}
    found = selector.front(pool, objectives=names, method=method, rules=list(rules))
    signs = [1 if more else -1 for more in found.maximised.values()]
    assert sorted(tuple(np.multiply(list(point.objectives.values()), signs)) for point in found.front) == sorted(best)
    assert all(invented.rows_of(table, point.players) in sides.tolist() for point in found.front)


def test_the_knee_is_farthest_from_the_chord(tmp_path):
    found = selector.front(problem(0, tmp_path, 20)[1], objectives="a,b")
    points = np.array([list(point.objectives.values()) for point in found.front])
    points = (points - points.min(axis=0)) / np.ptp(points, axis=0)
    (across, up), offsets = points[-1] - points[0], points - points[0]
    distances = np.abs(across * offsets[:, 1] - up * offsets[:, 0])
    assert distances[found.knee] == pytest.approx(distances.max())


@pytest.mark.parametrize("seed", range(8))
def test_a_squad_survives_any_injury_and_is_the_best(seed, tmp_path):
    table, pool, _ = problem(seed, tmp_path, 16, duals=False)
    overseas = (table["overseas"] == "yes").tolist()
    sides = invented.legal_sides(table, [lambda rows: sum(overseas[row] for row in rows) <= 4])
    masks, values = (1 << sides).sum(axis=1), table["value"].to_numpy()[sides].sum(axis=1)
    call_up = 2 * np.sort(table["value"])[-11:].mean()

    def worth(squad):
        def best(*absent):
            return values[masks & ~sum(1 << row for row in squad if row not in absent) == 0].max(initial=-1e9)

        singles, pairs = [best(row) for row in squad], [max(best(*two), -1) for two in combinations(squad, 2)]
        pairs = [best() - call_up if own < 0 else own for own in pairs]
        return np.average([best(), *singles, *pairs], weights=[81, *[9] * len(singles), *[1] * len(pairs)])

    most = max(map(worth, combinations(range(16), 14)))
    if most < 0:
        with pytest.raises(selector.NoLegalTeamError, match="survives any one injury"):
            selector.squad(pool, size=14, rating="value", rules="overseas <= 4")
    else:
        found = selector.squad(pool, size=14, rating="value", rules="overseas <= 4")
        assert [worth(invented.rows_of(table, found.players)), found.objective] == pytest.approx([most, most], abs=0.05)


@pytest.mark.parametrize("seed", range(12))
def test_rules_on_the_order_and_the_overs_hold_or_truly_conflict(seed, tmp_path):
    rng, (table, pool, _) = np.random.default_rng(seed), problem(seed, tmp_path, 13, 0)
    (one, other), top, least, at = rng.choice(table["name"], 2, replace=False), *rng.integers(1, 6, 3).tolist()
    overseas = set(table["name"][table["overseas"] == "yes"])
    rules = [f"overseas in top {top} >= {least // 2}", f"{one} bats {at}", f"{other} bats 9-11", "Zqcx bowls 3"]
    try:
        lineup = selector.pick_xi(pool, rating="value", rules=rules)
    except selector.NoLegalTeamError as refusal:
        spare = len(overseas - {other}) if top < 9 else len(overseas)
        assert min(top - (at <= top and one not in overseas), spare - (at > top and one in overseas)) < least // 2
        assert rules[0] in refusal.conflict
        return
    picks = {pick.name: pick for pick in lineup.picks}
    assert_plan_is_legal(lineup, 20)
    assert sum(pick.overseas for pick in lineup.picks[:top]) >= least // 2
    assert (picks[one].position, other not in picks or picks[other].position >= 9, picks["Zqcx"].overs) == (at, True, 3)


def test_evolution_finds_nearly_all_of_a_larger_front(tmp_path):
    pool = problem(3, tmp_path, 26)[1]
    exact, evolved = (
        {
            tuple(point.objectives.values())
            for point in selector.front(pool, objectives="a,b", budget=300, method=method).front
        }
        for method in ("exact", "nsga2")
    )
    assert len(exact & evolved) >= 0.9 * len(exact) > 5
