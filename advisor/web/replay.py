"""The requests of the review's page: the grades, the table after any entry, and another try at a mistake."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any
from xml.etree.ElementTree import Element

from advisor.base import scheduling
from advisor.base.errors import InputError
from advisor.base.names import look_up
from advisor.base.options import seed_or_random
from advisor.companion import entries
from advisor.companion.review.grades import Review
from advisor.companion.review.report import Exhibit, Report
from advisor.companion.saved.history import History
from advisor.gamekit.view import Event
from advisor.games import view_of
from advisor.text.chart import Chart, inline_svg
from advisor.web.messages import Body, Call
from advisor.web.rooms import Room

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


def _graded(room: Room) -> tuple[Review, Report] | None:
    grading = room.reviewing.of(room.session.history.log.path, room.session.version)
    scheduling.current.wait([grading], PATIENCE)
    return grading.result() if grading.done() else None


def review(call: Call) -> dict[str, Any]:
    room = _open_to_all(call)
    frame = {"game": room.session.history.log.header.game, "arrangement": room.seating.kept.arrangement}
    if not (graded := _graded(room)):
        return frame | {"progress": room.reviewing.progress}
    grades, told = graded
    return frame | {
        "progress": 1,
        "title": told.title,
        "subtitle": told.subtitle,
        "exhibits": [_exhibit(each, room) for each in _exhibits(told)],
        "mistakes": len(told.mistakes),  # the first of the exhibits; the habits' examples follow
        "habits": [
            {"title": each.title, "sentences": each.sentences, "examples": len(each.examples)} for each in told.habits
        ],
        "no_mistakes": told.no_mistakes,
        "charts": [{"tree": _tree(inline_svg(chart)), "turns": _turns(chart, grades)} for chart in told.charts],
        "sections": [section._asdict() for section in told.sections if not section.long],
        "log": [line._asdict() for line in room.session.view().log],
    }


def _turns(chart: Chart, grades: Review) -> list[int]:
    """Of its dots, but for one at the game's end."""
    return [grades.turns[round(point.x * len(grades.turns))].turn for point in chart.points if point.x < 1]


def _tree(element: Element) -> list[Any]:
    """The page makes the elements itself, so that text stays text."""
    return [element.tag, element.attrib, element.text, *map(_tree, element)]


def _exhibits(told: Report) -> list[Exhibit]:
    return [*told.mistakes, *(example for habit in told.habits for example in habit.examples)]


def _exhibit(shown: Exhibit, room: Room) -> dict[str, Any]:
    position, view = shown.position, view_of(shown.position)
    return {
        "entry": shown.entry if shown.history.log.path == room.session.history.log.path else None,
        "when": shown.when,
        "price": shown.price,
        "why": shown.why,
        "board": view.board(position),
        "played": view.planned(position, position.read_plan(shown.played)),
        "better": view.planned(position, position.read_plan(shown.better)),
    }


def moment(call: Call) -> dict[str, Any]:
    """The table after an entry, with what the entry did. Entry 0 is the start."""
    room = _open_to_all(call)
    history, game = room.session.history, room.session.game.view
    timeline = list(history.timeline)
    at = look_up("entry", call.values.get("entry", ""), {str(at): at for at in range(len(timeline))})
    events: Sequence[Event] = ()
    if at and timeline[at].entry.kind == "steps":
        with suppress(InputError):  # a later release may rule otherwise
            played = history.companion.play(history.position_at(timeline[at - 1]), timeline[at].entry.lines)
            events = game.events(played.start, played.moves)
    return {"board": game.board(history.position_at(timeline[at])), "events": events}


def retry(call: Call) -> dict[str, str]:
    """A practice game from the table of a mistake, with the cards that the game had then and newly shuffled decks."""
    number, graded = call.read(_Retry).mistake, _graded(_open_to_all(call))
    if not graded or not 0 <= number < len(_exhibits(graded[1])):
        raise InputError("the review has no such mistake; the game may have changed since")
    mistake = _exhibits(graded[1])[number]
    history = mistake.history
    box = history.timeline[mistake.entry - 1].box
    again = History.create(history.log.header.game, box, "practice", seed_or_random(call.rooms.budget.seed))
    again.start(entries.deal(again, mistake.position).end, box)
    return {"name": call.rooms.add(again).name}
