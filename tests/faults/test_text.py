"""Narrow encodings, and brackets that a library might take for markup."""

import json
from pathlib import Path

import pytest

from advisor.cli.commands import COMMANDS
from advisor.games import get_game
from advisor.games.owners_catalog import OwnersCatalog

pytestmark = pytest.mark.long

MARKUP = "[yellow]x[/b]"
SNOWMAN = "\N{SNOWMAN}"  # in neither encoding
encodings = pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
ONCE = [
    ("symbols", "--svg", f"{SNOWMAN}.svg"),
    ("crew", "--with", "Admiral", "--with", "Scholar", "--games", 50, "--workers", 1),
    ("train", "--tune", "--games", 1, "--workers", 1, "--out", f"{SNOWMAN}.weights"),
    ("bench", "--game", "alien-transmission", "--seconds", 0.001, "--threads", 1),
    ("serve", "--lan", "--address", "127.0.0.1", "--port", 0, "--no-open"),
    ("backup", f"{SNOWMAN}.zip"),
    ("restore", f"{SNOWMAN}.zip", "--yes"),
]


def a_card(game, name):
    """A deck, and a line that gives this name to one of its cards."""
    box = OwnersCatalog(game, "reference").read()
    value = next(value for value in box.listing if value.key in box.decks and value.source == "stand-in")
    return value.key, f"{name} = {value.text}"


def for_each_game(game, file):
    """Each command line, with what it reads from standard input."""
    maps = bool(get_game(game).capabilities.hidden_map)
    entries = ["help", "short", "moves", "plan", "hint", "why", "ok", "log", SNOWMAN, f"export {SNOWMAN}2.toml"]
    return [
        *((("cards", "--game", game, *words), ()) for words in (("set", *a_card(game, f"A{SNOWMAN}")), ("list",))),
        *((("cards", "--game", game, word), ()) for word in ("export", "undo", "check")),
        (("new", "--game", game, "--seed", 1), ()),
        *(((name, file), ()) for name in ("show", "moves", "apply", "advise", *["odds"] * maps)),
        (("play", file, "--practice"), entries),
        (("review", "--html", f"{SNOWMAN}.html"), ()),
        (("drill", "--game", game), ("hint", SNOWMAN, "answer")),
        (("arena", "--game", game, "--agent", "random", "--games", 1, "--workers", 1), ()),
    ]


@encodings
def test_a_games_commands_work_in_a_narrow_encoding(game, start, run, encoding):
    Path(file := f"{SNOWMAN}.toml").write_text(start.text(), encoding="utf-8")
    for arguments, typed in for_each_game(game, file):
        status, out, error = run(*arguments, typed=typed, encoding=encoding)
        assert status == 0 and out, (arguments, error)


@encodings
def test_the_other_commands_work_in_a_narrow_encoding(run, encoding, monkeypatch):
    monkeypatch.setattr("uvicorn.Server.run", lambda *_: None)  # which would serve until Ctrl-C
    for arguments in ONCE:
        status, out, error = run(*arguments, encoding=encoding)
        assert status == 0 and out, (arguments, error)


def test_no_command_is_left_out_of_the_two_tests_above():
    tried = {arguments[0] for arguments, _ in for_each_game("insecta", "")} | {arguments[0] for arguments in ONCE}
    assert {each.__name__ for each in COMMANDS if each.__module__.startswith("advisor.cli")} <= tried


def test_brackets_in_paths_keys_and_steps_print_as_typed(game, start, run):
    Path("table.toml").write_text(start.text(), encoding="utf-8")
    assert MARKUP in run("show", f"{MARKUP}.toml").err
    assert MARKUP in run("show", "-", typed=[f"{json.dumps(MARKUP)} = 1", start.text()]).err
    assert MARKUP in run("apply", "table.toml", MARKUP).err
    assert MARKUP in run("advise", "table.toml", "--plan", MARKUP).err


def test_brackets_at_the_prompt_print_as_typed(practise):
    for entry in (MARKUP, f"set {MARKUP} 1", f"try {MARKUP}"):
        assert MARKUP in practise(entry).out.partition("Not entered")[2]
    assert "Wrote [bold]x.toml" in practise("export [bold]x.toml").out


def test_brackets_in_a_cards_name_print_as_typed(game, run):
    assert "A[yellow]" in run("cards", "--game", game, "set", *a_card(game, "A[yellow]")).out
    assert "A[yellow]" in run("cards", "--game", game, "list").out
