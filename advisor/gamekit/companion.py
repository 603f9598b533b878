"""The parts of ``advisor.protocol.companion.Companion`` and ``Form`` that are alike from game to game."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Generic, TypeVar, cast

from advisor import protocol
from advisor.base.names import fold
from advisor.gamekit.game import BaseGame, P
from advisor.gamekit.position import StepPosition
from advisor.protocol.box import Box
from advisor.protocol.companion import Answers, Card, Played, Question

S = TypeVar("S", bound=StepPosition)


class BaseCompanion(Generic[P]):
    """The protocol documents the methods that have no docstring here."""

    game: BaseGame[P]
    reveal_verbs: ClassVar[Sequence[str]]

    def catalog(self, box: Box) -> Any:
        """The box as the game's ``read`` takes it."""
        return box

    def read(self, document: Mapping[str, Any], box: Box) -> P:
        return self.game.read(document, self.catalog(box))

    def is_reveal(self, step: str) -> bool:
        return step.partition(" ")[0] in self.reveal_verbs

    def cards_shown(self, positions: Sequence[P]) -> Sequence[Card]:
        """None, where every card is named from the catalog."""
        return ()


class StepCompanion(ABC, BaseCompanion[S]):
    """For a game in which each step is exactly one of the engine's moves."""

    @abstractmethod
    def in_full(self, position: S, text: str) -> Sequence[str]:
        """The steps that a short form or a bare answer stands for."""

    def play(self, position: S, texts: Sequence[str], question: Question | None = None) -> Played:
        here, steps, moves, turns = position, list[str](), list[int](), 0
        for text in texts:
            for step in self.in_full(here, text):
                here, move = here.read_step(step)
                steps.append(here.step(move))
                moves.append(move)
                state, ended = here.referee.step(here.state, move)
                here = here.with_state(state)
                turns += ended
        return Played(cast(protocol.Position, position), cast(protocol.Position, here), (*steps,), (*moves,), turns)


class EditingForm(ABC, Generic[P]):
    """A set-up in which each answer is a ``set`` on an empty position file."""

    def __init__(self, game: BaseGame[P], catalog: Any, joining: bool) -> None:
        self.game, self.catalog, self.joining = game, catalog, joining

    @abstractmethod
    def questions(self, answers: Answers) -> Sequence[Question]: ...

    @abstractmethod
    def answered(self, document: dict[str, Any], key: str, answer: str) -> dict[str, Any]:
        """The file's keys with one more answer in them."""

    def keyed(self, answers: Answers, line: str) -> tuple[str, str] | None:
        for question in self.questions(answers):
            *start, rest = line.split(maxsplit=len(question.key.split())) or [""]
            if fold(" ".join(start)) == question.key:
                return question.key, rest
        return None

    def lay_out(self, answers: Answers) -> tuple[P, Sequence[Card]]:
        document: dict[str, Any] = {}
        for key, answer in answers.items():
            document = self.answered(document, key, answer)
        return self.game.read(document, self.catalog), ()
