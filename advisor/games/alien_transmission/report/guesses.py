"""What the seat can tell of this round's threat, and what the table's symbols seem to mean."""

from typing import NamedTuple

from advisor.games.alien_transmission.codes import NOT_YET, SYMBOLS, THREATS, Tag
from advisor.games.alien_transmission.position import Position

_PLACES = {Tag.INNER: "inner planets", Tag.OUTER: "outer planets", Tag.BOTH: "both planets"}
WORTH_NAMING = 0.15  # a second meaning with less chance than this is left out


class Word(NamedTuple):
    symbol: str
    sent: int  # rounds
    meanings: list[tuple[str, float]]  # the likeliest first


def threat_chances(position: Position) -> list[tuple[int, float]]:
    """Each card that this round's first threat may be, the likeliest first. Copies count as one card."""
    now = position.snapshot
    if now.outcome or now.drawn:
        return [(card, 1.0) for card in now.drawn[:1]]
    weights = [int(not now.seen >> card & 1) for card in range(THREATS)] if now.message == NOT_YET else now.belief
    names = [position.rules.threat_name(card) for card in range(THREATS)]
    chances: dict[int, float] = {}
    for name, weight in zip(names, weights, strict=True):
        if weight:
            chances[names.index(name)] = chances.get(names.index(name), 0) + weight / sum(weights)
    return sorted(chances.items(), key=lambda item: -item[1])


def tag_name(position: Position, tag: Tag) -> str:
    if tag >= Tag.FIRST_SEAT:
        return f"{position.notation.colour(tag - Tag.FIRST_SEAT)}'s sector"
    return _PLACES.get(tag, tag.name.lower())


def language(position: Position) -> list[Word]:
    """The symbols that earlier rounds have used."""
    lexicon = position.engine.lexicon(position.state)
    words = []
    for symbol in range(SYMBOLS):
        if sent := lexicon["sent"][symbol]:
            chances = {tag_name(position, tag): lexicon["meaning"][symbol][tag] for tag in Tag}
            chances["nothing steady"] = 1 - sum(chances.values())
            best, second = sorted(chances.items(), key=lambda item: -item[1])[:2]
            words.append(Word(position.notation.names[symbol], sent, [best, second][: 1 + (second[1] >= WORTH_NAMING)]))
    return words
