"""A walk through every screen of the page. It yields each one's name while the page shows it."""

from tests.browser.player import MAIN, Player
from tests.browser.serving import ROOT

POSITION = ROOT / "positions/dangerous-planet/middle-two-fronts.toml"  # which the server must be started with


def tour(page, server):
    player = Player(page)
    for part in (in_play, home_and_catalog, set_up, practice, insecta, alien):
        page.goto(server.link if part is in_play else server.at("/"))
        yield from part(page, player)


def in_play(page, player):
    player.tap("Retype Admiral's ability")
    yield "guesses"
    player.tap("Cancel")
    player.leave_guesses()
    page.locator(MAIN).wait_for()
    yield "plan"
    player.tap("More")
    player.tap("The game plan")
    page.get_by_text("This is drawn from quick games").wait_for()
    yield "game-plan"
    player.tap("Close")
    page.locator('[data-plan="1"]').tap()
    yield "alternative"
    player.tap("Why?")
    page.locator(".pane h3").first.wait_for()
    yield "why"
    page.locator(".piece:has(.turn)").tap()
    page.locator("[data-steps], [data-step]").first.wait_for()
    yield "own-move"
    player.tap("Correct this")
    player.chip("Tactical")
    yield "correction"
    player.tap("Start this again")
    player.tap("Close")
    page.locator('[data-plan="0"]').tap()
    while (player.state()["table"]["question"] or {}).get("key") != "alert":
        player.follow()
    page.locator(".checklist li button").first.tap()
    yield "reveal"
    player.tap("Something else")
    player.chip("3")
    player.chip("B")
    yield "builder"
    player.tap("Start this again")
    player.tap("Close")
    while player.state()["table"]["question"]:
        player.follow()
    player.tap("Own move")
    player.enter(page.locator('[data-step="end"]'))  # a mistake, for the review
    player.play_on(entries=4)
    player.enter("Undo")
    yield "undone"
    player.enter("Redo")
    player.tap("Log")
    yield "log"
    page.locator(".log .row").first.tap()
    yield "amend"
    page.locator(".pane .row").first.tap()
    page.locator(".pane :is([data-step], [data-steps])").first.wait_for()
    yield "amend-step"
    player.tap("More")
    yield "menu"
    player.tap("Add a device")
    page.get_by_text("Let phones in", exact=True).wait_for()
    yield "invitation"
    player.tap("More")
    player.tap("Review this game")
    page.locator(".chart").first.wait_for()
    player.tap("The next entry")
    page.get_by_text("entry 1:").wait_for()
    yield "review"
    page.locator(".pane .row").first.tap()
    player.tap("The better plan")
    yield "mistake"


def home_and_catalog(page, player):
    page.locator(".saved").wait_for()
    yield "home"
    player.tap("Catalog", exact=False)
    page.locator(".row").first.tap()
    yield "catalog"


def set_up(page, player):
    player.start("Dangerous Planet", "New game")
    for role in ("Admiral", "Scholar", "Soldier"):
        player.tap(role)
    yield "crew"
    player.go_on()
    page.get_by_text("Variants", exact=True).wait_for()
    yield "difficulty"
    player.go_on()
    page.get_by_text("Mirror").wait_for()
    player.place("nestB")
    yield "map"
    player.go_on()
    player.next("Face-up Skills")
    for skill in ("Command", "Science", "Science"):
        player.chip(skill)
    yield "hand"
    player.tap("Home")
    player.start("Dangerous Planet", "Join a game")
    player.choose_crew("Admiral", "Soldier")
    player.next("Difficulty")
    player.next("Map")
    page.get_by_text("Hull markers").wait_for()
    yield "joining"
    player.tap("Answers")
    yield "answers"
    page.locator('.log [data-key="bugs"]').tap()
    page.locator(".ring.open").first.wait_for()
    for place, many in (("A3n", "2"), ("nestC", "4")):
        player.place(place)
        player.chip(many)
    yield "piles"


def practice(page, player):
    player.start("Dangerous Planet", "Practise")
    page.get_by_text("Difficulty").wait_for()
    yield "deal"
    player.tap("Deal")
    while page.locator(".pane [data-step]").first.wait_for() or not player.state()["table"]["turn"]:
        player.enter(page.locator(".pane [data-step]").first)
    player.tap("Hint")
    player.tap("Another hint")
    page.locator(".hints p").nth(1).wait_for()
    yield "practice"


def insecta(page, player):
    player.start("Insecta", "Practise")
    player.tap("Deal")
    player.tap("Plan")
    player.play_on(entries=24)
    page.locator(MAIN).wait_for()
    yield "insecta"
    player.tap("skull")
    covered = (place for place in player.state()["table"]["board"]["places"] if not place["details"].get("terrain"))
    player.place(max(covered, key=lambda place: len(place["details"]["reasons"]))["name"])
    page.locator(".bars").wait_for()
    yield "proofs"


def alien(page, player):
    player.start("Alien Transmission", "Practise")
    player.tap("Each", exact=False)
    player.tap("Deal")
    page.get_by_text("Play as Yellow").wait_for()
    yield "seats"
    player.tap("Play as Yellow", exact=False)
    player.tap("Plan")
    page.locator(MAIN).wait_for()
    yield "lookout"
    player.tap("Own move")
    player.tap("Send…")
    page.locator(".chip.symbol").nth(2).tap()
    yield "message"
    player.tap("Home")
    player.start("Alien Transmission", "Practise")
    player.tap("Red")
    player.tap("Deal")
    player.play_on(entries=4)
    page.locator(MAIN).wait_for()
    yield "receiver"
    page.locator(".message .symbol").locator("visible=true").first.tap()
    player.tap("Correct this")
    player.chip("Pandemic")
    yield "meaning"
    player.go_on()
    player.play_on()
    yield "ending"
