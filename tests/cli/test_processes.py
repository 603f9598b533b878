"""What only a real process shows: encodings, signals, pipes, terminals and start-up."""

import json
import os
import signal
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.long

QUICK = ("--simulations", 200, "--seed", 3)
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and terminals")


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
def test_every_command_works_in_a_narrow_encoding(process, sample, encoding):
    file = sample("middle-two-fronts")
    commands = [("advise", file, *QUICK), ("show", file), ("moves", file), ("apply", file, "end"), ("new",)]
    for arguments in commands:
        run = process(*arguments, env={"PYTHONIOENCODING": encoding})
        out, err = run.communicate()
        assert (run.returncode, err) == (0, b"")
        assert out and out.isascii()
    run = process("show", "\N{SNOWMAN}.toml", env={"PYTHONIOENCODING": encoding})
    assert b"\\u2603.toml" in run.communicate()[1]
    assert run.returncode == 2


def test_fresh_processes_give_identical_advice(process, sample):
    def advice(hash_seed):
        arguments = ("advise", sample("middle-two-fronts"), *QUICK, "--threads", 2, "--json")
        return json.loads(process(*arguments, env={"PYTHONHASHSEED": hash_seed}).communicate()[0]) | {"seconds": 0}

    assert advice("1") == advice("2")


@posix_only
def test_a_terminal_gets_a_progress_bar_and_ctrl_c_the_best_plan_so_far(process, sample):
    screen, terminal = os.openpty()
    run = process(
        "advise", sample("middle-two-fronts"), "--seconds", 60, "--json", stderr=terminal, env={"TERM": "xterm"}
    )
    os.close(terminal)
    shown = b""
    while b" 1%" not in shown and b" 2%" not in shown:
        shown += os.read(screen, 4096)
    run.send_signal(signal.SIGINT)
    advice = json.loads(run.communicate()[0])
    os.close(screen)
    assert b"Thinking" in shown
    assert run.returncode == 0
    assert advice["interrupted"] and advice["plans"][0]["steps"]


def test_ctrl_c_outside_a_search_is_quiet(command, monkeypatch):
    def interrupt(*_, **__):
        raise KeyboardInterrupt

    monkeypatch.setattr("advisor.load", interrupt)
    status, out, err = command("show", "-")
    assert (status, out, err.strip()) == (130, "", "")


@posix_only
@pytest.mark.parametrize("name", ["show", "moves", "apply"])
def test_a_closed_pipe_is_quiet(process, sample, name):
    reader, writer = os.pipe()
    os.close(reader)
    run = process(name, sample("middle-two-fronts"), stdout=writer)
    os.close(writer)
    assert run.communicate()[1] == b""
    assert run.returncode == 1


def test_advise_imports_nothing_heavy(process, sample):
    run = process("advise", sample("middle-two-fronts"), *QUICK, env={"PYTHONPROFILEIMPORTTIME": "1"})
    imported = {line.rpartition("|")[2].strip() for line in run.communicate()[1].decode().splitlines()}
    assert "rich.console" in imported
    assert not imported & {"numpy", "tomlkit", "rapidfuzz", "prompt_toolkit"}


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
@pytest.mark.parametrize("name", ["show", "apply"])
def test_a_full_disk_is_a_message(process, sample, name):
    with Path("/dev/full").open("wb") as full:
        run = process(name, sample("middle-two-fronts"), stdout=full)
    assert run.communicate()[1] == b"error: No space left on device\n" and run.returncode == 1


@posix_only
@pytest.mark.parametrize(("closed", "message"), [(0, b"crew"), (1, b"standard output is closed"), (2, b"")])
def test_a_closed_stream_gives_no_traceback(process, closed, message):
    run = process("show", "-", preexec_fn=lambda: os.close(closed))
    out, err = run.communicate()
    assert (run.returncode, out) == (2, b"") and message in err and b"Traceback" not in err
