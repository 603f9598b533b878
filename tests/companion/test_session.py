import threading
from queue import Queue

import pytest

from advisor import InputError
from advisor.companion.advising import search as searching
from advisor.companion.opening import Request
from advisor.companion.replies import StaleError
from advisor.search.budget import Budget


def enter(session, entry, **options):
    return session.submit(entry, session.version, **options)


@pytest.mark.parametrize("entry", ["end", "ok", "undo", "set hull 1", "card move 3", "amend 1 none"])
def test_an_entry_against_an_old_version_changes_nothing(open_session, entry):
    session = open_session()
    old = session.version
    enter(session, "set swarm 3")
    saved, view = session.history.log.path.read_bytes(), session.view()
    with pytest.raises(StaleError):
        session.submit(entry, old)
    assert session.history.log.path.read_bytes() == saved and session.view() == view


def test_undoing_does_not_bring_an_old_version_back(open_session):
    session = open_session()
    versions = [session.version, *(enter(session, entry).version for entry in ("set hull 1", "undo", "redo"))]
    assert versions == sorted(set(versions))


def test_a_version_means_the_same_after_a_restart(open_session):
    session = open_session()
    version = enter(session, "set hull 1").version
    again = open_session(Request(str(session.history.log.path)))
    assert again.submit("undo", version).taken_back[0].text == "set hull 1"


def test_a_reveal_comes_back_as_a_question_and_an_optional_one_can_be_passed_over(open_session):
    session = open_session()
    assert enter(session, "teleport shuttle; draw; pick top").question.key == "skill"
    enter(session, "c; pick top; s")
    reply = enter(session, "set alerts.face_up none")
    assert reply.question.key == "alert" and reply.question.default is not None
    assert enter(session, "?").question is None and session.version > reply.version


def test_listeners_hear_of_the_table_and_then_of_advice_from_the_one_search_thread(open_session):
    session, heard = open_session(eager=True), Queue()
    session.adviser().advise().result()
    stop = session.listen(lambda news: heard.put((news, threading.current_thread().name)))
    version = enter(session, "set hull 2").version
    (first, _), (second, thread) = heard.get(timeout=60), heard.get(timeout=60)
    assert (first, second) == (("table", version), ("advice", version)) and thread.startswith("search")
    assert session.view().position.apply(*session.view().advice.best.steps) != session.view().position
    stop()
    enter(session, "undo")
    assert heard.empty()


def test_advice_for_a_table_that_has_changed_is_dropped(open_session):
    session = open_session(effort=Budget(seconds=600, threads=1, seed=1))
    thinking = session.adviser().advise()
    enter(session, "set hull 2")
    assert thinking.result(timeout=60).plans and session.view().advice is None


def test_a_table_that_comes_back_is_thought_about_again(open_session):
    session = open_session()
    first = session.adviser().advise().result()
    enter(session, "set hull 2")
    enter(session, "undo")
    assert session.adviser().advise().result().simulations >= first.simulations / 3


def test_the_set_up_is_questions_too(open_session):
    session = open_session(Request(mode="new", catalog="reference"))
    assert session.view().position is None
    with pytest.raises(InputError, match="needs an answer"):
        enter(session, "start")
    assert session.answer({session.question().key: "admiral, soldier"}, session.version).question
    enter(session, "start")
    assert [member["role"] for member in session.view().position.document()["crew"]] == ["Admiral", "Soldier"]


def test_the_search_goes_on_in_the_background_until_the_next_entry(open_session, monkeypatch):
    monkeypatch.setattr(searching, "PONDERING", (0.02, 600))
    session, said = open_session(effort=Budget(seconds=0.01, threads=1, seed=1)), Queue()
    adviser = session.adviser()
    before = adviser.advise().result()
    pondering = adviser.ponder(said.put)
    while "After" not in said.get(timeout=60):
        pass
    assert adviser.advice is before and not pondering.done()
    session.search.cut_short()
    assert adviser.advise().result(timeout=60).simulations > before.simulations


def test_pondering_says_when_it_has_found_a_better_plan(open_session, monkeypatch):
    monkeypatch.setattr(searching, "PONDERING", (0.05,))
    search, said = searching.KeptSearch(Budget(seconds=0.01, threads=1, seed=1)), []
    search.ponder(open_session().view().position, ["end"], said.append)
    assert "better" in said[-1]
