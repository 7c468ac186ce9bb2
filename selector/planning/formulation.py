"""The layers of the integer programmes. The XI, the squad and the auction each combine some of them.

    Variables, for player p
      picked[p]       he is in the side; a squad is another such block
      fields[p]       he is in the field. It differs from `picked` only with an Impact Player
      keeps[p]        he keeps wicket
      bats[p, i]      he bats at position i
      bowls[p, s]     his overs in slot s: one over, one phase or the whole innings

    Maximise    sum of  batting[p, i] bats[p, i] + bowling[p, s] bowls[p, s]
                        + in_field[p] fields[p] + as_keeper[p] keeps[p],    less the penalties

    Picking     sum picked = the side's size;  each rule's sum of weight[p] picked[p] is within its bounds
    Field       sum fields = 11;  sum keeps = 1;  keeps[p] <= fields[p] <= picked[p]
    Positions   each has one batter;  sum_i bats[p, i] <= picked[p];  nobody is picked to neither bat nor field
    Overs       each slot has its overs. With on_duty[p] = fields[p] - keeps[p], a bowler's overs are at most
                on_duty[p] times the quota and times his own limit in each phase, and no two are consecutive.
                The spinners' overs are at most the cap on spin
    Rules       those on the top of the order, or on overs, bound weighted sums of `bats` or of `bowls`
    Cover       a squad has each count that a side needs, such as of keepers, and one to spare

A relaxed layer may be fractional, and may leave a job unfilled at a penalty.
"""

from collections.abc import Iterable
from math import isfinite

import numpy as np

from selector.cricket.arrays import Flags, Floats, Ints
from selector.cricket.formats import SIDE, Quota
from selector.cricket.rules import LinearConstraint
from selector.errors import SelectorError
from selector.match.contributions import Contributions
from selector.planning.eligibility import ALL_PHASES
from solvers.programme import ABSENT, SECONDS, Programme, Solution, Term, UnsolvedError, Variables


def solved(programme: Programme, terms: Iterable[Term], seed: int = 0, seconds: float = SECONDS) -> Solution | None:
    """The solution that maximises the sum of the terms, or None if the programme is infeasible."""
    try:
        return programme.maximise(*terms, seed=seed, seconds=seconds)
    except UnsolvedError as error:
        raise SelectorError(f"The search found no side ({error}). Try a smaller pool.") from error


def add_constraint(programme: Programme, term: Term, limit: LinearConstraint) -> None:
    """Keeps the term's sum within the limit's least and most."""
    scale = np.abs(limit.weights).max() or 1  # rupees would swamp the solver's tolerances
    # No sum of scaled weights comes near a billion, and the solver drops a row whose bound it takes for infinite.
    least, most = (min(max(end / scale, -1e9), 1e9) if isfinite(end) else None for end in (limit.least, limit.most))
    programme.require((term[0], np.divide(term[1], scale)), least=least, most=most)


def add_picking(
    programme: Programme, available: Flags, size: int, limits: Iterable[LinearConstraint], most: int | None = None
) -> Variables:
    """The layer that picks a side or a squad: of this size, or from that up to `most`."""
    picked = programme.variables(available)
    programme.require((picked, 1), least=size, most=most or size)
    for limit in limits:
        add_constraint(programme, (picked, limit.weights), limit)
    return picked


def add_cover(programme: Programme, squad: Variables, needs: Iterable[LinearConstraint], relaxed: bool) -> Variables:
    """The layer that gives a squad the least of each need. Returns how far short of each it falls, if `relaxed`."""
    shortfalls = []
    for need in needs:
        shortfalls.append(programme.variables([relaxed], most=SIDE + 2, whole=False))
        programme.require((squad, need.weights), (shortfalls[-1], 1), least=need.least)
    return np.array(shortfalls, int)


class JobLayers:
    """The layers that give jobs to those who are `picked`. Each is added by a method, in the order of this class."""

    def __init__(self, programme: Programme, picked: Variables) -> None:
        self.programme, self.picked, self.available = programme, picked, picked != ABSENT
        self.fields = picked
        self.penalties: list[Term] = []

    def add_field(self, keepers: Flags, impact_player: bool = False, relaxed: bool = False) -> None:
        """Who fields and who keeps. If `relaxed`, the keeper may still be given overs."""
        if impact_player:
            self.fields = self.programme.variables(self.available)
            self.programme.require((self.fields, 1), least=SIDE, most=SIDE)
            self.programme.require_each((self.fields, 1), (self.picked, -1), most=0)
        self.keeps = self.programme.variables(keepers & self.available, whole=not relaxed)
        self.programme.require((self.keeps, 1), least=1, most=1)
        self.programme.require_each((self.keeps, 1), (self.fields, -1), most=0)
        self._on_duty = [(self.fields, 1)] if relaxed else [(self.fields, 1), (self.keeps, -1)]

    def _fill(self, allowed: Flags, needs: Ints, most: int, unfilled_penalty: float | None) -> Variables:
        """Shares out needs[job] among those allowed[player, job]. With a penalty, the layer is relaxed."""
        relaxed, allowed = unfilled_penalty is not None, allowed & self.available[:, None]
        jobs = self.programme.variables(allowed, most, follows=most == 1, whole=not relaxed)
        unfilled = self.programme.variables(relaxed & (needs > 0), int(needs.max()), whole=False)
        for job, need in enumerate(needs.tolist()):
            self.programme.require((jobs[:, job], 1), (unfilled[job], 1), least=need, most=need)
        self.penalties.append((unfilled, -(unfilled_penalty or 0)))
        return jobs

    def add_positions(self, allowed: Flags, unfilled_penalty: float | None = None) -> None:
        self.bats = self._fill(allowed, np.ones(SIDE, int), 1, unfilled_penalty)
        self.programme.require_each((self.bats, 1), (self.picked, -1), most=0)
        if self.fields is not self.picked:
            self.programme.require_each((self.picked, -1), (self.bats, 1), (self.fields, 1), least=0)

    def add_overs(self, allowed: Flags, slot_overs: Ints, most: int, unfilled_penalty: float | None = None) -> None:
        """Shares out slot_overs[slot] among those allowed[player, slot], at `most` so many each in one slot."""
        self.bowls = self._fill(allowed, slot_overs, most, unfilled_penalty)
        self.bowlers = (self.bowls != ABSENT).any(axis=1)

    def _cap(self, overs: Variables, most: Ints | int, *extra: Variables) -> None:
        """Limits the sum of each player's row of `overs` to `most` if he is on duty, or else 0, plus any `extra`."""
        allowance = [(block, -sign * np.asarray(most)) for block, sign in self._on_duty]
        self.programme.require_each((overs, 1), *allowance, *((block, -1) for block in extra), most=0)

    def keep_to_quota(self, quota: Quota) -> None:
        longer = self.programme.variables(self.bowlers & (quota.longer_spells > 0))
        self.programme.require((longer, 1), most=quota.longer_spells)
        self._cap(longer, 1)
        self._cap(self.bowls, quota.overs, longer)

    def forbid_consecutive_overs(self) -> None:
        """Nobody bowls two overs running. Each slot must be one over."""
        for over in range(self.bowls.shape[1] - 1):
            pair = self.bowls[:, over : over + 2]
            self._cap(np.where((pair != ABSENT).all(axis=1, keepdims=True), pair, ABSENT), 1)

    def limit_overs(self, slot_phases: Ints, most: Ints, most_beyond: int = 0) -> Variables:
        """Limits each bowler to most[player, phase], whose last column is for the whole innings.

        Returns variables for the overs by which he exceeds each limit, up to `most_beyond`.
        """
        beyond = self.programme.variables(
            np.broadcast_to(self.bowlers[:, None] & (most_beyond > 0), most.shape), most_beyond
        )
        for phase in range(ALL_PHASES):
            binds = (most[:, phase] < most[:, ALL_PHASES]) | (most_beyond > 0)
            in_phase = np.where(binds[:, None] & (slot_phases == phase), self.bowls, ABSENT)
            self._cap(in_phase, most[:, phase], beyond[:, phase])
        self._cap(self.bowls, most[:, ALL_PHASES], beyond[:, ALL_PHASES])
        return beyond

    def limit_spin(self, spinners: Flags, most: int, most_beyond: int = 0) -> Variables:
        """Limits the spinners to `most` overs. Returns a variable for the excess, up to `most_beyond`."""
        beyond = self.programme.variables([most_beyond > 0], most_beyond)
        self.programme.require((self.bowls[spinners], 1), (beyond, -1), most=most)
        return beyond

    def term(self, limit: LinearConstraint) -> Term:
        """The sum that a limit bounds."""
        if limit.on_picked:
            return self.picked, limit.weights
        block = self.bowls if limit.overs else self.bats[:, : limit.top]
        return block, np.broadcast_to(limit.weights[:, None], block.shape)

    def add_rules(self, limits: Iterable[LinearConstraint]) -> None:
        for limit in limits:
            add_constraint(self.programme, self.term(limit), limit)

    def runs_added(self, contributions: Contributions, plays: Floats | float = 1) -> list[Term]:
        """The objective, less its penalties. `plays` is the share of matches that each player is there for."""
        share, fielding = np.reshape(plays, (-1, 1)), contributions.fielding
        return [
            (self.bats, contributions.batting * share),
            (self.bowls, contributions.bowling * share),
            (self.fields, fielding.in_field * plays),
            (self.keeps, fielding.as_keeper * plays),
        ]
