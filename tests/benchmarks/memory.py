"""The server's memory at default thinking: ``python -m tests.benchmarks.memory``. Linux only.

It opens games of each kind, and waits for the advice of each. Then one game is played on from the terminal while its
page is open, and at last that game is reviewed while another thinks for longer than usual.
"""

import argparse
import os
import re
import subprocess
import sys
import time
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx

from advisor.games import GAMES

ADVISOR = str(Path(sys.executable).with_name("advisor"))


def megabytes(process, key):
    return int(re.search(rf"{key}:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text())[1]) // 1024


def wait_for_advice(page, game):
    """Returns whether the game is still being played."""
    for _ in range(600):
        table = page.get(game).json()["table"]
        if table["advice"] or not table["deciding"] or table["question"]:
            return table["result"] == "playing"
        time.sleep(0.1)
    raise TimeoutError(f"{game} got no advice")


def measure(server, page, games, entries):
    def start(game):
        return "/api/games/" + page.post("/api/games", json={"game": game, "mode": "practice"}).json()["name"]

    def report(stage):
        print(f"{stage}: {megabytes(server, 'VmRSS')} MB, at most {megabytes(server, 'VmHWM')} MB so far", flush=True)

    for kind in islice(cycle(GAMES), games):
        wait_for_advice(page, start(kind))
    report(f"{games} games opened")
    game = start("dangerous-planet")
    for _ in range(entries):
        game = game if wait_for_advice(page, game) else start("dangerous-planet")
        version, file = page.get(game).json()["version"], f"{os.environ['ADVISOR_HOME']}/games/{game[11:]}.jsonl"
        subprocess.run([ADVISOR, "play", file, "--simulations", "50"], input=b"ok\n", capture_output=True, check=True)
        assert page.get(game).json()["version"] > version
    report(f"{entries} entries from the terminal")
    wait_for_advice(page, other := start("dangerous-planet"))
    for _ in range(100):
        if page.get(f"{game}/review").json()["progress"] == 1:
            break
        page.post(f"{other}/thought", json={})
    report("A review beside a long think")
    for _ in range(4):  # which closes the idle games. These wait for their set-up, and so do not think
        page.post("/api/games", json={"game": "insecta", "mode": "new"})
    report("Those games closed")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=50)
    parser.add_argument("--entries", type=int, default=100)
    options = parser.parse_args()
    with TemporaryDirectory() as home:
        os.environ["ADVISOR_HOME"] = home
        with subprocess.Popen(
            [ADVISOR, "serve", "--port", "0", "--no-open"], stdout=subprocess.PIPE, text=True
        ) as server:
            try:
                link = server.stdout.readline().strip()
                with httpx.Client(base_url=link.partition("/?")[0], timeout=60) as page:
                    page.get(link)
                    measure(server, page, options.games, options.entries)
            finally:
                server.terminate()


if __name__ == "__main__":
    main()
