"""One saved game for the whole table, with a view for each seat."""

import json
from contextlib import ExitStack
from dataclasses import asdict, replace

import pytest

from advisor import InputError
from advisor.companion.opening import Request, begin, open_game
from advisor.companion.review.decisions import decisions
from advisor.companion.saved.history import History
from advisor.companion.saved.log import last_game
from advisor.companion.session import Session
from advisor.search.budget import Budget

QUICK = ("--simulations", 8, "--threads", 1, "--seed", 1)
PROBES = (
    *("threat Static", "transmit 1", "rally inner; rally inner", "yellow build inner", "reclaim inner", "nonsense"),
    *("undo 2", "undo 3", "amend 1 none", "amend 3 none", "set seat open", "set lookout blue", "set left 0", "pass"),
    *("card actions Zap = purge", "set seen Armada", "set planet 1 fallen", "set planet 2 fallen", "undo", "redo"),
)


@pytest.fixture
def sit(table):
    """A session after these entries, each with its seat."""
    with ExitStack() as stack:

        def start(*entries, **keys):
            history = begin(table(seat="each", **keys), "reference", None)
            session = stack.enter_context(Session(history, Budget(simulations=8, threads=1, seed=1), "reference"))
            for seat, entry in entries:
                enter(session, seat, entry)
            return session

        yield start


def enter(session, seat, entry):
    return session.submit(entry, session.version, seat)


def given_to(session, seat):
    """All that a face can learn for this seat."""
    view, companion = session.view(seat), session.companion
    position = view.position
    data = [replace(view, advice=None), position.state, position.rules, position.waiting_for, position.moves()]
    data += [
        asdict(session.game.view.board(position)),
        session.game.view.steps(position),
        companion.builders(position, view.question),
    ]
    if position.pending == "action":
        data.append(replace(session.adviser(seat).advise().result(), seconds=0))
    return data


def answer_to(session, seat, entry):
    try:
        return enter(session, seat, entry)
    except InputError as error:
        return type(error), str(error)


@pytest.mark.parametrize("seat", ["blue", None])
@pytest.mark.parametrize("threat", ["Palace Spy", "dissent: kill 2 each outer"])
def test_games_that_differ_only_in_secrets_look_and_answer_alike(sit, seat, threat):
    one = sit(("yellow", "Armada"), ("yellow", "1 2; patrol outer"), ("red", "sacrifice inner"))
    other = sit(("yellow", threat), ("yellow", "1 2; purge inner"), ("red", "send population left"))
    assert one.history.position != other.history.position
    assert one.view("red").position != other.view("red").position
    for entry in PROBES:
        assert given_to(one, seat) == given_to(other, seat)
        assert answer_to(one, seat, entry) == answer_to(other, seat, entry)


def test_the_last_seat_to_choose_cannot_try_the_round_out(sit):
    def refusal(threat):
        chosen = [(seat, "build inner") for seat in ("red", "blue")]
        session = sit(("yellow", f"threat {threat}; none; build inner"), *chosen)
        return answer_to(session, "green", "build inner; threat Static")

    assert refusal("Palace Spy") == refusal("Armada")
    assert "has to wait" in refusal("Armada")[1]


def test_each_seat_enters_its_own_steps_in_any_order_and_may_change_its_mind(sit):
    session = sit()
    assert "waiting for Yellow" in answer_to(session, "red", "threat Armada")[1]
    assert (session.view("red").question, session.view("yellow").question.key) == (None, "threat")
    enter(session, "yellow", "palace spy; 3 to red")
    assert "not now" in answer_to(session, "red", "green build inner")[1]
    for seat, entry in (("green", "build inner"), ("red", "build inner"), ("green", "purge outer"), ("yellow", "pu i")):
        enter(session, seat, entry)
    assert session.view().awaited == ["blue"]
    assert [line.text for line in session.view("red").log[:3]] == [
        "threat (face down); transmit 3 to red",
        "green (face down)",
        "red build inner",
    ]
    assert "another seat" in answer_to(session, "red", "undo")[1]
    enter(session, "blue", "rally inner")
    assert session.view("red").position.document()["round"]["threats"] == ["Palace Spy"]
    reply = enter(session, "yellow", "static")
    assert "Planet 8 loses its infiltration token." in [event.text for event in reply.events]
    assert "face down" not in str(session.view().log) and session.view().awaited == ["red"]
    graded = [step for each in decisions(session.history) for step in each.steps if step.startswith("green")]
    assert graded == ["green purge outer"]


@pytest.mark.parametrize("setting", ["left 12", "language 1 = lull", "planet 3 2", "ships red 1", "symbols fish"])
def test_face_down_actions_outlast_a_correction_that_bars_none(sit, setting):
    session = sit(("yellow", "armada; 1; patrol outer"), ("red", "build inner"), ("red", f"set {setting}"))
    assert session.history.position.document()["round"]["actions"] == ["yellow patrol outer", "red build inner"]
    assert session.view().awaited == ["blue", "green"] and not any(line.remark for line in session.view().log)


@pytest.mark.parametrize("action", ["patrol outer", "build inner"])
def test_a_seat_that_loses_any_option_gets_its_card_back_and_is_told(sit, action):
    session = sit(("yellow", f"armada; 1; {action}"), ("red", "build inner"), ("red", "set planet 6 fallen"))
    assert session.history.position.document()["round"]["actions"] == ["red build inner"]
    remarks = [line.remark for line in session.view("blue").log]
    assert remarks == ["given back by entry 3", "", "face-down cards go back to Yellow"]
    assert "Choose again" in session.view("yellow").notice and not session.view("red").notice
    enter(session, "yellow", "build inner")
    assert not session.view("yellow").notice and session.view().log[0].remark


def test_of_two_choices_only_the_one_that_stood_is_marked_as_given_back(sit):
    chosen = (("yellow", "armada; 1; patrol outer"), ("yellow", "build inner"))
    session = sit(*chosen, ("red", "set planet 6 fallen"))
    assert [line.remark for line in session.view("yellow").log][:2] == ["", "given back by entry 3"]


def test_a_seat_that_can_no_longer_play_anything_is_told_too(sit):
    session = sit(("yellow", "armada; 1; build inner"), ("red", "set planet 1 fallen"), ("red", "set planet 6 fallen"))
    assert "yellow" not in session.view().awaited and "nothing that you can play" in session.view("yellow").notice


def test_a_correction_never_turns_the_cards_over(sit):
    chosen = (("yellow", "armada; 1; build inner"), ("yellow", "set planet 2 fallen"))
    session = sit(*chosen, players=2)
    enter(session, "yellow", "set planet 5 fallen")  # Red, who alone has yet to choose, can now play nothing
    assert session.view().awaited == ["yellow"] and session.view("yellow").notice
    assert not session.history.position.snapshot.history


def test_the_terminal_tells_a_seat_that_its_card_was_given_back(run):
    lines = "seat each\nplayers 2\narmada\n5; build outer\nset planet 6 fallen\npass yellow\nlog\n"
    text = run("play", "--game", "alien-transmission", "--new", *QUICK, typed=lines)[1]
    yellows = " ".join(text.rpartition("Pass the computer to Yellow.")[2].split())
    assert "your card was given back" in yellows and "yellow build outer (given back by entry 3)" in yellows


@pytest.mark.parametrize("back", ["undo", "amend 5 none"])
def test_the_computer_goes_back_to_the_seat_whose_card_is_taken_back(run, back):
    lines = f"seat each\nplayers 3\nrim plague\n1\nq o\nq o\nbuild inner\n{back}\npurge inner\n"
    run("play", "--game", "alien-transmission", "--new", *QUICK, typed=lines)
    (played,) = History.open(last_game()).position.document()["history"]
    assert played["actions"] == ["yellow quarantine outer", "red quarantine outer", "blue purge inner"]


def test_a_practice_game_deals_each_threat_to_the_lookout_alone():
    history, _ = open_game(Request(mode="practice", game="alien-transmission", catalog="reference", crew="each"), 2)
    with Session(history, Budget(simulations=2, threads=1, seed=1), "reference") as session:
        while session.view().turn < 3:
            reply = enter(session, seat := session.view().awaited[0], "ok")
    assert seat == "yellow" and reply.entered[0].text.endswith("; threat (face down)")
    assert [bool(session.view(seat).position.snapshot.drawn) for seat in ("red", "blue")] == [False, True]


def test_the_terminal_passes_from_seat_to_seat_and_review_grades_each_by_what_it_knew(run):
    lines = "seat each\nplayers 2\nrim sleepers\n5; build inner\nlog\npurge outer\ncore riots\n6; rally inner\n"
    status, text = run("play", "--game", "alien-transmission", "--new", *QUICK, typed=lines)
    reds = text.split("Pass the computer to Red.")[1].partition("red purge outer")[0]
    assert status == 0 and "Yellow sent 5" in reds and "threat (face down)" in reds and "yellow build" not in reds
    assert "Planet 6 falls." in text and len(History.open(last_game()).position.snapshot.history) == 1
    review = json.loads(run("review", "--json", *QUICK)[1])
    assert review["decisions"] == 2
    assert [(each["player"], each["played"][-1]) for each in review["mistakes"]][:1] == [
        ("Yellow", "yellow build inner")
    ]


def test_a_whole_table_gets_no_advice_as_a_file(run, table):
    status, text = run("advise", "-", typed=table(seat="each", round={"threats": ["Armada"]}).text())
    assert status == 2 and "advice is for one seat" in text
