"""A whole game of each kind by taps, with no network."""

import json
import os
import subprocess
import sys

from playwright.sync_api import expect

from tests.browser.player import READY, Player
from tests.browser.serving import ADVISOR


def command(home, *arguments, typed=""):
    arguments, environment = [sys.executable, *ADVISOR, *map(str, arguments)], os.environ | {"ADVISOR_HOME": str(home)}
    return subprocess.run(arguments, env=environment, input=typed, capture_output=True, text=True, check=True).stdout


def test_dangerous_planet_outlives_its_tab_and_goes_to_the_command_line_and_back(phone, tmp_path):
    (player := Player(phone.page)).set_up_dangerous_planet()
    player.play_on(6)
    log = player.state()["table"]["log"]
    player.tap("More")
    player.tap("Type an entry")
    phone.page.get_by_label("Entry").fill("half a thought")
    phone.page.wait_for_timeout(500)
    phone.page.close()

    (player := Player(page := phone.tab())).tap("Resume", exact=False)
    player.settle()
    assert player.state()["table"]["log"] == log
    player.tap("More")
    player.tap("Type an entry")
    expect(page.get_by_label("Entry")).to_have_value("half a thought")
    player.tap("Close")
    while not player.state()["table"]["deciding"]:
        player.follow()
    log = player.state()["table"]["log"]
    player.tap("Home")
    with page.expect_download() as download:
        player.tap("Save a backup", exact=False)
    home, back = tmp_path / "home", tmp_path / "back.zip"
    assert json.loads(command(home, "restore", download.value.path(), "--yes", "--json"))["saved"]
    command(home, "play", *home.glob("games/*.jsonl"), "--simulations", 8, typed="set hull 3\n")
    command(home, "backup", back)

    player.tap("Open a file", exact=False)
    page.locator("[type=file]").set_input_files(back)
    expect(page.get_by_text("It has gone further than yours")).to_be_visible()
    player.tap("Save")
    player.settle()
    *earlier, last = player.state()["table"]["log"]
    assert earlier == log and "hull" in last["text"]
    player.play_on()
    player.tap("Review the game")
    page.locator(".chart").first.wait_for(timeout=180_000)


def test_insecta_in_practice(phone):
    (player := Player(page := phone.page)).start("Insecta", "Practise")
    player.tap("Deal")
    page.locator(".world").wait_for()
    page.goto(page.url)  # as a bookmark would
    player.tap("Hint")
    expect(page.locator(".hints")).to_be_visible()
    player.tap("Plan")
    player.play_on()
    expect(page.locator(".result")).to_contain_text("You ")


def test_alien_transmission_with_one_phone_passed_round(phone):
    (player := Player(page := phone.page)).set_up_a_seat_each()
    while (now := player.state())["table"]["result"] == "playing":
        awaited = now["table"]["awaited"]
        if now["seat"] and now["seat"] not in awaited:
            if is_hurried := now["table"]["turn"] == 1:
                player.tap("More")
                player.tap("Type an entry")
                page.get_by_label("Entry").fill("my secret")
                player.tap("Close")
            player.tap(f"Hide, and pass to {awaited[0].title()}")
            expect(page.get_by_text("had begun and not entered")).to_have_count(int(is_hurried))
            assert "my secret" not in page.content()
            expect(page.get_by_role("heading", name="Seats")).to_be_visible()
            expect(page.locator(".panel.you")).to_have_count(0)
        elif not now["seat"]:
            if now["table"]["turn"] == 1:
                player.tap("More")
                player.tap("Share this position")
                expect(page.get_by_text("Take a seat first")).to_be_visible()
                player.tap("Close")
            player.tap(f"Play as {awaited[0]}", exact=False)
            page.locator(READY).first.wait_for()
        else:
            player.follow()
    expect(page.locator(".result")).to_contain_text("You ")
