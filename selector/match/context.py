"""Where and between whom a match is played, and how its players are rated."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date

import numpy as np

from selector.cricket.arrays import Floats
from selector.cricket.formats import Format, Quota, bowling_quota
from selector.cricket.player import Player
from selector.history.catalogue import hyperparameters
from selector.history.teams import Venue, at_home
from selector.match.contributions import Fielding
from selector.match.forecast import Calibration
from selector.ratings.ball.season import Season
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
    day: date | None = None  # of the match; None for today
    season: float | None = None  # runs per 100 balls, in place of the model's correction for the season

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
    def season_correction(self) -> float:
        """The runs per 100 balls by which scoring has lately run above its level, faded to the day of the match.

        It is rounded, so that an answer for today does not drift from one day to the next.
        """
        if self.season is not None:
            return self.season
        ball, days = self.model.ball, ((self.day or date.today()) - self.model.as_of).days
        season = Season(**hyperparameters()[self.model.gender]["season"])
        return float(season.faded(ball.circuits.season, days)[ball.circuit(self.circuit)].round())

    @property
    def spin_flattery(self) -> float:
        """The runs per 100 balls by which spin's record is better than its worth, as captains bowl it when it suits."""
        return float(hyperparameters()[self.model.gender]["spin_flattery"][self.format])

    @property
    def average(self) -> Profiles:
        return self.model.ball.average(self.circuit)

    def level(self, side: int) -> str:
        return level_of(self.competition, self.teams[side])

    def profiles(self, players: Sequence[Player], side: int) -> Profiles:
        profiles = self.rating.profiles(self.model, players, self.format, self.level(side), self.circuit)
        profiles = estimated(self.model, players, profiles, self.format, self.pace)
        if self.form:
            self._with_rates_changed(profiles, *np.transpose([self.form.get(player.key, (0, 0)) for player in players]))
        return profiles

    def replacements(self, side: int) -> Profiles:
        """Whom the side would really use in each job: a batter for each position, and one bowler for any over.

        They are the average players of its level, less the gap to stand-ins that was measured in past seasons.
        """
        gaps = hyperparameters()[self.model.gender]["stand_ins"][self.format]
        average = self.model.ball.average(self.circuit, self.level(side))
        batting, bowling = self.rating.level_shift(self.model, self.format, self.level(side), self.circuit)
        return self._with_rates_changed(average, batting + np.array(gaps["batting"]), bowling + gaps["bowling"])

    def _with_rates_changed(self, profiles: Profiles, batting: Floats, bowling: Floats) -> Profiles:
        """In place, with so many runs per 100 balls added to each player's rates."""
        usuals = self.model.ball.usual[:, self.format.axis]
        for odds, usual, change, sign in zip(profiles.odds, usuals, (batting, bowling), SIGNS, strict=True):
            odds[:] = tilted(odds, usual, net_rate(odds + usual, self.format) + sign * change, self.format)
        return profiles

    def fielding(self, players: Sequence[Player]) -> Fielding:
        """The runs that each saves in the field, as far as sides with such records went on to save them."""
        return Fielding.recorded(players, hyperparameters()[self.model.gender]["dismissal_runs"][self.format])

    def setting(self, side: int, planned: bool = True) -> InningsConditions:
        """The conditions when `teams[side]` bats, against bowling that is `planned` or chosen as the match goes."""
        ball, spin_cost = self.model.ball, self.spin_flattery * planned
        pace = self.pace + self.season_correction * ball.one_run[self.format.axis]
        home = ball.home[int(self.international)] * self.home * (-1) ** side
        setting = ball.setting(self.format, self.overs, self.circuit, self.venue.name, home + pace, spin_cost)
        return replace(setting, turn=setting.turn + self.turn)
