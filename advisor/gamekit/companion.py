"""How a game takes what is typed at the table: steps and their short forms, the cards that are turned, and ``set``."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from advisor.base.errors import InputError
from advisor.base.names import fold
from advisor.cards.values import Card, Reading, Value
from advisor.gamekit.controls import Builder
from advisor.gamekit.fields import Edit, FieldTable, P
from advisor.gamekit.steps import StepPosition
from advisor.gamekit.view import Step
from advisor.protocol import Position

DONT_KNOW = "?"

Answers = Mapping[str, str]  # of the set-up, by the key of their question


@dataclass(frozen=True)
class Question:
    key: str  # during play, the verb of the step that answers it
    prompt: str
    hint: str  # how to answer, by example
    default: str | None = None  # what not knowing comes to; None if an answer is needed
    completions: Sequence[str] = ()
    remembered: bool = False  # the next game's set-up offers the same answer
    picture: Callable[[], Any] | None = None  # draws something for the terminal
    screen: str = ""  # of the page's set-up, where several questions may share one

    def offers(self, line: str) -> bool:
        """Whether the line is a card that it knows, and so no command, though it be SHORT CIRCUIT."""
        return fold(line) in map(fold, self.completions)


class Played(NamedTuple):
    start: Position
    end: Position
    steps: tuple[str, ...]  # in full, as ``Position.apply`` takes them
    moves: tuple[int, ...]
    turns_ended: int


class Cardboard(NamedTuple):
    """A card or a value that a table plays by."""

    group: str  # where a player finds it
    title: str  # of a card
    value: Value
    holders: Sequence[str] = ()  # a ``set`` for each hand that holds it, with ``{}`` for each copy's name


class Companion(ABC, Generic[P]):
    """Methods that take the player's text raise ``InputError`` if it cannot be used."""

    fields: FieldTable[P]
    reveal_verbs: ClassVar[Sequence[str]]  # of the steps that say what the table showed
    short_forms: ClassVar[Sequence[tuple[str, str]]] = ()  # for the help: a subject, and its short forms

    # Steps

    @abstractmethod
    def awaited(self, position: P) -> Question | None:
        """What the table shows and the advisor has not been told. With a default, play can go on without it."""

    @abstractmethod
    def play(self, position: P, texts: Sequence[str], question: Question | None = None) -> Played:
        """Plays steps, in full or in short forms. The first may be a bare answer to ``question``."""

    def is_reveal(self, step: str) -> bool:
        return step.partition(" ")[0] in self.reveal_verbs

    def offers(self, position: P, question: Question) -> Sequence[Step]:
        """For a question that can wait, the cards that may answer it."""
        return [Step(f"{question.key} {text}", question.key, text) for text in question.completions]

    def builders(self, position: P, question: Question | None) -> Sequence[Builder]:
        """For a card that is not on offer; or, with no question, for steps that are too many to list."""
        return ()

    def readings(self, position: P, texts: Sequence[str], question: Question | None) -> Sequence[Reading]:
        """Of those texts of an entry that give a card in its own words. What is wrong is in them, and is not raised."""
        return ()

    # Corrections

    def edit(self, position: P, text: str) -> dict[str, Any]:
        """The position's document after ``set TEXT``. The game's reader works out anew whether it is over."""
        field, subject, value = self.fields.read(position, text)
        edit = Edit(position, position.document())
        edit.put(["outcome"], None)
        field.change(edit, subject, value)
        return edit.document

    def may_go_on(self, position: P) -> bool:
        """For a finished game: whether its document still holds the whole turn, so that a correction can revive it."""
        return False

    # The set-up

    def empty_table(self, catalog: Any) -> dict[str, Any]:
        """The least that a position file must say, for the answers to build on."""
        return {}

    def defined(self, name: str, answer: str) -> tuple[str, Sequence[Card]]:
        """A field's value or a question's answer without the cards that it defines, and those cards."""
        return answer, ()

    def opening(self, position: P) -> P:
        """A new game's table with the rest of its set-up still to be played."""
        return position

    def reshapings(self, position: P, question: Question) -> Sequence[Step]:
        """For the question that asks for the map: each small change to it, with the answer as its text."""
        return ()

    def reshaped(self, position: P, change: int, answers: Answers) -> Answers:
        """The answers that one of those changes, by its index, puts out of date, as they are after it."""
        return {}

    def named_map(self, position: P, name: str) -> Card:
        """The catalog's value that keeps this table's map."""
        raise InputError("this game has only one map")

    # The owner's box

    def cardboard(self, position: P) -> Sequence[Cardboard]:
        """All that decides what is legal at this table, group by group."""
        return ()

    def cards_shown(self, positions: Sequence[P]) -> Sequence[Card]:
        """Each piece of cardboard that a game has shown and the catalog may lack, given its positions in order."""
        return ()


S = TypeVar("S", bound=StepPosition)


class StepCompanion(Companion[S]):
    """For a game in which each step is exactly one of the engine's moves."""

    def in_full(self, position: S, text: str) -> Sequence[str]:
        """The steps that a short form or a bare answer stands for."""
        question = self.awaited(position)
        return [f"{question.key} {text}" if question and not self.is_reveal(fold(text)) else text]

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
        return Played(position, here, (*steps,), (*moves,), turns)
