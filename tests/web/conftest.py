import pytest
from starlette.testclient import TestClient

from advisor.search.budget import Budget
from advisor.web.address import Address
from advisor.web.app import application
from advisor.web.rooms import Rooms

ADDRESS = Address("127.0.0.1", 8642, "the-key")
LINK = ADDRESS.link()


class Device(TestClient):
    """A browser that has opened the link. It talks to the application directly, with no socket."""

    def __init__(self, app, link=LINK):
        super().__init__(app, "http://127.0.0.1:8642")
        self.get(link)
        self.game = ""

    def start(self, game="dangerous-planet", mode="practice", **options):
        self.game = "/api/games/" + self.post("/api/games", json={"game": game, "mode": mode, **options}).json()["name"]
        return self

    def state(self):
        return self.get(self.game).json()

    def steps(self):
        return [step["text"] for step in self.get(f"{self.game}/steps").json()]

    def tell(self, path, **body):
        return self.post(f"{self.game}/{path}", json=body)

    def answer(self, **answers):
        return self.tell("answers", answers={key.replace("_", " "): text for key, text in answers.items()})

    def screen(self, title):
        return self.get(f"{self.game}/screen", params={"title": title}).json()

    def enter(self, entry, **more):
        return self.tell("entries", **{"entry": entry, "version": self.state()["version"]} | more)


@pytest.fixture
def rooms(tmp_path, monkeypatch):
    monkeypatch.setenv("ADVISOR_HOME", str(tmp_path / "home"))
    with Rooms(Budget(simulations=8, threads=1, seed=1), None) as opened:
        yield opened


@pytest.fixture
def device(rooms):
    """Makes another device, which looks at the game of the one given."""
    app = application(rooms, ADDRESS)

    def another(beside=None, **options):
        made = Device(app, **options)
        made.game = beside.game if beside else ""
        return made

    return another
