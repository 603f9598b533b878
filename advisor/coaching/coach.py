"""What a game tells the coaching. Without a subclass of its own, its plans get costs, but no reasons and no alarm.

Places are named as steps spell them.
"""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from functools import partial
from statistics import fmean
from typing import ClassVar, Generic, NamedTuple, TypeVar

from advisor.coaching.chances import LossCurve
from advisor.coaching.coming_round import Outline, sketch
from advisor.coaching.futures import Future, QuickPlay, Replay
from advisor.protocol import Position
from advisor.protocol.advice import Advice, Plan
from advisor.search.lines import Line, score_of

P = TypeVar("P", bound=Position)
Moves = Sequence[int]


class Reason(NamedTuple):
    """One way in which a line leaves the table better off than another does. It has a ``gain``, a ``loss`` or both."""

    kind: str
    subject: Hashable  # which one of its kind; None if there is no telling one from the next
    worth: float  # the score that the evaluation loses if the better table is made like the other in just this
    topic: str  # the first hint: a sentence that names no place and no step
    sights: tuple[str, ...] = ()  # for the second hint: what to look at
    places: tuple[str, ...] = ()
    gain: str = ""  # what the better line does, without a subject: "unlocks a Relic"
    loss: str = ""  # what the other one suffers, as a clause that tells nothing of how to avoid it
    is_plain: bool = False  # the gain only says again what the steps do
    is_final: bool = False  # nothing that the turn goes on to do can make up for it

    @property
    def idea(self) -> Hashable:
        return self.kind, self.subject


class Mention(NamedTuple):
    """How a reason and a hint refer to a step."""

    name: str  # such as "the kill"
    sights: tuple[str, ...] = ()
    places: tuple[str, ...] = ()


class Aim(NamedTuple):
    """What one quick game has to say for the game plan. Of the texts under one topic, the commonest is told."""

    heading: str
    text: str
    topic: Hashable = None  # where a heading has several


class Habit(NamedTuple):
    title: str
    lesson: str  # what to do in the next game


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


class Coach(Generic[P]):
    """For one position that has something to decide. Every line that it is given starts there."""

    unit = "move"  # of a cost
    resolution = 0.5  # plans that are fewer units apart are too close to call
    loss_curve: LossCurve | None = None  # unless it has been measured, there is no chance without advice
    spare_unit = "turn"  # of what a win has to spare
    lag = 0.0  # turns by which a whole quick game is slower than one by the advice
    headings: Sequence[str] = ()  # of the game plan
    habits: ClassVar[Mapping[str, Habit]] = {}  # by the name that `advisor drill --habit` takes

    def __init__(self, position: P) -> None:
        self.position = position
        self.judge = partial(score_of, position.engine)

    # Costs

    @property
    def turns_left(self) -> float:
        """A rough guess."""
        return 0

    @property
    def skip(self) -> tuple[str, int] | None:
        """The step that throws the rest of this turn away, and how many units that is."""
        return None

    def blind_moves(self, state: bytes) -> Moves:
        """The moves among which a turn's one move is chosen; none if this decision is of another kind."""
        return self.position.engine.legal(state)

    def wastes(self, state: bytes) -> Sequence[float]:
        """The score lost by throwing away one unit in this state, by two, and so on. Here, by picking blindly."""
        scores = [self.judge(self.position.engine.apply(state, move)) for move in self.blind_moves(state)]
        return [max(scores) - fmean(scores)] if len(scores) > 1 else []

    def override(self, advice: Advice) -> Override | None:
        return None

    # Reasons

    def quick_play(self, seed: int) -> QuickPlay:
        return QuickPlay(self.position, seed)

    def replay(self) -> Replay:
        """For a plan's own moves."""
        return Replay(self.position)

    @property
    def foresight(self) -> int:
        """The turns of the futures that ``differences`` wants, this one included."""
        return 0

    def rivals(self, state: bytes, move: int) -> Moves | None:
        """What could be chosen in this move's place. None if the move can simply be left out."""
        return [other for other in self.position.engine.legal(state) if other != move]

    def closed(self, plan: Line, *others: Line) -> Sequence[Line] | None:
        """With nothing left of the turn, so that a step that was left out cannot be made up for. None if it can be."""
        return (plan, *others) if all(line.stop == "end of turn" for line in (plan, *others)) else None

    def mention(self, state: bytes, move: int) -> Mention:
        return Mention("this step")

    def differences(self, ours: Moves, theirs: Moves, futures: Sequence[Future] = ()) -> Iterable[Reason]:
        """Where our line does better, the most worth first. ``futures`` go on from ours, and show what it prepares."""
        return ()

    def purposes(self, plan: Moves, at: int, without: Moves, futures: Sequence[Future]) -> Iterable[Reason]:
        """The same for a plan, against itself with the move at that index left out or replaced."""
        return self.differences(plan, without, futures)

    def sacrifices(self, plan: Moves) -> Sequence[str]:
        """The plan's price: what it gives up that its steps do not say. Each is worded like a reason's gain."""
        return ()

    def alarm(self, advice: Advice) -> Alarm | None:
        return None

    def next_players(self) -> Sequence[str]:
        """Who has the turns of the coming round."""
        return ()

    def goes_on(self, plan: Plan) -> bool:
        """Whether the player has more to do after the reveal at which the plan stops."""
        return False

    def coming_round(self, plan: Plan) -> Sequence[Outline]:
        """Each player's steps up to their first reveal, if every card turned on the way is the likeliest one."""
        return sketch(self.position, plan, self.next_players(), self.goes_on)

    # The whole game

    def to_spare(self, won: Future) -> float | None:
        turns = self.position.engine.turns_to_live(won.plies[-1].state)
        return None if turns is None else turns - 1

    def aims(self, game: Future) -> Iterable[Aim]:
        return ()

    def habits_shown(self, best: Moves, played: Moves, reasons: Sequence[Reason]) -> Iterable[str]:
        """Those that could lie behind a costly move. ``reasons`` are where the best plan does better."""
        return [each.kind for each in reasons if each.kind in self.habits][:1]
