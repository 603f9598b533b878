"""What the seat can tell of this round's threat."""

from advisor.games.alien_transmission.codes import NOT_YET, THREATS
from advisor.games.alien_transmission.position import Position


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
