"""Amending an entry by taps: what could have stood in the place of each of its steps."""

from collections.abc import Sequence
from typing import Annotated, Any

from pydantic import Field

from advisor.base.errors import InputError
from advisor.web.messages import Body, Call, Text
from advisor.web.state import offers


class _Place(Body):
    entry: int
    before: Annotated[list[Text], Field(max_length=60)]  # the steps that come before it in the amended entry
    step: Text


def alternatives(call: Call) -> dict[str, Sequence[Any]]:
    body, session = call.read(_Place), call.room().session
    game, companion, position = session.game, session.companion, session.before_entry(body.entry)
    here = companion.play(position, body.before).end if body.before else position
    if here.result != "playing":
        raise InputError("the game is over before that step")
    question = companion.awaited(here)
    if question and (companion.is_reveal(body.step) or not here.is_deciding):
        return {"steps": offers(game, here, question), "builders": companion.builders(here, question)}
    return {"steps": game.view.steps(here), "builders": companion.builders(here, None)}
