"""Alien Transmission with a seat on each phone."""

import asyncio

import pytest

from advisor.web.address import Address
from advisor.web.seats import Seating
from advisor.web.stream import stream

SEATS = ("yellow", "red", "blue", "green")


def seated(device, threat):
    """The shared screen and each seat's phone, once Yellow has drawn this threat and sent a symbol."""
    table = device().start("alien-transmission", "new")
    table.answer(seat="each")
    table.enter("start")
    phones = {seat: device(table) for seat in SEATS}
    for seat, phone in phones.items():
        assert phone.tell("seat", seat=seat, action="take").json()["seat"] == seat
    offers = phones["yellow"].state()["table"]["question"]["offers"]
    assert phones["yellow"].enter(offers[threat]["text"]).status_code == 200
    assert phones["yellow"].enter("transmit 1").status_code == 200
    return table, phones


def all_that_is_sent(phone):
    """But for the advice, whose figures depend on when its search was cut short."""
    state = phone.state()
    del state["revision"], state["table"]["advice"]
    paths = ("steps", "review", "moment?entry=1", "cards", "corrections?setting=left")
    answers = [phone.get(f"{phone.game}/{path}").text for path in paths]
    return (
        state,
        answers,
        phone.enter("amend 1 none").text,
        phone.enter("undo 9").text,
        phone.enter("end", version=0).text,
    )


def test_a_seat_is_sent_the_same_whatever_the_others_hide(device):
    sent = []
    for secret in (0, -1):
        table, phones = seated(device, secret)
        assert phones["blue"].enter(phones["blue"].steps()[secret]).status_code == 200
        sent.append([all_that_is_sent(page) for page in (table, phones["red"], phones["yellow"])])
    assert sent[0][:2] == sent[1][:2]
    assert sent[0][2] != sent[1][2]  # the lookout does see the threat


def test_seats_may_tap_at_the_same_moment(device):
    _, phones = seated(device, 0)
    state = phones["red"].state()
    steps = {seat: phone.steps()[0] for seat, phone in phones.items()}
    then = {"version": state["version"], "seen": len(state["table"]["log"])}
    for seat, phone in phones.items():
        assert phone.tell("entries", entry=steps[seat], **then).status_code == 200
    assert phones["red"].state()["table"]["turn"] == state["table"]["turn"] + 1
    assert phones["red"].tell("entries", entry=steps["red"], **then).status_code == 409


@pytest.fixture
def clock(monkeypatch):
    """Lets so many seconds pass, in which only these devices are heard from."""
    now = [0.0]
    monkeypatch.setattr("advisor.web.seats.monotonic", lambda: now[0])

    def wait(seconds, *awake):
        now[0] += seconds
        for each in awake:
            assert each.tell("pulse").status_code == 200

    return wait


def request_for(page, seat):
    return next(each for each in page.state()["seats"] if each["name"] == seat).get("request")


def answer(page, seat, action="agree"):
    return page.tell("seat", seat=seat, action=action, request=request_for(page, seat)["number"])


def sees_threat(page):
    return "threat (face down)" not in page.state()["table"]["log"][0]["text"]


def test_a_device_holds_one_seat_and_gives_up_only_its_own(device):
    table, phones = seated(device, 0)
    assert "leave that seat" in phones["red"].tell("seat", seat="yellow", action="take").json()["error"]
    assert table.enter(phones["red"].steps()[0]).status_code == 400
    assert table.tell("seat", seat="yellow", action="leave").status_code == 400
    assert phones["yellow"].state()["seat"] == "yellow"
    assert phones["red"].tell("seat", seat="red", action="leave").json()["seat"] is None


def test_a_sleeping_lookouts_seat_needs_most_of_the_others_and_everyone_sees_who_took_it(device, clock):
    table, phones = seated(device, 0)
    yellow, red, blue, green = phones.values()
    clock(9, red, blue, green)
    red.tell("seat", seat="red", action="leave")
    table.tell("seat", seat="red", action="take")
    red.tell("seat", seat="yellow", action="take")
    assert answer(red, "yellow").status_code == 400  # it has no say of its own
    for _ in range(2):
        answer(table, "yellow")
    assert red.state()["seat"] is None and not sees_threat(red)
    assert request_for(blue, "yellow")["to_answer"] and not request_for(table, "yellow")["to_answer"]
    answer(blue, "yellow")
    assert red.state()["seat"] == "yellow" and sees_threat(red) and not sees_threat(yellow)
    for page in (table, *phones.values()):
        last = page.state()["seat_changes"][-1]
        assert last["text"] == "The device that was Red's took Yellow's seat, and Blue and Red agreed."
        assert not last["routine"]


def test_a_request_is_granted_when_those_who_have_not_answered_leave(device, clock):
    table, phones = seated(device, 0)
    _, red, blue, green = phones.values()
    clock(9, red, blue, green)
    table.tell("seat", seat="yellow", action="take")
    answer(red, "yellow")
    blue.tell("seat", seat="blue", action="leave")
    assert table.state()["seat"] is None
    green.tell("seat", seat="green", action="leave")
    assert table.state()["seat"] == "yellow"


def test_while_its_holder_is_there_only_the_holder_can_hand_a_seat_over(device, clock):
    table, phones = seated(device, 0)
    table.tell("seat", seat="yellow", action="take")
    assert [answer(phones[seat], "yellow").status_code for seat in SEATS[1:]] == [400] * 3
    assert "another device has asked" in device(table).tell("seat", seat="yellow", action="take").json()["error"]
    answer(phones["yellow"], "yellow")
    assert (table.state()["seat"], phones["yellow"].state()["seat"]) == ("yellow", None)


def test_one_refusal_ends_a_request_and_an_answer_never_falls_to_the_next(device, clock):
    table, phones = seated(device, 0)
    clock(9)
    table.tell("seat", seat="yellow", action="take")
    first = request_for(table, "yellow")["number"]
    answer(phones["red"], "yellow")
    answer(phones["blue"], "yellow", "refuse")
    assert table.state()["seat_changes"][-1]["text"] == "Blue refused Yellow's seat to a new device."
    table.tell("seat", seat="yellow", action="take")
    assert phones["green"].tell("seat", seat="yellow", action="agree", request=first).status_code == 400
    assert request_for(table, "yellow")["lacking"] == 2
    clock(9, phones["red"])
    assert request_for(phones["red"], "yellow") is None  # it left with its device


def test_the_stream_of_a_phone_that_has_vanished_ends_in_seconds(device, rooms, clock):
    table, _ = seated(device, 0)
    room = rooms.get(table.game.rpartition("/")[2])

    async def count_events():
        events = 0
        async for _ in stream(rooms, room, room.seating.kept.holders["yellow"]):
            events += 1
            clock(3)
        return events

    assert asyncio.run(count_events()) == 3 and not room.watchers
    assert table.state()["seats"][0] == {"name": "yellow", "taken": True, "away": True}


def test_seats_are_kept_by_two_servers_and_freed_once_their_devices_cannot_come_back(rooms):
    one, other = Seating("game", "door"), Seating("game", "door")
    for seating, seat in ((one, "red"), (other, "blue")):
        with seating.changing() as kept:
            kept.holders[seat] = seat
    assert one.refresh() and one.kept.holders.keys() == {"red", "blue"}
    assert Seating("game", "another door").kept.holders == {}
    assert len({Address(host, 1, key).door for host in ("127.0.0.1", "127.0.0.2") for key in "ab"}) == 4


def test_a_seat_whose_card_is_given_back_is_told_on_its_page(device):
    table, phones = seated(device, 0)
    for seat in ("red", "blue"):
        assert phones[seat].enter("build inner").status_code == 200
    assert table.enter("set planet 2 fallen").status_code == 200
    assert [bool(phones[seat].state()["table"]["notice"]) for seat in SEATS] == [False, True, False, False]
