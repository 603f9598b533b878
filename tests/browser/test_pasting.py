from playwright.sync_api import expect

from tests.browser.serving import Server

TEXT = "Red Alerts\nBreach: The Shuttle takes 1 damage.\nQuake: Destroy <img src> tiles.\nAdd 1 Bgu to Nest B.\n2a"


def test_a_box_is_pasted_proofread_saved_and_taken_back(device, tmp_path):
    with Server(tmp_path) as server:
        page = device(server.at("/catalog/dangerous-planet"), "phone")
        box, rows, file = page.get_by_label("Paste your whole box"), page.locator(".proof"), tmp_path / "catalogs"

        def tap(name, within=page):
            within.get_by_role("button", name=name).click()

        box.fill("Red Alerts")
        tap("Read it")
        expect(page.locator(".notice.lasting")).to_contain_text("no cards")
        expect(box).to_have_value("Red Alerts")
        box.fill(TEXT)
        tap("Read it")
        expect(rows.first).to_contain_text("<img src>")
        page.go_back()
        page.reload()
        expect(box).to_have_value(TEXT)
        tap("Read it")
        tap("Mend", rows.nth(1))
        rows.nth(1).get_by_role("textbox").fill("Add 1 Bug to Nest B.")
        tap("Read again")
        expect(rows.nth(1)).to_contain_text("Add 1 Bug in Nest B")
        tap("Mend", rows.last)
        rows.last.get_by_role("textbox").fill("Add 3 Bugs")
        tap("The text")
        box.fill(TEXT.replace("Bgu", "Bugg"))
        tap("Read it")
        expect(page.locator(".notice.lasting")).to_contain_text('put aside: "Add 1 Bug to Nest B."')
        expect(rows.last.get_by_role("textbox")).to_have_value("Add 3 Bugs")
        tap("Cancel")
        tap("By hand", rows.first)
        tap("As pasted")
        expect(rows.first).to_contain_text("<img src>")
        tap("Mend", rows.nth(1))
        rows.nth(1).get_by_role("textbox").fill("Add 1 Bug to Nest B.")
        tap("Read again")
        tap("Mend", rows.last)
        rows.last.get_by_label("Deck").select_option("orange")
        expect(rows.last.locator("small").first).to_have_text("Orange")
        tap("Leave out", rows.last)
        expect(rows.last).to_contain_text("Left out")
        page.reload()
        tap("By hand", rows.first)
        assert page.evaluate("document.documentElement.scrollWidth") <= 390 and not file.exists()
        tap("Save 3")
        expect(page.get_by_text("Saved for your next game.")).to_be_visible()
        assert "Quake = by hand" in (file / "dangerous-planet.toml").read_text()
        tap("Undo")
        expect(page.locator(".saving")).to_contain_text("as it was before")
        assert "Quake" not in (file / "dangerous-planet.toml").read_text()
