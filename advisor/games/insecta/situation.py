"""The facts of a position, which its steps are read and written against."""

from functools import cached_property
from typing import Self

from advisor.ext.insecta.engine import Engine
from advisor.gamekit.steps import StepPosition
from advisor.games.insecta.catalog import Catalog
from advisor.games.insecta.catalog.box import GAME
from advisor.games.insecta.codes import NONE, Deck, Do, Outcome
from advisor.games.insecta.deduction import Facts
from advisor.games.insecta.engines import informed, proofs, referee
from advisor.games.insecta.model.snapshot import Snapshot
from advisor.games.insecta.proofs import Proofs

REVEALS = {
    Do.PEEK: "terrain",
    Do.UNCOVER: "terrain",
    Do.TOKEN: "challenge",
    Do.THREAT: "threat",
    Do.DESTINY: "destiny",
}


class Situation(StepPosition):
    game = GAME

    def __init__(self, catalog: Catalog, state: bytes, doubted: bool = False) -> None:
        self.catalog, self.state, self.doubted = catalog, state, doubted

    @cached_property
    def now(self) -> Snapshot:
        return Snapshot.of(self.state)

    @property
    def facts(self) -> Facts:
        return Facts(self.catalog.grid, self.catalog.rules, self.now.entries)

    @property
    def proofs(self) -> Proofs:
        return proofs(self.catalog, self.now.entries)

    @cached_property
    def engine(self) -> Engine:
        """All engines of a catalog play alike. This one's odds are those of this position's map."""
        return informed(self.catalog, self.now.entries)

    def resampled(self, seed: int) -> Engine:
        return informed(self.catalog, self.now.entries, seed)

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
        return REVEALS.get(self.now.next[0], "choice" if self.now.agenda_size else "action")

    @property
    def unnamed_challenge(self) -> bool:
        """Whether one lies face up that could be named now."""
        left = self.catalog.decks[Deck.CHALLENGES] & ~self.now.drawn
        return self.pending in ("action", "challenge") and bool(left) and NONE in self.now.challenges[self.now.slot :]
