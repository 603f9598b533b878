"""Rating a player's own steps: the tutor's verdict, and an idea cut into the legs that can be rated."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Any

from advisor.base.errors import InputError
from advisor.companion.replies import Note
from advisor.gamekit.companion import Companion, Played
from advisor.protocol import Position
from advisor.protocol.advice import SHARP_FALL, Advice
from advisor.text.sentences import amount, percent

MISTAKE = 1.0  # in actions: a review lists what costs this much
WORTH_STOPPING = 1.5  # the tutor holds back what costs this much


def own_steps(companion: Companion[Any], position: Position, played: Played) -> Sequence[str]:
    """What the player chose, up to the first reveal. Empty if there was no choice."""
    own = list(takewhile(lambda step: not companion.is_reveal(step), played.steps))
    try:
        position.read_plan(own)
    except InputError:
        return ()
    return own if len(position.moves()) > 1 else ()


def is_costly(advice: Advice, least: float = MISTAKE) -> bool:
    """Whether the player's own plan is clearly worse than the best."""
    own, best = advice.own_plan, advice.best
    if own is None or own.too_close_to(best):
        return False
    return own.actions_lost >= least or best.win - own.win >= SHARP_FALL


def verdict(advice: Advice, steps: Sequence[str]) -> str:
    """On steps that may be only the start of ``advice.own_plan``. It gives no other step away."""
    own, best = advice.own_plan or advice.best, advice.best
    if own.moves == best.moves or own.too_close_to(best):
        rank = "the best" if own.moves == best.moves else "as good as the best"
        if len(own.steps) - len(steps) > 1 or own.steps[len(steps) :] not in ((), ("end",), ("accept",)):
            return "Good so far."
        return " ".join(
            [
                f"Good, that is {rank} plan.",
                *(dict.fromkeys([*best.reasons[:1], *best.sacrifices]) if own.moves == best.moves else own.sacrifices),
            ]
        )
    cost = "throws the game away" if own.throws_away else f"costs {amount(own.actions_lost, advice.unit)}"
    is_sharp = best.win - own.win >= SHARP_FALL and not own.certain
    chances = f", and wins {percent(own.win)} instead of {percent(best.win)}" * is_sharp
    return " ".join([f"That {cost}{chances}.", *own.losses])


MOST_LEGS = 8  # each needs a search


@dataclass
class Leg:
    position: Position
    supposed: list[str] = field(default_factory=list)  # the reveals that lead to it from the leg before
    steps: list[str] = field(default_factory=list)  # none in a last leg that asks what to do next
    advice: Advice | None = None  # with the steps as its own plan, once it has been rated


def legs(companion: Companion[Any], position: Position, texts: Sequence[str]) -> list[Leg]:
    """A card that the idea needs and does not name is supposed to be the likeliest one. It ends with the game."""
    found, here = [Leg(position)], position
    for at, text in enumerate(texts):
        if at and here.result != "playing":
            break
        while (played := _play(companion, here, text)) is None:
            here = _follow(companion, found, companion.play(here, _likeliest(here)))
        here = _follow(companion, found, played)
    if len(found) > MOST_LEGS:
        raise InputError(f"an idea may go past at most {MOST_LEGS - 1} cards and turns")
    return [leg for leg in found if leg.steps or (leg is found[-1] and leg.supposed and leg.position.is_deciding)]


def chosen_legs(companion: Companion[Any], position: Position, played: Played) -> list[Leg]:
    """Those in which there was a choice."""
    _follow(companion, found := [Leg(position)], played)
    return [leg for leg in found if leg.steps and len(leg.position.moves()) > 1][:MOST_LEGS]


def note(leg: Leg, is_present: bool) -> Note:
    """On a leg that has been rated. A later one is named."""
    assert leg.advice
    said, which = verdict(leg.advice, leg.steps), "" if is_present else f'as for "{leg.position.spoken(*leg.steps)}", '
    return Note(f"Tutor: {which}{said[0].lower()}{said[1:]}", warning=is_costly(leg.advice, WORTH_STOPPING))


def _likeliest(position: Position) -> list[str]:
    """The step that shows it. It is one of the catalog's cards, and never an invented one."""
    position = position.with_doubt(False)
    return position.spell([max(position.engine.outcomes(position.state), key=lambda outcome: outcome[1])[0]])


def _play(companion: Companion[Any], position: Position, text: str) -> Played | None:
    """None if it has to wait for a card."""
    awaits_card = position.result == "playing" and not position.is_deciding
    try:
        return companion.play(position, [text])
    except InputError:
        if awaits_card and not companion.is_reveal(text) and position.engine.outcomes(position.state):
            return None
        raise


def _follow(companion: Companion[Any], found: list[Leg], played: Played) -> Position:
    here, ended, made = played.start, 0, 0
    for at, step in enumerate(played.steps):
        so_far = companion.play(played.start, played.steps[: at + 1])
        if len(so_far.moves) == made:  # it spells out a forced choice, which came with the step before
            continue
        if (is_reveal := companion.is_reveal(step)) and found[-1].steps:
            found.append(Leg(here))
        leg, here = found[-1], so_far.end
        if is_reveal:
            leg.position = here
        (leg.supposed if is_reveal else leg.steps).append(step)
        if so_far.turns_ended > ended and not is_reveal:
            found.append(Leg(here))
        ended, made = so_far.turns_ended, len(so_far.moves)
    return here
