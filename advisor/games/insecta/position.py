"""One table of Insecta, as far as its players know it."""

from collections.abc import Hashable, Sequence
from functools import cached_property
from typing import Any, Self

from advisor.base.errors import IllegalStepError, InputError, MalformedStepError
from advisor.base.names import fold
from advisor.cards.edits import entries
from advisor.cards.values import has_stand_ins
from advisor.ext.insecta.engine import Engine
from advisor.gamekit.steps import StepPosition
from advisor.games.insecta.catalog import Catalog
from advisor.games.insecta.catalog.box import GAME
from advisor.games.insecta.codes import DAILY, NONE, Act, Deck, Do, Outcome, Refusal, Terrain
from advisor.games.insecta.deduction import Facts
from advisor.games.insecta.engines import informed, proofs, referee
from advisor.games.insecta.file.writing import write_document
from advisor.games.insecta.model.grid import name, paths
from advisor.games.insecta.model.snapshot import Move, Snapshot
from advisor.games.insecta.proofs import Proofs, describe_conflict
from advisor.games.insecta.steps.notation import DRAWS, REFUSALS, REVEAL_VERBS, read_moves, write_step
from advisor.games.insecta.steps.notes import hopeless, left_out, warnings
from advisor.games.insecta.value import WEIGHTS
from advisor.protocol import Calibration, Result

_REVEALS = {
    Do.PEEK: "terrain",
    Do.UNCOVER: "terrain",
    Do.TOKEN: "challenge",
    Do.THREAT: "threat",
    Do.DESTINY: "destiny",
}
_ENDINGS = {
    Outcome.WON: "Four Insects killed",
    Outcome.THIRST: "No Water",
    Outcome.HUNGER: "No Food at night",
    Outcome.TIME: "No Challenges left",
    Outcome.IMPOSSIBLE: "Insecticide impossible",
}


class Position(StepPosition):
    game = GAME

    def __init__(self, catalog: Catalog, state: bytes, doubted: bool = False) -> None:
        self.catalog, self.state, self.doubted = catalog, state, doubted

    @cached_property
    def now(self) -> Snapshot:
        return Snapshot.of(self.state)

    @property
    def facts(self) -> Facts:
        return self.catalog.facts(self.now.entries)

    @property
    def proofs(self) -> Proofs:
        return proofs(self.catalog, self.now.entries)

    @cached_property
    def engine(self) -> Engine:
        """All engines of a catalog play alike. This one's odds are those of this position's map."""
        return informed(self.catalog, self.now.entries)

    @property
    def referee(self) -> Engine:
        return referee(self.catalog)

    @property
    def going_on(self) -> Self:
        """A loss by the boat rests on the logic rules, which the table may belie. So steps are still taken."""
        return self.with_state(self.referee.revived(self.state)) if self.now.outcome == Outcome.IMPOSSIBLE else self

    @cached_property
    def legal(self) -> list[int]:
        return self.referee.legal(self.state)

    @property
    def pending(self) -> str:
        if self.now.outcome:
            return "none"
        return _REVEALS.get(self.now.next[0], "choice" if self.now.agenda_size else "action")

    @property
    def reveal_verb(self) -> str | None:
        """Of the step that says what the table shows. A face-up Challenge may be named before it is due."""
        if self.pending == "action" and NONE in self.now.challenges[self.now.slot :]:
            return "challenge" if self.catalog.decks[Deck.CHALLENGES] & ~self.now.drawn else None
        return "found" if self.pending == "terrain" else self.pending if self.pending in DRAWS else None

    @property
    def waiting_for(self) -> str:
        if self.pending == "terrain":
            return f'enter what {name(self.now.next[1])} shows, as in "found mud" or "found hill 2"'
        if self.pending in DRAWS:
            return f'enter the {self.pending.title()} card, as "{self.pending} NAME"'
        if self.pending == "choice":
            first = "an Insect's toll is paid before the token is lifted, so " * self.now.owes_toll
            return f"{first}choose one of: {'; '.join(self.moves())}"
        if self.now.outcome == Outcome.IMPOSSIBLE:
            return f"the game is over. {self.hopeless}"
        return "the game is over" if self.now.outcome else f"player {self.now.turn + 1} is to explore"

    @property
    def result(self) -> Result:
        return "won" if self.now.outcome == Outcome.WON else "lost" if self.now.outcome else "playing"

    @property
    def ending(self) -> str | None:
        return _ENDINGS.get(Outcome(self.now.outcome))

    @property
    def points(self) -> int:
        """For the Gear that is still held, which is all the scoring that this chapter's manual gives."""
        return sum(self.catalog.cards[card].text.points for card in paths(sum(self.now.own)))

    @property
    def time_left(self) -> float:
        return 1 - (self.now.day - 1 + self.now.slot / DAILY) / self.catalog.number("limit.days")

    @property
    def calibration(self) -> Calibration:
        return self.catalog.weights.calibration()

    @property
    def notes(self) -> list[str]:
        limit = self.catalog.number("limit.water")
        over = [f"The Water is over the catalog's limit of {limit}."] * (self.now.pack[Terrain.WATER] > limit)
        return [*self.reminders, *over, *WEIGHTS.notes(tuned=bool(entries(self.catalog.box)))]

    @cached_property
    def reminders(self) -> list[str]:
        conflicts = (describe_conflict(*each) for each in self.facts.reconciled()[1])
        return list(
            filter(None, [*conflicts, *self.warnings.values(), self.hopeless, left_out(self.catalog, self.now)])
        )

    @property
    def warnings(self) -> dict[int, str]:
        return warnings(self.catalog, self.now, self.legal)

    @cached_property
    def hopeless(self) -> str:
        """Why the boat can no longer be filled, if that is how the game was lost."""
        if self.now.outcome != Outcome.IMPOSSIBLE:
            return ""
        return hopeless(self.facts.reconciled()[0], self.now.lacking, self.referee.boat_reach(self.state))

    def moves(self) -> list[str]:
        if self.pending in _REVEALS.values():
            return super().moves()
        return list(dict.fromkeys(map(self.step, sorted(self.legal, key=Move.unpack))))

    def read_step(self, text: str, *, reveals: bool = True) -> tuple[Self, int]:
        here, (verb, _, rest) = self.going_on, fold(text).partition(" ")
        try:
            meant = read_moves(here.catalog, here.now, verb, rest, is_due=verb == here.reveal_verb)
        except InputError as error:
            raise MalformedStepError(error.faults) from None
        if verb == here.reveal_verb:
            if not reveals:
                raise IllegalStepError("a plan stops where a Path or a card is turned, and cannot say what it shows")
            return here, meant[0].pack()
        if verb in REVEAL_VERBS:
            raise IllegalStepError(f"not now; {here.waiting_for}")
        if legal := [move for move in here.legal if Move.unpack(move) in meant]:
            return here, legal[0]
        raise IllegalStepError(here._refusal(meant, verb))

    def _refusal(self, meant: Sequence[Move], verb: str) -> str:
        code, move = max((Refusal(self.referee.refusal(self.state, each.pack())), each) for each in meant)
        card = self.catalog.cards[move.first] if move.act in (Act.USE, Act.REMOVE) else None
        return REFUSALS[code].format(
            waiting=self.waiting_for,
            others="; ".join(step for step in self.moves() if step.partition(" ")[0] == verb) or "wait",
            path=name(move.first),
            card=card and card.name,
            text=card and card.words,
            turn=self.now.turn + 1,
            verb=verb,
        )

    def document(self) -> dict[str, Any]:
        return write_document(self.catalog, self.now)

    def with_state(self, state: bytes) -> Self:
        return type(self)(self.catalog, state, self.doubted)

    def rests_on_guesses(self, moves: Sequence[int] | None) -> bool:
        """The map, the limits and the nights bear on every step, so any stand-in counts."""
        return self.doubted and has_stand_ins(self.catalog.box.listing)

    def step(self, move: int) -> str:
        return write_step(self.catalog, self.now, self.legal, move)

    def idea(self, moves: Sequence[int]) -> Hashable:
        """What is discarded for a toll, or taken by a card, is a small thing unless it is the decision itself."""
        small = (Act.DISCARD, Act.TAKE)
        return frozenset(
            move
            for at, move in enumerate(moves)
            if Move.unpack(move).act not in small or (self.now.agenda_size and not at)
        )
