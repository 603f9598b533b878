"""Where the table after one line is better than after another: the boat, the Insects, the supplies and the cards.

A difference's worth is the evaluation's: our table is made like theirs in that one thing, and judged again.
"""

from collections.abc import Collection, Iterator
from math import inf
from typing import Any

from advisor.coaching.coach import Reason
from advisor.games.insecta.codes import GOODS, KILLS_TO_WIN, NONE, Deck, Do, Terrain
from advisor.games.insecta.model.grid import NAMES, name, paths
from advisor.games.insecta.model.snapshot import Snapshot
from advisor.games.insecta.position import Position
from advisor.search.lines import score_of
from advisor.text.sentences import count, listing

LURING = "The Insects have to be lured onto explored Paths."


def worth(line: Position, **changes: Any) -> float:
    """What the line would lose with these fields."""
    engine = line.engine
    return max(0.0, score_of(engine, line.state) - score_of(engine, engine.pack(vars(line.now) | changes)))


def table_reasons(start: Position, plan: Position, other: Position, failed: Collection[int]) -> Iterator[Reason]:
    """Nothing is kept for the ``failed`` Challenges."""
    if plan.result == "won" != other.result:
        yield Reason("insects", None, inf, "The game can be won.", ("the Insects",), gain="wins the game")
    if other.result == "lost" != plan.result:
        topic, loss = "The game is about to be lost.", f"the game is lost: {other.ending}"
        yield Reason("supplies", None, inf, topic, ("the supplies",), gain="keeps the game alive", loss=loss)
    if not plan.ending and other.result != "won":
        for changes, reason in (*_goal(start, plan.now, other.now), *_holdings(start, plan.now, other.now, failed)):
            yield reason._replace(worth=worth(start.with_state(plan.state), **changes) if changes else reason.worth)


def use_of(start: Position, now: Snapshot, good: int, failed: Collection[int] = ()) -> str:
    """Why the crew wants more of it, as a clause that can follow its name. Empty if nothing in sight asks for it."""
    cards = start.catalog.cards
    coming = (cards[card] for card in now.challenges[now.slot :] if card not in (NONE, *failed))
    asking = (card.name for card in coming if card.text.cost[good])
    if good == Terrain.WATER:
        return ", and running out loses the game"
    if good == Terrain.FOOD:
        return f", and the crew eats {start.referee.amounts(start.state)[0]} tonight"
    return next((f", and {card} asks for it" for card in asking), "")


def _goal(start: Position, ours: Snapshot, theirs: Snapshot) -> Iterator[tuple[dict[str, Any], Reason]]:
    if loaded := [good for good in theirs.lacking if good not in ours.lacking]:
        gain = (
            f"leaves the boat only {listing(NAMES[good] for good in ours.lacking)} short"
            if ours.lacking
            else "makes the Insecticide"
        )
        gain = (
            gain
            if len(ours.lacking) < 3
            else f"leaves the boat {count(len(ours.lacking), 'good')} short instead of {len(theirs.lacking)}"
        )
        is_plain = len(ours.lacking) >= len(theirs.lacking)
        gain = f"has the {NAMES[loaded[0]]} on the boat" if is_plain else gain
        reason = Reason("boat", loaded[0], 0, "The boat has to be filled.", ("the boat",), gain=gain, is_plain=is_plain)
        yield {"boat": ours.boat & theirs.boat}, reason
    insects = {"insects": theirs.insects, "killed": theirs.killed}
    if ours.killed > theirs.killed:
        gone = tuple(map(name, paths(start.now.insects & ~ours.insects)))
        gain = f"brings the kills to {min(ours.killed, KILLS_TO_WIN)} of {KILLS_TO_WIN}"
        yield insects, Reason("insects", gone, 0, "An Insect can be killed.", gone or ("the Insects",), gone, gain)
    shared = {_standing(start, theirs, path) for path in paths(theirs.insects & ~ours.insects & ~start.now.insects)}
    for path in paths(ours.insects & ~theirs.insects & ~start.now.insects):
        if (standing := _standing(start, ours, path)) not in shared:
            yield insects, Reason("insects", path, 0, standing[0], (name(path),), (name(path),), standing[1])
    is_dusk = any(do == Do.NIGHT for do, _ in ours.operations)  # and night ends it before any Path is explored
    if ours.lacking and ours.distracted and not theirs.distracted and not is_dusk:
        gain = "keeps the Ranidae distracted" if start.now.distracted else "opens the boat until night"
        topic = f"The boat can be {'kept open' if start.now.distracted else 'opened'}."
        yield {"distracted": 0}, Reason("guesses", None, 0, topic, ("the Ranidae",), gain=gain)
    if ours.next[0] == Do.PEEK != theirs.next[0]:
        place, gain = (name(ours.next[1]),), "shows a Path without spending a turn on it"
        yield {}, Reason("odds", place, _gap(start, ours, theirs), "You need to learn the map.", place, place, gain)


def _standing(start: Position, now: Snapshot, insect: int) -> tuple[str, str]:
    """The first hint and the gain, for an Insect on that Path."""
    if now.explored >> insect & 1:
        return LURING, "has an Insect waiting on an explored Path for the Insecticide"
    if start.catalog.grid.neighbours(insect) & now.explored:
        return LURING, "leaves an Insect one move from an explored Path, where it can be killed"
    return "An Insect takes a toll from the Paths beside it.", "leaves an Insect away from the explored Paths"


def _holdings(
    start: Position, ours: Snapshot, theirs: Snapshot, failed: Collection[int]
) -> Iterator[tuple[dict[str, Any], Reason]]:
    now, catalog = start.now, start.catalog
    for good in (good for good in range(GOODS) if ours.pack[good] > theirs.pack[good]):
        more, fewer, noun, use = ours.pack[good], theirs.pack[good], NAMES[good], use_of(start, ours, good, failed)
        reason = Reason("supplies", None, 0, "Some supplies are worth more than others.", (f"the crew's {noun}",))
        loss = f"the crew has {more - fewer} less {noun}{use}" * (fewer < now.pack[good])
        pack = [*ours.pack[:good], fewer, *ours.pack[good + 1 :]]
        gain = f"leaves the crew {more - fewer} more {noun}" if more > now.pack[good] else f"spares the crew's {noun}"
        if fewer < now.pack[good] < more:  # "more" would be read as against now
            gain = f"brings the crew's {noun} to {more}"
        yield {"pack": pack}, reason._replace(gain=gain + use, loss=loss)
    if ours.meat > theirs.meat:
        gain = f"leaves the crew {ours.meat - theirs.meat} more meat" + ", for distracting the Ranidae" * bool(
            ours.lacking
        )
        yield {"meat": theirs.meat}, Reason("supplies", None, 0, "Meat is worth keeping.", ("the meat",), gain=gain)
    for card in paths(theirs.held & ~ours.held & catalog.decks[Deck.THREATS]):
        threat = catalog.cards[card].name
        gain = f"spares the crew the Threat {threat} from now on"
        yield (
            {"held": ours.held | 1 << card},
            Reason("threats", card, 0, "A Threat can be removed.", (threat,), gain=gain),
        )
    spent = now.held & ~theirs.held | sum(now.own) & ~sum(theirs.own) | theirs.exhausted & ~ours.exhausted
    for card in paths(spent & (ours.held | sum(ours.own)) & ~ours.exhausted & ~catalog.decks[Deck.THREATS]):
        title, without = catalog.cards[card].name, ~(1 << card)
        reason = Reason("cards", None, 0, "A card is worth more later.", (title,), gain=f"keeps {title} for later")
        gone = {"held": ours.held & without, "own": [cards & without for cards in ours.own]}
        yield {"exhausted": ours.exhausted | 1 << card} if theirs.exhausted >> card & 1 else gone, reason
    for field, noun in (("fire", "Fire"), ("sheltered", "Shelter")):
        if getattr(ours, field) > getattr(theirs, field):
            gain, sights = f"gives the crew a {noun} for what the night brings", ("what the night brings",)
            yield {field: 0}, Reason("supplies", noun, 0, "Prepare for the night.", sights, gain=gain)
    if ours.next[0] == Do.DESTINY != theirs.next[0]:
        reason = Reason("supplies", None, _gap(start, ours, theirs), "A reward can be worth its price.")
        yield {}, reason._replace(gain="earns a Destiny card", is_plain=True, is_final=True)
    if theirs.next[0] == Do.THREAT != ours.next[0]:
        reason = Reason("threats", None, _gap(start, ours, theirs), "A penalty is worth avoiding.")
        yield {}, reason._replace(gain="spares the crew a Threat", loss="a Threat is drawn", is_final=True)


def _gap(start: Position, ours: Snapshot, theirs: Snapshot) -> float:
    """For a card that is yet to be seen, which cannot be taken out of a table: the whole gap between the two."""
    return worth(start.with_state(start.engine.pack(vars(ours))), **vars(theirs))
