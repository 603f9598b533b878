"""A review, as data that a face can step through."""

from collections import defaultdict
from collections.abc import Hashable
from dataclasses import asdict, dataclass
from typing import Any, NamedTuple

from advisor.companion.review.scorecards import counted_loss
from advisor.protocol import Position, Result
from advisor.protocol.advice import Plan

SET_UP = "Set-up"  # in place of a player


@dataclass(frozen=True)
class Grade:
    """One decision."""

    turn: int
    player: str | None  # None in the set-up
    entry: int  # where it starts
    position: Position  # as its player saw it
    played: tuple[str, ...]
    own: bool  # it was neither the advice nor forced
    better_plan: Plan
    played_plan: Plan  # played on to where a plan stops; a mistake's has reasons
    best: float  # the chance to win before it
    win: float  # and after it
    is_mistake: bool
    later: tuple[str, ...] = ()  # the rest of the turn, as it was played
    habits: tuple[str, ...] = ()  # that could lie behind it
    idea: Hashable = None  # what it missed, if another turn could miss the very same
    to_spare: float | None = None  # of a turn's first decision: the pace of the best plan

    @property
    def better(self) -> tuple[str, ...]:
        return self.better_plan.steps

    @property
    def cost(self) -> float:
        return self.best - self.win

    @property
    def actions_lost(self) -> float:
        return self.played_plan.actions_lost

    @property
    def reasons(self) -> tuple[str, ...]:
        return self.played_plan.reasons


@dataclass(frozen=True)
class Mistake:
    """One player's turn, shown at its costliest decision."""

    grade: Grade
    actions_lost: float  # in the whole turn
    again: tuple["Mistake", ...] = ()  # the later turns that missed the same thing

    @property
    def total(self) -> float:
        return self.actions_lost + sum(each.actions_lost for each in self.again)

    def to_json(self) -> dict[str, Any]:
        keys = ("turn", "player", "entry", "played", "better", "win", "best", "cost", "reasons", "later", "habits")
        again = [_rounded({"turn": each.grade.turn, "actions_lost": each.actions_lost}) for each in self.again]
        more = {"actions_lost": self.actions_lost, "again": again, "position": self.grade.position.document()}
        return _rounded({key: getattr(self.grade, key) for key in keys} | more)


@dataclass(frozen=True)
class Turn:
    turn: int
    player: str | None  # None in the set-up
    win: float  # at its start
    cost: float
    luck: float
    corrections: float
    actions_lost: float
    own: bool  # it had a decision of the players' own
    to_spare: float | None


class PlayerTotal(NamedTuple):
    player: str
    turns: int
    actions_lost: float
    mistakes: int

    @property
    def per_turn(self) -> float:
        return self.actions_lost / self.turns


@dataclass(frozen=True)
class Review:
    title: str
    began: str
    result: Result
    ending: str | None
    end: float  # 1 or 0, or the chance to win an unfinished game
    unit: str
    spare_unit: str
    turns: tuple[Turn, ...]
    grades: tuple[Grade, ...]  # in the order of play: each turn's first decision, and all of the players' own
    decisions: int
    followed: int

    @property
    def start(self) -> float:
        return self.turns[0].win if self.turns else self.end

    @property
    def mistakes(self) -> tuple[Mistake, ...]:
        """The costliest first."""
        turns, ideas = defaultdict(list), defaultdict(list)
        for each in self.grades:
            turns[each.turn, each.player].append(each)
        for key, grades in turns.items():
            if wrong := [each for each in grades if each.is_mistake]:
                worst = max(wrong, key=lambda each: (each.actions_lost, each.cost))
                ideas[worst.idea or key].append(Mistake(worst, sum(each.actions_lost for each in grades)))
        found = (Mistake(first.grade, first.actions_lost, tuple(again)) for first, *again in ideas.values())
        return tuple(sorted(found, key=lambda each: (-each.total, -each.grade.cost)))

    @property
    def players(self) -> list[PlayerTotal]:
        """The set-up counts as one more."""
        grades = defaultdict(list)
        for each in self.grades:
            grades[each.player or SET_UP].append(each)
        return [
            PlayerTotal(
                player,
                len({each.turn for each in theirs}),
                sum(each.actions_lost for each in theirs),
                len({each.turn for each in theirs if each.is_mistake}),
            )
            for player, theirs in grades.items()
        ]

    @property
    def own_turns(self) -> int:
        return sum(turn.own for turn in self.turns if turn.player)

    @property
    def weighted_loss(self) -> float:
        return sum(each.played_plan.weighted_loss for each in self.grades)

    @property
    def level(self) -> float | None:
        """The actions lost in a turn without advice, weighed as on a scorecard."""
        lost = counted_loss(self.total("actions_lost"), self.weighted_loss, self.result)
        return lost / self.own_turns if self.own_turns else None

    def total(self, part: str) -> float:
        return sum(float(getattr(turn, part)) for turn in self.turns)

    def to_json(self) -> dict[str, Any]:
        return _rounded(
            {
                "result": self.result,
                "ending": self.ending,
                "start": self.start,
                **{part: self.total(part) for part in ("cost", "luck", "corrections", "actions_lost")},
                "end": self.end,
                "unit": self.unit,
                "level": self.level,
                "decisions": self.decisions,
                "followed": self.followed,
                "players": [_rounded(each._asdict() | {"per_turn": each.per_turn}) for each in self.players],
                "turns": [_rounded(asdict(turn)) for turn in self.turns],
                "mistakes": [each.to_json() for each in self.mistakes],
            }
        )


def _rounded(keys: dict[str, Any]) -> dict[str, Any]:
    return {key: round(value, 4) if isinstance(value, float) else value for key, value in keys.items()}
