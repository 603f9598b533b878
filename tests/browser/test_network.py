"""``--lan``, with a second loopback address in the place of the network's."""

from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.browser.player import Player
from tests.browser.serving import Server

LAN = ("--lan", "--address", "127.0.0.2")
HIDE = """hidden => {
    Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
    document.dispatchEvent(new Event("visibilitychange"));
}"""


def test_the_link_a_phone_that_sleeps_and_one_that_vanishes(device, tmp_path):
    with Server(tmp_path, *LAN) as server:
        table = Player(device(server.link.replace("127.0.0.2", "127.0.0.1")))
        table.set_up_a_seat_each()
        table.tap("More")
        table.tap("Add a device")
        link = table.page.locator(".pane code").text_content()
        table.tap("Close")
        assert urlsplit(link).hostname == "127.0.0.2"
        scanner = device(link, "phone")  # its "Open in Safari" passes the address on, and no cookie
        scanner.get_by_text("Play as Yellow").wait_for()
        yellow, red, blue = (Player(device(scanner.url, "phone")) for _ in range(3))
        for seat, phone in (("yellow", yellow), ("red", red), ("blue", blue)):
            phone.tap(f"Play as {seat}", exact=False)
            expect(phone.page.locator("h1")).to_contain_text("You are")

        red.page.evaluate(HIDE, True)
        yellow.page.locator(".offer").first.wait_for()
        yellow.follow()
        assert red.version != yellow.version
        red.page.evaluate(HIDE, False)
        expect(red.page.locator(".frame")).to_have_attribute("data-version", yellow.version)
        expect(red.page.locator("h1")).to_contain_text("You are Red")

        yellow.page.route("**/api/**", lambda route: route.abort())  # its stream stays open, as a dead phone's does
        expect(table.page.locator(".seat").first).to_contain_text("its device is away", timeout=20_000)
        expect(table.page.locator(".seat", has_text="Ask for Red")).to_contain_text("on another device")
        table.tap("Ask for Yellow", exact=False)
        red.tap("Agree")
        expect(table.page.locator(".request")).to_contain_text("Waiting for Blue")
        expect(table.page.locator(".threat.panel")).to_have_count(0)
        blue.tap("Agree")
        expect(table.page.locator("h1")).to_contain_text("You are Yellow")
        yellow.page.unroute("**/api/**")
        said = "A new device took Yellow's seat, and Red and Blue agreed."
        for player in (yellow, red):
            expect(player.page.locator(".notices")).to_contain_text(said, timeout=20_000)
        blue.tap("Log")
        expect(blue.page.locator(".log")).to_contain_text(said)
