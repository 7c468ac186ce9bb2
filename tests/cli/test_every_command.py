"""`--help`, `--json` and each kind of `--out`, on every command that the app has. All the players are invented."""

import csv
import re
import shlex
from datetime import date
from pathlib import Path

import numpy as np
import openpyxl
import pytest
from typer.main import get_command

import selector
from selector.cli.main import app
from selector.reports.files import SUFFIXES
from tests import invented, simulated

AUCTION_RULES = """
title = "the Test League"
year = 2030
held = 2029-12-15
teams = ["Owls", "Hawks"]
purse = "30cr"
least_players = 11
most_players = 12
most_overseas = 11
base_price = "50 lakh"
steps = [["0", "50 lakh"]]
right_to_match = true
"""
AUCTION = "lots.csv --rules league.toml --rating value --team Owls"
PLAYER = '"AJ Alderash"'

# A command line, with a key of its JSON. A command that has several kinds of result has a line for each.
EXAMPLES = {
    "xi Owls --vs Otters": "lineups",
    "xi Owls --top 2 --draws 2": "pick_rates",
    "xi side.csv --rating value --method nsga2 --objectives a,b": "lineups",
    "order side.csv": "lineups",
    "front side.csv --rating value --objectives a,b --method exact": "front",
    "squad wide.csv --size 14": "cover",
    "whatif Owls --change par=200": "scenarios",
    "pool Owls": "players",
    "players side.csv": "players",
    f"role {PLAYER}": "players",
    f"similar {PLAYER}": "players",
    f"stats {PLAYER}": "runs",
    "rank": "players",
    'measures --competition "Forest League"': "players",
    "update --from matches.zip": "matches",
    "evaluate --year 2021 --question balls --jobs 1": "scores",
    "predict Owls Otters": "matches",
    "predict fixtures.zip --method logistic": "matches",
    "live Owls --vs Otters --score 87/3 --overs 10.2": "blocks",
    f"forecast {PLAYER} --rating blend": "forecasts",
    f"markov {PLAYER}": "matrix",
    "ahp": "weights",
    f"auction value {AUCTION}": "bargains",
    f"auction plan {AUCTION} --points 0": "squad",
    f"auction bid Zqbbx {AUCTION}": "walk_away",
    f"auction retain {AUCTION} --squads squad.csv": "players",
    "auction retain --log day.db --match Zqacx=1cr": "question",
    f"auction simulate {AUCTION} --runs 1 --jobs 1": "runs",
    "auction fit sold.csv --model prices.json --rules league.toml": "auctions",
    f"auction start {AUCTION} --log new.db": "teams",
    "auction sell Zqacx Hawks 1cr --log day.db": "events",
    "auction pass Zqacx --log day.db": "events",
    "auction recall Zqabx --log day.db": "events",
    "auction add Zqlate 50L --id new --role batter --log day.db": "events",
    "auction undo --log day.db": "events",
    "auction correct Zqaax Hawks 2cr --log day.db": "events",
    "auction status --log day.db": "events",
}
SLOW = ("update", "evaluate", "squad", "xi side.csv", "predict fixtures.zip")


def commands(group=None, prefix=""):
    for name, command in (group or get_command(app)).commands.items():
        yield from commands(command, f"{name} ") if hasattr(command, "commands") else [prefix + name]


def cases():
    """The quick run has the JSON and one kind of file, of the commands that fit nothing and search briefly."""
    for line in EXAMPLES:
        for suffix in SUFFIXES:
            slow = suffix != ".csv" or line.startswith(SLOW)
            yield pytest.param(line, suffix, marks=[pytest.mark.slow] * slow)


def lay_out(line):
    """Writes the files that a command line names."""
    names = [f"Zq{chr(97 + n // 26)}{chr(97 + n % 26)}x" for n in range(28)]
    roles = ["keeper", "bowler", "batter", "bowler"] * 7
    lots = [f"{name},new,{role},{n + 1},50 lakh,Owls" for n, (name, role) in enumerate(zip(names, roles, strict=True))]
    sales = [f"{name},new,{n % 4 + 1}cr,2030" for n, name in enumerate(names)]
    Path("lots.csv").write_text("\n".join(["name,id,role,value,base price,former team", *lots]))
    Path("sold.csv").write_text("\n".join(["name,id,price paid,year", *sales]))
    Path("squad.csv").write_text("name,id,role,value,price\nZqkept,new,keeper,40,1cr")
    Path("league.toml").write_text(AUCTION_RULES)
    invented.sheet(np.random.default_rng(0), 11 if line.startswith("order") else 13).drop(columns="price").to_csv(
        "side.csv", index=False
    )
    roles = ["keeper"] * 2 + ["batter"] * 5 + ["bowler"] * 8
    Path("wide.csv").write_text("\n".join(["name,id,role", *map("{},new,{}".format, names, roles, strict=False)]))
    if "matches.zip" in line:
        simulated.write_zip(Path("matches.zip"), simulated.league(5))
    if "fixtures.zip" in line:
        simulated.write_zip(Path("fixtures.zip"), {"next": simulated.play(1, date(2022, 1, 1))})
    if "day.db" in line:
        room = selector.AuctionRoom.start("day.db", "lots.csv", league="league.toml", team="Owls", rating="value")
        room.sell("Zqaax", "Owls", "1cr")
        room.pass_on("Zqabx")


def rows_in(path):
    if path.suffix == ".csv":
        return list(csv.reader(path.read_text(encoding="utf-8-sig").splitlines()))
    if path.suffix == ".xlsx":
        return list(openpyxl.load_workbook(path).worksheets[0].values)
    return re.findall(r"<(?:tr|dt|p)>", path.read_text(encoding="utf-8"))


def test_every_command_has_an_example():
    assert [name for name in commands() if not any(f"{line} ".startswith(f"{name} ") for line in EXAMPLES)] == ["web"]


@pytest.mark.parametrize(("line", "suffix"), list(cases()))
def test_a_command_prints_json_and_saves_its_result(line, suffix, run, tmp_path, monkeypatch, request):
    if not line.startswith(("auction", "update")):
        request.getfixturevalue("league")
    monkeypatch.chdir(tmp_path)
    lay_out(line)
    done = run(*shlex.split(line), "--json", "--out", saved := tmp_path / f"result{suffix}")
    assert done.status == 0, done.err
    assert done.json[EXAMPLES[line]]
    assert len(rows_in(saved)) > 1


def test_a_purse_from_the_rules_is_a_number_in_json(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    lay_out("")
    done = run("auction", "fit", "sold.csv", "--model", "prices.json", "--rules", "league.toml", "--json")
    assert [(each["purse"], each["sold"]) for each in done.json["auctions"]] == [(300_000_000, 28)]


def test_the_web_app_prints_its_address_as_json(run, monkeypatch):
    pytest.importorskip("nicegui", reason="the web extra is not installed")
    monkeypatch.setattr("selector.web.server.serve", lambda port, *rest: rest[-1](f"http://127.0.0.1:{port}"))
    assert run("web", "--port", 8712, "--json").json == {"url": "http://127.0.0.1:8712"}


def test_every_command_has_help_and_refuses_an_unknown_option(run):
    for name in commands():
        helped, refused = run(*name.split(), "--help"), run(*name.split(), "--no-such-option")
        assert (helped.status, refused.status) == (0, 2)
        assert f"Usage: selector {name}" in helped.out
        assert "--json" in helped.out
        assert "--no-such-option" in refused.err


@pytest.mark.parametrize(
    ("line", "said"),
    [("xi", "Missing argument"), ("auction sell Zqaax", "Missing argument"), ("auction fit a.csv", "Missing option")],
)
def test_what_is_required_is_asked_for(run, line, said):
    done = run(*line.split())
    assert (done.status, said in done.err) == (2, True)
