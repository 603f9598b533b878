"""Where a game's chance to win went.

The search rates the start of each turn, and each decision in which the players left the advice. A decision's cost is
its gap to the best plan, if a second and longer search also finds that larger than the noise. What else changes from
one turn to the next is luck, unless the table was corrected in that turn. So the start, less the costs, plus the luck
and the corrections, is the end.
"""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import asdict, dataclass
from itertools import groupby
from typing import Any

from advisor.base.errors import Fault, InputError
from advisor.companion.history import History
from advisor.companion.review.decisions import Decision, decisions
from advisor.companion.sight import Sight
from advisor.companion.thinker import Effort, Thinker, loss
from advisor.protocol import Position, Result
from advisor.search.uncertainty import unsearched_win

SECONDS = 0.3  # a decision; a game has some 30 turns, and few decisions that leave the advice
SECOND_LOOK = 3.0  # times the effort


@dataclass(frozen=True)
class Mistake:
    turn: int
    player: str | None
    entry: int
    played: tuple[str, ...]
    better: tuple[str, ...]
    win: float  # after what was played
    best: float
    cost: float


@dataclass(frozen=True)
class Turn:
    turn: int
    player: str | None  # None in the set-up
    win: float  # at its start
    cost: float
    luck: float
    corrections: float


@dataclass(frozen=True)
class Review:
    title: str
    began: str
    result: Result
    ending: str | None
    end: float  # 1 or 0, or the chance to win an unfinished game
    turns: tuple[Turn, ...]
    mistakes: tuple[Mistake, ...]  # the costliest first
    decisions: int
    followed: int

    @property
    def start(self) -> float:
        return self.turns[0].win if self.turns else self.end

    def total(self, part: str) -> float:
        return sum(float(getattr(turn, part)) for turn in self.turns)

    def to_json(self) -> dict[str, Any]:
        def rounded(keys: dict[str, Any]) -> dict[str, Any]:
            return {key: round(value, 4) if isinstance(value, float) else value for key, value in keys.items()}

        return rounded(
            {
                "result": self.result,
                "ending": self.ending,
                "start": self.start,
                **{part: self.total(part) for part in ("cost", "luck", "corrections")},
                "end": self.end,
                "decisions": self.decisions,
                "followed": self.followed,
                "turns": [rounded(asdict(turn)) for turn in self.turns],
                "mistakes": [rounded(asdict(mistake)) for mistake in self.mistakes],
            }
        )


def grade(history: History, effort: Effort, on_progress: Callable[[float], None] | None = None) -> Review:
    if not history.timeline:
        raise InputError(Fault(str(history.log.path), "this game is still in its set-up, so there is nothing to grade"))
    made, thinker, companion = decisions(history), Thinker(effort, SECONDS), history.companion
    starts: list[tuple[Decision, float]] = []
    mistakes: list[Mistake] = []
    costs: defaultdict[int, float] = defaultdict(float)  # by turn
    graded = 0
    for _, group in groupby(made, lambda decision: decision.turn):
        turn = list(group)
        starts.append((turn[0], _chance(thinker, turn[0].position)))
        for decision in turn:
            if not decision.followed and (found := _mistake(thinker, decision, companion.player(decision.position))):
                mistakes.append(found)
                costs[found.turn] += found.cost
        graded += len(turn)
        if on_progress:
            on_progress(graded / len(made))

    last = Sight(history).position(None)
    end = _chance(thinker, last)
    edits = [moment.entry.kind in ("set", "card") for moment in history.timeline]
    follows = [*((first.entry, win) for first, win in starts[1:]), (len(history.timeline), end)]
    turns = []
    for (first, win), (until, next_win) in zip(starts, follows, strict=False):
        cost = costs[first.turn]
        swing, corrected = next_win - win + cost, any(edits[first.entry + 1 : until])
        luck, corrections = (0.0, swing) if corrected else (swing, 0.0)
        turns.append(Turn(first.turn, companion.player(first.position), win, cost, luck, corrections))
    return Review(
        title=companion.title(last),
        began=history.log.header.began[:10],
        result=last.result,
        ending=last.ending,
        end=end,
        turns=tuple(turns),
        mistakes=tuple(sorted(mistakes, key=lambda mistake: -mistake.cost)),
        decisions=len(made),
        followed=sum(decision.followed for decision in made),
    )


def _chance(thinker: Thinker, position: Position) -> float:
    if position.result != "playing":
        return float(position.result == "won")
    if position.engine.actor(position.state) < 0:  # a reveal is pending, which cannot be searched from
        return unsearched_win(position)
    thinker.forget()
    thinker.think(position)
    return thinker.advice(position).best.win


def _mistake(thinker: Thinker, decision: Decision, player: str | None) -> Mistake | None:
    position, steps = decision.position, decision.steps
    try:
        if len(position.read_plan(steps)) == len(position.moves()) == 1:
            return None
    except InputError:
        return None  # such as taking a face-up card that was never named
    for share in (1.0, SECOND_LOOK):
        thinker.think(position, share)
        advice = thinker.advice(position, steps)
        if not (cost := loss(advice)) or advice.best.steps[: len(steps)] == tuple(steps):
            return None
    best = advice.best
    return Mistake(decision.turn, player, decision.entry, tuple(steps), best.steps, best.win - cost, best.win, cost)
