"""A player who only taps, and counts the taps."""

import re
from collections import Counter
from random import Random
from urllib.parse import urlsplit

MAIN = '.dock .primary[data-key="main"]:not([aria-disabled])'
READY = f"{MAIN}, .offer, .result"
BUILT = re.compile(r"alert bugs (\d) nest (\w)|tile artifacts (\d) (near|far)")


class Player:
    def __init__(self, page, building=False, seed=0):
        """With ``building``, the usual cards are put together by hand, as if none of them were on offer."""
        self.page, self.building = page, building
        self.taps = Counter()  # by turn
        self._turn, self._random = 0, Random(seed)

    def tap(self, name, exact=True):
        """A button or a link, by the name that a screen reader gives it."""
        found = [self.page.get_by_role(role, name=name, exact=exact) for role in ("button", "link")]
        found[0].or_(found[1]).first.tap()

    def place(self, name):
        """Where a finger would land, whether or not a piece stands there."""
        self.page.locator(f'[data-place="{name}"]').tap(force=True)

    @property
    def version(self):
        return self.page.locator(".frame[data-version]").get_attribute("data-version")

    def enter(self, target):
        """Taps a button, given by its name or as a locator, and waits until the entry shows."""
        before = self.version
        self.tap(target, exact=False) if isinstance(target, str) else target.tap()
        self.taps[self._turn] += 1
        self.page.locator(f'.frame:not([data-version="{before}"]):not([aria-busy="true"])').wait_for()

    def arrange(self, act):
        """Does what turns or bends the map, and waits until it is drawn so."""
        with self.page.expect_response("**/arrangement"):
            act()
        self.page.locator('.frame[aria-busy="false"]').wait_for()

    @property
    def path(self):
        return urlsplit(self.page.url).path

    def state(self):
        return self.page.evaluate("fetch(`/api${location.pathname}`).then(response => response.json())")

    def start(self, title, way):
        """Waits until the home screen's ways are gone, since the next name could match one of its buttons."""
        self.page.get_by_role("button", name=title).tap()
        self.tap(way, exact=False)
        self.page.locator(".ways").wait_for(state="detached")

    def leave_guesses(self):
        """Leaves them all open. They come before the first advice at a real table."""
        self.enter(self.page.locator(".dock .primary", has_text="Play with"))
        return self

    def choose_crew(self, *roles):
        """In place of the one that is remembered from the last game."""
        self.page.locator(".chip.role").first.wait_for()
        while (chosen := self.page.locator('.chip.role[aria-pressed="true"]')).count():
            chosen.first.tap()
        for role in roles:
            self.tap(role)
        self.next("Crew")

    def next(self, question, *chips):
        """Answers a question of the set-up."""
        self.page.locator(".pane").get_by_role("heading", name=question).wait_for()
        for chip in chips:
            self.page.locator(".chips:not(.tray)").get_by_role("button", name=chip, exact=True).tap()
        self.go_on()

    def go_on(self):
        """Taps the set-up's "Next". The board has a button of that name too, and has it sooner."""
        self.enter(self.page.locator('[data-key="send"]', has_text="Next"))

    def set_up_dangerous_planet(self):
        crew = ("Admiral", "Scholar", "Chief Engineer", "Soldier")
        self.start("Dangerous Planet", "New game")
        self.choose_crew(*crew)
        self.next("Difficulty")
        self.next("Map")
        self.next("Face-up Skills", "Command", "Science", "Tactical")
        for role in crew:
            self.next(f"{role}'s Skills", "Command", "Science", "Engineering", "Tactical")
            self.next(f"{role}'s Tools")
        self.enter("Start the game")
        self.leave_guesses()

    def set_up_a_seat_each(self):
        self.start("Alien Transmission", "New game")
        self.tap("Each", exact=False)
        self.go_on()
        self.enter("Start the game")
        self.leave_guesses()

    def follow(self):
        """Follows the plan, or shows a card by its chance. False once the game is over."""
        self.page.locator(READY).first.wait_for()
        table = self.state()["table"]
        self._turn = table["turn"]
        if table["result"] != "playing":
            return False
        ahead = table["ahead"] if not self.building or "Skill" in (table["ahead"] or {}).get("prompt", "") else None
        if offers := (table["question"] or ahead or {}).get("offers"):
            (text,) = self._random.choices(
                [each["text"] for each in offers], [each["chance"] or 1e-9 for each in offers]
            )
            if self.building and (parts := BUILT.fullmatch(text)):
                self._build(*filter(None, parts.groups()))
                return True
            self.enter(self.page.locator(".offer").nth([each["text"] for each in offers].index(text)))
        else:
            self.enter(self.page.locator(MAIN))
        return True

    def _build(self, count, where):
        for name in ("Something else", count, where.title()):
            self.tap(name)
            self.taps[self._turn] += 1
        self.enter(self.page.locator(".dock .primary"))

    def play_on(self, entries=1000):
        for _ in range(entries):
            if not self.follow():
                return
