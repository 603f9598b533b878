"""Each step as a sentence, with what it costs and what it may bring."""

from collections.abc import Sequence

from advisor.gamekit.view import Step
from advisor.games.insecta.codes import Act, Deck, Do, Terrain, Told
from advisor.games.insecta.model.grid import NAMES
from advisor.games.insecta.model.snapshot import Move
from advisor.games.insecta.position import Position
from advisor.games.insecta.steps.notation import FORMS, PATH, operands
from advisor.text.sentences import count, percent

_PLAIN = {  # with the step's own Paths, goods and cards
    Act.EXPLORE: "Explore {0}",
    Act.DISCARD: "Lighten the Backpack of {0}",
    Act.PASS: "No Path can be explored: put a token on the Challenge",
    Act.SHUTTLE: "Put the {0} on the boat",
    Act.KEEP: "Keep the {0} for the crew",
    Act.TRADE: "Trade {0} for {1} at the Tipi",
    Act.TAKE: "Take {0} from the reserve",
    Act.PLACE: "Put the new Insect on {0}",
    Act.KILL: "Kill the Insect on {0}",
    Act.SLAY: "Discard the Monster {0}",
    Act.LOOK: "Look under the token on {0}, and put it back",
    Act.SKIP: "Leave things as they are",
    Act.SLEEP: "Night: eat, and turn the Ranidae face up",
    Act.CLEAR: "Take the token off {0}; its terrain does nothing",
}


def heading(position: Position) -> str:
    now = position.now
    if position.ending:
        return f"The game is {position.result}: {position.ending}. Gear scores {count(position.points, 'point')}."
    return f"Day {now.day} of {position.catalog.number('limit.days')}, {player(position, now.turn)} to play"


def player(position: Position, seat: int) -> str:
    characters = position.catalog.names(position.now.own[seat] & position.catalog.decks[Deck.CHARACTERS])
    return "".join(characters) or f"player {seat + 1}"


def step(position: Position, packed: int) -> Step:
    move, text = Move.unpack(packed), position.step(packed)
    verb, _, rest = text.partition(" ")
    if move.act in (Act.FOUND, Act.DRAW):
        if rest.startswith(NAMES[Terrain.HILL]) and move.act == Act.FOUND:
            return Step(text, verb, rest.removesuffix(" ?"), builder="It shows: a Hill")
        return Step(text, verb, rest, position.catalog.cards[move.first].words if move.act == Act.DRAW else "")
    targets = operands(position.catalog, move)
    label, words = _sentence(position, move, targets)
    return Step(text, verb, label, words, targets, cost(position, move), path=targets * (FORMS[move.act][-1] == PATH))


def _sentence(position: Position, move: Move, named: Sequence[str]) -> tuple[str, str]:
    now, cards = position.now, position.catalog.cards
    match move.act:
        case Act.DISTRACT:
            return (f"Discard {price}, and guess " if (price := cost(position, move)) else "Guess ") + named[0], ""
        case Act.USE:
            late = now.finishing and now.owner(move.first) == now.finisher
            who = f"{player(position, now.finisher)}, who has just explored, uses" if late else "Use"
            return f"{who} {named[0]}", cards[move.first].words
        case Act.REMOVE:
            return f"Remove {named[0]}" + f" with {NAMES[move.second - 1]}" * bool(move.second), cards[move.first].words
        case Act.PAY | Act.REFUSE:
            card = cards[now.challenges[now.slot]]
            met, _, penalty = card.words.partition("penalty: ")
            if move.act == Act.PAY:
                return f"Meet {card.name}", met.partition("to meet it, ")[2].strip("; ")
            return f"Fail {card.name}", penalty or "no penalty"
        case Act.DISCARD if now.owes_toll:
            return f"Pay {named[0]} as the Insect's toll", ""
        case Act.DISCARD if now.next[0] == Do.LOSE_ANY:
            return f"Pay {named[0]} to the reserve", ""
        case Act.MOVE:
            fate = ", where the Insecticide will kill it" if now.lacking else ", where it dies"
            return f"Move the Insect from {named[0]} to {named[1]}" + fate * (now.explored >> move.second & 1), ""
    return _PLAIN[move.act].format(*named), _prospects(position, move.first) if move.act == Act.EXPLORE else ""


def cost(position: Position, move: Move) -> str:
    """What a free action or a Challenge takes from the supplies before anything is chosen, such as "1 wood"."""
    if move.act not in (Act.DISTRACT, Act.USE, Act.REMOVE, Act.PAY):
        return ""
    told = position.referee.narrate(position.state, move.pack())[2]
    spent = [f"{-second} {NAMES[first]}" for kind, first, second in told if kind == Told.GOODS and second < 0]
    return ", ".join(spent + [f"{-first} meat" for kind, first, _ in told if kind == Told.MEAT and first < 0])


def _prospects(position: Position, path: int) -> str:
    proofs = position.proofs
    if face := dict(proofs.facts.entries).get(path):
        return f"it was seen to be {face}"
    if path in proofs.certain:
        return proofs.certain_because(path).removesuffix(".")
    chances = proofs.sample.chances[path]
    likeliest = sorted(Terrain, key=lambda each: -chances[each])[:4]
    odds = ", ".join(f"{NAMES[each]} {percent(chances[each])}" for each in likeliest if chances[each])
    return odds + "; it cannot be a Skull" * (Terrain.SKULL in proofs.impossible[path])
