from advisor.ext.game import CompiledGame

class Uct:
    """UCT with random rollouts, for any game. One thread at a time may use it."""

    def __init__(self, engine: CompiledGame, exploration: float, seed: int) -> None: ...
    def start(self, state: bytes) -> None:
        """Makes this state the root, and keeps what is known of it. Raises ``ValueError`` unless a seat decides."""

    def simulate(self, count: int) -> None: ...
    def best_move(self) -> int:
        """The root's most visited move."""
