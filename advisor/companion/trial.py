"""A player's idea, cut into the legs that can be rated: each runs until a card is turned or the turn ends."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from advisor.base.errors import InputError
from advisor.gamekit.companion import Companion, Played
from advisor.protocol import Position
from advisor.protocol.advice import Advice

MOST_LEGS = 8  # each needs a search


@dataclass
class Leg:
    position: Position
    supposed: list[str] = field(default_factory=list)  # the reveals that lead to it from the leg before
    steps: list[str] = field(default_factory=list)  # none in a last leg that asks what to do next
    advice: Advice | None = None  # with the steps as its own plan, once it has been rated


def legs(companion: Companion[Any], position: Position, texts: Sequence[str]) -> list[Leg]:
    """A card that the idea needs and does not name is supposed to be the likeliest one."""
    found, here = [Leg(position)], position
    for text in texts:
        while (played := _play(companion, here, text)) is None:
            here = _follow(companion, found, companion.play(here, _likeliest(here)))
        here = _follow(companion, found, played)
    if len(found) > MOST_LEGS:
        raise InputError(f"an idea may go past at most {MOST_LEGS - 1} cards and turns")
    return [leg for leg in found if leg.steps or (leg is found[-1] and leg.supposed and leg.position.is_deciding)]


def _likeliest(position: Position) -> list[str]:
    """The step that shows it. It is one of the catalog's cards, and never an invented one."""
    position = position.with_doubt(False)
    return position.spell([max(position.engine.outcomes(position.state), key=lambda outcome: outcome[1])[0]])


def _play(companion: Companion[Any], position: Position, text: str) -> Played | None:
    """None if it has to wait for a card."""
    awaits_card = position.result == "playing" and not position.is_deciding
    try:
        return companion.play(position, [text], companion.awaited(position) if awaits_card else None)
    except InputError:
        if awaits_card and not companion.is_reveal(text) and position.engine.outcomes(position.state):
            return None
        raise


def _follow(companion: Companion[Any], found: list[Leg], played: Played) -> Position:
    here = played.start
    for step in played.steps:
        single = companion.play(here, [step])
        if (is_reveal := companion.is_reveal(step)) and found[-1].steps:
            found.append(Leg(here))
        leg, here = found[-1], single.end
        if is_reveal:
            leg.position = here
        (leg.supposed if is_reveal else leg.steps).append(step)
        if single.turns_ended and not is_reveal:
            found.append(Leg(here))
    return here
