"""An auction's answers. Field names are those of the JSON, and money is in whole units of the league's currency."""

from dataclasses import dataclass
from datetime import date

from selector.cricket.lineup import Lineup, Tabular
from selector.cricket.player import Basis, Role, Style


@dataclass(frozen=True, kw_only=True)
class Answer(Tabular):
    league: str
    currency: str
    as_of: date | None = None  # the day of the latest match in the data, where ratings are used
    notes: tuple[str, ...] = ()


@dataclass(frozen=True)
class Valued:
    """A player's value and prices."""

    lot: int  # his number in the list, from 1
    row_name: str
    scorecard_name: str | None
    id: str | None
    role: Role
    style: Style | None
    overseas: bool
    keeper: bool
    basis: Basis
    team: str | None  # that has him
    value: float  # runs a match above a replacement
    doubt: float  # one standard deviation of that
    availability: float
    base_price: int
    expected_price: int  # if he is sold
    price_low: int  # four prices in five fall from this to `price_high`
    price_high: int
    sold_chance: float
    fair_price: int  # his share of the room's money, if that went by value; 0 for one who would not make a squad


@dataclass(frozen=True, kw_only=True)
class Values(Answer):
    """Every player's value beside his expected price."""

    players: tuple[Valued, ...]  # best first
    bargains: tuple[Valued, ...]  # for sale, and furthest under their fair prices

    def _rows(self) -> tuple[Valued, ...]:
        return self.players


@dataclass(frozen=True)
class Priced:
    lot: int
    row_name: str
    price: int


@dataclass(frozen=True)
class Signing:
    """A member of a planned squad."""

    lot: int
    row_name: str
    scorecard_name: str | None
    id: str | None
    role: Role
    overseas: bool
    keeper: bool  # whether he can keep
    basis: Basis
    owned: bool  # already; if not, he is a target
    price: int  # paid, or expected
    price_low: int
    price_high: int
    value: float
    job: str  # "first choice", a reserve's such as "cover: pace", or "depth"
    fallbacks: tuple[Priced, ...]


@dataclass(frozen=True)
class Outlay:
    """A point on the front of cost against strength."""

    spend: int
    strength: float
    fit_chance: float
    targets: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class Plan(Answer):
    """The best squad for a purse at the expected prices."""

    team: str
    purse: int  # left to spend
    squad: tuple[Signing, ...]
    spend: int  # on the targets
    spend_by_role: dict[str, int]
    fit_chance: float  # that the targets' real prices come to no more than the purse
    strength: float  # runs a match above a side of replacements, over a season with its absences
    lineup: Lineup  # the first side
    proven: bool  # that no squad is stronger at these prices
    gap: float  # if not: how much stronger one might be
    front: tuple[Outlay, ...]

    def _rows(self) -> tuple[Signing, ...]:
        return self.squad


@dataclass(frozen=True, kw_only=True)
class Bid(Answer):
    """How high to bid for one player, and what to do without him."""

    team: str
    purse: int
    player: Valued
    walk_away: int  # the last bid worth making; 0 if there is none
    reason: str  # what sets it
    win_chance: float  # that he goes for no more
    plan_b: tuple[Signing, ...]  # the targets without him
    instead: tuple[str, ...]  # those of them who are not needed if he is bought at the walk-away price

    def _rows(self) -> tuple[Signing, ...]:
        return self.plan_b


@dataclass(frozen=True)
class Verdict:
    """Whether to retain one player."""

    player: Valued
    verdict: str  # "keep", "buy back" or "release"
    cost_to_keep: int | None  # his slab or his contract; None where he would take no slab
    cost_to_buy_back: int


@dataclass(frozen=True, kw_only=True)
class Retentions(Answer):
    """Whom to keep, buy back or release, and the plan that follows."""

    team: str
    players: tuple[Verdict, ...]
    charge: int  # for those who are kept
    purse: int  # then left for the auction
    targets: tuple[Signing, ...]
    strength: float
    rights_to_match: int  # then left

    def _rows(self) -> tuple[dict[str, object], ...]:
        return tuple(vars(each) | vars(each.player) | {"player": each.player.row_name} for each in self.players)


@dataclass(frozen=True, kw_only=True)
class Decision(Answer):
    """Whether to accept a trade, or to use a Right to Match."""

    team: str
    question: str
    accept: bool
    runs: float | None  # runs a match that it adds to the best plan; None if one way leaves no legal squad
    break_even: int | None  # the fee, or the price, at which it is even; a negative fee is one to ask for

    def _rows(self) -> tuple[Decision]:
        return (self,)


@dataclass(frozen=True)
class Landing:
    """How often the user's team bought a player in the simulated auctions."""

    lot: int
    row_name: str
    role: Role
    overseas: bool
    target: bool  # in the plan
    chance: float
    price: int | None  # the median, when he is landed


@dataclass(frozen=True)
class Run:
    """The user's squad after one simulated auction."""

    strength: float | None  # None if it cannot meet the rules
    spend: int
    bought: tuple[Priced, ...]


@dataclass(frozen=True, kw_only=True)
class Simulation(Answer):
    """The user's squads over many simulated auctions."""

    team: str
    rivals: str
    seed: int
    players: tuple[Landing, ...]  # the targets, and anyone ever landed, likeliest first
    planned_strength: float
    runs: tuple[Run, ...]
    likely: dict[str, Run]  # "poor", "typical" and "good": a tenth, half and nine tenths of runs are weaker

    def landed(self, player: Landing) -> str:
        """How often he was bought, as a count, since a share of a few auctions would pass for a certainty."""
        return f"{round(player.chance * len(self.runs))} of {len(self.runs)}"

    def _rows(self) -> tuple[Landing, ...]:
        return self.players


@dataclass(frozen=True)
class TeamState:
    team: str
    purse: int
    size: int
    overseas: int
    most_bid: int
    players: tuple[Priced, ...]
    aliases: tuple[str, ...] = ()  # its codes and former names


@dataclass(frozen=True)
class LotState:
    lot: int
    row_name: str
    role: Role
    overseas: bool
    base_price: int
    former_team: str
    state: str  # "to come", "passed", "sold" or "retained"
    team: str | None
    price: int | None
    id: str | None  # None for a player with no record


@dataclass(frozen=True)
class Happening:
    """An event of the log, in words."""

    number: int
    text: str
    stands: bool  # False if it was undone or corrected, or is itself an undo


@dataclass(frozen=True, kw_only=True)
class Status(Answer):
    """Where a live auction stands: every team, lot and event."""

    team: str | None  # the user's
    most_players: int
    most_overseas: int
    right_to_match: bool
    teams: tuple[TeamState, ...]
    lots: tuple[LotState, ...]
    events: tuple[Happening, ...]

    def _rows(self) -> tuple[TeamState, ...]:
        return self.teams
