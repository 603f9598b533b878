from collections.abc import Sequence

from advisor.ext.game import CompiledGame

def shortened(engine: CompiledGame, state: bytes, moves: Sequence[int]) -> tuple[int, ...]:
    """The moves of a whole plan, or of a shorter one that leaves the crew no worse off."""
