"""The requests with no server and no threads, as the app makes them."""

import json
from itertools import count

import pytest

from advisor.base import scheduling
from advisor.search.budget import Budget
from advisor.web.worker import LISTING, Worker


class Page:
    def __init__(self):
        self.waiting, self.in_job, self.answers, self._numbers = [], [], {}, count(1)
        self.worker = Worker(self._take, self._send, Budget(simulations=8, threads=1, seed=1))

    def ask(self, method, path, queue=None, **body):
        request = {"number": next(self._numbers), "method": method, "path": path, "query": {}}
        (self.waiting if queue is None else queue).append(request | {"body": json.dumps(body)})
        if queue is None:
            self.worker.work()
        return self.answers.setdefault(request["number"], [])

    def _take(self, in_job):
        queue = self.in_job if in_job else self.waiting
        taken, queue[:] = json.dumps(queue), []
        return taken

    def _send(self, number, status, text):
        self.answers.setdefault(number, []).append(json.loads(text) if status == 200 else status)
        return True


@pytest.fixture
def page(tmp_path, monkeypatch):
    monkeypatch.setenv("ADVISOR_HOME", str(tmp_path))
    monkeypatch.setattr(scheduling, "current", scheduling.current)
    monkeypatch.setattr(scheduling, "SLICE", 0)
    made = Page()
    made.game = "/games/" + made.ask("POST", "/games", game="insecta", mode="practice")[0]["name"]
    return made


def follow(page, state, queue=None):
    entry = "; ".join(step["text"] for step in state["table"]["advice"]["plans"][0]["steps"])
    return page.ask("POST", f"{page.game}/entries", queue, entry=entry, version=state["version"])


def test_a_watcher_is_sent_each_entry_and_then_its_advice(page):
    states = page.ask("WATCH", page.game)
    follow(page, states[-1])
    assert [(len(each["table"]["log"]), bool(each["table"]["advice"])) for each in states] == [
        (0, True),
        (1, False),
        (1, True),
    ]
    assert page.answers[LISTING][-1]["saved"][0]["turn"] == states[-1]["table"]["turn"]
    page.ask("WATCH", "")
    follow(page, states[-1])
    assert len(states) == 3


def test_in_the_middle_of_a_thought_a_look_is_answered_at_once_and_a_question_for_the_search_after_it(page):
    (state,) = page.ask("GET", page.game)
    looks, aims = page.ask("GET", page.game, page.in_job), page.ask("POST", f"{page.game}/game-plan", page.in_job)
    follow(page, state)
    assert looks[0]["table"]["advice"] is None and aims[0]["aims"]


def test_what_is_not_there_is_refused(page):
    assert [page.ask(*each) for each in (("GET", "/nothing"), ("WATCH", "/games/gone"))] == [[404], [404]]
