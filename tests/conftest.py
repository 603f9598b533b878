import signal

import pytest

from advisor.games import GAMES


def pytest_configure():
    """A shell starts background jobs with Ctrl-C ignored, and the processes that we interrupt would inherit that."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="module")
def levee():
    """The tutorial's game is registered, for the tests of one file."""
    from tests.levee import REGISTRATION, build

    build()
    with pytest.MonkeyPatch.context() as patch:
        for name, path in REGISTRATION.items():
            patch.setitem(GAMES, name, path)
        yield
