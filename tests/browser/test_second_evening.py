"""Setting up, a rematch and joining take few taps, and games can be deleted and brought back."""

import re

from playwright.sync_api import expect

from tests.browser.player import CREW, Player
from tests.browser.serving import Server


def own_map(player):
    """Of 27 tiles, with three forks. Every Nest has to be given another letter than it was drawn with."""
    player.enter("Draw your own")
    for place, across, down in (
        ("nestA", 10, 0),
        ("A3f", 3, -8),
        ("shuttle", 2, 15),
        ("C3f", 8.4, 0),
        ("shuttle", -13.3, 0),
        ("E2f", 0, -10.4),
    ):
        player.drag(place, across, down)
    expect(player.page.get_by_text("27 tiles")).to_be_visible()
    for nest, letter in zip("ABCDE", "BCDEF", strict=True):
        player.place(f"nest{nest}")
        player.enter(f"This is Nest {letter}")
    player.go_on()


def test_a_new_game_on_a_map_of_ones_own_and_its_rematch(device, tmp_path):
    with Server(tmp_path) as server:
        player = Player(page := device(server.link, "phone"))
        player.start("Dangerous Planet", "New game")
        player.choose_crew(*CREW)
        player.next("Difficulty")
        own_map(player)
        player.deal()
        places, taps = player.state()["table"]["board"]["places"], player.taps.pop(0)
        page.goto(server.link)
        player.start("Dangerous Planet", "Rematch")
        player.deal()
        print(f"A new game took {taps} taps, and its rematch {player.taps[0]}")
        assert taps <= 70 and player.taps[0] <= 40
        assert player.state()["table"]["board"]["places"] == places


def test_joining_a_game_in_its_middle(device, tmp_path):
    """The table is that of middle-two-fronts.toml. A number that is picked from a list takes two taps."""
    with Server(tmp_path) as server:
        player = Player(page := device(server.link, "phone"))

        def pick(label, number):
            page.get_by_label(f"{label}: more").select_option(str(number))
            player.taps[0] += 2

        def on_the_board(question, *taps):
            page.locator(".pane").get_by_role("heading", name=question).wait_for()
            page.locator(".ring.open").first.wait_for()
            for each in taps:
                (player.place if re.fullmatch("[A-F][0-9][nf]|nest.", each) else player.chip)(each)
            player.go_on()

        player.start("Dangerous Planet", "Join a game")
        player.choose_crew(*CREW)
        player.next("Difficulty")
        player.next("Map")
        player.chip("3", "Hull markers")
        player.chip("2", "Swarm")
        pick("Artifacts collected", 7)
        pick("Alerts left", 20)
        player.go_on()
        player.next("Anomalies and Relics", "Bigger-hand")
        player.next("Face-up Skills", "Engineering", "Science", "Tactical")
        player.chip("4 Bugs to Nest C", "The next Alert")
        player.chip("Comm System Offline", "The one after it")
        player.go_on()
        on_the_board("Revealed tiles", "B5n", "C4n", "E4n")
        on_the_board("Bugs", "E1f", "4", "C3f", "2", "B6n", "3", "nestF", "2")
        on_the_board("Artifacts in the tunnels", "B5n", "2")
        on_the_board("Devices", "Zapper", "C2f")
        on_the_board("Admiral", "Command", "Engineering", "Tactical")
        on_the_board("Scholar", "E4n", "Science", "Alien Language", "Probe")
        on_the_board("Chief Engineer", "C4f", "Engineering", "Engineering")
        on_the_board("Soldier", "A3f", "Command", "Command", "Science", "Science")
        player.chip("Chief Engineer", "Injured")
        player.chip("Soldier", "Whose turn")
        player.start_game()
        player.leave_guesses()
        board = player.state()["table"]["board"]
        print(f"Joining took {player.taps[0]} taps")
        assert player.taps[0] <= 80 and board["heading"] == "Soldier's turn: 4 actions left"
        assert len(board["pieces"]) == 10 and sum("face-down" not in each["marks"] for each in board["places"]) == 39


def test_a_game_is_deleted_and_brought_back_and_an_unanswered_set_up_leaves_nothing(device, tmp_path):
    with Server(tmp_path) as server:
        player = Player(page := device(server.link, "phone"))
        player.start("Insecta", "New game")
        page.go_back()
        player.start("Insecta", "Practise")
        player.tap("Deal")
        player.settle()
        page.go_back()
        expect(page.locator(".resume")).to_contain_text("Insecta practice")
        (saved,) = tmp_path.glob("games/*.jsonl")
        player.tap("Delete", exact=False)
        expect(page.locator(".saved")).to_contain_text("Deleted")
        expect(page.locator(".resume")).to_have_count(0)
        assert not saved.exists()
        page.reload()
        page.get_by_text("Deleted games").tap()
        player.tap("Restore")
        player.tap("Resume")
        player.settle()
        assert saved.exists()


def test_back_shows_the_games_as_they_are_now(device, tmp_path):
    with Server(tmp_path) as server:
        player = Player(page := device(server.link, "phone"))
        for games in range(1, 5):
            player.start("Insecta", "Practise")
            player.tap("Deal")
            player.settle()
            page.go_back()
            expect(page.locator(".saved li")).to_have_count(games)


def test_new_game_leads_back_to_a_first_answer_that_was_begun(device, tmp_path):
    with Server(tmp_path) as server:
        player = Player(page := device(server.link, "phone"))
        player.start("Dangerous Planet", "New game")
        player.tap("Spy")
        player.tap("Home")
        player.start("Dangerous Planet", "New game")
        expect(page.locator(".dock [data-sends]")).to_contain_text("Spy")


def test_a_double_tap_does_not_reach_what_lay_under_a_message(device, server):
    player = Player(page := device(server.link, "phone", settling=True))
    player.start("Dangerous Planet", "Practise")
    player.tap("Deal")
    player.tap("Redo")
    (cross := page.get_by_role("button", name="Dismiss")).tap(trial=True)
    box = cross.bounding_box()
    page.evaluate("document.body.addEventListener('click', () => (window.clicks = (window.clicks ?? 0) + 1))")
    page.mouse.dblclick(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    expect(page.get_by_text("A second tap so soon does nothing.")).to_be_visible()
    assert page.evaluate("clicks") == 1
