"""A player, and a pool of them to pick from."""

from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property
from typing import Any, Self

lazy import pandas as pd

from selector.checking import public
from selector.cricket.formats import MOST_OVERS, Choice, Format, Gender
from selector.cricket.listing import Figures, Listing
from selector.identity.names import NameEntry, person_fit
from selector.identity.resolver import find

FULL_MEMBERS = frozenset(
    {
        *("Afghanistan", "Australia", "Bangladesh", "England", "India", "Ireland", "New Zealand"),
        *("Pakistan", "South Africa", "Sri Lanka", "West Indies", "Zimbabwe"),
    }
)

DAYS_A_YEAR = 365.25
FRAME_COLUMNS = (
    *("id", "name", "scorecard_name", "role", "keeper", "style", "bowling_type", "hand", "birth_year", "country"),
    *("overseas", "usual_position", "most_overs", "last_played", "lapsed", "basis", "base_price", "price"),
)


class Role(Choice):
    BATTER = "batter"
    KEEPER = "keeper"
    ALL_ROUNDER = "all-rounder"
    BOWLER = "bowler"


class Style(Choice):
    PACE = "pace"
    SPIN = "spin"


class BowlingType(Choice):
    PACE = "pace"
    FINGER_SPIN = "finger spin"
    WRIST_SPIN = "wrist spin"


class Basis(Choice):
    """What a player's rating rests on."""

    RECORD = "record"
    ESTIMATE = "estimate"  # a sheet's figures, and the players most like him
    REPLACEMENT = "replacement"  # his role alone


@dataclass(frozen=True)
class Estimate:
    """A player's figures beside those of his peers. The four rates are runs and wickets, batting and then bowling."""

    peers: tuple[str, ...]  # the ids of the established players most like him
    shares: tuple[tuple[float, ...], ...]  # [discipline, peer]: of their balls
    edges: tuple[float, ...]  # the logarithm of the ratio of each rate to theirs, once both are weighted for level
    trust: tuple[float, ...]  # from 0 to 1: how far each rate moves him from a replacement
    spread: float = 1.0  # how much more the players of his level differ than professionals do


@dataclass(frozen=True)
class Player:
    """What is known of a player in one format, apart from how good he is. Overs are of a full innings."""

    id: str | None  # Cricsheet's; None for a player with no record
    name: str  # that he is known by, or as a sheet spells it
    role: Role
    keeper: bool
    style: Style | None
    usual_position: float
    usual_overs: tuple[float, ...]  # per match, in each phase
    highest_position: int
    lowest_position: int
    most_overs: int
    most_phase_overs: tuple[int, ...]
    earliest_over: int = 1
    latest_over: int = MOST_OVERS
    positions_stated: bool = False  # by the user, so that they hold even under `free`
    overs_stated: bool = False
    overseas: bool = False
    country: str = ""
    keeping: float = 0.0  # recent matches as keeper, which decides who has the gloves
    last_played: date | None = None
    lapsed: bool = False  # out of his nation's present side, so that picking him would be a recall
    aliases: tuple[str, ...] = ()
    other_roles: tuple[Role, ...] = ()  # that a sheet says he can fill instead
    overseas_known: bool = True
    scorecard_name: str | None = None  # Cricsheet's, such as "AR Patel"; None for a player with no record
    hand: str = ""  # that he bats with: "left" or "right", if known
    bowling_arm: str = ""
    bowling_type: BowlingType | None = None
    birth_year: int | None = None
    fielding: tuple[float, float] = (0.0, 0.0)  # dismissals a match above the usual, in the field and as keeper
    facts: tuple[tuple[str, str], ...] = ()  # a sheet's other columns, with his cells
    listing: Listing = field(default_factory=Listing)
    figures: Figures | None = None
    role_stated: bool = False  # by a sheet, in place of one that is inferred or presumed
    basis: Basis = Basis.RECORD
    estimate: Estimate | None = None
    listed: Player | None = field(default=None, compare=False, repr=False)  # see `as_listed`

    @property
    def as_listed(self) -> Player:
        """The player under his sheet's name, with nothing from a record that was matched by that name alone."""
        return self.listed or self

    @property
    def roles(self) -> frozenset[Role]:
        return frozenset({self.role, *self.other_roles, *([Role.KEEPER] if self.keeper else [])})

    @property
    def key(self) -> str:
        return self.id or self.name

    @property
    def bowls(self) -> bool:
        """Whether he is a regular bowler, not a part-timer."""
        return not self.roles.isdisjoint((Role.ALL_ROUNDER, Role.BOWLER))


@dataclass(frozen=True)
class Pool:
    """The players available to one team."""

    name: str
    players: tuple[Player, ...]
    format: Format
    gender: Gender
    team: str  # as the match records name it; empty for a pool that is no known team
    competition: str  # where the team plays, as a key such as "ipl" or "odi"
    label: str  # how the players were chosen
    as_of: date | None = None  # if set, nothing dated on or after it is used
    notes: tuple[str, ...] = ()
    own_par: tuple[float, float] | None = None  # if it is rated against itself: runs and wickets in 100 balls
    competition_inferred: bool = False  # from who its players are, as they are of no one team
    sheets: tuple[str, ...] = field(default=(), compare=False)  # the files that it was read from

    def __post_init__(self) -> None:
        # One order, however they were listed, so that ties always fall the same way.
        object.__setattr__(self, "players", tuple(sorted(self.players, key=lambda p: (p.usual_position, p.name))))

    def __len__(self) -> int:
        return len(self.players)

    def __bool__(self) -> bool:
        """True even with no players, so that an empty pool is never taken for none."""
        return True

    def to_frame(self) -> Any:
        """The players, as a pandas DataFrame with a row each."""
        rows = [dict(player.facts) | vars(player.listing) | vars(player) for player in self.players]
        sheet_columns = (name for player in self.players for name, _ in player.facts)
        return pd.DataFrame(rows, columns=list(dict.fromkeys((*FRAME_COLUMNS, *sheet_columns))))

    def __repr__(self) -> str:
        return f"<Pool of {self.name}: {', '.join(player.name for player in self.players)}>"

    @cached_property
    def _entries(self) -> list[NameEntry]:
        return [NameEntry(i, p.name, p.aliases, p.role, p.id) for i, p in enumerate(self.players)]

    def index(self, name: str) -> int:
        """Where a player is in `players`.

        Args:
            name: His name, as much of it as tells him apart, or his id.
        """
        if len(exact := [entry.key for entry in self._entries if name in (entry.name, entry.id)]) == 1:
            return exact[0]
        return find(name, [self._entries], person_fit, f"player in the {self.name} pool")

    @public
    def without(self, *names: str) -> Self:
        """The same pool less some players.

        Args:
            names: Each one's name or id.
        """
        dropped = {self.index(name) for name in names}
        return replace(self, players=tuple(p for i, p in enumerate(self.players) if i not in dropped))
