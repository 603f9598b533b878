"""A coach that knows nothing of the game but its engine. Each game's own coach builds on it."""

from collections.abc import Sequence
from contextlib import suppress
from functools import reduce
from statistics import fmean
from typing import Generic, TypeVar

from advisor.ext.game import CHANCE, OVER
from advisor.protocol import Position
from advisor.protocol.advice import Advice, Plan
from advisor.protocol.coaching import Alarm, Frailty, Judge, Outline, Override, Reason
from advisor.search import Analysis

SKETCH_SIMULATIONS = 200  # for each decision of the coming round
MOST_DECISIONS = 12  # in one of its turns

P = TypeVar("P", bound=Position)


class PlainCoach(Generic[P]):
    """Implements ``advisor.protocol.coaching.Coach``, which documents the methods that have no docstring here."""

    unit = "move"
    blur = 0.5
    frailty: Frailty | None = None

    def __init__(self, position: P) -> None:
        self.position = position

    @property
    def turns_left(self) -> float:
        return 0

    @property
    def skip(self) -> tuple[str, int] | None:
        return None

    def blind_moves(self, state: bytes) -> Sequence[int]:
        """The moves among which a turn's one move is chosen; none if this decision is of another kind."""
        return self.position.engine.legal(state)

    def wastes(self, state: bytes, judge: Judge) -> Sequence[float]:
        """A move is thrown away when it is picked blindly."""
        scores = [judge(self.position.engine.apply(state, move)) for move in self.blind_moves(state)]
        return [max(scores) - fmean(scores)] if len(scores) > 1 else []

    def without(self, plan: Plan, index: int) -> Sequence[bytes]:
        """For a game in which each step is one move. The last step is never spare, since the plan leads up to it."""
        if index == len(plan.steps) - 1 or len(plan.steps) != len(plan.moves):
            return []
        return self.states_after([plan.moves[:index] + plan.moves[index + 1 :]])

    def states_after(self, lines: Sequence[Sequence[int]]) -> list[bytes]:
        """Of those lines that are legal."""
        states = []
        for moves in lines:
            with suppress(ValueError):
                states.append(state_after(self.position, moves))
        return states

    def reasons(self, plan: Plan, other: Plan | None) -> Sequence[Reason]:
        return ()

    def sacrifices(self, plan: Plan) -> Sequence[str]:
        return ()

    def alarm(self, advice: Advice) -> Alarm | None:
        return None

    def override(self, advice: Advice) -> Override | None:
        return None

    def next_players(self) -> Sequence[str]:
        """Who has the turns of the coming round."""
        return ()

    def coming_round(self, plan: Plan) -> Sequence[Outline]:
        """Each player's steps up to their first reveal, if every card turned on the way is the likeliest one."""
        here, rest = self._finish_turn(self.position, plan)
        outlines = [Outline("Then", "; ".join(rest))] if rest and self.goes_on(plan) else []
        for player in self.next_players():
            here = here.with_state(_past_reveals(here, here.state)[0])
            if here.result != "playing":
                break
            first = _brief_plan(here)
            more = ", and then as the card allows" * (first.stops_at == "reveal" and self.goes_on(first))
            outlines.append(Outline(player, "; ".join(first.steps) + more))
            here, _ = self._finish_turn(here, first)
        return outlines

    def goes_on(self, plan: Plan) -> bool:
        """Whether the player has more to do after the reveal at which the plan stops."""
        return False

    def _finish_turn(self, position: P, plan: Plan) -> tuple[P, list[str]]:
        """Also the steps that follow the plan's own."""
        engine, state, steps = position.engine, position.state, list[str]()
        for _ in range(MOST_DECISIONS):
            ended = False
            for move in plan.moves:
                state, ended = engine.step(state, move)
            if not ended:
                state, ended = _past_reveals(position, state)
            if ended or engine.actor(state) == OVER:
                break
            steps += (plan := _brief_plan(position.with_state(state))).steps
        return position.with_state(state), steps


def state_after(position: Position, moves: Sequence[int]) -> bytes:
    return reduce(position.engine.apply, moves, position.state)


def _past_reveals(position: Position, state: bytes) -> tuple[bytes, bool]:
    """Also whether a turn ended on the way."""
    engine, turn_ended = position.engine, False
    while engine.actor(state) == CHANCE:
        state, ended = engine.step(state, max(engine.outcomes(state), key=lambda outcome: outcome[1])[0])
        turn_ended |= ended
    return state, turn_ended


def _brief_plan(position: Position) -> Plan:
    analysis = Analysis(position, threads=1, seed=0)
    analysis.think(simulations=SKETCH_SIMULATIONS)
    return analysis.advice(1).best
