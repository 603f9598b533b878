"""The app's figures, in Chromium: ``python -m tests.benchmarks.app [PART...]``, after ``make app``. Linux only.

size     what a first visit fetches, gzipped
speed    its simulations a second, in slices, as a share of the native build's on one thread
memory   the most that the page's process holds through a game of each kind and its review, at default thinking
start    the time to the home screen and to a resumed game on a later visit, also with a quarter of the processor
"""

import gzip
import os
import re
import shutil
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from threading import Event, Thread

from playwright.sync_api import sync_playwright

from advisor.games import GAMES
from advisor.search.trials import mean_of
from app.build import seal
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
PLAY_ALONE = """
Object.assign(localStorage, {settle: 0, game: "GAME", "advice in practice": "plan"});
const ways = ['[data-key^="Practise"]', '[data-key="Deal"]', ".dock [data-main]", '.dock [href$="review"]'];
setInterval(() => (document.querySelector(".chart") ? fetch("done") : document.querySelector(ways)?.click()), 500);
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
    """On a first visit. The page plays by itself, since a browser that is driven keeps all that it has fetched."""
    for game in GAMES:
        with TemporaryDirectory() as folder:
            site = shutil.copytree(hosting.SITE, Path(folder, "site"))
            with (site / "static/js/main.js").open("a") as script:
                script.write(PLAY_ALONE.replace("GAME", game))
            seal(site)
            host, most = hosting.Host(site), 0
            options = [
                "--headless",
                "--no-sandbox",
                "--disable-gpu",
                "--window-size=390,664",
                "--remote-debugging-port=0",
            ]
            command = ["chromium", *options, f"--user-data-dir={folder}/profile", host.link]
            with subprocess.Popen(command, stderr=subprocess.DEVNULL, start_new_session=True) as browser:
                while f"{hosting.PREFIX}/done" not in host.asked:
                    most = max(most, *private(browser.pid))
                    time.sleep(0.2)
                os.killpg(browser.pid, signal.SIGKILL)
            print(f"{game}: {most / 1e6:.0f} MB", flush=True)


def private(group):
    """The bytes that each page's process has to itself."""
    yield 0
    for pid in subprocess.run(["pgrep", "-g", str(group), "-f", "type=renderer"], capture_output=True).stdout.split():
        with suppress(OSError, TypeError):  # it has just ended
            yield 1024 * int(re.search(r"RssAnon:\s*(\d+)", Path(f"/proc/{int(pid)}/status").read_text())[1])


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
