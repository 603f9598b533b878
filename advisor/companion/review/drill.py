"""A table's own mistakes, set again as puzzles."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from advisor.base.errors import InputError
from advisor.companion import entries
from advisor.companion.advising import tutor
from advisor.companion.advising.search import KeptSearch
from advisor.companion.review import scorecards
from advisor.companion.review.decisions import Decision, decisions
from advisor.companion.review.grading import SECOND_LOOK
from advisor.companion.review.scorecards import Scorecard, Slip
from advisor.companion.saved.history import History
from advisor.games import get_game
from advisor.protocol import Position
from advisor.protocol.advice import Advice
from advisor.search.budget import Budget

SECONDS = 1.0  # for each puzzle
GAMES = 5  # the latest ones, whose mistakes are drilled and whose habits are named


class Verdict(NamedTuple):
    good: bool
    done: bool  # solved. After a good answer that is not, the puzzle goes on from ``Puzzle.here``
    text: str


class Puzzle:
    """An answer may come in several parts. One that is a mistake starts the puzzle again."""

    def __init__(self, position: Position, budget: Budget, wrong: float = tutor.MISTAKE) -> None:
        """An answer is ``wrong`` if it loses so many actions."""
        self.position = self.here = position
        self._wrong = wrong
        self._companion, self._search = get_game(position.game).companion, KeptSearch(budget.or_seconds(SECONDS))
        self._steps: Sequence[str] = ()
        self._shown: Advice | None = None

    def advice(self, plan: Sequence[str] | None = None) -> Advice:
        """Without a plan it is always the same, so the answer is the one that the hints have led to."""
        if self._search.searched is None:
            self._search.think(self.position)
        if plan is not None:
            return self._search.advice(self.position, plan)
        self._shown = self._shown or self._search.advice(self.position)
        return self._shown

    def start_again(self) -> None:
        self.here, self._steps = self.position, ()

    def answer(self, line: str) -> Verdict:
        """Raises ``InputError`` for steps that cannot be played, and then changes nothing."""
        if not (texts := entries.split_steps(line)):
            raise InputError("give your steps, with semicolons between them")
        played = self._companion.play(self.position, [*self._steps, *texts])
        if tutor.is_costly(advice := self.advice(played.steps), self._wrong):
            self._search.think(self.position, SECOND_LOOK)
            advice = self.advice(played.steps)
        good, end = not tutor.is_costly(advice, self._wrong), played.end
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

    def puzzle(self, budget: Budget) -> Puzzle:
        """A lesser example of a habit asks for more than to make no mistake."""
        return Puzzle(self.decision.position, budget, tutor.MISTAKE * self.slip.is_mistake)

    def to_json(self) -> dict[str, Any]:
        return {
            "file": str(self.history.log.path),
            "turn": self.decision.turn,
            "position": self.decision.position.text(),
            **self.slip.model_dump() | {"actions_lost": round(self.slip.actions_lost, 2)},
        }


def exercises(
    games: Sequence[History], cards: Sequence[Scorecard], habit: str | None = None, unsolved_first: bool = True
) -> Iterator[Exercise]:
    """The mistakes, or one habit's examples: the costliest first, after any that were solved less often."""
    slips = [
        (history, card, slip)
        for history, card in zip(games, cards, strict=True)
        for slip in card.slips
        if (habit in slip.habits if habit else slip.is_mistake)
    ]
    for history, card, slip in sorted(slips, key=lambda each: (each[2].solved * unsolved_first, -each[2].actions_lost)):
        made = (each for each in decisions(history) if (each.entry, each.steps) == (slip.entry, slip.played))
        if decision := next(made, None):
            yield Exercise(history, card, slip, decision)
