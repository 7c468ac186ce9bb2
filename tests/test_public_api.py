"""The Python API describes itself, refuses misuse clearly, and words its advice for Python."""

import inspect
import pickle
import pydoc
import re
from dataclasses import fields
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import selector
from selector.api.keywords import AuctionKeywords, SelectionKeywords
from selector.auction.options import AuctionOptions
from selector.cli.options import as_flag
from selector.planning.options import SelectionOptions
from selector.reports.catalogue import KINDS

NAMED = {name: getattr(selector, name) for name in selector.__all__}
CALLED = {name: each for name, each in NAMED.items() if inspect.isfunction(each)}
for kind in (selector.Auction, selector.AuctionRoom, selector.WhatIf, selector.Fixture, selector.Scenario):
    methods = inspect.getmembers(kind, inspect.isroutine) if kind not in (selector.Fixture, selector.Scenario) else []
    CALLED |= {kind.__name__: kind} | {f"{kind.__name__}.{n}": each for n, each in methods if not n.startswith("_")}


@pytest.mark.parametrize("name", CALLED)
def test_help_shows_every_parameter_with_its_meaning(name):
    parameters = inspect.signature(CALLED[name]).parameters
    assert not any(each.kind is each.VAR_KEYWORD for each in parameters.values())
    described = re.findall(r"^[ |]+(\w+): \S", pydoc.render_doc(CALLED[name], renderer=pydoc.plaintext), re.MULTILINE)
    assert set(parameters) - {"self"} <= set(described)


def test_each_family_of_keywords_is_its_options_object():
    assert set(SelectionKeywords.__annotations__) == {each.name for each in fields(SelectionOptions)} - {"form"}
    assert set(AuctionKeywords.__annotations__) == {each.name for each in fields(AuctionOptions)}


def test_every_result_type_is_exported():
    assert {path.rpartition(".")[2] for path in KINDS} <= set(NAMED)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (
            lambda: selector.pick_xi("MI", exlude="Bumrah"),
            r"pick_xi\(\) has no keyword 'exlude'. Did you mean 'exclude'",
        ),
        (lambda: selector.pick_xi("MI", "CSK"), "'fixture' must be a Fixture or None, not 'CSK'"),
        (lambda: selector.pick_xi(), "missing a required argument: 'pool'"),
        (lambda: selector.pick_xi(11), "'pool' must be a Pool or text"),
        (lambda: selector.pick_xi("MI", include=["Bumrah", 7]), "'include' must be text or a list"),
        (lambda: selector.pick_xis("MI", top="3"), "'top' must be a whole number, not '3'"),
        (lambda: selector.rank(as_of=2025), "'as_of' must be text or a date or None"),
        (lambda: selector.Fixture(opponent="CSK"), r"Fixture\(\) has no keyword 'opponent'"),
        (lambda: selector.Scenario(form={"Kohli": "+10"}), "'form' must be a dict"),
        (lambda: selector.Auction(budget="90cr"), r"Auction\(\) has no keyword 'budget'"),
        (lambda: selector.team("MI").without(["Bumrah"]), "'names' must be text"),
        (lambda: selector.compare("MI", "CSK"), "'before' must be a Lineup"),
    ],
)
def test_misuse_is_named_in_the_users_terms(call, message):
    with pytest.raises(selector.ArgumentError, match=message):
        call()


def test_what_a_notebook_holds_is_accepted():
    pool = selector.team("MI")
    out = pd.Series([player.name for player in pool.players if not player.keeper][:2])
    plain = selector.pick_xi(pool, selector.Fixture(par=180), exclude=list(out))
    assert selector.pick_xi(pool, selector.Fixture(par=np.int64(180)), exclude=out, free=np.False_) == plain


def test_a_teams_name_stands_for_its_pool():
    assert selector.pick_xi("MI") == selector.pick_xi(selector.team("MI"))
    women = selector.Fixture(selector.team("Australia Women", format="odi"))
    assert selector.pick_xi("India", women) == selector.pick_xi(selector.team("India Women", format="odi"), women)


def test_a_pool_has_a_length_and_a_frame():
    pool = selector.team("MI")
    frame = pool.to_frame()
    assert len(pool) == len(frame) == len(pool.players)
    assert list(frame["name"]) == [player.name for player in pool.players]
    assert frame["overseas"].sum() == sum(player.overseas for player in pool.players)


def test_advice_is_worded_for_each_interface():
    with pytest.raises(selector.SelectorError) as caught:
        selector.pick_xis("MI", top=1, apart=2)
    message = pickle.loads(pickle.dumps(caught.value)).args[0]
    assert message.advice == (selector.Advice("top"),)
    assert str(caught.value).endswith("Ask for more with `top`.")
    assert message.worded(as_flag).endswith("Ask for more with --top.")


def test_no_message_below_the_command_line_names_a_flag():
    source = Path(selector.__file__).parent
    files = (file for file in source.rglob("*.py") if file.relative_to(source).parts[0] not in ("cli", "web"))
    lines = (line for file in files for line in file.read_text(encoding="utf-8").splitlines())
    assert [line for line in lines if re.search(r"[ \"]--[a-z]", re.sub(r"`[^`]*`|#.*", "", line))] == []
