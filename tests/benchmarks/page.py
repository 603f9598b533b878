"""The page's two figures, in Chromium against a server on 127.0.0.1.

python -m tests.benchmarks.page taps [GAMES]       the taps of a turn, when the advice is followed at a real table
python -m tests.benchmarks.page latency [TAPS]     how soon a tap is answered, with 7 pages open and the search running
"""

import sys
from itertools import cycle, islice
from statistics import mean, median, quantiles
from tempfile import TemporaryDirectory

from tests.browser.player import Player
from tests.browser.serving import Server, chromium, open_page
from tests.browser.tour import POSITION

PAGES = 7
# In milliseconds from the tap: until the page holds the new table, and until the frame that draws it has been made.
STOPWATCH = """() => {
    window.times = [];
    let tapped;
    addEventListener("click", (event) => (tapped = event.timeStamp), true);
    new MutationObserver(([change]) => {
        if (change.oldValue === change.target.dataset.version) return;
        const [began, answered] = [tapped, performance.now()];
        requestAnimationFrame(() => setTimeout(() => times.push([answered - began, performance.now() - began])));
    }).observe(document.querySelector(".frame"), {attributeFilter: ["data-version"], attributeOldValue: true});
}"""


def taps(browser, home, games=4):
    """Whole games of Dangerous Planet on Normal. Each card comes as often as the reference catalog has it."""
    for building in (False, True):
        counts = []
        for seed in range(games):
            with Server(home, effort=("--simulations", "100", "--threads", "1", "--seed", str(seed))) as server:
                player = Player(open_page(browser, server.link), building, seed)
                player.set_up_dangerous_planet()
                player.play_on()
                player.page.context.close()
            counts += [count for turn, count in player.taps.items() if turn]
        cards = "the usual cards built by hand" if building else "every card on offer"
        spread = f"mean {mean(counts):.1f}, nine in ten at most {quantiles(counts, n=10)[-1]:.0f}"
        print(f"With {cards}: a median of {median(counts):g} taps ({spread}), in {len(counts)} turns of {games} games")


def latency(browser, home, count=100):
    """Every tap is an entry, which is saved and starts a search of 30 s on the usual number of threads."""
    with Server(home, POSITION, effort=("--seconds", "30")) as server:
        player, *others = (Player(open_page(browser, server.link, "phone")) for _ in range(PAGES))
        page = player.page
        player.tap("Hints")
        player.leave_guesses()
        page.evaluate(STOPWATCH)
        for name in islice(cycle(("Teleport", "Undo", "Redo", "Undo")), count):
            if name == "Teleport":
                page.wait_for_timeout(500)  # until the board has stopped moving
                player.place("A1n")
            page.wait_for_timeout(500)  # a player's pace, in which the other pages draw and the search gets going
            player.enter(page.locator('[data-step="teleport A1n"]') if name == "Teleport" else name)
        page.wait_for_function(f"() => times.length === {count}")
        assert {other.version for other in others} == {player.version}
        for what, times in zip(("Answered", "Drawn"), zip(*page.evaluate("times"), strict=True), strict=True):
            slow = f"95 in 100 within {quantiles(times, n=20)[-1]:.0f} ms, the slowest {max(times):.0f} ms"
            print(f"{what} in a median of {median(times):.0f} ms ({slow}), over {count} taps with {PAGES} pages")


if __name__ == "__main__":
    with chromium() as started, TemporaryDirectory() as folder:
        {"taps": taps, "latency": latency}[sys.argv[1]](started, folder, *map(int, sys.argv[2:]))
