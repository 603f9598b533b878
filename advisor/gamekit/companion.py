"""The parts of ``advisor.protocol.companion.Companion`` and ``Form`` that are alike from game to game."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Generic, TypeVar, cast

from advisor import protocol
from advisor.base.names import fold
from advisor.gamekit.game import BaseGame, P
from advisor.gamekit.position import StepPosition
from advisor.protocol.advice import Plan
from advisor.protocol.board import Builder, Described, Step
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

    def may_go_on(self, position: P) -> bool:
        return False

    def cards_shown(self, positions: Sequence[P]) -> Sequence[Card]:
        """None, where every card is named from the catalog."""
        return ()

    # ``advisor.protocol.board.Tapped``, for a game that is ``Described``

    def planned(self, position: P, plan: Plan) -> Sequence[Step]:
        here, found = cast(protocol.Position, position), []
        for text in plan.steps:
            legal = cast(Described, self).steps(here)
            found.append(next((step for step in legal if step.text == text), Step(text, text.split()[0], text)))
            here = here.apply(text)
        return found

    def offers(self, position: P, question: Question) -> Sequence[Step]:
        steps = cast(Described, self).steps(cast(protocol.Position, position))
        cards = [step for step in steps if self.is_reveal(step.text)]
        named = [Step(text, question.key, text) for text in question.completions]
        return sorted(cards, key=lambda step: -(step.chance or 0)) or named

    def builders(self, position: P, question: Question | None) -> Sequence[Builder]:
        return ()

    def corrections(self, position: P, setting: str) -> Sequence[Builder]:
        return ()

    def answering(self, box: Box, answers: Answers, question: Question) -> Sequence[Builder]:
        return ()

    def reshapings(self, position: P, question: Question) -> Sequence[Step]:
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
