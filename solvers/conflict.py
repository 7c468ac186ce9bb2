"""A smallest set of conditions that cannot all hold."""

from collections import deque
from collections.abc import Callable

MOST_TRIALS = 80


def smallest_conflict(count: int, met_with: Callable[[frozenset[int]], frozenset[int] | None]) -> frozenset[int]:
    """A minimal conflicting subset of `count` conditions that together have no solution.

    `met_with(conditions)` returns all the conditions that some solution of those meets, or None if they have none. No
    condition can be dropped from the answer. A smaller answer is looked for within a fixed number of trials.
    """
    satisfiable: list[frozenset[int]] = []
    trials = 0

    def conflicts(conditions: frozenset[int]) -> bool:
        nonlocal trials
        if any(conditions <= known for known in satisfiable):
            return False
        trials += 1
        if (found := met_with(conditions)) is not None:
            satisfiable.append(found | conditions)
        return found is None

    def quick_xplain(background: frozenset[int], candidates: list[int]) -> frozenset[int]:
        """Junker's QuickXplain: a minimal subset of the candidates that conflicts, together with the background."""
        if conflicts(background):
            return frozenset()
        if len(candidates) == 1:
            return frozenset(candidates)
        first, second = candidates[: len(candidates) // 2], candidates[len(candidates) // 2 :]
        needed = quick_xplain(background.union(first), second)
        return needed | quick_xplain(background | needed, first)

    # Reiter's tree: any other conflict lacks a member of each one found, so each in turn is set aside.
    waiting, everything = deque([frozenset[int]()]), frozenset(range(count))
    found, seen = [quick_xplain(frozenset(), sorted(everything))], set(waiting)
    while waiting and trials < MOST_TRIALS and min(map(len, found)) > 1:
        excluded = waiting.popleft()
        if (conflict := next((each for each in found if not each & excluded), None)) is None:
            if not conflicts(everything - excluded):
                continue
            found.append(conflict := quick_xplain(frozenset(), sorted(everything - excluded)))
        waiting += [more for member in sorted(conflict) if (more := excluded | {member}) not in seen]
        seen.update(waiting)
    return min(found, key=len)
