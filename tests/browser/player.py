"""A player who only taps, and counts the taps."""

from collections import Counter
from random import Random

MAIN = '.dock .primary[data-key="main"]:not([aria-disabled])'
READY = f"{MAIN}, .offer, .result"


class Player:
    def __init__(self, page):
        self.page = page
        self.taps = Counter()  # by turn
        self._turn = 0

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

    def state(self):
        return self.page.evaluate("fetch(`/api${location.pathname}`).then(response => response.json())")

    def start(self, title, way):
        self.tap(title, exact=False)
        self.tap(way, exact=False)

    def follow(self, shown=None):
        """Follows the plan, or answers the question with the card that ``shown`` picks. False once the game is over."""
        self.page.locator(READY).first.wait_for()
        table = self.state()["table"]
        self._turn = table["turn"]
        if table["result"] != "playing":
            return False
        if table["question"]:
            text = (shown or by_chance)(table)
            self.enter(
                self.page.locator(".offer").nth([each["text"] for each in table["question"]["offers"]].index(text))
            )
        else:
            self.enter(self.page.locator(MAIN))
        return True

    def play_on(self, shown=None, entries=1000):
        for _ in range(entries):
            if not self.follow(shown):
                return


def by_chance(table):
    """One of the cards on offer, as often as the advisor expects it."""
    offers = table["question"]["offers"]
    return Random(len(table["log"])).choices(offers, [each["chance"] or 1e-9 for each in offers])[0]["text"]
