from advisor.ext.game import CompiledGame

def find_win(engine: CompiledGame, state: bytes, steps: int, seconds: float) -> list[int] | None:
    """The moves of a sure win in this turn, up to its first reveal; None if none is found within both limits."""

def find_escapes(engine: CompiledGame, state: bytes, steps: int, seconds: float) -> list[list[int]]:
    """If passing would end the game in this turn: the best few lines that survive it without a lucky card."""

def can_survive(engine: CompiledGame, state: bytes, passing: int, steps: int) -> bool:
    """Whether the turn can be survived, whatever is revealed before the move ``passing``. False if it takes too long."""
