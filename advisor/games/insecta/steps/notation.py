"""Steps as text, both ways."""

from collections.abc import Callable

from advisor.base.errors import IllegalStepError, InputError, MalformedStepError
from advisor.base.names import fold, unknown
from advisor.games.insecta.codes import GOODS, Act, Deck, Do, Refusal, Terrain
from advisor.games.insecta.model.grid import NAMES, Face, name, paths, read_face, read_good, read_terrain
from advisor.games.insecta.model.snapshot import Move
from advisor.games.insecta.situation import Situation
from advisor.games.insecta.steps.refusals import refusal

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


def write_step(position: Situation, packed: int) -> str:
    move, cards = Move.unpack(packed), position.catalog.cards
    if move.act == Act.FOUND:
        return f"found {Face(Terrain(move.first), move.second - 1 if move.second else None)}"
    if move.act == Act.DRAW:
        return f"{list(DRAWS)[cards[move.first].deck]} {cards[move.first].name}"
    text = _plain(position, move)
    if FORMS[move.act][-1] != _CARD:
        return text
    others = (each for each in map(Move.unpack, position.legal) if each.act == move.act)
    first = next((each for each in others if fold(_plain(position, each)) == fold(text)), move)
    alike = _holder(position, first) == _holder(position, move) and first.second == move.second
    return text if alike else f"{text}, {_holder(position, move)}"


def _plain(position: Situation, move: Move) -> str:
    """Two cards may make the same words. These then mean the first in the engine's order."""
    values = iter(operands(position, move))
    words = [next(values) if word.isupper() else word for word in FORMS[move.act]]
    return " ".join(words) + (f" with {NAMES[move.second - 1]}" if move.act == Act.REMOVE and move.second else "")


def _holder(position: Situation, move: Move) -> str:
    return position.catalog.holder(move.first, position.now.owner(move.first))


def operands(position: Situation, move: Move) -> list[str]:
    """The names of the Paths, terrains, goods and cards that a player's move is about."""
    writers: dict[str, Callable[[int], str]] = {
        PATH: name,
        _TERRAIN: NAMES.__getitem__,
        _GOOD: NAMES.__getitem__,
        _CARD: lambda index: position.catalog.cards[index].name,
    }
    kinds = (word for word in FORMS[move.act] if word in writers)
    return [writers[kind](value) for kind, value in zip(kinds, move[1:], strict=False)]


def read_step(position: Situation, text: str) -> int:
    verb, _, rest = fold(text).partition(" ")
    try:
        if verb in REVEAL_VERBS:
            return _reveal(position, verb, rest)
        if verb not in VERBS:
            raise InputError(unknown("step", verb, [*VERBS, *REVEAL_VERBS]))
        act = VERBS[verb]
        meant = _with_card(position, act, rest) if FORMS[act][-1] == _CARD else [_move(position, act, rest)]
    except IllegalStepError:
        raise
    except InputError as error:
        raise MalformedStepError(error.faults) from None
    if legal := [move for move in position.legal if Move.unpack(move) in meant]:
        return legal[0]
    code, move = max((Refusal(position.referee.refusal(position.state, each.pack())), each) for each in meant)
    raise IllegalStepError(refusal(position, code, move, verb))


def _with_card(position: Situation, act: Act, rest: str) -> list[Move]:
    """Whatever the words may mean. They are matched whole first, since a name may hold any word."""
    catalog = position.catalog
    every = [
        Move(act, card, fed) for card in paths(sum(catalog.decks)) for fed in range(1 + GOODS * (act == Act.REMOVE))
    ]
    words = {move: fold(_plain(position, move)).partition(" ")[2] for move in every}
    if meant := [move for move in every if rest in (words[move], f"{words[move]}, {_holder(position, move)}")]:
        return meant
    card, _, good = rest.rpartition(" with ") if act == Act.REMOVE and " with " in rest else (rest, "", "")
    return [Move(act, catalog.find(card, sum(catalog.decks)), read_good(good) + 1 if good else 0)]


def _move(position: Situation, act: Act, rest: str) -> Move:
    form = [word for word in FORMS[act] if word.isupper()]
    if act in (Act.SHUTTLE, Act.KEEP) and not rest:
        return Move(act, position.now.next[1] if position.now.next[0] == Do.STOW else 0)
    words = [rest] if len(form) == 1 and rest else [word for word in rest.split() if word not in ("for", "to")]
    if len(words) != len(form):
        raise InputError(f'it is written "{" ".join(FORMS[act])}"')
    readers: dict[str, Callable[[str], int]] = {
        PATH: position.catalog.grid.path,
        _TERRAIN: read_terrain,
        _GOOD: read_good,
    }
    return Move(act, *(readers[kind](word) for kind, word in zip(form, words, strict=True)))


def _reveal(position: Situation, verb: str, rest: str) -> int:
    if verb == "found":
        move, due = Move.found(read_face("rock" if rest == "peak" else rest)), position.pending == "terrain"
    else:
        due = position.pending == verb or (verb == "challenge" and position.unnamed_challenge)
        cards = position.catalog.decks[DRAWS[verb]]
        move = Move(Act.DRAW, position.catalog.find(rest, cards, position.now.drawn if due else 0))
    if not due:
        raise IllegalStepError(f"not now; {position.waiting_for}")
    return move.pack()
