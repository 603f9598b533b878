from collections.abc import Mapping, Sequence
from typing import Literal

from advisor.ext.game import CompiledGame

# "unchecked": in a danger that no line has yet been played through.
# "settled": more search would change nothing. "lost": settled, and every move that the search tries loses.
# "proved": a win or a loss against all legal moves and all cards.
Knowledge = Literal["unchecked", "open", "settled", "lost", "proved"]

class Search:
    """A graph of one engine's states. One whose move is forced stands for the state that the move leads to.

    Only one thread at a time may use it.
    """

    def __init__(self, engine: CompiledGame, seed: int, tuning: Mapping[str, float], memory: int) -> None:
        """``tuning`` has the fields of ``Tuning`` in ``tuning.pxd``. ``memory`` caps the nodes, in bytes."""

    @property
    def simulations(self) -> int: ...
    @property
    def nodes(self) -> int: ...
    def run(self, state: bytes, simulations: int, seconds: float = ...) -> bool:
        """Searches without the GIL. True if more search would change nothing. Many short runs equal one long one."""

    def trial(self, state: bytes, seed: int, turns: int, visits: int) -> tuple[float, float]:
        """The win and the progress of one trial, without the GIL. The graph is emptied, so they rest on nothing else.

        It plays until ``turns`` have ended, with ``visits`` for each decision. Less its luck, a win may pass 0 or 1.
        """

    def knows(self, state: bytes) -> bool:
        """Whether the search has been at this state, and no danger has since come into sight."""

    def keep_only_if_known(self, state: bytes) -> None:
        """Forgets everything, unless it ``knows`` this state."""

    def searched_states(self, share: float) -> tuple[bytearray, bytearray]:
        """For self-play: the network's input for this share of the graph's states, and three floats for each.

        They are the search's chance to win and progress, and the progress made so far. The states are picked by lot.
        The most visited are those that turned out well, so to learn from them alone would teach a taste for risk.
        """

    def suggest(self, state: bytes, moves: Sequence[int]) -> None:
        """Puts a line of candidate moves into the graph, so that the search cannot overlook it."""

    def estimate(self, state: bytes, next_turn: bool = False) -> tuple[float, float, int, Knowledge]:
        """The chance to win, the progress, the visits, and how sure that is. ``next_turn``: the table's has ended."""

    def ranked_moves(self, state: bytes) -> list[tuple[float, int]]:
        """Scores and moves, best first. A move with few visits is marked down."""

    def study(self, state: bytes, visits: int) -> tuple[int, float, float, list[tuple[int, float, float, int]]]:
        """For self-play: the best move, the win and the progress, once the state has this many visits.

        Then every move, best first, with its win, its progress and its visits. A forced move is not searched.
        """
