from advisor.ext.network.weights import Network

CHANCE: int
OVER: int

class CompiledGame:
    """The rules of one game at one table. A state is ``bytes``, and a move an integer."""

    @property
    def feature_count(self) -> int: ...
    @property
    def progress_weight(self) -> float:
        """The search maximizes the chance to win plus this times the progress."""

    def actor(self, state: bytes) -> int:
        """The seat that decides, ``CHANCE`` while a reveal is pending, or ``OVER``."""

    def legal(self, state: bytes) -> list[int]:
        """Every legal move, the one that a fixed rule would choose first. None at a reveal."""

    def candidates(self, state: bytes) -> list[int]:
        """The legal moves that the search considers."""

    def outcomes(self, state: bytes) -> list[tuple[int, float]]:
        """What a pending reveal may show, with each chance, given all that the table knows."""

    def apply(self, state: bytes, move: int) -> bytes:
        """Plays a move, or raises ``ValueError`` if the rules do not allow it. Any card may answer a reveal."""

    def deal(self, state: bytes, seed: int) -> int | None:
        """The next card that decks shuffled with this seed show: for a pending reveal, or for a face-up place."""

    def deal_all(self, state: bytes, seed: int) -> bytes:
        """Plays ``deal`` until it has nothing to show."""

    def dealt_successors(self, state: bytes, seed: int) -> list[tuple[float, int, bytes, bool]]:
        """For each candidate: the score after it and ``deal_all``, the move, that state, and whether a turn ended."""

    def step(self, state: bytes, move: int) -> tuple[bytes, bool]:
        """``apply``, and whether the move ended a turn."""

    def evaluate(self, state: bytes) -> tuple[float, float]:
        """The chance to win and the final progress, without search. Exact once the game is over."""

    def turns_to_live(self, state: bytes) -> int | None:
        """The most turns that the game can last, this one included; None if the game does not say."""

    def passing_loses(self, state: bytes, turns: int = 1) -> bool:
        """Whether the game is lost within these turns if every decision is left to the fixed rule."""

    def dominates(self, state: bytes, other: bytes) -> bool:
        """Whether two states are alike, but that ``other`` may have used something up."""

    def use_network(self, network: Network) -> None:
        """Evaluates with other weights from now on. No search of this engine may exist."""

    def greedy_move(self, state: bytes) -> int:
        """The candidate after which ``evaluate`` is highest."""

    def play_greedily(self, state: bytes, seed: int) -> bytes:
        """The final state of a game of greedy moves, with decks shuffled by ``seed``."""

    def play_randomly(self, state: bytes, games: int, seed: int) -> tuple[int, int]:
        """Plays uniformly among all legal moves, and returns the players' steps, and the wins."""

    def describe(self, state: bytes) -> tuple[bytes, float] | None:
        """The network's input and the progress so far; None for a state that the network does not judge."""

    def mark_moves(self, state: bytes) -> tuple[list[int], bytes] | None:
        """The candidate moves, and 16 bytes of marks for each; None where the game has no policy head."""

    def describe_ending(self, state: bytes) -> list[float]:
        """Facts of a finished game, each from 0 to 1."""

    def expected_value(self, state: bytes, seed: int) -> tuple[float, float]:
        """The mean value over the cards that could be shown next, before any search."""
