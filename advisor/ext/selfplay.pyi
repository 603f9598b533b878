from collections.abc import Callable

from advisor.ext.game import CompiledGame

def record_game(
    engine: CompiledGame,
    state: bytes,
    seed: int,
    decay: float,
    exploring: float,
    choose: Callable[[bytes], tuple[int, float, float]] | None = None,
) -> tuple[bytes, bytes, bool]:
    """Plays to the end, and returns the examples' features, their two float32 targets each, and whether it won.

    ``decay`` is λ from one turn to the next, and ``exploring`` the share of decisions that are made with noise.
    ``choose`` gives a state's best move, with its chance to win and its progress. Without it, play is greedy.
    """
