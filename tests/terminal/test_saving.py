import json
import os
import random
from itertools import pairwise
from pathlib import Path

import pytest

import advisor
from advisor.base.errors import InputError
from advisor.cli import main
from advisor.companion import entries
from advisor.companion.saved.history import History
from advisor.companion.saved.log import last_game

STEPS = ("teleport E1f", "kill", "end; accept")


def test_a_game_resumes_with_every_entry_and_leaves_its_position_file_alone(sit, play, sample, start):
    before = Path(sample()).read_bytes()
    first = sit(*STEPS)
    assert first.out.count(str(last_game())) == 2
    assert Path(sample()).read_bytes() == before
    again = play("undo")
    assert f"Resuming {last_game()}" in again.out
    assert again.position == advisor.apply(start, *STEPS[:2])
    assert play("redo", arguments=[last_game()]).position == advisor.apply(start, *STEPS)


def test_looking_asking_and_refusals_leave_the_save_as_it_was(sit, play, tmp_path):
    sit("teleport E1f")
    before = last_game().read_bytes()
    looks = ("show", "threats", "moves", "plan", "why", "more", "try kill", "log", "help", "short", "set", "check", "")
    refused = ("kil", "set hull 9", "amend 1 move A9n", "redo", "undo 5", "card move far", "ok 0", "collect 1")
    sitting = play(*looks, *refused, f"export {tmp_path / 'x.toml'}")
    assert sitting.out.count("Not entered") == len(refused)
    assert last_game().read_bytes() == before


def test_undo_and_redo_restore_every_state_across_turns_reshuffles_and_restarts(play):
    play("set discards " + "cest" * 6, arguments=["--practice", "--crew", "Admiral,Scholar,Hacker,Spy"])
    history, choose = History.open(last_game()), random.Random(1).choice
    states = [history.position]
    while history.position.result == "playing" and len(states) < 70:
        moves = history.position.moves()
        step = "draw" if "draw" in moves else choose([move for move in moves if not move.startswith("move")])
        history.enter([entries.after_steps(history.now, entries.play(history, history.now, [step]))])
        states.append(history.position)
    discards = [sum(state.snapshot.discards) for state in states]
    assert any(after < before - 5 for before, after in pairwise(discards)), "no reshuffle"
    assert history.now.entry.turn > 2
    for move, expected in (("undo", states[-2::-1]), ("redo", states[1:])):
        for count, state in enumerate(expected):
            history = History.open(last_game()) if count % 9 == 0 else history
            getattr(history, move)()
            assert history.position.snapshot == state.snapshot


def test_a_save_that_is_cut_anywhere_keeps_its_whole_lines(sit, start):
    sit(*STEPS)
    path, whole = last_game(), last_game().read_bytes()
    ends = [at + 1 for at, byte in enumerate(whole) if byte == ord("\n")]
    for done, end in enumerate(ends[1:-1]):
        for size in (end - 1, end, end + 1, ends[done + 2] - 2):
            path.write_bytes(whole[:size])
            history = History.open(path)
            assert history.position == advisor.apply(start, *STEPS[:done])
            history.enter([entries.after_set(history, history.now, "hull 1")])
            assert len(History.open(path).timeline) == done + 2


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda text: "", "is empty"),
        (lambda text: text[:50], "first line is damaged"),
        (lambda text: text.replace('"saved_game":1', '"saved_game":2'), "format 1, not 2"),
        (lambda text: text.replace('"keep":2', '"keep":7'), "line 4 is damaged; delete it"),
        (lambda text: text.replace('"keep":1', '"keep"'), "line 3 is damaged"),
        (lambda text: text + '{"type":"undo","times":4}\n', "line 6 is damaged"),
        (lambda text: text.replace('"role":"Soldier"', '"role":"Sailor"'), "unknown Role"),
    ],
)
def test_a_damaged_save_gives_its_path_and_is_left_alone(sit, play, review, spoil, message):
    sit(*STEPS)
    path = last_game()
    path.write_text(spoiled := spoil(path.read_text()))
    for sitting in (play("ok"), review(path)):
        assert sitting.status == 2
        assert f"{path}: " in sitting.err
        assert message in sitting.err
    assert path.read_text() == spoiled
    assert "Saving to" in play("new", typed=True).out


@pytest.mark.parametrize("ending", [b" \r\n\r\n", b"\r"])
def test_a_save_may_have_been_through_an_editor(sit, play, ending):
    position = sit(*STEPS).position
    path = last_game()
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", ending))
    assert play("undo", "redo").position == position


def test_an_entry_that_cannot_be_saved_is_not_made(sit, play, start, monkeypatch):
    sit()
    before = last_game().read_bytes()

    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    sitting = play("teleport E1f", "log")
    assert "No space left" in sitting.text
    assert "Nothing has been entered" in sitting.out
    assert last_game().read_bytes() == before


def test_a_home_that_cannot_be_written_says_so(sit, home):
    home.write_text("a file")
    sitting = sit()
    assert sitting.status == 2
    assert str(home) in sitting.err
    assert "ADVISOR_HOME" in sitting.err


def test_two_programs_cannot_mix_their_entries(sit):
    one, other = sit("teleport E1f").history, History.open(last_game())
    one.undo()
    with pytest.raises(InputError, match="another program"):
        other.undo()


def test_editing_the_catalog_does_not_rewrite_a_game(sit, play):
    position = sit("move A2f").position
    assert main(["cards", "set", "move", "1"]) == 0
    resumed = play("undo", "move A2f")
    assert resumed.position == position
    assert "Not entered" in sit("move A2f").out


def test_a_release_with_other_stand_ins_plays_on_with_the_kept_ones(sit, play):
    sit()
    header, rest = last_game().read_text().split("\n", 1)
    header = json.loads(header)
    header["catalog"]["values"] |= {"move": "4", "red": ["hull -2, no override"] * 6}
    last_game().write_text(json.dumps(header) + "\n" + rest)
    position = play("move A1f").position
    assert position.document()["crew"][3]["at"] == "A1f"
    assert position.scenario.catalog.alerts()[-1].copies == 6


def test_asking_for_one_game_does_not_resume_another(sit, play):
    sit("teleport E1f")
    assert "Resuming" not in play(arguments=["--game", "insecta"]).out
    offered = play(arguments=["--game", "insecta"], typed=True).text
    assert "Resume" not in offered and "A new game is insecta" in offered


def test_a_step_after_the_end_is_not_told_as_if_the_game_were_over(sit):
    sitting = sit("end; accept", name="puzzle-grenade")
    assert 'the game would be lost before "accept"' in sitting.text
    assert sitting.position.result == "playing"
