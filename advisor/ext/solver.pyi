from advisor.ext.game import CompiledGame

def find_win(engine: CompiledGame, state: bytes, steps: int, seconds: float) -> list[int] | None:
    """The moves of a sure win in this turn, up to its first reveal; None if none is found within both limits."""
