"""The options that commands share."""

from typing import Annotated

from typer import Option

Json = Annotated[bool, Option("--json", help="Print JSON.")]
Format = Annotated[str | None, Option(metavar="t20|odi", help="T20 unless the team or the rules say otherwise.")]
Gender = Annotated[str | None, Option(metavar="male|female", help="Men's unless only a women's side has the name.")]
AsOf = Annotated[str | None, Option(metavar="DATE", help="Use nothing dated on or after this, e.g. 2025-03-22.")]
Rating = Annotated[str | None, Option(metavar="NAME", help="How players are judged: ball.")]
Seed = Annotated[int, Option(min=0, max=2**31 - 1, help="For the random parts of a search or a bootstrap.")]
Competition = Annotated[str | None, Option(metavar="NAME", help="Such as ipl, wpl, bbl, t20i or odi.")]

Against = Annotated[str, Option("--vs", metavar="OPPONENT", help="A team, a sheet, an XI with commas, or 'average'.")]
Venue = Annotated[str, Option(metavar="PLACE", help="A ground, a country or 'neutral'.")]
Bat = Annotated[str | None, Option(metavar="first|second", help="Once the toss is known.")]
Home = Annotated[str | None, Option(metavar="us|them|neither", help="Who is at home; else the venue decides.")]
Overs = Annotated[int | None, Option(help="The length of an innings, from 5 to 50.")]
Preset = Annotated[str | None, Option("--rules", metavar="PRESET", help="t20, odi, ipl or wpl; else the team's own.")]
Team = Annotated[str | None, Option(metavar="NAME", help="The team that a sheet's or a list's players play for.")]
Keeper = Annotated[str | None, Option(metavar="PLAYER", help="Who keeps wicket.")]
Free = Annotated[bool, Option("--free", help="Let anyone bat anywhere and bowl a full quota.")]
