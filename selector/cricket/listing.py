"""What a sheet's row says of a player besides his role: his standing in an auction, and his figures."""

from dataclasses import dataclass, fields

from selector.cricket.stored import stored_as

NEW = "new"  # in place of an id, for one who has no record
CLUB = "club"  # the level of amateurs' figures


@stored_as("id name detail scorecard_name")
@dataclass(frozen=True)
class Candidate:
    """Somebody in the records whom an ambiguous name may mean."""

    id: str
    name: str
    detail: str  # his team, and when he last played
    scorecard_name: str = ""

    def __str__(self) -> str:
        return f"{self.name} ({self.detail}, id {self.id})"


@stored_as(
    "name row team former_team set retained base_price price expected_price availability capped age year candidates"
)
@dataclass(frozen=True)
class Listing:
    """A player's entry in a sheet. Money is in whole rupees. None or "" means that the sheet does not say."""

    name: str = ""  # as the sheet has it, without marks such as "(c)" or "(PAK)"
    row: int = 0  # his place among the players read, from 0: in an auction list, the order of the lots
    team: str = ""  # that has him now: he plays for it, or it has retained or bought him
    former_team: str = ""
    set: str = ""  # of an auction, such as "M1" or "UBA2"
    retained: bool = False  # or traded: his team has him without bidding
    base_price: int | None = None
    price: int | None = None  # paid for him, or charged for retaining him
    expected_price: int | None = None  # the user's own forecast
    availability: float | None = None  # the share of the season
    capped: bool | None = None
    age: float | None = None
    year: int | None = None  # the season that the row is about
    candidates: tuple[Candidate, ...] = ()  # for an ambiguous name that was left unmatched, the likeliest first


@stored_as(
    "level matches innings dismissals runs balls_faced fours sixes position balls_bowled runs_conceded wickets"
    " catches keeper_catches stumpings"
)
@dataclass(frozen=True)
class Figures:
    """Totals from a sheet of statistics. None means that the sheet does not say, nor imply."""

    level: str = ""  # such as "club" or "ipl"
    matches: float | None = None
    innings: float | None = None
    dismissals: float | None = None
    runs: float | None = None
    balls_faced: float | None = None
    fours: float | None = None
    sixes: float | None = None
    position: float | None = None  # where he usually bats
    balls_bowled: float | None = None
    runs_conceded: float | None = None
    wickets: float | None = None
    catches: float | None = None
    keeper_catches: float | None = None
    stumpings: float | None = None


TOTALS = tuple(field.name for field in fields(Figures) if field.name != "level")
