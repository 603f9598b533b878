"""What a game gives when its stand-ins may be far from the real cards."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Protocol, Self, runtime_checkable

from advisor.protocol import Position
from advisor.protocol.agents import Agent, Played
from advisor.protocol.clock import Clock


@runtime_checkable
class Doubtable(Protocol):
    """A position that can treat the unconfirmed cards as unknown."""

    def doubting(self) -> Self:
        """The same table, with its stand-ins in doubt. It may be called again and again."""

    def undoubted(self) -> Self:
        """The same table, with the catalog's cards and no others."""

    def rests_on_guesses(self, moves: Sequence[int] | None) -> bool:
        """Whether a stand-in that is in doubt bears on what these moves do; for None, on any move that could follow."""


@runtime_checkable
class StrangeBoxes(Protocol):
    """A game that invents boxes for the arena."""

    def strange_box(self, seed: int) -> Mapping[str, Any]:
        """As the keys of a catalog file."""

    def play_untold(
        self, start: Position, box: Mapping[str, Any], seed: int, seat: Callable[[Position], Agent], clock: Clock
    ) -> tuple[Position, Played]:
        """Plays a game whose cards come from ``box``, and returns its end too.

        ``start`` is from the players' own catalog, with ``setup``. ``seat`` gives an agent for a table as they know it.
        """
