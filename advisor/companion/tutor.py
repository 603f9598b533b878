"""The tutor, who rates a player's own steps before they are entered."""

from collections.abc import Sequence
from itertools import takewhile

from advisor.base.errors import InputError
from advisor.companion.thinker import loss
from advisor.protocol import Advice, Position
from advisor.protocol.companion import Companion, Played
from advisor.text.odds import odds


def own_steps(companion: Companion, position: Position, played: Played) -> Sequence[str]:
    """What the player chose, up to the first reveal. Empty if there was no choice."""
    own = list(takewhile(lambda step: not companion.is_reveal(step), played.steps))
    try:
        position.read_plan(own)
    except InputError:
        return ()
    return own if len(position.moves()) > 1 else ()


def warning(advice: Advice) -> str:
    assert advice.own_plan
    cost = f"Tutor: that costs about {round(100 * loss(advice))} points"
    return f"{cost}: {odds(advice.own_plan)} against {odds(advice.best)}."
