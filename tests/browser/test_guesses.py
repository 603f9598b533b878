"""The guesses come before the first advice."""

from playwright.sync_api import expect

from tests.browser.player import Player
from tests.browser.serving import Server

TABLE = """
tunnels = { revealed = ["A1", "A2"] }
skills = { face_up = "CES" }
alerts = { face_up = ["bugs 1 nest A", "bugs 2 nest B"] }
[[crew]]
role = "Admiral"
tools = ["jump pack"]
[[crew]]
role = "Scholar"
"""


def test_each_is_confirmed_retyped_or_dropped_and_a_step_names_an_open_one(device, tmp_path):
    (file := tmp_path / "table.toml").write_text(TABLE)
    with Server(tmp_path, file) as server:
        player = Player(page := device(server.link, "phone"))
        expect(page.locator(".guesses")).to_contain_text("Admiral: The Computers give 1 more Skill.")
        expect(page.locator(".plan")).to_have_count(0)
        assert page.evaluate("[...document.querySelectorAll('html, .pane')].every(e => e.scrollWidth <= e.clientWidth)")
        expect(page.get_by_role("button", name="Drop move distance")).to_have_count(0)
        player.enter("Confirm cost of healing")
        player.enter("Drop Scholar's ability")
        expect(page.locator(".row.dropped")).to_have_count(1)
        player.enter("Undo")
        expect(page.locator(".row.dropped")).to_have_count(0)

        player.tap("Retype Admiral's ability")
        (field := page.get_by_label("Admiral's ability, as printed")).fill("wobble")
        player.tap("Keep", exact=False)
        expect(page.locator(".read-back")).to_contain_text("wobble")
        expect(field).to_have_value("wobble")
        field.fill("kill +1")
        expect(page.locator(".read-back")).to_have_text("Read as: An action kills 1 more Bug.")
        player.enter("Confirm Admiral's ability")  # which keeps what was typed, as the big button does
        expect(page.locator(".guesses")).to_contain_text("Admiral: An action kills 1 more Bug.")
        expect(page.locator(".row.confirmed")).to_have_count(2)

        player.enter("Play with")
        page.reload()
        page.locator(".plan").wait_for()
        player.place("A1f")
        expect(page.locator('[data-step="move A1f"]')).to_contain_text("(if a move is 2 spaces: our guess)")
        player.tap("More")
        player.tap("Check our guesses")
        player.enter("Confirm the rest")
        player.tap("Play")
        player.place("A1f")
        expect(page.locator('[data-step="move A1f"]')).not_to_contain_text("our guess")
