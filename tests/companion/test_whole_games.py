import json
import subprocess
import sys

import pytest

from advisor.games import GAMES


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.long
def test_a_whole_game_needs_no_terminal_and_takes_one_of_two_racing_entries(game, pytestconfig):
    """In a process of its own, since the tests have imported Rich."""
    command = [sys.executable, "-m", "tests.companion.racing", game]
    done = subprocess.run(command, cwd=pytestconfig.rootpath, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    outcome = json.loads(done.stdout)
    assert outcome["loaded"] == []
    assert outcome["result"] in ("won", "lost") and outcome["events"] > 0
    assert outcome["taken"] == [1] * outcome["entries"]
