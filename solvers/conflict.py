"""A smallest set of conditions that cannot all hold."""

from collections import deque
from collections.abc import Callable

MOST_TRIALS = 80


def smallest_conflict(count: int, met_with: Callable[[frozenset[int]], frozenset[int] | None]) -> frozenset[int]:
    """For conditions that together have no solution. `met_with` gives all that some solution of these meets, or None.

    No condition can be spared from the answer. A smaller answer is looked for within a fixed number of trials.
    """
    met: list[frozenset[int]] = []
    trials = 0

    def conflicts(some: frozenset[int]) -> bool:
        nonlocal trials
        if any(some <= known for known in met):
            return False
        trials += 1
        if (found := met_with(some)) is not None:
            met.append(found | some)
        return found is None

    def narrowed(kept: frozenset[int], doubtful: list[int]) -> frozenset[int]:
        """Junker's QuickXplain: the doubtful ones that the kept ones need to conflict."""
        if conflicts(kept):
            return frozenset()
        if len(doubtful) == 1:
            return frozenset(doubtful)
        first, second = doubtful[: len(doubtful) // 2], doubtful[len(doubtful) // 2 :]
        needed = narrowed(kept.union(first), second)
        return needed | narrowed(kept | needed, first)

    # Reiter's tree: any other conflict lacks a member of each one found, so each in turn is set aside.
    waiting, everything = deque([frozenset[int]()]), frozenset(range(count))
    found, seen = [narrowed(frozenset(), sorted(everything))], set(waiting)
    while waiting and trials < MOST_TRIALS and min(map(len, found)) > 1:
        aside = waiting.popleft()
        if (conflict := next((each for each in found if not each & aside), None)) is None:
            if not conflicts(everything - aside):
                continue
            found.append(conflict := narrowed(frozenset(), sorted(everything - aside)))
        waiting += [more for member in sorted(conflict) if (more := aside | {member}) not in seen]
        seen.update(waiting)
    return min(found, key=len)
