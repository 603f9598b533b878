"""What a game gives the coach. A game without it still gets costs in moves, but no reasons and no alarm.

None of it may import Rich. Places are named as steps spell them.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol, runtime_checkable

from advisor.protocol import Position
from advisor.protocol.advice import Advice, Plan

Judge = Callable[[bytes], float]  # a state's score, without search


class Reason(NamedTuple):
    """A fact that sets one plan apart from another, or from doing nothing. The engine must be able to check it."""

    clause: str  # with no capital and no full stop, such as "the Teleporter is Online again"
    weight: float  # the heaviest are told
    topic: str  # the first hint: a sentence that names no place and no step
    pointer: str  # the second hint: a sentence that says where to look
    places: tuple[str, ...] = ()
    averted: bool = False  # the clause says what the other plan leads to


class Alarm(NamedTuple):
    text: str
    places: tuple[str, ...] = ()


class Override(NamedTuple):
    """An Alert that the best plan overrides, or could."""

    cards: str  # that pay for it, such as "3 Command"
    made: bool
    paid: bytes  # the state once it is overridden
    unpaid: bytes  # the same, with the cards still in hand
    unknown: str | None = None  # what the Alert is called, if nothing is known of what it does


class Outline(NamedTuple):
    """One player's part in the coming round."""

    player: str
    text: str


class Frailty(NamedTuple):
    """How the chance to win falls as a table loses actions; ``coaching/chances.py`` has the formula."""

    fading: float
    slope: float
    worth: float = 0.0  # the score that a lost action costs on average; with 0, every action counts alike
    closing: float = 0.0  # turns that are added to those left, since slips in a game's last turns do the most harm


class Coach(Protocol):
    """For one position that has something to decide. Every plan that it is given starts there."""

    @property
    def unit(self) -> str:
        """Such as "action"."""

    @property
    def blur(self) -> float:
        """Plans that are fewer units apart than this are too close to call."""

    @property
    def frailty(self) -> Frailty | None:
        """None if it has not been measured, and then there is no second chance."""

    @property
    def turns_left(self) -> float:
        """A rough guess."""

    @property
    def skip(self) -> tuple[str, int] | None:
        """The step that throws the rest of this turn away, and how many units that is."""

    def wastes(self, state: bytes, judge: Judge) -> Sequence[float]:
        """The score lost by throwing away one unit in this state, by two, and so on. Empty if none can be."""

    def without(self, plan: Plan, index: int) -> Sequence[bytes]:
        """The states in which the plan may stop if that step is thrown away. Empty if it cannot be."""

    def reasons(self, plan: Plan, other: Plan | None) -> Sequence[Reason]:
        """Where the plan does better than the other, or than doing nothing."""

    def sacrifices(self, plan: Plan) -> Sequence[str]:
        """Sentences on what the plan gives up that a player would expect it to save."""

    def alarm(self, advice: Advice) -> Alarm | None: ...

    def override(self, advice: Advice) -> Override | None: ...

    def coming_round(self, plan: Plan) -> Sequence[Outline]:
        """What the other players will probably do after the plan."""


@runtime_checkable
class Coached(Protocol):
    """More of a game."""

    def coach(self, position: Position) -> Coach: ...
