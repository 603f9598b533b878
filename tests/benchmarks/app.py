"""The app's figures, in Chromium: ``python -m tests.benchmarks.app [PART...]``, after ``make app``. Linux only.

size     what a first visit fetches, gzipped
speed    its simulations a second, in slices, as a share of the native build's on one thread
memory   the most that the page's process holds through a game of each kind and its review, at default thinking
start    the time to the home screen and to a resumed game on a later visit, also with a quarter of the processor
"""

import gzip
import os
import re
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from threading import Event, Thread

from playwright.sync_api import sync_playwright

from advisor.games import GAMES, get_game
from advisor.search.trials import mean_of
from tests.browser.app import hosting
from tests.browser.player import MAIN, Player

RATE = """
from time import perf_counter
from advisor.arena.bench import bench_positions
from advisor.base import scheduling
from advisor.search import Analysis

def rate(game, at):
    def think():
        positions = bench_positions(game, "reference")
        analysis, began = Analysis(positions[at % len(positions)], threads=1, seed=at), perf_counter()
        analysis.think(seconds=2)
        return analysis.simulations / (perf_counter() - began)
    return scheduling.current.lane("bench").submit(think).result()
"""
ROUNDS = 10
PERIOD = 0.02  # seconds


def size(visit):
    total = sum(len(gzip.compress(path.read_bytes())) for path in hosting.SITE.rglob("*") if path.is_file())
    print(f"{total / 1e6:.1f} MB gzipped")


def speed(visit):
    exec(RATE, native := {})
    with visit() as (phone, _):
        (page := phone.tab()).locator(".games").wait_for()
        hosting.copy_positions(page)
        hosting.python(page, RATE + "0")
        for game in GAMES:
            pairs = [(hosting.python(page, f"rate({game!r}, {at})"), native["rate"](game, at)) for at in range(ROUNDS)]
            share = mean_of([app / own for app, own in pairs])
            rates = " against ".join(f"{median(each):,.0f}" for each in zip(*pairs, strict=True))
            print(f"{game}: {share.value:.2f} ± {2.26 * share.error:.2f} ({rates})")


def memory(visit):
    def private(group):
        pages = subprocess.run(["pgrep", "-g", str(group), "-f", "type=renderer"], capture_output=True, text=True)
        statuses = (Path(f"/proc/{pid}/status").read_text() for pid in pages.stdout.split())
        return max(int(re.search(r"RssAnon:\s*(\d+)", each)[1]) for each in statuses) * 1024

    for game in GAMES:
        with visit({}) as (phone, group):
            (player := Player(page := phone.tab())).start(get_game(game).title, "Practise")
            player.tap("Plan")
            player.tap("Deal")
            most = 0
            while player.follow():
                most = max(most, private(group))
            player.tap("Review the game")
            began = time.monotonic()
            while not page.locator(".chart").count():
                most = max(most, private(group))
                page.wait_for_timeout(500)
            print(f"{game}: {most / 1e6:.0f} MB, and the review took {time.monotonic() - began:.0f} s", flush=True)


@contextmanager
def slowed(group, times):
    """The browser's own throttle leaves workers alone, so all its processes are stopped for a part of the time."""

    def interrupt():
        while times > 1 and not done.wait(PERIOD / times):
            os.killpg(group, signal.SIGSTOP)
            time.sleep(PERIOD - PERIOD / times)
            os.killpg(group, signal.SIGCONT)

    done = Event()
    (thread := Thread(target=interrupt)).start()
    try:
        yield
    finally:
        done.set()
        thread.join()


def start(visit):
    """The game is one of Dangerous Planet with 30 entries, and "Resume" is tapped as soon as it is there."""
    with visit() as (phone, _):
        (player := Player(page := phone.tab())).set_up_dangerous_planet()
        player.play_on(30)
        while not player.state()["table"]["deciding"]:
            player.follow()
        page.locator(MAIN).wait_for()
    for times in (1, 4):
        taken = []
        for _ in range(ROUNDS):
            with visit({}) as (phone, group), slowed(group, times):
                page = phone.tab()
                moment = "selector => document.querySelector(selector) && performance.now() / 1000"
                home = page.wait_for_function(moment, arg=".resume").json_value()
                page.evaluate("document.querySelector('.resume').click()")
                taken.append((home, page.wait_for_function(moment, arg=".world").json_value()))
        for name, each in zip(("home", "game"), zip(*taken, strict=True), strict=True):
            print(f"slowed {times} times, {name}: {median(each):.2f} s ({min(each):.2f} to {max(each):.2f})")


def main(parts):
    host = hosting.Host()
    with sync_playwright() as playwright:
        for part in parts:
            with TemporaryDirectory() as profile:

                @contextmanager
                def visit(budget=hosting.QUICK, profile=profile):
                    with hosting.phone(playwright, profile, host.link, budget) as phone:
                        yield phone, os.getpgid(int(subprocess.check_output(["pgrep", "-of", profile])))

                {"size": size, "speed": speed, "memory": memory, "start": start}[part](visit)


if __name__ == "__main__":
    main(sys.argv[1:] or ["size", "speed", "memory", "start"])
