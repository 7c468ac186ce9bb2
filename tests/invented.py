"""Small invented sheets and rules, with a judge of legality that shares no code with the product."""

from itertools import combinations, product

import numpy as np
import pandas as pd

import selector

ROLES = ["keeper", "batter", "all-rounder", "bowler", "keeper/batter", "batter/all-rounder", "all-rounder/bowler"]
PLURALS = {"keepers": "keeper", "batters": "batter", "all_rounders": "all-rounder", "bowlers": "bowler"}


def sheet(rng, size, duals=True):
    roles = ["keeper", "keeper", *["bowler"] * 4, "all-rounder", "all-rounder", *["batter"] * 3]
    roles += rng.choice(ROLES if duals else ROLES[:4], size - len(roles)).tolist()
    numbers = {name: rng.integers(1, 60, size) for name in ("value", "price", "a", "b", "c", "age")}
    flags = {"overseas": rng.choice(["yes", "no", "no"], size), "tags": rng.choice(["", "gun", "gun; finisher"], size)}
    flags["tags"][0] = "gun"
    return pd.DataFrame(
        {"name": [f"Zq{chr(97 + n)}x" for n in range(size)], "id": "new", "role": roles} | numbers | flags
    )


def pool_of(table, folder):
    table.to_csv(folder / "pool.csv", index=False)
    return selector.pool(folder / "pool.csv")


def rules(rng, table, count):
    """By text: a test of a list of rows, or for a role its (role, sign, number)."""
    names, made = table["name"].tolist(), {}

    def total(column, rows):
        return sum(column[row] for row in rows)

    for kind in rng.integers(9, size=count):
        one, other, n = *rng.choice(len(table), 2, replace=False).tolist(), int(rng.integers(1, 5))
        overseas, guns, young = (
            own.tolist() for own in (table["overseas"] == "yes", table["tags"] != "", table["age"] < 25)
        )
        prices, budget = table["price"].tolist(), int(table["price"].mean() * rng.uniform(9, 12))
        given, group, sign = (
            rng.permutation(len(table))[:11].tolist(),
            rng.choice(list(PLURALS)),
            rng.choice([">=", "<=", "="]),
        )
        made |= [
            {f"overseas <= {n}": lambda rows, n=n, own=overseas: total(own, rows) <= n},
            {f"guns >= {n + 3}": lambda rows, n=n, own=guns: total(own, rows) >= n + 3},
            {f"(age < 25) > {n}": lambda rows, n=n, own=young: total(own, rows) > n},
            {
                f"include {names[one]}": lambda rows, one=one: one in rows,
                f"exclude {names[other]}": lambda rows, other=other: other not in rows,
            },
            {f"together {names[one]}, {names[other]}": lambda rows, a=one, b=other: (a in rows) == (b in rows)},
            {f"never together {names[one]}, {names[other]}": lambda rows, a=one, b=other: not {a, b} <= set(rows)},
            {f"budget {budget}": lambda rows, most=budget, own=prices: total(own, rows) <= most},
            {
                f"changes <= {n // 2} from {', '.join(names[row] for row in given)}": lambda rows, n=n, old=given: (
                    len(set(rows) - set(old)) <= n // 2
                )
            },
            {f"{group} {sign} {n}": (PLURALS[group], sign, n)},
        ][kind]
    return made


def legal(roles, rows, tests):
    """Tries every way of giving each player one of his roles."""
    if not all(test(rows) for test in tests if callable(test)):
        return False
    if sum("bowler" in roles[row] or "all-rounder" in roles[row] for row in rows) < 5:
        return False
    counts = [("keeper", ">=", 1), *(test for test in tests if not callable(test))]
    return any(
        all(
            {">=": given.count(role) >= n, "<=": given.count(role) <= n, "=": given.count(role) == n}[sign]
            for role, sign, n in counts
        )
        for given in product(*(roles[row].split("/") for row in rows))
    )


def legal_sides(table, tests):
    roles, tests = table["role"].tolist(), list(tests)
    sides = [rows for rows in combinations(range(len(table)), 11) if legal(roles, rows, tests)]
    return np.array(sides, int).reshape(-1, 11)


def rows_of(table, picks):
    return sorted(table["name"].tolist().index(pick.name) for pick in picks)
