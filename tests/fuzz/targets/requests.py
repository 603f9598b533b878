import json
import os
from tempfile import TemporaryDirectory
from unittest.mock import patch

from advisor.base.toml_text import read_text
from advisor.companion.opening import Request, begin, open_game
from advisor.companion.set_up import Questions
from advisor.games import get_game
from advisor.search.budget import Budget
from advisor.web import playing
from advisor.web.api import API
from advisor.web.messages import Call
from advisor.web.rooms import Rooms

from .. import samples
from ..checks import accepted
from ..mutation import Mutator

HANDLERS = {handler.__name__: handler for _, _, handler in API}


class Requests:
    """One of the page's requests: its handler and a sample game, then its query, then its body, a line each.

    The last sample is a game in its set-up. Each input gets a data folder of its own.
    """

    def __init__(self, game, chooser):
        self.game, self.chooser, self.starts = game, chooser, samples.positions(game)[:3]
        requests = [request for number in range(len(self.starts)) for request in self.in_play(number)]
        question = Questions(get_game(game), samples.reference(game), True).asked({})[0]
        answer = {"answers": {question.key: next(iter(question.completions), "E4")}, "seen": {question.key: None}}
        requests += [("answer", 3, {}, answer), ("screen", 3, {"title": question.screen}, {})]
        requests += [("reshape", 3, {}, {"version": 0, "change": 1, "arrangement": {"nestA": [[1, 0.5]]}})]
        self.seeds = [
            f"{name} {number}\n{json.dumps(query)}\n{json.dumps(body)}" for name, number, query, body in requests
        ]
        self.mutator = Mutator(game, chooser, [body for *_, body in requests if body])

    def in_play(self, number):
        position, value = self.starts[number], samples.reference(self.game).listing[number]
        step, place = (position.moves() or ["end"])[0], get_game(self.game).view.board(position).places[-1]
        yield "enter", number, {}, {"entry": step, "version": 1000, "seen": 0, "tutor": False}
        yield "enter", number, {}, {"entry": f"set {place.setting} 1", "version": 1000}
        yield "read_back", number, {}, {"entry": step, "version": 1000}
        yield "rate", number, {}, {"steps": [step], "version": 1000}
        yield "corrections", number, {"setting": place.setting}, {}
        yield "alternatives", number, {}, {"entry": 1, "before": [step], "step": step}
        yield "moment", number, {"entry": "0"}, {}
        yield "retry", number, {}, {"mistake": 0}
        yield "sit", number, {}, {"seat": "red", "action": "take"}
        yield "arrange", number, {}, {"arrangement": {"nestA": [[1, 0.5]]}}
        yield "start", number, {}, {"game": self.game, "mode": "practice", "crew": [], "variant": []}
        yield "change", number, {}, {"action": "set", "key": value.key, "was": value.line, "text": value.text}

    def mutate(self, text):
        head, query, body = text.split("\n", 2)
        if self.chooser.random() < 0.1:
            head = f"{self.chooser.choice([*HANDLERS])} {self.chooser.randrange(4)}"
        if (values := json.loads(query)) and isinstance(values, dict):
            query = json.dumps({key: self.mutator.text(str(value)) for key, value in values.items()})
        elif (document := json.loads(body)) and isinstance(document, dict):
            body = json.dumps(self.mutator.document(document), default=str)
        return f"{head}\n{query}\n{body}"

    def run(self, path, chooser):
        head, query, body = [*read_text(path).split("\n", 2), "", ""][:3]
        name, _, number = head.partition(" ")
        with (
            TemporaryDirectory() as home,
            patch.dict(os.environ, ADVISOR_HOME=home),
            Rooms(Budget(simulations=4, threads=1, seed=1), None) as rooms,
        ):
            start = dict(zip("012", self.starts, strict=False)).get(number)
            history = begin(start, "reference", None) if start else open_game(Request(mode="join", game=self.game))[0]
            values = _values(query) | {"name": rooms.add(history).name, "game": self.game}
            call = Call(rooms, "device", values, body.encode())
            answer = HANDLERS.get(name, playing.look)(call)
            with accepted():
                json.loads(answer if isinstance(answer, bytes) else json.dumps(answer, default=vars, allow_nan=False))
                if name != "delete":
                    json.loads(playing.look(call))


def _values(query):
    """A query holds nothing but text."""
    try:
        return {key: str(value).encode(errors="replace").decode() for key, value in json.loads(query).items()}
    except (ValueError, AttributeError, RecursionError):
        return {}
