"""The coaching of Alien Transmission. Its unit is one move: what the best action gains over one picked blindly."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from typing import ClassVar

from advisor.coaching.chances import LossCurve
from advisor.coaching.coach import Aim, Alarm, Coach, Habit, Mention, Moves, Reason
from advisor.coaching.coming_round import Outline
from advisor.coaching.futures import Future
from advisor.games.alien_transmission.coach.alarm import alarm
from advisor.games.alien_transmission.coach.reasons import Comparison
from advisor.games.alien_transmission.codes import OPEN_TABLE, Kind, Phase, Tag
from advisor.games.alien_transmission.model import make_message, make_move, split_move, split_play
from advisor.games.alien_transmission.position import Position
from advisor.games.alien_transmission.view.plans import expected_plays, given_up, planets_text
from advisor.protocol.advice import Advice, Plan

SILENCE = make_move(Kind.MESSAGE, make_message([]))
ACTIONS, SAVING, DANGER = "Actions", "Save up", "Danger"


class AlienTransmissionCoach(Coach[Position]):
    loss_curve = LossCurve(0.075, 0.016)  # not fitted to this game: these are about what Dangerous Planet has
    spare_unit = "planet"
    headings = (ACTIONS, SAVING, DANGER)
    habits: ClassVar = {  # each is also a kind of reason
        "unguarded": Habit("Unguarded planets", "Counter the likeliest threat first, where it would fell a planet."),
        "building": Habit("Building up late", "In a round that cannot hurt you, purge, grow, fortify or reclaim."),
        "ships": Habit("Too few ships", "Build ships before you need them."),
        "messages": Habit("Unclear messages", "Send the same symbols for the same kind of threat, every time."),
    }

    @property
    def turns_left(self) -> float:
        return self.position.snapshot.left

    def blind_moves(self, state: bytes) -> Moves:
        return super().blind_moves(state) if self.position.engine.phase(state) == Phase.ACT else ()

    def rivals(self, state: bytes, move: int) -> Moves | None:
        if split_move(move)[0] == Kind.MESSAGE:
            return [SILENCE] * (move != SILENCE)
        return super().rivals(state, move)

    def mention(self, state: bytes, move: int) -> Mention:
        (kind, content), position = split_move(move), self.position
        if kind == Kind.MESSAGE:
            return Mention("the message")
        seat, play = split_play(content)
        card, colour = position.rules.action_cards[play // 4].name, position.notation.colour(seat)
        return Mention(f"{colour}'s {card}" if position.snapshot.seat == OPEN_TABLE else card)

    def differences(self, ours: Moves, theirs: Moves, futures: Sequence[Future] = ()) -> Iterable[Reason]:
        return self._comparison.reasons(ours, theirs)

    def purposes(self, plan: Moves, at: int, without: Moves, futures: Sequence[Future]) -> Iterable[Reason]:
        """An action is held against none at all."""
        return self.differences(
            plan, without if split_move(plan[at])[0] == Kind.MESSAGE else [*plan[:at], *plan[at + 1 :]]
        )

    def sacrifices(self, plan: Moves) -> Sequence[str]:
        return given_up(self.position, plan)

    def alarm(self, advice: Advice) -> Alarm | None:
        return alarm(self.position, advice)

    def coming_round(self, plan: Plan) -> Sequence[Outline]:
        """This round's other receivers, each by its own guess at the threat."""
        notation, plays = self.position.notation, expected_plays(self.position.after(*plan.moves))
        return [Outline(notation.colour(seat), notation.play_text(seat, play)) for seat, play in plays.items()]

    def to_spare(self, won: Future) -> float:
        """The planets that could still have fallen."""
        now = self.position.with_state(won.end.state).snapshot
        return sum(map(bool, now.board.population)) - (len(self.position.rules.seats) if now.all_sectors else 1)

    def aims(self, game: Future) -> Iterator[Aim]:
        position, rules = self.position, self.position.rules
        plays = (
            split_play(content)
            for kind, content in (split_move(ply.move) for ply in game.plies if not ply.is_card)
            if kind == Kind.PLAY
        )
        for seat, play in plays:
            card, colour = rules.action_cards[play // 4].name, position.notation.colour(seat)
            yield Aim(ACTIONS, f"{colour} plays {card} the most", seat)
            if ships := rules.actions[play // 4].fields["pay_ships"]:
                yield Aim(SAVING, f"{ships} ships, for {card}")
        starts = [game.plies[0], *(later for ply, later in pairwise(game.plies) if later.turn > ply.turn)]
        tables = [position.engine.unpack(state) for state in (*(ply.state for ply in starts), game.end.state)]
        for before, after in pairwise(tables):
            people = zip(before["board"]["population"], after["board"]["population"], strict=True)
            for at in (at for at, (was, left) in enumerate(people) if was and not left):
                family = min(rules.tags[after["history"][after["round_count"] - 1]["threat"]], default=Tag.LULL)
                if position.snapshot.board.population[at]:
                    yield Aim(DANGER, f"{planets_text(position, [at])} falls the most", "planet")
                yield Aim(DANGER, f"{family.name.lower()} fells the most planets", "threat")

    @cached_property
    def _comparison(self) -> Comparison:
        return Comparison(self.position)
