"""Alien Transmission with a seat on each phone."""

SEATS = ("yellow", "red", "blue", "green")


def seated(device, threat):
    """The shared screen and each seat's phone, once Yellow has drawn this threat and sent a symbol."""
    table = device().start("alien-transmission", "new")
    table.tell("answers", key="seat", text="each", version=0)
    table.enter("start")
    phones = {seat: device(table) for seat in SEATS}
    for seat, phone in phones.items():
        assert phone.tell("seat", seat=seat, take=True).json()["seat"] == seat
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


def test_a_seat_is_held_by_one_device(device, rooms):
    table, phones = seated(device, 0)
    assert "another device" in table.tell("seat", seat="yellow", take=True).json()["error"]
    assert "leave that seat" in phones["red"].tell("seat", seat="yellow", take=True).json()["error"]
    assert table.enter(phones["red"].steps()[0]).status_code == 400
    room = rooms.get(table.game.rpartition("/")[2])
    room.pages[room.seating.holder("yellow")] = 1
    assert table.tell("seat", seat="yellow", take=False).status_code == 400
    assert table.tell("seat", seat="red", take=False).status_code == 200  # its page is not open
    assert phones["red"].state()["seat"] is None
