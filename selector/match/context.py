"""Where and between whom a match is played, and how its players are rated."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from selector.cricket.arrays import Floats
from selector.cricket.formats import Format, Quota, bowling_quota
from selector.cricket.player import Player
from selector.history.teams import Venue, at_home
from selector.match.contributions import Fielding
from selector.match.forecast import Calibration
from selector.ratings.circuits import circuit_of, is_international, kind_of, level_of
from selector.ratings.model import Model
from selector.ratings.offsets import SIGNS, tilted
from selector.ratings.profiles import InningsConditions, Profiles, net_rate
from selector.ratings.registry import Rating
from selector.ratings.scouting.estimates import estimated


@dataclass(frozen=True)
class MatchContext:
    model: Model
    rating: Rating
    format: Format
    overs: int
    competition: str
    teams: tuple[str, str]  # an unnamed side is ""
    venue: Venue
    host: int | None = None  # 1 if the first team is at home, -1 the second, 0 neither; None to infer it
    pace: Floats | float = 0.0  # [outcome]: what a pitch that the user describes adds to every ball
    turn: Floats | float = 0.0  # and to spin less pace
    form: Mapping[str, tuple[float, float]] = field(default_factory=dict)  # by player: added to his two rates
    two_over_minimum: bool = False  # whether each bowler may have two overs, however short the innings

    @property
    def quota(self) -> Quota:
        return bowling_quota(self.overs, self.two_over_minimum)

    @property
    def international(self) -> bool:
        return is_international(self.competition)

    @property
    def circuit(self) -> str:
        return circuit_of(self.competition, self.format, *filter(None, self.teams))

    @property
    def home(self) -> int:
        if self.host is not None:
            return self.host
        first, second = (
            bool(team) and at_home(self.model.directory, team, self.international, self.venue) for team in self.teams
        )
        return first - second

    @property
    def calibration(self) -> Calibration:
        return Calibration.fitted(self.model.gender, self.format, kind_of(self.circuit))

    @property
    def average(self) -> Profiles:
        return self.model.ball.average(self.circuit)

    def level(self, side: int) -> str:
        return level_of(self.competition, self.teams[side])

    def profiles(self, players: Sequence[Player], side: int) -> Profiles:
        profiles = self.rating.profiles(self.model, players, self.format, self.level(side), self.circuit)
        profiles = estimated(self.model, players, profiles, self.format, self.pace)
        if self.form:
            changes = np.array([self.form.get(player.key, (0, 0)) for player in players]) * SIGNS
            for odds, usual, change in zip(
                profiles.odds, self.model.ball.usual[:, self.format.axis], changes.T, strict=True
            ):
                odds[:] = tilted(odds, usual, net_rate(odds + usual, self.format) + change, self.format)
        return profiles

    def fielding(self, players: Sequence[Player]) -> Fielding:
        """The runs that each saves in the field. The ratings credit all of a catch to its bowler, so there are none."""
        return Fielding.none(len(players))

    def setting(self, side: int) -> InningsConditions:
        """When `teams[side]` bats."""
        ball = self.model.ball
        home = ball.home[int(self.international)] * self.home * (-1) ** side
        setting = ball.setting(self.format, self.overs, self.circuit, self.venue.name, home + self.pace)
        return replace(setting, turn=setting.turn + self.turn)
