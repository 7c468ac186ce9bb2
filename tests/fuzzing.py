"""Mangled inputs for each parser. Whatever it is given, it answers or raises a SelectorError."""

# ruff: noqa: SIM905

import random
import re

import numpy as np

import selector
from selector.auction.league import Money
from selector.auction.league_file import PRESETS
from selector.cricket.scenario import Scenarios
from selector.cricket.score import balls_in, runs_and_wickets
from selector.history.ingest import Intake
from selector.sheets.settings import read_settings
from tests import invented, simulated

ODD = [
    *'0 -1 1 11 12 999 0.5 1e99 -1e99 1e-99 1e999 nan inf -inf true [] {} [[]] [0] "" "0" "x" 2021-02-30'.split(),
    *"<= >= = != < ( ) , ; : . - + # % \\ ' \" cr lakh ₹ ² ٣ İ ß ≤ é top in squad from and overs total".split(),
    *(" ", "\n", "\t", "\0", "\u00a0", "\u200b", "\ud800", "9" * 20, "9" * 5000, "0001-01-01", "9999-12-31"),
]
RULES = [
    "overseas <= 4; keepers >= 1",
    "guns in top 6 at least 2",
    "(age < 25) >= 2",
    "(tags = gun) in squad <= 7",
    "include Zqax, Zqbx",
    "exclude Zqdx",
    "never together Zqax and Zqcx",
    "together Zqax, Zqcx",
    "changes <= 2 from Zqax, Zqbx, Zqcx",
    "budget 400",
    "total age <= 350",
    "total a > 100",
    "Zqcx bowls <= 2",
    "bowlers overs >= 12",
    "Zqix bats 3-5",
    "Zqjx opens",
    "captain Zqix",
    "keeper: Zqbx",
]
MONEY = ["12.5cr", "₹75 lakh", "Rs. 50,00,000/-", "20.000.000", "1,5 Cr", "2e7", "20 000"]
SCENARIOS = """[[scenario]]
name = "All change"
injure = ["Zqdx"]
promote = { Zqix = 3 }
form = { "Zqix batting" = 15 }
par = 155
spin = 15
bat = "second"
"""


def mangled(luck, text):
    """With one to three of its words, numbers or signs dropped, doubled, moved or replaced."""
    parts = re.findall(r"\w+|\W", text)
    for _ in range(luck.choice([1, 1, 2, 3])):
        at, odd = luck.randrange(len(parts)), luck.choice(ODD)
        parts[at] = luck.choice(["", parts[at] * 2, luck.choice(parts), odd, odd, parts[at] + odd])
    return "".join(parts)


def mangled_toml(luck, text):
    """Most often with one setting's value replaced, so that it is still TOML."""
    if luck.random() < 0.3:
        return mangled(luck, text)
    value = luck.choice(list(re.finditer(r'(?<== )(\[.*\]|"[^"]*"|[\w.-]+)|"[^"]*"|\b\d+\b', text)))
    odd = luck.choice(ODD[: ODD.index("<=")] + ODD[-4:])
    return text[: value.start()] + luck.choice([odd, odd, f'"{odd}"']) + text[value.end() :]


def mangled_bytes(luck, content):
    """The end of a zip, which lists its members, is as likely to be hit as all the rest."""
    changed = bytearray(content)
    for _ in range(luck.randint(1, 3)):
        changed[-1 - luck.randrange(luck.choice([min(400, len(content)), len(content)]))] = luck.randrange(256)
    return bytes(changed)


def targets(folder):
    """By name: how to make an input from a random.Random, and what reads it."""
    table = invented.sheet(np.random.default_rng(0), 30)
    small = invented.pool_of(table[:14], folder)
    study = selector.WhatIf(small)
    league = (PRESETS / "ipl-2025.toml").read_text(encoding="utf-8")
    table.to_excel(folder / "whole.xlsx", index=False)
    workbook, sheet = (folder / "whole.xlsx").read_bytes(), table[:12].to_csv(index=False)
    matches = simulated.write_zip(folder / "whole.zip", simulated.league(1)).read_bytes()

    def saved(name, content):
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode(errors="replace"))
        return folder / name

    def auction(text):
        return selector.Auction(table, league=saved("league.toml", text), rating="value").values()

    def scenarios(text):
        return [study.score(each) for each in read_settings(saved("whatif.toml", text), Scenarios).each]

    def texts(examples):
        return lambda luck: mangled(luck, luck.choice(examples))

    return {
        "money": (texts(MONEY), Money.parse),
        "overs": (texts(["10.2", "19,5 overs", "7 ov"]), balls_in),
        "scores": (texts(["87/3", "120 for 4", "9-0"]), runs_and_wickets),
        "rules": (texts(RULES), lambda text: selector.pick_xi(small, rating="value", rules=text)),
        "leagues": (lambda luck: mangled_toml(luck, league), auction),
        "scenarios": (lambda luck: mangled_toml(luck, SCENARIOS), scenarios),
        "sheets": (texts([sheet]), lambda text: selector.pool(saved("sheet.csv", text))),
        "workbooks": (lambda luck: mangled_bytes(luck, workbook), lambda own: selector.pool(saved("sheet.xlsx", own))),
        "zips": (lambda luck: mangled_bytes(luck, matches), lambda own: Intake(None).read(saved("matches.zip", own))),
    }


def fuzz(make, read, times, seed=0):
    """How many inputs were accepted, and each that raised anything but a SelectorError, with what it raised."""
    luck, accepted, crashes = random.Random(seed), 0, []
    for given in (make(luck) for _ in range(times)):
        try:
            read(given)
            accepted += 1
        except selector.SelectorError:
            pass
        except Exception as error:
            crashes.append((given, error))
    return accepted, crashes
