"""A game ten times as long takes no more than ten times the work and the memory. Work is counted, never timed."""

import sys
import tracemalloc
from dataclasses import replace

import pytest

from advisor.base.errors import InputError
from advisor.companion import entries
from advisor.companion.review import grading
from advisor.companion.saved import log
from advisor.companion.saved.history import History
from advisor.search.budget import Budget
from tests.long_games import repeated, short_game

LENGTH = 40


@pytest.fixture
def saved(tmp_path):
    text = short_game("dangerous-planet", LENGTH)

    def write(times):
        (path := tmp_path / f"{times}.jsonl").write_text(repeated(text, times))
        return path

    return write


def peak_memory(job):
    tracemalloc.start()
    try:
        job()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def calls(job):
    count = 0

    def note(frame, event, argument):
        nonlocal count
        count += event == "call"

    sys.setprofile(note)
    try:
        job()
    finally:
        sys.setprofile(None)
    return count


def test_opening_takes_memory_in_step_with_the_length(saved):
    logs = log.Log.open(saved(5)), log.Log.open(saved(50))  # reading sets aside a buffer that would hide all else
    short, long = (peak_memory(lambda each=each: History(each)) for each in logs)
    assert long < 11 * short


def test_an_entry_an_undo_and_a_redo_cost_no_more_in_a_long_game(saved):
    def costs(history):
        moment = entries.after_set(history, history.now, "hull 3")

        def job():
            for change in (lambda: history.enter([moment]), history.undo, history.redo, history.undo):
                change()
                assert history.now

        job()
        return calls(job), peak_memory(job)

    short, long = costs(History.open(saved(5))), costs(History.open(saved(50)))
    assert long[0] == short[0] and long[1] < 1.5 * short[1]


@pytest.mark.long
def test_a_review_does_work_in_step_with_the_length(saved, monkeypatch):
    """The searches and quick games are left out: each turn and each decision has its own, and they hide all else."""
    monkeypatch.setattr(grading, "_chance", lambda *_: 0.5)
    monkeypatch.setattr(grading, "quick_games", lambda *_: [])
    rate, rated = grading.rate, []

    def rate_once(search, decision, *more):
        rated[:] = rated or [rate(search, decision, *more)]
        return replace(rated[0], turn=decision.turn, entry=decision.entry)

    monkeypatch.setattr(grading, "rate", rate_once)
    once = grading.decisions(history := History.open(saved(1)))

    def work(times):
        made = [
            grading.Decision(each.entry + LENGTH * time, each.turn + LENGTH * time, each.position, each.steps, True)
            for time in range(times)
            for each in once
        ]
        monkeypatch.setattr(grading, "decisions", lambda _: made)
        return calls(lambda: grading.grade(history, Budget(simulations=10), lambda _: None))

    work(1)  # fills the caches
    assert work(50) < 11 * work(5)


def test_a_game_never_grows_past_the_size_that_can_be_opened(saved, monkeypatch):
    history = History.open(path := saved(1))
    before = path.read_bytes()
    monkeypatch.setattr(log, "MAX_BYTES", len(before) + 10)
    with pytest.raises(InputError, match=r"a saved game has at most.*export FILE"):
        history.enter([entries.after_set(history, history.now, "hull 3")])
    assert path.read_bytes() == before and len(history.timeline) == LENGTH + 1
