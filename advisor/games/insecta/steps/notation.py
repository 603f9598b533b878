"""Steps as text, both ways, and the words for the engine's refusals."""

from collections.abc import Callable, Sequence

from advisor.base.errors import InputError
from advisor.base.names import fold, unknown
from advisor.games.insecta.catalog import Catalog
from advisor.games.insecta.codes import GOODS, Act, Deck, Do, Refusal, Terrain
from advisor.games.insecta.model.grid import NAMES, Face, name, paths, read_face, read_good, read_terrain
from advisor.games.insecta.model.snapshot import Move, Snapshot

DRAWS = {"challenge": Deck.CHALLENGES, "threat": Deck.THREATS, "destiny": Deck.DESTINY}
REVEAL_VERBS = ("found", *DRAWS)
PATH, _TERRAIN, _GOOD, _CARD = "PATH", "TERRAIN", "GOOD", "CARD"
FORMS = {
    Act.EXPLORE: ("explore", PATH),
    Act.DISTRACT: ("distract", _TERRAIN),
    Act.USE: ("use", _CARD),
    Act.REMOVE: ("remove", _CARD),
    Act.DISCARD: ("discard", _GOOD),
    Act.PASS: ("wait",),
    Act.SHUTTLE: ("shuttle", _GOOD),
    Act.KEEP: ("keep", _GOOD),
    Act.TRADE: ("trade", _GOOD, "for", _GOOD),
    Act.TAKE: ("take", _GOOD),
    Act.PLACE: ("place", PATH),
    Act.MOVE: ("move", PATH, PATH),
    Act.KILL: ("kill", PATH),
    Act.SLAY: ("slay", _CARD),
    Act.LOOK: ("look", PATH),
    Act.SKIP: ("skip",),
    Act.PAY: ("pay",),
    Act.REFUSE: ("refuse",),
    Act.SLEEP: ("sleep",),
    Act.CLEAR: ("clear", PATH),
}
VERBS = {form[0]: act for act, form in FORMS.items()}
REFUSALS = {
    Refusal.NOT_NOW: "not now; {waiting}",
    Refusal.NOT_OFFERED: "the rules allow only: {others}",
    Refusal.EXPLORED: "{path} is explored already",
    Refusal.OCCUPIED: "an Insect is on {path}",
    Refusal.OUT_OF_REACH: "{path} is out of reach; the rules allow only: {others}",
    Refusal.TOLL: "an Insect is next to {path}, and the crew cannot pay its toll",
    Refusal.INSECTICIDE_MADE: "the Insecticide is made, so the Ranidae no longer matters",
    Refusal.DISTRACTED: "the Ranidae is distracted already",
    Refusal.GUESSED: "the guess has been made",
    Refusal.NO_BAIT: "it takes a Meat, or a Water that is not the last, and whatever the cards in play add",
    Refusal.NO_PATH: "there is no Path to explore, and so nothing to guess",
    Refusal.NOT_HELD: "{card} is not in play",
    Refusal.NOT_YOURS: "{card} is for its own player's turn, and it is player {turn}'s",
    Refusal.EXHAUSTED: "{card} is exhausted until dawn",
    Refusal.NOT_FOR_USE: "{card} gives no way to {verb} it: {text}",
    Refusal.BEFORE_EXPLORING: "{card} is used before its player explores",
    Refusal.UNAFFORDABLE: "the crew has too little for it, and may not spend its last Water",
    Refusal.NO_TARGET: "{card} would do nothing now: {text}",
    Refusal.NOT_ON_BOAT: 'it takes a good that is on the boat, as in "remove Feed the Beast with mud"',
    Refusal.MOVED: "the Insect on {path} has been moved already, and the card moves different ones",
}


def write_step(catalog: Catalog, now: Snapshot, legal: Sequence[int], packed: int) -> str:
    move, cards = Move.unpack(packed), catalog.cards
    if move.act == Act.FOUND:
        return f"found {Face(Terrain(move.first), move.second - 1 if move.second else None)}"
    if move.act == Act.DRAW:
        return f"{list(DRAWS)[cards[move.first].deck]} {cards[move.first].name}"
    text = _plain(catalog, move)
    if FORMS[move.act][-1] != _CARD:
        return text
    others = (each for each in map(Move.unpack, legal) if each.act == move.act)
    first = next((each for each in others if fold(_plain(catalog, each)) == fold(text)), move)
    holder = catalog.holder(move.first, now)
    return text if (catalog.holder(first.first, now), first.second) == (holder, move.second) else f"{text}, {holder}"


def _plain(catalog: Catalog, move: Move) -> str:
    """Two cards may make the same words. These then mean the first in the engine's order."""
    values = iter(operands(catalog, move))
    words = [next(values) if word.isupper() else word for word in FORMS[move.act]]
    return " ".join(words) + (f" with {NAMES[move.second - 1]}" if move.act == Act.REMOVE and move.second else "")


def operands(catalog: Catalog, move: Move) -> list[str]:
    """The names of the Paths, terrains, goods and cards that a player's move is about."""
    writers: dict[str, Callable[[int], str]] = {
        PATH: name,
        _TERRAIN: NAMES.__getitem__,
        _GOOD: NAMES.__getitem__,
        _CARD: lambda index: catalog.cards[index].name,
    }
    kinds = (word for word in FORMS[move.act] if word in writers)
    return [writers[kind](value) for kind, value in zip(kinds, move[1:], strict=False)]


def read_moves(catalog: Catalog, now: Snapshot, verb: str, rest: str, is_due: bool) -> list[Move]:
    """Whatever a folded step may mean, legal or not. A draw that ``is_due`` needs a card that is still in its deck."""
    if verb == "found":
        return [Move.found(read_face("rock" if rest == "peak" else rest))]
    if verb in DRAWS:
        return [Move(Act.DRAW, catalog.find(rest, catalog.decks[DRAWS[verb]], now.drawn if is_due else 0))]
    if verb not in VERBS:
        raise InputError(unknown("step", verb, [*VERBS, *REVEAL_VERBS]))
    act = VERBS[verb]
    return _with_card(catalog, now, act, rest) if FORMS[act][-1] == _CARD else [_move(catalog, now, act, rest)]


def _with_card(catalog: Catalog, now: Snapshot, act: Act, rest: str) -> list[Move]:
    """The words are matched whole first, since a name may hold any word."""
    every = [
        Move(act, card, fed) for card in paths(sum(catalog.decks)) for fed in range(1 + GOODS * (act == Act.REMOVE))
    ]
    words = {move: fold(_plain(catalog, move)).partition(" ")[2] for move in every}
    if meant := [move for move in every if rest in (words[move], f"{words[move]}, {catalog.holder(move.first, now)}")]:
        return meant
    card, _, good = rest.rpartition(" with ") if act == Act.REMOVE and " with " in rest else (rest, "", "")
    return [Move(act, catalog.find(card, sum(catalog.decks)), read_good(good) + 1 if good else 0)]


def _move(catalog: Catalog, now: Snapshot, act: Act, rest: str) -> Move:
    form = [word for word in FORMS[act] if word.isupper()]
    if act in (Act.SHUTTLE, Act.KEEP) and not rest:
        return Move(act, now.next[1] if now.next[0] == Do.STOW else 0)
    words = [rest] if len(form) == 1 and rest else [word for word in rest.split() if word not in ("for", "to")]
    if len(words) != len(form):
        raise InputError(f'it is written "{" ".join(FORMS[act])}"')
    readers: dict[str, Callable[[str], int]] = {
        PATH: catalog.grid.path,
        _TERRAIN: read_terrain,
        _GOOD: read_good,
    }
    return Move(act, *(readers[kind](word) for kind, word in zip(form, words, strict=True)))
