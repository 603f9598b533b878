"""How many of the search's graphs a server holds. ``tests/benchmarks/memory.py`` measures the bytes."""

import gc
from weakref import WeakSet

import pytest

from advisor.companion.advising import search as searching
from advisor.companion.saved.history import History
from advisor.companion.session import Session
from advisor.search.budget import Budget
from advisor.search.tuning import MEMORY
from tests.web.test_seats import seated


@pytest.fixture
def analyses(monkeypatch):
    """Those that are alive, with the collector off: it may not come by for minutes."""
    alive = WeakSet()

    class Counted(searching.Analysis):
        def __init__(self, *arguments):
            super().__init__(*arguments)
            self.memory = arguments[-1]
            alive.add(self)

    monkeypatch.setattr(searching, "Analysis", Counted)
    gc.disable()
    yield alive
    gc.enable()


def advised(rooms, page, seat=None):
    (room := rooms.get(page.game.rpartition("/")[2])).session.adviser(seat).advise().result()
    return room


def test_only_the_game_that_last_thought_holds_a_graph(device, rooms, analyses):
    pages = [device().start() for _ in range(6)]
    for page in (*pages, *pages[-2:]):
        advised(rooms, page)
        assert len(analyses) == 1
    assert pages[-2].state()["table"]["advice"]  # which outlasts its graph


def test_entries_from_the_terminal_leave_no_graph_behind_and_nor_does_a_closed_game(device, rooms, analyses):
    page = device().start()
    for _ in range(5):
        path = advised(rooms, page).session.history.log.path
        with Session(History.open(path), Budget(simulations=4, threads=1, seed=1)) as terminal:
            terminal.submit("ok", terminal.version)
        assert len(analyses) == 1
    advised(rooms, page).close()
    assert not analyses


def test_the_seats_of_a_game_share_its_memory(device, rooms, analyses):
    table, phones = seated(device, 0)
    for seat in phones:
        advised(rooms, table, seat)
    assert len(analyses) == 4 and sum(each.memory for each in analyses) <= MEMORY
