"""Whatever a release wrote or offered, this version still reads and offers. Additions pass; nothing else does."""

import json
import shutil
from importlib.util import find_spec

import pytest

import advisor
from advisor.cli import main
from advisor.companion.saved.history import History
from advisor.companion.set_up import SetUp
from tests.compatibility import surface

every_game = pytest.mark.parametrize("game", surface.GAMES)
every_release = pytest.mark.parametrize("folder", surface.WRITTEN, ids=lambda path: f"{path.parent.name}-{path.name}")


def lost(then, now, path=""):
    """The places where ``now`` differs from ``then``, other than by more keys."""
    if isinstance(then, dict) and isinstance(now, dict):
        return [place for key in then for place in lost(then[key], now.get(key), f"{path}/{key}")]
    if isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        return [place for at, each in enumerate(then) for place in lost(each, now[at], f"{path}/{at}")]
    return [] if then == now else [f"{path}: {then!r} became {now!r}"]


def broken(promised, found):
    return {key: sorted(gone) for key, facts in promised.items() if (gone := facts - found.get(key, set()))}


@every_release
def test_a_releases_files_open_whole(folder):
    then = json.loads((folder / "contents.json").read_text(encoding="utf-8"))
    assert {entry[0] for entry in then["saved game"]["entries"]} == {"start", "steps", "set", "card"}
    assert lost(then, json.loads(json.dumps(surface.contents(folder)))) == []


@every_release
def test_a_releases_saved_game_can_be_played_on(folder, tmp_path, monkeypatch):
    path = shutil.copyfile(folder / "game.jsonl", tmp_path / "game.jsonl")
    before = History.open(path)
    (tmp_path / "typed").write_text("undo\nredo\nok\n")
    with (tmp_path / "typed").open() as typed:
        monkeypatch.setattr("sys.stdin", typed)
        monkeypatch.setenv("ADVISOR_HOME", str(tmp_path))
        assert main(["play", str(path), *surface.THINK.split()]) == 0
    *earlier, last = History.open(path).timeline
    assert [moment.entry for moment in earlier] == [moment.entry for moment in before.timeline]
    assert last.entry.followed


@every_game
def test_a_set_up_that_a_release_left_unfinished_starts_the_same_table(game, tmp_path):
    folder = surface.HERE / "86f1621" / game
    history = History.open(shutil.copyfile(folder / "set-up.jsonl", tmp_path / "game.jsonl"))
    assert len(history.answers) > 2 and not history.timeline
    SetUp(history).take("start")
    assert history.position == advisor.load(folder / "position.toml", catalog="reference")


@every_game
def test_no_json_key_is_gone_or_has_another_type(game):
    promised = surface.promised(f"json-{game}")
    if not find_spec("pyspiel"):
        promised["bench"] = {fact for fact in promised["bench"] if not fact.startswith("openspiel.")}
    assert broken(promised, surface.json_keys(game)) == {}


def test_every_command_that_prints_json_is_pinned():
    pinned = {f"advisor {name}" for game in surface.GAMES for name in surface.promised(f"json-{game}")}
    assert {name for name, flags in surface.options().items() if "--json" in flags} == pinned | {"advisor cards"}


def test_no_command_or_option_is_gone():
    assert broken(surface.promised("options"), surface.options()) == {}


def test_the_python_api_keeps_its_names_and_signatures():
    assert broken(surface.promised("python"), surface.python_api()) == {}


@pytest.mark.parametrize(
    ("load", "kept"),
    [
        (lambda path, *, catalog=None, strict=False: None, True),
        (lambda path, catalog=None: None, True),
        (lambda path: None, False),
        (lambda file, *, catalog=None: None, False),
        (lambda *, path, catalog=None: None, False),
        (lambda path, *, catalog="reference": None, False),
        (lambda path, *, strict, catalog=None: None, False),
    ],
)
def test_only_a_change_that_breaks_a_caller_fails(monkeypatch, load, kept):
    monkeypatch.setattr(advisor, "load", load)
    assert (not broken(surface.promised("python"), surface.python_api())) == kept
