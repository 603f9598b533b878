from collections.abc import Sequence
from typing import Any

from advisor.ext.game import CompiledGame
from advisor.ext.network.weights import Network

FEATURE_COUNT: int

PlainReport = tuple[bytes, Sequence[tuple[int | None, Sequence[tuple[int, ...]]]]]

class CompiledEngine(CompiledGame):
    """Dangerous Planet. Every shot and every hit is a move of its own, even where there is only one to make.

    It reads the game's ``Rules`` and ``Snapshot`` by their attributes, and answers in plain numbers and containers.
    """

    def __init__(
        self, rules: Any, network: Network | None = None, doubted: int = 0, copies: bytes | None = None
    ) -> None:
        """Without a network, ``evaluate`` gives only the progress made so far.

        ``doubted`` has a bit for each ``Deck`` with unconfirmed cards, and the next one for the Relics. ``copies``
        takes the place of each card's own number.
        """

    def pack(self, snapshot: Any) -> bytes:
        """The state, once its agenda has run as far as it can. Raises ``ValueError`` if ``faults`` finds any."""

    def fields(self, state: bytes) -> dict[str, Any]:
        """Those of a ``Snapshot``."""

    def faults(self, state: bytes) -> list[str]:
        """The invariants that the state breaks, such as pieces that are not conserved."""

    def phase(self, state: bytes) -> int: ...
    def report(self, state: bytes, move: int) -> PlainReport:
        """``apply``, with all that happened: by the move itself (None), then in each turn of the agenda's work."""

    def resume(self, snapshot: Any) -> PlainReport:
        """``pack``, with all that happened as the agenda ran."""

    def refusal(self, state: bytes, move: int) -> int:
        """Why the move is not legal. Raises ``ValueError`` if it names something that this game does not have."""

    def modifier(self, state: bytes, seat: int, mod: int) -> int:
        """The sum over the seat's Role, the Relics, the Anomalies and this turn's bonuses."""

    def hand_limit(self, state: bytes, seat: int) -> int: ...
    def full_actions(self, state: bytes, seat: int) -> int: ...
    def speed(self, state: bytes) -> int:
        """How far the Bugs advance."""

    def price(self, state: bytes, move: int) -> tuple[int, tuple[int, ...]]:
        """What a move costs now, modifiers included and before discounts. It need not be affordable."""

    def could_pay(self, state: bytes, move: int, hand: Sequence[int]) -> bool:
        """The move's Skills, if the current player held these. Discounts, swaps and lent cards count."""

    def unknown_place(self, state: bytes) -> int | None:
        """The first face-up place whose Alert the table can see but has not named."""

    def awaited_place(self, state: bytes) -> int:
        """How many Alerts come before the one that the state waits to be told: 0, unless it is only looked at."""

    def escape(self, state: bytes) -> int | None:
        """What is offered in place of an injury: an index into ``Rules.triggers``, or MAX_POWERS + a Tool's card."""

    def unseen_skills(self, state: bytes) -> tuple[int, ...]:
        """Those in the deck or in an unknown face-up place."""

    def artifact_gap(self, state: bytes) -> int:
        """The Artifacts unaccounted for, less the nearest number that the face-down tiles can hold."""
