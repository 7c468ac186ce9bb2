"""The language of rules, which is the same in a flag, a TOML file and Python. docs/rules.md describes it."""

import re
from collections.abc import Iterator, Sequence

from selector.cricket.forms import FORMS, Form
from selector.cricket.player import Pool
from selector.cricket.rules import Rule
from selector.errors import SelectorError, UnknownNameError
from selector.identity.names import names_in

LONGEST_RULE, MOST_RULES = 1000, 200
SYMBOLS = {"≤": "<=", "≥": ">=", "\u2013": "-", " at most ": " <= ", " at least ": " >= ", " exactly ": " = "}


def _match_form(text: str) -> tuple[Form, re.Match[str]] | None:
    """The first form whose pattern the text matches, with the match; or None."""
    plain = f" {text} "
    for written, meant in SYMBOLS.items():
        plain = re.sub(written, meant, plain, flags=re.IGNORECASE)
    for form in FORMS:
        if parts := re.fullmatch(form.pattern, plain.strip(), re.IGNORECASE | re.ASCII):
            return form, parts
    return None


def _split_rules(text: str) -> Sequence[str]:
    """The rules in a text: it is split at commas, unless they belong to one rule."""
    found = _match_form(text)
    return [text] if "(" in text or (found and found[0].commas) else names_in(text)


def _parse_rule(pool: Pool, text: str) -> Iterator[Rule]:
    if found := _match_form(text):
        form, parts = found
        return form.make(pool, text, *parts.groups())
    raise SelectorError(
        f'Cannot read the rule \'{text[:80]}\'. Write it like "spinners >= 2", "left_handers in top 6 >= 2",'
        ' "never together Gill, Jaiswal", "Kohli bats 3", "Hardik bowls <= 2", "captain Rohit" or "budget 90cr".'
    )


def parse_rules(pool: Pool, texts: str | Sequence[str]) -> list[Rule]:
    """The rules that the texts state. One text may hold several, with semicolons or line breaks between."""
    rules: list[Rule] = []
    for text in [texts] if isinstance(texts, str) else texts:
        for part in filter(None, (" ".join(part.split()) for part in re.split("[;\n]", text))):
            if len(part) > LONGEST_RULE or len(rules) > MOST_RULES:
                raise SelectorError(f"The limits are {LONGEST_RULE} characters a rule, and {MOST_RULES} rules.")
            for one in _split_rules(part):
                try:
                    rules += _parse_rule(pool, one)
                except UnknownNameError as error:
                    raise type(error)(f"In the rule '{one[:80]}': {error}", error.candidates) from None
    return rules
