"""What a line prepares: the deeds of the advisor's coming turns that could not be made after another line."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from advisor.coaching.futures import Future, Ply, QuickPlay, Replay
from advisor.ext.search.mcts import Search
from advisor.games.dangerous_planet.coach.differences import closed
from advisor.games.dangerous_planet.codes import Act, Phase
from advisor.games.dangerous_planet.idle import transition
from advisor.games.dangerous_planet.model.names import NEST_LETTERS
from advisor.games.dangerous_planet.model.snapshot import Move, Snapshot
from advisor.games.dangerous_planet.position import Position
from advisor.games.dangerous_planet.steps.notation import UNPAID
from advisor.games.dangerous_planet.view.descriptions import alert_name, deed, place
from advisor.search.lines import score_of
from advisor.search.tuning import TUNING

VISITS, MEMORY = 12, 4 << 20  # for each decision of the coming round; after it, the play is greedy
USUAL = 0.35  # a deed that fewer of the futures have is passed over
PAID = (Act.COLLECT, Act.DEPLOY, Act.REPAIR, Act.RESEARCH, Act.OVERRIDE)  # with Skills, so that luck can bring them


class Crew(QuickPlay):
    """It sees the face-up cards, as a table does."""

    def __init__(self, position: Position, seed: int, turns: int) -> None:
        super().__init__(position, seed)
        self._search, self._turns = Search(self.engine, seed, TUNING, MEMORY), turns

    def card(self, state: bytes) -> int | None:
        return self.engine.deal(state, self.seed)

    def choose(self, state: bytes, turn: int) -> int:
        return self._search.study(state, VISITS)[0] if turn < self._turns else super().choose(state, turn)


class AnyPayment(Replay):
    def alike(self, state: bytes, move: int) -> Iterable[int]:
        yield move
        if Move.unpack(move).act in (*PAID, Act.USE, Act.POWER):
            yield from (other for other in self.engine.legal(state) if other & UNPAID == move & UNPAID)


class OnBlanks(AnyPayment):
    position: Position

    def blank(self, state: bytes) -> tuple[bytes, bool]:
        made = transition(self.position.with_state(state), None)
        return made.after.state, made.ends_turn


class Opening(NamedTuple):
    seat: int
    act: Act
    deed: str  # such as "collect at B5n"
    is_now: bool  # in this turn, and not in the seat's next
    places: tuple[int, ...] = ()  # where, if that is in sight
    is_sure: bool = False  # it needs no help from another turn, and no card that is not in sight


def openings(position: Position, stop: Snapshot, theirs: Sequence[int], futures: Sequence[Future]) -> list[Opening]:
    """The most worth first. Only what is on the table at ``stop``, where our line stops, is named."""
    worths: dict[Opening, list[float]] = defaultdict(list)
    sure = set[Opening]()
    for future in futures:
        later, found = future.plies[future.planned :], dict[Opening, Ply]()
        for ply in _after(position, theirs).blocked(later):
            if not ply.is_card and (opening := _opening(position, stop, ply)):
                found.setdefault(opening, ply)
        for opening, ply in found.items():
            worths[opening].append(_worth(position.with_state(ply.state), ply.move))
        sure |= {opening for opening, ply in found.items() if opening not in sure and _is_sure(position, future, ply)}
    usual = (each for each, some in worths.items() if len(some) >= USUAL * len(futures))
    return [
        each._replace(is_sure=each in sure)
        for each in sorted(usual, key=lambda each: -sum(worths[each]))
        if each in sure or each.act in PAID
    ]


def _is_sure(position: Position, future: Future, deed: Ply) -> bool:
    ours = _after(position, [ply.move for ply in future.plies[: future.planned]])
    turn = (ply for ply in future.plies[future.planned :] if ply.turn == deed.turn and not ply.is_card)
    return deed not in ours.blocked(turn)


def _after(position: Position, moves: Sequence[int]) -> OnBlanks:
    replay = OnBlanks(position)
    for move in moves:
        replay.make(move)
    return replay


def _worth(here: Position, move: int) -> float:
    """Against throwing its actions away, or against accepting the Alert."""
    engine, after = here.engine, here.after(move)
    idle = closed(here, after.snapshot.actions_left) if here.phase == Phase.ACTION else here.after(here.legal[0])
    return max(0.0, score_of(engine, after.state) - score_of(engine, idle.state))


def _opening(position: Position, stop: Snapshot, ply: Ply) -> Opening | None:
    move, here, tunnels = Move.unpack(ply.move), position.with_state(ply.state), position.scenario.tunnels
    if move.act not in (*PAID, Act.MOVE, Act.KILL, Act.HEAL, Act.DRAW):
        return None
    now = here.snapshot
    seat, at = now.turn, now.crew[now.turn].at

    def opening(words: str, *where: int) -> Opening:
        return Opening(seat, move.act, words, not ply.turn, where)

    match move.act:
        case Act.COLLECT:
            return opening(f"collect at {place(here, at)}", at) if at in stop.artifacts else opening("collect")
        case Act.MOVE if tiles := here.after(ply.move).snapshot.revealed - now.revealed:
            return opening(f"explore {tunnels.tile_names[min(tiles)]}", move.target)
        case Act.KILL if stacks := [there for there in stop.bugs if at in tunnels.way(there)]:
            nearest = min(stacks, key=tunnels.distance)
            return opening(f"kill the Bugs in tunnel {NEST_LETTERS[tunnels.nests_beyond(nearest)[0]]}", nearest)
        case Act.HEAL if stop.crew[seat].injured:
            return opening("heal")
        case Act.DRAW:
            return opening("draw Skills")
        case Act.REPAIR | Act.RESEARCH if move.what in (stop.offline if move.act == Act.REPAIR else stop.anomalies):
            return opening(deed(here, move))
        case Act.DEPLOY:
            return opening(deed(here, Move(move.act, move.what)))
        case Act.OVERRIDE if move.what == seat and now.drawn is not None:
            is_known = now.drawn in stop.face_up_alerts
            return opening(f"override {alert_name(here, now.drawn) if is_known else 'an Alert'}")
    return None
