import os
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import pytest

from advisor.cli import main

ROOT = Path(__file__).parents[2]


class Run(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def sample():
    return lambda name: str(ROOT / "positions" / "dangerous-planet" / f"{name}.toml")


@pytest.fixture
def command(capsys):
    """Runs a command in this process, on the reference catalog unless it names another."""

    def run(name, *arguments):
        status = main([name, "--catalog", "reference", *map(str, arguments)])
        return Run(status, *capsys.readouterr())

    return run


@pytest.fixture
def process():
    """Starts a command in a fresh process, in the same way."""

    def start(name, *arguments, env=None, **streams):
        program = "import sys; from advisor.cli import main; sys.exit(main())"
        return subprocess.Popen(
            [sys.executable, "-c", program, name, "--catalog", "reference", *map(str, arguments)],
            cwd=ROOT,
            env=os.environ | (env or {}),
            **dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE) | streams,
        )

    return start
