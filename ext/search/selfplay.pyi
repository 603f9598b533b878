from advisor.ext.game import CompiledGame

def describe(engine: CompiledGame, state: bytes) -> tuple[bytes, float] | None:
    """The network's input and the progress so far; None for a state that the network does not judge."""

def mark_moves(engine: CompiledGame, state: bytes) -> tuple[list[int], bytes] | None:
    """The candidate moves, and 16 bytes of marks for each; None where the game has no policy head."""

def describe_ending(engine: CompiledGame, state: bytes) -> list[float]:
    """Facts of a finished game, each from 0 to 1."""

def expected_value(engine: CompiledGame, state: bytes, seed: int) -> tuple[float, float]:
    """The mean value over the cards that could be shown next, before any search."""
