from collections.abc import Callable, Mapping, Sequence
from typing import Any

from advisor.ext.game import CompiledGame

POOL: int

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
    def believe(
        self, seen: int, options: Sequence[int], chances: Sequence[Sequence[float]], maps: Sequence[Sequence[int]]
    ) -> None:
        """Gives the odds of the covered Paths, once and before any search. Without it, all terrains are alike."""

    def pack(self, fields: Mapping[str, Any]) -> bytes:
        """The state with these fields, played on to its next decision or reveal."""
