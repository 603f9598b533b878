"""The requests of the review's page: the grades, the table after any entry, and another try at a mistake."""

from collections.abc import Sequence
from concurrent.futures import wait
from contextlib import suppress
from typing import Any

from advisor.base.errors import InputError
from advisor.base.names import look_up
from advisor.base.seeds import seed_or_random
from advisor.companion import entries
from advisor.companion.history import History
from advisor.companion.review import sentences
from advisor.companion.review.grades import Grade, Review
from advisor.companion.sight import Sight
from advisor.protocol.board import Event
from advisor.web.messages import Body, Call
from advisor.web.room import Room
from advisor.web.state import tapped

PATIENCE = 0.5  # seconds that a request waits for the grades before it answers with the progress


class _Retry(Body):
    mistake: int


def _open_to_all(call: Call) -> Room:
    room = call.room()
    view = room.session.view()
    if view.position is None:
        raise InputError("this game is still in its set-up, so there is nothing to review")
    if view.seats and view.position.result == "playing":
        raise InputError("a review shows every seat's secrets, so it waits until the game is over")
    return room


def _graded(room: Room) -> tuple[History, Review] | None:
    grading = room.reviewing.of(room.session.history.log.path, room.session.version)
    return grading.result() if wait([grading], PATIENCE).done else None


def review(call: Call) -> dict[str, Any]:
    room = _open_to_all(call)
    frame = {"game": room.session.history.log.header.game, "arrangement": room.seating.kept.arrangement}
    if not (graded := _graded(room)):
        return frame | {"progress": room.reviewing.progress}
    history, grades = graded
    return frame | {
        "progress": 1,
        "title": grades.title,
        "heading": sentences.title(grades),
        "summary": [text for text in (sentences.summary(grades), sentences.swings(grades)) if text],
        "no_mistakes": sentences.no_mistakes(grades),
        "balance": sentences.balance(grades),
        "players": sentences.players(grades),
        "chances": [{"turn": turn.turn, "win": turn.win} for turn in grades.turns],
        "end": grades.end,
        "mistakes": [_mistake(room, grades, each) for each in grades.mistakes],
        "log": [line._asdict() for line in Sight(history).log(None)],
    }


def _mistake(room: Room, review: Review, mistake: Grade) -> dict[str, Any]:
    game, position = tapped(room.session), mistake.position
    return {
        "turn": mistake.turn,
        "player": mistake.player,
        "entry": mistake.entry,
        "cost": sentences.price(review, mistake),
        "reasons": [*mistake.reasons, sentences.chances(review, mistake)],
        "board": game.board(position),
        "played": game.planned(position, mistake.played_plan),
        "better": game.planned(position, mistake.better_plan),
    }


def moment(call: Call) -> dict[str, Any]:
    """The table after an entry, with what the entry did. Entry 0 is the start."""
    room = _open_to_all(call)
    history, game = room.session.history, tapped(room.session)
    timeline = list(history.timeline)
    at = look_up("entry", call.values.get("entry", ""), {str(at): at for at in range(len(timeline))})
    events: Sequence[Event] = ()
    if at and timeline[at].entry.kind == "steps":
        with suppress(InputError):  # a later release may rule otherwise
            events = game.events(
                history.companion.play(history.position_at(timeline[at - 1]), timeline[at].entry.lines)
            )
    return {"board": game.board(history.position_at(timeline[at])), "events": events}


def retry(call: Call) -> dict[str, str]:
    """A practice game from the table of a mistake, with the cards that the game had then and newly shuffled decks."""
    number, graded = call.read(_Retry).mistake, _graded(_open_to_all(call))
    if not graded or not 0 <= number < len(graded[1].mistakes):
        raise InputError("the review has no such mistake; the game may have changed since")
    history, mistake = graded[0], graded[1].mistakes[number]
    box = history.timeline[mistake.entry - 1].box
    again = History.create(history.log.header.game, box, "practice", seed_or_random(call.rooms.effort.seed))
    again.start(entries.deal(again, mistake.position).end, box)
    return {"name": call.rooms.add(again).name}
