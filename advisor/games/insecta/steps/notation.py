"""Steps as text, both ways, and why one is refused."""

from collections.abc import Callable

from advisor.base.errors import IllegalStepError, InputError, MalformedStepError
from advisor.base.names import fold, unknown
from advisor.games.insecta.codes import Act, Deck, Do, Terrain
from advisor.games.insecta.model.grid import NAMES, Face, name, read_face, read_good, read_terrain
from advisor.games.insecta.model.snapshot import Move
from advisor.games.insecta.situation import Situation

DRAWS = {"challenge": Deck.CHALLENGES, "threat": Deck.THREATS, "destiny": Deck.DESTINY}
REVEAL_VERBS = ("found", *DRAWS)
_PATH, _TERRAIN, _GOOD, _CARD = "PATH", "TERRAIN", "GOOD", "CARD"
FORMS = {
    Act.EXPLORE: ("explore", _PATH),
    Act.DISTRACT: ("distract", _TERRAIN),
    Act.USE: ("use", _CARD),
    Act.REMOVE: ("remove", _CARD),
    Act.DISCARD: ("discard", _GOOD),
    Act.PASS: ("wait",),
    Act.SHUTTLE: ("shuttle", _GOOD),
    Act.KEEP: ("keep", _GOOD),
    Act.TRADE: ("trade", _GOOD, "for", _GOOD),
    Act.TAKE: ("take", _GOOD),
    Act.PLACE: ("place", _PATH),
    Act.MOVE: ("move", _PATH, _PATH),
    Act.KILL: ("kill", _PATH),
    Act.SLAY: ("slay", _CARD),
    Act.LOOK: ("look", _PATH),
    Act.SKIP: ("skip",),
    Act.PAY: ("pay",),
    Act.REFUSE: ("refuse",),
    Act.SLEEP: ("sleep",),
}
VERBS = {form[0]: act for act, form in FORMS.items()}


def write_step(position: Situation, packed: int) -> str:
    move, cards = Move.unpack(packed), position.catalog.cards
    if move.act == Act.FOUND:
        return f"found {Face(Terrain(move.first), move.second - 1 if move.second else None)}"
    if move.act == Act.DRAW:
        return f"{list(DRAWS)[cards[move.first].deck]} {cards[move.first].name}"
    values = iter(operands(position, move))
    words = [next(values) if word.isupper() else word for word in FORMS[move.act]]
    return " ".join(words) + (f" with {NAMES[move.second - 1]}" if move.act == Act.REMOVE and move.second else "")


def operands(position: Situation, move: Move) -> list[str]:
    """The names of the Paths, terrains, goods and cards that a player's move is about."""
    writers: dict[str, Callable[[int], str]] = {
        _PATH: name,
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
        wanted = _spelled(position, VERBS[verb], rest)
    except IllegalStepError:
        raise
    except InputError as error:
        raise MalformedStepError(error.faults) from None
    legal = {fold(write_step(position, move)): move for move in reversed(position.legal)}
    if wanted not in legal:
        raise IllegalStepError(_refusal(position, verb, rest))
    return legal[wanted]


def _spelled(position: Situation, act: Act, rest: str) -> str:
    """The step as ``write_step`` has it, folded."""
    (verb, *form), catalog = FORMS[act], position.catalog
    if form == [_CARD]:
        card, _, good = rest.rpartition(" with ") if act == Act.REMOVE and " with " in rest else (rest, "", "")
        catalog.find(card, sum(catalog.decks))
        return f"{verb} {card}" + (f" with {NAMES[read_good(good)]}" if good else "")
    if act in (Act.SHUTTLE, Act.KEEP) and not rest:
        rest = NAMES[position.now.next[1] if position.now.next[0] == Do.STOW else 0]
    words = [rest] if len(form) == 1 and rest else [word for word in rest.split() if word not in ("for", "to")]
    if len(words) != sum(word.isupper() for word in form):
        raise InputError(f'it is written "{" ".join(FORMS[act])}"')
    readers: dict[str, Callable[[str], str]] = {
        _PATH: lambda word: name(catalog.grid.path(word)),
        _TERRAIN: lambda word: NAMES[read_terrain(word)],
        _GOOD: lambda word: NAMES[read_good(word)],
    }
    return fold(" ".join([verb, *(readers[word](words.pop(0)) if word in readers else word for word in form)]))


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


def _refusal(position: Situation, verb: str, rest: str) -> str:
    now, acting = position.now, position.pending == "action"
    if verb == "explore" and acting:
        path = position.catalog.grid.path(rest)
        if now.explored >> path & 1:
            return f"{name(path)} is explored already"
        if now.insects >> path & 1:
            return f"an Insect is on {name(path)}"
    if verb == "distract" and acting:
        if not now.lacking:
            return "the Insecticide is made, so the Ranidae no longer matters"
        if now.distracted or now.guess >= 0:
            return "the Ranidae is distracted already" if now.distracted else "the guess has been made"
        return "it takes a Meat, or a Water that is not the last, and a Path to explore"
    if alike := [step for step in position.moves() if step.partition(" ")[0] == verb]:
        return f"the rules allow only: {'; '.join(alike)}"
    if acting and verb in ("use", "remove", "discard"):
        return f"there is nothing that this player can {verb} and pay for"
    return f"not now; {position.waiting_for}"
