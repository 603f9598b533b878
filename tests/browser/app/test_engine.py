"""The engine in WebAssembly is the native one, to the bit, and thinks in slices."""

from playwright.sync_api import expect

from advisor.arena.bench import bench_positions, signature
from advisor.games import GAMES
from tests.browser.app.hosting import copy_positions, python
from tests.browser.player import Player

SIGNATURES = """
from advisor.arena.bench import bench_positions, signature
from advisor.games import GAMES
[signature(bench_positions(game, "reference")) for game in GAMES]
"""
UNIMPORTABLE = """
import importlib, pkgutil, advisor
lacking = set()
for module in pkgutil.walk_packages(advisor.__path__, "advisor."):
    try:
        module.name.startswith("advisor.arena.") or importlib.import_module(module.name)
    except ImportError as error:
        lacking.add(error.name.split(".")[0])
sorted(lacking)
"""
HIDE = """hidden => {
    Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
    document.dispatchEvent(new Event("visibilitychange"));
}"""


def test_the_bench_signatures_are_the_native_ones(phone):
    copy_positions(phone.page)
    assert python(phone.page, "from advisor.ext.network.weights import KERNELS\n[*KERNELS]") == ["wasm", "portable"]
    assert python(phone.page, SIGNATURES) == [signature(bench_positions(game, "reference")) for game in GAMES]


def test_all_that_is_left_out_is_for_the_server_the_terminal_or_the_arena(phone):
    theirs = {"ifaddr", "jinja2", "multiprocessing", "segno", "starlette", "typer", "uvicorn"}
    assert set(python(phone.page, UNIMPORTABLE)) <= theirs


def think_for(phone, seconds):
    phone.context.add_init_script(f"""localStorage.budget = '{{"seconds": {seconds}, "seed": 1}}'""")
    phone.page.reload()
    (player := Player(phone.page)).start("Insecta", "Practise")
    player.tap("Deal")
    return player


def test_taps_are_answered_in_the_middle_of_a_long_thought(phone):
    player = think_for(phone, 3600)
    for _ in range(3):
        player.page.locator(".ring.open").first.wait_for()
        table = player.state()["table"]
        assert table["advice"] is None
        player.place(path := next(place["name"] for place in table["board"]["places"] if "open" in place["marks"]))
        player.enter(player.page.locator(f'[data-step="explore {path}"]'))
        player.enter("Undo")


def test_thinking_rests_while_the_page_is_hidden(phone):
    player = think_for(phone, 2)
    player.tap("Plan")
    player.page.evaluate(HIDE, True)
    player.page.wait_for_timeout(8000)
    expect(player.page.get_by_role("button", name="Thinking…")).to_be_visible()
    player.page.evaluate(HIDE, False)
    expect(player.page.get_by_role("button", name="Follow the plan")).to_be_visible()
