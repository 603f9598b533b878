"""Saved games and catalog files."""

import json
import os
import random

import pytest

from advisor.base.toml_text import format_toml
from advisor.companion import entries
from advisor.companion.saved.history import History
from advisor.companion.saved.log import last_game
from advisor.games.owners_catalog import OwnersCatalog
from advisor.protocol import DEFAULT_GAME


def cards(box):
    return [(value.key, value.line, value.copies) for value in box.listing]


def changed_card(game):
    """A deck, and a line that gives one of its cards the text of another."""
    box = OwnersCatalog(game, "reference").read()
    deck = next(iter(box.decks))
    first, *_, last = (value for value in box.listing if value.key == deck)
    return deck, f"{first.name} = {last.text}" if first.name else f"Ours = {last.text}"


def test_undo_and_redo_restore_every_state_across_turns_and_restarts(practise):
    practise()
    history, choose = History.open(last_game()), random.Random(1).choice
    states = [history.position]
    while history.position.result == "playing" and history.now.entry.turn < 7:
        step = choose(history.position.moves())
        history.enter([entries.after_steps(history.now, entries.play(history, history.now, [step]))])
        states.append(history.position)
    assert history.now.entry.turn > 2
    for move, expected in (("undo", states[-2::-1]), ("redo", states[1:])):
        for count, state in enumerate(expected):
            history = History.open(last_game()) if count % 9 == 0 else history
            getattr(history, move)()
            assert history.position == state
            assert history.position.moves() == state.moves()


def test_an_undone_entry_that_is_made_again_meets_the_same_cards(practise):
    practise(*["ok"] * 4)
    history = History.open(last_game())
    for before, moment in zip(history.timeline, history.timeline[1:], strict=False):
        chosen = [step for step in moment.entry.lines if not history.companion.is_reveal(step)]
        assert entries.play(history, before, chosen).end.document() == moment.document
    assert any(history.companion.is_reveal(step) for moment in history.timeline for step in moment.entry.lines)


def test_looking_asking_and_refusals_write_nothing(practise, run, home):
    practise("ok")
    files = {path: path.read_bytes() for path in home.rglob("*") if path.is_file()}
    step = History.open(last_game()).position.moves()[0]
    looks = ("show", "threats", "moves", "plan", "why", "more", f"try {step}", "log", "help", "short", "set")
    refused = ("frobnicate", "set colour 9", "amend 1 frobnicate", "redo", "undo 5", "card nothing at all", "ok 0")
    sitting = run("play", typed=[*looks, "check", "", *refused, "export table.toml"])
    assert sitting.out.count("Not entered") == len(refused)
    assert run("review", "--html", "page.html").status == 0
    assert {path: path.read_bytes() for path in home.rglob("*") if path.is_file()} == files


def test_following_the_advice_is_never_graded_a_mistake(practise, run):
    practise(*["ok"] * 10)
    review = json.loads(run("review", "--json").out)
    assert review["followed"] == review["decisions"] > 5
    assert review["mistakes"] == []


@pytest.mark.parametrize("size", [0, 50])
def test_an_empty_or_cut_off_save_gives_its_path_and_a_way_back(practise, run, size):
    practise()
    path = last_game()
    path.write_bytes(cut := path.read_bytes()[:size])
    for command in ("play", "review"):
        status, _, error = run(command, path)
        assert status == 2 and str(path) in error and "advisor play --new" in error
    assert path.read_bytes() == cut


def test_a_save_whose_last_line_is_cut_off_resumes_from_the_line_before(practise, run):
    practise("ok", "ok")
    whole = History.open(last_game()).timeline
    last_game().write_bytes(last_game().read_bytes()[:-9])
    assert "cut off" in run("play").out
    assert History.open(last_game()).now.document == whole[-2].document


@pytest.mark.parametrize("size", [0, 10])
def test_an_empty_or_cut_off_catalog_gives_its_path_and_a_way_back(game, run, size):
    assert run("cards", "--game", game, "set", *changed_card(game)).status == 0
    owner = OwnersCatalog(game, None)
    owner.path.write_text(format_toml(owner.read().overlay())[:size])
    status, _, error = run("new", "--game", game)
    assert status == 2 and str(owner.path) in error and "--catalog reference" in error
    assert f"advisor cards undo --game {game}" in error or game == DEFAULT_GAME
    assert run("cards", "undo", "--game", game).status == run("new", "--game", game).status == 0


def test_a_full_disk_leaves_the_save_and_the_catalog_as_they_were(game, practise, run, home, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    def files():
        return {path: path.read_bytes() for path in home.rglob("*") if path.is_file()}

    practise()
    run("cards", "--game", game, "set", *changed_card(game))
    before = files()
    monkeypatch.setattr(os, "fsync", full)
    assert last_game().name in "".join(
        run("play", typed=["ok"]).out.partition("Not entered")[2].split("Saved")[0].split()
    )
    assert str(OwnersCatalog(game, None).path) in run("cards", "--game", game, "undo").err
    assert files() == before


def test_editing_the_catalog_does_not_rewrite_a_game(game, practise, run):
    practise("ok", "ok")
    before = History.open(last_game())
    assert run("cards", "--game", game, "set", *changed_card(game)).status == 0
    assert cards(OwnersCatalog(game, None).read()) != cards(before.now.box)
    run("play", typed=["undo 2", "redo 2"])
    after = History.open(last_game())
    assert cards(after.now.box) == cards(before.now.box)
    assert list(map(after.position_at, after.timeline)) == list(map(before.position_at, before.timeline))


def test_a_typo_in_a_catalog_is_refused_and_not_dropped(game, run, tmp_path):
    (deck, line), path = changed_card(game), tmp_path / "box.toml"
    size = OwnersCatalog(game, "reference").read().decks[deck]
    for keys, status in (
        ({deck: [line]}, 0),
        ({deck + "z": [line]}, 2),
        ({deck: [line + ", frobnicate"]}, 2),
        ({deck: [line] * (size + 1)}, 2),
    ):
        path.write_text(format_toml({"game": game} | keys))
        result = run("cards", "list", "--game", game, "--catalog", path)
        assert result.status == status
        assert not status or deck in result.err
