"""The faults of ``docs/developers/faults.md`` that can be tried on any game, through the protocols alone."""

import io
import sys
from typing import NamedTuple

import pytest

import advisor
from advisor.cli import main
from advisor.games import GAMES
from advisor.games.insecta import engines

QUICK = ("--simulations", 20, "--threads", 1, "--seed", 1)


class Run(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("ADVISOR_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.setattr("advisor.coaching.coming_round.SIMULATIONS", 1)
    for sweeps in ("deduction.SWEEPS", "engines.SHOWN_SWEEPS", "engines.SEARCH_SWEEPS"):
        monkeypatch.setattr(f"advisor.games.insecta.{sweeps}", 100)
    return tmp_path / "home"


@pytest.fixture(autouse=True, scope="module")
def forget_rough_odds():
    yield
    engines.belief.cache_clear()
    engines.informed.cache_clear()


@pytest.fixture(params=GAMES)
def game(request):
    return request.param


@pytest.fixture
def start(game):
    return advisor.new(game, seed=1, catalog="reference")


@pytest.fixture
def run(monkeypatch):
    """Runs a command, with strict streams in this encoding. One that searches does so briefly."""

    def command(*arguments, typed=(), encoding="utf-8"):
        out, err = (io.TextIOWrapper(io.BytesIO(), encoding, write_through=True) for _ in range(2))
        with monkeypatch.context() as patch:
            patch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO("\n".join(typed).encode()), encoding))
            patch.setattr(sys, "stdout", out)
            patch.setattr(sys, "stderr", err)
            status = main(list(map(str, [*arguments, *QUICK * (arguments[0] in ("advise", "play", "review"))])))
        return Run(status, *(stream.buffer.getvalue().decode(encoding, "replace") for stream in (out, err)))

    return command


@pytest.fixture
def practise(game, run):
    """Begins a practice game with these entries."""
    return lambda *typed: run("play", "--practice", "--game", game, typed=typed)
