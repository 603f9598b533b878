"""What a player should be told before moving: conflicts on the map, and steps that put the Insecticide at risk."""

from collections.abc import Iterator

from advisor.games.insecta.codes import Act, Do, Terrain
from advisor.games.insecta.engines import belief
from advisor.games.insecta.model.grid import NAMES
from advisor.games.insecta.model.snapshot import Move
from advisor.games.insecta.phrases.logic import Limit
from advisor.games.insecta.proofs import describe_conflict
from advisor.games.insecta.situation import Situation

WORTH_A_WARNING = 0.2


def notes(position: Situation) -> Iterator[str]:
    yield from (describe_conflict(*each) for each in position.facts.reconciled()[1])
    yield from warnings(position).values()


def warnings(position: Situation) -> dict[int, str]:
    """By move: those that lose the last of a good that the boat lacks, for sure or with a fair chance."""
    now, found = position.now, {}
    if not position.legal or not now.lacking:
        return {}
    facts, sample = belief(position.catalog, now.entries)

    def risk(good: int, spent: int) -> tuple[float, bool]:
        """That these Paths, with the explored ones, hold all of this good; and whether that is proved."""
        left = facts.grid.board & ~(now.explored | spent)
        share = sum(not each[good] & left for each in sample.maps) / len(sample.maps)
        return share, share == 1 and facts.supposing(Limit.some(good, left)).refutes()

    def verdict(share: float, proved: bool) -> str:
        return "makes the Insecticide impossible" if proved else f"risks the Insecticide ({min(share, 0.99):.0%})"

    for packed in position.legal:
        move = Move.unpack(packed)
        if move.act == Act.EXPLORE and not now.distracted:
            (share, proved), good = max((risk(good, 1 << move.first), good) for good in now.lacking)
            if share - risk(good, 0)[0] >= WORTH_A_WARNING and now.guess != good:
                is_last = f"it {'is' if proved else 'may be'} the last {NAMES[good]}, and the Ranidae is not distracted"
                found[packed] = f'"{position.step(packed)}" {verdict(share, proved)}: {is_last}.'
        elif (move.act == Act.KEEP and now.next[0] == Do.STOW) or (move.act == Act.REMOVE and move.second):
            good = Terrain(move.first if move.act == Act.KEEP else move.second - 1)
            share, proved = risk(good, 0)
            if share >= WORTH_A_WARNING:
                none_left = f"there {'is' if proved else 'may be'} no other {NAMES[good]} to find"
                found[packed] = f'"{position.step(packed)}" {verdict(share, proved)}: {none_left}.'
    return found
