from collections.abc import Callable

from advisor.ext.game import CompiledGame

def record_game(
    engine: CompiledGame,
    state: bytes,
    seed: int,
    appraise: Callable[[bytes], tuple[int, float, float]],
    decay: float,
) -> tuple[bytes, bytes, bool]:
    """Plays to the end, and returns the examples' features, their two float32 targets each, and whether it won.

    ``appraise`` is ``Search.appraise`` with its budget given. ``decay`` is λ from one turn to the next.
    """
