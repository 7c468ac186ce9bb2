"""A what-if: changes to a side, to its players or to the match."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from typing import Any

import msgspec
from msgspec import Struct

from selector.checking import public
from selector.errors import SelectorError
from selector.identity.names import names_in

MATCH_FIELDS = ("against", "venue", "home", "bat", "par", "spin")


def _pairs(texts: Sequence[str]) -> dict[str, str]:
    """Texts such as "Gill=Jaiswal" as a mapping."""
    parts = [[part.strip() for part in re.split("[=:]", text, maxsplit=1)] for text in texts]
    if malformed := [text for text, pair in zip(texts, parts, strict=True) if len(pair) < 2 or not all(pair)]:
        raise SelectorError(
            f"Cannot read '{malformed[0][:40]}'. Write it with an equals sign, like Gill=Jaiswal or Kohli=+10."
        )
    if twice := next((key for key, count in Counter(key for key, _ in parts).items() if count > 1), None):
        raise SelectorError(f"'{twice[:40]}' is changed twice in one scenario.")
    return {key: value.removeprefix("+") for key, value in parts}


def _value_text(value: str | float | Sequence[str]) -> str:
    if isinstance(value, float):
        return f"{value:g}"
    return str(value) if isinstance(value, str | int) else "their XI"


@public
@dataclass(kw_only=True)
class Scenario:
    """A what-if. With no `xi`, `swap` or `promote`, the best side is picked afresh in the changed match.

    Args:
        name: What to call it. By default, a summary of its changes.
        xi: Your own side in batting order. A twelfth only fields.
        swap: By the player who goes, the one who comes.
        promote: By player, the position that he moves to.
        injure: Players who are unavailable.
        form: By "Kohli", "Hardik batting" or "Hardik bowling", the runs per 100 balls by which he is better.
        against: Another opponent. This and the rest replace those of the `Fixture`.
        venue: Another ground.
        home: "us", "them" or "neither".
        bat: "first" or "second".
        par: An average side's first innings on the pitch.
        spin: The runs per 100 balls by which the pitch helps spin more than usual.
    """

    name: str = ""
    xi: str | Sequence[str] = ()
    swap: Mapping[str, str] = field(default_factory=dict)
    promote: Mapping[str, int] = field(default_factory=dict)
    injure: str | Sequence[str] = ()
    form: Mapping[str, float] = field(default_factory=dict)
    against: str | Sequence[str] | None = None
    venue: str | None = None
    home: str | None = None
    bat: str | None = None
    par: float | None = None
    spin: float | None = None

    @staticmethod
    def typed(
        xi: str,
        swap: Sequence[str],
        promote: Sequence[str],
        injure: Sequence[str],
        form: Sequence[str],
        match: Sequence[str],
    ) -> Scenario:
        """A scenario from texts such as "Gill=Jaiswal", "Hardik=4", "Kohli=+10" and "par=200"."""
        changes = {key.lower().replace("vs", "against"): value for key, value in _pairs(match).items()}
        arguments = {
            "xi": xi or (),
            "swap": _pairs(swap),
            "promote": _pairs(promote),
            "injure": tuple(injure),
            "form": _pairs(form),
        }
        if other := next((key for key in changes if key not in MATCH_FIELDS), None):
            raise SelectorError(f"Cannot change '{other[:20]}'. A match has: {', '.join(MATCH_FIELDS)}.")
        try:
            scenario = msgspec.convert(arguments | changes, Scenario, strict=False)
        except msgspec.ValidationError as error:
            raise SelectorError(
                f"A position is a whole number, and form, par and spin are numbers ({error})."
            ) from None
        return replace(scenario, xi=xi or (), injure=tuple(injure))

    @property
    def summary(self) -> str:
        parts = ["your XI"] if self.xi else []
        parts += [f"{comes} for {goes}" for goes, comes in self.swap.items()]
        parts += [f"{name} at {position}" for name, position in self.promote.items()]
        parts += [f"{name} injured" for name in names_in(self.injure)]
        parts += [f"{name} {runs:+g}" for name, runs in self.form.items()]
        parts += [f"{name} {_value_text(value)}" for name in MATCH_FIELDS if (value := getattr(self, name)) is not None]
        return ", ".join(parts) or "no change"


# msgspec would let a dataclass ignore a misspelt key, so a file's tables are read as a Struct with the same fields.
ScenarioTable: Any = msgspec.defstruct(
    "ScenarioTable",
    [(each.name, each.type, getattr(Scenario(), each.name)) for each in fields(Scenario)],
    forbid_unknown_fields=True,
)


class Scenarios(Struct, forbid_unknown_fields=True):
    """A TOML file of scenarios."""

    scenario: list[ScenarioTable]

    @property
    def each(self) -> list[Scenario]:
        return [Scenario(**msgspec.structs.asdict(table)) for table in self.scenario]
