"""The fitted ball model, and the profiles and settings that it gives the engine."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from selector.cricket.arrays import ArrayTable, Floats, Ints, Texts
from selector.cricket.formats import SIDE, Format
from selector.cricket.outcomes import OUTCOMES
from selector.cricket.player import Player, Style
from selector.cricket.stored import stored_as
from selector.history.directory import People
from selector.ratings.circuits import circuit_of, format_of, wider_level
from selector.ratings.matchups import bowling_kinds, hand_numbers, left_handedness
from selector.ratings.profiles import Batting, Bowling, InningsConditions, Profiles, plain_rates, pressure_at

UNIT = 1 / 256  # players' log-odds are kept as whole numbers of this, which moves a probability by at most 0.2%

# Three-point Gauss-Hermite quadrature: a slow, a true and a fast pitch stand for a normal spread of them.
CONDITIONS, CONDITION_WEIGHTS = np.sqrt(3) * np.array([-1, 0, 1]), np.array([1, 4, 1]) / 6


def _place(names: Texts, name: str | None) -> int | None:
    found = np.flatnonzero(names == name)
    return int(found[0]) if len(found) else None


@stored_as("name odds par chasing ground conditions carry batting against_spin bowling spin standard season")
@dataclass(frozen=True)
class Circuits(ArrayTable):
    """The first rows, one for each format, stand for competitions that have no record."""

    name: Texts
    odds: Floats  # [circuit, phase, outcome]: the scoring level over the year to come
    par: Floats  # [circuit]: its recent first-innings run rate over that of its format
    chasing: Floats  # [circuit, outcome]: what a chase there adds to the format's pressure
    ground: Floats  # [circuit, style, outcome]: its typical ground
    conditions: Floats  # [circuit, outcome]: one standard deviation of the pitch and the day
    carry: Floats  # [circuit]: the chance that a chase has the conditions of the first innings
    batting: Floats  # [circuit, position, phase, outcome]: its average side
    against_spin: Floats  # [circuit, position, outcome]
    bowling: Floats  # [circuit, phase, outcome]
    spin: Floats  # [circuit, phase]
    standard: Floats  # [circuit, discipline, outcome]: its recent players, less those of its format in the same jobs
    season: Floats  # [circuit]: runs per 100 balls above `odds`, on the day of the model's last match


@stored_as(
    "batting against_spin bowling against_left covariance balls usual presumed levels level_odds level_standard"
    " circuits places ground ground_balls run_rates situation pressure home matchups left_share one_run"
)
@dataclass(frozen=True)
class BallRatings:
    """Players are the directory's, followed by a newcomer at each batting position."""

    batting: Ints  # [player, format, phase, outcome], in UNITs
    against_spin: Ints  # [player, format, outcome]
    bowling: Ints  # [player, format, phase, outcome]
    against_left: Ints  # [player, outcome]: how he differs from others of his kind in `matchups`
    covariance: Floats  # [player, discipline, format, 3]: of runs, of runs with outs, and of outs, per 100 balls
    balls: Floats  # [player in the directory, discipline, format, phase]: that he is rated on, the old ones faded
    usual: Floats  # [discipline, format, phase, outcome]: with a player's odds, his chances on an ordinary ball
    presumed: Floats  # [player, discipline, format, 2]: his `plain_rates` from his role, level and experience alone
    levels: Texts
    level_odds: Floats  # [level, discipline, outcome]: what a level adds to a newcomer
    level_standard: Floats  # [level, format, discipline, outcome]: as a circuit's `standard`; NaN with no recent play
    circuits: Circuits
    places: Texts  # grounds and countries
    ground: Floats  # [place, style, outcome]
    ground_balls: Floats  # [place, style]: likewise
    run_rates: Floats  # [format]: first-innings runs a ball, against which a circuit's par is measured
    situation: Floats  # [format, over, wickets down, outcome]
    pressure: Floats  # [format, stage, rate, outcome]
    home: Floats  # [club or nation, outcome]: for the side batting at home
    matchups: Floats  # [bowling kind, outcome]: to a left-hander less to a right-hander
    left_share: Floats  # one figure: the share of balls that left-handers face
    one_run: Floats  # [format, outcome]: the change in conditions that is worth one net run per 100 balls

    def take(self, players: Ints) -> Self:
        """A copy for just these players, in this order."""
        with_newcomers = np.concatenate([players, np.arange(-SIDE, 0)])
        rated = ("batting", "against_spin", "bowling", "against_left", "covariance")
        tables = {name: getattr(self, name)[with_newcomers] for name in rated}
        return replace(self, **tables, balls=self.balls[players], presumed=self.presumed[players])

    def circuit(self, name: str) -> int:
        known = _place(self.circuits.name, name)
        return self.circuit(circuit_of("", format_of(name))) if known is None else known

    def typical(self, players: Sequence[Player]) -> Ints:
        """[player, discipline]: the rows of newcomers in their roles."""
        roles = [(round(player.usual_position) - 1, player.style is Style.SPIN) for player in players]
        return np.asarray(np.array(roles) + len(self.batting) - SIDE)

    def rows(self, people: People, players: Sequence[Player]) -> Ints:
        """[player, discipline]: whose ratings each has. One with no record has a newcomer's in his role."""
        recorded = np.array([[-1 if (row := people.row(player.id)) is None else row] for player in players])
        return np.where(recorded < 0, self.typical(players), recorded)

    def plain_rates(self, format: Format) -> Floats:
        """[player in the directory, discipline, 2]."""
        odds = np.stack([each[:-SIDE, format.axis] for each in (self.batting, self.bowling)], axis=1) * UNIT
        return plain_rates(odds + self.usual[:, format.axis], format)

    def profiles(self, rows: Ints, players: Sequence[Player], format: Format, level: str) -> Profiles:
        """The players, with the ratings at rows[player, discipline]. Newcomers are rated as newcomers to `level`."""
        known = _place(self.levels, level if level in self.levels else wider_level(level))
        is_new = rows[:, :1, None] >= len(self.batting) - SIDE
        lift = np.zeros(2) if known is None else self.level_odds[known]
        batting = self.batting[rows[:, 0], format.axis] * UNIT + is_new * lift[0]
        bowling = self.bowling[rows[:, 1], format.axis] * UNIT + is_new * lift[1]
        hand = left_handedness(float(self.left_share))[hand_numbers([player.hand for player in players])]
        kind = bowling_kinds([p.bowling_arm for p in players], [p.bowling_type or "" for p in players])
        spin = np.outer([player.style is Style.SPIN for player in players], np.ones(bowling.shape[1]))
        return Profiles(
            Batting(batting, self.against_spin[rows[:, 0], format.axis] * UNIT, hand),
            Bowling(bowling, spin, self.matchups[kind] + self.against_left[rows[:, 1]] * UNIT),
        )

    def average(self, circuit: str, level: str | None = None) -> Profiles:
        """A circuit's average batter at each position, and its one average bowler; or those of one level in it."""
        row, circuits, at = self.circuit(circuit), self.circuits, _place(self.levels, level)
        lift = np.zeros((2, OUTCOMES))
        if at is not None:
            lift += np.nan_to_num(self.level_standard[at, format_of(circuit).axis] - circuits.standard[row])
        return Profiles(
            Batting(circuits.batting[row] + lift[0], circuits.against_spin[row].astype(float), np.zeros(SIDE)),
            Bowling(circuits.bowling[[row]] + lift[1], circuits.spin[[row]].astype(float), np.zeros((1, OUTCOMES))),
        )

    def setting(
        self, format: Format, overs: int, circuit: str, place: str | None, home: Floats | float, spin_cost: float = 0
    ) -> InningsConditions:
        """`place` is a ground or a country; without one, the circuit's typical ground is used.

        `spin_cost` is added to the runs per 100 balls off spin, less those off pace.
        """
        row, ground, circuits = self.circuit(circuit), _place(self.places, place), self.circuits
        pace, spin = circuits.ground[row] if ground is None else self.ground[ground]
        like, turn = format.equivalent_overs(overs), spin_cost * self.one_run[format.axis]
        phases = format.phases[like]
        level = circuits.odds[row].astype(float)
        level += np.outer(0.5 - circuits.spin[row], turn)  # which leaves the average attack as it was
        return InningsConditions(
            self.situation[format.axis, like].swapaxes(0, 1) + level[phases] + (pace + spin) / 2 + home,
            phases,
            spin - pace + turn,
            np.outer(CONDITIONS, circuits.conditions[row]),
            CONDITION_WEIGHTS,
            float(circuits.carry[row]),
            pressure_at(self.pressure[format.axis], circuits.par[row]) + circuits.chasing[row],
            format.over,
        )

    def following_season(self, season: Floats) -> Self:
        return replace(self, circuits=replace(self.circuits, season=season.astype(np.float32)))
