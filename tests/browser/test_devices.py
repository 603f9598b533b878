"""Several pages on one game, through races, a dropped connection and a server that is killed."""

import pytest
from playwright.sync_api import expect

from tests.browser.player import MAIN, Player
from tests.browser.serving import Server
from tests.browser.tour import POSITION


@pytest.fixture
def table(tmp_path, device):
    """A server of its own, and two players who both see its first plan."""
    with Server(tmp_path, POSITION) as server:
        players = [Player(device(server.link, size)) for size in ("tablet", "phone")]
        players[0].leave_guesses()
        for player in players:
            player.page.locator(".plan").wait_for()
            player.page.locator(MAIN).wait_for()
        yield server, *players


def log_of(player):
    return [line["spoken"] or line["text"] for line in player.state()["table"]["log"]]


def test_of_two_taps_at_once_one_is_taken_and_the_other_is_told(table):
    _, first, second = table
    held = []
    second.page.route("**/entries", lambda route: held.append(route))
    second.tap("Own move")
    second.page.locator('[data-step="end"]').tap()
    first.enter(first.page.locator(MAIN))
    held[0].continue_()
    (taken,) = log_of(first)
    expect(second.page.locator(".notice.lasting")).to_contain_text(
        f'yours was not made. The last entry is now "{taken}"'
    )
    assert second.version == first.version and len(log_of(second)) == 1


def test_a_correction_is_put_aside_when_another_device_changes_the_same_hand(table):
    _, first, second = table
    first.page.locator(".piece:has(.turn)").tap()
    first.tap("Correct this")
    first.chip("Tactical")
    second.enter(second.page.locator(MAIN))  # which spends the Science
    expect(first.page.locator(".notice.lasting")).to_contain_text("has changed meanwhile")
    expect(first.page.locator("[data-sends]")).to_be_disabled()


def test_the_checklist_outlives_a_restart_and_a_correction_until_it_is_ticked_off(table):
    server, player, _ = table
    page, checklist = player.page, player.page.locator(".checklist")

    def correct(hull):
        page.locator(".tracks").get_by_role("button", name="Hull").tap()
        player.tap("Correct this")
        player.chip(hull)
        player.go_on()

    player.enter(page.locator(MAIN))
    lines = checklist.locator("li").all_text_contents()
    correct("2")
    assert lines and checklist.locator("li").all_text_contents() == lines
    server.kill()
    expect(page.locator(".trouble")).to_contain_text("No connection")
    server.start_again()
    expect(page.locator(".trouble")).to_be_empty()
    assert checklist.locator("li").all_text_contents() == lines
    player.tap("Done")
    correct("1")
    expect(checklist).to_have_count(0)


def test_a_page_says_when_it_is_cut_off_and_then_catches_up(table):
    _, first, second = table
    second.page.context.set_offline(True)
    expect(second.page.locator(".trouble")).to_contain_text("No connection")
    first.play_on(entries=2)
    second.page.context.set_offline(False)
    expect(second.page.locator(".frame")).to_have_attribute("data-version", first.version)
    expect(second.page.locator(".trouble")).to_be_empty()


def test_no_entry_that_was_shown_is_lost_when_the_server_is_killed(table):
    server, first, second = table
    for _ in range(2):
        first.play_on(entries=2)
        first.tap("Log")
        shown = first.page.locator(".log .what").all_text_contents()[::-1]
        first.tap("Back to the turn")
        server.kill()
        expect(second.page.locator(".trouble")).to_contain_text("No connection")
        server.start_again()
        for player in (first, second):
            expect(player.page.locator(".trouble")).to_be_empty()
        assert log_of(second) == shown
    second.follow()
    expect(first.page.locator(".frame")).to_have_attribute("data-version", second.version)


def test_opening_reloading_and_closing_a_page_changes_nothing(table, device):
    server, first, second = table
    (saved,) = (server.home / "games").glob("*.jsonl")
    first.follow()
    before = saved.read_bytes()
    first.page.reload()
    second.page.close()
    assert Player(device(server.link)).version == first.version
    assert saved.read_bytes() == before
