"""No command replaces a file of another kind, and no reader takes input without end."""

import io
import sys
from pathlib import Path

import pytest

from advisor.arena import records
from advisor.base.toml_text import MAX_KEY_PARTS, parse_toml
from advisor.cli import main
from advisor.companion.saved.log import last_game
from advisor.games.owners_catalog import OwnersCatalog

ARENA = ("arena", "--agent", "random", "--games", 1, "--workers", 1)
WRITERS = {  # by the file that each makes
    "table.toml": lambda run, path: run("play", typed=[f"export {path}"]),
    "page.html": lambda run, path: run("review", "--html", path),
    "chart.svg": lambda run, path: run(*ARENA, "--plot", path),
    "sheet.svg": lambda run, path: run("symbols", "--seed", 1, "--svg", path),
    "run.jsonl": lambda run, path: run(*ARENA, "--records", path),
    "box.toml": lambda run, path: run("cards", "import", "--replace", "-", "--catalog", path, typed=["move = 3"]),
    "shared.toml": lambda run, path: run("cards", "export", path),
}
SAME_KIND = {("box.toml", "shared.toml")}


def is_refused(result):
    return result.status == 2 or "Not entered" in result.out


def files():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.mark.parametrize("writer", WRITERS)
def test_no_command_replaces_a_file_of_another_kind(run, writer):
    run("play", "--practice")
    run("cards", "set", "move", 3)
    assert not any(is_refused(write(run, name)) for name, write in WRITERS.items())
    Path("notes.md").write_text("# Only a heading, which is valid TOML\n")
    Path("drawing.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg"/>')
    Path("index.html").write_text("<!doctype html><title>Mine</title>")
    Path("link.toml").symlink_to(last_game())
    others = [*WRITERS, "notes.md", "drawing.svg", "index.html", "link.toml"]
    others += ["home/catalogs/dangerous-planet.toml"] * (writer != "box.toml")
    before = files()
    for other in others:
        if other != writer and (writer, other) not in SAME_KIND:
            assert is_refused(WRITERS[writer](run, other)), other
            assert files() == before, other
    assert is_refused(WRITERS[writer](run, writer)) == (writer == "shared.toml")  # its own kind is replaced


def test_export_knows_a_catalog_that_would_pass_for_a_table(game, practise):
    Path("box.toml").write_text(f'game = "{game}"\nformat = 1\n')
    own = OwnersCatalog(game, None).path.relative_to(Path.cwd())
    assert practise("export box.toml", f"export {own}", *["export table.toml"] * 2).out.count("Not entered") == 2
    assert "crew" not in Path("box.toml").read_text() and not own.exists()


def test_a_review_does_not_replace_a_page_that_lies_beside_the_game(run):
    run("play", "--practice", typed=["ok"])
    last_game().rename("index.jsonl")
    Path("index.html").write_text("mine")
    assert "is not a review's page" in " ".join(run("review", "index.jsonl").out.split())
    assert Path("index.html").read_text() == "mine"


@pytest.mark.parametrize(
    "line", ["{} = 1", "[{}]", "[[{}]]", "a = {{ {} = 1 }}"], ids=["key", "table", "tables", "inline"]
)
@pytest.mark.parametrize("part", ["a.", "'a' . ", '"\\"".'])
def test_a_key_of_endless_parts_is_refused(run, line, part):
    Path("long.toml").write_text(line.format(part * (60_000 // len(part)) + "a"))
    for refused in (run("show", "long.toml"), run("cards", "--catalog", "long.toml")):
        assert refused.status == 2 and f"limit of {MAX_KEY_PARTS} parts" in refused.err


def test_dots_that_are_no_key_are_text():
    assert parse_toml(f'# {"." * 200}\nrow = "{". " * 200}"\n{"a." * (MAX_KEY_PARTS - 1)}a = 1').keys() == {"row", "a"}


class Endless(io.RawIOBase):
    given = 0

    def readable(self):
        return True

    def readinto(self, buffer):
        self.given += len(buffer)
        assert self.given < 64 << 20, "it is read without end"
        buffer[:] = b"a" * len(buffer)
        return len(buffer)


@pytest.mark.parametrize(
    "command", ["play --new", "play --practice", "show -", "review -", "cards walk yellow", "cards import -"]
)
def test_an_endless_line_is_refused(command, monkeypatch, capsys):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(Endless())))
    assert main([*command.split(), *["--simulations", "1"] * command.startswith("play")]) == 2
    assert " MB" in (error := capsys.readouterr().err) or " KB" in error


def test_arena_records_have_a_limit(run, monkeypatch):
    assert run(*ARENA, "--records", "run.jsonl").status == 0
    monkeypatch.setattr(records, "MAX_BYTES", 100)
    assert "larger than the limit" in run(*ARENA, "--records", "run.jsonl").err


def test_a_catalogs_backup_does_not_replace_a_file_of_another_kind(run):
    assert run("cards", "import", "-", "--catalog", "box.toml", typed=["move = 3"]).status == 0
    Path("box.toml.bak").write_text("My own notes")
    before = files()
    assert "move it away" in " ".join(run("cards", "set", "move", 2, "--catalog", "box.toml").err.split())
    assert files() == before
