"""The two groupings by standard of play that the ball model uses."""

from selector.cricket.formats import Format
from selector.cricket.player import FULL_MEMBERS
from selector.history.catalogue import INTERNATIONALS


def is_international(competition: str) -> bool:
    return competition in INTERNATIONALS.values()


def circuit_of(competition: str, format: Format, *teams: str) -> str:
    """Matches that share a scoring level: a competition, with Associates' internationals set apart."""
    associate = is_international(competition) and not FULL_MEMBERS.issuperset(teams)
    return f"{format}:{competition}{':associate' if associate else ''}"


def level_of(competition: str, team: str) -> str:
    """Players presumed alike until they show otherwise: those of one nation, or of one club competition."""
    return team if is_international(competition) else competition
