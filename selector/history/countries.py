"""The countries that people mean by names, demonyms and scorecards' codes."""

import re
from functools import cache, lru_cache

from selector.history import catalogue
from selector.identity.names import squashed

WOMEN = re.compile(r"[-\s](w|wmn|women)$", re.IGNORECASE)  # as in Statsguru's "IND-W"


@cache
def _by_spelling() -> dict[str, tuple[str, ...]]:
    """The countries that each spelling means. Barbados has two: it has played alone and in the West Indies."""
    countries: dict[str, tuple[str, ...]] = {}
    for row in catalogue.table("countries"):
        for spelling in map(squashed, (row["name"], *catalogue.listed(row["aliases"]))):
            countries[spelling] = (*countries.get(spelling, ()), row["name"])
    return countries


@lru_cache(maxsize=1024)
def countries_named(text: str) -> tuple[str, ...]:
    """The countries in a cell such as "Indian" or "AFG/ICC", spelt as the directory spells them; there may be none."""
    parts = (squashed(WOMEN.sub("", part.strip())) for part in re.split(r"[/,;|]", text.replace("&", "and")))
    return tuple(dict.fromkeys(country for part in parts for country in _by_spelling().get(part, ())))
