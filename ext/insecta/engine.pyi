from collections.abc import Callable, Mapping, Sequence
from typing import Any

from advisor.ext.game import CompiledGame

POOL: int
FEATURE_COUNT: int

def unpack(state: bytes) -> dict[str, Any]:
    """The fields of ``State`` in ``ext/insecta/model.pxd``."""

class Engine(CompiledGame):
    """``dealer`` gives the move that uncovers a state's Path on the map of a seed. Only ``deal`` calls it."""

    def __init__(
        self,
        setup: Mapping[str, Any],
        cards: Sequence[Mapping[str, Any]],
        connected: int,
        limits: Sequence[tuple[int, ...]],
        dealer: Callable[[bytes, int], int],
    ) -> None: ...
    def believing(
        self,
        seen: int,
        options: Sequence[int],
        lawful: bool,
        chances: Sequence[Sequence[float]],
        maps: Sequence[Sequence[int]],
    ) -> Engine:
        """A copy of an engine that has no odds yet, with those of the covered Paths. Without, all terrains are alike.

        They are not ``lawful`` if a rule had to be dropped for them.
        """

    def narrate(self, state: bytes, move: int) -> tuple[bytes, bool, list[tuple[int, int, int]]]:
        """``step``, and what happened: each event is a ``Told`` with its two numbers."""

    def refusal(self, state: bytes, move: int) -> int:
        """The ``Refusal`` of a player's move."""

    def revived(self, state: bytes) -> bytes:
        """Without the verdict that the boat cannot be filled, until the next move."""

    def amounts(self, state: bytes) -> tuple[int, int | None]:
        """With the cards in play: tonight's Food, and the tokens that fill the current Challenge if it is named."""

    def boat_reach(self, state: bytes) -> int:
        """The covered Paths that the crew may yet get to, as a proof about the boat takes them."""

    def pack(self, fields: Mapping[str, Any]) -> bytes:
        """The state with these fields, played on to its next decision or reveal."""
