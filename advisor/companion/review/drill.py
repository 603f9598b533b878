"""A table's own mistakes, set again as puzzles."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from advisor.base.errors import InputError
from advisor.companion import entries
from advisor.companion.advising import tutor
from advisor.companion.advising.search import KeptSearch
from advisor.companion.review import scorecards
from advisor.companion.review.grading import SECOND_LOOK, Decision, decisions
from advisor.companion.review.scorecards import Scorecard, Slip
from advisor.companion.saved.history import History
from advisor.games import get_game
from advisor.protocol import Position
from advisor.protocol.advice import Advice
from advisor.search.budget import Budget

SECONDS = 1.0  # for each puzzle


class Verdict(NamedTuple):
    good: bool
    done: bool  # solved. After a good answer that is not, the puzzle goes on from ``Puzzle.here``
    text: str


class Puzzle:
    """An answer may come in several parts. One that is a mistake starts the puzzle again."""

    def __init__(self, position: Position, budget: Budget) -> None:
        self.position = self.here = position
        self._companion, self._search = get_game(position.game).companion, KeptSearch(budget.or_seconds(SECONDS))
        self._steps: Sequence[str] = ()

    def advice(self, plan: Sequence[str] | None = None) -> Advice:
        if self._search.searched is None:
            self._search.think(self.position)
        return self._search.advice(self.position, plan)

    def answer(self, line: str) -> Verdict:
        """Raises ``InputError`` for steps that cannot be played, and then changes nothing."""
        if not (texts := entries.split_steps(line)):
            raise InputError("give your steps, with semicolons between them")
        played = self._companion.play(self.position, [*self._steps, *texts])
        if tutor.is_costly(advice := self.advice(played.steps)):
            self._search.think(self.position, SECOND_LOOK)
            advice = self.advice(played.steps)
        good, end = not tutor.is_costly(advice), played.end
        done = good and bool(played.turns_ended or not end.is_deciding or len(end.moves()) == 1)
        self.here, self._steps = (end, played.steps) if good else (self.position, ())
        assert advice.own_plan
        return Verdict(good, done, tutor.verdict(advice, advice.own_plan.steps if done else played.steps))


class Exercise(NamedTuple):
    history: History
    card: Scorecard
    slip: Slip
    decision: Decision

    def mark_solved(self) -> None:
        def solved(card: Scorecard | None) -> Scorecard | None:
            for slip in card.slips if card else ():
                slip.solved += (slip.entry, slip.played) == (self.slip.entry, self.slip.played)
            return card

        scorecards.update(self.history.log.path, solved)

    def to_json(self, budget: Budget) -> dict[str, Any]:
        position = self.decision.position
        return {
            "file": str(self.history.log.path),
            "turn": self.decision.turn,
            "position": position.text(),
            **self.slip.model_dump() | {"actions_lost": round(self.slip.actions_lost, 2)},
            "advice": Puzzle(position, budget).advice().to_json(),
        }


def exercises(games: Sequence[History], cards: Sequence[Scorecard]) -> Iterator[Exercise]:
    """Those solved least often come first, and among them the costliest."""
    slips = [(history, card, slip) for history, card in zip(games, cards, strict=True) for slip in card.slips]
    for history, card, slip in sorted(slips, key=lambda each: (each[2].solved, -each[2].actions_lost)):
        made = (each for each in decisions(history) if (each.entry, each.steps) == (slip.entry, slip.played))
        if decision := next(made, None):
            yield Exercise(history, card, slip, decision)
