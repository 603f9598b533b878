"""The requests of a game's page."""

from typing import Annotated, Any, Literal

from pydantic import Field

from advisor.base.errors import InputError
from advisor.base.names import first_word
from advisor.companion import entries, guesses
from advisor.companion.owners_cards import in_words, new_cards
from advisor.companion.replies import SeatView, StaleError
from advisor.companion.session import VERBS
from advisor.games import view_of
from advisor.protocol import Position
from advisor.text.sentences import margin, odds, without_advice
from advisor.web import drawings
from advisor.web.messages import Body, Call, Text
from advisor.web.rooms import Room
from advisor.web.seats import Arrangement
from advisor.web.state import encode, replied, state


class _Entry(Body):
    entry: Text
    version: int
    ticked: bool = False  # the checklist of that version
    tutor: bool = False
    advised: bool = True  # the plan was in sight
    seen: Annotated[int, Field(ge=0)] | None = None  # how many entries of the log the page had


class _Steps(Body):
    steps: Annotated[list[Text], Field(min_length=1, max_length=60)]
    version: int


class _Seat(Body):
    seat: Text
    action: Literal["take", "leave", "agree", "refuse"]
    request: int = 0  # the number of the one that is answered


class _Arranged(Body):
    arrangement: Arrangement


def look(call: Call) -> bytes:
    return state(call.room(), call.device)


def enter(call: Call) -> bytes:
    body, room = call.read(_Entry), call.room()
    seat = room.seating.seat_of(call.device)
    version, history = body.version, room.session.history
    if body.entry == "undo" and history.may_reopen:
        return replied(room, call.device, room.reopen(version))
    if body.ticked:
        room.session.tick_off(version)
    while True:
        try:
            starts = not history.timeline
            reply = room.session.submit(body.entry, version, seat, anyway=not body.tutor, advised=body.advised)
            if starts and history.timeline:
                board = history.game.view.board(room.session.position())
                _arrange(room, drawings.in_set_up(history.answers, board))
            if history.timeline:
                room.keep_checklist()
            return replied(room, call.device, reply)
        except StaleError:
            view = room.session.view(seat)
            if not _simultaneous(body, view):
                now = f' The last entry is now "{view.log[-1].text}".' if view.log else ""
                raise StaleError(f"Another entry came first, so yours was not made.{now}") from None
            version = view.version


def _simultaneous(body: _Entry, view: SeatView) -> bool:
    """Seats choose at the same time, so one's step still stands if only the others have entered since."""
    since = [] if body.seen is None else view.log[body.seen :]
    in_this_turn = bool(since) and all(line.turn == view.turn for line in since)
    return view.seat in view.awaited and in_this_turn and first_word(body.entry.strip())[0] not in VERBS


def seen(call: Call, room: Room, version: int | None = None) -> tuple[SeatView, Position]:
    view = room.session.view(room.seating.seat_of(call.device))
    if view.position is None:
        raise InputError("the game is still in its set-up")
    if version not in (None, view.version):
        raise StaleError("the table has changed")
    return view, view.position


def steps(call: Call) -> bytes:
    room = call.room()
    view, position = seen(call, room)
    return room.remembered(("steps", view.seat), view.version, lambda: encode(room.session.game.view.steps(position)))


def corrections(call: Call) -> object:
    """For one thing; or with no setting, what else there is to correct."""
    room, setting = call.room(), call.values.get("setting", "")
    game, (_, position) = room.session.game, seen(call, room)
    settings = game.view.board(position).settings
    others = game.companion.fields.out_of_sight(position, settings) if setting not in settings else {}
    if not setting:
        return {"others": others, "printout": game.view.printout(position) is not None}
    if setting not in (*settings, *others):
        raise InputError("that is no longer on the table")
    return game.companion.fields.corrections(position, setting)


def read_back(call: Call) -> dict[str, Any]:
    """How steps or a card would be read. Nothing is entered."""
    body, room = call.read(_Entry), call.room()
    view, position = seen(call, room, body.version)
    companion, texts = room.session.companion, entries.split_steps(body.entry)
    word, rest = first_word(body.entry.strip())
    if word in VERBS and not (view.question and view.question.offers(body.entry)):
        return {"reading": guesses.read_answer(room.session.history, position, rest).words if word == "check" else ""}
    if view.question and (cards := companion.defined(view.question.key, body.entry)[1]):
        reading = room.session.history.now.box.reading(*cards[0])
        if not reading.understood:
            raise InputError(reading.faults)
        return {"reading": reading.words or reading.text}
    played = companion.play(position, texts, view.question)
    words = " ".join(each.words for each in companion.readings(position, texts, view.question))
    return {"reading": words.strip() or played.end.spoken(*played.steps)}


def rate(call: Call) -> dict[str, Any]:
    body, room = call.read(_Steps), call.room()
    view, _ = seen(call, room, body.version)
    advice = room.session.adviser(view.seat).rate(body.steps).result()
    own = advice.own_plan or advice.best
    best = own.steps == advice.best.steps
    return {
        "margin": "the best" if best else margin(own, advice.best, advice.unit),
        "odds": odds(own),
        "lost": own.actions_lost,
    }


def why(call: Call) -> dict[str, Any]:
    """More about one of the plans: the coming round, and the stand-ins that it rests on."""
    body, room = call.read(_Steps), call.room()
    view, position = seen(call, room, body.version)
    plans = [*view.advice.plans, view.advice.opposite] if view.advice else []
    if not (plan := next((each for each in plans if each and [*each.steps] == body.steps), None)):
        raise StaleError("the advice has changed")
    stand_ins = [value.to_json() for value in view_of(position).stand_ins(position, plan)]
    coming = room.session.adviser(view.seat).coming_round(plan).result()
    return {"round": [each._asdict() for each in coming], "stand_ins": stand_ins}


def game_plan(call: Call) -> dict[str, Any]:
    room = call.room()
    advice = room.session.adviser(room.seating.seat_of(call.device)).game_plan().result()
    return {
        "aims": advice.game_plan,
        "outlook": [*filter(None, [advice.pace and advice.pace.text, without_advice(advice)])],
    }


def think(call: Call) -> bytes:
    room = call.room()
    room.session.adviser(room.seating.seat_of(call.device)).think_more().result()
    return state(room, call.device)


def arrange(call: Call) -> bytes:
    room = call.room()
    _arrange(room, call.read(_Arranged).arrangement)
    return state(room, call.device)


def _arrange(room: Room, arrangement: Arrangement) -> None:
    if arrangement != room.seating.kept.arrangement:
        room.arrange(arrangement)
        if (position := room.session.view().position) is not None:
            drawings.keep(view_of(position).board(position), arrangement)


def sit(call: Call) -> bytes:
    body, room = call.read(_Seat), call.room()
    with room.reseating(body.seat) as (seats, seat):
        if body.action in ("take", "leave"):
            (seats.take if body.action == "take" else seats.leave)(seat, call.device)
        else:
            seats.answer(seat, body.request, call.device, body.action == "agree")
    return state(room, call.device)


def pulse(call: Call) -> None:
    """A page's answer to the stream, which shows that its device is still there."""
    call.room()


def cards_shown(call: Call) -> list[dict[str, str]]:
    """Those that a finished game has shown and the owner's catalog lacks."""
    room = call.room()
    if seen(call, room)[1].result == "playing":
        return []
    owner = room.session.owner
    return [card._asdict() | {"words": in_words(owner, card)} for card in new_cards(room.session.history, owner)]
