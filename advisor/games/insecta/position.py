"""One table of Insecta, as far as its players know it."""

from collections.abc import Hashable, Sequence
from functools import cached_property
from typing import Any, Self

from advisor.base.errors import IllegalStepError
from advisor.cards.edits import entries
from advisor.cards.values import has_stand_ins
from advisor.games.insecta.codes import DAILY, Act, Outcome
from advisor.games.insecta.file.writing import write_document
from advisor.games.insecta.model.grid import name, paths
from advisor.games.insecta.model.snapshot import Move
from advisor.games.insecta.situation import REVEALS, Situation
from advisor.games.insecta.steps.notation import read_step, write_step
from advisor.games.insecta.steps.notes import hopeless, notes
from advisor.games.insecta.value import WEIGHTS
from advisor.protocol import Calibration, Result

_ENDINGS = {
    Outcome.WON: "Four Insects killed",
    Outcome.THIRST: "No Water",
    Outcome.HUNGER: "No Food at night",
    Outcome.TIME: "No Challenges left",
    Outcome.IMPOSSIBLE: "Insecticide impossible",
}


class Position(Situation):
    @property
    def waiting_for(self) -> str:
        if self.pending == "terrain":
            return f'enter what {name(self.now.next[1])} shows, as in "found mud" or "found hill 2"'
        if self.pending in REVEALS.values():
            return f'enter the {self.pending.title()} card, as "{self.pending} NAME"'
        if self.pending == "choice":
            first = "an Insect's toll is paid before the token is lifted, so " * self.now.owes_toll
            return f"{first}choose one of: {'; '.join(self.moves())}"
        if self.now.outcome == Outcome.IMPOSSIBLE:
            return f"the game is over. {hopeless(self)}"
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

    @property
    def time_left(self) -> float:
        return 1 - (self.now.day - 1 + self.now.slot / DAILY) / self.catalog.number("limit.days")

    @property
    def calibration(self) -> Calibration:
        return self.catalog.weights.calibration()

    @property
    def notes(self) -> list[str]:
        return [*self.reminders, *WEIGHTS.notes(tuned=bool(entries(self.catalog.box)))]

    @cached_property
    def reminders(self) -> list[str]:
        return list(notes(self))

    def moves(self) -> list[str]:
        if self.pending in REVEALS.values():
            return super().moves()
        return list(dict.fromkeys(map(self.step, sorted(self.legal, key=Move.unpack))))

    def read_step(self, text: str, *, reveals: bool = True) -> tuple[Self, int]:
        move = read_step(position := self.going_on, text)
        if not reveals and Move.unpack(move).act in (Act.FOUND, Act.DRAW):
            raise IllegalStepError("a plan stops where a Path or a card is turned, and cannot say what it shows")
        return position, move

    def document(self) -> dict[str, Any]:
        return write_document(self.catalog, self.now)

    def with_state(self, state: bytes) -> Self:
        return type(self)(self.catalog, state, self.doubted)

    def rests_on_guesses(self, moves: Sequence[int] | None) -> bool:
        """The map, the limits and the nights bear on every step, so any stand-in counts."""
        return self.doubted and has_stand_ins(self.catalog.box.listing)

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
