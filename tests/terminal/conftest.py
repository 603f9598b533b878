import io
import sys
from contextlib import nullcontext
from pathlib import Path
from typing import NamedTuple

import pytest

import advisor
from advisor.cli import main
from advisor.companion.saved.history import History
from advisor.companion.saved.log import last_game

SAMPLES = Path(__file__).parents[2] / "positions" / "dangerous-planet"
QUICK = ("--simulations", "60", "--threads", "1", "--seed", "1")


class Sitting(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def text(self):
        """The output without its line breaks and padding."""
        return " ".join(self.out.split())

    @property
    def history(self):
        return History.open(last_game())

    @property
    def position(self):
        return self.history.position


class Typist:
    """A keyboard with someone at it."""

    interactive = True

    def __init__(self, lines):
        self.lines = iter(lines)

    def read(self, prompt, completions=(), status=None):
        if (line := next(self.lines, None)) is None:
            raise EOFError
        print(prompt + line)
        return line

    def offer(self, line, cursor):
        print(f"(offered: {line[:cursor]}|{line[cursor:]})")

    def peek(self):
        return None

    def forget(self):
        pass


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("ADVISOR_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("COLUMNS", "80")
    return tmp_path / "home"


@pytest.fixture
def sample():
    return lambda name="middle-two-fronts": str(SAMPLES / f"{name}.toml")


@pytest.fixture
def start(sample):
    return advisor.load(sample(), catalog="reference")


@pytest.fixture
def play(capsys, monkeypatch):
    """Runs `advisor play` with these entries piped in, or typed."""

    def run(*entries, arguments=(), typed=False, effort=QUICK):
        with monkeypatch.context() as patch:
            data = b"".join(each if isinstance(each, bytes) else f"{each}\n".encode() for each in entries)
            patch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
            if typed:
                patch.setattr("advisor.terminal.keyboard.open_keyboard", lambda: nullcontext(Typist(entries)))
            status = main(["play", *effort, *map(str, arguments)])
        return Sitting(status, *capsys.readouterr())

    return run


@pytest.fixture
def sit(play, sample):
    """`play` from a sample position."""
    return lambda *entries, name="middle-two-fronts", **more: play(*entries, arguments=[sample(name)], **more)


@pytest.fixture
def review(capsys):
    return lambda *arguments: Sitting(main(["review", *QUICK, *map(str, arguments)]), *capsys.readouterr())
