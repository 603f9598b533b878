"""The requests of a game's set-up."""

from typing import Annotated, Any

from pydantic import Field

from advisor.base.errors import InputError
from advisor.cards.box import Box
from advisor.cards.edits import with_cards
from advisor.companion.replies import StaleError
from advisor.companion.session import Session
from advisor.gamekit.companion import Question
from advisor.gamekit.view import Step
from advisor.protocol import Position
from advisor.web import drawings
from advisor.web.messages import Body, Call, Text
from advisor.web.seats import Arrangement
from advisor.web.state import replied


class _Answers(Body):
    answers: Annotated[dict[Text, Text], Field(min_length=1, max_length=16)]
    seen: dict[Text, Text | None] = Field(default_factory=dict)  # the answers that the page showed for those


class _Reshaping(Body):
    version: int
    change: Annotated[int, Field(ge=0)] | None = None  # its index among the reshapings
    arrangement: Arrangement | None = None  # none for the way in which the new map last lay


class _Name(Body):
    name: Text


def screen(call: Call) -> dict[str, Any]:
    """The ways to answer the questions of one screen. A remembered answer is filled in."""
    session = _setting_up(call)
    version, answers, questions = session.version, session.set_up.expected(), session.set_up.questions
    asked = [each for each in session.set_up.in_sight() if each.screen == call.values.get("title")]
    builders = [builder for each in asked for builder in questions.controls(answers, each.key)]
    reshapings = [step for each in asked for step in _reshapings(session, each)[1]]
    return {"version": version, "builders": builders, "reshapings": reshapings}


def answer(call: Call) -> bytes:
    """Several devices may answer at once, so only another answer to the same question stands in the way."""
    body, session = call.read(_Answers), _setting_up(call)
    version, standing = session.version, session.history.answers
    asked = {each.key: each.prompt for each in session.set_up.in_sight()}
    for key, text in body.answers.items():
        if key not in asked:
            raise StaleError("the set-up has changed, and no longer has that question")
        if standing.get(key) not in (body.seen.get(key, standing.get(key)), text):
            raise StaleError(f'another device has just answered "{asked[key]}", so your answer was not taken')
    return replied(call.room(), call.device, session.answer(body.answers, version))


def reshape(call: Call) -> bytes:
    body, session = call.read(_Reshaping), _setting_up(call)
    answers = {drawings.DRAWING: "" if body.arrangement is None else drawings.as_answer(body.arrangement)}
    if body.change is not None:
        key, position, changes = _map(session)
        if body.change >= len(changes) or body.version != session.version:
            raise StaleError("the map has changed, so look at it again")
        answers |= session.companion.reshaped(position, body.change, session.history.answers)
        answers[key] = changes[body.change].text
    return replied(call.room(), call.device, session.answer(answers, body.version))


def keep_map(call: Call) -> None:
    """In the owner's catalog, from which later games offer it."""
    name, session = call.read(_Name).name, _setting_up(call)
    position = _map(session)[1]
    card = session.companion.named_map(position, name)

    def added(box: Box) -> Box:
        after = with_cards(box, [card])
        was, now = ([value.text for value in each.listing if value.key == card.key] for each in (box, after))
        if was and was != now:
            raise InputError(f'another map is called "{name}"; choose a new name, or take that one out in the catalog')
        return after

    session.owner.edit(added)
    board = session.game.view.board(position)
    drawings.keep(board, drawings.in_set_up(session.history.answers, board))


def _setting_up(call: Call) -> Session:
    if (session := call.room().session).history.timeline:
        raise StaleError("the game has started, so its set-up is over")
    return session


def _reshapings(session: Session, question: Question) -> tuple[Position | None, list[Step]]:
    set_up = session.set_up
    position = set_up.questions.lay_out(set_up.expected())[0] if set_up.may_start else None
    return position, [*session.companion.reshapings(position, question)] if position else []


def _map(session: Session) -> tuple[str, Position, list[Step]]:
    for question in session.set_up.in_sight():
        position, changes = _reshapings(session, question)
        if position and changes:
            return question.key, position, changes
    raise InputError("there is no map to change")
