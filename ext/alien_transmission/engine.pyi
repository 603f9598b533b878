from collections.abc import Sequence
from typing import Any

from advisor.ext.game import CompiledGame

class Engine(CompiledGame):
    """The dicts are the structs of ``model.pxd``."""

    def __init__(self, box: dict[str, Any]) -> None: ...
    def pack(self, fields: dict[str, Any]) -> bytes:
        """The state with these fields, and with all that follows from them. ``ValueError`` if it is not sound."""

    def unpack(self, state: bytes) -> dict[str, Any]: ...
    def phase(self, state: bytes) -> int: ...
    def glossaries(self, state: bytes) -> list[tuple[int, float, list[tuple[int, float, list[float]]]]]:
        """Each way's topic, weight and words; for each word, how often it was sent and the chance of each meaning.

        Like ``phrases``, it takes no lesson from the advised seat's own messages.
        """

    def phrases(self, state: bytes) -> list[tuple[int, float]]:
        """For each threat, the phrase that the table would understand best, and about how likely it is to."""

    def obstacle(self, state: bytes, seat: int, play: int) -> int:
        """Why the play is not legal, as an ``Obstacle``."""

    def play_out(
        self, state: bytes, plays: dict[int, int], cards: Sequence[int]
    ) -> tuple[dict[str, Any], list[tuple[int, int, int]]]:
        """The board once these seats have made these plays and these threats have struck, and the journal of it."""
