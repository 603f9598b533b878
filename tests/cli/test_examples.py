"""Runs what the README and ``--help`` tell a new player to type."""

import io
import os
import re
import shlex
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest
import typer

import advisor
from advisor.cli import main
from advisor.cli.commands import app

ROOT = Path(__file__).parents[2]
README = (ROOT / "README.md").read_text(encoding="utf-8")
FIRST_PAGES = README + (ROOT / "docs" / "first-game.md").read_text(encoding="utf-8")
LINES = [line for block in re.findall(r"```sh\n(.*?)```", FIRST_PAGES, re.DOTALL) for line in block.splitlines()]
TABLE = re.search(r"```toml\n(.*?)```", FIRST_PAGES, re.DOTALL)[1]

# Only the amount of work differs from what is printed.
LESS_WORK = {
    "advise": "--seconds 0.02",
    "play": "--seconds 0.02",
    "review": "--seconds 0.02",
    "serve": "--seconds 0.02 --port 0 --no-open",
    "bench": "--seconds 0.01",
    "arena": "--games 1 --workers 1",
    "crew": "--games 100 --workers 1",
    "train": "--games 1 --workers 1",
}


def command_names(command, names=()):
    yield names
    for name, each in getattr(command, "commands", {}).items():
        yield from command_names(each, (*names, name))


@pytest.fixture
def shell(tmp_path, monkeypatch, capsys):
    """Runs a line with ``|``, ``>`` and ``echo`` in an empty folder, and returns what it printed."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("ADVISOR_HOME", str(tmp_path / "home"))
    monkeypatch.setattr("advisor.cli.arena.DEFAULT_SECONDS", 0.002)
    monkeypatch.setattr("advisor.web.address.network_address", lambda: "127.0.0.1")
    monkeypatch.setattr("uvicorn.Server.run", lambda *_: None)  # which would serve until Ctrl-C
    monkeypatch.setitem(sys.modules, "pyspiel", None)  # as without the extra, which takes seconds to bench

    def run(line):
        line, _, target = line.partition("#")[0].partition(" > ")
        text = ""
        for stage in re.sub(r"(--seconds [\d.]+)", r"\1e-2", line).split(" | "):
            program, *words = shlex.split(stage)
            if program == "echo":
                text = " ".join(words) + "\n"
                continue
            assert program == "advisor"
            monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(text.encode())))
            status = main([*words, *LESS_WORK.get(words[0], "").split()])
            text, errors = capsys.readouterr()
            assert status == 0, f"{stage}: {errors}"
            assert text.strip()
        if target:
            Path(target.strip()).write_text(text, encoding="utf-8")
        return text

    return run


@pytest.mark.parametrize("names", list(command_names(typer.main.get_command(app))), ids=" ".join)
def test_the_examples_of_every_command_work(shell, names):
    command = " ".join(["advisor", *names])
    lines = [line.strip() for line in shell(f"{command} --help").partition("Examples:\n")[2].splitlines()]
    assert any(command in line for line in lines)
    for line in lines:
        shell(line)


def test_the_commands_of_the_first_pages_work(shell):
    Path("table.toml").write_text(TABLE, encoding="utf-8")
    printed = [shell(line.removeprefix(".venv/bin/")) for line in LINES if not line.startswith("make ")]
    assert any("Best plan" in text for text in printed)


@pytest.mark.skipif(sys.platform == "win32", reason="the Makefile is for POSIX")
def test_the_make_targets_of_the_readme_work():
    """With this environment for the one that make would build, and one file of tests for all."""
    shown = {"demo": "Best plan", "test": " passed"}
    assert re.findall(r"(?m)(?:^|`)make (\w+)", README) == list(shown)
    for target, text in shown.items():
        make = ["make", target, "--old-file=.venv/built", f"BIN={sysconfig.get_path('scripts')}"]
        env = os.environ | {"PYTEST_ADDOPTS": "tests/text/test_odds.py -p no:cacheprovider"}
        assert text in subprocess.check_output(make, cwd=ROOT, env=env, text=True)


def test_the_table_of_the_first_game_adds_up():
    position = advisor.loads(TABLE, catalog="reference")
    assert "collect 2" in advisor.apply(position, "move A4n").moves()
    assert not position.notes


def test_every_page_is_listed_in_the_readme_or_in_its_folder_s_index():
    for page in (ROOT / "docs").rglob("*.md"):
        on_top = page.parent.name == "docs" or page.name == "README.md"
        index = ROOT / "README.md" if on_top else page.with_name("README.md")
        assert f"]({page.relative_to(index.parent).as_posix()})" in index.read_text(encoding="utf-8"), page
