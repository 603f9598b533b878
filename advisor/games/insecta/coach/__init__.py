"""The coaching of Insecta. Its unit is one move: what a turn's Path gains over a turn in which none is explored."""

from collections.abc import Iterable, Sequence
from itertools import takewhile

from advisor.coaching.chances import LossCurve
from advisor.coaching.coach import Aim, Alarm, Coach, Mention, Moves, Reason
from advisor.coaching.futures import Future, QuickPlay
from advisor.games.insecta.coach import whole_game
from advisor.games.insecta.coach.alarm import alarm
from advisor.games.insecta.coach.paths import path_reasons, with_agenda
from advisor.games.insecta.coach.supplies import table_reasons
from advisor.games.insecta.codes import DAILY, SIDE, Act, Do
from advisor.games.insecta.model.grid import NAMES, ROW_LETTERS, name
from advisor.games.insecta.model.snapshot import Move, Snapshot
from advisor.games.insecta.position import Position
from advisor.games.insecta.view.instructions import player
from advisor.protocol.advice import Advice

FREE_ACTIONS = (Act.USE, Act.REMOVE, Act.DISTRACT)
HANDLING = {Act.SHUTTLE: "loading", Act.KEEP: "keeping", Act.TAKE: "taking", Act.DISCARD: "giving up"}
TURNS_A_CHALLENGE = 2.5


class InsectaCoach(Coach[Position]):
    loss_curve = LossCurve(0.075, 0.034)  # rough: it matches only the wins of the guide, from the start of a game
    lag = 2.0
    headings = whole_game.HEADINGS
    habits = whole_game.HABITS

    @property
    def turns_left(self) -> float:
        now, days = self.position.now, self.position.catalog.number("limit.days")
        return TURNS_A_CHALLENGE * (DAILY * (days - now.day + 1) - now.slot)

    def wastes(self, state: bytes) -> Sequence[float]:
        engine = self.position.engine
        explored = [engine.apply(state, move) for move in engine.legal(state) if Move.unpack(move).act == Act.EXPLORE]
        if not explored:
            return []
        return [max(map(self.judge, explored)) - self.judge(with_agenda(self.position, state, Do.TOKEN, Do.END))]

    def rivals(self, state: bytes, move: int) -> Moves | None:
        if _is_free(state, move):
            return None
        return [other for other in self.position.referee.legal(state) if other != move and not _is_free(state, other)]

    def mention(self, state: bytes, move: int) -> Mention:
        (act, first, _), now, cards = Move.unpack(move), Snapshot.of(state), self.position.catalog.cards
        match act:
            case Act.EXPLORE | Act.LOOK:
                verb = "exploring" if act == Act.EXPLORE else "looking at"
                return Mention(f"{verb} {name(first)}", (f"row {ROW_LETTERS[first // SIDE]}",), (name(first),))
            case Act.USE | Act.REMOVE:
                card = cards[first].name
                return Mention(f"removing {card}" if act == Act.REMOVE else card, (card,))
            case Act.DISTRACT:
                return Mention("the guess", ("the Ranidae",))
            case Act.PAY | Act.REFUSE:
                card = cards[now.challenges[now.slot]].name
                return Mention(f"{'meeting' if act == Act.PAY else 'failing'} {card}", (f"both sides of {card}",))
            case Act.MOVE:
                return Mention("that move", (f"the Insect at {name(first)}",), (name(first),))
            case Act.PLACE:
                return Mention(f"choosing {name(first)}")
            case Act.TRADE:
                return Mention("the trade")
            case _ if act in HANDLING:
                return Mention(f"{HANDLING[act]} the {NAMES[first]}")
        return Mention("that choice")

    def differences(self, ours: Moves, theirs: Moves, futures: Sequence[Future] = ()) -> Iterable[Reason]:
        return self._reasons(ours, theirs, ours, among_all=False)

    def purposes(self, plan: Moves, at: int, without: Moves, futures: Sequence[Future]) -> Iterable[Reason]:
        """A choice is judged by what it does at once, since the later ones may go quite another way."""
        before = self.position.after(*plan[:at]).state
        if _is_free(before, plan[at]) or Move.unpack(plan[at]).act == Act.EXPLORE:
            return self._reasons(plan, without, plan, among_all=True)
        return self._reasons(plan[: at + 1], without[: at + 1], plan, among_all=True)

    def sacrifices(self, plan: Moves) -> Sequence[str]:
        now, then = self.position.now, self.position.after(*_by_day(plan)).now
        return [f"takes the {NAMES[good]} off the boat" for good in then.lacking if good not in now.lacking]

    def alarm(self, advice: Advice) -> Alarm | None:
        return alarm(self.position, advice)

    def next_players(self) -> Sequence[str]:
        now = self.position.now
        return [player(self.position, (now.turn + ahead) % now.crew) for ahead in range(1, max(2, now.crew))]

    def quick_play(self, seed: int) -> QuickPlay:
        return whole_game.Expedition(self.position, seed)

    def to_spare(self, won: Future) -> float:
        return whole_game.turns_to_spare(self.position.with_state(won.plies[-1].state))

    def aims(self, game: Future) -> Iterable[Aim]:
        return whole_game.aims(self.position, game)

    def _reasons(self, ours: Moves, theirs: Moves, whole: Moves, among_all: bool) -> list[Reason]:
        """``whole`` goes on from ours. A night that one of them has gone further into is no difference."""
        refusals = (self.position.after(*whole[:at]).now for at, move in enumerate(whole) if move & 255 == Act.REFUSE)
        failed = [now.challenges[now.slot] for now in refusals]
        if len(ours) - len(_by_day(ours)) != len(theirs) - len(_by_day(theirs)):
            ours, theirs = _by_day(ours), _by_day(theirs)
        start, lines = self.position, (self.position.after(*ours), self.position.after(*theirs))
        found = [*table_reasons(start, *lines, failed), *path_reasons(start, *lines, among_all)]
        return sorted(found, key=lambda each: -each.worth)


def _is_free(state: bytes, move: int) -> bool:
    act = Move.unpack(move).act
    return act in FREE_ACTIONS or (act == Act.DISCARD and Snapshot.of(state).next[0] not in (Do.LOSE_ANY, Do.TRIM))


def _by_day(moves: Moves) -> Moves:
    return list(takewhile(lambda move: Move.unpack(move).act != Act.SLEEP, moves))
