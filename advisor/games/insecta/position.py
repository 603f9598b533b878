"""One table of Insecta, as far as its players know it."""

from collections.abc import Hashable, Sequence
from functools import cached_property
from typing import Any, Self

from advisor.errors import IllegalStepError
from advisor.ext.insecta.engine import Engine
from advisor.games.insecta.catalog import Catalog
from advisor.games.insecta.codes import NONE, Act, Deck, Do, Outcome
from advisor.games.insecta.deduction import Facts
from advisor.games.insecta.engines import informed, referee
from advisor.games.insecta.grid import name, paths
from advisor.games.insecta.notation import read_step, write_step
from advisor.games.insecta.notes import notes
from advisor.games.insecta.snapshot import Move, Snapshot
from advisor.games.insecta.writing import write_document
from advisor.kit.game import BaseGame
from advisor.kit.position import StepPosition
from advisor.protocol import Result

_REVEALS = {
    Do.PEEK: "terrain",
    Do.UNCOVER: "terrain",
    Do.TOKEN: "challenge",
    Do.THREAT: "threat",
    Do.DESTINY: "destiny",
}
_ENDINGS = {
    Outcome.WON: "Four Insects killed",
    Outcome.THIRST: "No Water",
    Outcome.HUNGER: "No Food at night",
    Outcome.TIME: "No Challenges left",
    Outcome.IMPOSSIBLE: "Insecticide impossible",
}


class Position(StepPosition):
    """Implements ``advisor.protocol.Position``, which documents the methods that have no docstring here."""

    def __init__(self, game: BaseGame[Any], catalog: Catalog, state: bytes) -> None:
        self.game, self.catalog, self.state = game, catalog, state

    @cached_property
    def now(self) -> Snapshot:
        return Snapshot.of(self.state)

    @property
    def facts(self) -> Facts:
        return Facts(self.catalog.grid, self.catalog.rules, self.now.entries)

    @cached_property
    def engine(self) -> Engine:
        """All engines of a catalog play alike. This one's odds are those of this position's map."""
        return informed(self.catalog, self.now.entries)

    @property
    def referee(self) -> Engine:
        return referee(self.catalog)

    @property
    def legal(self) -> list[int]:
        return self.referee.legal(self.state)

    @property
    def pending(self) -> str:
        if self.now.outcome:
            return "none"
        return _REVEALS.get(self.now.next[0], "choice" if self.now.agenda_size else "action")

    @property
    def unnamed_challenge(self) -> bool:
        """Whether one lies face up that could be named now."""
        left = self.catalog.decks[Deck.CHALLENGES] & ~self.now.drawn
        return self.pending in ("action", "challenge") and bool(left) and NONE in self.now.challenges[self.now.slot :]

    @property
    def waiting_for(self) -> str:
        if self.pending == "terrain":
            return f'enter what {name(self.now.next[1])} shows, as in "found mud" or "found hill 2"'
        if self.pending in _REVEALS.values():
            return f'enter the {self.pending.title()} card, as "{self.pending} NAME"'
        if self.pending == "choice":
            return f"choose one of: {'; '.join(self.moves())}"
        return "the game is over" if self.now.outcome else f"player {self.now.turn + 1} is to explore"

    @property
    def result(self) -> Result:
        return "won" if self.now.outcome == Outcome.WON else "lost" if self.now.outcome else "playing"

    @property
    def ending(self) -> str | None:
        return _ENDINGS.get(Outcome(self.now.outcome))

    @property
    def points(self) -> int:
        """For the Gear that is still held, which is all the scoring that this chapter's manual gives."""
        return sum(self.catalog.cards[card].text.points for card in paths(sum(self.now.own)))

    @cached_property
    def notes(self) -> list[str]:
        return list(notes(self))

    def moves(self) -> list[str]:
        return list(dict.fromkeys(map(self.step, sorted(self.legal, key=Move.unpack)))) or super().moves()

    def read_step(self, text: str, *, reveals: bool = True) -> tuple[Self, int]:
        move = read_step(self, text)
        if not reveals and Move.unpack(move).act in (Act.FOUND, Act.DRAW):
            raise IllegalStepError("a plan stops where a Path or a card is turned, and cannot say what it shows")
        return self, move

    def document(self) -> dict[str, Any]:
        return write_document(self.catalog, self.now)

    def with_state(self, state: bytes) -> Self:
        return type(self)(self.game, self.catalog, state)

    def step(self, move: int) -> str:
        return write_step(self, move)

    def idea(self, moves: Sequence[int]) -> Hashable:
        """What is discarded for a toll, or taken by a card, is a small thing unless it is the decision itself."""
        small = (Act.DISCARD, Act.TAKE)
        return frozenset(
            move
            for at, move in enumerate(moves)
            if Move.unpack(move).act not in small or (self.now.agenda_size and not at)
        )
