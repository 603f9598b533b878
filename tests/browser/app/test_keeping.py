"""Nothing is lost: two tabs, a store that is full or refused, an update, and what comes in by a link."""

import shutil

from playwright.sync_api import expect

from app.build import seal
from tests.browser.app import hosting
from tests.browser.player import MAIN, Player


def practise(page, entries=2):
    (player := Player(page)).start("Insecta", "Practise")
    player.tap("Deal")
    player.tap("Plan")
    player.play_on(entries)
    page.locator(MAIN).wait_for()
    return player


def log(player):
    return [line["text"] for line in player.state()["table"]["log"]]


def test_a_tab_that_is_behind_enters_nothing_and_catches_up(phone):
    first = practise(phone.page)
    second = Player(phone.tab(f"#{first.path}"))
    second.play_on(2)
    played = log(second)
    first.page.locator(MAIN).dispatch_event("click")  # with no focus, which would bring it up to date first
    expect(first.page.locator(".notice")).to_contain_text("Another entry came first")
    assert log(first) == played
    first.follow()
    assert log(second) == log(first) != played


def test_an_entry_that_finds_no_room_is_not_shown_and_a_backup_can_still_be_saved(phone):
    player = practise(page := phone.page)
    before = log(player)
    page.evaluate("""() => {
        window.put = IDBObjectStore.prototype.put;
        IDBObjectStore.prototype.put = () => { throw new DOMException("", "QuotaExceededError"); };
    }""")
    player.touch(page.locator(MAIN))
    expect(page.locator(".notice")).to_contain_text("no room left")
    assert log(player) == before
    player.tap("Home")
    with page.expect_download():
        player.tap("Save a backup", exact=False)
    page.evaluate("() => { IDBObjectStore.prototype.put = window.put; }")
    player.tap("Resume", exact=False)
    player.follow()
    page.reload()
    assert log(player)[:-1] == before


def test_a_browser_that_stores_nothing_is_told_so(phone):
    phone.page.add_init_script('IDBFactory.prototype.open = () => { throw new DOMException("", "SecurityError"); }')
    phone.page.reload()
    expect(phone.page.get_by_role("alert")).to_contain_text("does not let the advisor store")


def test_an_update_waits_for_the_next_start_and_a_broken_one_never_comes(playwright, tmp_path):
    host = hosting.Host(site := shutil.copytree(hosting.SITE, tmp_path / "site"))
    look = """async () => {
        const known = await (await navigator.serviceWorker.ready).update();
        while (known.installing) await new Promise(done => setTimeout(done, 50));
        return Boolean(known.waiting);
    }"""

    def publish(text):
        (site / "licences.txt").write_text(text)
        seal(site)

    with hosting.phone(playwright, tmp_path / "profile", host.link) as phone:
        player = practise(page := phone.tab())
        built = page.locator("body").get_attribute("data-built")
        publish("half uploaded")
        (site / "licences.txt").write_text("half")
        assert not page.evaluate(look)
        page.wait_for_timeout(1000)  # a host tells a file's age in whole seconds
        publish("newer")
        assert page.evaluate(look)
        with phone.tab() as other:
            other.locator(".resume").wait_for()
        player.play_on(1)
        expect(page.locator("body")).to_have_attribute("data-built", built)
        played = log(player)
        host.cut_off()
        page.reload()
        expect(page.locator("body")).not_to_have_attribute("data-built", built)
        player.settle()
        assert log(player) == played and len(page.evaluate("caches.keys()")) == 1


def test_a_box_and_a_position_go_to_another_phone_as_links(phone, playwright, tmp_path):
    player = practise(page := phone.page)
    player.tap("More")
    player.tap("Share this position")
    position, board = page.get_by_label("The link").input_value(), player.state()["table"]["board"]["pieces"]
    page.goto(f"{phone.link}#/catalog/dangerous-planet")
    page.get_by_label("Paste your whole box").fill("Red Alerts\nBreach: The Shuttle takes 1 damage.")
    player.tap("Read it")
    player.tap("Save 1")
    with page.expect_download():
        player.tap("Save a backup")
    player.tap("Share my box")
    box = page.get_by_label("The link").input_value()

    host = hosting.Host()
    with hosting.phone(playwright, tmp_path / "other", host.link) as other:
        friend = Player(page := other.tab(box.removeprefix(phone.link)[:-9]))
        expect(page.get_by_text("damaged or cut short")).to_be_visible()
        page.get_by_label("Or paste a shared link").fill(box)
        friend.tap("Open it")
        expect(page.get_by_text("Breach")).to_be_visible()
        assert hosting.python(page, "import os\nos.path.exists('/data/catalogs')") is False
        friend.tap("Save")
        page.locator(".games").wait_for()
        assert "Breach" in hosting.python(page, "open('/data/catalogs/dangerous-planet.toml').read()")
        page.goto(host.link + position.removeprefix(phone.link))
        friend.tap("Play from here")
        page.locator(MAIN).wait_for()
        assert friend.state()["table"]["board"]["pieces"] == board
    host.cut_off()
