from advisor.ext.game import CompiledGame

def passing_loses(engine: CompiledGame, state: bytes, turns: int = 1) -> bool:
    """Whether the game is lost within these turns if every decision is left to the fixed rule."""

def find_escapes(engine: CompiledGame, state: bytes, steps: int, seconds: float) -> list[list[int]]:
    """The few best lines that reach the end of the turn alive, and turn no card on the way."""
