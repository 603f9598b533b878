"""A player who only taps, and counts the taps."""

import re
from collections import Counter
from random import Random

MAIN = ".dock [data-main]"
SEND = ".dock [data-sends]"
READY = f"{MAIN}, .offer, .result"
DRAWN = "() => new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"
HOST = '(await import(new URL("host.js", document.scripts[0].src)))'
STATE = f"async () => (await {HOST}.request({{method: 'GET', path: {HOST}.here(), query: {{}}, body: ''}})).data"
CREW = ("Admiral", "Scholar", "Chief Engineer", "Soldier")
BUILT = re.compile(r"alert bugs (\d) nest (\w)|tile artifacts (\d) (near|far)")


class Player:
    def __init__(self, page, building=False, seed=0):
        """With ``building``, the usual cards are put together by hand, as if none of them were on offer."""
        self.page, self.building = page, building
        self.taps = Counter()  # by turn, of which the set-up is 0
        self._turn, self._random = 0, Random(seed)

    def tap(self, name, exact=True):
        """A button or a link, by the name that a screen reader gives it."""
        found = [self.page.get_by_role(role, name=name, exact=exact) for role in ("button", "link")]
        self.touch(found[0].or_(found[1]).first)

    def touch(self, target, **options):
        target.tap(**options)
        self.taps[self._turn] += 1

    def chip(self, name, within=None):
        """One of a form's options."""
        form = self.page.locator(".pane").locator("fieldset", has_text=within) if within else self.page.locator(".pane")
        self.touch(form.locator(".chips:not(.tray)").get_by_role("button", name=name, exact=True).first)

    def middle(self, place):
        self.page.evaluate(DRAWN)
        box = self.page.locator(f'[data-place="{place}"]').bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def drag(self, place, across, down):
        """By so many places. It waits until the change shows."""
        before, (x, y), mouse = self.version, self.middle(place), self.page.mouse
        step = 40 / float(self.page.locator(".world").evaluate("each => each.style.getPropertyValue('--pixel')"))
        mouse.move(x, y)
        mouse.down()
        mouse.move(x + across * step, y + down * step, steps=3)
        mouse.up()
        self.taps[self._turn] += 1
        self.settle(before)

    def settle(self, before=None):
        self.page.locator(f'.frame:not([data-version="{before}"])[aria-busy="false"]').wait_for()

    def place(self, name):
        """Where a finger would land, whether or not a piece stands there."""
        self.page.evaluate(DRAWN)
        self.touch(self.page.locator(f'[data-place="{name}"]'), force=True)

    @property
    def version(self):
        return self.page.locator(".frame[data-version]").get_attribute("data-version")

    def enter(self, target):
        """Taps a button, given by its name or as a locator, and waits until the entry shows."""
        before = self.version
        self.tap(target, exact=False) if isinstance(target, str) else self.touch(target)
        self.settle(before)

    def arrange(self, act):
        """Does what turns or bends the map, and waits until it is drawn so."""
        with self.page.expect_response(re.compile("/(arrangement|map)$")):
            act()
        self.settle()

    @property
    def path(self):
        return self.page.evaluate(f"async () => {HOST}.here()")

    def state(self):
        return self.page.evaluate(STATE)

    def start(self, title, way):
        """Waits until the home screen's ways are gone, since the next name could match one of its buttons."""
        self.touch(self.page.locator(".games").get_by_role("button", name=title))
        self.tap(way, exact=False)
        self.page.locator(".games").wait_for(state="detached")

    def leave_guesses(self):
        """Leaves them all open. They come before the first advice at a real table."""
        self.enter(self.page.locator(".dock .primary", has_text="Play with"))
        return self

    def choose_crew(self, *roles):
        """In place of the one that is remembered from the last game."""
        self.page.locator(".chip.role").first.wait_for()
        while (chosen := self.page.locator('.chip.role[aria-pressed="true"]')).count():
            self.touch(chosen.first)
        for role in roles:
            self.tap(role)
        self.next("Crew")

    def next(self, question, *chips):
        """Answers a question of the set-up."""
        self.page.locator(".pane").get_by_role("heading", name=question).wait_for()
        for chip in chips:
            self.chip(chip)
        self.go_on()

    def go_on(self):
        """Taps a form's main button."""
        self.enter(self.page.locator(SEND))

    def start_game(self):
        """From any screen of the set-up."""
        self.enter(self.page.locator(".dock").get_by_role("button", name="Start"))

    def set_up_dangerous_planet(self):
        self.start("Dangerous Planet", "New game")
        self.choose_crew(*CREW)
        self.next("Difficulty")
        self.next("Map")
        self.deal()

    def deal(self):
        """The cards that a new game starts with."""
        self.next("Face-up Skills", "Command", "Science", "Tactical")
        for role, tool in zip(CREW, ("Medkit", "Grenade", "Probe", "Multitool"), strict=True):
            self.next(role, "Command", "Science", "Engineering", "Tactical", "Alien Language", tool)
        self.start_game()
        self.leave_guesses()

    def set_up_a_seat_each(self):
        self.start("Alien Transmission", "New game")
        self.tap("Each", exact=False)
        self.go_on()
        self.start_game()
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
            offer = self.page.locator(".offer").nth([each["text"] for each in offers].index(text))
            if text == "found hill ?":
                self.touch(offer)
                self.chip("1")
                self.go_on()
            else:
                self.enter(offer)
        else:
            self.enter(self.page.locator(MAIN))
        return True

    def _build(self, count, where):
        self.tap("Something else")
        self.chip(count)
        self.chip(where.title())
        self.go_on()

    def play_on(self, entries=1000):
        for _ in range(entries):
            if not self.follow():
                return
