"""The parts of Cricsheet's JSON format that are used. Unknown keys are ignored, so later versions read."""

from datetime import date
from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from selector.cricket.formats import BALLS_PER_OVER, Format, Gender

FORMATS = {"T20": Format.T20, "IT20": Format.T20, "ODI": Format.ODI, "ODM": Format.ODI}

BallRuns = Annotated[int, Meta(ge=0, le=50)]
Total = Annotated[int, Meta(ge=0, le=2000)]


class Runs(Struct, gc=False):
    batter: BallRuns
    total: BallRuns
    non_boundary: bool = False


class Extras(Struct, gc=False, frozen=True):
    wides: BallRuns = 0
    noballs: BallRuns = 0
    byes: BallRuns = 0
    legbyes: BallRuns = 0


class Fielder(Struct, gc=False):
    name: str = ""
    substitute: bool = False


class Wicket(Struct, gc=False):
    player_out: str
    kind: str
    fielders: tuple[Fielder, ...] = ()


class Delivery(Struct, gc=False):
    batter: str
    bowler: str
    non_striker: str
    runs: Runs
    extras: Extras = Extras()
    wickets: tuple[Wicket, ...] = ()


class Over(Struct, gc=False):
    over: Annotated[int, Meta(ge=0, le=1000)]
    deliveries: tuple[Delivery, ...] = ()


class Target(Struct, frozen=True):
    runs: Total = 0
    overs: Annotated[float, Meta(ge=0, le=1000)] = 0

    @property
    def balls(self) -> int:
        """9.2 overs are nine overs and two balls."""
        overs, balls = divmod(round(self.overs * 10), 10)
        return overs * BALLS_PER_OVER + balls


class Penalties(Struct, frozen=True):
    pre: Total = 0
    post: Total = 0


class Innings(Struct):
    team: str
    overs: tuple[Over, ...] = ()
    target: Target = Target()
    penalty_runs: Penalties = Penalties()
    super_over: bool = False


class Event(Struct, frozen=True):
    name: str = ""
    stage: str = ""


class RecordedOutcome(Struct, frozen=True):
    winner: str = ""
    result: str = ""
    eliminator: str = ""
    method: str = ""


class RecordedToss(Struct, frozen=True):
    winner: str = ""
    decision: str = ""


class Registry(Struct):
    people: dict[str, str]


class Info(Struct):
    dates: Annotated[list[date], Meta(min_length=1)]
    gender: Gender
    match_type: str
    team_type: Literal["club", "international"]
    teams: tuple[str, str]
    players: dict[str, list[str]]
    registry: Registry
    season: str | int = ""
    balls_per_over: int = BALLS_PER_OVER
    overs: Annotated[int, Meta(ge=0)] = 0
    venue: str = ""
    city: str = ""
    event: Event = Event()
    toss: RecordedToss = RecordedToss()
    outcome: RecordedOutcome = RecordedOutcome()

    def __post_init__(self) -> None:
        if len(self.players) != 2 or set(self.players) != set(self.teams):
            raise ValueError("the team lists are not those of the two teams")
        for names in self.players.values():
            if unknown := set(names) - set(self.registry.people):
                raise ValueError(f"{min(unknown)} is not in the registry")

    @property
    def unsupported(self) -> str | None:
        """Why a match of this kind is skipped, if it is."""
        if self.match_type not in FORMATS:
            return "multi-day"
        return "five-ball overs" if self.balls_per_over != BALLS_PER_OVER else None

    @property
    def format(self) -> Format:
        """The format, from the match type. The overs will not do, as some T20 files say that they have 50."""
        return FORMATS[self.match_type]

    @property
    def batting_first(self) -> str:
        """The team that bats first according to the toss, or an empty string before the toss."""
        if self.toss.winner not in self.teams or self.toss.decision not in ("bat", "field"):
            return ""
        return self.teams[self.teams.index(self.toss.winner) ^ (self.toss.decision == "field")]


class FileMeta(Struct, frozen=True):
    revision: Annotated[int, Meta(ge=0, le=10_000)] = 1


class Header(Struct):
    """A match file without its play: all that is needed to forecast it."""

    info: Info


class Match(Header):
    meta: FileMeta = FileMeta()
    innings: list[Innings] = field(default_factory=list)

    @property
    def played(self) -> bool:
        """Whether it has a result or an innings.

        A match abandoned without a ball has a result; a fixture has neither.
        """
        outcome = self.info.outcome
        return bool(outcome.winner or outcome.result) or not all(each.super_over for each in self.innings)
