import io
import json
import shlex
import sys

import pytest

from advisor.cli import main


class Shell:
    """Runs command lines in this process, for an owner with a data folder of their own."""

    def __init__(self, capsys, monkeypatch, home):
        self.capsys, self.monkeypatch = capsys, monkeypatch
        self.file = home / "catalogs" / "dangerous-planet.toml"
        monkeypatch.setenv("ADVISOR_HOME", str(home))

    def run(self, line, status=0, stdin=""):
        self.monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        got = main(shlex.split(line)[1:])
        out, err = self.capsys.readouterr()
        assert got == status, err
        return err if status else out

    def cards(self, line, **options):
        return self.run(f"advisor cards {line}", **options)

    def mine(self, options=""):
        values = json.loads(self.cards(f"--json {options}"))["values"]
        return sorted((each["key"], each["text"], each["copies"]) for each in values if each["source"] == "mine")

    def write(self, content):
        self.file.parent.mkdir(parents=True, exist_ok=True)
        self.file.write_bytes(content.encode() if isinstance(content, str) else content)


@pytest.fixture
def shell(capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    return Shell(capsys, monkeypatch, tmp_path / "home")
