"""The advice in plain words: the plan, the odds of its Path, and what it rests on."""

from collections.abc import Iterator
from dataclasses import replace

from rich.console import RenderableType
from rich.text import Text

from advisor.gamekit.explanation import stand_in_commands
from advisor.games.insecta.codes import NONE, Act, Deck, Do, Terrain
from advisor.games.insecta.engines import belief
from advisor.games.insecta.model.grid import NAMES, name
from advisor.games.insecta.model.snapshot import Move
from advisor.games.insecta.position import Position
from advisor.games.insecta.text.heat_map import proof
from advisor.protocol.advice import Advice, Plan
from advisor.protocol.box import Value, count_confirmed
from advisor.search.budget import MAX_TOP
from advisor.text.layout import columns, page
from advisor.text.odds import percent
from advisor.text.plans import INDENT, STEP, plan_heading, rivals
from advisor.text.sentences import count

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
    Act.SLEEP: "Night: eat 1 food, and turn the Ranidae face up",
}


def explain(position: Position, advice: Advice) -> RenderableType:
    confirmed, total = count_confirmed(position.catalog.sheet.listing)
    resting = f"The odds rest on {count(total - confirmed, 'unconfirmed value')}: see advisor cards --game insecta."
    return page(
        [
            *brief(position, advice, prompting=True),
            "",
            *[Text(resting, "dim")] * (confirmed < total),
            *stand_in_commands(stand_ins_used(position, advice.best)),
        ]
    )


def brief(
    position: Position, advice: Advice, most_rivals: int = MAX_TOP, prompting: bool = False
) -> Iterator[RenderableType]:
    """``prompting`` says what to enter after the plan. The companion asks for that itself, or deals it."""
    yield plan_heading(advice)
    rows, here = [], position
    for number, move in enumerate(advice.best.moves, 1):
        rows.append((f"{number:2}.", Text(here.step(move), STEP), instruction(here, Move.unpack(move))))
        here = here.after(move)
    yield columns(rows, INDENT, max(len(row[1]) for row in rows) + 1, None)
    if prompting and here.pending not in ("action", "choice", "none"):
        yield columns([("", f"Then {here.waiting_for}.")], INDENT, None)
    yield from rivals(replace(advice, plans=advice.plans[: 1 + most_rivals]))
    yield from (Text(f"Note: {note}", "yellow") for note in position.notes)


def instruction(position: Position, move: Move) -> str:
    now, cards = position.now, position.catalog.cards
    if move.act == Act.EXPLORE:
        return _prospects(position, move.first)
    if move.act == Act.DISTRACT:
        return f"Discard 1 {'meat' if now.meat else 'water'}, and guess {NAMES[move.first]}"
    if move.act in (Act.USE, Act.REMOVE):
        return cards[move.first].words.capitalize()
    if move.act in (Act.PAY, Act.REFUSE):
        card = cards[now.challenges[now.slot]]
        met, _, penalty = card.words.partition("else ")
        return f"{card.name}: {met.strip(', ') if move.act == Act.PAY else penalty or 'no penalty'}"
    if move.act == Act.DISCARD:
        return "Pay it to the reserve" if now.next[0] == Do.LOSE_ANY else "Lighten the Backpack"
    if move.act == Act.MOVE:
        fate = ", where the Insecticide will kill it" if now.lacking else ", where it dies"
        return f"Move the Insect to {name(move.second)}" + fate * (now.explored >> move.second & 1)
    return _PLAIN.get(move.act, "")


def _prospects(position: Position, path: int) -> str:
    facts, sample = belief(position.catalog, position.now.entries)
    if face := dict(facts.entries).get(path):
        return f"It was seen to be {face}"
    if face := dict(facts.certainties(sample)).get(path):
        return proof(path, face.terrain, facts.reason((path, face)))
    chances = sample.chances[path]
    likeliest = sorted(Terrain, key=lambda each: -chances[each])[:4]
    return ", ".join(f"{NAMES[each]} {percent(chances[each])}" for each in likeliest if chances[each])


def stand_ins_used(position: Position, plan: Plan) -> list[Value]:
    catalog, used = position.catalog, set()
    for move in map(Move.unpack, plan.moves):
        index = move.first if move.act in (Act.USE, Act.REMOVE) else NONE
        index = position.now.challenges[position.now.slot] if move.act in (Act.PAY, Act.REFUSE) else index
        if index != NONE:
            card = catalog.cards[index]
            used.add(f"action.{card.name.lower()}" if card.deck == Deck.ACTIONS else card.name)
        position = position.after(move.pack())
    return [value for value in catalog.sheet.listing if value.source == "stand-in" and value.label in used]
