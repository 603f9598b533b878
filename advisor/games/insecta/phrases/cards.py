"""The language of cards: clauses with commas between them."""

import re
from dataclasses import dataclass, field

from advisor.base.errors import InputError
from advisor.base.names import fold, nearest
from advisor.games.insecta.codes import GOODS, MAX_EFFECTS, OP_BITS, Deck, Do
from advisor.games.insecta.model.grid import read_good

EFFECTS = {
    "gain 1 any": Do.GAIN_ANY,
    "lose 1 any": Do.LOSE_ANY,
    "gain 1 meat": Do.GAIN_MEAT,
    "insect": Do.INSECT,
    "insect west": Do.INSECT_WEST,
    "move 1 insect": Do.MOVE_INSECT,
    "shoo 1 insect": Do.SHOO_INSECT,
    "kill 1 insect": Do.KILL_INSECT,
    "kill monster": Do.KILL_MONSTER,
    "ranidae": Do.RANIDAE,
    "calm": Do.CALM,
    "threat": Do.THREAT,
    "destiny": Do.DESTINY,
    "look": Do.LOOK,
    "look far": Do.LOOK_FAR,
    "scout": Do.SCOUT,
    "token": Do.TOKEN,
    "remove token": Do.REMOVE_TOKEN,
    "fire": Do.FIRE,
    "shelter": Do.SHELTER,
    "refresh": Do.REFRESH,
}
_POWER = ("pay 1 wood", "pay 1 any", "exhaust", "2 points")
_HEADS = {
    None: (),
    Deck.CHALLENGES: ("3 paths", "pay 1 wood", "pay 1 any", "then", "else"),
    Deck.THREATS: ("monster", "feed the beast", "pay 1 wood", "pay 1 any", "nightly"),
    Deck.DESTINY: _POWER[:2],
    Deck.CHARACTERS: _POWER,
    Deck.GEAR: _POWER,
    Deck.ACTIONS: _POWER[:2],
}
# These would let cards set each other off without end, or outside the turn that they belong to.
_ONLY_WHEN_USED = (Do.TOKEN, Do.SCOUT)


@dataclass
class Text:
    """What a card says. ``Card`` in ``ext/insecta/model.pxd`` explains the fields."""

    cost: list[int] = field(default_factory=lambda: [0] * GOODS)
    any_cost: int = 0
    paths: int = 0
    points: int = 0
    exhausts: bool = False
    monster: bool = False
    beast: bool = False
    then: list[int] = field(default_factory=list)
    otherwise: list[int] = field(default_factory=list)

    @property
    def lasting(self) -> bool:
        return self.monster or self.beast or bool(self.otherwise)


def examples(deck: Deck | None) -> list[str]:
    return [*_HEADS[deck], "gain 1 wood", "lose 1 water", *EFFECTS, "nothing"]


def clauses(text: str) -> list[str]:
    return [fold(clause) for clause in text.split(",")]


def read_text(deck: Deck | None, text: str) -> Text:
    """Without a deck, plain effects."""
    card, heads = Text(), {re.sub("[0-9] ", "", head).removesuffix(" wood") for head in _HEADS[deck]}
    effects = card.then
    for clause in clauses(text):
        word, _, rest = clause.partition(" ")
        if word in heads & {"then", "else", "nightly"}:
            effects, clause = card.then if word == "then" else card.otherwise, rest
        if "pay" in heads and (found := re.fullmatch(r"pay (?:([1-6]) )?([a-z]+)", clause)):
            if found[2] == "any":
                card.any_cost += int(found[1] or 1)
            else:
                card.cost[read_good(found[2])] += int(found[1] or 1)
        elif (found := re.fullmatch("([1-9]) (path|point)s?", clause)) and f"{found[2]}s" in heads:
            setattr(card, f"{found[2]}s", int(found[1]))
        elif clause in heads & {"exhaust", "monster", "feed the beast"}:
            setattr(card, {"exhaust": "exhausts", "feed the beast": "beast"}.get(clause, clause), True)
        else:
            effects += _effect(deck, clause)
    _check(deck, card)
    return card


def _effect(deck: Deck | None, clause: str) -> list[int]:
    if clause == "nothing":
        return []
    times, one = 1, clause
    if found := re.fullmatch(r"(gain|lose|move|shoo|kill) (?:([1-9]) )?([a-z]+?)s?", clause):
        times, one = int(found[2] or 1), f"{found[1]} 1 {found[3]}"
    if (do := EFFECTS.get(clause) or EFFECTS.get(one)) is not None:
        return [do] * times
    if found and found[1] in ("gain", "lose"):
        return [Do[found[1].upper()] | read_good(found[3]) << OP_BITS] * times
    raise InputError(f'"{clause[:60]}" cannot be read here; the nearest is "{nearest(clause, examples(deck))[0]}"')


def _check(deck: Deck | None, card: Text) -> None:
    effects = [*card.then, *card.otherwise]
    if max(len(card.then), len(card.otherwise), card.any_cost) > MAX_EFFECTS:
        raise InputError(f'it has more than {MAX_EFFECTS} effects or costs; "gain 2 wood" counts as two')
    if deck == Deck.CHALLENGES and not card.paths:
        raise InputError('a Challenge needs the number of tokens that fill it, as in "3 paths"')
    if deck in (None, Deck.CHALLENGES, Deck.THREATS) and any(do in effects for do in _ONLY_WHEN_USED):
        raise InputError('"token" and "scout" are for cards that a player uses')
    if deck == Deck.THREATS and Do.THREAT in effects:
        raise InputError("a Threat cannot draw a Threat")
    if deck in (Deck.CHARACTERS, Deck.GEAR) and card.exhausts and Do.REFRESH in effects:
        raise InputError("a card that exhausts cannot refresh: it could be used without end")
    if deck == Deck.ACTIONS and card.then[:1] not in ([], [Do.FIRE], [Do.SHELTER]) and Do.TOKEN not in effects:
        gains = sum(op % (1 << OP_BITS) in (Do.GAIN, Do.GAIN_ANY) for op in effects)
        if sum(card.cost) + card.any_cost <= gains:
            raise InputError('it could be repeated without end; it needs a higher cost, or "token"')
