"""What a player's own computer does: two commands at once, other people's files, and files as Windows saves them."""

import errno
import json
import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from threading import Barrier

import pytest

import advisor
from advisor import InputError
from advisor.base.storage import locked
from advisor.cards.edits import enter
from advisor.cards.selection import select
from advisor.cards.walk import Walk
from advisor.companion.review import scorecards
from advisor.companion.review.level import LevelTracker
from advisor.companion.saved.history import History
from advisor.companion.saved.log import last_game, saved_games
from advisor.games.owners_catalog import OwnersCatalog

DRIVING = ["\x1b]0;owned\x07", "\x9b2J", "\u202e"]
driving = pytest.mark.parametrize("code", DRIVING, ids=ascii)


def drives(run):
    return any(character in run.out + run.err for character in "\x1b\x07\x9b\u202e")


def test_edits_made_at_once_are_all_kept():
    edits, together = {"move": "3", "kills": "2", "admiral.actions": "6", "spy.actions": "2"}, Barrier(4)

    def edit(key):
        owner = OwnersCatalog("dangerous-planet", None)
        together.wait()
        owner.edit(lambda box: enter(box, key, edits[key]))

    with ThreadPoolExecutor(len(edits)) as pool:
        list(pool.map(edit, edits))
    listing = OwnersCatalog("dangerous-planet", None).read().listing
    assert {value.key: value.text for value in listing if value.source == "mine"} == edits


def test_of_two_programs_that_add_to_a_saved_game_at_once_one_is_told(practise):
    practise("ok", "ok")
    both, together = [History.open(last_game()) for _ in range(2)], Barrier(2)

    def undo(history):
        together.wait()
        try:
            history.undo()
        except InputError as error:
            return "another program" in str(error)

    with ThreadPoolExecutor(2) as pool:
        assert set(pool.map(undo, both)) == {None, True}
    assert len(History.open(last_game()).timeline) == min(len(history.timeline) for history in both)


def test_two_arena_runs_do_not_share_a_file(run):
    with locked(Path("run.jsonl")):
        refused = run("arena", "--agent", "random", "--games", 1, "--workers", 1, "--records", "run.jsonl")
    assert refused.status == 2 and "another program is writing" in refused.err


@driving
def test_a_saved_game_cannot_drive_the_terminal(practise, run, code):
    practise("ok", "ok")
    records = [json.loads(line) for line in last_game().read_text().splitlines()]
    records[0]["began"] = code
    records[-1]["entries"][-1]["lines"][-1] += code
    Path("theirs.jsonl").write_text("".join(json.dumps(record) + "\n" for record in records))
    played, reviewed = run("play", "theirs.jsonl", typed=["log", "undo", "redo"]), run("review", "theirs.jsonl")
    assert ascii(code)[1:5] in played.out
    assert not drives(played) and not drives(reviewed)


@driving
def test_a_position_or_a_catalog_cannot_drive_the_terminal(game, start, run, code):
    for line in (f"{json.dumps(code)} = 1", f"{code} = 1"):
        Path("theirs.toml").write_text(f"{line}\n{start.text()}", encoding="utf-8")
        for refused in (run("show", "theirs.toml"), run("cards", "--game", game, "--catalog", "theirs.toml")):
            assert refused.status == 2 and not drives(refused)


@pytest.mark.parametrize("command", [("show", "-"), ("cards",), ("cards", "set", "move", 3), ("play",), ("review",)])
def test_a_data_folder_that_cannot_be_read_is_named(home, run, monkeypatch, command):
    def refusing(real):
        def call(path, *more, **options):
            if str(path).startswith(f"{home}{os.sep}"):
                raise PermissionError(errno.EACCES, "Permission denied", str(path))
            return real(path, *more, **options)

        return call

    for name in ("stat", "lstat", "mkdir", "open"):  # a test that runs as root is refused nothing by the system
        monkeypatch.setattr(os, name, refusing(getattr(os, name)))
    refused = run(*command, typed=["[[crew]]", 'role = "Spy"'])
    assert refused.status == 2 and str(home) in refused.err and "Permission denied" in refused.err


@pytest.mark.parametrize("encoding", ["utf-16", "utf-8-sig"])
def test_a_position_as_powershell_writes_it_is_the_same_table(start, run, encoding):
    Path("table.toml").write_text(start.text(), encoding=encoding, newline="\r\n")
    assert json.loads(run("apply", "table.toml", "--json").out)["position"] == start.document()


def test_a_catalog_in_utf_16_can_be_edited(run):
    Path("box.toml").write_text("# mine\nmove = 3\n", encoding="utf-16")
    assert run("cards", "--catalog", "box.toml", "set", "kills", 2).status == 0
    assert OwnersCatalog("dangerous-planet", "box.toml").read().overlay().items() >= {"move": 3, "kills": 2}.items()


def test_an_argument_that_is_not_utf_8_is_refused(run):
    refused = run("cards", "set", "yellow", "Caf\udce9 = advance")
    assert refused.status == 2 and "not UTF-8" in refused.err


def test_a_guessed_colour_is_taken_and_called_a_guess(run):
    ranked = run("crew", "Red", "purple", "--games", 50, "--workers", 1, "--json")
    assert {each["role"] for each in json.loads(ranked.out)["choices"][0]} == {"Weapons Officer", "Soldier", "Spy"}
    assert "our guess" in ranked.err and "purple" not in ranked.err


@driving
def test_a_name_with_a_control_character_is_refused(game, run, code):
    box = OwnersCatalog(game, "reference").read()
    for deck in box.decks:
        text = next(value.text for value in box.listing if value.key == deck)
        refused = run("cards", "--game", game, "set", deck, f"Ca{code}rd = {text}")
        assert refused.status == 2 and not drives(refused), deck


ACCOUNT = """
import sys
from advisor.cli import main
for role in sys.argv[1:]:
    assert main(["cards", "set", f"{role}.actions", "7"]) == 0
"""


def test_two_accounts_that_share_a_data_folder_lose_no_edit_and_leave_no_lock(home, tmp_path):
    roles = ["admiral", "spy", "hacker", "ensign", "janitor", "cyborg", "scholar", "crewman", "soldier", "telepath"]
    accounts = []
    for number in range(2):
        (own := tmp_path / f"account-{number}").mkdir()
        environment = os.environ | dict.fromkeys(("HOME", "USERPROFILE", "TMPDIR"), str(own))
        command = [sys.executable, "-c", ACCOUNT, *roles[number::2]]
        accounts.append(subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL))
    assert [account.wait() for account in accounts] == [0, 0]
    listing = OwnersCatalog("dangerous-planet", None).read().listing
    assert {value.key for value in listing if value.source == "mine"} == {f"{role}.actions" for role in roles}
    assert not list(tmp_path.rglob("*.lock"))


def test_undo_never_takes_back_another_programs_edit_along_with_ours():
    ours, theirs = (OwnersCatalog("dangerous-planet", None) for _ in range(2))
    for owner, key in ((ours, "move"), (theirs, "kills"), (ours, "spy.actions")):
        owner.edit(lambda box, key=key: enter(box, key, "3"))
    OwnersCatalog("dangerous-planet", None).undo()
    assert {value.key for value in ours.read().listing if value.source == "mine"} == {"move", "kills"}


def test_two_programs_both_add_to_a_games_scorecard(practise):
    practise("ok")
    tallies = [LevelTracker(History.open(last_game())) for _ in range(2)]
    advice = advisor.advise(History.open(last_game()).position, simulations=5, threads=1, seed=1)
    for turn, tally in enumerate(tallies, 1):
        tally.add(turn, turn, replace(advice, own_plan=replace(advice.best, actions_lost=2.0)))
    for tally in tallies:
        tally.save()
    assert (scorecards.read(last_game()).turns, scorecards.read(last_game()).actions_lost) == (2, 4)


def test_the_last_game_played_is_resumed_whatever_the_clock_has_done(run):
    paths = []
    for hours_back in range(3):
        run("play", "--practice", typed=["ok"])
        paths.append(last_game())
        os.utime(paths[-1], (moment := time.time() + 86_400 - 3600 * hours_back, moment))
    assert len(set(paths)) == 3 and saved_games() == paths[::-1]
    assert paths[-1].name in "".join(run("play").out.split())
    run("play", paths[1], typed=["ok"])
    assert saved_games() == [paths[1], paths[2], paths[0]]


@pytest.mark.parametrize(("topic", "line"), [("yellow", "One = bugs 1 nest A"), ("kills", "3")])
def test_undo_in_a_walk_takes_back_its_own_answer_alone(run, topic, line):
    owner = OwnersCatalog("dangerous-planet", None)
    walk = Walk(owner.reference, select(owner.reference, topic))
    owner.edit(lambda box: walk.answer(box, line))
    for theirs in (("yellow", "Two = bugs 2 nest B"), ("move", 3)):
        assert run("cards", "set", *theirs).status == 0
    owner.edit(lambda box: walk.answer(box, "undo"))
    assert {value.name or value.key for value in owner.read().listing if value.source == "mine"} == {"Two", "move"}


def test_a_pipe_resumes_the_last_game_of_its_kind_and_passes_over_an_empty_set_up(run):
    run("play", "--practice", "--game", "insecta")
    insecta = last_game()
    run("play", "--practice", "--game", "alien-transmission")
    run("play", "--new", "--game", "insecta", typed=["quit"])
    assert "Resuming" in (said := "".join(run("play", "--game", "insecta").out.split())) and insecta.name in said


def test_an_older_game_that_was_only_looked_at_is_named_in_the_way_to_resume_it(run):
    run("play", "--practice")
    older = last_game()
    run("play", "--practice")
    assert f"{older.name}`resumesit" in "".join(run("play", older, typed=["quit"]).out.split())


def test_a_game_outside_the_data_folder_is_named_in_the_way_to_resume_it(run, tmp_path):
    assert "`advisor play` resumes it" in run("play", "--practice").out
    last_game().rename(tmp_path / "ours.jsonl")
    assert "ours.jsonl`resumesit" in "".join(run("play", "ours.jsonl").out.split())
