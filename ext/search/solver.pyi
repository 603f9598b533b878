from advisor.ext.game import CompiledGame

def find_win(engine: CompiledGame, state: bytes, steps: int, seconds: float) -> list[int] | None:
    """The moves of a sure win in this turn, up to its first reveal; None if none is found within both limits."""

def passing_loses(engine: CompiledGame, state: bytes) -> bool:
    """Whether taking the first legal move at every decision loses before the turn ends or a card is revealed."""

def find_escapes(engine: CompiledGame, state: bytes, steps: int, seconds: float) -> list[list[int]]:
    """The best few lines that survive the turn without a lucky card."""

def can_survive(engine: CompiledGame, state: bytes, passing: int, steps: int) -> bool:
    """Whether the turn can be survived, whatever is revealed before the move ``passing``. False past the limit."""
