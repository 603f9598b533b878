from collections.abc import Callable

from advisor.ext.game import CompiledGame

class Solver:
    """Exact search of what is left of a turn. The steps and the seconds are for all of its questions together."""

    def __init__(self, engine: CompiledGame, steps: int, seconds: float, clock: Callable[[], float]) -> None: ...
    def sure_win(self, state: bytes) -> list[int] | None:
        """The moves, up to the first reveal, of a line that wins in this turn whatever the cards show."""

    def best_chance(self, state: bytes) -> tuple[float, list[int]]:
        """The highest chance to win in this turn, and the moves up to the first reveal that give it."""

    def escapes(self, state: bytes) -> list[list[int]]:
        """The few best lines that reach the end of the turn alive, and turn no card on the way."""

    @property
    def finished(self) -> bool:
        """Whether the last answer about a win is exact. If not, its line can be played, but may not be the best."""

    @property
    def doubtful(self) -> bool:
        """Whether the last answer about a win may rest on cards that the owner has not confirmed."""
