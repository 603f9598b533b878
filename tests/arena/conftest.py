import json
from typing import NamedTuple

import pytest

from advisor.cli import main


class Run(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    """Runs a command line in this process, for an owner with no catalog. Further arguments are not split."""
    monkeypatch.setenv("ADVISOR_HOME", str(tmp_path / "home"))
    return lambda line, *more: Run(main([*line.split(), *map(str, more)]), *capsys.readouterr())
