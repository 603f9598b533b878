"""The advice of a game in progress: how long each decision is thought about, and which plan stands."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future
from dataclasses import replace
from threading import Lock
from typing import TypeVar

from advisor.base.errors import InputError
from advisor.coaching import Annotator
from advisor.coaching.coming_round import Outline
from advisor.companion.advising import tutor
from advisor.companion.advising.briefing import Briefing
from advisor.companion.advising.search import GameSearch, KeptSearch
from advisor.companion.advising.tutor import Leg
from advisor.companion.review.level import LevelTracker
from advisor.gamekit.companion import Played
from advisor.games import coach_of
from advisor.protocol import Position
from advisor.protocol.advice import Advice, Plan

LATER_SHARE = 0.4  # of the budget, for a turn's later decisions: they are smaller, and the tree has a start on them
FORCED_SHARE = 0.1  # where there is one legal step, and only its odds and what follows it are to be found
MORE_SHARE = 2.5
QUICKLY = 100  # simulations, for the reasons of the rest of a plan: the entry waits for them
WATCH_SHARE = 0.15  # for the alarm, while the players think for themselves

T = TypeVar("T")
OnProgress = Callable[[float], None] | None


class Adviser:
    """One seat's advice. Its methods return at once, and the futures are resolved on the search's thread."""

    def __init__(
        self, search: GameSearch, seat: str | None, level: LevelTracker, on_advice: Callable[[], None]
    ) -> None:
        self._search, self._seat, self._level, self._on_advice = search, seat, level, on_advice
        self._lock, self._briefing = Lock(), Briefing()
        self._position: Position | None = None
        self._turn = 0
        self._advice: Advice | None = None
        self._thought: int | None = None  # the turn that has had its full effort; the search's thread keeps it

    @property
    def advice(self) -> Advice | None:
        """The advice that stands. Thinking on in the background does not change it behind the players' backs."""
        return self._advice

    def move_to(self, position: Position, turn: int, advice: Advice | None = None) -> None:
        with self._lock:
            self._position, self._turn, self._advice = position, turn, advice

    def advise(self, on_progress: OnProgress = None) -> Future[Advice]:
        """Thinks first, unless it has thought about this position already."""

        def job(search: KeptSearch, position: Position, turn: int) -> Advice:
            if search.searched is not position:
                self._think(search, position, turn, on_progress)
            if position is not self._position:  # nobody will read the reasons, and they would slow the entry's answer
                return search.weighed(position)
            return self._publish(position, self._annotated(search, position, turn))

        return self._run(job)

    def think_more(self, seconds: float | None = None, on_progress: OnProgress = None) -> Future[Advice]:
        def job(search: KeptSearch, position: Position, turn: int) -> Advice:
            search.think(position, MORE_SHARE, on_progress, seconds)
            return self._publish(position, self._annotated(search, position, turn))

        return self._run(job)

    def rate(self, steps: Sequence[str], on_progress: OnProgress = None, *, publish: bool = False) -> Future[Advice]:
        """Advice whose ``own_plan`` is these steps. With ``publish``, it becomes the advice that stands."""

        def job(search: KeptSearch, position: Position, turn: int) -> Advice:
            position.read_plan(steps)
            self._think(search, position, turn, on_progress)
            advice = self._annotated(search, position, turn, steps)
            return self._publish(position, advice) if publish else advice

        return self._run(job)

    def attempt(
        self, legs: Sequence[Leg], on_progress: OnProgress = None, *, publish: bool = False
    ) -> Future[Sequence[Leg]]:
        """``rate`` for an idea that goes on past reveals, as ``tutor.legs`` cuts it. Each leg gets its advice."""

        def job(search: KeptSearch, position: Position, turn: int) -> Sequence[Leg]:
            for leg in legs:
                if leg.position is position:
                    self._think(search, position, turn, on_progress)
                    leg.advice = self._annotated(search, position, turn, leg.steps)
                    if publish:
                        self._publish(position, leg.advice)
                else:
                    (other := search.apart()).think(leg.position, LATER_SHARE, on_progress)
                    leg.advice = other.advice(leg.position, leg.steps or None)
            return legs

        return self._run(job)

    def vet(self, steps: Sequence[str], on_progress: OnProgress = None) -> Future[Advice]:
        """``rate``, with a second look at steps that the tutor would hold back."""

        def job(search: KeptSearch, position: Position, turn: int) -> Advice:
            self._think(search, position, turn, on_progress)
            if tutor.is_costly(search.weighed(position, steps), tutor.WORTH_STOPPING):
                search.think(position, 1.0, on_progress)
            return self._annotated(search, position, turn, steps)

        return self._run(job)

    def count(self, steps: Sequence[str], entry: int) -> None:
        """Adds the players' own steps to the table's level, if the position has been thought about. Nobody waits."""

        def job(search: KeptSearch, position: Position, turn: int) -> None:
            if turn and search.knows(position):  # the set-up is no turn
                self._level.add(entry, turn, search.weighed(position, steps))

        self._run(job)

    def watch(self) -> Future[Advice]:
        """Advice after a brief look, for its alarm and its chances. It does not become the advice that stands."""

        def job(search: KeptSearch, position: Position, turn: int) -> Advice:
            search.glance(position, WATCH_SHARE)
            return self._annotated(search, position, turn)

        return self._run(job)

    def game_plan(self) -> Future[Advice]:
        """Advice whose pace and game plan are from this very table. It does not become the advice that stands."""

        def job(search: KeptSearch, position: Position, turn: int) -> Advice:
            if search.searched is not position:
                search.glance(position, WATCH_SHARE)
            annotator = search.annotator(position)
            advice = search.weighed(position)
            advice = replace(advice, win_alone=annotator.win_alone(advice.best.win, self._level.level))
            return self._briefing.added(advice, annotator.coach, search.budget.timed, turn, afresh=True)

        return self._run(job)

    def corrected(self) -> None:
        self._search.run(None, lambda _: self._briefing.expire())

    def coming_round(self, plan: Plan) -> Future[Sequence[Outline]]:
        return self._run(lambda search, position, _: search.annotator(position).coach.coming_round(plan))

    def ponder(self, report: Callable[[str], None]) -> Future[None]:
        """Searches on until the next entry, or ``GameSearch.cut_short``."""
        plan = self._advice.best.steps if self._advice else None
        return self._run(lambda search, position, _: search.ponder(position, plan, report))

    def _run(self, job: Callable[[KeptSearch, Position, int], T]) -> Future[T]:
        with self._lock:
            position, turn = self._position, self._turn
        if position is None:
            raise InputError("there is nothing to decide until the game is set up")
        position.decision()
        return self._search.run(self._seat, lambda search: job(search, position, turn))

    def _think(self, search: KeptSearch, position: Position, turn: int, on_progress: OnProgress) -> None:
        if len(position.engine.legal(position.state)) == 1:
            share = FORCED_SHARE
        else:
            share, self._thought = LATER_SHARE if self._thought == turn else 1.0, turn
        search.think(position, share, on_progress)

    def _annotated(
        self, search: KeptSearch, position: Position, turn: int, steps: Sequence[str] | None = None
    ) -> Advice:
        """Advice that an entry has cut short is not kept waiting for the quick games."""
        advice, coach = search.advice(position, steps, self._level.level), search.annotator(position).coach
        return advice if search.stop.is_set() else self._briefing.added(advice, coach, search.budget.timed, turn)

    def _publish(self, position: Position, advice: Advice) -> Advice:
        with self._lock:
            if current := position is self._position:
                self._advice = advice
        if current:
            self._on_advice()
        return advice


def rest_of(advice: Advice, played: Played) -> Advice | None:
    """What is left of a plan that has been begun. It stays the advice, and needs no more waiting."""
    best, end = advice.best, played.end
    steps = best.steps[len(played.steps) :]
    if not steps or played.moves != best.moves[: len(played.moves)] or not end.is_deciding:
        return None
    if end.decision() != advice.decision:
        return None
    rest = replace(best, steps=steps, moves=best.moves[len(played.moves) :])
    rest = replace(rest, spare=tuple(index - len(played.steps) for index in best.spare if index >= len(played.steps)))
    advice = replace(advice, plans=(rest,), opposite=None, own_plan=None)
    return Annotator(coach_of(end)).explain(advice, QUICKLY)
