import io
import sys

import pytest

from advisor.cli import main
from advisor.games import get_game


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("ADVISOR_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("COLUMNS", "200")


@pytest.fixture
def table():
    """A position from the keys of a file. Planets are ``p5="2 fortified"``."""

    def read(catalog="reference", **keys):
        planets = {key[1:]: keys.pop(key) for key in list(keys) if key[1:].isdecimal()}
        return get_game("alien-transmission").read({"planets": planets} | keys, catalog)

    return read


@pytest.fixture
def run(capsys, monkeypatch):
    """A command's status, and all that it prints with single spaces."""

    def command(*arguments, typed=""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(typed.encode()))))
        status = main(list(map(str, arguments)))
        return status, " ".join("".join(capsys.readouterr()).split())

    return command
