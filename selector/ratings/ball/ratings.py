"""The fitted ball model, and the profiles and settings that it gives the engine."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from selector.cricket.arrays import ArrayTable, Floats, Ints, Texts
from selector.cricket.formats import SIDE, Format
from selector.cricket.player import Player, Style
from selector.cricket.stored import stored_as
from selector.history.directory import People
from selector.ratings.circuits import circuit_of, format_of, wider_level
from selector.ratings.profiles import Batting, Bowling, InningsConditions, Profiles, plain_rates, pressure_at

UNIT = 1 / 256  # players' log-odds are kept as whole numbers of this, which moves a probability by at most 0.2%

# Three-point Gauss-Hermite quadrature: a slow, a true and a fast pitch stand for a normal spread of them.
CONDITIONS, CONDITION_WEIGHTS = np.sqrt(3) * np.array([-1, 0, 1]), np.array([1, 4, 1]) / 6


def _place(names: Texts, name: str | None) -> int | None:
    found = np.flatnonzero(names == name)
    return int(found[0]) if len(found) else None


@stored_as("name odds par chasing ground conditions carry batting against_spin bowling spin")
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


@stored_as(
    "batting against_spin bowling doubt balls usual presumed levels level_odds circuits places ground ground_balls"
    " run_rates situation pressure home"
)
@dataclass(frozen=True)
class BallRatings:
    """Players are the directory's, followed by a newcomer at each batting position."""

    batting: Ints  # [player, format, phase, outcome], in UNITs
    against_spin: Ints  # [player, format, outcome]
    bowling: Ints  # [player, format, phase, outcome]
    doubt: Floats  # [player, discipline, format, 3]: variance of runs, covariance, variance of outs, per 100 balls
    balls: Floats  # [player in the directory, discipline, format, phase]: that he is rated on, the old ones faded
    usual: Floats  # [discipline, format, phase, outcome]: with a player's odds, his chances on an ordinary ball
    presumed: Floats  # [player, discipline, format, 2]: his `plain_rates` from his role, level and experience alone
    levels: Texts
    level_odds: Floats  # [level, discipline, outcome]: what a level adds to a newcomer
    circuits: Circuits
    places: Texts  # grounds and countries
    ground: Floats  # [place, style, outcome]
    ground_balls: Floats  # [place, style]: likewise
    run_rates: Floats  # [format]: first-innings runs a ball, against which a circuit's par is measured
    situation: Floats  # [format, over, wickets down, outcome]
    pressure: Floats  # [format, stage, rate, outcome]
    home: Floats  # [club or nation, outcome]: for the side batting at home

    def take(self, players: Ints) -> Self:
        """A copy for just these players, in this order."""
        with_newcomers = np.concatenate([players, np.arange(-SIDE, 0)])
        own = {name: getattr(self, name)[with_newcomers] for name in ("batting", "against_spin", "bowling", "doubt")}
        return replace(self, **own, balls=self.balls[players], presumed=self.presumed[players])

    def circuit(self, name: str) -> int:
        known = _place(self.circuits.name, name)
        return self.circuit(circuit_of("", format_of(name))) if known is None else known

    def typical(self, players: Sequence[Player]) -> Ints:
        """[player, discipline]: the rows of newcomers in their roles."""
        roles = [(round(player.usual_position) - 1, player.style is Style.SPIN) for player in players]
        return np.asarray(np.array(roles) + len(self.batting) - SIDE)

    def rows(self, people: People, players: Sequence[Player]) -> Ints:
        """[player, discipline]: whose ratings each has. One with no record has a newcomer's in his role."""
        own = np.array([[-1 if (row := people.row(player.id)) is None else row] for player in players])
        return np.where(own < 0, self.typical(players), own)

    def plain_rates(self, format: Format) -> Floats:
        """[player in the directory, discipline, 2]."""
        odds = np.stack([each[:-SIDE, format.axis] for each in (self.batting, self.bowling)], axis=1) * UNIT
        return plain_rates(odds + self.usual[:, format.axis], format)

    def profiles(self, rows: Ints, spin: Floats, format: Format, level: str) -> Profiles:
        """The players at rows[player, discipline]. Newcomers among them are rated as newcomers to `level`."""
        known = _place(self.levels, level if level in self.levels else wider_level(level))
        is_new = rows[:, :1, None] >= len(self.batting) - SIDE
        lift = np.zeros(2) if known is None else self.level_odds[known]
        batting = self.batting[rows[:, 0], format.axis] * UNIT + is_new * lift[0]
        bowling = self.bowling[rows[:, 1], format.axis] * UNIT + is_new * lift[1]
        return Profiles(
            Batting(batting, self.against_spin[rows[:, 0], format.axis] * UNIT),
            Bowling(bowling, np.repeat(spin[:, None], bowling.shape[1], axis=1)),
        )

    def replacements(self, format: Format, level: str) -> Profiles:
        """Newcomers to a level: one batter for each position, and as bowlers a seamer and a spinner in turn."""
        rows = np.arange(len(self.batting) - SIDE, len(self.batting))
        return self.profiles(np.column_stack([rows, rows]), np.arange(SIDE) % 2.0, format, level)

    def average(self, circuit: str) -> Profiles:
        """A circuit's average batter at each position, and its one average bowler."""
        own, all = self.circuit(circuit), self.circuits
        batting = Batting(all.batting[own].astype(float), all.against_spin[own].astype(float))
        return Profiles(batting, Bowling(all.bowling[[own]].astype(float), all.spin[[own]].astype(float)))

    def setting(
        self, format: Format, overs: int, circuit: str, place: str | None, home: Floats | float
    ) -> InningsConditions:
        """`place` is a ground or a country; without one, the circuit's typical ground is used."""
        own, ground = self.circuit(circuit), _place(self.places, place)
        pace, spin = self.circuits.ground[own] if ground is None else self.ground[ground]
        like = format.equivalent_overs(overs)
        phases = format.phases[like]
        odds = self.situation[format.axis, like].swapaxes(0, 1) + self.circuits.odds[own, phases].astype(float)
        conditions = np.outer(CONDITIONS, self.circuits.conditions[own])
        return InningsConditions(
            odds + (pace + spin) / 2 + home,
            phases,
            spin - pace,
            conditions,
            CONDITION_WEIGHTS,
            float(self.circuits.carry[own]),
            pressure_at(self.pressure[format.axis], self.circuits.par[own]) + self.circuits.chasing[own],
            format.over,
        )
