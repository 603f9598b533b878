"""A whole game of each kind, by taps alone."""

from statistics import median

from playwright.sync_api import expect

from tests.browser.player import MAIN, READY, Player
from tests.browser.serving import Server

MOST_TAPS = 5  # the median of a turn


def test_dangerous_planet_from_its_set_up_to_a_second_try(device, server):
    player = Player(page := device(server.link))
    player.set_up_dangerous_planet()
    while player.state()["table"]["turn"] < 2 or player.state()["table"]["question"]:
        player.follow()
    player.tap("Own move")
    player.enter(page.locator('[data-step="end"]'))  # a wasted turn, for the review to find
    player.play_on()
    expect(page.locator(".result")).to_contain_text("You ")
    assert median(player.taps[turn] for turn in player.taps if turn) <= MOST_TAPS

    player.tap("Review the game")
    page.get_by_role("button", name="Turn 2").first.tap(timeout=120_000)
    expect(page.locator(".steps li").first).to_have_text("End the turn")
    player.tap("The better plan")
    expect(page.locator(".steps li").first).not_to_have_text("End the turn")
    player.tap("Try this again")
    expect(page.get_by_role("heading", level=1)).to_contain_text("Practice")
    expect(page.get_by_text("Your move")).to_be_visible()


def test_insecta_in_practice_on_a_phone(device, server):
    player = Player(page := device(server.link, "phone"))
    player.start("Insecta", "Practise")
    player.tap("Deal")
    page.locator(".ring.open").first.wait_for()
    places = player.state()["table"]["board"]["places"]
    player.place(path := next(place["name"] for place in places if "open" in place["marks"]))
    player.enter(page.locator(f'[data-step="explore {path}"]'))
    player.tap("Plan")
    player.play_on()
    expect(page.locator(".result")).to_contain_text("You ")


def test_alien_transmission_with_a_seat_on_each_phone(device, server):
    table = Player(device(server.link))
    table.set_up_a_seat_each()
    phones = {seat: Player(device(server.at(table.path), "phone")) for seat in ("yellow", "red", "blue", "green")}
    for seat, phone in phones.items():
        phone.tap(f"Play as {seat}", exact=False)
    phones["yellow"].page.locator(".offer").first.wait_for()
    phones["yellow"].follow()
    threat = phones["yellow"].page.locator(".at-hand .threat")
    expect(threat).to_be_visible()
    expect(phones["red"].page.locator(".threat.panel")).to_have_count(0)
    while (now := table.state())["table"]["result"] == "playing":
        phone = phones[now["table"]["awaited"][0]]
        phone.page.locator(f'.frame[data-version="{now["version"]}"]').locator(READY).first.wait_for()
        phone.follow()
    for player in (table, *phones.values()):
        expect(player.page.locator(".result")).to_contain_text("You ")
        expect(player.page.locator(MAIN)).to_have_count(0)


def test_the_tutorials_game_with_no_painter_of_its_own(device, tmp_path):
    with Server(tmp_path, program=("-m", "tests.levee")) as server:
        player = Player(page := device(server.link, "phone"))
        player.start("Levee", "New game")
        player.start_game()
        player.play_on()
        expect(page.locator(".result")).to_contain_text("You ")
        assert player.state()["table"]["turn"] > 2
