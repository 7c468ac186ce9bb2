"""Assignments and work-sharing for many small teams at once."""

import numpy as np

from solvers.arrays import Numbers, Values
from solvers.jit import inlined, kernel


@inlined
def _add_slot(
    value: Values, team: Numbers, slot: int, holder: Numbers, prices: Values, work: Values, path: Numbers
) -> None:
    """One step of the Hungarian method, which gives `slot` a member.

    holder[member] is his slot, and the last member is a dummy. prices[0] are the slots' duals, and prices[1] the
    members'. work[0] is each member's least reduced cost, and work[1] whether he has been visited.
    """
    size, member = len(team), len(team)
    holder[size], work[0], work[1] = slot, np.inf, 0
    while holder[member] >= 0:
        work[1, member], held_slot, step, nearest = 1, holder[member], np.inf, 0
        for other in range(size):
            if not work[1, other]:
                cost = -value[team[other], held_slot] - prices[0, held_slot] - prices[1, other]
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
    """Fill slots[row, member] with each member's slot, or with the number of slots if he has none."""
    size = teams.shape[1] + 1
    prices, work = np.empty((2, size)), np.empty((2, size))
    path, holder = np.empty(size, np.int64), np.empty(size, np.int64)
    for row in range(len(teams)):
        prices[:], holder[:] = 0, -1
        for slot in range(value.shape[1]):
            _add_slot(value, teams[row], slot, holder, prices, work, path)
        for member in range(size - 1):
            slots[row, member] = holder[member] if holder[member] >= 0 else value.shape[1]


def best_orders(value: Values, teams: Numbers) -> Numbers:
    """Each of teams[row, member] in the order that maximises the total of value[candidate, slot]; spares go last."""
    teams, slots = np.ascontiguousarray(teams, np.int64), np.empty(teams.shape, np.int64)
    _assign(np.ascontiguousarray(value), teams, slots)
    return np.take_along_axis(teams, slots.argsort(axis=1), axis=1)


@inlined
def _augment(
    value: Values, room: Numbers, done: Numbers, free: Numbers, period: int, gain: Values, route: Numbers
) -> bool:
    """Add one unit of work in the period, by the best augmenting path, and return whether there was one.

    The unit comes from a worker who is `free`, and others may each move a unit between periods to make room.
    """
    workers, periods = done.shape
    gain[:], route[:] = -np.inf, -1
    for worker in range(workers):
        for to in range(periods if free[worker] else 0):
            if done[worker, to] < room[worker, to] and value[worker, to] > gain[to]:
                gain[to], route[to, 0] = value[worker, to], worker
    for _ in range(periods - 1):
        for worker in range(workers):
            for source in range(periods):
                for to in range(periods if done[worker, source] else 0):
                    trial = gain[source] + value[worker, to] - value[worker, source]
                    if done[worker, to] < room[worker, to] and trial > gain[to] + 1e-9:
                        gain[to], route[to, 0], route[to, 1] = trial, worker, source
    found = gain[period] > -np.inf
    for _ in range(periods if found else 0):
        worker, source = route[period, 0], route[period, 1]
        done[worker, period] += 1
        if source < 0:
            break
        done[worker, source] -= 1
        period = source
    return bool(found)


@kernel
def _share_work(
    value: Values, most: Numbers, rationed: Numbers, ration: int, needs: Numbers, teams: Numbers, done: Numbers
) -> None:
    size, periods = teams.shape[1], len(needs)
    worker_value = np.empty((size, periods))
    room, shares = np.empty((size, periods), np.int64), np.empty((size, periods), np.int64)
    free, places = np.empty(size, np.int64), np.empty(size, np.int64)
    gain, route = np.empty(periods), np.empty((periods, 2), np.int64)
    for row in range(len(teams)):
        workers = 0
        for member in range(size):
            if teams[row, member] >= 0 and most[teams[row, member], periods]:
                for period in range(periods):
                    worker_value[workers, period] = value[teams[row, member], period]
                    room[workers, period] = most[teams[row, member], period]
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
                if not _augment(worker_value, room, shares[:workers], free, period, gain, route):
                    break
        for worker in range(workers):
            for period in range(periods):
                done[row, places[worker], period] = shares[worker, period]


def best_shares(
    value: Values, most: Numbers, rationed: Numbers, ration: int, needs: Numbers, teams: Numbers
) -> Numbers:
    """[team, member, period]: the units of work that maximise the total of value[candidate, period].

    most[candidate] is his limit in each period and then in all. The `rationed` may do only `ration` between them, and
    where that binds the answer may fall a little short of the best. A member of -1 does nothing, and needs that cannot
    be met are left unmet.
    """
    done = np.zeros((*teams.shape, len(needs)), np.int64)
    numbers = (np.ascontiguousarray(each, np.int64) for each in (most, rationed, needs, teams))
    most, rationed, needs, teams = numbers
    _share_work(np.ascontiguousarray(value), most, rationed, ration, needs, teams, done)
    return done


@kernel
def _first_disjoint(masks: Numbers, avoided: Numbers, found: Numbers) -> None:
    for row in range(len(avoided)):
        while found[row] < len(masks) and masks[found[row]] & avoided[row]:
            found[row] += 1


def first_without(masks: Numbers, avoided: Numbers) -> Numbers:
    """For each `avoided` bit mask, the index of the first of `masks` that shares no bit with it, or len(masks)."""
    found = np.zeros(avoided.size, np.int64)
    _first_disjoint(np.ascontiguousarray(masks), avoided.ravel(), found)
    return found.reshape(avoided.shape)
