"""One round, played out from the plays that are known. What the other seats may do is left out."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, Self

from advisor.games.alien_transmission.model import Board
from advisor.games.alien_transmission.position import Position
from advisor.text.sentences import listing


class Round(NamedTuple):
    before: Board  # once the actions are made
    after: Board  # and once the threat has struck

    @classmethod
    def of(cls, position: Position, plays: Mapping[int, int], cards: Sequence[int]) -> Self:
        return cls(position.play_out(plays, ())[0], position.play_out(plays, cards)[0])

    def falls(self, at: int) -> bool:
        return self.before.population[at] > 0 and not self.after.population[at]

    def shrinks(self, at: int) -> bool:
        return self.after.population[at] < self.before.population[at]


def threat_names(position: Position, cards: Sequence[int]) -> str:
    return listing(f'"{position.rules.threat_name(card)}"' for card in cards)


def places(position: Position, planets: Sequence[int]) -> tuple[str, ...]:
    return tuple(str(position.rules.orbits[at]) for at in planets)
