"""The coaching of Dangerous Planet, whose unit is the action."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from operator import add, sub

from advisor.coaching.chances import LossCurve
from advisor.coaching.coach import Aim, Alarm, Coach, Mention, Moves, Override, Reason
from advisor.coaching.futures import Future, QuickPlay, Replay
from advisor.games.dangerous_planet.coach import whole_game
from advisor.games.dangerous_planet.coach.alarm import alarm, put_off
from advisor.games.dangerous_planet.coach.differences import closed
from advisor.games.dangerous_planet.coach.mentions import mention, sacrifices
from advisor.games.dangerous_planet.coach.openings import AnyPayment, Crew
from advisor.games.dangerous_planet.coach.outlook import Outlook
from advisor.games.dangerous_planet.coach.reasons import Comparison
from advisor.games.dangerous_planet.codes import ARTIFACT_TOKENS, Act, Phase
from advisor.games.dangerous_planet.model.snapshot import Move
from advisor.games.dangerous_planet.position import Position
from advisor.games.dangerous_planet.view.descriptions import skills_list
from advisor.protocol.advice import Advice, Plan
from advisor.search.lines import Line

END = Move(Act.END).pack()
HORIZON = 7  # turns in which nobody acts: long enough for most Bugs in sight to arrive


class DangerousPlanetCoach(Coach[Position]):
    unit = "action"
    # docs/developers/coaching.md says how these two are fitted.
    loss_curve = LossCurve(0.00402, 0.0217, 0.0355, 38.9)
    lag = 4.8
    headings = whole_game.HEADINGS
    habits = whole_game.HABITS

    def __init__(self, position: Position) -> None:
        super().__init__(position)
        self._outlooks: dict[tuple[tuple[int, ...], bool], Outlook] = {}

    @property
    def turns_left(self) -> float:
        """The Alerts left, less the share of them that the Artifacts already collected should save."""
        now, rules = self.position.snapshot, self.position.rules
        alerts = sum(now.alerts_left) + (rules.alert_passes - now.alert_pass) * sum(rules.alert_counts)
        return alerts * (rules.target - now.collected / 2) / ARTIFACT_TOKENS

    @property
    def skip(self) -> tuple[str, int] | None:
        actions = self.position.snapshot.actions_left
        return ("end", actions) if self.position.phase == Phase.ACTION and actions else None

    def wastes(self, state: bytes) -> Sequence[float]:
        engine = self.position.engine
        if engine.phase(state) != Phase.ACTION or not (now := engine.unpack(state)).actions_left:
            return []
        shorter = [engine.pack(replace(now, actions_left=left)) for left in range(now.actions_left - 1, 0, -1)]
        whole = self.judge(state)
        return [whole - self.judge(each) for each in (*shorter, engine.apply(state, END))]

    def override(self, advice: Advice) -> Override | None:
        assert advice.opposite
        engine, plans = self.position.engine, (advice.best, advice.opposite)
        at = next(
            at for at, moves in enumerate(zip(*(plan.moves for plan in plans), strict=False)) if len(set(moves)) > 1
        )
        made = Move.unpack(advice.best.moves[at]).act != Act.ACCEPT
        moves = plans[not made].moves[: at + 1]
        move, paid = Move.unpack(moves[-1]), self.position.after(*moves).state
        if move.act != Act.OVERRIDE or not any(move.payment) or engine.phase(paid) == Phase.OVER:
            return None
        unpaid = engine.unpack(paid)
        unpaid.crew[move.what].hand = tuple(map(add, unpaid.crew[move.what].hand, move.payment))
        unpaid.discards = tuple(max(0, left) for left in map(sub, unpaid.discards, move.payment))
        drawn = engine.unpack(self.position.after(*moves[:-1]).state).drawn
        face = None if drawn is None else self.position.scenario.cards[drawn].face
        unknown = (f'"{face.name}"' if face.name else "this Alert") if face and face.by_hand and not face.like else None
        return Override(skills_list(move.payment), made, paid, engine.pack(unpaid), unknown)

    @property
    def foresight(self) -> int:
        return 1 + len(self.position.snapshot.crew)

    def quick_play(self, seed: int) -> QuickPlay:
        return Crew(self.position, seed, self.foresight)

    def replay(self) -> Replay:
        return AnyPayment(self.position)

    def rivals(self, state: bytes, move: int) -> Moves | None:
        engine = self.position.engine
        if engine.phase(state) == Phase.ACTION:
            return () if move == END else None
        if engine.phase(state) == Phase.OVERRIDE:  # it is accepted or not, however that is paid for
            accept, override, *_ = engine.legal(state)
            return [override if move == accept else accept]
        return super().rivals(state, move)

    def closed(self, plan: Line, *others: Line) -> Sequence[Line] | None:
        """Unless the plan needs those actions to save the game."""
        if any(blow.harm == "game" for blow in self._outlook(plan.moves).put_off):
            return None
        return [
            line
            if line.stop == "end of turn"
            else line._replace(state=closed(self.position.with_state(line.state)).state)
            for line in (plan, *others)
        ]

    def mention(self, state: bytes, move: int) -> Mention:
        return mention(self.position, self.position.with_state(state), move)

    def differences(self, ours: Moves, theirs: Moves, futures: Sequence[Future] = ()) -> Iterable[Reason]:
        """A line that stops with actions left may yet prepare anything."""
        mine, other = self._beside(ours, theirs), self._beside(theirs, ours)
        return Comparison(self.position, mine, other, () if other.unfinished else futures).reasons()

    def purposes(self, plan: Moves, at: int, without: Moves, futures: Sequence[Future]) -> Iterable[Reason]:
        """What a discard keeps is judged at once. It counts if the plan's later steps use it, or leave it so."""
        whole = self._against(plan, at, without, futures).reasons(trusting=True)
        if Move.unpack(plan[at]).act != Act.DISCARD:
            return whole
        end = next((end for end in range(at, len(plan)) if Move.unpack(plan[end]).act != Act.DISCARD), len(plan))
        at_once = self._against(plan[:end], at, without[:end], [each._replace(planned=end) for each in futures])
        kept = at_once.gains_in_this_turn() | {each.gain for each in whole}
        return (each for each in at_once.reasons(trusting=True) if each.gain in kept or each.kind == "tools")

    def sacrifices(self, plan: Moves) -> Sequence[str]:
        return list(sacrifices(self.position, self._outlook(plan), self._outlook(())))

    def alarm(self, advice: Advice) -> Alarm | None:
        return alarm(self.position, advice, self._outlook)

    def next_players(self) -> Sequence[str]:
        names, turn = self.position.scenario.role_names, self.position.snapshot.turn
        return () if self.position.in_set_up else (*names[turn + 1 :], *names[:turn])

    def goes_on(self, plan: Plan) -> bool:
        return END not in plan.moves

    def aims(self, game: Future) -> Iterable[Aim]:
        return whole_game.aims(self.position, game)

    def habits_shown(self, best: Moves, played: Moves, reasons: Sequence[Reason]) -> Iterable[str]:
        return whole_game.habits_shown(self._outlook(best), self._outlook(played), reasons)

    def _against(self, plan: Moves, at: int, without: Moves, futures: Sequence[Future]) -> Comparison:
        chosen = at + (Move.unpack(plan[at]).act == Act.HIT)
        other = Outlook(self.position, without, HORIZON, chosen, self._outlook(plan).overridden)
        other.unfinished, other.unused, other.put_off = False, 0, self._outlook(plan).put_off
        return Comparison(self.position, self._outlook(plan), other, futures)

    def _beside(self, moves: Moves, other: Moves) -> Outlook:
        """A line that stops before the Alert may still override it as the other does, so that is no difference."""
        return self._outlook(moves, self._outlook(other).overridden and not self._outlook(moves).is_decided)

    def _outlook(self, moves: Moves, overrides: bool = False) -> Outlook:
        if (key := (tuple(moves), overrides)) not in self._outlooks:
            line = self._outlooks[key] = Outlook(self.position, moves, HORIZON, overrides=overrides)
            line.put_off = put_off(self.position, line)
        return self._outlooks[key]
