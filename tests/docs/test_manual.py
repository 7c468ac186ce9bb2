"""The manual's commands and snippets run as written, and its links lead somewhere."""

import re
import shlex
import shutil
import zipfile
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from typer.main import get_command

import selector
from selector.cli.main import app
from tests import invented

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
NEED_HISTORY = ("forecasts", "ratings", "prices")
# These would fetch, serve, or take minutes. Their options are checked, and other tests run them.
ONLY_PARSED = re.compile(r"selector (update|evaluate|web)|--scheduler")
REAL = {
    "list.csv": "auctions/list_and_retained_2025.csv",
    "list.xlsx": "auctions/list_2026.xlsx",
    "sold_2025.csv": "auctions/sold_2025.csv",
    "squads.csv": "squads/ipl_2025.csv",
    **{f"{each}.csv": f"exports/cricheroes_{each}.csv" for each in ("batting", "bowling", "fielding")},
}


def blocks(page):
    return re.findall(r"^```(\w+)\n(.*?)^```$", page.read_text(encoding="utf-8"), re.MULTILINE | re.DOTALL)


def lay_out(folder, shared):
    """The files that the manual's reader is supposed to have."""
    shutil.copytree(ROOT / "examples", folder / "examples")
    shutil.copy(ROOT / "examples" / "scenarios.toml", folder / "sweep.toml")
    for name, real in REAL.items():
        shutil.copy(shared / real, folder / name)
    invented.sheet(np.random.default_rng(0), 30, duals=False).to_csv(folder / "values.csv", index=False)
    listed = pd.read_csv(folder / "list.csv")
    listed[listed["2024 Team"] == "RCB"][["Name", "C/U/A"]].to_csv(folder / "squad.csv", index=False)
    (folder / "mine.csv").write_text("1,2,4,8,8\n,1,2,4,4\n,,1,2,2\n,,,1,1\n,,,,1")
    with zipfile.ZipFile(shared / "cricsheet" / "downloads" / "ipl_json.zip") as matches:
        played = matches.read("1473511.json").decode().replace("2025-06-03", "2026-06-03")
    (folder / "match.json").write_text(played)
    with zipfile.ZipFile(folder / "fixtures.zip", "w") as fixtures:
        fixtures.writestr("1.json", played)


def parse(words):
    command = get_command(app)
    while hasattr(command, "commands"):
        command = command.commands[words.pop(0)]
    command.make_context("selector", words)


@pytest.mark.slow
@pytest.mark.parametrize(
    "page",
    [
        pytest.param(page, id=page.stem, marks=[pytest.mark.xdist_group("real")] * (page.stem in NEED_HISTORY))
        for page in PAGES
        if blocks(page)
    ],
)
def test_a_page_runs(page, run, shared, tmp_path, monkeypatch, request):
    if page.stem in NEED_HISTORY:
        request.getfixturevalue("real")
    lay_out(tmp_path, shared)
    monkeypatch.chdir(tmp_path)
    for language, text in blocks(page):
        if language == "toml" and (named := re.match(r"# (\S+\.toml)", text)):
            Path(named[1]).write_text(text)
    names = {"selector": selector}
    for language, text in blocks(page):
        if language == "python":
            exec(text, names)
        for line in text.replace("\\\n", "").splitlines() if language == "sh" else ():
            if line.startswith("selector ") and ONLY_PARSED.search(line):
                parse(shlex.split(line, comments=True)[1:])
            elif line.startswith("selector "):
                done = run(*shlex.split(line, comments=True)[1:])
                assert done.status == 0, f"{line}\n{done.err}"


@pytest.mark.slow
def test_the_readme_shows_the_real_output(run):
    (shown,) = (text for language, text in blocks(ROOT / "README.md") if language == "text")
    printed = run(
        *shlex.split(re.search(r"bin/selector (xi .*)", (ROOT / "README.md").read_text(encoding="utf-8"))[1])
    ).out
    assert " ".join(shown.split()) in " ".join(printed.split())


def test_every_link_leads_to_a_file_and_a_heading():
    for page in PAGES:
        for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
            target = page.parent / path if path else page
            assert target.exists(), f"{page.name}: {path}"
            if anchor:
                headings = re.findall(r"^#+ (.+)", target.read_text(encoding="utf-8"), re.MULTILINE)
                anchors = [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings]
                assert anchor in anchors, f"{page.name}: {path}#{anchor}"


def test_the_reference_names_every_command_and_function():
    text, commands = (ROOT / "docs" / "reference.md").read_text(encoding="utf-8"), get_command(app).commands
    missing = [
        name
        for name in (*commands, *commands["auction"].commands, *selector.__all__)
        if not re.search(rf"[`. ]{name}\b", text)
    ]
    assert missing == []
