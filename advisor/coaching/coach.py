"""What a game tells the coaching. Without a subclass of its own, its plans get costs, but no reasons and no alarm.

Places are named as steps spell them.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from statistics import fmean
from typing import Generic, NamedTuple, TypeVar

from advisor.coaching.chances import LossCurve
from advisor.ext.game import CHANCE, OVER
from advisor.protocol import Position
from advisor.protocol.advice import Advice, Plan
from advisor.search import Analysis

SKETCH_SIMULATIONS = 200  # for each decision of the coming round
MOST_DECISIONS = 12  # in one of its turns

P = TypeVar("P", bound=Position)


Judge = Callable[[bytes], float]  # a state's score, without search


class Reason(NamedTuple):
    """A fact that sets one plan apart from another, or from doing nothing. The engine must be able to check it."""

    clause: str  # with no capital and no full stop, such as "the Teleporter is Online again"
    weight: float  # the heaviest are told
    topic: str  # the first hint: a sentence that names no place and no step
    pointer: str  # the second hint: a sentence that says where to look
    places: tuple[str, ...] = ()
    averted: bool = False  # the clause says what the other plan leads to


class Alarm(NamedTuple):
    text: str
    places: tuple[str, ...] = ()


class Override(NamedTuple):
    """An Alert that the best plan overrides, or could."""

    cards: str  # that pay for it, such as "3 Command"
    made: bool
    paid: bytes  # the state once it is overridden
    unpaid: bytes  # the same, with the cards still in hand
    unknown: str | None = None  # what the Alert is called, if nothing is known of what it does


class Outline(NamedTuple):
    """One player's part in the coming round."""

    player: str
    text: str


class Coach(Generic[P]):
    """For one position that has something to decide. Every plan that it is given starts there."""

    unit = "move"  # of a cost
    resolution = 0.5  # plans that are fewer units apart are too close to call
    loss_curve: LossCurve | None = None  # unless it has been measured, there is no chance without advice

    def __init__(self, position: P) -> None:
        self.position = position

    @property
    def turns_left(self) -> float:
        """A rough guess."""
        return 0

    @property
    def skip(self) -> tuple[str, int] | None:
        """The step that throws the rest of this turn away, and how many units that is."""
        return None

    def blind_moves(self, state: bytes) -> Sequence[int]:
        """The moves among which a turn's one move is chosen; none if this decision is of another kind."""
        return self.position.engine.legal(state)

    def wastes(self, state: bytes, judge: Judge) -> Sequence[float]:
        """The score lost by throwing away one unit in this state, by two, and so on. Here, by picking blindly."""
        scores = [judge(self.position.engine.apply(state, move)) for move in self.blind_moves(state)]
        return [max(scores) - fmean(scores)] if len(scores) > 1 else []

    def without(self, plan: Plan, index: int) -> Sequence[bytes]:
        """The states in which the plan may stop if that step is left out. Empty if it cannot be, as the last cannot."""
        if index == len(plan.steps) - 1 or len(plan.steps) != len(plan.moves):
            return []
        return self.states_after([plan.moves[:index] + plan.moves[index + 1 :]])

    def states_after(self, lines: Sequence[Sequence[int]]) -> list[bytes]:
        """Of those lines that are legal."""
        states = []
        for moves in lines:
            with suppress(ValueError):
                states.append(self.position.after(*moves).state)
        return states

    def reasons(self, plan: Plan, other: Plan | None) -> Sequence[Reason]:
        """Where the plan does better than the other, or than doing nothing."""
        return ()

    def sacrifices(self, plan: Plan) -> Sequence[str]:
        """Sentences on what the plan gives up that a player would expect it to save."""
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
        outlines = [Outline("Then", here.spoken(*rest))] if rest and self.goes_on(plan) else []
        for player in self.next_players():
            here = here.with_state(_past_reveals(here, here.state)[0])
            if here.result != "playing":
                break
            first = _brief_plan(here)
            more = ", and then as the card allows" * (first.stops_at == "reveal" and self.goes_on(first))
            outlines.append(Outline(player, here.spoken(*first.steps) + more))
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
