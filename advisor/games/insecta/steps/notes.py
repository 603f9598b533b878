"""What a player should be told before moving: risks to the Insecticide, and cards that the advice leaves out."""

from collections.abc import Sequence

from advisor.games.insecta.catalog import Catalog
from advisor.games.insecta.codes import NONE, Act, Deck, Do, Terrain
from advisor.games.insecta.deduction import Facts
from advisor.games.insecta.engines import belief
from advisor.games.insecta.model.grid import NAMES, mask_of, name, paths
from advisor.games.insecta.model.snapshot import Move, Snapshot
from advisor.games.insecta.phrases.logic import Limit
from advisor.games.insecta.proofs import because
from advisor.games.insecta.steps.notation import write_step
from advisor.text.sentences import listing

WORTH_A_WARNING = 0.2


def left_out(catalog: Catalog, now: Snapshot) -> str:
    in_play = now.held | sum(now.own) | catalog.decks[Deck.ACTIONS] | mask_of(set(now.challenges) - {NONE})
    by_hand = [catalog.cards[each].name for each in paths(in_play) if Do.BY_HAND in catalog.cards[each].text.kinds]
    return f"The advice leaves out what is resolved by hand on {listing(dict.fromkeys(by_hand))}." if by_hand else ""


def hopeless(facts: Facts, lacking: Sequence[Terrain], reach: int) -> str:
    """Why the boat can no longer be filled from the Paths in ``reach``."""
    goods = list(lacking)
    for good in lacking:
        if facts.supposing(*(Limit.some(each, reach) for each in goods if each != good)).refutes():
            goods.remove(good)
    lacks = f"The boat can no longer be filled: it lacks {listing(NAMES[good] for good in goods)}, and"
    if not reach:
        return f"{lacks} no covered Path is within reach."
    reason = facts.supposing(*(Limit.some(good, reach) for good in goods)).reason(next(paths(reach)))
    holding = f"cannot hold {'any' if len(goods) == 1 else 'all of these'}"
    return f"{lacks} the covered Paths within reach ({', '.join(map(name, paths(reach)))}) {holding}, {because(reason)}"


def warnings(catalog: Catalog, now: Snapshot, legal: Sequence[int]) -> dict[int, str]:
    """By move: those that lose the last of a good that the boat lacks, for sure or with a fair chance."""
    if not legal or not now.lacking:
        return {}
    facts, sample = belief(catalog, now.entries)

    def risk(good: int, spent: int) -> tuple[float, bool]:
        """That these Paths, with the explored ones, hold all of this good; and whether that is proved."""
        left = facts.grid.board & ~(now.explored | spent)
        share = sum(not each[good] & left for each in sample.maps) / len(sample.maps)
        return share, share == 1 and facts.supposing(Limit.some(good, left)).refutes()

    def warning(move: int, share: float, proved: bool, why: str) -> str:
        verdict = "makes the Insecticide impossible" if proved else f"risks the Insecticide ({min(share, 0.99):.0%})"
        return f'"{write_step(catalog, now, legal, move)}" {verdict}: {why}.'

    found = {}
    for packed in legal:
        move = Move.unpack(packed)
        if move.act == Act.EXPLORE and not now.distracted:
            (share, proved), good = max((risk(good, 1 << move.first), good) for good in now.lacking)
            if share - risk(good, 0)[0] >= WORTH_A_WARNING and now.guess != good:
                is_last = f"it {'is' if proved else 'may be'} the last {NAMES[good]}, and the Ranidae is not distracted"
                found[packed] = warning(packed, share, proved, is_last)
        elif (move.act == Act.KEEP and now.next[0] == Do.STOW) or (move.act == Act.REMOVE and move.second):
            good = Terrain(move.first if move.act == Act.KEEP else move.second - 1)
            share, proved = risk(good, 0)
            if share >= WORTH_A_WARNING:
                none_left = f"there {'is' if proved else 'may be'} no other {NAMES[good]} to find"
                found[packed] = warning(packed, share, proved, none_left)
    return found
