"""Where the table after one plan is better than after another: the boat, the Insects, the supplies and the cards."""

from collections.abc import Iterator

from advisor.coaching.coach import Reason
from advisor.games.insecta.codes import GOODS, KILLS_TO_WIN, Deck, Do, Terrain
from advisor.games.insecta.model.grid import NAMES, name, paths
from advisor.games.insecta.model.snapshot import Snapshot
from advisor.games.insecta.position import Position
from advisor.text.sentences import count, listing

LURING = "The Insects have to be lured onto explored Paths."
SUPPLIES = "Look at the supplies, and at today's Challenges."
_VITAL = {Terrain.WATER: 5, Terrain.FOOD: 4}  # any other good weighs 3


def table_reasons(start: Position, plan: Position, other: Position) -> Iterator[Reason]:
    if plan.result == "won" != other.result:
        yield Reason("this wins the game", 30, "You can win in this turn.", "Look at the Insects.")
    if other.result == "lost" != plan.result:
        yield Reason(f"the game is lost: {other.ending}", 20, "The game is about to be lost.", SUPPLIES, averted=True)
    yield from _goal(start, plan.now, other.now)
    if not plan.ending:
        yield from _holdings(start, plan.now, other.now)


def _goal(start: Position, ours: Snapshot, theirs: Snapshot) -> Iterator[Reason]:
    if loaded := [NAMES[good] for good in theirs.lacking if good not in ours.lacking]:
        rest = f"it then lacks {count(len(ours.lacking), 'good')}" if ours.lacking else "the Insecticide is made"
        yield Reason(
            f"the boat has its {listing(loaded)}, and {rest}", 9, "The boat can be loaded.", "Look at the boat."
        )
    if ours.killed > theirs.killed:
        gone = tuple(map(name, paths(start.now.insects & ~ours.insects)))
        clause = f"the kills then stand at {min(ours.killed, KILLS_TO_WIN)} of {KILLS_TO_WIN}"
        yield Reason(clause, 10, "An Insect can be killed.", f"Look at {listing(gone or ['the Insects'])}.", gone)
    grid = start.catalog.grid
    for path in paths(ours.insects & ~theirs.insects & ~start.now.insects):
        insect = f"the Insect at {name(path)}"
        if ours.explored >> path & 1:
            yield _at(path, f"{insect} is on an explored Path, where the Insecticide will kill it", 8, LURING)
        elif grid.neighbours(path) & ours.explored:
            yield _at(path, f"{insect} is one move from an explored Path", 5, LURING)
        else:
            clause = f"{insect} touches no explored Path, and so is out of the way"
            yield _at(path, clause, 2, "An Insect takes a toll from the Paths beside it.")
    if ours.lacking and ours.distracted and not theirs.distracted:
        yield Reason("the Ranidae is distracted until night", 7, "The boat can be opened.", "Look at the Ranidae.")
    if ours.next[0] == Do.PEEK and theirs.next != ours.next:
        path = ours.next[1]
        yield _at(path, f"{name(path)} is seen without spending a turn on it", 4, "You need to learn the map.")


def _at(path: int, clause: str, weight: float, topic: str) -> Reason:
    return Reason(clause, weight, topic, f"Look at {name(path)}.", (name(path),))


def _holdings(start: Position, ours: Snapshot, theirs: Snapshot) -> Iterator[Reason]:
    now, catalog = start.now, start.catalog
    stocks = [(NAMES[good], ours.pack[good], theirs.pack[good], _VITAL.get(Terrain(good), 3)) for good in range(GOODS)]
    for good, more, fewer, weight in (*stocks, ("meat", ours.meat, theirs.meat, 3)):
        if more > fewer:
            clause = f"the crew has {more} {good} instead of {fewer}"
            yield Reason(clause, weight + 2 / (1 + fewer), "Look after the supplies.", SUPPLIES)
    for card in catalog.names(theirs.held & ~ours.held & catalog.decks[Deck.THREATS]):
        yield Reason(f"the Threat {card} is out of play", 6, "A Threat can be removed.", f"Look at {card}.")
    spent = now.held & ~theirs.held | sum(now.own) & ~sum(theirs.own) | theirs.exhausted & ~ours.exhausted
    for card in catalog.names(spent & (ours.held | sum(ours.own)) & ~ours.exhausted & ~catalog.decks[Deck.THREATS]):
        yield Reason(f"{card} is still there to be used", 3, "A card is worth more later.", f"Look at {card}.")
    for noun, has in (("Fire", ours.fire > theirs.fire), ("Shelter", ours.sheltered > theirs.sheltered)):
        if has:
            yield Reason(
                f"the crew has a {noun} tonight", 5, "Prepare for the night.", "Look at what the night brings."
            )
    if ours.next[0] == Do.DESTINY != theirs.next[0]:
        yield Reason("the crew draws a Destiny card", 5, "A reward is worth its price.", "Look at the Challenge.")
    if theirs.next[0] == Do.THREAT != ours.next[0]:
        yield Reason("a Threat is drawn", 5, "A penalty is worth avoiding.", "Look at the Challenge.", averted=True)
