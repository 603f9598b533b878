"""What a step means for the hands at the table, and the stand-ins that a plan rests on."""

from advisor.games.insecta.codes import NONE, Act, Deck, Do, Terrain, Told
from advisor.games.insecta.model.grid import NAMES, name
from advisor.games.insecta.model.snapshot import Move
from advisor.games.insecta.position import Position
from advisor.games.insecta.report.table import player
from advisor.protocol.advice import Plan
from advisor.protocol.box import Value
from advisor.text.odds import percent

_PLAIN = {
    Act.PASS: "No Path can be explored: put a token on the Challenge",
    Act.SHUTTLE: "Put it on the boat",
    Act.KEEP: "Keep it for the crew",
    Act.TRADE: "Trade at the Tipi",
    Act.TAKE: "Take it from the reserve",
    Act.PLACE: "Put the new Insect there",
    Act.KILL: "Kill that Insect",
    Act.SLAY: "Discard that Monster",
    Act.LOOK: "Look under that token, and put it back",
    Act.SKIP: "Leave things as they are",
    Act.SLEEP: "Night: eat, and turn the Ranidae face up",
    Act.CLEAR: "Take that token off the map; its terrain does nothing",
}


def instruction(position: Position, move: Move) -> str:
    now, cards = position.now, position.catalog.cards
    if move.act == Act.EXPLORE:
        return _prospects(position, move.first)
    if move.act == Act.DISTRACT:
        return (f"Discard {price}, and guess " if (price := cost(position, move)) else "Guess ") + NAMES[move.first]
    if move.act in (Act.USE, Act.REMOVE):
        words = cards[move.first].words
        if now.finishing and now.owner(move.first) == now.finisher:
            return f"{player(position, now.finisher)}, who has just explored: {words}"
        return words[0].upper() + words[1:]
    if move.act in (Act.PAY, Act.REFUSE):
        card = cards[now.challenges[now.slot]]
        met, _, penalty = card.words.partition("else ")
        return f"{card.name}: {met.strip(', ') if move.act == Act.PAY else penalty or 'no penalty'}"
    if move.act == Act.DISCARD and now.owes_toll:
        return "Pay the Insect's toll"
    if move.act == Act.DISCARD:
        return "Pay it to the reserve" if now.next[0] == Do.LOSE_ANY else "Lighten the Backpack"
    if move.act == Act.MOVE:
        fate = ", where the Insecticide will kill it" if now.lacking else ", where it dies"
        return f"Move the Insect to {name(move.second)}" + fate * (now.explored >> move.second & 1)
    return _PLAIN.get(move.act, "")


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
        return f"It was seen to be {face}"
    if path in proofs.certain:
        return proofs.certain_because(path)
    chances = proofs.sample.chances[path]
    likeliest = sorted(Terrain, key=lambda each: -chances[each])[:4]
    odds = ", ".join(f"{NAMES[each]} {percent(chances[each])}" for each in likeliest if chances[each])
    return odds + "; it cannot be a Skull" * (Terrain.SKULL in proofs.impossible[path])


def stand_ins_used(position: Position, plan: Plan) -> list[Value]:
    catalog, used = position.catalog, set()
    for move in map(Move.unpack, plan.moves):
        index = move.first if move.act in (Act.USE, Act.REMOVE) else NONE
        if move.act in (Act.EXPLORE, Act.PAY, Act.REFUSE):  # an Explore's token goes on the Challenge
            index = position.now.challenges[position.now.slot]
        if index != NONE:
            card = catalog.cards[index]
            used.add(f"action.{card.name.lower()}" if card.deck == Deck.ACTIONS else card.name)
        position = position.after(move.pack())
    return [value for value in catalog.sheet.listing if value.source == "stand-in" and value.label in used]
