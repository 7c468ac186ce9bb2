"""Notes and errors whose advice is data, so that each interface can word it in its own terms.

A `Message` is a `str`, worded for Python: "Ask for more with `top`." The command line rewords its advice as flags, and
the app as its fields and rules.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Self


@dataclass(frozen=True)
class Advice:
    """An option to give, by its keyword in Python, and perhaps the value to give it."""

    keyword: str
    value: Any = None

    def __str__(self) -> str:
        return f"`{self.keyword}`" if self.value is None else f"`{self.keyword}={self.value!r}`"


Wording = Callable[[Advice], str]


class Message(str):
    """A sentence made of texts, `Advice`, other messages and errors. An f-string of one would lose its advice."""

    parts: tuple[str | Advice, ...]

    def __new__(cls, *given: object) -> Self:
        parts: list[str | Advice] = []
        for part in given:
            part = part.args[0] if isinstance(part, Exception) and len(part.args) == 1 else part
            parts += part.parts if isinstance(part, Message) else [part if isinstance(part, Advice) else str(part)]
        message = super().__new__(cls, "".join(map(str, parts)))
        message.parts = tuple(parts)
        return message

    @classmethod
    def joined(cls, between: str, messages: Iterable[str]) -> Self:
        return cls(*[part for message in messages for part in (between, message)][1:])

    @property
    def advice(self) -> tuple[Advice, ...]:
        return tuple(part for part in self.parts if isinstance(part, Advice))

    def worded(self, wording: Wording) -> str:
        return "".join(wording(part) if isinstance(part, Advice) else part for part in self.parts)
