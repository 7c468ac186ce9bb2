"""The options of every command that chooses players, declared once."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import product
from typing import Annotated, Any

from typer import Argument, Option

import selector
from selector.cli import options
from selector.cli.options import Repeated
from selector.cli.output import chosen_rating, engine_progress
from selector.cli.signatures import parameters_of, pop_arguments, with_signature
from selector.errors import SelectorError

Source = Annotated[list[str], Argument(metavar="POOL", help="A team's name, one or more sheets, or players' names.")]


@dataclass(frozen=True)
class SelectionRequest:
    """What the shared options ask for: the pool, its fixtures, and the keywords to pass on to the API."""

    pool: selector.Pool
    fixtures: list[selector.Fixture]
    options: dict[str, Any]
    as_json: bool

    @property
    def arguments(self) -> tuple[selector.Pool, selector.Fixture]:
        if len(self.fixtures) > 1:
            raise SelectorError("Give one opponent and one venue. Only `selector squad` takes several.")
        return self.pool, self.fixtures[0]


def _parse_request(
    source: Source,
    against: Annotated[
        Repeated, Option("--vs", metavar="OPPONENT", help="A team, a sheet, an XI with commas, or 'average'.")
    ] = None,
    venue: Annotated[Repeated, Option(metavar="PLACE", help="A ground, a country or 'neutral'.")] = None,
    format: options.Format = None,
    gender: options.Gender = None,
    preset: options.Preset = None,
    rule: Annotated[
        Repeated, Option(metavar="TEXT", help='Such as "spinners >= 2" or "Kohli bats 3". Repeatable.')
    ] = None,
    include: Annotated[Repeated, Option(metavar="PLAYER", help="Must be picked. Repeatable.")] = None,
    exclude: Annotated[Repeated, Option(metavar="PLAYER", help="Must not be picked. Repeatable.")] = None,
    keeper: options.Keeper = None,
    budget: Annotated[str | None, Option(metavar="MONEY", help="For the sheet's prices, such as 90cr.")] = None,
    bat: options.Bat = None,
    home: options.Home = None,
    overs: options.Overs = None,
    par: options.Par = None,
    spin: options.Spin = 0,
    free: options.Free = False,
    team: options.Team = None,
    column: options.Columns = None,
    unit: options.Unit = None,
    level: options.Level = None,
    level_weight: options.LevelWeight = None,
    rating: options.Rating = None,
    ahp: options.Ahp = None,
    as_of: options.AsOf = None,
    seed: options.Seed = 0,
    seconds: Annotated[float, Option(help="The time limit of each search.")] = 30,
    as_json: options.Json = False,
) -> SelectionRequest:
    sheet = options.sheet_options(column, unit, level)
    pool = selector.pool(
        source,
        format=format,
        gender=gender,
        as_of=as_of,
        preset=preset,
        overs=overs,
        plays_for=team,
        level_weight=level_weight,
        **sheet,
    )
    fixture = selector.Fixture(bat=bat, home=home, overs=overs, par=par, spin=spin)
    opponents, venues = against or ["average"], venue or ["neutral"]
    pairs = zip(opponents, venues, strict=True) if len(opponents) == len(venues) else product(opponents, venues)
    keywords = {
        "rules": rule or (),
        "include": include or (),
        "exclude": exclude or (),
        "keeper": keeper,
        "budget": budget,
        "preset": preset,
        "free": free,
        "rating": chosen_rating(rating, ahp) if ahp else rating,
        "seed": seed,
        "seconds": seconds,
    }
    fixtures = [replace(fixture, against=opponent, venue=ground) for opponent, ground in pairs]
    return SelectionRequest(pool, fixtures, keywords, as_json)


def with_selection_options(command: Callable[..., Callable[[], None]]) -> Callable[..., None]:
    """Adds the shared options to a command, which takes them as its first argument.

    The command returns a function that prints its answer, to be called once the progress bars are gone.
    """
    source, *shared = parameters_of(_parse_request)
    _, *specific = parameters_of(command)

    def run(**arguments: Any) -> None:
        with engine_progress():
            show = command(_parse_request(**pop_arguments(arguments, [source, *shared])), **arguments)
        show()

    return with_signature(run, command, [source, *specific, *shared])
