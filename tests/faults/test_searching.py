"""Seeds and signals."""

import json
import os
import signal
import subprocess
import sys
import threading
from pathlib import Path

import pytest

import advisor
from advisor.games import GAMES

ADVISE_ALL = """
import json, advisor, advisor.games
positions = {game: advisor.new(game, seed=1, catalog="reference") for game in advisor.games.GAMES}
plans = {game: advisor.advise(each, simulations=400, threads=2, seed=3).plans for game, each in positions.items()}
print(json.dumps({game: [positions[game].text(), repr(plans[game])] for game in plans}))
"""


def test_fresh_processes_deal_and_advise_every_game_alike_on_two_threads():
    def output(hash_seed):
        env, root = os.environ | {"PYTHONHASHSEED": hash_seed}, Path(__file__).parents[2]
        return json.loads(subprocess.check_output([sys.executable, "-c", ADVISE_ALL], env=env, cwd=root))

    first = output("1")
    assert [*first] == [*GAMES]
    assert first == output("2")


def test_ctrl_c_ends_the_compiled_search_with_the_best_plan_so_far(start):
    presser = threading.Timer(0, signal.raise_signal, [signal.SIGINT])  # from outside the thread that waits
    advice = advisor.advise(start, seconds=60, threads=2, on_progress=lambda _: presser.ident or presser.start())
    assert advice.seconds < 50  # it did not just run out of time
    if not presser.ident:
        pytest.skip("this game is solved before Ctrl-C could be pressed")
    assert advice.interrupted
    assert start.apply(*advice.best.steps) != start
