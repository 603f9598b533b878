"""The tutor, who rates a player's own steps before they are entered."""

from collections.abc import Sequence
from itertools import takewhile
from typing import Any

from advisor.base.errors import InputError
from advisor.companion.replies import Note
from advisor.gamekit.companion import Companion, Played
from advisor.protocol import Position
from advisor.protocol.advice import Advice
from advisor.text.odds import amount, percent

MISTAKE = 1.0  # in actions: a review lists what costs this much
WORTH_STOPPING = 1.5  # the tutor holds back what costs this much
SHARP_DROP = 0.1  # in the chance to win; where the game hangs in the balance, even less than an action can cost that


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
    return own.actions_lost >= least or best.win - own.win >= SHARP_DROP


def verdict(advice: Advice, steps: Sequence[str]) -> str:
    """On steps that may be only the start of ``advice.own_plan``. Praise tells nothing of the rest of it."""
    own, best = advice.own_plan or advice.best, advice.best
    if own.moves == best.moves or own.too_close_to(best):
        rank = "the best" if own.moves == best.moves else "as good as the best"
        if len(own.steps) - len(steps) > 1 or own.steps[len(steps) :] not in ((), ("end",), ("accept",)):
            return "Good so far."
        return " ".join([f"Good, that is {rank} plan.", *best.reasons[: own.moves == best.moves]])
    cost = "throws the game away" if own.throws_away else f"costs {amount(own.actions_lost, advice.unit)}"
    is_sharp = best.win - own.win >= SHARP_DROP and not own.certain
    chances = f", and wins {percent(own.win)} instead of {percent(best.win)}" * is_sharp
    return " ".join([f"That {cost}{chances}.", *own.reasons[:2]])


def note(advice: Advice, steps: Sequence[str]) -> Note:
    said = verdict(advice, steps)
    return Note(f"Tutor: {said[0].lower()}{said[1:]}", warning=is_costly(advice, WORTH_STOPPING))
