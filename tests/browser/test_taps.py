"""Each thing that a player can do on the page, once."""

import re
from itertools import combinations
from math import dist

import pytest
from playwright.sync_api import expect

from tests.browser.player import MAIN, Player
from tests.browser.serving import Server

TABLE = """
[tunnels]
revealed = ["A1", "A2"]
[bugs]
A2f = 2
[alerts]
face_up = ["bugs 1 nest A", "bugs 2 nest B"]
[skills]
face_up = "CES"
[[crew]]
role = "Soldier"
at = "A2n"
[[crew]]
role = "Admiral"
"""
MARKUP = "<img src=x onerror=alert(1)>"


def last_entry(player):
    return player.state()["table"]["log"][-1]["text"]


def test_an_own_move_a_built_card_a_correction_and_the_log(device, tmp_path):
    (file := tmp_path / "table.toml").write_text(TABLE)
    with Server(tmp_path, file) as server:
        player = Player(page := device(server.link)).leave_guesses()
        expect(page.locator('[data-place="A2n"]')).to_have_accessible_name("A2n, Soldier (current, threatened)")
        page.locator('[data-piece="Soldier"]').tap()
        page.locator(".ring.open").first.wait_for()
        player.place("A1n")
        expect(page.locator("[data-step]")).to_have_count(2)  # a walk and a teleport, and nothing else
        expect(page.locator(".rating.good, .rating.poor")).to_have_count(2)
        page.get_by_label("Rate these steps").uncheck()
        player.enter(page.locator('[data-step="teleport A1n"]'))
        player.place("shuttle")
        player.enter(page.locator('[data-step="move shuttle"]'))
        player.place("C1f")
        player.enter(page.locator('[data-step="move C1f"]'))

        player.tap("Something else")
        for name in ("4", "Far", "Offline", "Computers"):
            player.chip(name)
        player.go_on()
        assert last_entry(player) == "tile artifacts 4 far, offline computers"

        page.locator('[data-piece="Bugs"]').tap()
        player.tap("Correct this")
        player.chip("3")
        player.enter("Correct the table")
        assert last_entry(player) == "set bugs A2f 3"
        player.enter("Undo")
        expect(page.locator('[data-place="A2f"]')).to_have_accessible_name("A2f, Bugs: 2")
        expect(page.locator(".checklist")).to_contain_text("Bugs at A2f: 2, in place of 3.")
        player.enter("Redo")

        player.tap("Log")
        player.tap("tile 4 Artifacts on the far space, Computers Offline", exact=False)
        page.locator(".pane .row").tap()
        page.locator('[data-step="tile nothing"]').tap()
        expect(page.get_by_label("What really happened")).to_have_value("tile nothing")
        player.go_on()
        expect(page.locator(".checklist li")).to_contain_text(["C1f: none, in place of 4", "no longer offline"])
        expect(page.locator('[data-piece="Artifacts"]')).to_have_count(0)
        assert last_entry(player) == "set bugs A2f 3"


def test_hints_come_one_by_one_and_the_tutor_holds_back_a_wasted_turn(device, tmp_path):
    (file := tmp_path / "table.toml").write_text(TABLE)
    with Server(tmp_path, file, effort=("--simulations", "300", "--threads", "1", "--seed", "1")) as server:
        player = Player(page := device(server.link)).leave_guesses()
        player.tap("Tutor")
        expect(page.locator(".arrow, .steps")).to_have_count(0)
        player.tap("End the turn")
        player.tap("Think again")
        assert player.state()["table"]["log"] == []
        for count, name in enumerate(("Hint", "Another hint"), 1):
            player.tap(name)
            expect(page.locator(".hints p")).to_have_count(count)
        player.tap("Show the plan")
        expect(page.locator(".steps")).to_be_visible()


def test_a_map_is_drawn_lettered_turned_and_kept(device, server):
    player = Player(page := device(server.link, "phone"))

    def answer():
        return next(each["answer"] for each in player.state()["set_up"]["questions"] if each["key"] == "map")

    player.start("Dangerous Planet", "Join a game")
    player.choose_crew("Spy")
    player.next("Difficulty")
    player.enter("Draw your own")
    player.drag("nestA", 4, 0)
    player.drag("A1f", 0, -6.4)
    assert answer() == "A 3, B 2 from A1"
    expect(page.get_by_text("5 tiles")).to_be_visible()
    assert player.middle("nestB")[0] == pytest.approx(player.middle("A1f")[0], abs=1)
    was = player.middle("nestA")
    player.place("nestA")
    player.enter("This is Nest F")
    assert answer() == "B 3, F 2 from B1" and player.middle("nestF") == pytest.approx(was, abs=1)
    player.place("shuttle")
    player.enter("A new tunnel from here, with tiles: 2")
    spots = [player.middle(place["name"]) for place in player.state()["set_up"]["board"]["places"]]
    assert min(dist(*pair) for pair in combinations(spots, 2)) > 0.9 * dist(*map(player.middle, ("B1n", "B1f")))
    player.enter("Undo")
    for _ in range(3):
        player.arrange(lambda: player.tap("Turn clockwise"))
    player.enter("Undo")
    page.get_by_label("Keep this map under a name").fill("Kitchen table")
    player.start_game()
    player.leave_guesses()

    def lies_so(seeing):
        (x, y), (across, down) = seeing.middle("shuttle"), seeing.middle("nestF")
        return abs(across - x) < 1 and down > y

    assert lies_so(player) and lies_so(Player(device(server.at(player.path))))
    player.tap("Home")
    player.start("Dangerous Planet", "New game")
    player.choose_crew("Spy")
    player.next("Difficulty")
    player.enter("Three trunks")
    player.enter("Kitchen table")
    assert lies_so(player)


def test_a_game_in_progress_is_tapped_in_and_its_turn_is_played_on_the_map(device, server):
    player = Player(page := device(server.link, reduced_motion="no-preference"))

    def ask(prompt):
        player.tap("Answers")
        page.locator(".log").get_by_role("button", name=prompt).first.tap()
        page.locator(".ring.open").first.wait_for()

    player.start("Dangerous Planet", "Join a game")
    player.choose_crew("Spy")
    player.next("Difficulty")
    player.enter("Three trunks")
    ask("Revealed tiles")
    player.place("A1f")
    player.go_on()
    ask("Bugs")
    player.place("A3n")
    player.go_on()
    ask("Bugs")
    player.place("nestC")
    player.start_game()  # which keeps the answer that is open
    player.leave_guesses()
    expect(page.locator('[data-piece="Bugs"]')).to_have_count(2)
    expect(page.locator('[data-place="A1n"]')).to_have_accessible_name("A1n")

    player.tap("More")
    player.tap("Arrange the map")
    before = player.middle("nestA")[1] - player.middle("A4n")[1]
    x, y = player.middle("A5f")
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x, y - 30, steps=2)
    player.arrange(page.mouse.up)
    assert player.middle("nestA")[1] - player.middle("A4n")[1] < before - 20
    player.tap("Done")

    while player.state()["table"]["question"]:
        player.enter("Don't know")
    player.tap("Own move")
    page.locator('[data-step="end"]').tap()
    expect(page.locator(".checklist li")).to_contain_text(["A3n", "nestC"], ignore_case=True)
    expect(page.locator(".arrow.event")).to_have_count(0)  # the moves have been played, and the map is free again
    page.locator(".checklist li button").first.tap()
    expect(page.locator(".arrow.event")).to_have_count(1)


def test_insecta_is_set_up_and_told_its_cards_by_taps(device, server):
    player = Player(device(server.link, "tablet"))
    player.start("Insecta", "New game")
    player.chip("D4")
    player.go_on()
    player.start_game()
    player.leave_guesses().play_on(entries=6)
    assert any("explore" in line["text"] for line in player.state()["table"]["log"])


def test_a_message_keeps_its_symbols_when_it_gains_a_second_place(device, server):
    player = Player(page := device(server.link, "phone"))
    player.start("Alien Transmission", "Practise")
    player.tap("Each", exact=False)
    player.tap("Deal")
    for name in ("Play as Yellow", "Plan", "Own move", "Send…"):
        player.tap(name, exact=name == "Plan")
    page.locator(".chip.symbol").nth(2).tap()
    player.chip("Red")
    player.tap("In two places")
    page.locator("fieldset", has_text="Symbols").last.locator(".chip.symbol").nth(4).tap()
    player.go_on()
    assert re.fullmatch(r"transmit \S+ to red, \S+.*", player.state()["table"]["log"][-1]["text"])


def test_a_turn_by_keyboard_alone(device, tmp_path):
    (file := tmp_path / "table.toml").write_text(TABLE)
    with Server(tmp_path, file) as server:
        player = Player(page := device(server.link, "laptop", has_touch=False))
        page.locator(MAIN).press("Enter")  # leaves the guesses
        page.locator(".plan").wait_for()

        def tab_to(selector):
            page.locator(selector).wait_for()
            for _ in range(60):
                if page.locator(f"{selector}:focus").count():
                    return
                page.keyboard.press("Tab")
            raise AssertionError(f"Tab does not reach {selector}")

        tab_to('[data-place="shuttle"]')
        page.keyboard.press("ArrowRight")
        expect(page.locator('[data-place="C1n"]')).to_be_focused()
        page.keyboard.press("ArrowUp")
        page.keyboard.press("Enter")
        tab_to('[data-step="move A1n"]')
        page.keyboard.press("Enter")
        expect(page.locator(MAIN)).to_be_focused()
        before = player.version
        page.keyboard.press("Enter")
        expect(page.locator(".frame")).not_to_have_attribute("data-version", before)


def test_the_text_of_a_card_stays_text(device, server):
    player = Player(page := device(server.at("/catalog/dangerous-planet")))
    player.tap("Relics")
    page.get_by_label("Add a card of your copy").fill(f"{MARKUP.replace('=', ' ')} = move +1")
    player.tap("Add")
    expect(page.get_by_text("Saved for your next game")).to_be_visible()
    expect(page.locator("body")).to_contain_text("img src x onerror", ignore_case=True)
    page.get_by_label("Add a card of your copy").fill(MARKUP)
    player.tap("Add")
    expect(page.locator(".notice.lasting")).to_be_visible()
    expect(page.locator("img")).to_have_count(0)


def test_a_turned_map_keeps_its_turn_and_no_tiles_meet_when_its_trunk_loses_one(device, server):
    player = Player(device(server.link))
    player.start("Dangerous Planet", "New game")
    player.choose_crew("Admiral", "Soldier")
    player.next("Difficulty")
    player.enter("Two trunks")
    player.arrange(lambda: player.tap("Turn clockwise"))
    player.place("A2n")
    player.arrange(lambda: player.tap("Take this tile away"))
    names = [place["name"] for place in player.state()["set_up"]["board"]["places"]]
    spots = {name: player.middle(name) for name in names}
    assert min(dist(*pair) for pair in combinations(spots.values(), 2)) > 0.6 * dist(spots["A1n"], spots["A1f"])
    assert abs(spots["A1f"][1] - spots["A1n"][1]) > 0.5 * abs(spots["A1f"][0] - spots["A1n"][0])
