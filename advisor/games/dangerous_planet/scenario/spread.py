"""The spread of decks that an unconfirmed box could have, narrowed by each card that the game has shown.

A box has a *harshness*, its Bugs against the stand-ins', and a share of Alerts that do other harm than place Bugs. Both
are unknown, and are estimated as rates are: the prior counts as so many cards already seen. A card still to come is
then one of the confirmed ones, or one of the stand-ins and the plausible cards, weighted to give those two figures.
"""

import math
from collections import Counter
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from advisor.games.dangerous_planet.catalog import FaceCard
from advisor.games.dangerous_planet.codes import MAX_NESTS, Deck, Do, Scope
from advisor.games.dangerous_planet.phrases.faces import USUAL_OVERRIDE, Face, parse_face

HARSHNESS = (0.8, 1.7)  # the real box is probably harder than the stand-ins
OTHER_SHARE = (0.25, 0.5)
PRIOR_BUGS, PRIOR_CARDS = 18.0, 25.0  # the evidence that gives about those two spreads
CLUMPING = 2.0  # Bugs come several to a card, so each is worth less as evidence
MEAN_BUGS = {Deck.YELLOW: 1.1, Deck.ORANGE: 2.7, Deck.RED: 8.0}  # on a card, at a harshness of 1: the stand-ins'
# Koyashi Baru is meant to be nearly unbeatable, and its stand-ins are no harder than the yellow ones.
KOYASHI_BUGS, KOYASHI_STAND_INS = 4.3, 0.1  # the second is their weight, against 1 for a plausible card
ROOM = 200  # the engine's odds are whole numbers below 256; those of a deck add up to about this

_GRAVE = ("hull -1", "swarm +1", "destroy device any", "destroy artifact any", "injure tunnels", "bugs 1 path B")
_PLAUSIBLE = {  # what the rulebook hints at and no stand-in does, and larger numbers of Bugs
    Deck.YELLOW: (
        *("bugs 1 nest E", "bugs 3 nest B", "bugs 3 nest F", "bugs 4 nest C", "bugs 5 nest E"),
        *("reveal path C", "advance path E", "injure path A", "offline computers"),
    ),
    Deck.ORANGE: (
        *("bugs 5 nest D", "bugs 6 nest C", "bugs 7 nest F", "bugs 4 nest B, bugs 4 nest E", "bugs 2 each nest"),
        *("discard 1 everyone", "reveal each path", *_GRAVE),
    ),
    Deck.RED: ("bugs 4 each nest", "bugs 8 nest D", "bugs 2 each nest, advance", "injure everyone, advance"),
    Deck.TILES: ("bugs 3 near", "bugs 2 nest C", "discard 2", "offline any"),
}
_KOYASHI = (
    *("bugs 5 nest B, offline teleporter", "bugs 6 nest D, injure current", "bugs 8 nest E, discard 2"),
    *("bugs 2 each nest", "bugs 1 each nest, advance", "hull -1", "swarm +1", "advance, offline computers"),
)


class CardKind(NamedTuple):
    """What the spread knows of one of a scenario's cards."""

    deck: Deck
    bugs: int
    confirmed: int  # copies
    weight: float  # among the cards that an unconfirmed one may be


class Belief(NamedTuple):
    harshness: float
    error: float  # the standard one, of the harshness
    other_share: float


@cache
def plausible_faces(deck: Deck, koyashi_baru: bool) -> tuple[Face, ...]:
    if deck == Deck.TILES:
        return tuple(map(parse_face, _PLAUSIBLE[deck]))
    texts = _KOYASHI if koyashi_baru and deck == Deck.YELLOW else _PLAUSIBLE[deck]
    return tuple(parse_face(text, lambda _: None if deck == Deck.RED else USUAL_OVERRIDE) for text in texts)


class Spread:
    """For the ``cards`` of a scenario. Its methods take the cards that the game has shown, counted by their numbers."""

    def __init__(self, box: Sequence[FaceCard], cards: Sequence[FaceCard], koyashi_baru: bool) -> None:
        """``box`` has the catalog's Alerts and tiles."""
        self._means = MEAN_BUGS | ({Deck.YELLOW: KOYASHI_BUGS} if koyashi_baru else {})
        self.unconfirmed = unconfirmed_cards(box)
        confirmed: Counter[tuple[Deck, Face]] = Counter()
        pool = {(deck, face): 1.0 for deck in self.unconfirmed for face in plausible_faces(deck, koyashi_baru)}
        for card in box:
            if card.value.confirmed:
                confirmed[card.deck, card.face] += card.copies
            else:
                weight = KOYASHI_STAND_INS if koyashi_baru and card.deck == Deck.YELLOW else 1
                pool[card.deck, card.face] = pool.get((card.deck, card.face), 0) + weight * card.copies
        keys = ((card.deck, card.face) for card in cards)
        self._kinds = [CardKind(key[0], bugs_on(key[1]), confirmed[key], pool.get(key, 0)) for key in keys]

    def belief(self, shown: Counter[int]) -> Belief:
        """A confirmed Alert is evidence whether or not it has been shown."""
        known = [
            kind
            for number, kind in enumerate(self._kinds)
            if kind.deck != Deck.TILES
            for _ in range(max(kind.confirmed, shown[number]))
        ]
        bugs = PRIOR_BUGS * sum(HARSHNESS) / 2 + sum(kind.bugs for kind in known) / CLUMPING
        expected = PRIOR_BUGS + sum(self._means[kind.deck] for kind in known) / CLUMPING
        others = PRIOR_CARDS * sum(OTHER_SHARE) / 2 + sum(not kind.bugs for kind in known)
        return Belief(bugs / expected, math.sqrt(bugs) / expected, others / (PRIOR_CARDS + len(known)))

    def copies(self, shown: Counter[int], lean: float = 0) -> bytes:
        """How many of each card the engine is to think there are, for a harshness ``lean`` standard errors higher."""
        belief, copies = self.belief(shown), bytearray(len(self._kinds))
        for deck in Deck:
            kinds = {number: kind for number, kind in enumerate(self._kinds) if kind.deck == deck}
            unknown, confirmed = self._to_come(deck, shown)
            # Tiles repeat, so one that has been turned is the likelier to come again.
            pool = tuple(kind.weight + (deck == Deck.TILES) * shown[number] / 2 for number, kind in kinds.items())
            mean = (belief.harshness + lean * belief.error) * self._means.get(deck, 0)
            bugs = tuple(kind.bugs for kind in kinds.values())
            shares = _shares(pool, bugs, round(mean, 1), round(belief.other_share, 2))
            scale = ROOM / (unknown + confirmed) if unknown else 1
            for (number, kind), share in zip(kinds.items(), shares, strict=True):
                weight = max(0, kind.confirmed - shown[number]) + unknown * share
                copies[number] = min(255, shown[number] + math.ceil(scale * weight))
        return bytes(copies)

    def unknown_share(self, shown: Counter[int]) -> float:
        """Of the Alerts that have not been shown."""
        unknown, confirmed = map(sum, zip(*(self._to_come(colour, shown) for colour in self._means), strict=True))
        return float(unknown / max(1, unknown + confirmed))

    def _to_come(self, deck: Deck, shown: Counter[int]) -> tuple[int, int]:
        """The deck's unknown cards that have not been shown, and its confirmed ones."""
        spare = [kind.confirmed - shown[number] for number, kind in enumerate(self._kinds) if kind.deck == deck]
        unknown = self.unconfirmed[deck] + sum(count for count in spare if count < 0)
        return max(0, unknown), sum(count for count in spare if count > 0)


def unconfirmed_cards(box: Sequence[FaceCard]) -> Counter[Deck]:
    return Counter(card.deck for card in box if not card.value.confirmed for _ in range(card.copies))


def bugs_on(face: Face) -> int:
    return sum(op.n * (MAX_NESTS if op.scope == Scope.EACH_NEST else 1) for op in face.ops if op.do == Do.BUGS)


@lru_cache(maxsize=4096)
def _shares(pool: tuple[float, ...], bugs: tuple[int, ...], mean: float, other_share: float) -> list[float]:
    """The pool's weights, bent as little as will give a card that mean of Bugs, and that chance to have none.

    A mean of 0 leaves them as they are.
    """
    others = sum(weight for weight, count in zip(pool, bugs, strict=True) if not count)
    if not mean or others == sum(pool):
        return [weight / (sum(pool) or 1) for weight in pool]
    other_share *= others > 0
    low, high = -1.0, 1.0
    for _ in range(10):
        tilt = (low + high) / 2
        tilted = [weight * math.exp(tilt * count) if count else 0 for weight, count in zip(pool, bugs, strict=True)]
        scale = (1 - other_share) / sum(tilted)
        found = scale * sum(weight * count for weight, count in zip(tilted, bugs, strict=True))
        low, high = (tilt, high) if found < mean else (low, tilt)
    return [
        scale * bent if count else other_share * weight / (others or 1)
        for bent, weight, count in zip(tilted, pool, bugs, strict=True)
    ]
