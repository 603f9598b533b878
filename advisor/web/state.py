"""All that a page draws of a game, as JSON. It is made from one seat's view alone, so it holds no other's secret."""

import json
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from advisor.base.errors import InputError
from advisor.companion import guesses
from advisor.companion.replies import Reply, SeatView
from advisor.companion.session import Session
from advisor.gamekit.companion import Question
from advisor.gamekit.game import Game
from advisor.gamekit.view import Step
from advisor.games import view_of
from advisor.protocol import Position
from advisor.protocol.advice import Advice, Plan
from advisor.text.sentences import margin, odds, without_advice
from advisor.web import drawings
from advisor.web.rooms import Room

_CUT_OFF = "The saved game's last line was cut off, so it goes on from the entry before."


def encode(data: object) -> bytes:
    return json.dumps(data, default=vars, separators=(",", ":")).encode()


def state(room: Room, device: str) -> bytes:
    seat, revision = room.seating.seat_of(device), room.revision
    shared = room.remembered(("state", seat), revision, lambda: encode(_state(room, seat) | {"revision": revision}))
    return shared[:-1] + b',"seats":' + encode(room.seats(device)) + b"}"


def replied(room: Room, device: str, reply: Reply) -> bytes:
    """With the game as it is now, so that the page that tapped need not wait for its stream."""
    said = encode({"held": reply.held, "notes": [note.text for note in reply.notes]})
    return b'{"reply":' + said + b',"state":' + state(room, device) + b"}"


def _state(room: Room, seat: str | None) -> dict[str, Any]:
    session = room.session
    view, header = session.view(seat), session.history.log.header
    frame = {
        "game": header.game,
        "mode": header.mode,
        "version": view.version,
        "arrangement": room.seating.kept.arrangement,
        "seat": view.seat if view.seats else None,
        "seat_changes": room.seating.kept.changes,
    }
    if view.position is None:
        set_up = _set_up(session)
        return frame | {"set_up": set_up, "arrangement": drawings.in_set_up(session.history.answers, set_up["board"])}
    return frame | {"table": _table(session, view, view.position)}


def _set_up(session: Session) -> dict[str, Any]:
    """A question with a picture is about the terminal's drawing of the map, which the page's editor replaces."""
    set_up, answers, board = session.set_up, session.history.answers, None
    expected = set_up.expected()
    if set_up.may_start:
        with suppress(InputError):
            board = session.game.view.board(set_up.questions.lay_out(expected)[0])
    questions = [
        _question(each) | {"standing": expected.get(each.key, each.default), "answer": answers.get(each.key)}
        for each in set_up.in_sight()
        if each.picture is None
    ]
    return {"questions": questions, "may_start": set_up.may_start, "board": board, "begun": bool(answers)}


def _table(session: Session, view: SeatView, position: Position) -> dict[str, Any]:
    game, question, playing = session.game, view.question, position.result == "playing"
    rows = guesses.listed(session.history, position) if guesses.is_real(session.history) else []
    return {
        "guesses": [row._asdict() for row in rows],
        "checking": guesses.is_due(session.history),
        "turn": view.turn,
        "ending": position.ending,
        "result": position.result,
        "awaited": view.awaited,
        "deciding": position.is_deciding,
        "notes": [*position.notes, *[_CUT_OFF] * session.history.log.cut_off],
        "notice": view.notice,
        "board": game.view.board(position),
        "question": question and _question(question) | {"offers": offers(game, position, question)},
        "builders": game.companion.builders(position, question) if playing else (),
        "advice": view.advice and _advice(position, view.advice),
        "ahead": _ahead(session, view, position),
        "events": view.events,
        "earlier": view.earlier,
        "revision": view.revision,
        "chosen": sum(moment.entry.kind == "steps" for moment in session.history.timeline),
        "log": [line._asdict() for line in view.log],
    }


def _ahead(session: Session, view: SeatView, position: Position) -> dict[str, Any] | None:
    """The card that the best plan turns, so that one tap enters both. At a turn's end the checklist comes first."""
    if (
        not view.advice
        or view.seats
        or session.history.log.header.mode == "practice"
        or "end" in view.advice.best.steps
    ):
        return None
    with suppress(InputError):
        played = session.companion.play(position, view.advice.best.steps)
        if (
            not played.turns_ended
            and played.end.result == "playing"
            and (asked := session.companion.awaited(played.end))
        ):
            return {"prompt": asked.prompt, "offers": offers(session.game, played.end, asked)}
    return None


def offers(game: Game[Any], position: Position, question: Question) -> Sequence[Step]:
    """In the order of their labels, where the eye finds them whatever their chances are."""
    shown = () if position.is_deciding or question.default is not None else game.view.steps(position)
    return sorted(shown or game.companion.offers(position, question), key=lambda step: step.label.casefold())


def _question(question: Question) -> dict[str, Any]:
    keys = ("key", "prompt", "hint", "default", "screen")
    return {key: getattr(question, key) for key in keys}


def _advice(position: Position, advice: Advice) -> dict[str, Any]:
    plans = [*advice.plans, *[advice.opposite] * (advice.opposite is not None and advice.opposite not in advice.plans)]
    return {
        "plans": [_plan(position, plan, advice) for plan in plans if plan],
        "alarm": advice.alarm,
        "alarm_places": advice.alarm_places,
        "hints": advice.hints,
        "hint_places": advice.hint_places,
        "weighing": advice.weighing and advice.weighing.text,
        "pace": advice.pace and advice.pace.text,
        "alone": without_advice(advice) * advice.new_win_alone,
        "new_aims": advice.new_aims,
        "all_new": advice.new_aims == advice.game_plan,
        "simulations": advice.simulations,
    }


def _plan(position: Position, plan: Plan, advice: Advice) -> dict[str, Any]:
    return {
        "steps": view_of(position).planned(position, plan.moves),
        "win": plan.win,
        "odds": odds(plan),
        "margin": "" if plan is advice.best else margin(plan, advice.best, advice.unit),
        "reasons": [*plan.reasons, *view_of(position).remarks(position, plan)],
        "spare": plan.spare,
        "stops_at": plan.stops_at,
    }
