from contextlib import ExitStack
from pathlib import Path

import pytest

from advisor.companion.opening import Request, open_game
from advisor.companion.session import Session
from advisor.search.budget import Budget

SAMPLE = Path(__file__).parents[2] / "positions" / "dangerous-planet" / "middle-two-fronts.toml"
QUICK = Budget(simulations=30, threads=1, seed=1)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("ADVISOR_HOME", str(tmp_path / "home"))


@pytest.fixture
def open_session():
    """A session on a sample position, or on whatever is requested."""
    with ExitStack() as sessions:

        def opened(request=None, effort=QUICK, **options):
            history, _ = open_game(request or Request(str(SAMPLE), catalog="reference"), 1)
            return sessions.enter_context(Session(history, effort, "reference", **options))

        yield opened
