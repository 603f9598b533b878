from collections.abc import Sequence

LIMITS: int

class Puzzle:
    """Logic rules on a board. ``options``, and a map, are a mask of Paths for each terrain."""

    def __init__(self, board: int, connected: int, limits: Sequence[tuple[int, int, int, int, int, int]]) -> None: ...
    def narrow(self, options: Sequence[int]) -> list[int] | None:
        """What is left when each limit has struck out what it forbids; None if they contradict each other."""

    def solvable(self, options: Sequence[int], nodes: int) -> bool | None:
        """Whether a map obeys the rules. False is a proof, and None means that ``nodes`` were too few to tell."""

    def sample(
        self, options: Sequence[int], nodes: int, sweeps: int, most_maps: int, seed: int
    ) -> tuple[list[list[float]], list[list[int]]]:
        """The chances by Path and terrain, and at least one of the maps."""
