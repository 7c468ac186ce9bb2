"""Assignments and work-sharing for many small teams at once."""

import numpy as np

from solvers.arrays import Numbers, Values
from solvers.jit import inlined, kernel


@inlined
def _add_slot(
    value: Values, team: Numbers, slot: int, holder: Numbers, prices: Values, work: Values, path: Numbers
) -> None:
    """One step of the Hungarian method. The last member is a stand-in; prices[0] are the slots', [1] the members'."""
    size, member = len(team), len(team)
    holder[size], work[0], work[1] = slot, np.inf, 0
    while holder[member] >= 0:
        work[1, member], held, step, nearest = 1, holder[member], np.inf, 0
        for other in range(size):
            if not work[1, other]:
                cost = -value[team[other], held] - prices[0, held] - prices[1, other]
                if cost < work[0, other]:
                    work[0, other], path[other] = cost, member
                if work[0, other] < step:
                    step, nearest = work[0, other], other
        for other in range(size + 1):
            if work[1, other]:
                prices[0, holder[other]] += step
                prices[1, other] -= step
            else:
                work[0, other] -= step
        member = nearest
    while member != size:
        holder[member] = holder[path[member]]
        member = path[member]


@kernel
def _assign(value: Values, teams: Numbers, slots: Numbers) -> None:
    size = teams.shape[1] + 1
    prices, work, path, holder = (
        np.empty((2, size)),
        np.empty((2, size)),
        np.empty(size, np.int64),
        np.empty(size, np.int64),
    )
    for row in range(len(teams)):
        prices[:], holder[:] = 0, -1
        for slot in range(value.shape[1]):
            _add_slot(value, teams[row], slot, holder, prices, work, path)
        for member in range(size - 1):
            slots[row, member] = holder[member] if holder[member] >= 0 else value.shape[1]


def best_orders(value: Values, teams: Numbers) -> Numbers:
    """Each team[row, member] in the order that makes the most of value[candidate, slot]. Any spare members are last."""
    teams, slots = np.ascontiguousarray(teams, np.int64), np.empty(teams.shape, np.int64)
    _assign(np.ascontiguousarray(value), teams, slots)
    return np.take_along_axis(teams, slots.argsort(axis=1), axis=1)


@inlined
def _fill(
    value: Values, room: Numbers, done: Numbers, free: Numbers, period: int, gain: Values, route: Numbers
) -> bool:
    """One more unit in the period: from a worker who is `free`, perhaps as others move a unit between periods."""
    workers, periods = done.shape
    gain[:], route[:] = -np.inf, -1
    for worker in range(workers):
        for to in range(periods if free[worker] else 0):
            if done[worker, to] < room[worker, to] and value[worker, to] > gain[to]:
                gain[to], route[to, 0] = value[worker, to], worker
    for _ in range(periods - 1):
        for worker in range(workers):
            for left in range(periods):
                for to in range(periods if done[worker, left] else 0):
                    trial = gain[left] + value[worker, to] - value[worker, left]
                    if done[worker, to] < room[worker, to] and trial > gain[to] + 1e-9:
                        gain[to], route[to, 0], route[to, 1] = trial, worker, left
    found = gain[period] > -np.inf
    for _ in range(periods if found else 0):
        worker, left = route[period, 0], route[period, 1]
        done[worker, period] += 1
        if left < 0:
            break
        done[worker, left] -= 1
        period = left
    return bool(found)


@kernel
def _share(
    value: Values, most: Numbers, rationed: Numbers, ration: int, needs: Numbers, teams: Numbers, done: Numbers
) -> None:
    size, periods = teams.shape[1], len(needs)
    own, room, shares = (
        np.empty((size, periods)),
        np.empty((size, periods), np.int64),
        np.empty((size, periods), np.int64),
    )
    free, places, gain, route = (
        np.empty(size, np.int64),
        np.empty(size, np.int64),
        np.empty(periods),
        np.empty((periods, 2), np.int64),
    )
    for row in range(len(teams)):
        workers = 0
        for member in range(size):
            if teams[row, member] >= 0 and most[teams[row, member], periods]:
                for period in range(periods):
                    own[workers, period], room[workers, period] = (
                        value[teams[row, member], period],
                        most[teams[row, member], period],
                    )
                places[workers] = member
                workers += 1
        shares[:] = 0
        for period in range(periods):
            for _ in range(needs[period]):
                used = 0
                for worker in range(workers):
                    free[worker] = most[teams[row, places[worker]], periods]
                    for each in range(periods):
                        free[worker] -= shares[worker, each]
                        used += shares[worker, each] * rationed[teams[row, places[worker]]]
                for worker in range(workers if used >= ration else 0):
                    free[worker] *= 1 - rationed[teams[row, places[worker]]]
                if not _fill(own, room, shares[:workers], free, period, gain, route):
                    break
        for worker in range(workers):
            for period in range(periods):
                done[row, places[worker], period] = shares[worker, period]


def best_shares(
    value: Values, most: Numbers, rationed: Numbers, ration: int, needs: Numbers, teams: Numbers
) -> Numbers:
    """[team, member, period]: the units of work that make the most of value[candidate, period], by augmenting paths.

    most[candidate] is his limit in each period and then in all. The `rationed` may do only `ration` between them, and
    where that binds the answer may fall a little short of the best. A member of -1 does nothing, and needs that cannot
    be met are left unmet.
    """
    done = np.zeros((*teams.shape, len(needs)), np.int64)
    numbers = (np.ascontiguousarray(each, np.int64) for each in (most, rationed, needs, teams))
    most, rationed, needs, teams = numbers
    _share(np.ascontiguousarray(value), most, rationed, ration, needs, teams, done)
    return done


@kernel
def _first(masks: Numbers, avoided: Numbers, found: Numbers) -> None:
    for row in range(len(avoided)):
        while found[row] < len(masks) and masks[found[row]] & avoided[row]:
            found[row] += 1


def first_without(masks: Numbers, avoided: Numbers) -> Numbers:
    """For each of the avoided bit masks, the place of the first of `masks` that shares no bit, or else their number."""
    found = np.zeros(avoided.size, np.int64)
    _first(np.ascontiguousarray(masks), avoided.ravel(), found)
    return found.reshape(avoided.shape)
