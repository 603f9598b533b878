"""A table in a hurry, on two devices. The log must hold just what was confirmed, and no draft may vanish unsaid.

``HURRIED_ROUNDS=10 HURRIED_SEED=3 pytest tests/browser/test_hurried_table.py`` makes a longer run.
"""

import os
from random import Random

import pytest
from playwright.sync_api import expect

from tests.browser.player import MAIN, SEND, Player
from tests.browser.serving import Server

ROUNDS, SEED = (int(os.environ.get(f"HURRIED_{name}", 1)) for name in ("ROUNDS", "SEED"))
# For each game: its first answer, and a count that can be corrected.
GAMES = {
    "Dangerous Planet": (("Admiral", "Soldier"), "Hull"),
    "Insecta": (("D4",), "Meat"),
    "Alien Transmission": (("All seats, with no secrets",), "Ships"),
}
# When each finger came down, and what the button under it stood for.
RECORDER = """addEventListener("pointerdown", event =>
    window.pressed = [...window.pressed ?? [], [Date.now(), event.target.closest("button")?.dataset.key]], true)"""
AT_ONCE = 440  # milliseconds; a machine that stalls for longer has made two taps of one


class Table:
    def __init__(self, server, device, random):
        self.server, self.random = server, random
        self.first, self.second = (Player(device(server.link, settling=True)) for _ in range(2))
        for player in (self.first, self.second):
            player.page.add_init_script(RECORDER)

    def log(self):
        return [line["text"] for line in self.first.state()["table"]["log"]]

    def in_step(self):
        version = self.first.state()["version"]
        for player in (self.first, self.second):
            player.page.locator(f'.frame[data-version="{version}"][aria-busy="false"]').wait_for()
            expect(player.page.locator(".trouble")).to_be_empty()

    def aim(self, player, target=None):
        """Where a finger would land on a button that enters something."""
        if target is None:
            buttons = player.page.locator(f'.question:not([data-key]) .offer:not([data-step*="?"]), {MAIN}')
            buttons.first.wait_for()
            target = buttons.nth(self.random.randrange(buttons.count()))
        target.tap(trial=True)
        player.page.evaluate("window.pressed = []")
        box = target.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def tap_twice(self, taps, gap):
        """Returns what was under each finger, and whether the second came in time to be a slip."""
        (first, here), (second, there) = taps
        first.page.touchscreen.tap(*here)
        first.page.wait_for_timeout(gap)
        second.page.touchscreen.tap(*there)
        second.page.wait_for_timeout(100)
        for player in (first, second):
            player.settle()
        pressed = [each for player in dict.fromkeys((first, second)) for each in player.page.evaluate("pressed")]
        return [key for _, key in pressed], pressed[1][0] - pressed[0][0] < AT_ONCE * (1 if first is second else 2)

    # What hurried players do

    def double_tap(self):
        before, spot = self.log(), self.aim(self.first)
        keys, is_slip = self.tap_twice([(self.first, spot)] * 2, self.random.randint(40, 300))
        added = self.log()[len(before) :]
        assert added == keys[:1] if is_slip else set(added) <= set(keys)

    def both_tap(self):
        before, taps = self.log(), [(player, self.aim(player)) for player in (self.first, self.second)]
        keys, is_slip = self.tap_twice(taps, self.random.randint(100, 500))
        added = self.log()[len(before) :]
        assert len(added) == 1 or not is_slip
        assert set(added) <= set(keys)
        if is_slip and keys[1] and self.second.page.evaluate("pressed[0][1]") != "Thinking…":
            assert any(player.page.locator(".notice").count() for player in (self.first, self.second))

    def double_undo(self):
        before, spot = self.log(), self.aim(self.first, self.first.page.get_by_role("button", name="Undo"))
        _, is_slip = self.tap_twice([(self.first, spot)] * 2, self.random.randint(40, 300))
        assert self.log() == before[:-1] or not is_slip
        expect(self.second.page.locator(".checklist")).to_contain_text("Undone")

    def correct_through(self, label, mishap):
        page = self.first.page
        page.locator(".item", has_text=label).locator("visible=true").first.tap()
        self.first.tap("Correct this")
        page.locator(".chip.count").first.wait_for()
        others = page.locator('.chip.count[aria-pressed="false"]').all_text_contents()
        self.first.chip(count := self.random.choice([each for each in others if each in "234"]))
        said = page.locator(SEND).text_content()
        mishap(
            lambda: (
                page.locator(".item", has_text=label).locator("visible=true").first.tap(),
                self.first.tap("Correct this"),
            )
        )
        self.in_step()
        expect(page.locator(SEND)).to_have_text(said)
        before = self.log()
        page.locator(SEND).tap()
        expect(page.locator(SEND).or_(page.locator(".notice.lasting"))).not_to_have_text([said])
        self.first.settle()
        added = self.log()[len(before) :]
        if added:
            assert len(added) == 1 and added[0].startswith("set ") and added[0].endswith(f" {count}")
        else:  # the other device's entry has had the same effect
            expect(page.locator(".notice.lasting")).to_contain_text("as it is")
            self.first.tap("Start this again")
            self.first.tap("Close")

    def type_a_card(self, is_overtaken):
        while not (question := self.first.state()["table"]["question"]) or not question["offers"]:
            if not self.first.follow():
                return
            self.in_step()
        step = self.random.choice([each["text"] for each in question["offers"] if "?" not in each["text"]])
        before, typed = self.log(), step.partition(" ")[2]
        self.first.tap("Something else")
        self.first.page.get_by_label("Type it as it is printed").fill(typed)
        if is_overtaken:
            self.second.follow()
            expect(self.first.page.locator(".notice.lasting", has_text="put aside")).to_contain_text(typed)
        else:
            self.first.go_on()
            assert self.log() == [*before, step]

    # Mishaps. Each is given the way to open the form again.

    def back(self, reopen):
        self.first.page.go_back()
        expect(self.first.page.locator(SEND)).to_have_count(0)
        reopen()

    def reload(self, _=None):
        self.first.page.reload()

    def another_entry(self, _):
        self.second.follow()

    def dropped_connection(self, _=None):
        page = self.first.page
        page.context.set_offline(True)
        page.locator(SEND).tap()
        expect(page.locator(".notice.lasting")).to_contain_text("did not answer")
        page.context.set_offline(False)

    def restart(self, _=None):
        self.server.kill()
        expect(self.first.page.locator(".trouble")).to_contain_text("No connection")
        self.server.start_again()
        expect(self.first.page.locator(".trouble")).to_be_empty()


def set_up(table, title, first_answer):
    first, second = table.first, table.second
    first.start(title, "New game")
    for chip in first_answer:
        first.chip(chip)
    said = first.page.locator(SEND).text_content()
    for mishap in table.random.sample([table.reload, table.restart, table.dropped_connection], 3):
        mishap()
        expect(first.page.locator(SEND)).to_have_text(said)
    assert not [*table.server.home.glob("games/*.jsonl")]
    _, is_slip = table.tap_twice([(first, table.aim(first, first.page.locator(SEND)))] * 2, 150)
    answered = {each["screen"] for each in first.state()["set_up"]["questions"] if each["answer"] is not None}
    assert len(answered) == 1 or not is_slip

    second.page.goto(first.page.url)
    first.page.locator('.pane .chip[aria-pressed="false"]').first.tap()
    said = first.page.locator(SEND).text_content()
    second.go_on()
    table.in_step()
    expect(first.page.locator(SEND)).to_have_text(said)
    second.start_game()
    expect(first.page.locator(".notice.lasting")).to_contain_text("put aside")
    first.leave_guesses()


@pytest.mark.parametrize("title", GAMES)
def test_a_hurried_table(device, tmp_path, title):
    (first_answer, count), random = GAMES[title], Random(f"{SEED} {title}")
    with Server(tmp_path) as server:
        set_up(table := Table(server, device, random), title, first_answer)
        table.in_step()
        table.first.play_on(entries=2)
        mishaps = (table.back, table.reload, table.another_entry, table.dropped_connection, table.restart)
        deeds = [(table.double_tap,), (table.double_tap,), (table.both_tap,), (table.both_tap,), (table.double_undo,)]
        deeds += [(table.type_a_card, False), (table.type_a_card, True)]
        deeds += [(table.correct_through, count, mishap) for mishap in mishaps]
        for deed, *arguments in (each for _ in range(ROUNDS) for each in random.sample(deeds, len(deeds))):
            table.in_step()
            if table.first.state()["table"]["result"] != "playing":
                break
            deed(*arguments)
