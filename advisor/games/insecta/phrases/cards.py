"""The language of cards: clauses with commas between them."""

import re
from dataclasses import dataclass, field

from advisor.base.errors import InputError
from advisor.base.names import fold, nearest
from advisor.games.insecta.codes import GOODS, MAX_EFFECTS, OP_BITS, Deck, Do, Perk, Terrain, When
from advisor.games.insecta.model.grid import mask_of, read_good, read_terrain
from advisor.games.insecta.phrases import sites

EFFECTS = {
    "gain 1 any": Do.GAIN_ANY,
    "lose 1 any": Do.LOSE_ANY,
    "gain 1 meat": Do.GAIN_MEAT,
    "lose 1 meat": Do.LOSE_MEAT,
    "trade": Do.TRADE,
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
    "another turn": Do.ANOTHER_TURN,
    "by hand": Do.BY_HAND,
}
_AT_A_SITE = {"insect": Do.INSECT, "clear path": Do.CLEAR}
_AMOUNTS = {  # "always 1 more toll"
    "toll": Perk.TOLL,
    "to guess": Perk.GUESS,
    "backpack": Perk.BACKPACK,
    "food at night": Perk.MEAL,
    "path a challenge": Perk.PATHS,
}
_WAYS = {
    "always explore diagonally": Perk.DIAGONAL,
    "always explore from rock": Perk.FROM_ROCK,
    "always explore in line with a shelter": Perk.SHELTER_LINES,
}
_EVENTS = {
    "when exploring": When.EXPLORING,
    "when guessing right": When.RIGHT,
    "when guessing wrong": When.WRONG,
    "when completing a row": When.ROW,
    "when meeting a challenge": When.MET,
    "when failing a challenge": When.FAILED,
    "at night": When.NIGHT,
    "at dawn": When.DAWN,
}
_LASTING = (*(f"always 1 {way} {what}" for what in _AMOUNTS for way in ("more", "less")), *_WAYS, *_EVENTS)
_KEPT = (Deck.THREATS, Deck.DESTINY, Deck.CHARACTERS, Deck.GEAR)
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
    perks: list[int] = field(default_factory=lambda: [0] * len(Perk))
    when: When | None = None
    terrains: int = 0
    triggered: list[int] = field(default_factory=list)

    @property
    def lasting(self) -> bool:
        return self.monster or self.beast or bool(self.otherwise or self.triggered) or any(self.perks)

    @property
    def kinds(self) -> set[Do]:
        """Of all its effects."""
        return {kind_of(op) for op in (*self.then, *self.otherwise, *self.triggered)}


def kind_of(op: int) -> Do:
    return Do(op % (1 << OP_BITS))


def examples(deck: Deck | None) -> list[str]:
    placed = [f"{verb} {site}".strip() for verb in _AT_A_SITE for site in ("", *sites.EXAMPLES)]
    lasting = (*_LASTING, "when exploring wood") * (deck in _KEPT)
    return [*_HEADS[deck], "gain 1 wood", "lose 1 water", *EFFECTS, *placed, *lasting, "nothing"]


def canonical(text: str) -> str:
    clauses, reminder = _split(text)
    return ", ".join(clauses) + f": {reminder}" * bool(reminder)


def _split(text: str) -> tuple[list[str], str]:
    """The clauses, and the owner's own words after "by hand:"."""
    phrases, *reminder = re.split(r"(?i)(?<=by[ _-]hand) ?:", text, maxsplit=1)
    return [fold(clause) for clause in re.split("[,:]", phrases)], "".join(reminder).strip()


def read_text(deck: Deck | None, text: str) -> Text:
    """Without a deck, plain effects."""
    card, heads = Text(), {re.sub("[0-9] ", "", head).removesuffix(" wood") for head in _HEADS[deck]}
    effects = card.then
    for clause in _split(text)[0]:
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
        elif deck in _KEPT and _read_event(card, clause):
            effects = card.triggered
        elif not (deck in _KEPT and _read_perk(card, clause)):
            effects += _effect(deck, clause)
    _check(deck, card)
    return card


def _read_event(card: Text, clause: str) -> bool:
    found = re.fullmatch("(when exploring) (?:a )?(.+)", clause)
    if (when := _EVENTS.get(found[1] if found else clause)) is None:
        return False
    if card.when is not None:
        raise InputError('a card has room for one "when" or "at"; enter the other as "by hand"')
    terrains = map(read_terrain, found[2].split(" or ")) if found else Terrain
    card.when, card.terrains = when, mask_of(terrains)
    return True


def _read_perk(card: Text, clause: str) -> bool:
    found = re.fullmatch("always ([1-6]) (more|less|fewer) (.+)", clause.replace("paths", "path"))
    if found and found[3] in _AMOUNTS:
        card.perks[_AMOUNTS[found[3]]] += int(found[1]) * (1 if found[2] == "more" else -1)
    elif clause in _WAYS:
        card.perks[_WAYS[clause]] = 1
    else:
        return False
    return True


def _effect(deck: Deck | None, clause: str) -> list[int]:
    if clause == "nothing":
        return []
    if found := re.fullmatch(r"(?:([1-9]) )?(insect)s?(?: (.+))?|clear (?:([1-9]) )?paths?(?: (.+))?", clause):
        do, where = Do.INSECT if found[2] else Do.CLEAR, found[3] or found[5]
        site = sites.read_site(where) if where else sites.DEFAULTS[do]
        return [do | site << OP_BITS] * int(found[1] or found[4] or 1)
    times, one = 1, clause
    if found := re.fullmatch(r"(gain|lose|move|shoo|kill) (?:([1-9]) )?([a-z]+?)s?", clause):
        times, one = int(found[2] or 1), f"{found[1]} 1 {found[3]}"
    if (effect := EFFECTS.get(clause) or EFFECTS.get(one)) is not None:
        another = effect | (effect in (Do.MOVE_INSECT, Do.SHOO_INSECT)) << OP_BITS
        return [effect, *[another] * (times - 1)]
    if found and found[1] in ("gain", "lose"):
        return [Do[found[1].upper()] | read_good(found[3]) << OP_BITS] * times
    near = nearest(clause, examples(deck))[0]
    raise InputError(f'"{clause[:60]}" cannot be read here; the nearest is "{near}", and "by hand" fits anything')


def _check(deck: Deck | None, card: Text) -> None:
    used = deck not in (None, Deck.CHALLENGES, Deck.THREATS)
    unchosen = [*card.otherwise, *card.triggered, *card.then * (not used)]
    if max(len(card.then), len(card.otherwise), len(card.triggered), card.any_cost) > MAX_EFFECTS:
        raise InputError(f'it has more than {MAX_EFFECTS} effects or costs; "gain 2 wood" counts as two')
    if deck == Deck.CHALLENGES and not card.paths:
        raise InputError('a Challenge needs the number of tokens that fill it, as in "3 paths"')
    if any(do in unchosen for do in _ONLY_WHEN_USED):
        raise InputError('"token" and "scout" are for cards that a player uses')
    if used and Do.ANOTHER_TURN in card.then:
        raise InputError('"another turn" follows an Explore, as in "when exploring hill, another turn"')
    if card.when is not None and not card.triggered:
        raise InputError('it says when, but not what happens then, as in "at dawn, gain 1 water"')
    if deck == Deck.THREATS and Do.THREAT in card.kinds:
        raise InputError("a Threat cannot draw a Threat")
    if deck in (Deck.CHARACTERS, Deck.GEAR) and card.exhausts and Do.REFRESH in card.then:
        raise InputError("a card that exhausts cannot refresh: it could be used without end")
    limited = card.then[:1] in ([], [Do.FIRE], [Do.SHELTER]) or card.kinds & {Do.TOKEN, Do.BY_HAND}
    if deck == Deck.ACTIONS and not limited:
        gains = sum(kind_of(op) in (Do.GAIN, Do.GAIN_ANY) for op in card.then)
        if sum(card.cost) + card.any_cost <= gains:
            raise InputError('it could be repeated without end; it needs a higher cost, or "token"')
